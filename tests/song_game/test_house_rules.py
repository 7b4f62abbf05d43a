"""House rules 1 to 20: words, songs, the clock and the board. Each setting is tried both ways."""

import random
from collections import Counter
from typing import get_args

import pytest

from judge.games._sides import Side
from judge.games.songs._board import Board
from judge.games.songs._cards import Card, Instant, Kept, Sung, deck
from judge.games.songs._moves import (
    Answer,
    Ballot,
    Call,
    Challenge,
    CountDown,
    EndEarly,
    Join,
    Leave,
    Name,
    Roll,
)
from judge.games.songs._state import Calling, Naming, Over, Rolling, Singing
from judge.ruling._evidence import Manner
from judge.ruling._trigger import TriggerWord
from judge.table._suggestions import suggestions
from tests.fake_whisper import OPENING, SONGS, SPOKEN
from tests.song_game.driver import KITE, SOLO, Table, bad, good, unknown, unsure, with_card

PIER = "we loved the sunshine on the pier"


def test_house_rule_1_the_trigger_is_one_word_and_may_have_hyphens():
    table = Table().refuses(Call("merry go round"), "single word").call("merry-go-round")
    assert table.game.contest.wanted.words == ("merry-go-round",)


def test_house_rule_2_what_sounds_the_same_counts(rule):
    assert rule(OPENING, "son").ruling == rule("I'm lovin' every gust of wind", "loving").ruling == "accept"


@pytest.mark.parametrize(("word", "sung"), [("love", "loved"), ("sun", "sunshine")])
def test_house_rule_2_another_form_counts_only_if_the_table_says_so(rule, word, sung):
    assert f"You sang “{sung}”" in rule(PIER, word).explanation
    assert rule(PIER, word, other_forms_count=True).ruling == "accept"


@pytest.mark.parametrize(
    ("word", "forms", "strangers"),
    [
        ("love", "loves loving lover lovely", "glove"),
        ("care", "cared cares", "cars"),
        ("run", "runs running runner", "rung brunch"),
        ("cry", "cried cries crying", "crypt"),
        ("be", "being", "bed best"),
        ("he", "he's", "her"),
        ("car", "cars", "card"),
        ("the", "", "thing"),
    ],
)
def test_house_rule_2_a_word_that_only_begins_alike_is_no_other_form(word, forms, strangers):
    trigger = TriggerWord(word, other_forms_count=True)
    assert [each for each in f"{forms} {strangers}".split() if trigger.places([each])] == forms.split()


def test_house_rule_3_five_words_in_a_row_may_cross_lines(rule):
    assert rule("harbour wall I'm lovin' every", "wall").ruling == "accept"
    assert rule("hope it doesn't fall", "fall").reason == "too_few_words"


def test_house_rule_3_one_wrong_word_is_forgiven_but_not_the_trigger(rule):
    assert rule(OPENING.replace("has", "just"), "kite").ruling == "accept"
    assert rule(OPENING.replace("sun", "breeze"), "sun").ruling != "accept"


def test_house_rule_4_speech_counts_only_if_the_table_says_so(rule):
    assert rule(OPENING, "sun", manner=SPOKEN).reason == "not_sung"
    assert rule(OPENING, "sun", manner=SPOKEN, speech_counts=True).ruling == "accept"


def test_house_rule_4_a_borderline_take_is_a_question(rule):
    assert Table().call("sun").sing(rule(OPENING, "sun", manner=Manner(0.25, 0.75, 0, 0))).game.question


def test_house_rule_5_races_proofs_and_cards_use_songs_up():
    table = with_card(SOLO).sing().stump().sing()
    assert [(used.side, used.round) for used in table.game.ledger] == [("Bo", 1), ("Bo", 1), ("Bo", 2)]


@pytest.mark.parametrize(("strict", "reason"), [(False, "ok"), (True, "song_used")])
def test_house_rule_5_a_failed_attempt_uses_a_song_only_if_the_table_says_so(strict, reason):
    assert Table(failed_tries_use_songs=strict).call().sing(bad(KITE)).sing(good(KITE)).reasons()[1] == reason


def test_house_rule_5_even_a_strict_table_loses_no_song_to_speech_or_a_misheard_word():
    assert not Table(failed_tries_use_songs=True).call().sing(bad(reason="not_sung")).used
    assert not Table(failed_tries_use_songs=True).call("moon").sing(bad()).call("noon").used


def test_house_rule_6_a_cover_is_the_same_song_and_a_namesake_is_not():
    kite, live, teapot, parade = SONGS
    assert Table().race_won_by("Bo", 2, good(kite)).call().sing(good(live)).reasons()[1] == "song_used"
    assert Table().race_won_by("Bo", 2, good(teapot)).call().sing(good(parade)).reasons()[1] == "ok"


@pytest.mark.parametrize("first", [0, 1])
def test_house_rule_6_words_of_a_used_and_an_unused_song_are_a_question(rule, first):
    both = [rule(line, "the").song for line in ("the teapot dances on the", "bang the saucepan down the")]
    ruling = rule("nobody can find the biscuits", "find", used=[both[first]])
    table = Table().race_won_by("Bo", 2, good(both[first])).call("find").sing(ruling, others=tuple(both))
    assert "Which did you sing?" in table.game.question.ruling.explanation
    assert table.do(Answer(True), Name("Cy")).used == [both[first], both[1 - first]]


@pytest.mark.parametrize(("settings", "seconds"), [({}, 6), ({"question_seconds": 2}, 2)])
@pytest.mark.parametrize(("default", "phase"), [("accept", Naming()), ("reject", Singing())])
def test_house_rule_7_a_question_takes_its_default(settings, seconds, default, phase):
    table = Table(**settings).call().sing(unsure(default=default))
    assert table.game.deadline_s == table.now_s + seconds
    assert table.run_out().game.phase == phase


def test_house_rule_7_an_unknown_song_stands_and_cannot_be_sung_twice():
    table = Table().call().sing(unknown()).run_out().do(Name("Bo")).roll(2).call().sing(unknown())
    assert table.reasons() == ["unknown_song", "song_used"]
    assert not table.game.ledger[0].teaches


@pytest.mark.parametrize("stands", [True, False])
def test_house_rule_7_an_attempt_in_question_keeps_its_place(stands):
    table = Table().call().sing(unknown()).sing(good(KITE))
    assert table.game.phase == Singing()
    assert table.do(Answer(stands), Name("Bo")).used == [None if stands else KITE]


def test_house_rule_7_who_sang_waits_for_people_but_not_for_a_recording():
    table = Table().call().sing()
    assert (table.reasons(), table.game.phase, table.game.deadline_s) == (["ok"], Naming(), None)
    assert Table(attended=False).call().sing().run_out().told("scored")[0].side == "Bo"


def test_house_rule_7_a_recordings_default_passes_over_a_side_that_sits_out():
    table = Table(attended=False, real_dice=False).stump().run_out().stump().sing().call().sing().run_out()
    assert [event.side for event in table.told("scored")] == ["Bo", "Bo"]


@pytest.mark.parametrize(("settings", "seconds"), [({}, 15), ({"clock_seconds": 20}, 20)])
def test_house_rule_8_the_clock_starts_at_the_word_and_again_at_a_correction(settings, seconds):
    table = Table(**settings).call("moon")
    assert table.seconds_left == seconds
    assert table.wait(4).call("noon").seconds_left == seconds
    table.wait(4).refuses(Call("Noon"), "Yes")


def test_house_rule_9_neither_a_failure_nor_a_question_stops_the_clock():
    table = Table(at={"Bo": 5}).call().sing(bad()).sing(unsure(default="reject")).do(Answer(False))
    assert (table.game.buzzer_s, table.told("moved")) == (16, [])
    assert table.sing().game.phase == Naming()


def test_house_rule_9_the_earliest_good_attempt_scores_whenever_it_is_ruled_on():
    table = Table().call().sing(onset_s=6).do(Name("Bo")).roll(4).sing(good(KITE), onset_s=5)
    assert (table.do(Name("Cy")).used, table.at["Bo"]) == ([KITE], 0)


def test_house_rule_10_time_is_not_up_while_an_attempt_is_in_question():
    table = Table().call().sing(unsure(default="reject"), onset_s=14).run_out()
    assert table.game.contest.has_buzzed and not table.told("time_up")
    assert table.run_out().told("time_up")


def test_house_rule_10_talk_before_the_buzzer_holds_no_place():
    table = Table().call().sing(bad(reason="not_sung"), onset_s=15, lasts=0.5).run_out().sing(onset_s=16.5)
    assert table.reasons() == ["not_sung", "late"] and not table.told("scored")


def test_house_rule_11_the_table_picks_the_singer_and_may_correct_itself():
    table = Table().race_won_by("Bo", rolling=4).do(Name("Cy")).roll(4)
    assert (table.at, [used.side for used in table.game.ledger]) == ({"Ann": 0, "Bo": 0, "Cy": 4}, ["Cy"])


def test_house_rule_12_the_tunesmith_cannot_score_in_the_race():
    table = Table().race_won_by("Ann")
    assert (table.game.phase, table.used, table.seconds_left) == (Singing(), [], 11)


def test_house_rule_12_the_proof_starts_3_seconds_after_the_buzzer_or_the_last_attempt():
    assert Table().stump().game.contest.starts_s == 19
    assert Table().call().sing(bad(), onset_s=15, lasts=7).run_out().game.contest.starts_s == 25


@pytest.mark.parametrize("onset_s", [22.5, 24.9])
def test_house_rule_12_singing_in_the_gap_is_late_and_never_the_proof(onset_s):
    table = Table().call().sing(bad(), onset_s=15, lasts=7).run_out().sing(onset_s=onset_s)
    assert table.reasons() == ["no_trigger", "late"] and not table.told("scored")


def test_house_rule_13_the_delay_count_runs_when_called_for_or_always():
    assert Table().game.deadline_s is None
    assert Table().wait(5).do(CountDown()).game.deadline_s == 15
    assert Table(always_count_down=True).run_out().game.deadline_s == 20


def test_house_rule_14_the_board_fits_the_sides_or_the_tables_wish():
    steps = [Board.laid_out(sides).finish for sides in range(3, 11)]
    assert steps == sorted(steps, reverse=True)
    assert [steps[0], steps[3], steps[7]] == pytest.approx([70, 48, 36], rel=0.1)
    assert Board.laid_out(3, 25).finish == 25


@pytest.mark.parametrize("sides", range(3, 11))
def test_house_rule_14_about_one_space_in_six_is_a_clef(sides):
    board = Board.laid_out(sides)
    assert len(board.clefs) == pytest.approx(board.finish / 6, abs=1)
    assert min(board.clefs) > 0 and max(board.clefs) < board.finish


def test_house_rule_15_nobody_moves_behind_start():
    table = Table(at={"Ann": 3}).stump().run_out().roll(12)
    assert (table.at["Ann"], table.game.pawn("Ann").sitting_out) == (0, False)


def test_house_rule_15_neither_a_roll_back_nor_a_card_draws_a_card():
    table = Table(at={"Ann": 14}, clefs=[10], deck=[SOLO]).stump().run_out().roll(4)
    assert (table.at["Ann"], table.told("card")) == (10, [])
    table = Table(clefs=[10, 14], deck=[SOLO]).race_won_by("Bo", rolling=10).sing()
    assert (table.at["Bo"], len(table.told("card"))) == (14, 1)


def test_house_rule_16_a_side_that_fouled_cannot_score_but_votes():
    table = Table().stump().run_out().race_won_by("Ann")
    assert not table.told("scored")
    assert table.sing().do(Name("Cy"), Challenge(), Ballot("Ann", True)).told("upheld")


def test_house_rule_17_the_judge_rolls_or_the_table_does():
    assert Table(real_dice=False).race_won_by("Bo").refuses(Roll(12), "I roll").at["Bo"] >= 2
    table = Table().race_won_by("Bo").refuses(Roll(1), "2 to 12").refuses(Roll(13), "2 to 12")
    assert table.roll(12).at["Bo"] == 12


def test_house_rule_17_only_the_tied_sides_roll_again():
    table = Table(setup={"opening_roll": True}).roll(9).roll(4).roll(9).roll(2).roll(3)
    assert [event.side for event in table.told("rolled")] == ["Ann", "Bo", "Cy", "Ann", "Cy"]
    assert table.game.tunesmith == "Cy"


def test_house_rule_18_there_are_50_cards_of_every_kind():
    assert len(set(deck())) == len(deck()) == 50
    assert {card.kind for card in deck()} == {*get_args(Sung), *get_args(Instant), *get_args(Kept), "dare"}


def test_house_rule_18_the_deck_is_reshuffled_when_it_runs_out():
    dares = [Card("dare", f"Dare {number}", "") for number in range(6)]
    table = Table("Ann,Bo,Cy,Di", clefs=range(1, 40), deck=dares)
    for _ in range(12):
        table.call().sing().do(Name(table.game.contest.singers[0])).roll(2).do(Answer(False))
    drawn = [event.text.split(": ")[1] for event in table.told("card")]
    assert len(set(drawn[:6])) == 6 and Counter(drawn[:6]) == Counter(drawn[6:]) and drawn[:6] != drawn[6:]


def test_house_rule_19_the_judge_suggests_words_that_can_be_called(book):
    words = [each.word for each in suggestions(book, random.Random(1), 5)]
    assert len({Table().call(word).told("trigger")[0].word for word in words}) == 5


def test_house_rule_20_a_side_joins_at_start_and_gets_its_turn():
    table = Table().race_won_by("Bo", 2).do(Join(Side("Di")))
    assert table.at["Di"] == 0
    assert table.race_won_by("Di", 2).race_won_by("Di", 2).game.tunesmith == "Di"


def test_house_rule_20_a_side_that_leaves_is_skipped():
    table = Table("Ann,Bo,Cy,Di").do(Leave("Bo")).race_won_by("Di")
    assert (table.game.contest.singers, table.game.phase) == (("Cy", "Di"), Rolling("Di", "forward"))
    assert (table.roll(2).game.tunesmith, table.game.phase) == ("Cy", Calling())


def test_house_rule_20_the_side_in_front_wins_a_game_that_is_ended_early():
    assert Table(at={"Bo": 3, "Cy": 8}).call().do(EndEarly()).game.phase == Over(("Cy",))
    assert Table(at={"Bo": 8, "Cy": 8}).do(EndEarly()).game.phase == Over(("Bo", "Cy"))
