"""What a page may send. static/shared/protocol.d.ts says the same for the other side."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from judge._errors import InputError
from judge.games._sides import MOST_SIDES
from judge.table._either_game import GameName
from judge.web._faults import explained
from judge.web._limits import MOST_MESSAGE_CHARACTERS

Line = Annotated[str, Field(max_length=600)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class NewSide(_Strict):
    name: Line
    pawn: Annotated[int, Field(ge=0, lt=MOST_SIDES)] | None = None


class _Message(_Strict):
    id: int = 0  # comes back in the reply
    seen: Line = ""  # the moment of the game that was on the screen


class Plain(_Message):
    type: Literal[
        "undo",
        "redo",
        "pause",
        "resume",
        "countdown",
        "pass",
        "play_card",
        "end",
        "again",
        "set_up",
        "suggest",
        "claim",
        "meet_everyone",
        "forget_voices",
        "spin",
        "foul",
        "reveal",
    ]


class Worded(_Message):
    type: Literal[
        "call",
        "name",
        "name_song",
        "join",
        "leave",
        "microphone",
        "sit",
        "free_seat",
        "resume_game",
        "forget_voice",
        "got_it",
    ]
    text: Line


class YesOrNo(_Message):
    type: Literal["answer", "ballot", "phones"]
    yes: bool
    side: Line | None = None


class Numbered(_Message):
    type: Literal["roll", "challenge", "overrule", "play_take"]
    number: int | None = None


class Setting(_Message):
    type: Literal["setting"]
    name: Line
    value: Line


class Begin(_Message):
    type: Literal["begin"]
    sides: list[NewSide]
    game: GameName = "songs"
    practice: bool = False


Message = Plain | Worded | YesOrNo | Numbered | Setting | Begin

_READER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str | None) -> Message:
    if text is None or len(text) > MOST_MESSAGE_CHARACTERS:
        raise InputError(f"A message is JSON text of at most {MOST_MESSAGE_CHARACTERS:,} characters.")
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        raise InputError(explained(error, "message")) from None


def id_in(text: str | None) -> int:
    """For the reply to a message that cannot be read."""
    try:
        number = json.loads(text or "")["id"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return 0
    return number if isinstance(number, int) else 0
