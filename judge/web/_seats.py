"""Which phone sits where. It is saved, so that phones find their seats again after a restart."""

import json
import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import Field, ValidationError

from judge.games._refusal import RefusedError
from judge.games._sides import Side
from judge.table._codec import adapter
from judge.table._either_game import ChipGame, Game
from judge.table._journal import write_whole
from judge.table._storage import StorageError, explaining_faults, home

log = logging.getLogger(__name__)

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is read for another
_CODE_LENGTH = 10  # 49 bits
_EVENING_S = 12 * 3600  # last night's guests cannot join tonight's game


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def could_be_a_code(text: str) -> bool:
    return len(text) == _CODE_LENGTH and text.isascii() and text.isalnum()


class Seat(NamedTuple):
    side: str
    member: str | None
    is_first: bool  # an earlier game may have left several phones under one name

    def gives_clues(self, game: Game | None) -> bool:
        """True of one phone at most. A team that names no members passes its phone to the clue-giver."""
        turn = game.turn if isinstance(game, ChipGame) else None
        return turn is not None and self.is_first and (self.side, self.member) == (turn.team, turn.giver)


@dataclass
class Seats:
    version: int = 1
    code: str = field(default_factory=_new_code)
    game_id: str = ""  # of the last game that phones were open for
    port: Annotated[int, Field(ge=0, le=65_535)] = 0
    taken: dict[str, str] = field(default_factory=dict)  # each phone's token, with a side or a member

    @classmethod
    def load(cls) -> Self:
        """Seats last an evening, so a file that is old or unreadable means only that phones scan again."""
        with suppress(OSError, ValidationError):
            if time.time() - _path().stat().st_mtime < _EVENING_S:
                seats: Self = adapter(cls).validate_json(_path().read_bytes())
                if could_be_a_code(seats.code):
                    return seats
        return cls()

    def save(self) -> None:
        try:
            with explaining_faults(_path()):
                write_whole(_path(), json.dumps(asdict(self)).encode())
                _path().chmod(0o600)
        except StorageError as error:
            log.warning("%s Phones can play, but must scan the code again after a restart.", error)

    def is_the_code(self, guess: str) -> bool:
        return could_be_a_code(guess) and secrets.compare_digest(guess.upper(), self.code)

    def seat_of(self, token: str, sides: Sequence[Side]) -> Seat | None:
        """It goes by the name, so a phone follows its player into a team, and out of it."""
        name = self.taken.get(token, "")
        if (side := _side_with(name, sides)) is None:
            return None
        first = next(each for each, seated in self.taken.items() if seated == name)
        return Seat(side.name, name if name in side.members else None, token == first)

    def names_in(self, side: Side) -> list[str]:
        """One for each of its phones."""
        return [name for name in self.taken.values() if name in (side.name, *side.members)]

    def open_to(self, token: str, sides: Sequence[Side]) -> list[str]:
        """A phone cannot change seats, or it could vote from each. A team's can say which member it is."""
        if seat := self.seat_of(token, sides):
            sides = [side for side in sides if side.name == seat.side and not seat.member]
        else:
            sides = [side for side in sides if len(self.names_in(side)) < len(side.people)]
        members = [name for side in sides for name in side.members if name not in self.taken.values()]
        return members if seat else [*(side.name for side in sides), *members]

    def sit(self, old_token: str, name: str, sides: Sequence[Side]) -> str:
        """As a side, or as one of its members. Gives the phone's token."""
        if name not in self.open_to(old_token, sides):
            if seat := self.seat_of(old_token, sides):
                whose = seat.member or seat.side
                raise RefusedError(f"This phone is {whose}'s. The table screen can free the seat.")
            if _side_with(name, sides) is None:
                raise RefusedError("There is no such seat at this table.")
            raise RefusedError(f"{name} has a phone already. The table screen can free the seat.")
        self.taken.pop(old_token, None)
        self.taken[token := secrets.token_urlsafe(16)] = name
        self.save()
        return token

    def free(self, name: str, sides: Sequence[Side]) -> None:
        """A team's name frees its members' seats too."""
        names = {name, *(member for side in sides if side.name == name for member in side.members)}
        self.taken = {token: seated for token, seated in self.taken.items() if seated not in names}
        self.save()


def _side_with(name: str, sides: Sequence[Side]) -> Side | None:
    return next((side for side in sides if name in (side.name, *side.members)), None)


def _path() -> Path:
    return home() / "phones.json"
