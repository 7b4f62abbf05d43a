"""What the pages are told. static/shared/protocol.d.ts describes it."""

from dataclasses import asdict
from typing import Any

from judge._errors import InputError
from judge.audio._switchboard import BROWSER, Switchboard
from judge.games._sides import parse_sides
from judge.hearing._weights import pinned
from judge.table._ears import SECOND_MODEL
from judge.table._party import Party
from judge.table._settings import CHOICES
from judge.table._view import mask_for, view_of

_EARLIER_EVENTS = 5  # for a page that was too slow to get every state
_AUDIBLE = 0.01  # RMS; for a recording, which never asks the judge to keep quiet

State = dict[str, Any]


def for_everyone(party: Party) -> State:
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
            "card": each.card,
            "is_latest": number >= party.latest,
        }
        for number, each in list(party.recent)
        if number >= party.latest - _EARLIER_EVENTS
    ]
    game_id = live.saved.folder.name if live.saved else ""
    return {"game": asdict(view_of(game, family=family)), "game_id": game_id, "seen": seen, "events": events}


def for_the_host(party: Party, first_model: str) -> State:
    settings, source, game = party.settings, party.source, party.game
    return {
        "is_ready": party.ears is not None,
        "is_starting": party.is_changing_games,
        "download": _download(party, first_model),
        "notice": mask_for(game, family=settings.family)(party.answer) if game else party.answer,
        "last_sides": _last_sides(settings.players),
        "has_practised": settings.has_practised,
        "asks_about_lyrics": settings.fetch_lyrics is None and not party.options.offline,
        "is_offline": party.options.offline,
        "fetching": party.library.progress,
        "settings": [
            {
                "name": name,
                "meaning": meaning,
                "value": settings.shown(name),
                "range": numbers and (numbers[0], numbers[-1]),
            }
            for name, (meaning, numbers) in CHOICES.items()
        ],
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
        "is_hearing": not source.is_quiet if party.options.attended else source.level > _AUDIBLE,
        "playing": playing and {"attempt": playing[0], "since_s": playing[1]},
    }


def _download(party: Party, first_model: str) -> State | None:
    if party.ears and not party.ears.is_awaiting_larger:
        return None
    name = SECOND_MODEL if party.ears else first_model
    share = pinned(name).share_downloaded()
    return {"model": name, "share": round(share, 2)} if share < 1 else None


def _last_sides(players: str) -> list[str]:
    try:
        return list(map(str, parse_sides(players)))
    except InputError:
        return []
