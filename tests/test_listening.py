"""From sound to ruling, with real Whisper."""

import numpy as np
import pytest

from judge import Judge
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._frames import FRAMES_PER_S
from judge.audio._recording import Recording
from judge.hearing._voice import Voice
from judge.table._terms import Terms
from tests.sounds import CODECS, cough, path_of, save, scene, sound, tone

SOCKS, PANCAKES = "The Moon in Yellow Socks", "Pancakes for the Moon"
RULINGS = [
    ("in_time", "accept", "ok"),
    ("five_words", "accept", "ok"),
    ("late", "reject", "late"),
    ("spoken", "reject", "not_sung"),
    ("hum", "reject", "not_sung"),
    ("four_words", "reject", "too_few_words"),
    ("no_trigger", "reject", "no_trigger"),
    ("unknown", "ask", "unknown_song"),
]


@pytest.fixture
def hear(judge):
    def hear(samples, *, deadline=15, used=(), **feeding):
        terms = Terms.parse(judge.songbook, "moon", deadline, used)
        return judge._rule_on_recording(Recording(samples, **feeding), terms)

    return hear


@pytest.fixture(scope="module")
def openai_judge(songbook, openai):
    return Judge(songbook, engine="openai", model="base")


def assert_accepted(ruling, title, onset_s):
    assert (ruling.ruling, ruling.song and ruling.song.title) == ("accept", title), ruling
    assert ruling.onset_s == pytest.approx(onset_s, abs=0.15)


@pytest.mark.parametrize(("name", "verdict", "reason"), RULINGS)
@pytest.mark.parametrize("engine", ["judge", "openai_judge"])
def test_both_engines_give_each_kind_of_ruling(request, engine, name, verdict, reason):
    ruling = request.getfixturevalue(engine).check(path_of(name), "moon")
    assert (ruling.ruling, ruling.reason) == (verdict, reason), ruling


@pytest.mark.parametrize("model", ["tiny", "small"])
def test_any_model_can_judge_alone(songbook, model):
    judge = Judge(songbook, model=model)
    assert_accepted(judge.check(path_of("in_time"), "moon"), SOCKS, 2.0)
    assert judge.check(path_of("spoken"), "moon").reason == "not_sung"


@pytest.mark.parametrize("parts", [(np.zeros(48_000),), (3,), (1, cough(), 1), (0.001,)], ids=range(4))
def test_silence_hiss_and_a_cough_are_no_voice(hear, parts):
    ruling = hear(scene(*parts) if np.isscalar(parts[0]) else parts[0].astype(np.float32))
    assert (ruling.ruling, ruling.reason, ruling.onset_s, ruling.song) == ("reject", "no_voice", None, None)


def test_9_a_failed_attempt_costs_nothing(hear):
    start_s = len(scene(0.5, "no_trigger", 3)) / SAMPLE_RATE
    assert_accepted(hear(scene(0.5, "no_trigger", 3, "other_song")), PANCAKES, start_s)


def test_9_the_earliest_good_attempt_scores(hear):
    both = scene(0.5, "in_time", 2, "other_song")
    assert_accepted(hear(both), SOCKS, 0.5)
    assert_accepted(hear(both, used=[SOCKS]), PANCAKES, 2.5 + len(sound("in_time")) / SAMPLE_RATE)


def test_9_with_no_good_attempt_the_first_sung_one_is_ruled_on(hear):
    assert hear(scene(0.5, "talk", 2, "no_trigger", 3, "four_words"), deadline=30).reason == "no_trigger"


def test_10_singing_that_began_before_the_buzzer_is_heard_to_its_end(hear):
    assert_accepted(hear(scene(14.7, "other_song")), PANCAKES, 14.7)


@pytest.mark.parametrize("pause_s", [0.4, 1.5])
@pytest.mark.parametrize("before", ["um", "talk", "cough"])
def test_10_um_talk_or_a_cough_holds_no_place(hear, before, pause_s):
    noise = cough() if before == "cough" else sound(before)[: -SAMPLE_RATE // 4]
    start_s = 1 + len(noise) / SAMPLE_RATE + pause_s
    samples = scene(1, noise, pause_s, "in_time")
    assert hear(samples, deadline=start_s - 0.2).reason == "late"
    assert_accepted(hear(samples), SOCKS, start_s)


def test_10_talk_that_runs_straight_into_the_song_holds_no_place(hear):
    talk = np.trim_zeros(sound("talk") * (abs(sound("talk")) > 0.01), "b")
    start_s = 1 + len(talk) / SAMPLE_RATE
    samples = scene(1, sound("talk")[: len(talk)], "in_time")
    assert hear(samples, deadline=start_s - 0.3).reason == "late"
    assert_accepted(hear(samples), SOCKS, start_s)


def test_a_false_start_does_no_harm(hear):
    ruling = hear(scene(1, sound("in_time")[:SAMPLE_RATE], 0.5, "in_time"))
    assert (ruling.ruling, ruling.song.title) == ("accept", SOCKS)


def test_the_onset_is_the_singers_though_music_is_nearly_as_loud_as_the_first_word():
    voice = scene(2, "in_time", 1)
    chord = sum(tone(len(voice) / SAMPLE_RATE, hertz, level=1) for hertz in (110, 220, 330))
    samples = voice + chord * (sound("in_time").std() / chord.std() * 10 ** (-9 / 20))
    assert Voice(samples).onset() / FRAMES_PER_S == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("breath_s", [0.7, 1.5, 2.4])
def test_a_long_breath_does_not_end_the_attempt(hear, breath_s):
    first, rest = np.split(sound("five_words"), [round(2.9 * SAMPLE_RATE)])
    assert_accepted(hear(scene(1, first, breath_s, rest), deadline=2), SOCKS, 1)


def test_talk_after_the_singing_does_no_harm(hear):
    assert_accepted(hear(scene(1, "five_words", "talk")), SOCKS, 1)


VOICE = scene(1, "in_time")
SAVED = {
    **{suffix: (suffix, VOICE, 48_000) for suffix in CODECS},
    **{f"{rate} Hz": ("wav", VOICE, rate) for rate in (8_000, 22_050, 44_100, 96_000)},
    "right channel only": ("wav", [0 * VOICE, VOICE], 48_000),
    "channels that cancel": ("flac", [VOICE, -VOICE], 48_000),
    "centre of 5.1": ("wav", [VOICE * (channel == 2) for channel in range(6)], 48_000),
    "-25 dB": ("wav", VOICE * 10 ** (-25 / 20), 48_000),
    "clipped": ("wav", (VOICE * 10).clip(-1, 1), 48_000),
    "offset from zero": ("wav", VOICE / 2 + 0.2, 48_000),
}


@pytest.mark.parametrize("way", SAVED)
def test_one_take_gives_one_ruling_however_it_is_saved(judge, tmp_path, way):
    suffix, samples, rate = SAVED[way]
    assert_accepted(judge.check(save(tmp_path / f"take.{suffix}", samples, rate), "moon"), SOCKS, 1)


def test_one_take_gives_one_ruling_in_every_chunk_size(hear):
    rulings = [hear(VOICE, chunk_samples=size).to_dict() | {"seconds": 0} for size in (7, 160, 1601, 10**6)]
    assert rulings[0]["ruling"] == "accept"
    assert all(ruling == rulings[0] for ruling in rulings)
