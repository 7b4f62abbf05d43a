"""Says whose voice a take has, if it can be sure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.hearing._voiceprint import Voiceprint, likeness

# The lead over each rival that makes sure, times a second of voice. It is divided by the seconds in the take
# and in the earlier takes, so two earlier takes and a whole line need about 0.07, and a few words twice that.
_LEAD_S = 0.25
_LEAST_LEAD = 0.04  # however much has been heard
_STRICTER = 2.0  # for a take that will grow, and for a voice from another day
_LEAST_LIKENESS = 0.2  # less is a guest, or a voice that is put on
_UNMISTAKABLE = 0.68  # hardly anyone else comes this close, so it needs no rival to compare with
_TAKES_TO_BE_UNMISTAKABLE = 2


@dataclass(frozen=True)
class Person:
    """Someone who may have been heard."""

    name: str
    side: str  # mistaking one member of a side for another does no harm
    takes: tuple[Voiceprint, ...] = ()
    is_from_today: bool = True  # otherwise the room and the microphone may have been different

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.takes)


def ranked(take: Voiceprint, people: Sequence[Person]) -> list[tuple[float, Person]]:
    """Those who have a voice, the likeliest first."""
    known = [(likeness(take, person.takes), person) for person in people if person.takes]
    return sorted(known, key=lambda each: -each[0])


def recognise(take: Voiceprint, people: Sequence[Person], *, will_grow: bool = False) -> Person | None:
    """`people` is everyone, with a voice or without."""
    if not (scores := ranked(take, people)):
        return None
    best, likeliest = scores[0]
    strictness = _STRICTER if will_grow or not likeliest.is_from_today else 1.0
    for score, rival in scores:
        lead = _LEAD_S / take.seconds + _LEAD_S / min(likeliest.seconds, rival.seconds)
        if rival.side != likeliest.side and best - score < strictness * max(lead, _LEAST_LEAD):
            return None
    if any(_cannot_be_ruled_out(person, likeliest) for person in people):
        is_sure = best >= _UNMISTAKABLE and len(likeliest.takes) >= _TAKES_TO_BE_UNMISTAKABLE
    else:
        is_sure = best >= _LEAST_LIKENESS
    return likeliest if is_sure else None


def are_muddled(people: Sequence[Person]) -> bool:
    """Whether most earlier takes sound more like another side, as when each name is a whole team's."""
    verdicts = []
    for person in (each for each in people if each.takes[1:]):
        others = [each for each in people if each is not person]
        for place, take in enumerate(person.takes):
            without = replace(person, takes=person.takes[:place] + person.takes[place + 1 :])
            verdicts.append(ranked(take, [without, *others])[0][1].side == person.side)
    return 2 * sum(verdicts) < len(verdicts)


def _cannot_be_ruled_out(person: Person, likeliest: Person) -> bool:
    """Any take sounds more like a voice from the same room than like one from another."""
    is_stranger = not person.takes or (likeliest.is_from_today and not person.is_from_today)
    return is_stranger and person.side != likeliest.side
