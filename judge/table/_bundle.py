"""Adds the songs in a bundle of files, in a process of its own: a thread would take turns with the game.

A bundle is one line of JSON, `[[name, bytes], ...]`, and then each file's content in turn. A name, with
slashes if its file was in a folder, is only ever a label.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import IO, Annotated

from pydantic import Field, NonNegativeInt, TypeAdapter

from lyric_corpus import Skipped, Song, Songbook, SongbookError
from lyric_corpus._textfile import MEGABYTE
from lyric_corpus.importing._files import read_file
from lyric_corpus.importing._names import Origin
from lyric_corpus.importing._skipped import OnSkip, reported

_SONGS_PER_COMMIT = 100  # the game waits for at most so many when it teaches a line
_MOST_NAMED = 20  # a count says enough of the rest
_NICENESS = 5
_LOOK_S = 0.05

Contents = list[tuple[Annotated[str, Field(min_length=1, max_length=1000)], NonNegativeInt]]
CONTENTS: TypeAdapter[Contents] = TypeAdapter(Contents)


@dataclass
class Tally:
    added: int = 0
    known: int = 0
    skipped: int = 0
    reasons: list[str] = field(default_factory=list)  # for the first that were skipped
    failure: str = ""  # what ended the work early

    def skip(self, skipped: Skipped) -> None:
        self.skipped += 1
        if len(self.reasons) < _MOST_NAMED:
            self.reasons.append(f"{skipped.where} {skipped.reason}.")


_TALLY = TypeAdapter(Tally)


async def add_bundle(bundle: IO[bytes], songbook_path: Path) -> Tally:
    """Cancelling ends the process, and keeps the songs that it has saved."""
    bundle.seek(0)
    command = [sys.executable, "-P", "-m", __name__, str(songbook_path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # Not asyncio's own processes, which print a traceback if the judge quits while one runs.
    with (
        tempfile.TemporaryFile() as answer,
        Popen(command, stdin=bundle, stdout=answer, stderr=DEVNULL, env=environment) as process,
    ):
        try:
            while process.poll() is None:
                await asyncio.sleep(_LOOK_S)
        finally:
            process.kill()
        if process.returncode:
            raise SongbookError(
                "Reading those files broke off, perhaps for lack of memory. What was added is kept. "
                "Try fewer files, or: judge songs add"
            )
        answer.seek(0)
        return _TALLY.validate_json(answer.read())


def _add(bundle: IO[bytes], songbook_path: Path) -> Tally:
    tally = Tally()
    songs = _songs(bundle, tally.skip)
    try:
        with Songbook(songbook_path) as songbook:
            while batch := list(islice(songs, _SONGS_PER_COMMIT)):
                for stored in songbook._store_all(batch):
                    tally.added += stored.is_new
                    tally.known += not stored.is_new
    except SongbookError as error:
        tally.failure = str(error)
    except OSError as error:
        tally.failure = f"The files cannot be unpacked: {error.strerror}."
    return tally


def _songs(bundle: IO[bytes], on_skip: OnSkip) -> Iterator[Song]:
    for label, size in CONTENTS.validate_json(bundle.readline()):
        folder, _, name = label.rpartition("/")
        with tempfile.TemporaryFile() as file:
            for copied in range(0, size, MEGABYTE):
                file.write(bundle.read(min(MEGABYTE, size - copied)))
            yield from reported(label, read_file(file, Origin(label, name, is_chosen=not folder)), on_skip)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    sys.stdout.buffer.write(_TALLY.dump_json(_add(sys.stdin.buffer, Path(sys.argv[1]))))
