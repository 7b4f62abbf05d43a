"""How nearly two runs of words sound the same."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from lyric_corpus._phonemes import LIKENESS
from lyric_corpus._pronounce import pronunciations, sound_of_all

_LIKENESS: list[list[float]] = LIKENESS.tolist()
_GAP = 0.8  # a sound on one side only: a little less wrong than a quite different one


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """From 0 to 1, wherever the words divide: "and do" is close to "undo"."""
    return max(_of_sounds(ours, theirs) for ours in _ways(one) for theirs in _ways(other))


def _ways(keys: Sequence[str]) -> tuple[str, ...]:
    if len(keys) == 1:
        return pronunciations(keys[0])
    # A sound that ends one word and begins the next is said once.
    return ("".join(sound for sound, _ in groupby(sound_of_all(keys))),)


@lru_cache(maxsize=16384)
def _of_sounds(one: str, other: str) -> float:
    short, long = sorted((len(one), len(other)))
    if not short or long > 2 * short + 1:
        return 0.0
    theirs = other.encode()
    costs = [_GAP * count for count in range(len(theirs) + 1)]
    for sound in one.encode():
        alike, above, costs = _LIKENESS[sound], costs, [costs[0] + _GAP]
        for place, their in enumerate(theirs):
            costs.append(min(above[place] + 1 - alike[their], above[place + 1] + _GAP, costs[-1] + _GAP))
    return 1 - costs[-1] / long
