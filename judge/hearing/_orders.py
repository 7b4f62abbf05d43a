"""What a player can tell the judge."""

from dataclasses import dataclass
from typing import Literal

Command = Literal[
    "yes", "no", "challenge", "undo", "redo", "pause", "resume", "countdown", "pass", "card", "replay", "roll"
]
Kind = Literal["word", "phrase", "command", "name", "total", "unclear"]


@dataclass(frozen=True)
class Order:
    kind: Kind
    text: str  # the trigger word, the phrase, the command, the name as given, digits, or what was heard
    start: int  # position in the stream at which its lead-in or "Judge" began
    end: int  # position at which its last word ended
