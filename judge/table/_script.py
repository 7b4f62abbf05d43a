"""What the announcer asks of a game: its words, its cues and its clock."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from judge.audio._cues import Cue
from judge.games._draft import GameT
from judge.games._events import Event

_RULING_CUES: dict[str, Cue] = {"accept": "yes", "reject": "no", "ask": "ask"}


class SoundedClock(NamedTuple):
    starts_s: float
    ends_s: float
    has_start_sound: bool = True
    has_ticks: bool = True


class Script(ABC, Generic[GameT]):
    @abstractmethod
    def words(self, game: GameT, events: Sequence[Event], answer: str) -> Iterator[str]:
        """As little as will do, because players wait for the judge to finish."""

    @abstractmethod
    def clock(self, game: GameT) -> SoundedClock | None: ...

    @abstractmethod
    def worth_hearing(self, game: GameT) -> list[int]:
        """The attempts whose takes are played in a dispute, or when the table asks."""

    def cue(self, game: GameT, events: Sequence[Event]) -> Cue | None:
        if any(event.type == "game_over" for event in events):
            return "win"
        rulings = [event.ruling for event in events if event.ruling]
        return _RULING_CUES[rulings[-1].ruling] if rulings else None

    def waits_for_reading(self, game: GameT) -> bool:
        """Whether a clock that has yet to start is put off for as long as the judge talks."""
        return False

    def interrupts(self, game: GameT, events: Sequence[Event]) -> bool:
        """Whether these are said over the table's noise, with the clock that they started put off."""
        return False

    def is_needed(self, events: Sequence[Event]) -> bool:
        """Whether these are still worth saying after a long wait for a lull."""
        return False
