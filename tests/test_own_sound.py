"""The judge's own sound is taken out, in a simulated room with latency, echo and a speaker that distorts."""

from itertools import pairwise
from typing import get_args

import numpy as np
import pytest

from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._cues import Cue, sound_of
from judge.audio._lull import Lull
from judge.audio._own_sound import OwnSoundFilter
from judge.audio._sounding import Sounding
from tests.acoustics import Acoustics, at, heard_in
from tests.sounds import save, scene, sound, takes_in, tone

BLOCK = SAMPLE_RATE // 20


LAPTOP = Acoustics(0.05, 0.3, 1.0, 0.2)
BLUETOOTH = Acoustics(0.3, 0.5, 0.5, 0.1)
LOUD_IN_A_HALL = Acoustics(0.15, 0.8, 1.5, 0.3)
ROOMS = pytest.mark.parametrize(
    "room", [LAPTOP, BLUETOOTH, LOUD_IN_A_HALL], ids=["laptop", "bluetooth", "hall"]
)
COUNTDOWN = [(1, "start"), *((second, "tick") for second in range(2, 12)), (12, "buzzer")]


def cleaned(heard, soundings, burst=1):
    """With `burst`, that many blocks arrive at once, as on a busy machine."""
    own_sound = OwnSoundFilter()
    return join(
        [
            own_sound.feed(heard[start : start + BLOCK], (index // burst + 1) * burst / 20, soundings)
            for index, start in enumerate(range(0, len(heard), BLOCK))
        ]
    )


def error_db(samples, wanted, start_s, end_s):
    span = slice(at(start_s), at(end_s))
    return 20 * np.log10(np.linalg.norm(samples[span] - wanted[span]) / np.linalg.norm(wanted[span]) + 1e-12)


def test_sound_passes_unchanged_and_in_place_while_the_judge_is_silent():
    people, own_sound = scene(0.5, "talk"), OwnSoundFilter()
    edges = [0, 1, 300, 301, 5000, 5000, len(people)]
    kept = join([own_sound.feed(people[start:end], end / SAMPLE_RATE, []) for start, end in pairwise(edges)])
    assert len(people) - at(0.064) <= len(kept) <= len(people)
    np.testing.assert_allclose(kept, people[: len(kept)], atol=1e-6)


@ROOMS
@pytest.mark.parametrize("cue", get_args(Cue))
def test_a_cue_is_no_take(room, cue):
    heard, soundings = heard_in(room, [(1.5, cue)], scene(5))
    assert takes_in(heard)
    assert not takes_in(cleaned(heard, soundings))


@pytest.mark.parametrize("cue", get_args(Cue))
def test_a_cue_leaves_no_trace_where_the_room_is_pure_silence(cue):
    samples = np.pad(sound_of(cue, SAMPLE_RATE), at(1.6))
    assert not takes_in(cleaned(samples, [Sounding(1.5, len(samples) / SAMPLE_RATE - 1.7, cue)]))


@ROOMS
@pytest.mark.parametrize("burst", [1, 8])
def test_speech_with_a_cue_on_top_is_no_take(room, burst):
    heard, soundings = heard_in(room, [(1.5, "yes"), (1.7, sound("talk")[: at(2)])], scene(6))
    assert takes_in(heard)
    assert not takes_in(cleaned(heard, soundings, burst))


@ROOMS
def test_ticks_neither_prolong_a_take_nor_change_the_singer(room):
    people = scene(2.5, "in_time", 7)
    heard, soundings = heard_in(room, COUNTDOWN, people)
    kept = cleaned(heard, soundings)
    np.testing.assert_allclose(takes_in(kept), takes_in(people), atol=0.11)
    assert takes_in(heard) != takes_in(people)
    assert error_db(kept, people, 2.5, 8) < -15


@pytest.mark.parametrize("hum", [0, 0.003])
def test_long_speech_leaves_the_noise_floor_as_it_was(hum):
    people = scene(26) + tone(26, hertz=100, level=hum)
    heard, soundings = heard_in(LAPTOP, [(11, np.tile(sound("in_time")[: at(4)], 3))], people)
    kept = cleaned(heard, soundings)
    assert kept[at(11) : at(23)].std() == pytest.approx(people.std(), rel=0.15)
    assert takes_in(kept) == takes_in(people)


@pytest.mark.parametrize("room", [LAPTOP, BLUETOOTH], ids=["laptop", "bluetooth"])
def test_an_answer_is_whole_a_fifth_of_a_second_after_the_question_was_heard(room):
    answer_s = 1.5 + 2 + room.latency_s + 0.2
    people = scene(answer_s, "spoken", 1.5)
    heard, soundings = heard_in(room, [(1.5, sound("talk")[: at(2)])], people)
    kept = cleaned(heard, soundings)
    assert error_db(kept, people, answer_s, answer_s + 0.2) < -12
    assert kept[at(1.5) : at(answer_s - 0.1)].std() < 2 * people[: at(1)].std()


def test_another_voice_is_not_mistaken_for_the_judges_end():
    """Until the judge's own short word has come back, there is only the other voice to match."""
    people = scene(1, "in_time")
    for start_s in np.arange(1.5, 5, 0.5):
        heard, soundings = heard_in(BLUETOOTH, [(start_s, sound("talk")[: at(0.25)])], people)
        assert cleaned(heard, soundings)[at(start_s) : at(start_s + 0.55)].std() < 0.002


def test_missing_sound_becomes_room_tone_and_keeps_its_place():
    own_sound, before, after = OwnSoundFilter(), scene(2), scene(0.5, "talk", 0.5)
    kept = join([own_sound.feed(before, 2, []), own_sound.fill(at(3)), own_sound.feed(after, 60, [])])
    assert kept[at(2) : at(5)].std() == pytest.approx(before.std(), rel=0.15)
    np.testing.assert_allclose(kept[at(5.2) :], after[at(0.2) : len(kept) - at(5)], atol=1e-6)


@pytest.mark.parametrize("noise", [0, 0.005])
def test_a_lull_begins_when_the_talk_has_ended(noise):
    samples, lull = scene(2, sound("talk")[: at(2)], 1), Lull()
    samples += np.random.default_rng(2).normal(0, noise, len(samples)).astype(np.float32)
    quiet = []
    for block in samples.reshape(-1, at(0.1)):
        lull.feed(block)
        quiet.append(lull.is_quiet)
    assert all(quiet[:20]) and not any(quiet[22:42]) and all(quiet[44:])


def test_whisper_accepts_a_singer_under_loud_ticks_and_the_buzzer(judge, tmp_path):
    script = [(1, "start"), (2, "tick"), (3, "tick"), (4, "buzzer")]
    heard, soundings = heard_in(LOUD_IN_A_HALL, script, scene(2.5, "in_time", 2))
    ruling = judge.check(save(tmp_path / "take.wav", cleaned(heard, soundings), SAMPLE_RATE), "moon")
    assert (ruling.reason, ruling.onset_s) == ("ok", pytest.approx(2.5, abs=0.2))
