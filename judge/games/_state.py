"""What either game holds besides its play: the time, the house rules, a pause and a dispute."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from judge.games._house_rules import HouseRules


@dataclass(frozen=True)
class Dispute:
    attempt: int
    ballots: tuple[tuple[str, bool], ...] = ()


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    rules: HouseRules
    attended: bool
    now_s: float = 0.0
    due_s: float | None = None  # when the open question takes its default, or the delay count ends
    is_paused: bool = False
    dispute: Dispute | None = None
    held_s: float = 0.0  # when the pause or the dispute stopped the clocks

    @property
    @abstractmethod
    def buzzer_s(self) -> float | None:
        """When the clock that is running runs out."""

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]:
        """Nobody, until the game is over."""

    @property
    def is_held(self) -> bool:
        return self.is_paused or self.dispute is not None

    @property
    def deadline_s(self) -> float | None:
        """The next moment at which something happens by itself."""
        deadlines = [each for each in (self.due_s, self.buzzer_s) if each is not None]
        return None if self.is_held else min(deadlines, default=None)

    @property
    def wait_s(self) -> float:
        return self.rules.question_seconds

    def stopped_s(self, now_s: float) -> float:
        """How far the clocks have run."""
        return self.held_s if self.is_held else now_s
