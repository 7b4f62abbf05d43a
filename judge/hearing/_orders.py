"""What a player can tell the judge."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Command = (
    Literal["yes", "no", "challenge", "undo", "redo", "pause", "resume", "pass", "replay"]
    | Literal["countdown", "card", "roll"]  # the song game's own
    | Literal["go"]  # the chip game's own
)
Kind = Literal["word", "phrase", "command", "name", "total", "unclear"]

_EITHER_GAMES: tuple[Command, ...] = (
    "yes", "no", "challenge", "undo", "redo", "pause", "resume", "pass", "replay",
)  # fmt: skip


class Menu(NamedTuple):
    """What there is to say in one game. Anything more would only be a rival: "go" is very like "no"."""

    names: tuple[str, ...] = ()
    commands: tuple[Command, ...] = (*_EITHER_GAMES, "countdown", "card", "roll")
    is_for_songs: bool = True  # it has trigger words and totals, and a lyric may sound like an order
    awaits_go: bool = False


CHIP_MENU = Menu(commands=(*_EITHER_GAMES, "go"), is_for_songs=False)


@dataclass(frozen=True)
class Order:
    kind: Kind
    text: str  # the trigger word, the phrase, the command, the name as given, digits, or what was heard
    start: int  # position in the stream at which its lead-in or "Judge" began
    end: int  # position at which its last word ended
