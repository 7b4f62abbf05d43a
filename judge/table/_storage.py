"""Where the table's own files live, and what a fault of the disk means for them."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge._errors import JudgeError
from lyric_corpus._store import default_path


class StorageError(JudgeError):
    """A saved game or the settings cannot be read or written."""


def home() -> Path:
    return default_path().parent


def too_new(what: object, version: int) -> StorageError:
    return StorageError(f"{what} has format {version}, from a newer singing-judge. Upgrade to open it.")


@contextmanager
def explaining_faults(path: Path, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            fault = f"{path} cannot be written, because the disk is full. Free some space."
        else:
            fault = f"{path} cannot be used: {error.strerror}. JUDGE_HOME chooses another folder."
        raise StorageError(f"{fault} {advice}".strip()) from error
