"""Chooses the trigger word among those that the models may have heard."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from judge.hearing._common_words import song_counts
from judge.hearing._continuation import Continuation, spellings
from judge.hearing._likeness import likeness
from judge.hearing._vocabulary import Vocabulary
from lyric_corpus._pronounce import listed, sound_of
from lyric_corpus._words import word_keys

_FIRST_TOKENS = 25  # the right word is hardly ever further down
_ODDS_WEIGHT = 0.7  # Whisper is too sure of a lone word
_COMMONNESS_WEIGHT = 0.45
_COMMON_ENOUGH = 300  # songs; beyond this, no word is likelier as a trigger than another
_RARE_COUNT = 2.0  # for a word that only the dictionary has
_UNLISTED_COUNT = 0.05
# Whisper expects these after "is", and writes "it" for "hit". Players seldom pick them, or a lone letter.
_SELDOM_PICKED = frozenset(
    word_keys("the an and or but of to in on at as for is was are it its that this if")
)
_SELDOM_PICKED_POINTS = -2.0
_VOTE_POINTS = 0.4  # for each hearing that wrote the word, so that a rare one can beat a common one
_LIKENESS_WEIGHT = 4.5
_SMALLER_MODELS_SHARE = 0.4
_HOPELESS = -14.0  # one model's veto counts no further than this


class Choice(NamedTuple):
    word: str
    points: float
    share: float  # of all candidates' likelihood, for it and the words that sound the same


def choose_word(vocabulary: Vocabulary, hearings: Sequence[Continuation], heard: Sequence[str]) -> Choice:
    """`hearings` has the smaller model's first. `heard` are words that are candidates however rare."""
    starting = _words_by_first_token(vocabulary)
    candidates = dict.fromkeys(heard)
    for hearing in hearings:
        for token in np.argsort(-hearing.first_odds, kind="stable")[:_FIRST_TOKENS]:
            candidates |= dict.fromkeys(starting.get(int(token), ()))
    points = {
        word: points_for(word, hearings) + _commonness(word) + _VOTE_POINTS * heard.count(word)
        for word in candidates
    }
    by_sound: dict[str, float] = defaultdict(lambda: -math.inf)
    for word, each in points.items():
        by_sound[_sound(word)] = float(np.logaddexp(by_sound[_sound(word)], each))
    sound = max(by_sound, key=by_sound.__getitem__)
    alike = [word for word in points if _sound(word) == sound]
    word = max(alike, key=lambda word: (len(word) > 1 or word in "ai", points[word]))  # "see", not "C"
    total = float(np.logaddexp.reduce(list(by_sound.values())))
    return Choice(word, by_sound[sound], math.exp(by_sound[sound] - total))


def points_for(text: str, hearings: Sequence[Continuation]) -> float:
    """Whisper's odds say little about how a word ends, so its likeness to what Whisper wrote counts too."""
    return weighed(
        [
            _ODDS_WEIGHT * max(hearing.odds_of(text), _HOPELESS)
            + _LIKENESS_WEIGHT * (likeness(word_keys(text), first_clause(hearing.text)) - 1)
            for hearing in hearings
        ]
    )


def weighed(points: Sequence[float]) -> float:
    """One figure from those of one model, or of the smaller and the larger."""
    return _SMALLER_MODELS_SHARE * points[0] + (1 - _SMALLER_MODELS_SHARE) * points[-1]


def first_clause(text: str) -> list[str]:
    clauses = text.translate(str.maketrans(",!?", "...")).split(".")
    return next(filter(None, map(word_keys, clauses)), [])


def _commonness(word: str) -> float:
    count = song_counts().get(word) or (_RARE_COUNT if listed(word) else _UNLISTED_COUNT)
    points = _COMMONNESS_WEIGHT * math.log(min(count, _COMMON_ENOUGH) / _COMMON_ENOUGH)
    return points + _SELDOM_PICKED_POINTS * (word in _SELDOM_PICKED or (len(word) == 1 and word.isalpha()))


def _sound(word: str) -> str:
    return "".join(map(sound_of, word_keys(word))) or word


@lru_cache(maxsize=2)
def _words_by_first_token(vocabulary: Vocabulary) -> dict[int, list[str]]:
    words = defaultdict(list)
    for word in song_counts():
        for token in {tokens[0] for tokens in spellings(vocabulary, word)}:
            words[token].append(word)
    return words
