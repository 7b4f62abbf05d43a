"""Real sounddevice, on a virtual microphone."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import evaluation_set
from judge.audio import _microphone
from judge.audio._devices import Device
from judge.cli._meter import meter
from lyric_corpus import Songbook, read_songs
from tests.conftest import JUDGE, run
from tests.live_room import WITHOUT_MICROPHONES, WITHOUT_PORTAUDIO
from tests.players import playing, running
from tests.sounds import save, scene, tone


@contextmanager
def listening(*arguments):
    command = [*JUDGE, "check", "--json", *arguments]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as check:
        assert any("Listening" in line for line in check.stderr)
        yield check


def ruling_on(clip, *arguments):
    with listening(*arguments) as check, playing(clip):
        return json.loads(check.communicate(timeout=120)[0])


def test_singing_on_the_second_input_is_accepted(sound_server, home_with_songs, tmp_path):
    voice = scene(1, "talk", 1.5, "in_time", 3)
    ruling = ruling_on(save(tmp_path / "take.wav", [0 * voice, voice]), "--word", "moon")
    assert (ruling["reason"], ruling["song"]["title"]) == ("ok", "The Moon in Yellow Socks")


def test_a_late_singer_on_an_overloaded_microphone_is_told_of_both(sound_server, home_with_songs, tmp_path):
    clip = save(tmp_path / "take.wav", (12 * scene(1.5, "in_time", 3)).clip(-1, 1))
    with listening("--word", "moon", "--deadline", "1.4") as check, playing(clip):
        ruling, notices = check.communicate(timeout=120)
    assert json.loads(ruling)["reason"] == "late"
    assert "Turn its input level down" in notices


def test_a_quiet_room_is_no_voice(sound_server, tmp_path):
    assert (
        ruling_on(save(tmp_path / "room.wav", scene(9)), "--word", "moon", "--deadline", "1")["reason"]
        == "no_voice"
    )


@pytest.mark.skipif(not evaluation_set.FOLDER.is_dir(), reason="needs the real singers in ../shared/eval")
def test_a_real_singer_is_accepted(sound_server, tmp_path):
    with Songbook() as book:
        book.add(read_songs(evaluation_set.CORPUS))
    take = evaluation_set.known_songs()[0]
    ruling = ruling_on(save(tmp_path / "take.wav", take.samples()), "--word", take.labels["word"])
    assert ruling["ruling"] == "accept"
    assert ruling["song"]["title"] in take.labels["songs"]


def test_a_muted_microphone(sound_server):
    done = run("check", "--word", "moon", "--deadline", "0.5", "--model", "base")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Unmute it" in done.stderr
    assert re.search(r"FAULT +Microphone .*Unmute it", run("doctor", "--model", "base").stdout)


def test_a_microphone_that_is_unplugged(sound_server):
    with listening("--word", "moon", "--model", "base") as check:
        sound_server.kill()
        _, errors = check.communicate(timeout=60)
    assert check.returncode == 2
    assert "Plug it in again" in errors


def test_an_unknown_device_is_refused_with_the_choices(sound_server):
    done = run("check", "--word", "moon", "--device", "tin can")
    assert done.returncode == 2
    assert re.search(r"no microphone called 'tin can'.*\d: pulse", done.stderr)


def test_doctor_passes_a_healthy_machine(judge, sound_server, home_with_songs, tmp_path):
    with playing(save(tmp_path / "room.wav", scene(60))):
        done = run("doctor")
    assert done.returncode == 0
    for subject in ("PortAudio", "Microphone", "Whisper base", "Whisper small", "Songbook"):
        assert re.search(f"^ok +{subject}", done.stdout, re.MULTILINE)
    assert re.search(r"Whisper small +\d+\.\d\d s a take", done.stdout)
    assert re.search(r"(ok|to do) +Speed", done.stdout)


@pytest.mark.parametrize(
    "command", [["check", "--word", "moon"], ["doctor", "--model", "base"]], ids=["check", "doctor"]
)
@pytest.mark.parametrize(
    ("prelude", "advice"),
    [
        (WITHOUT_PORTAUDIO, "PortAudio.* is missing.*install"),
        (WITHOUT_MICROPHONES, "no microphone. Plug one in"),
    ],
    ids=["portaudio", "microphone"],
)
def test_what_is_missing_is_named_with_its_fix(command, prelude, advice):
    done = run(*command, prelude=prelude)
    assert done.returncode == 2
    assert re.search(advice, done.stdout + done.stderr)


def test_sound_dropped_from_a_full_backlog_is_counted_and_keeps_its_place(monkeypatch):
    monkeypatch.setattr(_microphone, "find_microphone", lambda _: Device(0, "test", 16_000, 1))
    monkeypatch.setattr(_microphone, "_BACKLOG_S", 2 * _microphone._BLOCK_S)
    microphone, block = _microphone.Microphone(), tone(0.1)[:, np.newaxis]
    chunks = iter(microphone)
    for _ in range(5):
        microphone._copy(block, len(block), None, SimpleNamespace(input_overflow=False))
    heard = list(islice(chunks, 2))
    microphone._copy(block, len(block), None, SimpleNamespace(input_overflow=True))
    assert sum(map(len, [*heard, next(chunks)])) == 6 * len(block)
    assert (microphone.lost_s, microphone.overflows) == (pytest.approx(0.3), 1)


def test_the_meter_shows_the_level_the_countdown_and_a_mute():
    assert meter(10 ** (-30 / 20), 4.2, 15, True).plain == "█" * 15 + "░" * 15 + " 11 s left"
    assert meter(2.0, 15, 15, True).plain == "█" * 30 + " Time!"
    assert "muted" in meter(0, 2, 15, False).plain
