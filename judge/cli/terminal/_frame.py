"""All that is on the screen beside the game itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from judge.games._events import Event
from judge.table._chip_view import Secret

BETWEEN = " · "


@dataclass(frozen=True)
class Sheet:
    """A list that is shown in the game's place."""

    title: str
    rows: Sequence[tuple[str, str]]
    first: int = 0


@dataclass(frozen=True, kw_only=True)
class Frame:
    now_s: float
    has_buzzed: bool  # the game will know once it has heard all that came before
    status: Sequence[Text]  # the least important first
    story: Sequence[Event]
    notice: str
    next_step: str
    hints: Sequence[str]  # the last always stays
    sheet: Sheet | None
    secret: Secret | None  # for the few seconds in which the clue-giver looks
    width: int
    height: int

    @property
    def latest(self) -> list[Event]:
        """All that the last move brought about."""
        return [event for event in self.story if event.at_s == self.story[-1].at_s]
