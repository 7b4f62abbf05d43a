"""What a table has chosen, remembered from one party to the next."""

import json
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from judge._errors import InputError
from judge.games._house_rules import HouseRules
from judge.games._sides import listed
from judge.ruling._confidence import TEMPERS
from judge.table._codec import adapter
from judge.table._journal import is_version, write_whole
from judge.table._storage import StorageError, explaining_faults, home
from lyric_corpus._textfile import UnreadableTextError, json_object, read_text

FORMAT_VERSION = 1


class Choice(NamedTuple):
    meaning: str
    numbers: range | None = None
    words: tuple[str, ...] = ()  # with neither, it is on or off


CHOICES = {
    "clock_seconds": Choice("Seconds in which to start singing", range(5, 61)),
    "question_seconds": Choice("Seconds before a question takes its default", range(2, 61)),
    "board_steps": Choice("Steps from Start to Finish in the next game; 0 fits it to the table", range(151)),
    "cards": Choice("Clef spaces draw cards; a game begun without has none"),
    "real_dice": Choice("The table rolls its own dice, and plays rock-paper-scissors"),
    "always_count_down": Choice("The Tunesmith always has ten seconds to call a word"),
    "other_forms_count": Choice("“Loved” counts for “love”, and “sunshine” for “sun”"),
    "speech_counts": Choice("Speaking the words is as good as singing them"),
    "failed_tries_use_songs": Choice("A failed try uses up its song"),
    "strictness": Choice("How the judge rules in doubt: lenient, normal or strict", words=tuple(TEMPERS)),
    "family": Choice("Mask rude words"),
    "sound": Choice("The judge's sounds and voice"),
    "fetch_lyrics": Choice("Fetch lyrics from LRCLIB while you play, and look songs up there"),
}
_RULES = {each.name for each in fields(HouseRules)}
_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: HouseRules = field(default_factory=HouseRules)
    family: bool = True
    sound: bool = True
    fetch_lyrics: bool | None = None  # None until the table has been asked
    players: str = ""  # of the last game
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
        value = getattr(self.rules if name in _RULES else self, name)
        return str(value) if not isinstance(value, bool | None) else "on" if value else "off"

    def changed(self, name: str, text: str) -> Self:
        name = setting_called(name)
        change: dict[str, Any] = {name: _value(name, text.strip().lower())}
        return (
            replace(self, rules=replace(self.rules, **change)) if name in _RULES else replace(self, **change)
        )


def setting_called(text: str) -> str:
    name = text.strip().lower().replace("-", "_")
    if name not in CHOICES:
        raise InputError(f"There is no setting called {text[:40]!r}. Choose from: {', '.join(CHOICES)}.")
    return name


def _check_version(path: Path, version: object) -> None:
    if not is_version(version):
        raise InputError("its “version” is not a whole number")
    if version > FORMAT_VERSION:
        raise StorageError(f"{path} has format {version}, from a newer singing-judge. Upgrade to open it.")


def _check_names(stored: dict[str, Any]) -> None:
    """A setting that is misspelt or misplaced would otherwise do nothing, and nobody would know why."""
    rules = stored["rules"] if isinstance(stored.get("rules"), dict) else {}
    strangers = [*(stored.keys() - {each.name for each in fields(Settings)}), *(rules.keys() - _RULES)]
    for name in sorted(strangers):
        if name in CHOICES:
            raise InputError(f"“{name}” belongs {'inside' if name in _RULES else 'outside'} “rules”")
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
