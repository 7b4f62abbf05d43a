"""Nothing that was shown is lost, and a saved game that cannot be used stays as it was."""

import shutil

import numpy as np
import pytest

from benchmarks.random_player import random_game, random_setup
from judge.audio._takes import Take
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.games.songs._state import Singing
from judge.table._journal import Journal, read_journal
from judge.table._record import Conditions, read_sittings
from judge.table._saved_game import SavedGame, resumable
from judge.table._storage import StorageError
from judge.table._table import Table, Update
from judge.table._teacher import Teacher
from lyric_corpus import Songbook
from tests.conftest import run
from tests.sounds import path_of, save, scene
from tests.stored import FORMAT_1, FORMATS, disk_full_after, resumed

LINES = FORMAT_1.splitlines(keepends=True)
TAKE = Take(16_000, np.full(1_600, 0.25, np.float32))


def begin_another():
    saved = SavedGame.create(random_setup(0))
    saved.append(moves.Call("moon"))
    saved.close(finished=False)


def resume_in_a_process(recording=None, **options):
    hearing = ("--input", recording or path_of("um"), "--model", "base")
    return run("play", "--terminal", "--resume", *hearing, **options)


@pytest.fixture
def log(home):
    path = home / "games" / "0001-2026-12-25" / "game.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes(FORMAT_1)
    return path


def test_format_1_opens_with_every_kind_of_move_in_it(log):
    sides = (Side("Ann"), Side("Reds", ("Bob", "Zoë")), Side("健太"))
    assert resumable() == (log.parent.name, sides, 5, "songs")
    with resumed() as saved:
        game, story = saved.history.game, [event.text for event in saved.story]
    assert [(pawn.position, pawn.sitting_out) for pawn in game.playing] == [(0, False), (8, False), (0, True)]
    assert (game.phase, game.tunesmith, game.contest.wanted.words) == (Singing(), "Ann", ("moon",))
    assert (game.rules.clock_seconds, game.pawn("Ann").side.pawn) == (20, 3)
    assert [(used.song and used.song.title, used.side) for used in game.ledger] == [
        ("The Moon in Yellow Socks", "Reds"),
        (None, "Reds"),
    ]
    assert "Reds plays Radio Edit!" in story
    assert log.read_bytes() == FORMAT_1


def test_format_1_of_a_recorded_sitting_opens():
    (recorded,) = read_sittings(FORMATS)
    assert (recorded.sitting.start, recorded.sitting.model) == (16_000, "base")
    assert recorded.inputs[:2] == [
        (16_000, Conditions((4, "Umbrella for a Whale"), has_larger_model=False)),
        (16_000, moves.Roll(11)),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_any_game_comes_back_as_it_was_with_its_story_and_its_undo(seed):
    setup = random_setup(seed)
    saved, story = SavedGame.create(setup), list(History.begin(setup).events)
    for move, history in random_game(setup):
        saved.append(move)
        story += history.events
    saved.close(finished=False)
    with resumed() as again:
        assert (again.history.game, again.story) == (history.game, story)
        assert again.history.after(moves.Undo()).game == history.after(moves.Undo()).game


def test_a_move_is_on_disk_before_it_is_shown(log):
    seen = []
    with resumed() as saved:
        watchers = [lambda update: seen.append(read_journal(log).records[-1]["type"])]
        Table(saved.history, saved.takes, saved.append, watchers).make(moves.Pause())
    assert seen == ["Pause"]


def test_a_command_that_makes_no_sense_is_answered_and_not_saved(log):
    updates = []
    with resumed() as saved:
        Table(saved.history, saved.takes, saved.append, [updates.append]).make(moves.Resume())
    assert [(update.answer, update.events) for update in updates] == [("The game is not paused.", ())]
    assert log.read_bytes() == FORMAT_1


def test_resuming_retells_the_game_and_plays_on(log, home_with_songs, tmp_path):
    done = resume_in_a_process(save(tmp_path / "more.wav", scene(1, "other_song", 1.5)))
    assert done.returncode == 0
    before, after = done.stdout.split("健太 cannot score now")
    assert "Reds moves to 8." in before and "Pancakes for the Moon" in after
    assert log.read_bytes().startswith(FORMAT_1)
    with resumed() as saved:
        assert saved.history.game.ledger[-1].song.title == "Pancakes for the Moon"


@pytest.mark.parametrize("tail", [LINES[-1][:1], LINES[-1][:-2], LINES[-1][:20] + bytes(99), bytes(99)])
def test_a_line_that_a_crash_cut_short_is_dropped_and_the_game_goes_on(log, tail):
    log.write_bytes(b"".join([*LINES[:-1], tail]))
    with resumed() as saved:
        saved.append(moves.Name("健太", at_s=saved.history.game.now_s))
    assert log.read_bytes() == FORMAT_1


@pytest.mark.parametrize(
    "data", [FORMAT_1[:-1], FORMAT_1.replace(b"\n", b"\r\n"), FORMAT_1.decode().encode("utf-16")], ids=len
)
def test_a_game_that_an_editor_saved_goes_on(log, data):
    log.write_bytes(data)
    with resumed() as saved:
        saved.append(moves.Pause())
    with resumed() as saved:
        assert (saved.move_count, saved.history.game.is_paused) == (len(LINES) - 1, True)


DAMAGE = {
    "empty": (b"", "is empty"),
    "not text": (bytes(range(256)), "not a text file"),
    "another file": (b'{"title": "A song"}\n', "does not begin as a saved game does"),
    "cut in the header": (LINES[0][:20], "does not begin as a saved game does"),
    "cut in the players": (LINES[0] + LINES[1][:200], "has no players"),
    "a changed roll": (FORMAT_1.replace(b'"total": 11', b'"total": 12'), "line 3 is not as it was written"),
    "a lost line": (b"".join(LINES[:9] + LINES[10:]), "line 10 is not"),
    "a doubled line": (b"".join([*LINES, LINES[-1]]), f"line {len(LINES) + 1} is not"),
    "a spoilt last line": (FORMAT_1[:-9] + b"\n", f"line {len(LINES)} is not"),
    "newer": (FORMAT_1.replace(b'"version": 1', b'"version": 2'), "format 2, from a newer singing-judge"),
}


@pytest.mark.parametrize(("data", "saying"), DAMAGE.values(), ids=DAMAGE)
def test_an_unusable_game_is_named_with_its_fault_and_left_alone(log, data, saying):
    log.write_bytes(data)
    with pytest.raises(StorageError, match=saying):
        resumable()
    with pytest.raises(StorageError, match=saying) as raised:
        SavedGame.resume()
    assert str(log) in str(raised.value) and log.read_bytes() == data
    log.write_bytes(FORMAT_1)
    SavedGame.resume().close(finished=False)  # the refusal kept no lock


@pytest.mark.parametrize(
    ("record", "saying"),
    [
        ({"type": "Yodel"}, "'Yodel' record cannot be understood"),
        ({"type": "Roll", "total": "many"}, "'Roll' record cannot be understood"),
        ({"type": "Resume"}, "its moves do not make a game"),
    ],
)
def test_a_whole_line_that_makes_no_sense_is_damage_too(log, record, saying):
    Journal.create(log, [*read_journal(log).records, record]).close()
    data = log.read_bytes()
    with pytest.raises(StorageError, match=saying):
        SavedGame.resume()
    assert log.read_bytes() == data


def test_a_second_judge_is_turned_away(log):
    with resumed():
        done = resume_in_a_process()
    assert done.returncode == 2 and "Another judge is running this game" in done.stderr
    assert log.read_bytes() == FORMAT_1


def test_bad_names_leave_the_saved_game_to_be_resumed(log):
    done = run("play", "--terminal", "--players", "Ann,,Cy", "--input", path_of("um"))
    assert done.returncode == 2 and "One of the names is empty" in done.stderr
    assert resumable().id == log.parent.name


def test_a_move_that_a_full_disk_cannot_hold_is_not_shown_and_can_be_made_later(log):
    updates = []
    with resumed() as saved:
        table = Table(saved.history, saved.takes, saved.append, [updates.append])
        with disk_full_after(len(FORMAT_1) + 10), pytest.raises(StorageError, match="the disk is full"):
            table.make(moves.Pause())
        assert (updates, table.game.is_paused, log.read_bytes()) == ([], False, FORMAT_1)
        table.make(moves.Pause())
    with resumed() as saved:
        assert saved.history.game.is_paused


def test_a_full_disk_stops_a_running_judge_with_a_message(log, home_with_songs, judge):
    pytest.importorskip("resource", reason="needs a limit on the size of files")
    # Longer than the songbook's working files, which the same limit applies to.
    Journal.create(log, [*read_journal(log).records, *[{"type": "Read", "seconds": 0}] * 2000]).close()
    data = log.read_bytes()
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, [{len(data) + 10}] * 2)"
    done = resume_in_a_process(prelude=f"import resource, sys; sys.dont_write_bytecode = True; {limit}")
    assert done.returncode == 2
    assert "the disk is full" in done.stderr and "judge play --resume" in done.stderr
    assert log.read_bytes() == data


def test_a_new_game_that_cannot_be_saved_leaves_the_last_one_whole(log):
    with resumed() as saved:
        saved.takes.keep(1, TAKE)
    with disk_full_after(100), pytest.raises(StorageError, match="the disk is full"):
        SavedGame.create(random_setup(0))
    assert list(log.parents[1].iterdir()) == [log.parent]
    assert saved.takes.of(1).start == TAKE.start


def test_the_last_game_is_the_one_resumed_whatever_the_date_and_whatever_lies_beside_it(log):
    shutil.copytree(log.parent, log.parents[1] / "backup")
    log.parent.rename(log.parents[1] / "9999-2999-01-01")
    newest = SavedGame.create(random_setup(0))
    newest.close(finished=False)
    with resumed() as saved:
        assert saved.folder == newest.folder


def test_a_recording_with_no_game_in_it_leaves_the_last_one_whole(log, judge):
    with resumed() as saved:
        saved.takes.keep(1, TAKE)
    done = run("play", "--terminal", "--players", "X,Y,Z", "--input", path_of("um"), "--model", "base")
    assert (done.returncode, "um.ogg has no game in it" in done.stderr) == (2, True)
    assert (resumable().id, saved.takes.of(1).start) == (log.parent.name, TAKE.start)


def test_resuming_with_other_players_is_refused(log):
    done = run("play", "--terminal", "--resume", "--players", "X,Y,Z", "--input", path_of("um"))
    assert (done.returncode, "Leave --players out" in done.stderr, log.read_bytes()) == (2, True, FORMAT_1)


def test_a_finished_game_is_not_offered_again(log):
    SavedGame.resume().close(finished=True)
    assert resumable() is None
    with pytest.raises(StorageError, match="no unfinished game"):
        SavedGame.resume()


@pytest.mark.parametrize("is_recorded", [False, True])
@pytest.mark.parametrize("is_finished", [False, True])
def test_takes_last_as_long_as_their_game_unless_it_is_recorded(log, is_recorded, is_finished):
    if is_recorded:
        shutil.copy(FORMATS / "sitting-1.jsonl", log.parent)
    saved = SavedGame.resume()
    saved.takes.keep(1, TAKE)
    begin_another()
    assert np.array_equal(saved.takes.of(1).samples, TAKE.samples)  # it is still being played
    saved.close(finished=is_finished)
    if not is_finished:
        begin_another()
    assert (saved.takes.of(1) is not None) == is_recorded


def test_a_lesson_survives_a_crash_once_and_goes_with_an_undo(log):
    with Songbook() as songbook, resumed() as saved:
        Teacher(songbook, saved.history.game)
        teacher = Teacher(songbook, saved.history.game)
        assert [song.lyrics for song in songbook.taught()] == [
            "Seven hungry tigers drove my car around the moon"
        ]
        history = saved.history
        while len(history.game.ledger) > 1:
            history = history.after(moves.Undo())
        teacher.watch(Update(history.game, history.events))
        assert songbook.taught() == []
