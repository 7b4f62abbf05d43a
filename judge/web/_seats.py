"""Which phone sits where. It is saved, so that phones find their seats again after a restart."""

import json
import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError

from judge.games._refusal import RefusedError
from judge.games._sides import Side
from judge.table._codec import adapter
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


@dataclass
class Seats:
    version: int = 1
    code: str = field(default_factory=_new_code)
    game_id: str = ""  # of the last game that phones were open for
    port: Annotated[int, Field(ge=0, le=65_535)] = 0
    taken: dict[str, str] = field(default_factory=dict)  # the side of each phone's token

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

    def side_of(self, token: str, sides: Sequence[Side]) -> str | None:
        name = self.taken.get(token)
        return name if any(side.name == name for side in sides) else None

    def count(self, side: Side) -> int:
        return sum(name == side.name for name in self.taken.values())

    def has_room(self, side: Side) -> bool:
        return self.count(side) < max(1, len(side.members))

    def sit(self, old_token: str, name: str, sides: Sequence[Side]) -> str:
        """Gives the phone's token. It cannot change seats by itself, or it could vote from each."""
        if seat := self.side_of(old_token, sides):
            raise RefusedError(f"This phone is {seat}'s. The table screen can free the seat.")
        if (side := next((side for side in sides if side.name == name), None)) is None:
            raise RefusedError("There is no such seat at this table.")
        if not self.has_room(side):
            raise RefusedError(f"{name} has a phone already. The table screen can free the seat.")
        self.taken.pop(old_token, None)
        self.taken[token := secrets.token_urlsafe(16)] = name
        self.save()
        return token

    def free(self, name: str) -> None:
        self.taken = {token: side for token, side in self.taken.items() if side != name}
        self.save()


def _path() -> Path:
    return home() / "phones.json"
