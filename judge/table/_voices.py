"""Learns a voice from each take whose singer the table names, and knows it when it sings again."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.games._sides import Side, folded
from judge.games.songs import _moves as moves
from judge.games.songs._attempts import attempt_id
from judge.games.songs._singers import awaits_its_singer
from judge.games.songs._state import Named
from judge.hearing._recognition import Person, are_muddled, recognise
from judge.hearing._two_voices import before_others_join, begin_together
from judge.hearing._voiceprint import Voiceprint, voiceprint
from judge.table._table import Table

MOST_LESSONS = 8  # of one voice; the latest are kept
_LONGEST_S = 10  # of a take; the longer it goes on, the likelier it is that others are singing


@dataclass(frozen=True)
class Lesson:
    take: str  # which game and attempt taught it
    name: str
    voice: Voiceprint
    is_from_today: bool = True


@dataclass(frozen=True)
class KnownVoices:
    """What is known of the players' voices, the oldest first. A recorded game holds it, like a tap."""

    lessons: tuple[Lesson, ...] = ()


Keep = Callable[[Sequence[Lesson], Collection[str]], None]  # new lessons, and the takes of withdrawn ones


def people_of(sides: Sequence[Side], lessons: Sequence[Lesson]) -> list[Person]:
    """A voice from another day serves only until its owner is heard again."""
    people = []
    for side in sides:
        for name in side.people:
            own = [each for each in lessons if folded(each.name) == folded(name)][-MOST_LESSONS:]
            today = [each for each in own if each.is_from_today]
            people.append(Person(name, side.name, tuple(each.voice for each in today or own), bool(today)))
    return people


class Voices:
    """It does nothing until `adopt`, so a game that was recorded without voices replays without them."""

    def __init__(self, table: Table, keep: Keep | None = None) -> None:
        self._table, self._keep = table, keep
        self.known: KnownVoices | None = None
        self._followed: tuple[Named, ...] = ()

    @property
    def people(self) -> list[Person]:
        sides = [pawn.side for pawn in self._table.game.playing]
        return people_of(sides, self.known.lessons if self.known else ())

    def adopt(self, known: KnownVoices) -> None:
        """What the game has taught so far is either in there, or was deleted on purpose."""
        self.known, self._followed = known, self._table.game.named

    def follow(self) -> None:
        """Learns what the table has said since the last call, and forgets what it has taken back."""
        before, self._followed = self._followed, self._table.game.named
        if before is not self._followed:
            self._learn(
                [each for each in self._followed if each not in before],
                [each for each in before if each not in self._followed],
            )

    def told_apart(self, sing: moves.Sing, *, will_grow: bool = False) -> moves.Sing:
        """The move, with whatever can be said of who sang. Its take must have been kept."""
        if self.known is None or sing.ruling.reason in ("not_sung", "late"):
            return sing
        sound = self._sound_of(attempt_id(sing.ruling))
        if sound is None or begin_together(sound):
            return replace(sing, is_shared=sound is not None)
        if sing.ruling.ruling == "reject":
            return sing
        return replace(sing, singer=self._singer_of(sound, will_grow=will_grow))

    def heard_out(self, attempt: int, at_s: float) -> moves.Recognise | None:
        """The kept take has been replaced by the whole of it. Gives the move that names its singer."""
        self.follow()
        game = self._table.game
        self._learn([each for each in game.named if each.attempt == attempt], [])
        if not awaits_its_singer(game, attempt) or (sound := self._sound_of(attempt)) is None:
            return None
        singer = self._singer_of(sound, will_grow=False)
        return moves.Recognise(attempt, singer, at_s=at_s) if singer else None

    def _singer_of(self, sound: Samples, *, will_grow: bool) -> str | None:
        self.follow()
        people = self.people
        voice = voiceprint(before_others_join(sound)) if any(person.takes for person in people) else None
        person = recognise(voice, people, will_grow=will_grow) if voice else None
        return person.name if person and not are_muddled(people) else None

    def _learn(self, new: Sequence[Named], withdrawn: Sequence[Named]) -> None:
        if self.known is None or not (new or withdrawn):
            return
        gone = {self._take(each) for each in (*new, *withdrawn)}
        lessons = [lesson for lesson in map(self._lesson, new) if lesson]
        self.known = KnownVoices((*(each for each in self.known.lessons if each.take not in gone), *lessons))
        if self._keep:
            self._keep(lessons, gone)

    def _lesson(self, named: Named) -> Lesson | None:
        sound = self._sound_of(named.attempt)
        voice = None if sound is None else voiceprint(before_others_join(sound))
        return Lesson(self._take(named), named.singer, voice) if voice else None

    def _take(self, named: Named) -> str:
        return f"{self._table.game.setup.seed}/{named.attempt}"

    def _sound_of(self, attempt: int) -> Samples | None:
        """From the attempt's onset, since its take may begin with someone else."""
        if (take := self._table.takes.of(attempt)) is None:
            return None
        return take.samples[max(0, attempt * SAMPLE_RATE // 1000 - take.start) :][: _LONGEST_S * SAMPLE_RATE]
