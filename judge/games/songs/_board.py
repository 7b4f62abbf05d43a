"""The path from Start to Finish."""

from dataclasses import dataclass
from typing import Self

START = 0

# Set by benchmarks/simulation.py, so that a game lasts about half an hour.
_STEPS_FOR_SIDES = {3: 70, 4: 60, 5: 53, 6: 48, 7: 44, 8: 41, 9: 38, 10: 36}
_CLEF_GAPS = (5, 7, 6, 4, 8)  # six on average, and uneven so that no one roll is always lucky


@dataclass(frozen=True)
class Board:
    """The path is counted in steps, so a space where it crosses itself counts on both passes."""

    finish: int
    clefs: tuple[int, ...]

    @classmethod
    def laid_out(cls, sides: int, steps: int = 0, *, cards: bool = True) -> Self:
        finish = steps or _STEPS_FOR_SIDES[sides]
        clefs = [START]
        while (following := clefs[-1] + _CLEF_GAPS[(len(clefs) - 1) % len(_CLEF_GAPS)]) < finish:
            clefs.append(following)
        return cls(finish, tuple(clefs[1:]) if cards else ())

    def within(self, position: int) -> int:
        """Nobody moves behind Start, and Finish needs no exact roll."""
        return min(max(position, START), self.finish)
