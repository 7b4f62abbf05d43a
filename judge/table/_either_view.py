"""What the views of both games have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from judge.table._either_game import Game, names_in
from judge.table._family import masked

Mask = Callable[[str], str]

YES_OR_NO = "Say “Judge, yes” or “Judge, no”."
WHEN_PAUSED = "Paused. Say “Judge, resume”."
WHEN_DISPUTED = "Does it count? Vote, and then say “Judge, yes” or “Judge, no”."


@dataclass(frozen=True)
class Clock:
    """Positions in the game's sound."""

    starts_s: float
    ends_s: float
    held_s: float | None


def mask_for(game: Game, *, family: bool) -> Mask:
    return partial(masked, keep=frozenset(names_in(game))) if family else str


def against_the_buzzer(onset_s: float, buzzer_s: float) -> str:
    return f"{abs(buzzer_s - onset_s):.1f} s {'before' if onset_s < buzzer_s else 'after'} the buzzer"
