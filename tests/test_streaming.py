"""Recordings of whole games: written, streamed, and played as a live source."""

import re
import struct
import time
import tracemalloc
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from judge import InputError
from judge.audio import _clip, _playback
from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._clip import read_clip, stream_clip
from judge.audio._playback import Playback
from judge.audio._speaker import Speaker
from judge.audio._wav import WavWriter, quantised
from tests.sounds import CODECS, save, sound, tone

HEADER_BYTES = 44


def written(path, *chunks):
    with WavWriter(path) as writer:
        for chunk in chunks:
            writer.write(chunk)
    return path


@pytest.fixture
def no_speaker(monkeypatch):
    monkeypatch.setattr(Speaker, "_open", lambda _: None)


def test_what_is_written_is_read_back_quantised(tmp_path):
    extremes = np.array([1, -1, 7, -7, 1e-9, np.nan, np.inf, -np.inf], np.float32)
    samples = join([sound("talk"), extremes])
    back = read_clip(written(tmp_path / "game.wav", samples[:999], samples[:0], samples[999:]))
    np.testing.assert_array_equal(back, quantised(samples), strict=True)
    np.testing.assert_array_equal(quantised(back), back, strict=True)
    np.testing.assert_allclose(back[: -len(extremes)], sound("talk"), atol=2**-16)


@pytest.mark.parametrize("kept_bytes", [2, 3, 641, 4096, 4097, 16_000])
def test_a_recording_is_readable_wherever_its_writer_was_killed(tmp_path, kept_bytes):
    samples, left = sound("talk")[:8000], tmp_path / "left.wav"
    with WavWriter(tmp_path / "game.wav") as writer:
        for chunk in np.split(samples, 80):
            writer.write(chunk)
        left.write_bytes((tmp_path / "game.wav").read_bytes()[: HEADER_BYTES + kept_bytes])
    np.testing.assert_array_equal(join(list(stream_clip(left))), quantised(samples)[: kept_bytes // 2])


def test_a_closed_recording_states_its_length(tmp_path):
    header = written(tmp_path / "game.wav", tone(1)).read_bytes()[:HEADER_BYTES]
    assert struct.unpack("<4xI32xI", header) == (2 * SAMPLE_RATE + 36, 2 * SAMPLE_RATE)


@pytest.mark.parametrize("suffix", CODECS)
def test_a_stream_is_the_clip(tmp_path, suffix):
    path = save(tmp_path / f"game.{suffix}", sound("um"))
    np.testing.assert_array_equal(join(list(stream_clip(path))), read_clip(path))


def test_a_long_game_is_streamed_in_little_memory(tmp_path):
    path = written(tmp_path / "game.wav", *[tone(60)] * 11)
    with pytest.raises(InputError, match="over 10 minutes"):
        read_clip(path)
    tracemalloc.start()
    try:
        chunks = stream_clip(path)
        count = sum(map(len, islice(chunks, 500)))
        assert tracemalloc.get_traced_memory()[1] < count
    finally:
        tracemalloc.stop()
    assert count + sum(map(len, chunks)) == 11 * 60 * SAMPLE_RATE


@pytest.mark.parametrize("opened", [stream_clip, Playback])
def test_a_fault_in_the_header_is_raised_at_once(tmp_path, monkeypatch, opened):
    monkeypatch.setattr(_clip, "LONGEST_GAME_HOURS", 1 / 3600)
    (tmp_path / "text.wav").write_text("Not a sound.")
    (tmp_path / "cut.wav").write_bytes(written(tmp_path / "long.wav", tone(2)).read_bytes()[:9000])
    written(tmp_path / "empty.wav")
    faults = {
        "none": "not exist",
        "text": "not an audio",
        "cut": "cut short",
        "empty": "empty",
        "long": "hours",
    }
    for name, fault in faults.items():
        with pytest.raises(InputError, match=re.escape(f"{name}.wav ") + f".*{fault}"):
            opened(tmp_path / f"{name}.wav")


def test_playback_gives_the_recording_and_then_silence_to_a_reader_that_lags(tmp_path, no_speaker):
    samples, before, after = quantised(tone(0.45)), [], []
    with Playback(written(tmp_path / "game.wav", samples)) as playback:
        while playback.now_s < 0.7:
            time.sleep(0.01)
        for chunk in playback:
            (before if playback.ended_s is None else after).append(chunk)
            if len(join(after)) > 0.4 * SAMPLE_RATE:
                playback.close()
    np.testing.assert_array_equal(join(before), samples)
    assert playback.ended_s == 0.45 and not join(after).any()
    assert playback.now_s >= len(join(before + after)) / SAMPLE_RATE


def test_playback_keeps_time_and_does_not_make_up_for_a_closed_laptop(tmp_path, monkeypatch, no_speaker):
    clock, playback = [0.0], Playback(written(tmp_path / "game.wav", tone(3)))

    def wait(seconds):
        clock[0] += max(0, seconds) + (3600 if playback.now_s == 1 else 0)
        return playback.now_s >= 5

    monkeypatch.setattr(_playback, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(playback._closed, "wait", wait)
    playback._play()
    assert clock[0] == pytest.approx(3605.1)


def test_damage_in_mid_recording_reaches_the_reader(tmp_path, no_speaker):
    path = save(tmp_path / "game.flac", sound("talk")[: 2 * SAMPLE_RATE])
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    with Playback(path) as playback, pytest.raises(InputError, match="cut short"):
        list(islice(playback, 100))
