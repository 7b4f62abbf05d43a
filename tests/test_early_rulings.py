"""Ruling while the singer still sings, with real Whisper."""

import time
from dataclasses import replace

import numpy as np
import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._playback import Playback
from judge.audio._recording import Recording
from judge.audio._syllables import syllables_in
from judge.audio._wav import quantised
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.hearing._ctranslate2 import CTranslate2Engine
from judge.ruling._early import is_certain
from judge.table._event_feed import EventFeed
from judge.table._live_game import LiveGame
from judge.table._pipeline import Pipeline
from judge.table._referee import Referee
from judge.table._replay import replay_sound
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from judge.table._table import Table
from judge.table._takes import KeptTakes
from judge.table._terms import Terms
from tests.fake_whisper import OPENING, hear
from tests.players import said
from tests.replays import outline, setup_for
from tests.sounds import save, scene, sound, tone

SOCKS = "The Moon in Yellow Socks"
SONG_S = len(sound("in_time")) / SAMPLE_RATE


@pytest.fixture
def slow_down(monkeypatch, ears):
    def slow_down():
        encode = CTranslate2Engine.encode
        monkeypatch.setattr(CTranslate2Engine, "encode", lambda *given: (time.sleep(0.7), encode(*given))[1])
        ears._whisper.recent.clear()

    return slow_down


@pytest.fixture
def check(ears, songbook):
    """Gives the ruling, and how many seconds of the sound had been heard by then."""

    def check(samples, word="moon", **feeding):
        referee = Referee(ears.for_singing(songbook), Terms.parse(songbook, word, 15, ()))
        ruling = referee.listen(Recording(samples, **feeding))
        return replace(ruling, seconds=0), referee.chosen.take.end / SAMPLE_RATE

    return check


@pytest.fixture
def race(ears, songbook, tmp_path):
    pipeline = Pipeline(Table(History.begin(setup_for()), KeptTakes(tmp_path)), ears, songbook)
    pipeline.give(moves.Call("moon"))
    return pipeline


def test_the_accept_comes_before_the_singer_stops_and_no_later_sound_takes_it_back(check):
    ruling, heard_s = check(scene(1, "in_time", 1))
    assert (ruling.ruling, ruling.song.title) == ("accept", SOCKS)
    assert heard_s < 1 + SONG_S - 1
    until_then = scene(1, "in_time", 1)[: round(heard_s * SAMPLE_RATE)]
    assert check(np.concatenate([until_then, sound("talk")])) == (ruling, heard_s)


def test_a_trigger_at_the_end_of_the_line_is_waited_for(check):
    ruling, heard_s = check(scene(1, "in_time", 1), "tonight")
    assert ruling.ruling == "accept" and heard_s > 1 + SONG_S - 1
    assert check(scene(1, "in_time")[: round(4.5 * SAMPLE_RATE)], "tonight")[0].reason == "no_trigger"


def test_slowing_the_engine_down_changes_no_ruling(check, slow_down):
    takes = [scene("in_time", 1.2), scene("four_words", 1.2)]
    quick = [check(samples) for samples in takes]
    assert [ruling.reason for ruling, _ in quick] == ["ok", "too_few_words"]
    slow_down()
    assert [check(samples, realtime=True) for samples in takes] == quick


def test_a_slow_live_game_has_the_events_of_its_replay(ears, songbook, slow_down, tmp_path):
    game = quantised(scene(0.5, said("word_moon"), 0.5, "in_time", 0.8, said("judge_carol"), 1.5))
    setup, replayed, played = setup_for(attended=False), [], []
    feed = EventFeed(replayed.append, family=True)
    replay_sound([game], setup, ears, songbook, feed.watch)
    feed.flush()
    assert outline(replayed) == ["trigger moon Ann", "ruling ok Carol", "moved Carol"]

    slow_down()
    feed, most_behind_s = EventFeed(played.append, family=True), 0
    options = {"ears": ears, "songbook": songbook, "settings": lambda: Settings(sound=False), "record": False}
    with Playback(save(tmp_path / "game.wav", game, SAMPLE_RATE)) as source:
        live = LiveGame(SavedGame.create(setup), source, 0, **options)
        live.open(feed.watch, attended=False)
        for chunk in source:
            live.hear(chunk)
            most_behind_s = max(most_behind_s, live.behind_s)
            if live.has_heard_it_all:
                break
        live.close()
    feed.flush()
    assert most_behind_s > 0.5 and played == replayed


def test_the_words_show_as_they_are_sung_and_the_whole_take_is_kept(race):
    shown, finishing_s = [], 0.0
    for block in race.blocks(scene(1, "in_time", 2)):
        race.hear(block)
        race.use_spare_time()
        shown += [race.words.lower()] if race.words else []
        finishing_s += race.is_singer_finishing * len(block) / SAMPLE_RATE
    assert len(set(shown)) > 1 and "moon is wearing" in shown[-1]
    assert finishing_s > 1 and not race.is_singer_finishing and not race.words
    (attempt,) = race.table.game.contest.attempts
    assert attempt.end_s < SONG_S < len(race.table.takes.of(attempt.id).samples) / SAMPLE_RATE + 0.5


def test_a_singer_who_goes_on_does_not_use_up_the_time_to_say_who_it_was(ears, songbook):
    events = []
    feed = EventFeed(events.append, family=True)
    two_lines = scene(sound("in_time")[: -SAMPLE_RATE // 4], "again")
    game = scene(1, said("word_moon"), 1, two_lines, 2, said("judge_carol"), 1)
    replay_sound([game], setup_for(attended=False), ears, songbook, feed.watch)
    feed.flush()
    assert outline(events) == ["trigger moon Ann", "ruling ok Carol", "moved Carol"]


@pytest.mark.parametrize(
    ("text", "word", "in_mid_word", "expected"),
    [
        (OPENING, "sun", True, True),
        ("my kite has caught the morning sun", "sun", True, False),  # it may yet be "sunshine"
        ("my kite has caught the morning sun", "sun", False, True),
        ("oh la la la the", "la", False, False),  # many songs have so little
    ],
)
def test_only_what_no_later_word_could_change_is_certain(book, text, word, in_mid_word, expected):
    terms = Terms.parse(book, word, 15, ())
    assert is_certain(hear(book, text), terms.rule, in_mid_word=in_mid_word) == expected


def test_syllables_are_counted_by_their_swells():
    assert syllables_in(scene(0.2, *[tone(0.25), tone(0.1, level=0.05)] * 7)) == 7
    assert syllables_in(scene(0.2, tone(2.5))) == 1
