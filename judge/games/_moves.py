"""What can happen to either game. A saved game holds its moves by name, so the names are a format."""

from dataclasses import dataclass

from judge.games._house_rules import HouseRules


@dataclass(frozen=True, kw_only=True)
class Move:
    at_s: float = 0.0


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
class Challenge(Move):
    """Disputes an attempt of this round, by default the one that scored, or else the last."""

    attempt: int | None = None


@dataclass(frozen=True)
class Overrule(Move):
    """A challenge and its vote in one, where the whole table agrees that the judge is wrong."""

    attempt: int | None = None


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
class GiveUp(Move):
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
    "pass": GiveUp,
}


def moves_after(setup: type) -> tuple[type[Move], ...]:
    """All that one game's log may hold: these moves, and those that are defined beside its setup."""
    return tuple(kind for kind in Move.__subclasses__() if kind.__module__ in (__name__, setup.__module__))
