"""judge replay, on the project's own recordings and real Whisper."""

import json
import os
import shutil
from itertools import pairwise

import numpy as np
import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import Take
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.ruling._evidence import Manner
from judge.ruling._ledger import Ledger
from judge.ruling._wanted import Wanted
from judge.table._attempts import Attempt
from judge.table._event_feed import EventFeed
from judge.table._pipeline import Pipeline
from judge.table._replay import replay_sound
from judge.table._saved_game import SavedGame
from judge.table._song_listener import _is_an_attempt
from judge.table._table import Table
from judge.table._takes import KeptTakes
from judge.table._teacher import Teacher
from lyric_corpus import Songbook
from tests.conftest import run
from tests.fake_whisper import hear
from tests.players import said
from tests.replays import PLAYERS, RULING_FIELDS, outline, printed, setup_for, sit
from tests.sounds import ROOT, path_of, save, scene, sound

BREATH_AT_S = 3.5  # in "A snail went past on Saturday, and asked us for a race"


@pytest.fixture
def events_in(ears, songbook):
    def events_in(*chunks, attended=False):
        events = []
        feed = EventFeed(events.append, family=True)
        replay_sound(chunks, setup_for(attended=attended), ears, songbook, feed.watch)
        feed.flush()
        return events

    return events_in


def test_a_whole_game_prints_the_events_of_the_design(home_with_songs, tmp_path):
    run("settings", "board_steps", "2")  # any roll reaches Finish
    first_round = scene(1, said("word_moon"), 1, "talk", 1.5, "four_words", 3, "in_time", 1.5)
    recording = scene(
        *(first_round, said("judge_carol"), 2),
        *(said("word_moon"), 1, "again", 2, said("judge_challenge"), 1.5, said("judge_yes"), 2),
    )
    events = printed(run("replay", save(tmp_path / "game.flac", recording), "--players", PLAYERS, "--json"))

    assert outline(events) == [
        *("trigger moon Ann", "ruling too_few_words", "ruling ok Carol", "moved Carol"),
        *("trigger moon Bob", "ruling song_used Carol"),
        *("challenge", "overturned", "game_over"),
    ]
    assert all(one["at_s"] <= other["at_s"] for one, other in pairwise(events))
    trigger, _, accepted, moved, *_, game_over = events
    assert trigger["at_s"] == pytest.approx(1 + len(said("word_moon")) / SAMPLE_RATE - 0.3, abs=0.3)
    assert accepted.keys() >= RULING_FIELDS
    assert (accepted["ruling"], accepted["song"]["title"]) == ("accept", "The Moon in Yellow Socks")
    song_begins_s = (len(first_round) - len(scene("in_time", 1.5))) / SAMPLE_RATE
    assert accepted["onset_s"] == pytest.approx(song_begins_s, abs=0.3)
    assert (
        accepted["seconds"] == 0
        and accepted["at_s"] < song_begins_s + len(sound("in_time")) / SAMPLE_RATE - 1
    )
    assert (moved["from"], moved["to"], game_over["winners"]) == (0, 2, ["Carol"])
    assert not (home_with_songs / "games").exists()


def test_unanswered_questions_take_their_defaults_whatever_the_names(home_with_songs, tmp_path):
    recording = save(tmp_path / "игра.ogg", scene(1, said("word_moon"), 1, "unknown", 0.2))
    options = ("--players", "Фёдор，健太、ليلى", "--model", "base")
    events = printed(run("replay", recording, *options, "--json"))
    assert outline(events) == ["trigger moon Фёдор", "ruling unknown_song 健太", "moved 健太"]
    story = run("replay", recording, *options).stdout
    assert f"健太 moves to {events[-1]['to']}." in story


def test_the_size_of_the_chunks_changes_nothing(events_in):
    whole = scene(1, said("word_moon"), 0.3, "other_song", 1, said("judge_challenge"), 1, said("judge_yes"))
    events = events_in(whole)
    assert outline(events) == ["trigger moon Ann", "ruling ok Bob", "moved Bob", "challenge", "upheld"]
    assert events_in(*(whole[start : start + 777] for start in range(0, len(whole), 777))) == events


def test_a_late_start_is_no_proof_and_a_failed_proof_moves_nobody(events_in):
    events = events_in(scene(1, said("word_moon"), 16, "in_time", 12))
    assert outline(events) == ["trigger moon Ann", "time_up", "ruling late", "time_up"]


def test_a_late_singer_who_goes_on_after_a_breath_is_still_not_proving(events_in):
    first_half, second_half = np.split(sound("no_trigger"), [round(BREATH_AT_S * SAMPLE_RATE)])
    events = events_in(scene(1, said("word_snail"), 16.5, first_half, 1.5, second_half, 1))
    assert outline(events) == ["trigger snail Ann", "time_up", "ruling late"]


def test_a_line_that_is_begun_again_is_a_new_attempt(events_in):
    events = events_in(scene(1, said("word_moon"), 1, "four_words", 1.2, "in_time", 1))
    assert outline(events) == ["trigger moon Ann", "ruling too_few_words", "ruling ok Bob", "moved Bob"]


def test_a_bare_name_on_the_heels_of_a_song_says_who_sang(events_in):
    song = sound("other_song")[: -SAMPLE_RATE // 4]
    events = events_in(scene(1, said("word_moon"), 1, song, said("bare_carol"), 1))
    assert outline(events) == ["trigger moon Ann", "ruling ok Carol", "moved Carol"]


def test_a_song_that_the_songbook_lacks_is_not_joined_to_the_one_before(events_in):
    events = events_in(scene(1, said("word_moon"), 1, "no_trigger", 2, "unknown", 1))
    assert outline(events)[1:] == ["ruling no_trigger", "ruling unknown_song Bob", "moved Bob"]


def test_talk_after_a_song_does_not_use_up_the_time_to_answer(events_in):
    talk = scene("talk", 0.3, "talk")
    events = events_in(
        scene(1, said("word_moon"), 1, "unknown", 1.5, talk, 1.2, said("judge_no"), 1.5), attended=True
    )
    assert outline(events)[1:] == ["ruling unknown_song", "time_up"]


def test_a_take_is_no_evidence_for_itself(ears, home_with_songs, tmp_path):
    with Songbook() as songbook:
        history = History.begin(setup_for())
        table = Table(history, KeptTakes(tmp_path), watchers=[Teacher(songbook, history.game).watch])
        pipeline = Pipeline(table, ears, songbook)
        pipeline.give(moves.Call("moon"))
        for block in pipeline.blocks(scene(1, "unknown", 4)):
            pipeline.hear(block)
        for move in (moves.Answer(True), moves.Name("Bob"), moves.Challenge()):
            pipeline.give(move)
        assert len(songbook.taught()) == 1
    assert table.game.dispute.second_hearing.reason == "unknown_song"


@pytest.mark.parametrize(
    ("sung", "word", "is_ruled_on"), [(0.35, "moon", False), (0.35, "door", True), (0.9, "moon", True)]
)
def test_lively_talk_gets_a_ruling_only_if_it_has_the_word(songbook, sung, word, is_ruled_on):
    evidence = hear(songbook, "somebody left their boots by the door", manner=Manner(sung, 1 - sung, 0, 0))
    wanted = Wanted((word,))
    attempt = Attempt(wanted.rule(evidence, Ledger(())), evidence, Take(0, scene(1)), sung=True)
    assert _is_an_attempt(attempt, wanted) == is_ruled_on


def test_a_recording_with_no_game_says_so(home_with_songs):
    done = run("replay", path_of("talk"), "--players", PLAYERS, "--model", "base", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "talk.ogg has no game in it" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ([path_of("talk")], "Who played?"),
        ([path_of("talk"), "--players", "Ann,Bob"], "3 to 10 players or teams, not 2"),
        ([path_of("talk"), "--players", "Ann,Bob,ann"], "“ann” is there twice"),
        ([ROOT / "README.md", "--players", PLAYERS], "README.md is not an audio file"),
        ([ROOT / "docs"], "docs holds no recorded game"),
    ],
)
def test_unusable_input_gets_a_message(arguments, saying):
    done = run("replay", *arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert saying in done.stderr


@pytest.fixture(scope="module")
def recorded(tmp_path_factory, ears, songbook):
    """A game in two sittings, in which the table teaches the judge a song. Gives its folder and events."""
    home, events = tmp_path_factory.mktemp("recorded"), []
    feed = EventFeed(events.append, family=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_HOME", str(home))
        with Songbook() as book:
            book.add(map(songbook.get, range(1, len(songbook) + 1)))
            saved = SavedGame.create(setup_for())
            first = (
                moves.Call("moon"),
                scene(1, "unknown", 4),
                moves.Answer(True),
                scene(1, said("judge_bob"), 1),
            )
            sit(saved, ears, book, feed.watch, *first)
            second = (moves.Reopen(True), scene(1, said("word_moon"), 1, "unknown", 4))
            sit(SavedGame.resume(), ears, book, feed.watch, *second)
    feed.flush()
    return saved.folder, json.loads(json.dumps(events))


def test_a_record_folder_replays_to_the_same_events(recorded):
    folder, events = recorded
    assert outline(events) == [
        *("trigger moon Ann", "ruling unknown_song Bob", "moved Bob"),
        *("trigger moon Bob", "ruling song_used"),
    ]
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    home = {**os.environ, "JUDGE_HOME": str(folder.parents[1])}
    assert printed(run("replay", folder, "--json", env=home)) == events
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


@pytest.mark.parametrize(
    ("options", "saying"),
    [(["--players", "Di,Ed,Flo"], f"played by {PLAYERS}"), (["--seed", 5], "played with seed 0")],
)
def test_options_that_a_record_folder_contradicts_are_refused(recorded, options, saying):
    done = run("replay", recorded[0], *options)
    assert done.returncode == 2 and saying in done.stderr


def test_a_record_folder_without_all_of_its_sound_is_refused_at_once(recorded, tmp_path):
    folder = shutil.copytree(recorded[0], tmp_path / "copy")
    (folder / "sitting-2.wav").unlink()
    done = run("replay", folder, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "sitting-2.wav does not exist" in done.stderr
