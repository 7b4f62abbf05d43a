"""The system's voice: real espeak-ng, and stand-ins for the engines of other systems."""

import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from judge.audio import _speech
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._speech import say
from tests.conftest import require
from tests.sounds import save, tone


@pytest.fixture
def espeak(monkeypatch):
    require(shutil.which("espeak-ng"), "espeak-ng")
    monkeypatch.setattr(_speech, "_SYSTEM_ENGINES", {})


def test_speech_has_no_silence_at_either_end(espeak):
    speech = say("Zoë, move three spaces.")
    assert speech.dtype == np.float32 and 1 < len(speech) / SAMPLE_RATE < 3
    assert min(np.abs(speech[:320]).max(), np.abs(speech[-320:]).max()) > 0.004


@pytest.mark.parametrize(
    ("text", "plain"),
    [("[[hello]]", "hello"), ("Ann\x0150S\0 sang \udc80", "Ann 50S sang")],
    ids=["phonemes", "codes"],
)
def test_markup_is_not_obeyed(espeak, text, plain):
    np.testing.assert_array_equal(say(text), say(plain))


@pytest.mark.parametrize("text", ["", " [] ", "..."])
def test_nothing_to_say(espeak, text):
    assert say(text) is None


@pytest.mark.parametrize(
    ("system", "engine"), [("darwin", "say"), ("win32", "powershell"), ("linux", "espeak")]
)
def test_the_text_is_in_a_file_and_never_in_the_command(monkeypatch, system, engine):
    calls = []

    def run(command, cwd, **_):
        calls.append((command, Path(cwd, "text.txt").read_text(encoding="utf-8")))
        save(Path(cwd, "speech.wav"), tone(0.5), 22_050)

    monkeypatch.setattr(_speech, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(shutil, "which", lambda name: name if name in (engine, "espeak") else None)
    monkeypatch.setattr(subprocess, "run", run)
    assert len(say("-o Zoë's [[slnc 9]] <b>")) == pytest.approx(SAMPLE_RATE / 2, abs=50)
    [(command, text)] = calls
    assert command[0] == engine and "Zoë" not in " ".join(command)
    assert text.split() == ["-o", "Zoë's", "slnc", "9", "b"]


@pytest.mark.parametrize(
    "engine",
    [
        ["no such voice"],
        *([sys.executable, "-c", code] for code in ("exit(1)", "", "import time; time.sleep(999)")),
    ],
    ids=["missing", "fails", "writes nothing", "hangs"],
)
def test_a_voice_that_does_not_work_is_no_voice(monkeypatch, engine):
    monkeypatch.setattr(_speech, "_SYSTEM_ENGINES", {})
    monkeypatch.setattr(_speech, "_OTHER_ENGINES", [engine])
    monkeypatch.setattr(_speech, "_PATIENCE_S", 0.3)
    assert say("Hello") is None
