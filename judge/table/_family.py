"""The family setting: rude words are masked in what is shown, and bleeped in what is spoken.

Each row of rude_words.tsv says how its word is matched:

    inside    anywhere in a word, because hardly any innocent word holds it
    edge      at the start or the end of a word
    stem      as a whole word, with or without an ending
    exact     as a whole word
    innocent  a word or a phrase that the other rows would wrongly catch
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from lyric_corpus._words import split_words, word_keys

_BLEEP = "bleep"
_ENDINGS = ("s", "z", "es", "ed", "ing", "in", "er", "ers", "y", "ies", "ier", "iest")
_CLITIC = re.compile(r"'(?:s|z|d|ll|re|ve|em)$")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_HALF_STARRED = re.compile(r"(?<![\w*])[a-z]+\*[a-z*]*", re.IGNORECASE)  # as lyric sites and Whisper write
# Greek and Cyrillic letters that `split_words` leaves, and digits written for letters.
_LOOK_ALIKES = str.maketrans("αεικνορτυвкмнтı0134", "aeikvoptubkmhtioiea")

_Span = tuple[int, int]


class _WordList(NamedTuple):
    parts: re.Pattern[str]
    whole_words: frozenset[str]
    innocent_words: frozenset[str]
    innocent_phrases: tuple[list[str], ...]
    every_form: str  # one a line


def masked(text: str, keep: Collection[str] = ()) -> str:
    """The text at its exact length, with stars after the first letter of each rude word.

    `keep` holds the players' names. Each of their words is left alone.
    """
    for start, end in _rude_spans(text, tuple(keep)):
        text = text[: start + 1] + "*" * (end - start - 1) + text[end:]
    return text


def for_speech(text: str, keep: Collection[str] = ()) -> str:
    for start, end in reversed(_rude_spans(text, tuple(keep))):
        text = text[:start] + _BLEEP + text[end:]
    return text


def is_rude(word: str) -> bool:
    """Whether the word, or any word of a longer text, would be masked."""
    return bool(_rude_spans(word, ()))


@lru_cache(maxsize=2048)
def _rude_spans(text: str, keep: tuple[str, ...]) -> tuple[_Span, ...]:
    kept = {key for name in keep for key in word_keys(name.replace("$", "s"))}
    words = split_words(text.replace("$", "s"))
    keys = [word.key for word in words]
    spans = [
        (word.start, word.end)
        for place, word in enumerate(words)
        if _is_rude_key(word.key)
        and kept.isdisjoint((word.key, _CLITIC.sub("", word.key)))
        and not _is_in_innocent_phrase(keys, place)
    ]
    return tuple(_without_overlaps([*spans, *_half_starred(text)]))


@lru_cache(maxsize=16384)
def _is_rude_key(key: str) -> bool:
    if key.isdigit():
        return False
    listed = _word_list()
    # An apostrophe inside a word stays, which keeps "he'll" and "who're" innocent.
    word = _CLITIC.sub("", key.translate(_LOOK_ALIKES))
    spellings = {word, _DRAWN_OUT.sub(r"\1", word), _DRAWN_OUT.sub(r"\1\1", word)}
    return listed.innocent_words.isdisjoint(spellings) and any(
        each in listed.whole_words or listed.parts.search(each) for each in spellings
    )


def _is_in_innocent_phrase(keys: list[str], place: int) -> bool:
    return any(
        [_CLITIC.sub("", key) for key in keys[first : first + len(phrase)]] == phrase
        for phrase in _word_list().innocent_phrases
        for first in range(max(0, place - len(phrase) + 1), place + 1)
    )


def _half_starred(text: str) -> Iterator[_Span]:
    for found in _HALF_STARRED.finditer(text):
        word = found[0].lower()
        is_emphasis = word.endswith("*") and word.count("*") == 1
        if not is_emphasis and re.search(f"(?m)^{word.replace('*', '.')}$", _word_list().every_form):
            yield found.span()


def _without_overlaps(spans: list[_Span]) -> Iterator[_Span]:
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            yield start, end
            reached = end


@cache
def _word_list() -> _WordList:
    _header, *rows = (files(__package__) / "rude_words.tsv").read_text("utf-8").splitlines()
    by_match = defaultdict(list)
    for row in rows:
        word, match = row.split("\t")
        by_match[match].append(word)
    edges = "|".join(by_match["edge"])
    parts = [*by_match["inside"], f"^(?:{edges})", f"(?:{edges})s?$"]
    whole_words = {*by_match["exact"], *_with_endings(by_match["stem"])}
    return _WordList(
        parts=re.compile("|".join(parts)),
        whole_words=frozenset(whole_words),
        innocent_words=frozenset(word for word in by_match["innocent"] if " " not in word),
        innocent_phrases=tuple(phrase.split() for phrase in by_match["innocent"] if " " in phrase),
        every_form="\n".join([*whole_words, *_with_endings(by_match["inside"] + by_match["edge"])]),
    )


def _with_endings(words: list[str]) -> Iterator[str]:
    for word in words:
        yield word
        yield from (word + ending for ending in _ENDINGS)
        for stem in (word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)):
            yield from (stem + ending for ending in _ENDINGS if ending[0] in "eiy")
