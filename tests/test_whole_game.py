"""A whole game by voice, with real Whisper. The virtual microphone hears the judge too, at full volume."""

import json
import shutil
import signal
from itertools import count
from pathlib import Path

import numpy as np

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._clip import stream_clip
from judge.games._chance import dice, shuffled
from judge.games.songs._cards import deck
from judge.games.songs._history import History
from judge.table._event_feed import EventFeed
from judge.table._saved_game import LOG, read_log
from judge.table._table import Update
from tests.conftest import require, run
from tests.players import PATIENCE_S, a_game, a_quiet_room, running, said
from tests.sounds import sound

CLOCK_S = 5
CLEF, FINISH = 5, 7
AFTER_THE_WORD_S = 0.4  # the silence at the end of an announcement's recording


def lucky_seed():
    """Bob lands on the clef and draws a dare, and later goes back only a little. Ann rolls to Finish."""

    def suits(seed):
        first, back, last = (sum(dice(seed, roll, 2)) for roll in range(3))
        card = shuffled(deck(), seed, "deck", 0)[0]
        return first == CLEF and card.kind == "dare" and back < CLEF and last >= FINISH

    return next(filter(suits, count()))


def play(players):
    players.read("▶ Ann, say")
    players.sound(said("word_moon"), 1.2, "in_time")
    players.read("YES", "▶ Who sang?")
    players.sound(said("judge_bob"))
    players.read(f"Bob moves to {CLEF}.", "A card for Bob", "▶")
    players.sound(said("judge_no"))

    players.read("The table says no.", "▶ Bob, say")
    players.sound(said("word_moon"), 1.2, "again")
    players.read("was sung by Bob in round 1", "Stumped! Bob, prove it.", "Bob couldn't prove it.")

    # An "um" before the buzzer holds no place. It does keep the judge from talking over the latecomer.
    players.read("Bob goes back", "▶ Carol, say")
    um = sound("um")[: round(0.7 * SAMPLE_RATE)]
    players.sound(said("word_pancake"), CLOCK_S - AFTER_THE_WORD_S - 0.4, um, 0.4, "other_song")
    players.read("A foul at Start! Carol sits out", "▶ Ann, say")
    players.sound(said("judge_challenge"))
    players.read("Challenge!", "▶ Does it count?")
    players.sound(said("judge_yes"))
    players.read("Overturned: it counts.", "▶ Who sang?")
    players.sound(said("judge_ann"))

    players.read("Ann moves to Finish.", "▶ Carol, to stump the Leader")
    players.sound(said("word_snail"), 1.2, "no_trigger")
    players.read("Ann wins!", "▶ Ann won!")


def saved_events(folder):
    setup, moves = read_log(folder / LOG)
    events = []
    feed = EventFeed(events.append, family=True)
    for history in History.begin(setup).through(moves):
        feed.watch(Update(history.game, history.events))
    feed.flush()
    return json.loads(json.dumps(events))


def gist(event):
    return " ".join(str(event[name]) for name in ("type", "word", "reason", "side") if event.get(name))


def untimed(events):
    """How long a ruling took is the one thing that depends on the machine."""
    return [{name: value for name, value in event.items() if name != "seconds"} for event in events]


def loud_seconds(samples):
    tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
    return (tenths.std(axis=1) > 0.01).sum() / 10


def test_a_whole_game_is_played_by_voice_and_its_record_replays_to_the_same_events(
    judge, sound_server, home_with_songs, tmp_path
):
    require(shutil.which("espeak-ng"), "espeak-ng, for the judge's voice")
    for setting in (("clock_seconds", CLOCK_S), ("board_steps", FINISH)):
        assert run("settings", *setting).returncode == 0
    room = tmp_path / "room.raw"
    with (
        a_quiet_room(),
        running(["parec", "--raw", "--format=float32le", f"--rate={SAMPLE_RATE}", "--channels=1", room]),
        a_game(tmp_path, "--players", "Ann,Bob,Carol", "--seed", lucky_seed(), "--record") as players,
    ):
        play(players)
        players.process.send_signal(signal.SIGINT)
        folder = Path(players.read("The game is recorded in ").partition(" in ")[2])
        players.process.wait(PATIENCE_S)

    events = saved_events(folder)
    assert list(map(gist, events)) == [
        *("trigger moon Ann", "ruling ok Bob", "moved Bob"),
        *("trigger moon Bob", "ruling song_used", "time_up", "time_up", "moved Bob"),
        *("trigger pancake Carol", "time_up", "ruling late", "time_up"),
        *("challenge", "overturned", "moved Ann"),
        *("trigger snail Carol", "ruling ok Ann", "game_over"),
    ]
    assert events[-1]["winners"] == ["Ann"]
    assert not [line for line in players.lines if line.startswith(" " * 7)], "it answered a stray sound"

    # The room held far more sound than the game heard: the rest was the judge's own.
    heard = np.concatenate(list(stream_clip(folder / "sitting-1.wav")))
    assert loud_seconds(np.fromfile(room, "<f4")) > loud_seconds(heard) + 20

    replayed = run("replay", folder, "--json")
    assert replayed.returncode == 0
    assert untimed(map(json.loads, replayed.stdout.splitlines())) == untimed(events)
