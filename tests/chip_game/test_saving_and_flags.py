"""A chip game on the disk, and what the command line refuses before it loads a model."""

import random
import re

import pytest

from benchmarks.chip_simulation import random_setup, sensible_move
from judge import InputError
from judge.cli._app import app
from judge.games._moves import Undo
from judge.games._sides import Side
from judge.games.chips._history import History
from judge.table._event_feed import EventFeed
from judge.table._journal import Journal, read_journal
from judge.table._saved_game import SavedGame, resumable
from judge.table._storage import StorageError
from judge.table._table import Update
from tests.chip_game.driver import Table
from tests.conftest import run
from tests.sounds import path_of
from tests.stored import FORMAT_1 as SONG_GAME
from tests.stored import FORMATS, resumed

DECK = "Chip,Category,Points,Prompt,Answers\n1,Panto-Mime,1,Cat,\n"
NO_MODEL = ("--model", "no-such-model")  # so that its message would show if a model were looked for first


@pytest.fixture
def log(home):
    path = home / "games" / "0001-2026-12-25" / "game.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes((FORMATS / "chips-1.jsonl").read_bytes())
    return path


@pytest.fixture
def refuses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.csv").write_text(DECK)

    def refuses(arguments, saying):
        words = [str(path_of("um")) if each == "SOUND" else each for each in arguments.split()]
        with pytest.raises(InputError, match=re.escape(saying)):
            app([*words, *NO_MODEL], standalone_mode=False)

    return refuses


def test_format_1_opens_with_each_of_the_chip_games_moves_in_it(log):
    before = log.read_bytes()
    assert resumable() == (log.parent.name, (Side("Reds", ("Ann", "Zoë")), Side("健太たち")), 3, "chips")
    with resumed() as saved:
        game, story = saved.history.game, [event.text for event in saved.story]
    assert game.scores == {"Reds": (23, 12), "健太たち": (0, 0)}
    assert (game.phase, game.turn.giver, game.turn.words_used, game.timers.steal_seconds) == (
        "spin",
        "Zoë",
        3,
        15,
    )
    assert {"Foul! The table calls it.", "Overturned: it counts."} <= set(story)
    assert log.read_bytes() == before


@pytest.mark.parametrize("seed", range(3))
def test_any_game_comes_back_as_it_was_with_its_story_and_its_undo(seed):
    history, rng = History.begin(setup := random_setup(seed)), random.Random(seed)
    saved, story = SavedGame.create(setup), list(history.events)
    while history.game.phase != "over" and saved.move_count < 60:
        history = history.after(move := sensible_move(history.game, rng))
        saved.append(move)
        story += history.events
    saved.close(finished=False)
    with resumed() as again:
        assert (again.history.game, again.story) == (history.game, story)
        assert again.history.after(Undo()).game == history.after(Undo()).game


def test_a_move_of_the_other_game_is_damage(log):
    Journal.create(log, [*read_journal(log).records, {"type": "Call", "word": "moon"}]).close()
    with pytest.raises(StorageError, match="'Call' record cannot be understood"):
        SavedGame.resume()


def test_the_events_add_up_to_the_score_when_chips_are_taken_back():
    table, events = Table().win().dispute(counts=False).run_out().run_out().win(), []
    EventFeed(events.append, family=True).watch(Update(table.game, table.events))
    assert [each["type"] for each in events] == [
        *("ruling", "chips_won", "challenge", "overturned", "chips_lost"),
        *("time_up", "time_up", "ruling", "chips_won"),
    ]
    won, lost, again = (each for each in events if "chips" in each)
    assert lost == won | {"type": "chips_lost", "at_s": lost["at_s"]}
    assert table.game.scores == {"Reds": (0, 0), "Blues": (again["points"], again["chips"]), "Greens": (0, 0)}


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("replay SOUND --game chips --players A,B --deck none.csv", "none.csv does not exist"),
        ("play --deck good.csv", "--deck is for the chip game"),
        ("play --game chips --no-cards", "The chip game has no cards"),
        ("play --game chips --players A,B,C,D,E", "2 to 4 players or teams, not 5"),
        ("replay SOUND --game chips --players Reds=Ann,Blues", "A team needs two players or more"),
        ("replay SOUND --game chips", "--players Reds=Ann+Bo,Blues=Cy+Di"),
        ("play --game cards", "Choose from: songs, chips."),
        ("play --terminal --input SOUND --resume --game songs", "is the chip game. Leave --game out."),
        ("play --terminal --input SOUND --resume --deck good.csv", "another deck, which it holds"),
        ("play --terminal --input SOUND --resume --players A,B", "played by Reds=Ann+Zoë,健太たち"),
    ],
)
def test_flags_that_make_no_game_are_refused_before_a_model_loads(log, refuses, arguments, saying):
    before = log.read_bytes()
    refuses(arguments, saying)
    assert log.read_bytes() == before


def test_a_deck_is_refused_for_a_saved_song_game(log, refuses):
    log.write_bytes(SONG_GAME)
    refuses("play --terminal --input SOUND --resume --deck good.csv", "is the song game. Leave --deck out.")


def test_a_bad_deck_gives_its_row_and_status_2(tmp_path):
    (tmp_path / "bad.csv").write_text(DECK.replace("Panto-Mime", "Charades"))
    done = run("play", "--game", "chips", "--deck", "bad.csv", *NO_MODEL, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'Row 2 of bad.csv has the unknown category "Charades"' in done.stderr
