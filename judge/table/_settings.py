"""What a table has chosen, remembered from one party to the next."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from judge._errors import InputError
from judge.games._house_rules import HouseRules
from judge.games._sides import Side, listed
from judge.games.chips._moves import Timers
from judge.ruling._confidence import TEMPERS
from judge.table._codec import adapter
from judge.table._either_game import GameName
from judge.table._journal import is_version, write_whole
from judge.table._storage import StorageError, explaining_faults, home, too_new
from lyric_corpus._textfile import UnreadableTextError, json_object, read_text

FORMAT_VERSION = 1


class Choice(NamedTuple):
    meaning: str
    numbers: range | None = None
    words: tuple[str, ...] = ()  # with neither, it is on or off
    games: tuple[GameName, ...] = ("songs", "chips")


_for_songs = partial(Choice, games=("songs",))
_for_chips = partial(Choice, games=("chips",))


CHOICES = {
    "clock_seconds": _for_songs("Seconds in which to start singing", range(5, 61)),
    "question_seconds": Choice("Seconds before a question takes its default", range(2, 61)),
    "board_steps": _for_songs(
        "Steps from Start to Finish in the next game; 0 fits it to the table", range(151)
    ),
    "cards": _for_songs("Clef spaces draw cards; a game begun without has none"),
    "real_dice": _for_songs("The table rolls its own dice, and plays rock-paper-scissors"),
    "always_count_down": _for_songs("The Tunesmith always has ten seconds to call a word"),
    "other_forms_count": _for_songs("“Loved” counts for “love”, and “sunshine” for “sun”"),
    "speech_counts": _for_songs("Speaking the words is as good as singing them"),
    "failed_tries_use_songs": _for_songs("A failed try uses up its song"),
    "strictness": _for_songs("How the judge rules in doubt: lenient, normal or strict", words=tuple(TEMPERS)),
    "family": Choice("Mask rude words"),
    "sound": Choice("The judge's sounds and voice"),
    "fetch_lyrics": Choice("Fetch lyrics from LRCLIB while you play, and look songs up there"),
    "least_spin_seconds": _for_chips("Seconds that the top spins for, at the least", range(5, 121)),
    "most_spin_seconds": _for_chips("Seconds that the top spins for, at the most", range(5, 121)),
    "steal_seconds": _for_chips("Seconds in which to steal", range(3, 61)),
}
_GROUPS = {"rules": HouseRules, "timers": Timers}  # the fields of `Settings` that hold more settings
_GROUP_OF = {each.name: group for group, kind in _GROUPS.items() for each in fields(kind)}
_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: HouseRules = field(default_factory=HouseRules)
    timers: Timers = field(default_factory=Timers)
    family: bool = True
    sound: bool = True
    fetch_lyrics: bool | None = None  # None until the table has been asked
    players: str = ""  # of the last song game
    teams: str = ""  # of the last chip game
    has_practised: bool = False

    @classmethod
    def load(cls) -> Self:
        path = _path()
        with explaining_faults(path):
            if not path.exists():
                return cls()
        try:
            stored = json_object(read_text(path, most_megabytes=1))
            _check_version(path, stored.pop("version", FORMAT_VERSION))
            _check_names(stored)
            settings: Self = adapter(cls).validate_python(stored)
            for name in CHOICES:
                settings.changed(name, settings.shown(name))
        except ValidationError as error:
            fault = f"has a value for “{error.errors()[0]['loc'][-1]}” that makes no sense"
        except UnreadableTextError as error:
            line = error.__cause__.lineno if isinstance(error.__cause__, json.JSONDecodeError) else None
            fault = f"cannot be used: {f'line {line}' if line else 'it'} {error}"
        except InputError as error:
            fault = f"cannot be used: {str(error).rstrip('.')}"
        else:
            return settings
        raise StorageError(f"The settings file {path} {fault}. Mend it, or delete it to get the defaults.")

    def save(self) -> None:
        stored = {"version": FORMAT_VERSION, **adapter(type(self)).dump_python(self, mode="json")}
        with explaining_faults(_path()):
            home().mkdir(parents=True, exist_ok=True)
            write_whole(_path(), json.dumps(stored, indent=2).encode() + b"\n")

    def shown(self, name: str) -> str:
        value = getattr(getattr(self, _GROUP_OF[name]) if name in _GROUP_OF else self, name)
        return str(value) if not isinstance(value, bool | None) else "on" if value else "off"

    def changed(self, name: str, text: str) -> Self:
        name = setting_called(name)
        change: dict[str, Any] = {name: _value(name, text.strip().lower())}
        _check_spin(vars(self.timers) | change)
        if group := _GROUP_OF.get(name):
            change = {group: replace(getattr(self, group), **change)}
        return replace(self, **change)

    def last_sides(self, game: GameName) -> str:
        return self.teams if game == "chips" else self.players

    def with_sides(self, game: GameName, sides: Sequence[Side]) -> Self:
        names = ",".join(map(str, sides))
        return replace(self, teams=names) if game == "chips" else replace(self, players=names)


def setting_called(text: str) -> str:
    name = text.strip().lower().replace("-", "_")
    if name not in CHOICES:
        raise InputError(f"There is no setting called {text[:40]!r}. Choose from: {', '.join(CHOICES)}.")
    return name


def _check_spin(timers: dict[str, Any]) -> None:
    least, most = timers["least_spin_seconds"], timers["most_spin_seconds"]
    if least > most:
        raise InputError(
            f"least_spin_seconds cannot be over most_spin_seconds: that would be from {least} to {most}. "
            "Change the other first."
        )


def _check_version(path: Path, version: object) -> None:
    if not is_version(version):
        raise InputError("its “version” is not a whole number")
    if version > FORMAT_VERSION:
        raise too_new(path, version)


def _check_names(stored: dict[str, Any]) -> None:
    """A setting that is misspelt or misplaced would otherwise do nothing, and nobody would know why."""
    strangers = [(name, "") for name in stored.keys() - {each.name for each in fields(Settings)}]
    for group in (group for group in _GROUPS if isinstance(stored.get(group), dict)):
        strangers += [(name, group) for name in stored[group] if _GROUP_OF.get(name) != group]
    for name, group in sorted(strangers):
        if name in _GROUP_OF:
            raise InputError(f"“{name}” belongs inside “{_GROUP_OF[name]}”")
        if name in CHOICES:
            raise InputError(f"“{name}” belongs outside “{group}”")
        raise InputError(f"there is no setting called {name[:40]!r}")


def _value(name: str, text: str) -> int | bool | str:
    if words := CHOICES[name].words:
        if text not in words:
            raise InputError(f"{name} is {listed(words, 'or')}.")
        return text
    if (numbers := CHOICES[name].numbers) is None:
        if text not in _SWITCHES:
            raise InputError(f"{name} is either on or off.")
        return _SWITCHES[text]
    if text not in map(str, numbers):
        raise InputError(f"{name} is a whole number from {numbers[0]} to {numbers[-1]}.")
    return int(text)


def _path() -> Path:
    return home() / "settings.json"
