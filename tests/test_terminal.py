"""The terminal's keys and screen, on a live party. Rulings are given to it, so that nobody has to sing."""

import os
import re
import signal
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from rich.cells import cell_len

from judge.audio._playback import Playback
from judge.cli.terminal._keyboard import BACKSPACE, DOWN, ENTER, ESCAPE, RIGHT
from judge.cli.terminal._song_controls import SongControls
from judge.games._house_rules import HouseRules
from judge.games.songs import _moves as moves
from judge.games.songs._cards import deck
from judge.table._party import Options, Party
from judge.table._settings import Settings
from lyric_corpus import Songbook, read_songs
from tests.conftest import JUDGE
from tests.players import PATIENCE_S, a_quiet_room, running
from tests.song_game.driver import bad, good, unsure
from tests.sounds import SONGS, save, scene
from tests.terminal import SIZES, Table, flat, open_table

SOCKS, PANCAKES, *_ = (replace(song, lyrics=song.lyrics.split("\n")[0]) for song in read_songs(SONGS))
CROWD = (
    "Bartholomew Featherstonehaugh-Cholmondey,[bold red]Ann[/],:smile:,山田太郎と愉快な仲間たちの合唱団,"
    "Ωμέγα,Жанна,مريم,The Extraordinarily Loud Reds=Di+Ed,🎤🎤🎤,Zoë"
)


@pytest.fixture
def table(ears, home_with_songs, tmp_path):
    with open_table(ears, tmp_path) as table:
        yield table


def test_a_teams_number_again_says_which_member_sang(table):
    table.begin("Ann,Reds=Cy+Di,Bo").score(good(SOCKS), "2").shows("Round 2")
    moved_to = table.positions
    table.press("2").shows("Singer Cy").press("2").shows("Singer Di")
    assert ([each.singer for each in table.party.game.named], table.positions) == (["Di"], moved_to)


def test_a_game_is_played_to_its_winner_by_keys_and_one_more_plays_again(table):
    table.begin(real_dice=True, board_steps=9).shows("▶ Ann, say “The trigger word is …”")
    table.press(ENTER, *"mooo", BACKSPACE).shows("▶ The trigger word: moo▏").press("n", ENTER)
    table.shows("MOON", "█").sing(unsure(SOCKS)).shows("ASK THE TABLE", "Default it counts, in")
    table.press("y").shows("▶ Who sang?").type(ENTER, "umbrella").shows("First, who sang?")
    table.press("7").shows("Choose a number from 1 to 3.")
    table.press("3").shows("▶ Cy, roll both dice").type("1", "3").shows("The total must be from 2 to 12.")
    table.type("1", "2").shows("Cy moves to Finish.", "9/9", "The Moon in Yellow Socks (Cy, round 1)")
    table.shows("rock-paper-scissors").press("2").shows("The Challenge", "▶ Bo, to stump the Leader")
    table.call().sing(good(PANCAKES)).shows("Cy won!", "WINS", "▶ Press Enter to play again")
    table.press(ENTER).shows("The opening roll", "▶ Ann, roll both dice")
    assert [pawn.name for pawn in table.party.game.playing] == ["Ann", "Bo", "Cy"]


def test_a_challenge_shows_its_evidence_and_can_be_undone_and_redone(table):
    table.begin().call().sing(bad(PANCAKES)).shows("Pancakes").sing(bad(SOCKS)).shows("Song The Moon in")
    table.press("c").shows("(in dispute)", "s before the buzzer", "Again NO", "google.com/search?q=The+moon")
    table.press(RIGHT).shows("Song Pancakes for the Moon")
    table.type("s", "No Such Song").shows("Named No Such Song. I can't find its words")
    table.type("s", "umbrella for a whale").shows("Named Umbrella for a Whale, by The Singing Judge")
    table.press("y").shows("Overturned: it counts.", "Settled it counts", "▶ Who sang?")
    table.press("2").shows("Bo scores!", "Umbrella for a Whale (Bo, round 1)")
    moved = table.positions
    assert table.press("u").shows("Undone: Bo scores!", "▶ Who sang?").positions == [0, 0, 0]
    assert table.press("r").shows("Redone").positions == moved != [0, 0, 0]
    table.press("o").shows("1 Umbrella for a Whale").type("", "1").shows("There is no take to play.")


def test_the_other_keys(table):
    table.begin().press("x").shows("To type a word, press Enter first.")
    table.press("r").shows("There is nothing to redo.").press("k").shows("Ann has no card to play.")
    table.type("+", "ann").shows("is there twice").type("+", "Di").shows("Di joins", "4 Di ●")
    table.type("-", "1").shows("Ann leaves the game.", "1 Bo ●", "▶ Bo, say")
    table.press("d").shows("▶ Bo, quick!", "█").press(" ").shows("(paused)").press(" ").shows("Play on!")
    word = re.search(r"^2  (\w+)", table.press("i").screen(), re.MULTILINE)[1]
    table.press("2").shows(word.upper()).press("g").shows("Only a proof or a card of your own can be passed.")
    table.press("e", "n", "q", ESCAPE).shows(word.upper()).press("e", "y").shows("Game over")
    assert not table.terminal.controls.wants_to_quit
    assert table.press("q", "y").terminal.controls.wants_to_quit


def test_settings_are_changed_in_the_game_and_remembered(table):
    table.begin().shows("muted").press("m").shows("My sound is on.").press("m")
    table.type("h", "1").shows("(5 to 60)").type("", "4").shows("from 5 to 60").type("", "45")
    table.shows("1 45 Seconds in which").type("", "8").shows("8 on Speaking").press(ESCAPE)
    contest = table.call().party.game.contest
    assert contest.buzzer_s - contest.starts_s == pytest.approx(45)
    kept = Settings.load()
    assert (kept.rules.clock_seconds, kept.rules.speech_counts, kept.sound) == (45, True, False)


def test_a_list_gives_way_to_the_game_but_a_half_typed_word_stays(table):
    table.begin().press("?").shows(*(flat(meaning) for _, meaning in SongControls.help))
    assert "↓ more" in table.screen(40, 16) and "Quit" not in table.screen(40, 16)
    assert "Quit" in table.press(*[DOWN] * len(SongControls.help)).screen(40, 16)
    table.party.tap(moves.Call("moon"))
    table.shows("MOON", "1 Ann").press(ENTER, *"umb").sing(good()).shows("YES", "The trigger word: umb▏")


def test_a_card_that_acts_at_once_can_be_read_in_full(table):
    card = next(card for card in deck() if card.is_kept)
    table.begin(card=card).score(good(), "2").shows(card.text, "Tunesmith ♪", "“Judge, card”")
    table.press("k").shows(f"Bo plays {card.title}!")


def test_a_sung_card_has_its_own_word_and_clock_and_can_be_passed(table):
    card = next(card for card in deck() if card.kind == "sprint")
    table.begin(card=card).score(good(), "2").shows("CARD for Bo", card.text, card.words[0].upper(), "g pass")
    assert "YES" not in table.screen()
    table.press("g").shows("No luck with the card.")


def test_ten_names_of_any_kind_fit_any_window(table):
    def check(next_step):
        for width, height in SIZES:
            lines = table.shows(next_step).screen(width, height).split("\n")
            assert len(lines) == height and max(map(cell_len, lines)) <= width
            assert next_step[:15] in flat(" ".join(lines[height // 2 :])) and "? all keys" in lines[-1]
        for name in ("1 Bartholo", "2 [bold re", "3 :smile:", "4 山田太郎", "7 مريم", "0 Zoë"):
            assert name in table.screen()

    table.begin(CROWD)
    check("▶ Bartholomew Featherstonehaugh-Cholmondey, say")
    table.call()
    check("▶ Anyone but Bartholomew")
    table.sing(good(SOCKS))
    check("▶ Who sang?")
    assert "0 Zoë" in table.screen(40, 16)
    table.press("0").shows("Zoë scores!").press("c").shows("Again YES", "Google")
    check("▶ Does it count?")
    assert len(table.screen(1, 1)) == 1


def test_a_name_that_the_judge_cannot_hear_goes_by_its_number(table):
    table.begin("Ann,Жанна,Cy").call().sing(good()).shows("“Judge, player 2”")


def test_the_family_setting_masks_all_that_is_shown_but_names(table):
    song = replace(SOCKS, title="Shitty Socks", lyrics="my shit socks are on the moon")
    table.begin("Dick,Bo,Cy").press(ENTER, *"shit").shows("s***▏").press(ENTER).shows("S***", "1 Dick")
    table.sing(good(song)).shows("Who sang?").press("2").shows("S***** Socks (Bo").press("c").shows(
        "Again YES"
    )
    screens = [table.screen(120, 40), table.press("o").screen(120, 40)]
    assert not any("shit" in screen.lower() for screen in screens)
    table.press(ESCAPE).type("h", "11").press(ESCAPE).shows("SHIT", "Song Shitty Socks")


def test_the_screen_stays_up_when_a_recording_ends(ears, home_with_songs, tmp_path):
    source, options = Playback(save(tmp_path / "short.wav", scene(0.3))), Options(attended=False)
    with Songbook() as songbook, Party(source, songbook, Settings(sound=False), options, ears) as party:
        Table(party).begin().shows("▶ The recording has ended.", "1 Ann")


class Window:
    """A pseudo-terminal, of which the latest thing drawn is kept."""

    def __init__(self):
        import pty

        self._ours, self.theirs = pty.openpty()
        self._output = b""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(OSError):
            while block := os.read(self._ours, 65536):
                self._output += block

    def shows(self, *expected):
        def latest():
            frames = re.split(r"\x1b\[H|\x1b\[\?1049l", self._output.decode(errors="replace"))
            return flat(re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", frames[-1]))

        give_up = time.monotonic() + PATIENCE_S
        while not all(words in (screen := latest()) for words in expected):
            assert time.monotonic() < give_up, screen
            time.sleep(0.05)
        self.screen = screen
        return self

    def type(self, keys):
        os.write(self._ours, keys.encode())
        return self

    def judge(self, *arguments):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        size = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
        command = [*JUDGE, "play", "--terminal", "--model", "base", *arguments]
        return running(command, env=os.environ | size, **streams)


def test_a_first_game_outlasts_an_unplugged_microphone_and_ctrl_c(judge, sound_server, home_with_songs):
    Settings(rules=HouseRules(clock_seconds=60)).save()
    window = Window()
    with a_quiet_room(), window.judge() as process:
        window.shows("Names:").type("Ann, Bo\n").shows("not 2").type("Ann, Bo, Cy\n")
        window.shows("Fetch lyrics?").type("n\n").shows("The microphone", "Enter go on").type("\r")
        window.shows("Practice", "g skip").type("g").shows("Round 1").type("\rmoon\r").shows("MOON")

        sound_server.kill()
        left = re.search(r" (\d+) s", window.shows("(paused)", "▶ Plug the microphone in again").screen)[1]
        time.sleep(2)  # with the game's time running on
        window.shows("(paused)", "no microphone", f" {left} s", "? all keys")
        with running([*sound_server.args, "--use-pid-file=no"], stderr=subprocess.DEVNULL):
            window.shows("Play on!", "MOON", "sing five words").type("\x03")
            assert process.wait(PATIENCE_S) == 128 + signal.SIGINT
            window.shows("The game is saved. Go on with: judge play --terminal --resume")
            with window.judge() as process:
                window.shows("did not finish their game").type("\n").shows("Round 1", "MOON").type("qy")
                assert process.wait(PATIENCE_S) == 0
    assert Settings.load().has_practised
