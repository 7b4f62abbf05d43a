"""The cards that a clef space draws. Their texts are in cards.json."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

Sung = Literal[
    "solo",  # the one word
    "sprint",  # the one word, in `seconds`
    "two_words",  # both words in one song
    "theme",  # any of the words
    "encore",  # two songs with the word, one after the other
    "request",  # any song, and then the table votes on `question`
    "steal",  # the one word, to take `forward` steps from the rival in front
    "swap",  # the one word, to change places with the side just ahead
    "duel",  # the one word, against the nearest side
    "free_for_all",  # the one word, against everyone
]
Instant = Literal[
    "reverse",  # the rotation changes direction
    "spotlight",  # whoever drew it is the next Tunesmith
    "skip",  # the next Tunesmith loses that turn
    "underdog",  # the side in last place moves `forward`
]
Kept = Literal[  # played by the Tunesmith, before calling a word
    "short_clock",  # the race lasts `seconds`
    "shield",  # a failed proof costs nothing
    "double",  # a good proof's roll counts twice
    "bench",  # the rival in front cannot score
]
Kind = Sung | Instant | Kept | Literal["dare"]  # a dare has nothing to hear, and the table votes

_READING_WORDS_PER_S = 2.5
_THINKING_S = 2.0


@dataclass(frozen=True)
class Card:
    kind: Kind
    title: str
    text: str
    words: tuple[str, ...] = ()
    forward: int = 0  # steps for a success
    back: int = 0  # and for a failure
    seconds: int = 0  # 0 is the table's usual clock
    question: str = ""

    @property
    def is_sung(self) -> bool:
        return self.kind in get_args(Sung)

    @property
    def is_kept(self) -> bool:
        return self.kind in get_args(Kept)

    @property
    def reading_s(self) -> float:
        """How long the table gets to take it in, before its clock starts."""
        return _THINKING_S + len(f"{self.title} {self.text}".split()) / _READING_WORDS_PER_S


@cache
def deck() -> tuple[Card, ...]:
    cards = json.loads((files(__package__) / "cards.json").read_bytes())
    return tuple(Card(**card | {"words": tuple(card.get("words", ()))}) for card in cards)
