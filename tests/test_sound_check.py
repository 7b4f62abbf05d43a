"""Warnings about the microphone and the room, and the doctor's advice on speed."""

from itertools import groupby

import numpy as np
import pytest

from judge.audio._chunks import SAMPLE_RATE, Converter, join
from judge.audio._devices import Device
from judge.audio._frames import percentile
from judge.audio._room import Room
from judge.audio._sound_check import CLIPPING, TOO_LOUD, TOO_QUIET, SoundCheck
from judge.audio._wav import quantised
from judge.cli._speed import advice
from tests.acoustics import Acoustics, heard_in
from tests.sounds import cough, scene, sound, tone

SINGING = (2, "in_time", 1, "other_song")


def warnings(*parts, chunk=SAMPLE_RATE // 10):
    """Each change of the warning."""
    check, samples, shown = SoundCheck(), join(list(parts)), []
    for start in range(0, len(samples), chunk):
        check.feed(samples[start : start + chunk])
        shown.append(check.warning)
    return [warning for warning, _ in groupby(shown)]


def in_noise(under_db):
    samples = scene(*SINGING)
    return samples + np.random.default_rng(2).normal(
        0, sound("in_time").std() / 10 ** (under_db / 20), len(samples)
    )


def overloaded(rate):
    """Clipped at the device's rate, and then resampled."""
    samples = scene(*SINGING)
    fine = np.fft.irfft(np.fft.rfft(samples), len(samples) * rate // SAMPLE_RATE) * rate / SAMPLE_RATE
    return Converter(rate, 1).feed((fine / fine.std()).clip(-1, 1).astype(np.float32)[:, np.newaxis])


def at_level(level_db):
    return quantised(scene(*SINGING) * (10 ** (level_db / 20) / sound("in_time").std()))


@pytest.mark.parametrize(
    ("make", "warning"),
    [
        (lambda: overloaded(44_100), CLIPPING),
        (lambda: overloaded(16_000), CLIPPING),
        (lambda: at_level(-82), TOO_QUIET),
        (lambda: in_noise(3), TOO_LOUD),
    ],
    ids=["resampled", "clipping", "quiet", "loud"],
)
def test_a_fault_is_told_once_and_until_it_is_mended(make, warning):
    fault = make()
    assert warnings(fault, fault) == warnings(fault, fault, chunk=777) == ["", warning]
    assert warnings(fault, scene(*SINGING)) == ["", warning, ""]


@pytest.mark.parametrize(
    "make",
    [
        lambda: at_level(-60),
        lambda: scene(*SINGING) / abs(scene(*SINGING)).max(),
        lambda: in_noise(18),
        lambda: scene(3, *[(30 * cough()).clip(-1, 1), 1] * 10),
        lambda: scene(20) + tone(20, 100, 0.05),
        lambda: 200 * scene(20),
        lambda: np.zeros(20 * SAMPLE_RATE),
    ],
    ids=["soft", "full scale", "murmur", "knocks", "hum", "fan", "muted"],
)
def test_what_harms_no_ruling_gets_no_warning(make):
    assert warnings(make()) == [""]


@pytest.mark.parametrize("count", [1, 2, 5, 100])
def test_the_quick_percentile_is_numpys(count):
    values, percents = np.random.default_rng(count).normal(size=count), [0, 5, 50, 75, 100]
    assert [percentile(values, each) for each in percents] == pytest.approx(np.percentile(values, percents))


def test_a_warning_lapses_when_nobody_has_spoken_for_a_minute():
    assert warnings(overloaded(16_000), scene(61)) == ["", CLIPPING, ""]


def test_the_judges_own_sounds_set_off_no_warning(monkeypatch):
    monkeypatch.setattr("judge.audio._microphone.find_microphone", lambda _: Device(0, "test", 16_000, 1))
    script = [(2, "win"), (4, "win"), (6, "buzzer"), (7, sound("in_time")), (14, "win"), (16, "no")]
    heard, soundings = heard_in(Acoustics(0.05, 0.3, 20.0), script, scene(19))
    heard, room, block = heard.clip(-1, 1), Room(), SAMPLE_RATE // 10
    room.is_connected = True
    assert CLIPPING in warnings(heard)
    for start in range(0, len(heard), block):
        chunk = room._filter.feed(heard[start : start + block], (start + block) / SAMPLE_RATE, soundings)
        room._hand_over(chunk)
        assert room.warning == ""
    room._hand_over(room._filter.feed(overloaded(16_000), 60.0, []))
    assert room.warning == CLIPPING


@pytest.mark.parametrize(
    ("seconds", "engine", "model", "suits", "ending"),
    [
        ({"base": 0.3, "small": 0.9}, "ctranslate2", None, True, "default setting suits this machine."),
        ({"base": 0.1, "small": 0.3}, "ctranslate2", None, True, "--model large-v3-turbo too."),
        ({"base": 0.3, "small": 0.9, "medium": 2.5}, "ctranslate2", None, True, "for --model medium too."),
        ({"base": 0.3, "medium": 2.5}, "ctranslate2", "medium", True, "--model medium suits this machine."),
        ({"base": 0.6, "medium": 6.0}, "ctranslate2", "medium", False, "6 s. Leave out --model."),
        ({"base": 0.9, "small": 3.5}, "ctranslate2", None, False, "base, which asks the table instead."),
        ({"small": 1.5}, "ctranslate2", "small", False, "Leave out --model."),
        ({"base": 1.5, "small": 5.0}, "ctranslate2", None, False, "and use --model base."),
        ({"base": 1.5}, "openai", None, False, "Use --engine ctranslate2."),
    ],
)
def test_the_doctor_says_which_setting_suits(seconds, engine, model, suits, ending):
    given = advice(seconds, engine, model)
    assert given.suits == suits
    assert given.words.endswith(ending)
