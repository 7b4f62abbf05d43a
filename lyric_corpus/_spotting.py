"""Spots one called word in a text, however it is spelled there."""

from collections.abc import Iterator, Sequence

from lyric_corpus._pronounce import sound_alike, sound_of, sound_of_all
from lyric_corpus._words import word_keys

_MOST_PARTS = 3  # "merry go round"


def places_of(word: str, keys: Sequence[str]) -> Iterator[range]:
    """Where `keys` has the word or one that sounds the same, whole or written apart ("every day")."""
    parts = word_keys(word)
    spelling = "".join(parts)
    sound = sound_of_all(parts)
    for start, key in enumerate(keys):
        if sound_alike(key, spelling) or (sound and sound_of(key) == sound):
            yield range(start, start + 1)
            continue
        for stop in range(start + 2, min(start + max(_MOST_PARTS, len(parts)), len(keys)) + 1):
            if "".join(keys[start:stop]) == spelling or (sound and sound_of_all(keys[start:stop]) == sound):
                yield range(start, stop)
                break
