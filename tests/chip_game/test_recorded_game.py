"""Whole chip games, heard by real Whisper. Three synthetic voices play all the parts."""

import json

import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.games._house_rules import HouseRules
from judge.games._moves import Pause, Reopen, Resume, Undo
from judge.games._sides import parse_sides
from judge.games.chips._moves import SEATS, Foul, Spin, Timers
from judge.table._deck_file import deck_from_bytes
from judge.table._event_feed import EventFeed
from judge.table._new_game import new_game
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from tests.conftest import run
from tests.players import said
from tests.replays import RULING_FIELDS, outline, printed, sit
from tests.sounds import path_of, save, scene

SEED = 6167  # plays for chips 2, 4, 6 and 7, then for 5 and 1 together, and last for 3
DECK = """Chip,Category,Points,Prompt,Answers
1,Hum Along,5,Pancakes for the Moon,
2,Panto-Mime,1,Elephant,
3,Panto-Mime,2,Pony,
4,Motor Mouth,2,Umbrella,brolly
5,Motor Mouth,1,Ladder,
6,Big Question,3,Name 2 pets,dog/puppy;cat/kitten;rabbit/bunny;hamster;parrot
7,7 Words,4,Banana,
"""
SPIN_S = 10


@pytest.fixture
def flags(home_with_songs, tmp_path):
    Settings(timers=Timers(least_spin_seconds=SPIN_S, most_spin_seconds=SPIN_S), sound=False).save()
    (deck := tmp_path / "ours.csv").write_text(DECK)
    return "--game", "chips", "--players", "Reds,Blues", "--seed", SEED, "--deck", deck


def turn(giver, *parts):
    """A name is a recording of what was said."""
    lines = (said(each) if isinstance(each, str) else each for each in parts)
    return scene(1, said(f"chips_go_{giver}"), 1, *lines, 1.5)


def test_a_game_with_every_category_a_steal_a_foul_and_a_dispute_replays_to_its_score(flags, tmp_path):
    rabbit = said("chips_rabbit")
    until_the_steal_s = SPIN_S - len(rabbit) / SAMPLE_RATE
    recording = scene(
        turn("cori", "chips_horse", 1, "chips_elephant"),
        turn("john", "chips_rain_clue", 2, "chips_umbrella"),
        turn("cori", rabbit, until_the_steal_s, "chips_pets"),
        turn("ljspeech", "chips_fruit_clue", 1, "chips_banana"),
        turn("cori", scene("hum"), 1, "chips_title"),
        turn("cori", "chips_horse", 1.5, "judge_challenge", 1.5, "judge_yes"),
    )
    events = printed(run("replay", save(tmp_path / "game.flac", recording), *flags, "--json"))

    assert outline(events) == [
        *("ruling ok Reds", "chips_won Reds"),
        *("ruling foul Blues", "ruling ok Reds", "chips_won Reds"),
        *(
            "ruling ok Reds",
            "time_up",
            "ruling said_before Blues",
            *["ruling ok Blues"] * 2,
            "chips_won Blues",
        ),
        *("ruling ok Blues", "chips_won Blues"),
        *("ruling ok Reds", "chips_won Reds"),
        *("challenge", "overturned", "chips_won Blues", "game_over"),
    ]
    won = [(each["chips"], each["points"]) for each in events if each["type"] == "chips_won"]
    assert won == [(1, 1), (1, 2), (1, 3), (1, 4), (2, 6), (1, 2)]
    assert events[-1]["winners"] == ["Reds"]  # nine points each, and four chips to three
    assert all(each.keys() >= RULING_FIELDS for each in events if each["type"] == "ruling")


def test_a_recorded_game_with_taps_and_two_sittings_replays_to_the_same_events(ears, songbook):
    events, deck = [], deck_from_bytes(DECK.encode(), "ours")
    feed = EventFeed(events.append, family=True)
    setup = new_game(parse_sides("Reds=Ann+Bo,Blues", SEATS), HouseRules(), "chips", seed=SEED, deck=deck)
    first = (turn("cori", "chips_elephant"), Spin(), scene(1), Foul(), scene(0.5), Undo(), Pause())
    sit(saved := SavedGame.create(setup), ears, songbook, feed.watch, *first)
    second = (Reopen(True), Resume(), scene(0.5), Foul(), scene(1, said("chips_umbrella"), 1.5))
    sit(SavedGame.resume(), ears, songbook, feed.watch, *second)

    fouls = ["ruling foul Blues"] * 2
    assert outline(events) == ["ruling ok Reds", "chips_won Reds", *fouls, "ruling ok Reds", "chips_won Reds"]
    assert printed(run("replay", saved.folder, "--json")) == json.loads(json.dumps(events))
    done = run("replay", saved.folder, "--game", "songs")
    assert done.returncode == 2 and "is the chip game. Leave --game out." in done.stderr


def test_without_a_screen_the_item_is_printed_only_once_its_turn_is_over(flags, tmp_path):
    recording = save(tmp_path / "turn.wav", turn("cori", "chips_elephant"))
    done = run("play", "--terminal", "--input", recording, "--model", "base", *flags)
    before, after = done.stdout.split("YES: That's it!")
    assert "Panto-Mime for Reds." in before and "lephant" not in before + done.stderr
    assert "It was “Elephant”." in after and "Motor Mouth for Blues." in after
    assert done.returncode == 0 and "mbrella" not in done.stdout + done.stderr


def test_a_recording_with_no_game_says_so(flags, tmp_path):
    done = run("replay", path_of("hum"), *flags, "--model", "base", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "hum.ogg has no game in it: nobody says “Judge, go”" in done.stderr
