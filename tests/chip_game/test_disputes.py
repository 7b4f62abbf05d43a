"""Challenge and vote, undo, pauses, recordings and the saved log: all that the song game has too."""

import json
from pathlib import Path

import pytest

from judge.games._moves import (
    Answer,
    Ballot,
    Challenge,
    GiveUp,
    Pause,
    Redo,
    Reopen,
    Resume,
    TakeDefaults,
    Undo,
    moves_after,
)
from judge.games.chips._history import History
from judge.games.chips._moves import ChipSetup, GotIt, Hear, Spin
from judge.games.songs._moves import Sing
from judge.table._codec import decode, encode
from judge.table._kinds import SONGS
from tests.chip_game.driver import THINGS, Table, deck_of, thing


def test_a_ruling_can_be_challenged_until_the_next_spin():
    assert Table().spin().say("mouse").wait(60).do(Challenge()).game.disputed.heard == "mouse"
    Table().refuses(Challenge(), "no ruling").spin().say("mouse").spin().refuses(Challenge(), "no ruling")


@pytest.mark.parametrize(("votes", "outcome"), [("nn", "overturned"), ("ny", "upheld"), ("y", "upheld")])
def test_the_other_teams_vote_and_a_tie_goes_to_the_team_that_guessed(votes, outcome):
    table = Table().spin().say("mouse").do(Challenge()).refuses(Ballot("Bo", True), "does not vote")
    table.refuses(Spin(), "dispute comes first")
    for side, vote in zip(("Cy", "Greens"), votes, strict=False):
        table.do(Ballot(side, vote == "y"))
    assert table.told(outcome) and table.holders == (["Reds"] if outcome == "upheld" else [])


def test_an_overturned_win_takes_back_the_chips_and_the_next_roll_and_the_clock_goes_on():
    table = Table().spin().say("mouse mouse")
    left_s = table.game.played.spin.buzzer_s - table.now_s
    table.dispute(counts=False)
    assert (table.holders, table.turn.team, table.seconds_left) == ([], "Reds", pytest.approx(left_s))
    first, again = table.say("mouse").told("rolled")[1:]
    assert (table.holders, first.dice) == (["Reds"], again.dice)


@pytest.mark.parametrize(("attended", "phase"), [(True, "ready"), (False, "spin")])
def test_a_table_that_was_told_the_answer_gets_another_item(attended, phase):
    table = Table("Motor Mouth", *map(thing, THINGS), attended=attended)
    first = table.turn
    table.spin().say(first.item.prompt).dispute(counts=False)
    assert (table.game.phase, table.turn.chips, table.turn.item != first.item) == (
        phase,
        first.chips,
        attended,
    )


def test_an_overturned_steal_does_not_go_on_once_the_answer_is_told():
    table = Table().spin().run_out().say("mouse").dispute(counts=False)
    assert (table.holders, table.turn.team, len(table.told("time_up"))) == ([], "Blues", 2)


def test_an_overturned_foul_gives_the_try_back_with_at_least_5_seconds():
    table = Table("Panto-Mime").spin()
    table.clue("squeak", from_s=table.game.buzzer_s - 1).say("rat").dispute(counts=True)
    assert (table.told("challenge")[0].text, table.game.phase) == (
        "Challenge! Does the clue by Reds count?",
        "spin",
    )
    assert table.seconds_left == pytest.approx(5)


def test_the_answer_that_was_taken_for_the_clue_givers_wins_when_the_foul_is_overturned():
    assert Table().spin().clue("mouse").dispute(counts=True).holders == ["Reds"]


def test_an_overturned_eighth_word_is_not_counted_again():
    table = (
        Table("7 Words").spin().clue("one two three").clue("four five six seven eight").dispute(counts=True)
    )
    assert (table.clue("four").game.phase, table.turn.words_used) == ("spin", 4)


def test_a_clue_that_the_judge_let_pass_can_be_voted_a_foul():
    table = Table().spin().clue("rhymes with house").say("mouse")
    table.dispute(counts=False, attempt=table.game.played.attempts[0].id)
    assert (table.holders, table.game.phase) == ([], "steal")


def test_a_late_guess_that_the_table_allows_takes_the_chips_from_the_steal():
    table = Table().spin()
    table.say("mouse", from_s=table.game.buzzer_s + 0.2).run_out().say("mouse")
    late = next(each for each in table.game.played.attempts if each.ruling.reason == "late")
    table.do(Challenge(), Challenge(late.id), Answer(True))
    assert (table.holders, table.told("chips_lost")[0].side) == (["Reds"], "Greens")


@pytest.mark.parametrize("heard", ["moose", None])
def test_a_guess_that_was_misheard_or_not_heard_can_be_allowed_after_both_timers(heard):
    table = Table().spin()
    table = (table.say(heard) if heard else table).run_out().run_out().dispute(counts=True)
    assert (table.holders, table.turn.team, len(table.game.stack + table.turn.chips)) == (
        ["Reds"],
        "Blues",
        40 - table.game.scores["Reds"].chips,
    )


def test_a_repeat_that_the_table_allows_is_a_new_answer():
    table = Table("Big Question").spin().say("dog").say("cat").say("puppy").dispute(counts=True)
    assert table.told("overturned") and table.holders == ["Reds"]


def test_the_last_turn_can_be_overturned_after_the_game_is_over():
    table = Table(deck=deck_of("Motor Mouth", count=1)).spin().say("mouse").dispute(counts=False)
    assert table.run_out().say("mouse").told("game_over")[-1].winners == ("Greens",)


def test_they_got_it_is_for_the_team_whose_clock_runs_unless_it_names_one():
    assert Table().spin().run_out().do(GotIt()).holders == ["Greens"]
    assert Table().spin().run_out().do(GotIt("Ann")).holders == ["Reds"]
    assert Table().lose().do(GotIt()).refuses(GotIt(), "got it already").holders == ["Reds"]
    assert Table("Panto-Mime").spin().say("rat", "maybe").do(GotIt()).holders == ["Reds"]
    Table().spin().refuses(GotIt("Greens"), "not open")


def test_a_team_may_pass():
    table = Table().refuses(GiveUp(), "no clock").spin().wait(2).do(GiveUp())
    assert (table.seconds_left, table.do(GiveUp()).turn.team) == (10, "Blues")


def test_a_pause_stops_the_timer_and_what_is_said_in_it_counts_for_nothing():
    table = Table().spin().wait(3)
    left_s = table.seconds_left
    table.do(Pause()).say("mouse").refuses(GotIt(), "paused").wait(100).do(Resume()).say("mouse", from_s=50)
    assert (table.holders, table.seconds_left) == ([], pytest.approx(left_s))


def test_a_foul_from_before_a_pause_leaves_the_steal_all_of_its_time():
    table = Table().spin().wait(5).do(Pause()).wait(2).clue("mice", from_s=3).wait(60).do(Resume())
    assert table.seconds_left == pytest.approx(10)


def test_undo_steps_back_through_anything_and_redo_returns():
    table = Table().spin().say("rat").clue("mice").say("mouse").spin()
    scores, turn = table.game.scores, table.turn
    assert [table.do(Undo()).game.phase for _ in range(4)] == ["ready", "steal", "spin", "ready"]
    assert table.refuses(Undo(), "nothing to undo").holders == []
    table.do(*[Redo()] * 4).refuses(Redo(), "nothing to redo")
    assert (table.game.scores, table.turn.chips) == (scores, turn.chips)


def test_a_turn_that_is_played_again_has_the_same_spin():
    table = Table().spin()
    seconds = table.seconds_left
    assert table.do(Undo()).wait(9).spin().seconds_left == pytest.approx(seconds)


def test_a_reopened_game_goes_on_with_the_time_that_was_left():
    table = Table("Panto-Mime").spin().say("tiny", "maybe")
    left_s = table.seconds_left
    table.wait(3600).do(Reopen(attended=True))
    assert (table.seconds_left, table.game.due_s) == (pytest.approx(left_s), table.now_s + 6)


def test_a_recording_that_never_says_go_spins_with_its_first_words():
    table = Table(attended=False).say("mouse")
    assert (table.game.phase, table.game.deadline_s) == ("ready", None)
    assert table.wait(6).say("rat").say("mouse").holders == ["Reds"]


def test_a_recording_that_says_go_is_waited_for_from_then_on():
    table = Table("Panto-Mime", attended=False).wait(9).clue("ready when you are").spin()
    assert (table.game.phase, table.seconds_left >= 20) == ("spin", True)
    assert table.say("mouse").wait(60).say("mouse").game.phase == "ready"


def test_on_a_recording_go_closes_whatever_is_still_open():
    table = Table(attended=False).spin().refuses(Spin(), "Finish this turn").say("mouse", sureness="likely")
    assert (table.do(Challenge()).spin().holders, table.turn.team) == (["Reds"], "Blues")
    assert (table.wait(9).spin().turn.team, len(table.told("time_up"))) == ("Greens", 2)


def test_the_end_of_a_recording_takes_the_defaults():
    table = Table("Panto-Mime", attended=False).spin().say("mouse", "maybe").do(Challenge(), TakeDefaults())
    assert table.told("upheld") and table.holders == ["Reds"]


def test_a_stored_log_gives_the_same_game():
    table = Table("7 Words").spin().clue("small").say("mice", "maybe").do(Answer(True)).run_out().win()
    setup, *moves = (json.loads(json.dumps(encode(each))) for each in (table.game.setup, *table.log))
    start = History.begin(decode(setup, [ChipSetup], Path()))
    *_, last = start.through(decode(move, moves_after(ChipSetup), Path()) for move in moves)
    assert last.game == table.game


def test_neither_games_log_takes_the_others_moves():
    chip_moves = moves_after(ChipSetup)
    assert {Undo, Hear} <= set(chip_moves) and {Undo, Sing} <= set(SONGS.moves)
    assert Sing not in chip_moves and Hear not in SONGS.moves
