"""Finds the words of a clue that give away part of the answer."""

from collections.abc import Iterator, Sequence
from itertools import product

from judge.ruling._forms import roots
from judge.ruling._guesses import is_misspelt
from judge.ruling._trigger import is_made_from
from lyric_corpus._pronounce import listed, pronunciations, sound_alike
from lyric_corpus._words import word_keys

_SMALL_WORDS = (
    "a an the some this that these those and or but if so as than not no n "
    "i me my you your he him his she her it its we us our they them their "
    "i'm you're he's she's it's we're they're that's don't there here what who how when where which "
    "am is are was were be been do does did have has had can could will would "
    "at by for from in into of off on onto out to up down with"
)
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
_SURE_PART = 4  # letters: rain is surely part of rainbow, but car is in carpet by chance


def find_giveaways(answer: str, keys: Sequence[str]) -> Iterator[tuple[int, bool]]:
    """The place of each such word, and whether it is one beyond doubt."""
    words = word_keys(answer)
    content = [word for word in words if word not in SMALL_WORDS] or words
    for place, key in enumerate(keys):
        if key in SMALL_WORDS and key not in content:  # "I" is a fair word in a clue for "eye"
            continue
        pairs = [pair for word in content for pair in product(roots(key), roots(word))]
        sounds_like_one = any(sound_alike(key, word) or is_misspelt(key, word) for word in content)
        if any(one == other or _is_half_of(one, other) for one, other in pairs):
            yield place, True
        elif sounds_like_one or any(_is_within(*pair) for pair in pairs):
            yield place, False


def _is_within(one: str, other: str) -> bool:
    """By spelling and by sound: teach is in teacher, but moth is not in mother."""
    part, whole = sorted((one, other), key=len)
    sounds = product(pronunciations(part), pronunciations(whole))
    return is_made_from(part, whole) and any(b.startswith(a) or b.endswith(a) for a, b in sounds)


def _is_half_of(one: str, other: str) -> bool:
    part, whole = sorted((one, other), key=len)
    if len(part) < _SURE_PART or not _is_within(part, whole):
        return False
    splits = ((part, whole.removeprefix(part)), (whole.removesuffix(part), part))
    return any(
        first + second in listed(whole)
        for front, back in splits
        if min(len(front), len(back)) >= _SURE_PART - 1
        for first, second in product(listed(front), listed(back))
    )
