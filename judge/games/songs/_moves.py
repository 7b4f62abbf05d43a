"""What can happen to a game. A saved game is its `Setup` and then its moves, so their names are a format."""

from dataclasses import dataclass

from judge.games import _moves as shared
from judge.games._house_rules import HouseRules
from judge.games._moves import Answer as Answer
from judge.games._moves import Ballot as Ballot
from judge.games._moves import Challenge as Challenge
from judge.games._moves import ChangeRules as ChangeRules
from judge.games._moves import Elapse as Elapse
from judge.games._moves import EndEarly as EndEarly
from judge.games._moves import GiveUp as GiveUp
from judge.games._moves import Move as Move
from judge.games._moves import Overrule as Overrule
from judge.games._moves import Pause as Pause
from judge.games._moves import Read as Read
from judge.games._moves import Redo as Redo
from judge.games._moves import Reopen as Reopen
from judge.games._moves import Resume as Resume
from judge.games._moves import Shown as Shown
from judge.games._moves import TakeDefaults as TakeDefaults
from judge.games._moves import Undo as Undo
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
    singer: str | None = None  # whose voice it is, if the judge is sure
    is_shared: bool = False  # two people began it together


@dataclass(frozen=True)
class Recognise(Move):
    """The judge is sure of an attempt's voice, now that it has heard all of it."""

    attempt: int
    singer: str


@dataclass(frozen=True)
class Name(Move):
    """Who sang, or who won at rock-paper-scissors."""

    side: str


@dataclass(frozen=True)
class Roll(Move):
    """The total of real dice. Without one, the judge rolls."""

    total: int | None = None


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
class CountDown(Move):
    pass


@dataclass(frozen=True)
class PlayCard(Move):
    pass


BY_WORD: dict[str, type[Move]] = {**shared.BY_WORD, "countdown": CountDown}
