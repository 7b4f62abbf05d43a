import os
import shutil
import subprocess
import sys
from ctypes.util import find_library
from importlib.util import find_spec

import pytest
from hypothesis import settings

from benchmarks.virtual_microphone import virtual_microphone
from judge import Judge
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import Ears
from lyric_corpus import Songbook, read_songs
from tests import fake_whisper
from tests.sounds import SONGS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

JUDGE = [sys.executable, "-m", "judge"]


def require(present, what):
    """CI installs every optional part, so there a missing one is a failure."""
    if not present:
        (pytest.fail if os.environ.get("JUDGE_TEST_EVERYTHING") else pytest.skip)(f"needs {what}")


def run(*arguments, prelude=None, **options):
    """The command line, in a process of its own. `prelude` is Python to run there first."""
    command = [sys.executable, "-c", f"{prelude}\nimport judge.__main__"] if prelude else JUDGE
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
    done = subprocess.run([*command, *map(str, arguments)], stdin=subprocess.DEVNULL, timeout=600, **options)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path / "home"))
    for name in ("JUDGE_LRCLIB_URL", "JUDGE_ARCHIVES_URL"):  # so that no test can reach the live services
        monkeypatch.setenv(name, "unset://")
    monkeypatch.setenv("PYTHONUTF8", "1")
    return tmp_path / "home"


@pytest.fixture
def home_with_songs(home):
    with Songbook() as book:
        book.add(read_songs(SONGS))
    return home


@pytest.fixture(scope="session")
def songbook(tmp_path_factory):
    with Songbook(tmp_path_factory.mktemp("songs") / "songbook.sqlite") as book:
        book.add(read_songs(SONGS))
        yield book


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """The songs that the faked Whisper hears."""
    with Songbook(tmp_path_factory.mktemp("faked") / "songbook.sqlite") as book:
        book.add(fake_whisper.SONGS)
        yield book


@pytest.fixture(scope="session")
def judge(songbook):
    """Real Whisper, with the default settings. Asking for it also downloads the models."""
    return Judge(songbook)


@pytest.fixture(scope="module")
def ears():
    return Ears(DEFAULT_ENGINE, "base", offline=False)


@pytest.fixture(scope="session")
def openai():
    require(find_spec("whisper"), "the openai extra")


@pytest.fixture
def sound_server():
    """A private PulseAudio. What `paplay` plays arrives at the default microphone of new processes."""
    require(
        shutil.which("pulseaudio") and shutil.which("paplay") and find_library("portaudio"),
        "PortAudio and PulseAudio, for a virtual microphone",
    )
    with virtual_microphone() as server:
        yield server


@pytest.fixture
def without_portaudio(monkeypatch):
    """In this process, importing sounddevice fails as it does where the library is missing."""

    class Missing:
        def find_spec(self, name, *_):
            if name == "sounddevice":
                raise OSError("PortAudio library not found")

    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(sys, "meta_path", [Missing(), *sys.meta_path])
