"""Saved games and a full disk, for the tests of what is stored."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from judge.table._saved_game import SavedGame
from tests.sounds import ROOT

# Written by the first release to have saved games. Every later one must open them, so never write them anew.
FORMATS = ROOT / "tests" / "formats"
FORMAT_1 = (FORMATS / "game-1.jsonl").read_bytes()


@contextmanager
def disk_full_after(size):
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        with patch("sys.dont_write_bytecode", True):  # Python would keep a compiled module that was cut short
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def resumed():
    saved = SavedGame.resume()
    try:
        yield saved
    finally:
        saved.close(finished=False)
