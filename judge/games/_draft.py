"""A game while one move is being made. If the move is refused, the draft is thrown away."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from judge.games._events import Event, EventType
from judge.games._sides import listed
from judge.games._state import State

LEAST_TIME_LEFT_S = 5.0  # a clock that was stopped goes on with at least this

GameT = TypeVar("GameT", bound=State)


@dataclass
class BaseDraft(ABC, Generic[GameT]):
    game: GameT
    events: list[Event] = field(default_factory=list)

    @abstractmethod
    def restart_clocks(self, stopped_s: float) -> None:
        """Play goes on with the time that was left."""

    @abstractmethod
    def note_stop(self, stopped_s: float) -> None:
        """What was heard from then until now counts for nothing."""

    def tell(self, kind: EventType, text: str, **details: Any) -> None:
        self.events.append(Event(type=kind, at_s=self.game.now_s, text=text, **details))

    def change(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def start_waiting(self) -> None:
        self.change(due_s=self.game.now_s + self.game.wait_s)

    def wait_again(self) -> None:
        """The open question, if there is one, gets all of its time again."""
        if self.game.due_s is not None:
            self.start_waiting()

    def ask_again(self) -> None:
        """For a question that was put to people and is now put to a recording, or the other way round."""
        self.wait_again()

    def allow_for_reading(self, until_s: float) -> None:
        if self.game.due_s is not None:
            self.change(due_s=max(self.game.due_s, until_s + self.game.wait_s))

    def release_clocks(self, stopped_s: float) -> None:
        """After a pause or a dispute. A clock that had run out by then gets no more time."""
        buzzer_s = self.game.buzzer_s
        if buzzer_s is not None and buzzer_s <= stopped_s:
            self.note_stop(stopped_s)
        else:
            self.restart_clocks(stopped_s)

    def go_back_to(self, earlier: GameT) -> None:
        """What is no part of the play stays as it is: the time, the house rules and a pause."""
        present = self.game
        self.game = replace(
            earlier,
            now_s=present.now_s,
            held_s=present.now_s,
            rules=present.rules,
            attended=present.attended,
            is_paused=present.is_paused,
        )

    def announce(self, winners: Sequence[str]) -> None:
        if winners:  # a practice round has none
            verb = "wins" if len(winners) == 1 else "share the win"
            self.tell("game_over", f"{listed(winners)} {verb}!", winners=tuple(winners))
