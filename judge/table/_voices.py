"""The players' voices, as they are learned from takes in which a game knows who was heard."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.games._sides import Side, folded
from judge.hearing._recognition import Person
from judge.hearing._two_voices import before_others_join
from judge.hearing._voiceprint import Voiceprint, voiceprint
from judge.table._either_game import Game, sides_of
from judge.table._table import Table

MOST_LESSONS = 8  # of one voice; the latest are kept
_LONGEST_S = 10  # of a take; the longer it goes on, the likelier it is that others are singing


@dataclass(frozen=True)
class Lesson:
    take: str  # which game and attempt taught it
    name: str
    voice: Voiceprint
    is_from_today: bool = True
    is_spoken: bool = False  # and not sung


@dataclass(frozen=True)
class KnownVoices:
    """What is known of the players' voices, the oldest first. A recorded game holds it, like a tap."""

    lessons: tuple[Lesson, ...] = ()


Keep = Callable[[Sequence[Lesson], Collection[str]], None]  # new lessons, and the takes of withdrawn ones


def people_of(sides: Sequence[Side], lessons: Sequence[Lesson], *, is_spoken: bool = False) -> list[Person]:
    """A voice from another day serves only until its owner is heard again, and a sung one until they speak.

    A spoken one never serves for singing, where a wrong name would move a pawn.
    """
    people = []
    for side in sides:
        for name in side.people:
            named = [each for each in lessons if folded(each.name) == folded(name)]
            spoken = [each for each in named if each.is_spoken and is_spoken]
            own = (spoken or [each for each in named if not each.is_spoken])[-MOST_LESSONS:]
            today = [each for each in own if each.is_from_today]
            people.append(Person(name, side.name, tuple(each.voice for each in today or own), bool(today)))
    return people


class Voices(ABC):
    """It does nothing until `adopt`, so a game that was recorded without voices replays without them."""

    is_spoken = False  # what this game's players do

    def __init__(self, table: Table[Game], keep: Keep | None = None) -> None:
        self._table, self._keep = table, keep
        self.known: KnownVoices | None = None

    @property
    def people(self) -> list[Person]:
        lessons = self.known.lessons if self.known else ()
        return people_of(sides_of(self._table.game), lessons, is_spoken=self.is_spoken)

    @abstractmethod
    def adopt(self, known: KnownVoices) -> None:
        """What the game has taught so far is either in there, or was deleted on purpose."""

    @abstractmethod
    def follow(self) -> None:
        """Learns what the game has found out since the last call, and forgets what it has taken back."""

    def _teach(
        self, sounds: Mapping[int, tuple[str, Samples | None]], withdrawn: Collection[int] = ()
    ) -> None:
        """Each sound is one named person's. Its key is when it began, in milliseconds, like an attempt's."""
        if self.known is None or not (sounds or withdrawn):
            return
        gone = set(map(self._take, (*sounds, *withdrawn)))
        lessons = [
            Lesson(self._take(moment), name, voice, is_spoken=self.is_spoken)
            for moment, (name, sound) in sounds.items()
            if sound is not None and (voice := voiceprint(before_others_join(sound)))
        ]
        self.known = KnownVoices((*(each for each in self.known.lessons if each.take not in gone), *lessons))
        if self._keep:
            self._keep(lessons, gone)

    def _take(self, moment: int) -> str:
        return f"{self._table.game.setup.seed}/{moment}"

    def _sound_of(self, attempt: int) -> Samples | None:
        """From the attempt's onset, since its take may begin with someone else."""
        if (take := self._table.takes.of(attempt)) is None:
            return None
        return take.samples[max(0, attempt * SAMPLE_RATE // 1000 - take.start) :][: _LONGEST_S * SAMPLE_RATE]
