"""The chance that an attempt was five sung words with the trigger, and what each judge makes of it."""

import json
import math
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

Strictness = Literal["lenient", "normal", "strict"]


class Signs(NamedTuple):
    """What the chance is worked out from."""

    song_has_it: float  # 1 if a song fits, and five of its words with the trigger were made out
    song_lacks_it: float  # 1 if a song fits, and the trigger is not in what was sung of it
    trigger_unlike: float  # from 0, where it was heard just so, to 1
    trigger_unlike_garbled: float
    too_few_words: float  # 0 or 1
    too_few_words_garbled: float
    words_under_four: float
    odds_against_singing: float  # their logarithm


class Temper(NamedTuple):
    """Between the first two chances the table is asked. The third decides the default."""

    rejects_under: float
    accepts_from: float
    stands_from: float
    slips_forgiven: int = 1
    trusts_its_guess: bool = False  # where a known song would stand by default, it does not ask


TEMPERS: dict[Strictness, Temper] = {
    "lenient": Temper(0.1, 0.5, 0.3, trusts_its_guess=True),
    "normal": Temper(0.25, 0.6, 0.5),
    "strict": Temper(0.5, 0.95, 0.75, slips_forgiven=0),
}


def chance_from(signs: Signs) -> float:
    fitted = _fitted()
    log_odds = fitted["bias"] + sum(fitted[name] * value for name, value in signs._asdict().items())
    return 1 / (1 + math.exp(-log_odds))


@cache
def _fitted() -> dict[str, float]:
    return dict(json.loads((files("judge._models") / "confidence.json").read_bytes()))
