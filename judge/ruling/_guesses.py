"""Finds answers in what was said, by sound. Whole words must match, so a near miss is no match."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from judge.ruling._forms import roots, singulars
from lyric_corpus._pronounce import listed, pronunciations, sound_of
from lyric_corpus._words import word_keys

_SKIPPED = frozenset({"a", "an", "the", "your", "my", "his", "her", "their", "our", "some", "and", "n"})
_MISSPELT = 0.75  # how alike a word that no dictionary has must sound: one sound in four may differ

_Variants = frozenset[str]  # of one word; an empty one means that it may be left out
_Place = tuple[int, str]  # in an answer: its next word, and what is left of the one before


class Found(NamedTuple):
    answer: int
    words: range
    is_sure: bool


def find_answers(answers: Sequence[Sequence[str]], keys: Sequence[str]) -> list[Found]:
    """In the order said. A word gives one answer at most, so "guinea pig" is not also "pig"."""
    found = [
        Found(answer, words, is_sure)
        for answer, ways in enumerate(answers)
        for way in ways
        for words, is_sure in _places(word_keys(way), keys)
    ]
    kept: list[Found] = []
    for each in sorted(found, key=lambda each: (not each.is_sure, -_weight(keys, each.words))):
        if not any(set(each.words) & set(other.words) for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.words.start)


def _weight(keys: Sequence[str], words: range) -> int:
    return sum(keys[place] not in _SKIPPED for place in words)


def _places(way: Sequence[str], keys: Sequence[str]) -> Iterator[tuple[range, bool]]:
    # By spelling too, because a compound is not always said as its halves are: police man, policeman.
    for variants_of in (_sounds, singulars):
        yield from ((words, True) for words in _runs(way, keys, variants_of))

    def loosely(key: str) -> _Variants:
        # "Brush your teeth" will do for "brushing your teeth", but "bowl" is not "bowling".
        forms = roots(key) if len(way) > 1 else singulars(key)
        return forms | {word for word in way if is_misspelt(key, word)}

    yield from ((words, False) for words in _runs(way, keys, loosely))


@lru_cache(maxsize=4096)
def _sounds(key: str) -> _Variants:
    """Other scripts than Latin have none, and match by spelling alone."""
    return frozenset(sound for form in singulars(key) for sound in pronunciations(form) if sound)


def is_misspelt(key: str, word: str) -> bool:
    """Two words of the dictionary are two words, however alike."""
    if key == word or (listed(key) and listed(word)) or not (key.isalpha() and word.isalpha()):
        return False
    return bool(sound_of(key)) and Levenshtein.normalized_similarity(*map(sound_of, (key, word))) >= _MISSPELT


def _runs(
    way: Sequence[str], keys: Sequence[str], variants_of: Callable[[str], _Variants]
) -> Iterator[range]:
    """The shortest run from each word on that spells the answer out, wherever its words break."""
    wanted = [variants_of(key) | ({""} if key in _SKIPPED else set()) for key in way[:-1]]
    wanted += map(variants_of, way[-1:])
    heard = list(map(variants_of, keys))
    beginning = _opened({(0, "")}, wanted)
    for start in range(len(keys) if way else 0):
        places = beginning
        for last in range(start, len(keys)):
            skipping = places if last > start and keys[last] in _SKIPPED else set()
            places = skipping.union(*(_after(places, variant, wanted) for variant in heard[last]))
            if (len(wanted), "") in places:
                yield range(start, last + 1)
            if not places or (len(wanted), "") in places:
                break


def _after(places: set[_Place], heard: str, wanted: Sequence[_Variants]) -> set[_Place]:
    for letter in heard:
        if not (places := {(word, rest[1:]) for word, rest in places if rest[:1] == letter}):
            break
        places = _opened(places, wanted)
    return places


def _opened(places: set[_Place], wanted: Sequence[_Variants]) -> set[_Place]:
    """With the start of the next word, for each place that is at the end of one."""
    opened: set[_Place] = set()
    while places:
        opened |= places
        ends = [word for word, rest in places if not rest and word < len(wanted)]
        places = {(word + 1, variant) for word in ends for variant in wanted[word]}
    return opened
