"""What a game tells the table."""

from dataclasses import dataclass
from typing import Literal

from judge.ruling._ruling import Ruling

EventType = Literal[
    "turn",
    "trigger",
    "spin",
    "ruling",
    "scored",
    "time_up",
    "rolled",
    "moved",
    "card",
    "chips_won",
    "chips_lost",  # taken back, by a dispute or an undo
    "challenge",
    "overturned",
    "upheld",
    "game_over",
    "news",
]


@dataclass(frozen=True, kw_only=True)
class Event:
    type: EventType
    at_s: float
    text: str  # in the table's words
    side: str | None = None
    word: str = ""
    attempt: int | None = None
    ruling: Ruling | None = None
    card: tuple[str, str] | None = None  # its title and its text
    dice: tuple[int, ...] = ()
    steps: tuple[int, int] = (0, 0)  # from and to
    chips: int = 0
    points: int = 0
    winners: tuple[str, ...] = ()
