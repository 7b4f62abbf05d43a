"""Reads a list of clips to judge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge._errors import InputError
from lyric_corpus._textfile import UnreadableTextError, json_object, read_text

_MOST_MEGABYTES = 20


@dataclass(frozen=True)
class Entry:
    """One line of the list. With a `fault` it cannot be judged."""

    word: str | None
    deadline: float
    used: tuple[str, ...]
    strictness: str = "normal"
    file: str | None = None  # as the list has it
    path: Path = Path()
    fault: str | None = None


def read_batch(path: Path, defaults: Entry) -> list[Entry]:
    try:
        lines = read_text(path, _MOST_MEGABYTES).split("\n")
    except UnreadableTextError as fault:
        raise InputError(f"{path} {fault}.") from None
    return list(_entries(lines, path, defaults))


def _entries(lines: list[str], path: Path, defaults: Entry) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        entry = defaults
        try:
            fields = {name: value for name, value in json_object(line).items() if value is not None}
            file = _text(fields.get("file"), "file")
            entry = replace(entry, file=file, path=_beside(path, file))
            yield replace(
                entry,
                word=_text(fields.get("word", defaults.word), "word"),
                deadline=_seconds(fields.get("deadline", defaults.deadline)),
                used=_titles(fields.get("used", list(defaults.used))),
            )
        except UnreadableTextError as fault:
            example = '{"file": "take.wav", "word": "moon"}'
            yield replace(entry, fault=f"Line {number} of {path} {fault}. A line looks like this: {example}")


def _beside(batch: Path, file: str) -> Path:
    # A list made on Windows parts its folders with backslashes.
    exact, portable = batch.parent / file, batch.parent / file.replace("\\", "/")
    try:
        return portable if portable.is_file() and not exact.exists() else exact
    except OSError:
        return exact  # reading it will say what is wrong


def _text(value: Any, field: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | None):
        raise UnreadableTextError(f'has a "{field}" that is not text')
    if value is None or value == "":
        raise UnreadableTextError(f'has no "{field}"')
    return str(value)


def _seconds(value: Any) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise UnreadableTextError('has a "deadline" that is not a number of seconds') from None


def _titles(value: Any) -> tuple[str, ...]:
    return tuple(
        _text(title, "used") for title in (value if isinstance(value, list) else [value]) if title != ""
    )
