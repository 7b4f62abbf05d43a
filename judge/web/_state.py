"""What the pages are told. static/shared/protocol.d.ts describes it."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from judge._errors import InputError
from judge.audio._switchboard import BROWSER, Switchboard
from judge.games._sides import parse_sides
from judge.hearing._weights import pinned
from judge.table import _voice_store
from judge.table._chip_view import chip_view_of
from judge.table._either_game import ChipGame, Game
from judge.table._either_view import Mask, mask_for
from judge.table._family import masked
from judge.table._kinds import KINDS, kind_of
from judge.table._party import Party
from judge.table._settings import CHOICES, Settings
from judge.table._song_view import view_of
from judge.table._storage import StorageError

_EARLIER_EVENTS = 5  # for a page that was too slow to get every state
_AUDIBLE = 0.01  # RMS; for a recording, which never asks the judge to keep quiet

State = dict[str, Any]


class Shared:
    """What every page is told, as JSON. It is written again only when something has changed."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._mark: object = None
        self._text = ""

    def text(self) -> str:
        party, live = self._party, self._party.live
        mark = (live and live.moment, party.game, party.latest, tuple(party.recent), party.settings.family)
        if mark != self._mark:
            self._mark, self._text = mark, json.dumps(_for_everyone(party), default=vars)
        return self._text


def mask_of(party: Party) -> Mask:
    game, family = party.game, party.settings.family
    return mask_for(game, family=family) if game else masked if family else str


def game_id(party: Party) -> str:
    """Practice has none, because it is not saved."""
    live = party.live
    return live.saved.folder.name if live and live.saved else ""


def _for_everyone(party: Party) -> State:
    live, family = party.live, party.settings.family
    if live is None:
        return {"game": None, "game_id": "", "seen": "", "events": []}
    seen = live.moment  # first: a screen that is newer than its mark loses a tap, and never misplaces one
    game = live.table.game
    mask = mask_for(game, family=family)
    events = [
        {
            "number": number,
            "type": each.type,
            "text": mask(each.text),
            "side": each.side,
            "dice": each.dice,
            "card": each.card and [mask(words) for words in each.card],
            "is_latest": number >= party.latest,
        }
        for number, each in list(party.recent)
        if number >= party.latest - _EARLIER_EVENTS
    ]
    return {"game": _view(game, family=family), "game_id": game_id(party), "seen": seen, "events": events}


def _view(game: Game, *, family: bool) -> State:
    view = chip_view_of(game, family=family) if isinstance(game, ChipGame) else view_of(game, family=family)
    return {"kind": kind_of(game.setup).name, **vars(view)}


def for_the_host(party: Party, first_model: str) -> State:
    settings, source = party.settings, party.source
    return {
        "is_ready": party.ears is not None,
        "is_starting": party.is_changing_games,
        "download": _download(party, first_model),
        "notice": party.answer and mask_of(party)(party.answer),
        "failure": str(party.failure or ""),
        "first_game": party.options.game,
        "last_sides": _last_sides(settings),
        "has_practised": settings.has_practised,
        "asks_about_lyrics": settings.fetch_lyrics is None and not party.options.offline,
        "is_offline": party.options.offline,
        "fetching": party.library.progress,
        "fetch_has_failed": bool(party.library.fetch_trouble),
        "settings": _choices(settings),
        **_voices(_voice_store.stamp()),
        "is_meeting_everyone": party.is_meeting_everyone,
        "microphone": {
            "name": source.name,
            "choices": source.choices() if isinstance(source, Switchboard) else [],
            "is_browser": isinstance(source, Switchboard) and source.name == BROWSER,
            "is_connected": source.is_connected,
            "has_ended": source.ended_s is not None,
            "trouble": party.trouble,
        },
    }


def pulse(party: Party) -> State:
    live, source = party.live, party.source
    playing = live.announcer.playing if live and source.speaker.is_playing else None
    return {
        "type": "pulse",
        "now_s": live.now_s() if live else 0.0,
        "level": source.level,
        "doing": _doing(party),
        "words": mask_of(party)(live.words) if live and live.words else "",
        "playing": playing and {"attempt": playing[0], "since_s": playing[1]},
    }


def _doing(party: Party) -> str:
    live, source = party.live, party.source
    if live and live.announcer.is_speaking:
        return "speaking"
    if not source.is_quiet if party.options.attended else source.level > _AUDIBLE:
        return "hearing"
    return "thinking" if live and live.is_thinking else "listening"


def _download(party: Party, first_model: str) -> State | None:
    if (name := party.ears.awaited if party.ears else first_model) is None:
        return None
    share = pinned(name).share_downloaded()
    return {"model": name, "share": round(share, 2)} if share < 1 else None


@lru_cache(maxsize=1)
def _voices(_stamp: object) -> State:
    try:
        voices = [{"name": each.name, "takes": each.takes} for each in _voice_store.stored_voices()]
    except StorageError as error:
        return {"voices": [], "voices_trouble": str(error)}
    return {"voices": voices, "voices_trouble": ""}


@lru_cache(maxsize=1)
def _choices(settings: Settings) -> list[State]:
    return [
        {
            "name": name,
            "meaning": meaning,
            "value": settings.shown(name),
            "range": numbers and (numbers[0], numbers[-1]),
            "words": words,
            "games": games,
        }
        for name, (meaning, numbers, words, games) in CHOICES.items()
    ]


@lru_cache(maxsize=1)
def _last_sides(settings: Settings) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {kind.name: [] for kind in KINDS}
    for kind in KINDS:
        with suppress(InputError):
            found[kind.name] = list(map(str, parse_sides(settings.last_sides(kind.name), kind.seats)))
    return found
