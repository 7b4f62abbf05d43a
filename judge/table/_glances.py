"""When to glance at a take that is still growing.

The moments depend on the sound alone, so a slow machine glances at the same samples as a fast one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._syllables import syllables_in
from judge.audio._takes import Take, TakeDetector
from judge.ruling._evidence import Evidence
from judge.ruling._trigger import TriggerWord
from judge.ruling._window import WORDS_NEEDED, explains_the_take
from lyric_corpus._words import word_keys

# The first glance comes when six or seven words are likely to be out, even of a slow song.
_FIRST_S = 4.8
_FIRST_SYLLABLES = 10
_LEAST_S, _LEAST_SYLLABLES = 1.5, 5  # then a pause may be the end of five words
_SOONEST_S, _LATEST_S = 1.2, 3.0  # after the last glance
_SOONEST_AT_A_PAUSE_S = 0.3
_NEAR_S = 0.5
_WRONG_LINE_S = 8.0  # the trigger is not coming, unless another song begins
_WORDS_TO_SPARE = 1.5  # the last word counts only once the next has begun
_MOST_WORDS_TO_PLACE = 6  # if these fit no song, one more will not help
_WORDS_AHEAD = 12  # about two lines


@dataclass(frozen=True)
class _Plan:
    take: int  # where the detector was settled, which stays the same while a take is open
    due: int
    due_at_a_pause: int
    is_first: bool


class Glances:
    """Each one costs a run of Whisper, so the singer's pace decides when the next is worth it."""

    def __init__(self, detector: TakeDetector) -> None:
        self._detector = detector
        self._plan: _Plan | None = None

    @property
    def is_near(self) -> bool:
        """Whether other work would hold up the next one."""
        return self._plan is not None and self._plan.due - self._detector.position < _NEAR_S * SAMPLE_RATE

    def due(self) -> Take | None:
        """The take so far, if it is time. Ask after every block."""
        detector, plan = self._detector, self._plan
        if not (detector.is_sounding or detector.is_at_a_pause):
            return None
        if plan is None or plan.take != detector.settled:
            self._plan_for(_FIRST_S, _LEAST_S, is_first=True)
            return None
        if detector.position < plan.due_at_a_pause or (take := detector.so_far()) is None:
            return None
        if plan.is_first:
            enough = _LEAST_SYLLABLES if detector.is_at_a_pause else _FIRST_SYLLABLES
            is_worth_it = syllables_in(take.samples) >= enough
        else:
            is_worth_it = detector.is_at_a_pause
        if not is_worth_it and detector.position < plan.due:
            return None
        self._plan_for(_LATEST_S, _LEAST_S)  # unless singing is noted
        return take

    def note(self, glimpse: Evidence, triggers: Sequence[TriggerWord]) -> None:
        """What the glance found, which was not yet enough."""
        heard = len(glimpse.words)
        to_come = _words_to_come(glimpse, triggers)
        if to_come > _WORDS_AHEAD:
            self._plan_for(_WRONG_LINE_S, _LATEST_S)
        elif heard:
            word_s = (self._detector.position / SAMPLE_RATE - glimpse.onset_s) / heard
            wait_s = min(max((to_come + _WORDS_TO_SPARE) * word_s, _SOONEST_S), _LATEST_S)
            self._plan_for(wait_s, min(max((to_come - 1) * word_s, _SOONEST_AT_A_PAUSE_S), wait_s))

    def _plan_for(self, wait_s: float, at_a_pause_s: float, *, is_first: bool = False) -> None:
        now = self._detector.position
        due, due_at_a_pause = (now + round(seconds * SAMPLE_RATE) for seconds in (wait_s, at_a_pause_s))
        self._plan = _Plan(self._detector.settled, due, due_at_a_pause, is_first)


def _words_to_come(glimpse: Evidence, triggers: Sequence[TriggerWord]) -> int:
    """Until there are five with the trigger, if the song is the one that it seems to be."""
    heard = len(glimpse.words)
    to_five = max(WORDS_NEEDED - heard, 0)
    best = next(filter(explains_the_take, glimpse.candidates[:1]), None)
    if best is None:
        return to_five if heard <= _MOST_WORDS_TO_PLACE else WORDS_NEEDED
    lyric = word_keys(best.song.lyrics[best.words[0].word.start :])
    ends = [place.stop for trigger in triggers for place in trigger.places(lyric)]
    if not triggers or to_five:
        return to_five
    return max(min(ends) - len(best.words), 0) if ends else len(lyric) + _WORDS_AHEAD
