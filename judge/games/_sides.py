"""Who plays: each side is a player or a team."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from judge._errors import InputError
from lyric_corpus._cleaning import clean_name

FEWEST_SIDES, MOST_SIDES = 3, 10
_MOST_LETTERS = 40
_MOST_MEMBERS = 12
_MOST_LISTED = 3  # more names than this take too long to say
_COMMAS = re.compile("[,，、،]")  # as Latin, Chinese, Japanese and Arabic keyboards type them


class Seats(NamedTuple):
    """How many sides a game takes, and what to tell a table that has too few or too many."""

    fewest: int
    most: int
    if_too_few: str
    if_too_many: str


SONG_SEATS = Seats(FEWEST_SIDES, MOST_SIDES, "Give names like this: Ann,Bo,Cy", "Play in teams: Reds=Ann+Bo")


@dataclass(frozen=True)
class Side:
    name: str
    members: tuple[str, ...] = ()
    pawn: int | None = field(default=None, compare=False)  # the piece that it chose

    @classmethod
    def parse(cls, text: str) -> Self:
        """A name, or a team with its members: Reds=Ann+Bo."""
        name, _, team = text.partition("=")
        members = tuple(map(_name, team.split("+"))) if team.strip() else ()
        if len(members) > _MOST_MEMBERS:
            raise InputError(f"A team has at most {_MOST_MEMBERS} members.")
        return cls(_name(name), members)

    def __str__(self) -> str:
        return f"{self.name}={'+'.join(self.members)}" if self.members else self.name

    def answers_to(self, name: str) -> bool:
        return folded(name) in map(folded, (self.name, *self.members))

    @property
    def people(self) -> tuple[str, ...]:
        return self.members or (self.name,)

    def person_called(self, name: str) -> str | None:
        """Of a name that the side answers to. A team's own name is nobody's, unless it has one member."""
        people = self.people
        return next((each for each in people if len(people) == 1 or folded(each) == folded(name)), None)


def parse_sides(text: str, seats: Seats = SONG_SEATS) -> tuple[Side, ...]:
    """Names with commas between them, in clockwise order."""
    names = _COMMAS.split(text) if text.strip() else []
    _check_count(len(names), seats)
    sides = tuple(map(Side.parse, names))
    check_sides(sides, seats)
    return sides


def check_sides(sides: Sequence[Side], seats: Seats = SONG_SEATS) -> None:
    _check_count(len(sides), seats)
    seen: set[str] = set()
    for side in sides:
        for name in (side.name, *side.members):
            if folded(name) in seen:
                raise InputError(f"The name “{name}” is there twice. Give each player a name of their own.")
            seen.add(folded(name))


def pawns_of(sides: Sequence[Side]) -> dict[str, int]:
    """A different piece for each side: its own choice, or else the first that is free."""
    chosen = {side.pawn: side.name for side in reversed(sides) if side.pawn is not None}
    free = (pawn for pawn in range(MOST_SIDES) if pawn not in chosen)
    pawns = {name: pawn for pawn, name in chosen.items()}
    return {side.name: pawns[side.name] if side.name in pawns else next(free) for side in sides}


def listed(names: Iterable[str], last: str = "and") -> str:
    """Ann, Bo and Cy."""
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final


def listed_or_counted(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_LISTED else f"{len(names)} sides"


def _check_count(count: int, seats: Seats) -> None:
    if not seats.fewest <= count <= seats.most:
        advice = seats.if_too_many if count > seats.most else seats.if_too_few
        raise InputError(
            f"The game is for {seats.fewest} to {seats.most} players or teams, not {count}. {advice}"
        )


def _name(text: str) -> str:
    name = clean_name(text)
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise InputError("One of the names is empty. Give names like this: Ann,Bo,Cy")
    if len(name) > _MOST_LETTERS:
        raise InputError(f"The name “{name[:_MOST_LETTERS]}…” is over {_MOST_LETTERS} letters. Shorten it.")
    return name


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()
