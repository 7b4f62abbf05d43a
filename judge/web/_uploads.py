"""Takes in the files that are dropped on the songbook page, within limits."""

import asyncio
import tempfile
from pathlib import Path
from typing import IO

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request

from judge.table._bundle import CONTENTS, Tally, add_bundle
from judge.web._limits import Allowance
from lyric_corpus._textfile import MEGABYTE

MOST_FILES = 2_000
MOST_MEGABYTES = 200  # of all the files together
_MOST_MINUTES = 10
_MOST_LIST_BYTES = MEGABYTE
_SILENCE_S = 30  # a sender that stalls would keep every other upload out

TOO_MANY = f"That is over {MOST_FILES:,} files. Add fewer at a time, or zip them."
TOO_LARGE = f"That is over {MOST_MEGABYTES} MB. Add less at a time, or use: judge songs add"
_NO_BUNDLE = "That upload is damaged or cut short, so nothing was added. Try again."


class Uploads:
    def __init__(self, songbook_path: Path) -> None:
        self._songbook_path = songbook_path
        self._allowance = Allowance(burst=10, per_s=0.5)
        self._turn = asyncio.Lock()

    async def add(self, request: Request) -> Tally:
        if self._turn.locked():
            raise HTTPException(429, "Other files are being added. Wait for those, and try again.")
        if not self._allowance.take():
            raise HTTPException(429, "Too many uploads. Wait a moment, and add your files together.")
        async with self._turn:
            try:
                with tempfile.TemporaryFile() as bundle:
                    await _receive(request, bundle)
                    async with asyncio.timeout(_MOST_MINUTES * 60):
                        return await add_bundle(bundle, self._songbook_path)
            except TimeoutError:
                advice = "What was added is kept. For the rest, use: judge songs add"
                raise HTTPException(413, f"That took over {_MOST_MINUTES} minutes. {advice}") from None
            except OSError as error:
                raise HTTPException(507, f"The files cannot be taken in: {error.strerror}.") from None


async def _receive(request: Request, bundle: IO[bytes]) -> None:
    """The list of files comes first, so a bundle past a limit is refused before its content is read."""
    pieces = request.stream()

    async def piece() -> bytes:
        try:
            return await asyncio.wait_for(anext(pieces, b""), _SILENCE_S)
        except TimeoutError:
            raise HTTPException(408, _NO_BUNDLE) from None

    data = b""
    while b"\n" not in data and len(data) <= _MOST_LIST_BYTES and (more := await piece()):
        data += more
    listed = data.partition(b"\n")[0]
    left = len(listed) + 1 + _stated_bytes(listed)
    while data and (left := left - len(data)) >= 0:
        await asyncio.to_thread(bundle.write, data)
        data = await piece()
    if left:
        raise HTTPException(400, _NO_BUNDLE)


def _stated_bytes(listed: bytes) -> int:
    if len(listed) > _MOST_LIST_BYTES:
        raise HTTPException(413, "The files' names are too long together. Add fewer at a time, or zip them.")
    try:
        contents = CONTENTS.validate_json(listed)
    except ValidationError:
        raise HTTPException(400, _NO_BUNDLE) from None
    if len(contents) > MOST_FILES:
        raise HTTPException(413, TOO_MANY)
    if (total := sum(size for _, size in contents)) > MOST_MEGABYTES * MEGABYTE:
        raise HTTPException(413, TOO_LARGE)
    return total
