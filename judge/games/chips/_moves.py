"""The chip game's own moves, beside those of `judge.games._moves`. Their names are a stored format."""

from dataclasses import dataclass, field

from judge._errors import InputError
from judge.games import _moves as shared
from judge.games._house_rules import HouseRules
from judge.games._moves import Move
from judge.games._sides import Seats, Side
from judge.games.chips._deck import Chip
from judge.games.chips._said import Said

SEATS = Seats(2, 4, "Give teams like this: Reds=Ann+Bo,Blues=Cy+Di", "Make the teams larger: Reds=Ann+Bo+Cy")


@dataclass(frozen=True, kw_only=True)
class Timers:
    """The chip game's own house rules."""

    least_spin_seconds: int = 20
    most_spin_seconds: int = 40
    steal_seconds: int = 10

    def __post_init__(self) -> None:
        if not 0 < self.least_spin_seconds <= self.most_spin_seconds or self.steal_seconds <= 0:
            raise InputError("A timer needs a second or more, and the shortest spin cannot be the longer.")


@dataclass(frozen=True, kw_only=True)
class ChipSetup:
    """It holds the deck itself, so that a saved game outlives changes to it. Its name tells the game."""

    sides: tuple[Side, ...]  # clockwise, from the team that goes first
    seed: int
    rules: HouseRules
    deck: tuple[Chip, ...]
    timers: Timers = field(default_factory=Timers)
    attended: bool = True  # false for a recording


@dataclass(frozen=True)
class Spin(Move):
    """Starts the spin timer: "Judge, go", or a tap."""


@dataclass(frozen=True)
class Hear(Move):
    """All that was said in one take, voice by voice."""

    said: tuple[Said, ...]
    prompt: str  # of the item that it was matched against


@dataclass(frozen=True)
class GotIt(Move):
    """The table vouches for a guess: the answer, or one more of a Big Question's, listed or not."""

    side: str | None = None  # by default the team whose clock runs, or else the clue-giver's


@dataclass(frozen=True)
class Foul(Move):
    """The table calls one that the judge cannot hear, such as a gesture."""


@dataclass(frozen=True)
class ChangeTimers(Move):
    timers: Timers


BY_WORD: dict[str, type[Move]] = {**shared.BY_WORD, "go": Spin}
