"""Words as the grammar sees them: each with the break that comes before it."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from judge.hearing._phrasebook import OPENERS, Phrase
from lyric_corpus._words import split_words

_HYPHENS = ("-", "‐", "‑")
_SHORT_PAUSE_S = 0.14  # longer than the closure of a stop consonant
_LONG_PAUSE_S = 0.3  # as between sentences


class Break(IntEnum):
    HYPHEN = 0
    NONE = 1
    COMMA = 2
    STOP = 3


class Token(NamedTuple):
    key: str
    before: Break


def break_of(punctuation: str, pause_s: float = 0.0) -> Break:
    """Whisper's punctuation is haphazard, so a pause in the sound counts as well."""
    if punctuation in _HYPHENS:
        return Break.HYPHEN
    if pause_s >= _LONG_PAUSE_S or any(mark in punctuation for mark in ".!?…"):
        return Break.STOP
    if any(mark in punctuation for mark in ",;:—–-"):
        return Break.STOP if pause_s >= _SHORT_PAUSE_S else Break.COMMA
    return Break.COMMA if pause_s >= _SHORT_PAUSE_S else Break.NONE


def tokens_of(text: str) -> list[Token]:
    words = split_words(text)
    ends = [0, *(word.end for word in words)]
    return [Token(word.key, break_of(text[end : word.start])) for word, end in zip(words, ends, strict=False)]


class Clauses:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.keys = tuple(token.key for token in tokens)
        self._breaks = [Break.STOP, *(token.before for token in tokens[1:]), Break.STOP]

    def __len__(self) -> int:
        return len(self.keys)

    def before(self, place: int) -> Break:
        return self._breaks[place]

    def next_break(self, place: int, least: Break) -> int:
        """Where the words that begin at `place` end."""
        later = range(place + 1, len(self) + 1)
        return next((stop for stop in later if self._breaks[stop] >= least), len(self))

    def after(self, place: int, phrases: Iterable[Phrase]) -> int | None:
        """Where the longest of the phrases that begin at `place` ends."""
        lengths = (len(each) for each in phrases if self.keys[place : place + len(each)] == each)
        return max((place + length for length in lengths), default=None)

    def past(self, place: int, words: frozenset[str]) -> int:
        while place < len(self) and self.keys[place] in words:
            place += 1
        return place


def follows_only_openers(words: Clauses, place: int, since: Break = Break.STOP) -> bool:
    """Whether only the likes of "OK, so" come before it in its sentence, or since a lesser break."""
    while words.before(place) < since:
        place -= 1
        if words.keys[place] not in OPENERS:
            return False
    return True
