"""Chance as a pure function of a seed, so that a roll that is taken back and made again comes out the same.

It is a hash, and not `random`, because a saved game must give the same dice in every Python.
"""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

FACES = 6

_Item = TypeVar("_Item")


def dice(seed: int, roll: int, count: int) -> tuple[int, ...]:
    """The faces of the game's `roll`-th roll."""
    return tuple(_number(seed, "die", roll, die) % FACES + 1 for die in range(count))


def drawn(count: int, seed: int, *occasion: str | int) -> int:
    """A number from 0 to one short of `count`."""
    return _number(seed, *occasion) % count


def shuffled(items: Sequence[_Item], seed: int, *occasion: str | int) -> list[_Item]:
    order = sorted(range(len(items)), key=lambda place: _number(seed, *occasion, place))
    return [items[place] for place in order]


def _number(*labels: str | int) -> int:
    return int.from_bytes(hashlib.sha256(" ".join(map(str, labels)).encode()).digest()[:8])
