"""The family setting: rude words are masked in what is shown, and bleeped in what is spoken."""

import re
from collections.abc import Collection
from functools import lru_cache

from lyric_corpus._words import Word, split_words, word_keys

_BLEEP = "bleep"
_CLITIC = re.compile(r"'(?:s|d|ll|re|ve|em)$")


def masked(text: str, keep: Collection[str] = ()) -> str:
    """The text at its exact length, with stars after the first letter of each rude word."""
    for word in _rude_words(text, tuple(keep)):
        text = text[: word.start + 1] + "*" * (word.end - word.start - 1) + text[word.end :]
    return text


def for_speech(text: str, keep: Collection[str] = ()) -> str:
    for word in reversed(_rude_words(text, tuple(keep))):
        text = text[: word.start] + _BLEEP + text[word.end :]
    return text


def is_rude(word: str) -> bool:
    """Whether the word, or any word of a longer text, would be masked."""
    return bool(_rude_words(word, ()))


@lru_cache(maxsize=4096)
def _rude_words(text: str, keep: tuple[str, ...]) -> tuple[Word, ...]:
    kept = {key for name in keep for key in word_keys(name)}
    return tuple(
        word for word in split_words(text) if _is_rude_key(word.key) and _CLITIC.sub("", word.key) not in kept
    )


def _is_rude_key(key: str) -> bool:
    return bool(re.search("fuck|shit|bitch|nigg[ae]", key))
