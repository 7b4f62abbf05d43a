"""A chip game with its past: the one way in."""

from typing import Self

from judge.games._events import Event
from judge.games._history import BaseHistory
from judge.games._moves import Move
from judge.games.chips._draft import Draft
from judge.games.chips._game import begin, step
from judge.games.chips._moves import ChipSetup
from judge.games.chips._state import Game


class History(BaseHistory[Game]):
    @classmethod
    def begin(cls, setup: ChipSetup) -> Self:
        """Raises `InputError` for teams or a deck that make no game."""
        game, events = begin(setup)
        return cls(game, tuple(events))

    def _step(self, move: Move) -> tuple[Game, list[Event]]:
        return step(self.game, move)

    def _draft(self) -> Draft:
        return Draft(self.game)
