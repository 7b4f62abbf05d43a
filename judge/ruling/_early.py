"""Whether an attempt may be accepted while it is still being sung. Such a ruling is never taken back."""

from collections.abc import Callable
from dataclasses import replace

from judge.ruling._evidence import Candidate, Evidence
from judge.ruling._ruling import Ruling
from judge.ruling._window import support
from lyric_corpus._song import same_song

Rule = Callable[[Evidence], Ruling]

_SUNG = 0.5  # the first seconds of lively talk can get less
_LEAST_POINTS = 14.0  # five short words are in many songs, and the next may show that it is another
_LEAD_POINTS = 3.0  # over any other song
_LEAST_SUPPORT = 12.0  # does instead, where the words were misheard


def is_promising(glimpse: Evidence, rule: Rule, *, in_mid_word: bool) -> bool:
    """Whether what a glance found is worth hearing with care."""
    return _accepted(glimpse, rule, in_mid_word=in_mid_word) is not None


def is_certain(evidence: Evidence, rule: Rule, *, in_mid_word: bool) -> bool:
    if (best := _accepted(evidence, rule, in_mid_word=in_mid_word)) is None:
        return False
    rivals = [each.points for each in evidence.candidates if not same_song(each.song, best.song)]
    is_clear = best.points >= max([_LEAST_POINTS, *(rival + _LEAD_POINTS for rival in rivals)])
    return is_clear or support(best) >= _LEAST_SUPPORT


def _accepted(evidence: Evidence, rule: Rule, *, in_mid_word: bool) -> Candidate | None:
    if in_mid_word:  # "love" may yet become "lovely"
        evidence = replace(evidence, candidates=tuple(map(_with_last_word_cut_off, evidence.candidates)))
    ruling = rule(evidence)
    if ruling.ruling != "accept" or evidence.manner.sung < _SUNG:
        return None
    return next(each for each in evidence.candidates if each.song == ruling.song)


def _with_last_word_cut_off(candidate: Candidate) -> Candidate:
    *whole, last = candidate.words
    return replace(candidate, words=(*whole, replace(last, faint=True)))
