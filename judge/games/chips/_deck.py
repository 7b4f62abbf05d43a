"""The chips, and the items that are written on them."""

from dataclasses import dataclass
from typing import Literal

Category = Literal["Panto-Mime", "Motor Mouth", "Big Question", "7 Words", "Hum Along"]

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "white")  # the colour die's faces


@dataclass(frozen=True)
class Item:
    prompt: str
    answers: tuple[tuple[str, ...], ...]  # each answer is its ways of saying it
    needed: int = 1  # how many different answers win it: a Big Question's N


@dataclass(frozen=True)
class Chip:
    name: str
    category: Category
    points: int
    items: tuple[Item, ...]

    def item(self, colour: int) -> Item:
        """For a place in `COLOURS`. Fewer than eight items repeat around the colours."""
        return self.items[colour % len(self.items)]
