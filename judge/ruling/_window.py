"""Looks in a stretch of lyric for five words in a row that were really sung."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from judge.ruling._evidence import Candidate, LyricWord
from judge.ruling._trigger import TriggerWord
from lyric_corpus._words import Word

WORDS_NEEDED = 5
_SOMEWHAT_ALIKE = 0.35

# A word was sung if it reaches both figures of any pair: the less alike it sounded, the likelier Whisper
# must find it when reading the lyric against the sound.
_LIKENESS_AND_LOG_PROBABILITY = ((1.0, -float("inf")), (0.75, -9.0), (_SOMEWHAT_ALIKE, -6.5), (0.0, -3.0))
_LIFT_AND_LOG_PROBABILITY = (3.0, -5.0)
_GAIN_OF_A_SUNG_WORD = 5.0  # other words in its place, however alike they sounded, got up to 3
_MOSTLY = 0.8  # share of a take's words that its own song explains; a chance match leaves more over
_LONG_MATCH_POINTS = 24.0  # about eight words, which two songs seldom share
# In a book of thousands, some song is always within a word of a short line. So a match in which Whisper
# doubts some words must be longer, by a share of its doubt (a log-probability).
_SLIGHT_DOUBT = 4.0
_CERTAIN_POINTS = 12.5
_POINTS_PER_DOUBT = 0.3
# Whisper finds a common phrase likely in any sound, and a rare one unlikely even when it is sung. How far the
# sound lifts each word over silence is fair to both. Wrong songs got up to 5 of this support.
_LIFT_BY_CHANCE = 1.0  # any voice makes any word this much likelier
_CERTAIN_SUPPORT = 7.0
_LEAST_LIFT = 1.25  # on average; a stock phrase that Whisper made up of a noise gets less
_HOPELESS_LOG_PROBABILITY = -3.6  # for each word


def was_sung(word: LyricWord) -> bool:
    is_likely = any(
        word.likeness >= likeness and word.log_probability >= log_probability
        for likeness, log_probability in _LIKENESS_AND_LOG_PROBABILITY
    )
    lift, log_probability = _LIFT_AND_LOG_PROBABILITY
    is_lifted = (word.lift or 0.0) >= lift and word.log_probability >= log_probability
    is_needed = (word.gain or 0.0) >= _GAIN_OF_A_SUNG_WORD
    return bool(word.heard) and not word.faint and (is_likely or is_lifted or is_needed)


def word_count(words: Sequence[Word]) -> int:
    """A hyphenated word is one."""
    return len(words[:1]) + sum(not word.hyphenated for word in words[1:])


def sung_count(candidate: Candidate) -> int:
    return word_count([each.word for each in candidate.words if was_sung(each)])


def explains_the_take(candidate: Candidate) -> bool:
    clear = [word for word in candidate.words if not word.faint]
    return sum(map(was_sung, clear)) >= _MOSTLY * (len(clear) + candidate.uncovered)


def is_long(candidate: Candidate) -> bool:
    return candidate.points >= _LONG_MATCH_POINTS


def may_be_the_song(candidate: Candidate) -> bool:
    """Whether its `lift` is worth working out."""
    clear = [word.log_probability for word in candidate.words if not word.faint]
    return len(clear) >= WORDS_NEEDED and sum(clear) >= _HOPELESS_LOG_PROBABILITY * len(clear)


def support(candidate: Candidate) -> float:
    """What the sound says for the lyric. Its best word is left out, since one rare word proves nothing."""
    lifts = _lifts(candidate)
    return sum(lifts) - max(lifts, default=0.0) - _LIFT_BY_CHANCE * len(lifts)


def _lifts(candidate: Candidate) -> list[float]:
    return [word.lift for word in candidate.words if word.lift is not None and not word.faint]


def is_the_song(candidate: Candidate) -> bool:
    """Whether the match is too good for chance. Five right words among wrong ones may be another song's."""
    lifts = _lifts(candidate)
    if sung_count(candidate) < WORDS_NEEDED or sum(lifts) < _LEAST_LIFT * len(lifts):
        return False
    clear = [word for word in candidate.words if not word.faint]
    doubt = -sum(word.log_probability for word in clear if word.likeness < 1)
    # Whisper knows famous lyrics, so it can find words likely that it heard nothing of. Allow that once.
    unheard_runs = sum(unheard for unheard, _ in groupby(word.likeness < _SOMEWHAT_ALIKE for word in clear))
    outweighed = unheard_runs <= 1 and candidate.points - _POINTS_PER_DOUBT * doubt >= _CERTAIN_POINTS
    certain = doubt <= _SLIGHT_DOUBT or outweighed
    is_supported = support(candidate) >= _CERTAIN_SUPPORT and candidate.uncovered <= 1
    return (certain and explains_the_take(candidate)) or is_long(candidate) or is_supported


def five_words(
    candidate: Candidate, trigger: TriggerWord, slips_forgiven: int = 1
) -> tuple[range, range] | None:
    """The best five of `candidate.words`, and the trigger among them."""
    words = candidate.words
    good = []
    for place in trigger.places([each.word.key for each in words]):
        for window in _windows([each.word for each in words]):
            slips = [index for index in window if not was_sung(words[index])]
            holds_trigger = window.start <= place.start and place.stop <= window.stop
            # A wrong word is forgiven, but a missing one was not sung at all.
            forgivable = all(words[n].heard and not words[n].faint and n not in place for n in slips)
            if holds_trigger and forgivable and len(slips) <= slips_forgiven:
                good.append((len(slips), window, place))
    return min(good, key=lambda found: found[0])[1:] if good else None


def _windows(words: Sequence[Word]) -> Iterator[range]:
    edges = [index for index, word in enumerate(words) if index == 0 or not word.hyphenated] + [len(words)]
    return (range(start, stop) for start, stop in zip(edges, edges[WORDS_NEEDED:], strict=False))
