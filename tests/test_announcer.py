"""The judge's sounds and voice. The speaker is real, and the test is its sound card and its clock."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._playback import Playback
from judge.audio._speech import say
from judge.audio._takes import Take
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.chips._moves import GotIt, Hear, Spin, Timers
from judge.games.chips._said import Said
from judge.games.songs import _moves as moves
from judge.games.songs._attempts import attempt_id
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from judge.games.songs._history import History
from judge.table import _announcer
from judge.table._announcer import Announcer
from judge.table._new_game import new_game
from judge.table._settings import Settings
from judge.table._table import Table, Update
from judge.table._takes import KeptTakes
from tests.chip_game import driver as chips
from tests.conftest import require
from tests.song_game.driver import bad, good, unsure
from tests.sounds import path_of, tone

BEAT_S = 0.05
TAKE_S = 2


class Stage:
    def __init__(self, folder, said, players="Ann,Bo,Cy", cards=(), history=None, **rules):
        setup = new_game(parse_sides(players), HouseRules(clock_seconds=8, **rules), seed=1)
        setup = replace(setup, deck=cards, board=Board(40, tuple(range(1, 13)) if cards else ()))
        self.table = Table(history or History.begin(setup), KeptTakes(folder / "takes"))
        self.source = Playback(path_of("talk"))  # never played: only its speaker is used
        self.speaker = self.source.speaker
        self.speaker._set_rate(SAMPLE_RATE)
        self.now_s, self.settings = 0.0, Settings()
        self.announcer = Announcer(
            self.table, self.source, lambda: self.now_s, lambda: self.settings, self.do
        )
        self.table.watchers.append(self.announcer.watch)
        self.said = said  # all that was put into words
        self.cues = []  # each with its time, to the nearest half second
        self.talking_s, self.loud_s = [], []

    def do(self, *given):
        for move in given:
            self.table.make(replace(move, at_s=self.now_s))
        return self

    def sing(self, ruling):
        ruling = replace(ruling, onset_s=self.now_s)
        self.table.takes.keep(attempt_id(ruling), Take(round(self.now_s * SAMPLE_RATE), tone(TAKE_S)))
        return self.wait(TAKE_S).do(moves.Sing(ruling, self.table.game.contest.wanted))

    def wait(self, seconds):
        for _ in range(round(seconds / BEAT_S)):
            before = len(self.speaker.soundings)
            self.now_s = round(self.now_s + BEAT_S, 2)
            self.announcer.prepare()
            self.announcer.beat()
            if (deadline_s := self.table.game.deadline_s) is not None and deadline_s <= self.now_s:
                self.do(moves.Elapse())
            new = self.speaker.soundings[before:]
            self.cues += [(each.cue, round(self.now_s * 2) / 2) for each in new if each.cue]
            self.talking_s += [self.now_s] * self.speaker.is_playing
            frames = np.zeros((round(BEAT_S * SAMPLE_RATE), 1), np.float32)
            self.speaker._mix(frames, len(frames), None, None)
            self.loud_s += [self.now_s] * bool(frames.any())
        return self

    def talked_between(self, start_s, end_s):
        return sum(start_s < at_s <= end_s for at_s in self.talking_s) * BEAT_S

    def mute(self):
        self.settings = replace(self.settings, sound=False)
        return self


@pytest.fixture
def stage(tmp_path, monkeypatch):
    require(shutil.which("espeak-ng"), "espeak-ng, for the judge's voice")
    said = []

    def saying(words):
        said.append(words)
        return say(words)

    monkeypatch.setattr(_announcer, "say", saying)
    return lambda **options: Stage(tmp_path, said, **options)


def test_a_clock_has_a_start_sound_five_ticks_and_a_buzzer(stage):
    table = stage().do(moves.Call("moon")).wait(20)
    race = [("start", 0), *(("tick", at_s) for at_s in range(3, 8)), ("buzzer", 8)]
    assert table.cues == race + [(cue, at_s + 11) for cue, at_s in race]


def test_a_pause_stops_the_ticks_and_the_clock_starts_again_with_its_sound(stage):
    table = stage().do(moves.Call("moon")).wait(2).do(moves.Pause()).wait(10).do(moves.Resume()).wait(6)
    ticks = [("tick", at_s) for at_s in range(13, 18)]
    assert table.cues == [("start", 0), ("start", 12), *ticks, ("buzzer", 18)]


def test_the_delay_count_begins_once_it_has_been_announced(stage):
    table = stage().do(moves.CountDown()).wait(14)
    assert [cue for cue, _ in table.cues] == ["tick"] * 5 + ["buzzer"]
    assert table.cues[-1][1] == pytest.approx(table.talked_between(0, 5) + 10, abs=0.5)
    assert table.said[0] == "Ten seconds, Ann!"


def test_while_the_clock_runs_a_ruling_is_a_sound_and_nothing_is_spoken(stage):
    table = stage().do(moves.Call("moon")).wait(0.5).sing(bad()).do(moves.Redo()).wait(0.5).sing(unsure())
    table.announcer.play_take(None)
    table.wait(2.9)
    assert [cue for cue, _ in table.cues if cue != "tick"] == ["start", "no", "ask"]
    assert not table.talking_s


def test_a_word_that_is_called_while_the_judge_talks_cuts_it_short(stage):
    table = stage().do(moves.Answer(yes=True)).wait(0.5).do(moves.Call("moon")).wait(3)
    assert table.talked_between(0, 0.5) and not table.talked_between(0.5, 3.5)


def test_a_stump_is_announced_in_the_gap_before_the_proof(stage):
    table = stage().do(moves.Call("moon")).wait(19)
    assert table.said[-1] == "Stumped! Ann, prove it."
    assert table.talked_between(0, 19) == table.talked_between(8, 10.5) > 1


def test_what_would_run_into_the_proof_is_left_unsaid(stage):
    table = stage(players="Her Royal Highness Princess Anastasia,Bo,Cy").do(moves.Call("moon")).wait(18)
    assert not table.talking_s


def test_a_score_is_told_in_few_words(stage):
    table = stage().do(moves.Call("moon")).wait(1).sing(good()).wait(3).do(moves.Name("Cy")).wait(5)
    total = table.table.game.pawn("Cy").position
    assert table.said == ["That counts! Who sang?", f"Cy rolls {total}. Bo, call a word."]
    assert table.talked_between(3, 6) > 1 and table.talked_between(6, 11) > 1
    assert ("yes", 3) in table.cues


def test_the_judge_waits_for_a_lull_but_not_for_ever(stage):
    table = stage()
    table.source.is_quiet = False
    table.do(moves.Undo()).wait(2).source.is_quiet = True
    table.wait(3).source.is_quiet = False
    table.do(moves.Undo()).wait(6).source.is_quiet = True
    assert table.wait(3).talked_between(0, 14) == table.talked_between(2, 5) > 0


def test_a_cards_clock_waits_until_the_card_has_been_read_out(stage):
    card = next(card for card in deck() if card.kind == "solo")
    table = stage(cards=(card,)).do(moves.Call("kite")).wait(1).sing(good()).do(moves.Name("Bo"))
    table.source.is_quiet = False
    table.wait(4).source.is_quiet = True
    table.wait(14)
    assert card.text in table.said[-1]
    assert table.talked_between(0, 21) == pytest.approx(len(say(table.said[-1])) / SAMPLE_RATE, abs=0.2)
    assert table.talking_s[-1] < table.table.game.contests[1].starts_s


def test_a_challenge_plays_the_take_and_then_asks(stage):
    table = stage().do(moves.Call("moon")).wait(1).sing(bad()).do(moves.Challenge()).wait(5)
    [played] = [each.played for each in table.speaker.soundings if each.cue is None]
    assert np.corrcoef(played[: TAKE_S * SAMPLE_RATE], tone(TAKE_S))[0, 1] > 0.99
    assert table.said[-1] == "Does it count?" and table.talked_between(3, 8) > TAKE_S + 0.5


def test_muted_the_judge_is_silent_unless_it_is_asked_for_a_take(stage):
    table = stage().mute().do(moves.Call("moon")).wait(1).sing(bad()).wait(18)
    table.do(moves.Challenge()).wait(3).do(moves.Answer(yes=False), moves.EndEarly()).wait(3)
    assert not table.loud_s and not table.said
    table = stage().mute().do(moves.Call("moon")).wait(1).sing(good())
    table.announcer.play_take(None)
    assert len(table.wait(3).loud_s) * BEAT_S == pytest.approx(TAKE_S, abs=0.1)


def test_muting_drops_what_was_about_to_be_said(stage):
    table = stage()
    table.source.is_quiet = False
    table.do(moves.Undo()).wait(1).mute().source.is_quiet = True
    assert table.said and not table.wait(2).loud_s


def test_where_the_system_has_no_voice_the_sounds_go_on(stage, monkeypatch):
    table = stage()
    monkeypatch.setenv("PATH", "")
    table.do(moves.Call("moon")).wait(1).sing(good()).wait(2).do(moves.EndEarly()).wait(2)
    assert [cue for cue, _ in table.cues if cue != "tick"] == ["start", "yes", "win"]
    assert not table.talking_s


@pytest.mark.parametrize(("family", "spoken"), [(True, "bleep"), (False, "shit")])
def test_the_family_setting_bleeps_speech_but_not_a_players_name(stage, family, spoken):
    table = stage(players="Dick,Bo,Cy")
    table.settings = replace(table.settings, family=family)
    table.do(moves.Call("shit"), moves.Undo()).wait(1).do(moves.CountDown()).wait(1)
    assert table.said[-2:] == [f"Undone: The word is “{spoken}”.", "Ten seconds, Dick!"]


@pytest.fixture
def chip_stage(stage):
    def chip_stage(category="Motor Mouth"):
        timers = Timers(least_spin_seconds=8, most_spin_seconds=8)
        return stage(history=chips.Table(category, sides="Reds=Ann+Bo,Blues", timers=timers).history)

    return chip_stage


def hear(table, text, by_giver="no"):
    turn, words = table.table.game.turn, chips.spoken(text, table.now_s)
    said = Said.of(words, by_giver, turn.item, turn.category)
    onset = round(table.now_s * SAMPLE_RATE)
    table.table.takes.keep(round(table.now_s * 1000), Take(onset, tone(TAKE_S)))
    return table.wait(TAKE_S).do(Hear((said,), turn.item.prompt))


def test_the_top_has_no_ticks_and_nothing_is_spoken_until_the_steal_is_over(chip_stage):
    table = chip_stage().do(Spin()).wait(22)
    ticks = [("tick", at_s) for at_s in range(13, 18)]
    assert table.cues == [("start", 0), ("buzzer", 8), *ticks, ("buzzer", 18)]
    assert not table.talked_between(0, 18) and table.talked_between(18, 22)
    [words] = table.said
    assert words.startswith("No steal. It was “mouse”. Back to the bottom of the stack. The dice give Blues")


@pytest.mark.parametrize(
    ("category", "announced"),
    [("7 Words", "7 Words for Reds, with Ann."), ("Big Question", "Big Question for Reds: Name 3 pets")],
)
def test_a_turn_is_announced_however_long_the_table_cheers(chip_stage, category, announced):
    table = chip_stage(category)
    table.source.is_quiet = False
    table.announcer.watch(Update(table.table.game, table.table.history.events))
    table.wait(12).source.is_quiet = True
    assert table.wait(2).talked_between(0, 14) == table.talked_between(12, 14) > 1
    assert table.said == [f"The dice give Reds 1 chip to play for. {announced}"]
    assert not table.do(Spin()).wait(3).talked_between(14, 17)


def test_a_foul_is_called_over_the_guessing_and_the_steal_waits_for_it(chip_stage):
    table = chip_stage().do(Spin()).wait(1)
    table.source.is_quiet = False
    steal = hear(table, "it is a mouse", "yes").wait(12).table.game.turn.steal
    assert table.said == ["Foul! That gave too much away. Blues can steal!"]
    assert table.talked_between(3, 15) == table.talked_between(3, steal.starts_s) > 2
    assert steal.buzzer_s - steal.starts_s == pytest.approx(10)


def test_a_big_questions_ticks_are_sounds(chip_stage):
    table = hear(hear(chip_stage("Big Question").do(Spin()).wait(1), "dog"), "cat").wait(1)
    assert [cue for cue, _ in table.cues] == ["start", "yes", "yes"] and not table.talking_s
    table.do(GotIt()).wait(1)
    assert "1 chip to Reds" in table.said[0] and "dog" not in table.said[0]


def test_a_challenged_guess_is_played_again_without_the_item_being_said(chip_stage):
    table = hear(chip_stage().do(Spin()).wait(1), "house").do(moves.Challenge()).wait(5)
    [played] = [each.played for each in table.speaker.soundings if each.cue is None]
    assert np.corrcoef(played[: TAKE_S * SAMPLE_RATE], tone(TAKE_S))[0, 1] > 0.99
    assert table.said == ["Does the guess by Reds count?"]
