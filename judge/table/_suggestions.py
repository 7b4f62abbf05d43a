"""Trigger words for a Tunesmith who has no hit-list."""

import random
from dataclasses import dataclass

from judge.ruling._ledger import Ledger
from lyric_corpus._songbook import Songbook

_NOTHING_USED = Ledger()
_COMMON_WORDS = ("moon", "river", "star", "fire", "rain", "dance", "heart", "summer")


@dataclass(frozen=True)
class Suggestion:
    word: str
    hint: str = ""


def suggestions(
    songbook: Songbook,
    rng: random.Random,
    count: int = 5,
    *,
    family: bool = True,
    used: Ledger = _NOTHING_USED,
) -> list[Suggestion]:
    return [Suggestion(word) for word in rng.sample(_COMMON_WORDS, min(count, len(_COMMON_WORDS)))]
