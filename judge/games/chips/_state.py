"""A chip game at one moment. Nothing here ever changes: a move makes a new `Game`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from judge.games._sides import Side
from judge.games._state import State
from judge.games.chips._moves import ChipSetup, Timers
from judge.games.chips._turn import Attempt, Turn

Phase = Literal["ready", "spin", "steal", "over"]


@dataclass(frozen=True)
class Team:
    side: Side
    chips: tuple[int, ...] = ()  # places in the deck

    @property
    def name(self) -> str:
        return self.side.name


class Score(NamedTuple):
    """The greater is the better."""

    points: int
    chips: int


@dataclass(frozen=True, kw_only=True)
class Game(State):
    setup: ChipSetup = field(repr=False)
    timers: Timers
    teams: tuple[Team, ...]  # clockwise
    stack: tuple[int, ...]  # places in the deck, from the top down
    round: int = 0  # how many turns have begun
    turn: Turn | None = None  # None once the game is over
    asked: tuple[tuple[int, str], ...] = ()  # each chip with the prompt that it gave
    has_heard_go: bool = False
    # Until the next spin: the game at the end of the last turn, which an overturned ruling goes back to.
    before: "Game | None" = field(default=None, repr=False)
    last_winner: str | None = None  # who got that turn's chips

    @property
    def phase(self) -> Phase:
        if self.turn is None:
            return "over"
        return self.turn.stage if self.turn.spin else "ready"

    @property
    def played(self) -> Turn | None:
        """The turn that can be heard and challenged: the one last spun for."""
        turn = (self.before or self).turn
        return turn if turn and turn.spin else None

    @property
    def question(self) -> Attempt | None:
        return self.turn.question if self.turn else None

    @property
    def disputed(self) -> Attempt | None:
        attempts = self.played.attempts if self.played else ()
        return next((each for each in attempts if self.dispute and each.id == self.dispute.attempt), None)

    @property
    def buzzer_s(self) -> float | None:
        clock = self.turn.clock if self.turn else None
        return clock.buzzer_s if clock and clock.is_running else None

    @property
    def spins_unasked(self) -> bool:
        """A recording that has never said "Judge, go" is not waited for."""
        return not (self.attended or self.has_heard_go)

    @property
    def scores(self) -> dict[str, Score]:
        return {team.name: self.worth(team.chips) for team in self.teams}

    @property
    def winners(self) -> tuple[str, ...]:
        scores = {} if self.turn else self.scores
        return tuple(name for name, score in scores.items() if score == max(scores.values()))

    def worth(self, chips: Iterable[int]) -> Score:
        points = [self.setup.deck[chip].points for chip in chips]
        return Score(sum(points), len(points))

    def was_held_at(self, moment_s: float) -> bool:
        stops = self.played.stops if self.played else ()
        return (self.is_held and moment_s >= self.held_s) or any(a <= moment_s < b for a, b in stops)
