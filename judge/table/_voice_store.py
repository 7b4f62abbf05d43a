"""The voices that are kept from one game to the next, in one file under JUDGE_HOME."""

import json
import logging
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from judge._errors import InputError
from judge.games._sides import folded
from judge.hearing._voiceprint import MEASURES, Voiceprint
from judge.table._codec import adapter
from judge.table._journal import is_version, write_whole
from judge.table._storage import StorageError, explaining_faults, home, too_new
from judge.table._voices import MOST_LESSONS, KnownVoices, Lesson
from lyric_corpus._cleaning import clean_name
from lyric_corpus._textfile import UnreadableTextError, json_object, read_text

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
_MOST_MEGABYTES = 5
_MOST_IN_ALL = 1000  # lessons, which come to under 3 MB
_TODAY_S = 12 * 3600  # after that, the room, the seats and the microphone may have changed
_LOCK_S = 2.0
_LAST_MOMENT = 2**35  # in the year 3058

_Measure = Annotated[float, Field(strict=True, gt=-1e4, lt=1e4)]


@dataclass(frozen=True)
class _Stored:
    name: Annotated[str, Field(min_length=1, max_length=200)]
    take: str
    learned_at: Annotated[int, Field(strict=True, ge=0, lt=_LAST_MOMENT)]  # Unix time
    seconds: Annotated[float, Field(strict=True, ge=0.1, lt=1e3)]
    measures: Annotated[tuple[_Measure, ...], Field(min_length=MEASURES, max_length=MEASURES)]
    is_spoken: Annotated[bool, Field(strict=True)] = False


class StoredVoice(NamedTuple):
    name: str
    takes: int
    learned_at: int  # the latest


def stored_voices() -> list[StoredVoice]:
    voices: dict[str, StoredVoice] = {}
    for each in _read():
        before = voices.get(key := folded(each.name))
        voices[key] = StoredVoice(clean_name(each.name), before.takes + 1 if before else 1, each.learned_at)
    return [voices[key] for key in sorted(voices)]


def forget(name: str) -> None:
    key = folded(clean_name(name))
    with _changing():
        stored = _read()
        others = [each for each in stored if folded(clean_name(each.name)) != key]
        if len(others) == len(stored):
            raise InputError(f"I have no voice for “{clean_name(name)[:40]}”. 'judge voices' lists them.")
        _write(others)


def forget_all() -> None:
    """A file that cannot be read goes too."""
    with _changing():
        _write([])


def stamp() -> tuple[int, int, int] | None:
    """It changes whenever the file does."""
    try:
        status = _path().stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class VoiceKeeper:
    """For a live game, which goes on whatever is wrong with the file."""

    def __init__(self) -> None:
        self._seen: object = None
        self._has_complained = False

    def news(self, names: Collection[str]) -> KnownVoices | None:
        """The voices of these people, unless nothing has changed since the last call."""
        before, self._seen = self._seen, (stamp(), keys := set(map(folded, names)))
        if before == self._seen:
            return None
        with self._complaining_once():
            return KnownVoices(tuple(_as_lesson(each) for each in _read() if folded(each.name) in keys))
        return None

    def keep(self, lessons: Sequence[Lesson], withdrawn: Collection[str]) -> None:
        now = int(time.time())
        with self._complaining_once(), _changing():
            stored = [each for each in _read() if each.take not in withdrawn]
            stored += (
                _Stored(new.name, new.take, now, new.voice.seconds, new.voice.measures, new.is_spoken)
                for new in lessons
            )
            _write(_latest(stored))

    @contextmanager
    def _complaining_once(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if not self._has_complained:
                log.warning("%s Meanwhile I remember voices only until the game ends.", error)
            self._has_complained = True


def _as_lesson(stored: _Stored) -> Lesson:
    is_from_today = abs(time.time() - stored.learned_at) < _TODAY_S
    voice = Voiceprint(stored.measures, stored.seconds)
    return Lesson(stored.take, stored.name, voice, is_from_today, stored.is_spoken)


def _latest(stored: Sequence[_Stored]) -> list[_Stored]:
    kept, counts = [], Counter[tuple[str, bool]]()
    for each in reversed(stored):
        counts[key := (folded(each.name), each.is_spoken)] += 1
        if counts[key] <= MOST_LESSONS:
            kept.append(each)
    return kept[:_MOST_IN_ALL][::-1]


def _read() -> list[_Stored]:
    path = _path()
    with explaining_faults(path):
        if not path.exists():
            return []
    try:
        contents = json_object(read_text(path, _MOST_MEGABYTES))
        if not is_version(version := contents.get("version")):
            raise _damaged("it has no “version” that is a whole number")
        if version > FORMAT_VERSION:
            raise too_new(path, version)
        stored: list[_Stored] = adapter(list[_Stored]).validate_python(contents.get("lessons"))
    except UnreadableTextError as fault:
        raise _damaged(f"it {fault}") from None
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        raise _damaged(
            f"lesson {int(place[0]) + 1} makes no sense" if place else "it has no “lessons”"
        ) from None
    return stored


def _write(stored: Sequence[_Stored]) -> None:
    if stored:
        contents = {"version": FORMAT_VERSION, "lessons": [vars(each) for each in stored]}
        write_whole(_path(), json.dumps(contents, separators=(",", ":")).encode() + b"\n")
    else:
        _path().unlink(missing_ok=True)
    for left_by_a_crash in home().glob(f"{_path().name}.*.partial"):
        left_by_a_crash.unlink()


@contextmanager
def _changing() -> Iterator[None]:
    """So that a game cannot write back a voice that is deleted meanwhile."""
    with explaining_faults(_path()):
        home().mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(home() / "voices.lock", timeout=_LOCK_S):
                yield
        except Timeout:
            raise StorageError(f"Another judge is changing {_path()}. Try again.") from None


def _damaged(how: str) -> StorageError:
    return StorageError(
        f"The voices file {_path()} is damaged: {how}. 'judge voices forget --all' deletes it."
    )


def _path() -> Path:
    return home() / "voices.json"
