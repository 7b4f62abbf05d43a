"""Reading clips, converting chunks and finding takes."""

import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge import InputError
from judge.audio import _recording
from judge.audio._chunks import SAMPLE_RATE, Converter, join
from judge.audio._clip import read_clip
from judge.audio._frames import pitch
from judge.audio._takes import LONGEST_TAKE_S
from tests.sounds import CODECS, save, scene, sound, takes_in, tone

chunk_sizes = st.lists(st.integers(50, 20_000), min_size=1, max_size=5)


def in_chunks(samples, sizes):
    return np.split(samples, [at for at in np.cumsum(sizes * 2000) if at < len(samples)])


@pytest.mark.parametrize("codec", ["pcm_u8", "pcm_s24le", "pcm_s32le", "pcm_f32le", "pcm_mulaw"])
def test_a_clip_keeps_its_length_level_and_pitch(tmp_path, codec):
    samples = read_clip(save(tmp_path / "tone.wav", tone(1, hertz=200), 44_100, codec))
    assert len(samples) == pytest.approx(SAMPLE_RATE, abs=20)
    assert samples.std() == pytest.approx(0.2 / np.sqrt(2), rel=0.02)
    assert np.median(pitch(samples)[1]) == pytest.approx(12 * np.log2(200), abs=0.2)


@pytest.mark.parametrize("name", ["no ending", "wrong.mp3", "ünï cødé %20 #1.WAV"])
def test_a_clip_is_known_by_its_content(tmp_path, name):
    path = save(tmp_path / "tone.wav", tone(1), SAMPLE_RATE).rename(tmp_path / name)
    assert len(read_clip(path)) == SAMPLE_RATE


@pytest.mark.parametrize("declared", [0, 0xFFFFFFFF])
def test_a_wav_from_a_recorder_that_never_wrote_its_length_is_whole(tmp_path, declared):
    path = save(tmp_path / "tone.wav", tone(1), SAMPLE_RATE)
    head, mark, rest = path.read_bytes().partition(b"data")
    path.write_bytes(head + mark + struct.pack("<I", declared) + rest[4:])
    assert len(read_clip(path)) == SAMPLE_RATE


@pytest.mark.parametrize("kept", [0.002, 0.5])
@pytest.mark.parametrize("suffix", CODECS)
def test_a_cut_file_is_refused(tmp_path, suffix, kept):
    path = save(tmp_path / f"take.{suffix}", sound("in_time"))
    path.write_bytes(path.read_bytes()[: round(path.stat().st_size * kept)])
    with pytest.raises(InputError, match=rf"take\.{suffix} .*cut short"):
        read_clip(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"Words are not sound.\n" * 200, "is not an audio file"),
        (b"ffconcat version 1.0\nfile tone.wav\n", "is not an audio file"),
        (np.random.default_rng(0).bytes(50_000), "is not an audio file"),
    ],
    ids=["missing", "empty", "text", "playlist", "random"],
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, content, cause):
    save(tmp_path / "tone.wav", tone(1))
    if content is not None:
        (tmp_path / "take.wav").write_bytes(content)
    with pytest.raises(InputError, match=rf"take\.wav {cause}"):
        read_clip(tmp_path / "take.wav")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="is not a file"):
        read_clip(tmp_path)


def test_ten_minutes_is_the_limit(tmp_path):
    assert len(read_clip(save(tmp_path / "ten.flac", np.zeros(600 * SAMPLE_RATE), 8000))) == 600 * SAMPLE_RATE
    with pytest.raises(InputError, match="over 10 minutes"):
        read_clip(save(tmp_path / "more.flac", np.zeros(601 * SAMPLE_RATE), 8000))


@given(chunk_sizes, st.sampled_from([8_000, 16_000, 44_100, 96_000]))
def test_conversion_is_the_same_in_every_chunk_size(sizes, rate):
    def convert(chunks):
        converter = Converter(rate, 2)
        return join([*map(converter.feed, chunks), converter.flush()])

    stereo = np.column_stack([tone(0.5, level=0.001, rate=rate), tone(0.5, rate=rate)])
    whole = convert([stereo])
    assert whole.std() > 0.1
    np.testing.assert_allclose(convert(in_chunks(stereo, sizes)), whole, atol=1e-6)


@given(chunk_sizes)
def test_takes_are_the_same_in_every_chunk_size(sizes):
    samples = scene(1.5, tone(1), 2, tone(0.5))
    assert takes_in(*in_chunks(samples, sizes)) == [(1.2, 2.8), (4.2, 5.0)]


def test_a_short_breath_stays_inside_the_take():
    assert len(takes_in(scene(2, tone(1), 0.7, tone(1), 2))) == 1


def test_the_noise_floor_follows_a_room_that_gets_louder():
    fan = np.random.default_rng(0).normal(0, 0.01, 30 * SAMPLE_RATE)
    fan[25 * SAMPLE_RATE : 26 * SAMPLE_RATE] += tone(1)
    assert takes_in(scene(5, fan))[-1] == (29.7, 31.3)


def test_singing_that_never_pauses_is_cut_into_takes_that_whisper_can_hear():
    takes = takes_in(scene(2, *[tone(0.9), 0.1] * 60))
    assert max(end - start for start, end in takes) <= LONGEST_TAKE_S
    assert sum(end - start for start, end in takes) == pytest.approx(60, abs=0.5)


def test_realtime_holds_each_chunk_until_a_microphone_would_have_it(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(_recording, "time", clock := Clock())
    times = [clock.now for _ in _recording.Recording(tone(0.3), realtime=True)]
    assert times == pytest.approx([100.1, 100.2, 100.3])
