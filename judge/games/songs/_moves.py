"""What can happen to a game. A saved game is its `Setup` and then its moves, so their names are a format."""

from dataclasses import dataclass

from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.games.songs._board import Board
from judge.games.songs._cards import Card
from judge.ruling._ruling import Ruling
from judge.ruling._wanted import Wanted
from lyric_corpus._song import Song


@dataclass(frozen=True, kw_only=True)
class Setup:
    """It holds the board and the deck themselves, so that a saved game outlives changes to either."""

    sides: tuple[Side, ...]
    seed: int
    rules: HouseRules
    board: Board
    deck: tuple[Card, ...]
    opening_roll: bool = False  # otherwise the first side starts
    attended: bool = True  # false for a recording, where every question has a default
    practice: bool = False  # one race, and nothing at stake


@dataclass(frozen=True, kw_only=True)
class Move:
    at_s: float = 0.0


@dataclass(frozen=True)
class Call(Move):
    """The trigger word, or a correction of it."""

    word: str


@dataclass(frozen=True)
class Sing(Move):
    """An attempt, ruled on its words alone. The game knows whether it was in time."""

    ruling: Ruling
    wanted: Wanted
    other_songs: tuple[Song, ...] = ()  # that the words may come from


@dataclass(frozen=True)
class Answer(Move):
    """The whole table's yes or no: to a question, a card's vote or a dispute."""

    yes: bool


@dataclass(frozen=True)
class Ballot(Move):
    """One side's vote in a dispute."""

    side: str
    yes: bool


@dataclass(frozen=True)
class Name(Move):
    """Who sang, or who won at rock-paper-scissors."""

    side: str


@dataclass(frozen=True)
class Roll(Move):
    """The total of real dice. Without one, the judge rolls."""

    total: int | None = None


@dataclass(frozen=True)
class Challenge(Move):
    """Disputes an attempt of this round, by default the one that scored, or else the last."""

    attempt: int | None = None


@dataclass(frozen=True)
class Overrule(Move):
    """A challenge and its vote in one, where the whole table agrees that the judge is wrong."""

    attempt: int | None = None


@dataclass(frozen=True)
class Rehear(Move):
    """New evidence in a dispute: the larger model's ruling, or the ruling against a song that was named."""

    attempt: int
    ruling: Ruling | None = None
    named: Song | None = None  # without lyrics if it was not found


@dataclass(frozen=True)
class Join(Move):
    side: Side


@dataclass(frozen=True)
class Leave(Move):
    side: str


@dataclass(frozen=True)
class ChangeRules(Move):
    rules: HouseRules


@dataclass(frozen=True)
class Reopen(Move):
    """A saved game goes on."""

    attended: bool


@dataclass(frozen=True)
class Read(Move):
    """The table needs this long to hear what the judge has just said, so its time to act starts after."""

    seconds: float


@dataclass(frozen=True)
class Shown(Move):
    """A question or a clock reached the table only now, because the judge was hearing someone out."""


@dataclass(frozen=True)
class Elapse(Move):
    """All that began before the game's next deadline has been heard."""


@dataclass(frozen=True)
class TakeDefaults(Move):
    """The recording has ended, so no answer will come."""


@dataclass(frozen=True)
class CountDown(Move):
    pass


@dataclass(frozen=True)
class GiveUp(Move):
    pass


@dataclass(frozen=True)
class PlayCard(Move):
    pass


@dataclass(frozen=True)
class Pause(Move):
    pass


@dataclass(frozen=True)
class Resume(Move):
    pass


@dataclass(frozen=True)
class Undo(Move):
    pass


@dataclass(frozen=True)
class Redo(Move):
    pass


@dataclass(frozen=True)
class EndEarly(Move):
    pass


# Moves that need only their word, which is the same when it is said and when a page sends it.
BY_WORD: dict[str, type[Move]] = {
    "undo": Undo,
    "redo": Redo,
    "pause": Pause,
    "resume": Resume,
    "countdown": CountDown,
    "pass": GiveUp,
}
