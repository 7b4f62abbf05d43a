"""A game's events as other programs get them."""

from collections.abc import Callable
from typing import Any

from judge.games._events import Event
from judge.games.songs._state import Naming
from judge.table._either_game import SongGame
from judge.table._either_view import Mask, mask_for
from judge.table._table import Update

_PUBLIC = ("trigger", "ruling", "time_up", "challenge", "overturned", "upheld", "moved", "game_over")
_OF_CHIPS = ("chips_won", "chips_lost")


class EventFeed:
    """A ruling is shown before the table says who sang, so it and what follows wait here for the answer."""

    def __init__(self, give: Callable[[dict[str, Any]], None], *, family: bool) -> None:
        self._give, self._family = give, family
        self._mask: Mask = str
        self._waiting: list[Event] = []
        self._singers: dict[int | None, str | None] = {}

    def watch(self, update: Update) -> None:
        game = update.game
        self._mask = mask_for(game, family=self._family)
        self._waiting += (event for event in update.events if event.type in (*_PUBLIC, *_OF_CHIPS))
        if not isinstance(game, SongGame):  # the team is known at once
            self.flush()
            return
        self._singers |= {event.attempt: event.side for event in update.events if event.type == "scored"}
        self._singers |= {attempt.id: attempt.side for attempt in game.shown_attempts if attempt.side}
        if not game.question and not isinstance(game.phase, Naming):
            self.flush()

    def flush(self) -> None:
        for event in self._waiting:
            self._give({"type": event.type, "at_s": round(event.at_s, 2), **self._fields(event)})
        self._waiting, self._singers = [], {}

    def _fields(self, event: Event) -> dict[str, Any]:
        if event.ruling:
            fields = {**event.ruling.to_dict(), "side": event.side or self._singers.get(event.attempt)}
            return {name: self._masked(value) for name, value in fields.items()}
        if event.type in _OF_CHIPS:
            return {"side": event.side, "chips": event.chips, "points": event.points}
        fields_of: dict[str, dict[str, Any]] = {
            "trigger": {"word": self._mask(event.word), "side": event.side},
            "moved": {"side": event.side, "from": event.steps[0], "to": event.steps[1]},
            "game_over": {"winners": list(event.winners)},
        }
        return fields_of.get(event.type, {})

    def _masked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._masked(each) for name, each in value.items()}
        return self._mask(value) if isinstance(value, str) else value
