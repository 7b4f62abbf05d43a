"""Reads a text file however it was saved: compressed or not, in any encoding, with any line ends."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lyric_corpus.importing._encoding import SAMPLE_BYTES, detect_encoding

GZIP_MARK = b"\x1f\x8b"
MEGABYTE = 1_000_000
# Files that were joined keep their byte-order marks, DOS ends a file with Ctrl-Z, and some writers pad.
PADDING = "\ufeff\x1a\x00"
JSON_DECODER = json.JSONDecoder(strict=False)  # people type line ends and tabs straight into strings


class UnreadableTextError(Exception):
    """The message completes a sentence that starts with the file's or the line's name."""


class NotTextError(UnreadableTextError):
    def __init__(self) -> None:
        super().__init__("is not a text file. Save it as plain text")


class TooLargeError(UnreadableTextError):
    def __init__(self, most_megabytes: int, fix: str = "Split it into smaller files") -> None:
        super().__init__(f"is over the limit of {most_megabytes:,} MB. {fix}")


def read_text(path: Path, most_megabytes: int) -> str:
    return decoded(read_bytes(path, most_megabytes))


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    most_bytes = most_megabytes * MEGABYTE
    with explaining_file_errors():
        if path.is_dir():
            raise UnreadableTextError("is a folder. Name the files in it instead")
        if path.stat().st_size > most_bytes:
            raise TooLargeError(most_megabytes)
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
        if data.startswith(GZIP_MARK):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
    if len(data) > most_bytes:
        raise TooLargeError(most_megabytes)
    return data


def decoded(data: bytes) -> str:
    text = without_padding(open_text(io.BytesIO(data)).read())
    if not text.strip():
        raise UnreadableTextError("is empty")
    return text


def open_text(file: IO[bytes]) -> IO[str]:
    """Decodes as it is read, and ends every line with "\\n"."""
    file.seek(0)
    encoding = detect_encoding(file.read(SAMPLE_BYTES))
    if encoding is None:
        raise NotTextError
    file.seek(0)
    return io.TextIOWrapper(file, encoding.name, encoding.errors)


def without_padding(text: str) -> str:
    return text.replace("\ufeff", "").rstrip(PADDING)


@contextmanager
def explaining_file_errors() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UnreadableTextError("does not exist. Check its name") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadableTextError("is a gzip file that is cut short or damaged. Get a whole copy") from None
    except OSError as error:
        raise UnreadableTextError(f"cannot be read: {error.strerror or error}") from None


@contextmanager
def explaining_json_errors() -> Iterator[None]:
    """The line is left for the caller to name. It is in the error's `__cause__`."""
    try:
        yield
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise UnreadableTextError(f"is not valid JSON ({cause}, column {error.colno})") from error
    except (RecursionError, ValueError):
        raise UnreadableTextError("is JSON that is too deeply nested or too large to read") from None


def json_object(line: str) -> dict[str, Any]:
    """One line of JSON Lines, with its field names in lower case."""
    with explaining_json_errors():
        record = JSON_DECODER.decode(line)
    if not isinstance(record, dict):
        raise UnreadableTextError("is not a JSON object in curly brackets")
    return {name.strip().lower(): value for name, value in record.items()}
