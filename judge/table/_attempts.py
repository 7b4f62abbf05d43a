"""Turns takes into ruled attempts, joining those that only a breath divides."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import LONGEST_TAKE_S, Take
from judge.hearing._ear import Ear, Heard
from judge.hearing._likeness import likeness
from judge.ruling._early import is_certain, is_promising
from judge.ruling._evidence import Evidence
from judge.ruling._rules import LIKELY_SUNG, RIVAL_POINTS, in_doubt
from judge.ruling._ruling import BEST_FIRST, Ruling
from lyric_corpus._song import same_song

_LONG_BREATH_S = 2.5  # between takes, each with its margins; after more, it is a new attempt
_OPENING_WORDS = 3  # the last word of a line that is broken off is often misheard
_A_LINE_POINTS = 18.0  # any half line is in some song
_SAME_OPENING = 0.8  # by sound, which allows for one slip of Whisper's


@dataclass(frozen=True, eq=False)
class Attempt:
    ruling: Ruling
    evidence: Evidence
    take: Take
    sung: bool


class Attempts:
    """With `many_singers`, another song or a line begun again is a new attempt, perhaps someone else's."""

    def __init__(self, ear: Ear, rule: Callable[[Evidence], Ruling], *, many_singers: bool = False) -> None:
        self._ear = ear
        self._rule = rule
        self._many_singers = many_singers
        self.heard: list[Attempt] = []

    @property
    def has_good_one(self) -> bool:
        return any(attempt.ruling.ruling == "accept" for attempt in self.heard)

    def unfinished(self, position: int) -> Attempt | None:
        """The attempt that a take beginning at this position may continue, after a breath."""
        last = next((attempt for attempt in reversed(self.heard) if attempt.sung), None)
        if last is None or position - last.take.end > _LONG_BREATH_S * SAMPLE_RATE:
            return None
        return last if position - last.take.start < LONGEST_TAKE_S * SAMPLE_RATE else None

    def with_certain_one(self, take: Take, glimpse: Evidence, *, in_mid_word: bool) -> "Attempts | None":
        """These attempts and that of a take that is still growing, if it is good whatever follows."""
        if not is_promising(glimpse, self._rule, in_mid_word=in_mid_word):
            return None
        ended = self.if_it_ended(take)
        new = (each.evidence for each in ended.heard if each not in self.heard)
        return ended if any(is_certain(each, self._rule, in_mid_word=in_mid_word) for each in new) else None

    def if_it_ended(self, take: Take) -> "Attempts":
        ended = copy(self)
        ended.heard = list(self.heard)
        ended.consider(take)
        return ended

    def consider(self, take: Take) -> None:
        alone = self.attempts_in(take)
        earlier = self.unfinished(take.start)
        together = (
            self.attempts_in(earlier.take.followed_by(take))
            if earlier and _may_continue(earlier, take, alone)
            else []
        )
        if (
            earlier is None
            or not _is_more_singing(together, alone)
            or (self._many_singers and _are_two_tries(earlier, alone[0], together))
        ):
            self.heard += alone
            return
        # The whole replaces its parts, unless it fits no song and a part did better by itself.
        self.heard.remove(earlier)
        whole = together[0]
        is_one_line = (
            whole.ruling.song is not None and (whole.ruling.onset_s or 0) * SAMPLE_RATE < earlier.take.end
        )
        better = [part for part in (earlier, *alone) if rank(part) < min(map(rank, together))]
        self.heard += [part for part in better if rank(part) == 0 or not is_one_line] + together

    def attempts_in(self, take: Take) -> list[Attempt]:
        """Those of this take alone. They are not kept."""
        attempts = []
        for heard in self._ear.hear(take):
            sung = any(evidence.manner.sung >= LIKELY_SUNG for evidence in heard.attempts)
            attempts += [
                Attempt(ruling, evidence, heard.take, sung or ruling.ruling != "reject")
                for evidence, ruling in self._rulings(heard)
                if ruling.reason != "no_voice"
            ]
        return attempts

    def _rulings(self, heard: Heard) -> Iterable[tuple[Evidence, Ruling]]:
        first = [self._rule(each) for each in heard.attempts]
        if any(ruling.ruling == "accept" for ruling in first) or not any(
            map(in_doubt, heard.attempts, first)
        ):
            return zip(heard.attempts, first, strict=True)
        evidence = self._ear.hear_again(heard)
        second = [self._rule(each) for each in evidence]
        # An attempt that would stand falls only for a clear no: the larger model mishears too.
        doubtful_no = all(each.ruling == "reject" for each in second) and any(map(in_doubt, evidence, second))
        if not second or (doubtful_no and any(each.default == "accept" for each in first)):
            return zip(heard.attempts, first, strict=True)
        return zip(evidence, second, strict=True)


def _may_continue(earlier: Attempt, take: Take, later: Sequence[Attempt]) -> bool:
    if not later or take.end - earlier.take.start > LONGEST_TAKE_S * SAMPLE_RATE:
        return False
    one, other = earlier.ruling.song, later[0].ruling.song
    return one is None or other is None or same_song(one, other)


def _is_more_singing(together: Sequence[Attempt], alone: Sequence[Attempt]) -> bool:
    """A sound that adds no word to a good attempt was not its beginning."""

    def words(attempts: Sequence[Attempt]) -> int:
        return sum(len(attempt.ruling.heard.split()) for attempt in attempts if attempt.sung)

    return words(together) > (words(alone) if any(rank(attempt) == 0 for attempt in alone) else 0)


def _are_two_tries(earlier: Attempt, later: Attempt, together: Sequence[Attempt]) -> bool:
    return _starts_over(earlier, later, together) or _changes_song(earlier, later, together)


def _changes_song(earlier: Attempt, later: Attempt, together: Sequence[Attempt]) -> bool:
    """Whether one part is a known song, and the other adds not a word of its lyric."""
    whole, *rest = together
    if not rest and whole.ruling.song and whole.evidence.onset_s * SAMPLE_RATE >= earlier.take.end:
        return True
    has_one_song = (earlier.ruling.song is None) != (later.ruling.song is None)
    gain = max(map(_points, together)) - max(_points(earlier), _points(later))
    return has_one_song and gain < RIVAL_POINTS


def _starts_over(earlier: Attempt, later: Attempt, together: Sequence[Attempt]) -> bool:
    """Whether the later one goes back to the same words, or stands by itself and is not the next line."""
    is_same_opening = likeness(_opening(earlier), _opening(later)) >= _SAME_OPENING
    are_both_good = rank(earlier) == rank(later) == 0
    shorter, longer = sorted(map(_points, (earlier, later)))
    if max(map(_points, together)) > longer + shorter / 2:  # the lyric runs from one into the other
        return is_same_opening and are_both_good
    if is_same_opening or are_both_good:
        return True
    if (song := earlier.ruling.song) is None:
        return rank(later) == 0 and len(earlier.evidence.words) >= _OPENING_WORDS
    candidates = later.evidence.candidates
    return _points(later) >= _A_LINE_POINTS and not any(same_song(each.song, song) for each in candidates)


def _opening(attempt: Attempt) -> list[str]:
    evidence = attempt.evidence
    words = [each.word for each in evidence.candidates[0].words] if attempt.ruling.song else evidence.words
    return [word.key for word in words[:_OPENING_WORDS]]


def _points(attempt: Attempt) -> float:
    return max((each.points for each in attempt.evidence.candidates), default=0.0)


def rank(attempt: Attempt) -> int:
    verdict = attempt.ruling.ruling
    return BEST_FIRST.index(verdict) + (verdict == "reject" and not attempt.sung)
