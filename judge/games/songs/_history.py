"""A song game with its past."""

from typing import Self

from judge.games._events import Event
from judge.games._history import BaseHistory
from judge.games.songs._draft import Draft
from judge.games.songs._game import begin, step
from judge.games.songs._moves import Move, Setup
from judge.games.songs._state import Game


class History(BaseHistory[Game]):
    @classmethod
    def begin(cls, setup: Setup) -> Self:
        game, events = begin(setup)
        return cls(game, tuple(events))

    def _step(self, move: Move) -> tuple[Game, list[Event]]:
        return step(self.game, move)

    def _draft(self) -> Draft:
        return Draft(self.game)
