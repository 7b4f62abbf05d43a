"""The room, with real sounddevice. The virtual microphone hears the speaker at full volume."""

import os
import shutil
import signal
import subprocess
import threading
from typing import get_args

import numpy as np
import pytest

from judge import MicrophoneError
from judge.audio import _microphone, _room
from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._cues import Cue
from judge.audio._devices import Device
from judge.audio._room import Room
from judge.audio._speaker import Speaker
from judge.audio._speech import say
from tests.conftest import require
from tests.live_room import PATIENCE_S, WITHOUT_PORTAUDIO, apart, catch_up, let_pass, overhear, read_until
from tests.players import playing, until
from tests.sounds import save, scene, sound, takes_in, tone


def judge_alone(speech):
    with Room(None) as room:
        raw = overhear(room)
        for cue in get_args(Cue):
            room.speaker.cue(cue)
            let_pass(room, 0.4)
        let_pass(room, 1.5)
        room.speaker.play(speech)
        assert room.speaker.is_playing
        until(lambda: not room.speaker.is_playing)
        let_pass(room, 0.7)
        room.speaker.play(np.tile(sound("in_time"), 30))
        let_pass(room, 0.7)
        room.speaker.hush()
        assert not room.speaker.is_playing
        let_pass(room, 1.5)
        assert room.has_signal and room.is_quiet and room.ended_s is None
        return catch_up(room), join(raw)


def test_the_judges_own_sound_is_no_take_however_late_it_is_read(sound_server, tmp_path):
    require(shutil.which("espeak-ng"), "espeak-ng")
    with playing(save(tmp_path / "room.wav", scene(PATIENCE_S), SAMPLE_RATE)):
        kept, raw = apart(judge_alone, say("Who sang that?"))
    assert raw.std() > 0.02
    assert raw[-SAMPLE_RATE // 4 :].std() < 0.001
    assert not takes_in(kept)


def singer_under_the_countdown(clip):
    with Room(None) as room, playing(clip):
        raw = overhear(room)
        until(lambda: not room.is_quiet)
        for cue in ("tick", "tick", "buzzer", "tick", "tick"):
            room.speaker.cue(cue)
            let_pass(room, 1)
        until(lambda: room.is_quiet)
        return catch_up(room), join(raw)


def test_a_singer_under_ticks_and_the_buzzer_is_accepted(judge, sound_server, tmp_path):
    kept, raw = apart(singer_under_the_countdown, save(tmp_path / "singer.wav", scene("in_time", 3)))
    buzzer = [np.abs(np.fft.rfft(each, 20 * SAMPLE_RATE))[20 * 2800] for each in (kept, raw)]
    assert buzzer[0] < buzzer[1] / 10
    assert judge.check(save(tmp_path / "take.wav", kept, SAMPLE_RATE), "moon").reason == "ok"


def unplugged_and_back(server_id, server_command):
    with Room(None) as room:
        raw = overhear(room)
        os.kill(server_id, signal.SIGKILL)
        until(lambda: not room.is_connected)
        room.speaker.cue("no")
        let_pass(room, 3)
        assert not room.is_connected and room.lost_s >= 3
        with subprocess.Popen(server_command, stderr=subprocess.DEVNULL) as server:
            try:
                until(lambda: room.is_connected)
                let_pass(room, 0.5)
                room.speaker.cue("win")
                until(lambda: raw[-1].std() > 0.02)
                let_pass(room, 1)
                return catch_up(room)
            finally:
                room.close()
                server.kill()


def test_the_room_goes_on_while_unplugged_and_comes_back_with_its_speaker(sound_server):
    command = [*sound_server.args, "--use-pid-file=no"]
    assert not takes_in(apart(unplugged_and_back, sound_server.pid, command))


def closed_by_another_thread():
    with Room("pulse") as room:
        threading.Timer(0.3, room.close).start()
        heard = sum(map(len, room))
    room.speaker.play(sound("talk"))
    with pytest.raises(MicrophoneError, match="no microphone called 'tin can'"):
        Room("tin can")
    return room.name, heard / SAMPLE_RATE <= room.now_s, room.has_signal, room.speaker.is_playing


def test_another_thread_ends_the_listening(sound_server):
    assert apart(closed_by_another_thread) == ("pulse", True, False, False)


def test_sound_dropped_for_a_reader_that_is_far_behind_is_counted_and_keeps_its_place(monkeypatch):
    monkeypatch.setattr(_microphone, "find_microphone", lambda _: Device(0, "test", SAMPLE_RATE, 1))
    monkeypatch.setattr(_room, "_BACKLOG_CHUNKS", 1)
    room, block = Room(None), tone(0.75)
    for _ in range(3):
        room._hand_over(block)
    first = read_until(room, 0.75)
    room._hand_over(block)
    np.testing.assert_array_equal(
        join([first, read_until(room, 2.25)]), join([block, 0 * block, 0 * block, block])
    )
    assert room.lost_s == 1.5


def speaker_without_portaudio():
    exec(WITHOUT_PORTAUDIO, {})
    with Speaker() as speaker:
        speaker.cue("win")
        speaker.play(sound("talk"))
        was_playing = speaker.is_playing
        speaker.hush()
        return was_playing, speaker.soundings


def test_without_portaudio_the_speaker_is_silent():
    assert apart(speaker_without_portaudio) == (False, [])
