"""A file that only grows, and holds every line that it was given, whenever the program dies.

It is JSON Lines: a header with the format's version, and then one record a line, each with a checksum.
The checksum covers the record's place too, so a line that is lost, doubled or moved is noticed.
"""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeGuard

from judge.table._storage import StorageError, explaining_faults, too_new
from lyric_corpus._textfile import UnreadableTextError, read_text

FORMAT_VERSION = 1
_FORMAT = "singing-judge game"
_MOST_MEGABYTES = 100  # a long game is under one
_GO_ON = "Nothing that was shown is lost: go on with 'judge play --resume'."

Record = dict[str, Any]


class Contents(NamedTuple):
    records: list[Record]
    is_tidy: bool  # a line can be appended as the file stands


def read_journal(path: Path) -> Contents:
    """A last line that a crash cut short was never shown, and is left out. Other damage is an error."""
    try:
        text = read_text(path, _MOST_MEGABYTES)
    except UnreadableTextError as fault:
        raise StorageError(f"The saved game {path} {fault}.") from None
    header, *lines = text.split("\n")
    _check_header(path, header)
    records: list[Record] = []
    for number, line in enumerate(lines, start=2):
        if (record := _checked(line, len(records))) is not None:
            records.append(record)
        elif line.strip() and number <= len(lines):
            raise damaged(path, f"line {number} is not as it was written")
    with explaining_faults(path):
        return Contents(records, is_tidy=path.read_bytes() == _whole(records))


def is_version(value: object) -> TypeGuard[int]:
    return type(value) is int and value >= 1


def damaged(path: Path, how: str) -> StorageError:
    return StorageError(f"The saved game {path} is damaged: {how}. It is left as it is. Start a new game.")


class Journal:
    def __init__(self, path: Path, count: int) -> None:
        """`count` is how many records the file holds."""
        self._path, self._count = path, count
        with explaining_faults(path):
            self._file = path.open("ab", buffering=0)

    @classmethod
    def create(cls, path: Path, records: list[Record]) -> Self:
        with explaining_faults(path):
            write_whole(path, _whole(records))
        return cls(path, len(records))

    def append(self, record: Record) -> None:
        line, size = _line(record, self._count), self._file.tell()
        with explaining_faults(self._path, _GO_ON):
            try:
                while line:
                    line = line[self._file.write(line) :]
                os.fsync(self._file.fileno())
            except OSError:
                self._file.truncate(size)
                self._file.seek(size)
                raise
        self._count += 1

    def close(self) -> None:
        self._file.close()


def write_whole(path: Path, data: bytes) -> None:
    """The file has its old contents or the new, and never a part of either."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _check_header(path: Path, line: str) -> None:
    header = _parsed(line)
    if header.get("format") != _FORMAT or not is_version(version := header.get("version")):
        raise damaged(path, "it does not begin as a saved game does")
    if version > FORMAT_VERSION:
        raise too_new(f"The saved game {path}", version)


def _whole(records: list[Record]) -> bytes:
    header = json.dumps({"format": _FORMAT, "version": FORMAT_VERSION}).encode() + b"\n"
    return b"".join([header, *(_line(record, place) for place, record in enumerate(records))])


def _line(record: Record, place: int) -> bytes:
    return json.dumps({**record, "crc": _checksum(record, place)}).encode() + b"\n"


def _checked(line: str, place: int) -> Record | None:
    record = _parsed(line)
    return record if record.pop("crc", None) == _checksum(record, place) else None


def _parsed(line: str) -> Record:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _checksum(record: Record, place: int) -> int:
    return zlib.crc32(json.dumps([place, record], sort_keys=True).encode())
