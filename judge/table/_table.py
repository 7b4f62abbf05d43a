"""Holds the game: each move is checked, then saved, and only then shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic

from judge._errors import InputError
from judge.games._events import Event
from judge.games._history import BaseHistory
from judge.games._moves import Move
from judge.games._refusal import RefusedError
from judge.table._either_game import Game, Game_co
from judge.table._takes import KeptTakes


@dataclass(frozen=True)
class Update:
    game: Game
    events: Sequence[Event] = ()
    answer: str = ""  # to something that changed nothing
    wants_replay: bool = False


@dataclass
class Table(Generic[Game_co]):
    history: BaseHistory[Game_co]
    takes: KeptTakes
    save: Callable[[Move], None] = lambda move: None
    watchers: list[Callable[[Update], None]] = field(default_factory=list)

    @property
    def game(self) -> Game_co:
        return self.history.game

    def allows(self, move: Move) -> bool:
        try:
            self.history.after(move)
        except (RefusedError, InputError):
            return False
        return True

    def make(self, move: Move) -> None:
        try:
            history = self.history.after(move)
        except (RefusedError, InputError) as refusal:
            self.answer(str(refusal))
            return
        self.save(move)
        self.history = history
        self.show(Update(history.game, history.events))

    def answer(self, text: str) -> None:
        self.show(Update(self.game, answer=text))

    def show(self, update: Update) -> None:
        for watcher in self.watchers:
            watcher(update)
