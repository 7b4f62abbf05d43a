"""Pauses, undo, refusals, recordings, and moves that reach the game out of order."""

import pytest

from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.games.songs._attempts import ledger_for, listens_at
from judge.games.songs._moves import (
    Answer,
    Ballot,
    Call,
    Challenge,
    ChangeRules,
    CountDown,
    Elapse,
    EndEarly,
    GiveUp,
    Join,
    Leave,
    Name,
    Overrule,
    Pause,
    PlayCard,
    Read,
    Redo,
    Reopen,
    Resume,
    Roll,
    Shown,
    TakeDefaults,
    Undo,
)
from judge.games.songs._state import Calling, Naming, Over, Picking, Rolling, Singing
from tests.song_game.driver import KITE, Table, at_sudden_death, at_the_challenge, bad, good, unsure

FOUR = "Ann,Bo,Cy,Di"


def test_a_pause_keeps_the_time_that_was_left():
    table = Table().call().wait(4).do(Pause()).refuses(Call("river"), "paused").refuses(Pause(), "already")
    assert table.game.deadline_s is None
    assert table.wait(100).do(Resume()).seconds_left == 11


def test_a_pause_after_the_buzzer_wins_no_time():
    assert Table().call().wait(16).do(Pause()).wait(9).do(Resume()).game.deadline_s == 16


def test_a_pause_in_a_dispute_leaves_the_clock_where_the_dispute_stopped_it():
    table = Table().call().sing(bad()).do(Challenge()).wait(5).do(Pause()).wait(5).do(Resume())
    assert table.wait(5).do(Answer(False)).seconds_left == 11


def test_singing_in_a_pause_counts_for_nothing():
    table = Table().call().wait(4).do(Pause()).sing(onset_s=6).wait(9).do(Resume()).sing(onset_s=12)
    assert table.reasons() == []


@pytest.mark.parametrize("keys", [[Pause()], [Pause(), Resume()]])
def test_a_take_from_before_a_pause_counts_though_it_is_heard_after(keys):
    table = Table().call().wait(6).do(*keys)
    assert listens_at(table.game, 3)
    assert table.sing(onset_s=3).game.phase == Naming()


def test_a_take_from_before_a_challenge_waits_for_the_vote():
    table = Table().call().sing(bad()).wait(5).do(Challenge()).sing(onset_s=6)
    assert table.reasons() == ["no_trigger"] and not listens_at(table.game, 11)
    assert table.do(Answer(False)).game.phase == Naming()


@pytest.mark.parametrize(("onset_s", "phase"), [(6, Naming()), (17, Singing())])
def test_a_take_on_its_way_when_the_scorer_falls_counts_if_it_began_in_time(onset_s, phase):
    assert Table().call().sing().wait(13).do(Name("Ann")).sing(onset_s=onset_s).game.phase == phase


def test_a_proof_that_began_before_the_pass_counts():
    table = Table().stump().wait(9).do(GiveUp()).sing(onset_s=22)
    assert (table.game.phase, table.game.pawn("Ann").sitting_out) == (Rolling("Ann", "forward"), False)


def test_the_clock_starts_at_the_word_though_a_later_key_came_first():
    table = Table().wait(10).do(CountDown()).do(Call("moon"), at_s=8)
    assert table.game.buzzer_s == 23
    assert table.sing(onset_s=9).reasons() == ["ok"]


def test_the_same_take_is_ruled_on_once():
    assert Table().call().sing(bad(), onset_s=3).sing(bad(), onset_s=3).reasons() == ["no_trigger"]


def test_a_question_is_given_time_to_be_read():
    table = Table().call().sing(unsure()).do(Read(2))
    assert table.game.due_s == table.now_s + 8


def test_a_saved_game_goes_on_with_its_time_and_asks_whoever_is_there():
    assert Table().call().sing(bad()).wait(50).do(Reopen(attended=True)).seconds_left == 11
    assert Table(attended=False).call().sing().do(Reopen(attended=True)).game.deadline_s is None


def test_a_paused_game_stays_paused_when_it_is_reopened_and_keeps_its_time():
    table = Table().call().wait(4).do(Pause()).wait(50).do(Reopen(attended=True))
    assert table.game.is_paused
    assert table.wait(9).do(Resume()).seconds_left == 11


def test_a_recording_does_not_wait_for_a_paused_game():
    table = Table().call().wait(4).do(Pause()).wait(50).do(Reopen(attended=False))
    assert (table.game.is_paused, table.seconds_left) == (False, 11)


def test_overruling_is_a_challenge_and_its_vote_in_one_step():
    table = Table().race_won_by("Bo", 4).do(Overrule())
    assert (table.at["Bo"], table.game.dispute, len(table.told("overturned"))) == (0, None, 1)
    assert (table.do(Undo()).at["Bo"], table.game.dispute) == (4, None)
    assert Table().call().sing(bad()).do(Overrule()).game.phase == Naming()


def test_undoing_a_time_up_gives_a_few_seconds():
    table = Table().stump().wait(2).do(Undo())
    assert (table.game.contest.kind, table.seconds_left) == ("race", 5)


def test_undo_takes_back_one_ballot():
    table = Table().race_won_by("Bo", 2).do(Challenge(), Ballot("Ann", False), Undo())
    assert table.game.dispute.ballots == ()


def test_undo_leaves_a_pause_and_the_house_rules_alone():
    rules = HouseRules(clock_seconds=30)
    game = Table().call().do(ChangeRules(rules), Pause(), Undo()).game
    assert (game.phase, game.is_paused, game.rules) == (Calling(), True, rules)


def test_playing_on_ends_the_chance_to_redo():
    Table().call("moon").do(Undo()).call("river").refuses(Redo(), "nothing to redo")


def test_undo_frees_the_song_and_redo_uses_it_again():
    table = Table().race_won_by("Bo", ruling=good(KITE)).do(Undo())
    assert table.used == [] and table.do(Redo()).used == [KITE]


@pytest.mark.parametrize(
    ("move", "saying"),
    [
        (Answer(True), "haven't asked"),
        (Ballot("Bo", True), "haven't asked"),
        (Elapse(), "haven't asked"),
        (Name("Zed"), "Nobody called"),
        (Roll(7), "nothing to roll"),
        (Challenge(), "no ruling"),
        (Overrule(), "no ruling"),
        (GiveUp(), "Only a proof"),
        (PlayCard(), "no card"),
        (Resume(), "not paused"),
        (Leave("Bo"), "needs 3 sides"),
        (Join(Side("bo")), "twice"),
        (Call(""), "one word"),
    ],
)
def test_a_move_that_makes_no_sense_is_answered_and_leaves_nothing_to_undo(move, saying):
    Table().refuses(move, saying).refuses(Undo(), "nothing to undo")


def test_a_refused_word_does_not_settle_the_open_question():
    table = Table().call().sing(unsure()).refuses(Call("river"), "who sang")
    assert table.do(Answer(False)).game.phase == Singing()


@pytest.mark.parametrize("move", [Call("moon"), Join(Side("Ed")), Leave("Ann"), EndEarly(), CountDown()])
def test_nothing_is_played_after_the_win(move):
    at_the_challenge().call().sing().refuses(move, "game is over")


def test_a_new_word_in_a_recording_settles_the_last_round():
    table = Table(attended=False, real_dice=False).call().sing(unsure()).do(Challenge()).call("river")
    assert table.told("upheld") and table.at["Bo"] > 0 and table.game.tunesmith == "Bo"


def test_a_new_word_in_a_recording_gives_up_the_proof():
    table = Table(attended=False).stump().wait(5).call("river")
    assert table.game.pawn("Ann").sitting_out and table.told("trigger")[-1].side == "Bo"
    Table().stump().wait(5).refuses(Call("river"), "must prove it")


def test_the_end_of_a_recording_takes_every_default():
    table = Table(attended=False).call().sing(unsure()).do(TakeDefaults())
    assert table.at["Bo"] > 0 and table.game.phase == Calling()


def test_a_race_in_which_all_sit_out_cannot_be_won():
    table = Table().stump().run_out().stump().run_out().call().sing()
    assert (table.game.contest.singers, table.game.phase, table.used) == ((), Singing(), [])


def test_a_practice_round_is_open_to_all_and_has_no_winner():
    table = Table(setup={"practice": True}).race_won_by("Ann")
    assert (table.game.phase, table.told("moved"), table.told("game_over")) == (Over(()), [], [])


def test_a_side_leaves_between_rounds_and_comes_back_at_start():
    table = Table(FOUR).race_won_by("Bo").refuses(Leave("Bo"), "round first").roll(6).do(Leave("Bo"))
    assert (table.game.tunesmith, len(ledger_for(table.game).used)) == ("Cy", 1)
    assert table.do(Join(Side("Bo"))).at == {"Ann": 0, "Bo": 0, "Cy": 0, "Di": 0}


def test_a_side_cannot_come_back_in_the_middle_of_a_dispute():
    Table(FOUR).do(Leave("Di")).race_won_by("Bo", 2).do(Challenge()).refuses(Join(Side("Di")), "round first")


def test_an_overturn_keeps_a_side_that_joined_since():
    assert "Di" in Table().race_won_by("Bo", 2).do(Join(Side("Di"))).dispute(counts=False).at


def test_when_a_leader_leaves_the_game_goes_back_a_stage():
    assert at_the_challenge().do(Leave("Bo")).game.stage == "round"
    assert at_sudden_death().do(Leave("Bo")).game.stage == "challenge"


def test_a_challenger_who_leaves_is_not_the_tunesmith_while_the_next_is_picked():
    table = Table("Ann,Bo,Cy,Di,Ed", at={"Bo": 38, "Cy": 36, "Di": 35}).race_won_by("Bo", rolling=2)
    game = table.do(Leave("Di")).game
    assert (game.phase, game.tunesmith) == (Picking(("Ann", "Ed")), "Ed")


def test_a_question_that_is_shown_late_gets_all_of_its_time():
    table = Table().call().sing(unsure()).wait(7).do(Shown())
    assert table.game.due_s == table.now_s + 6


@pytest.mark.parametrize(("late_s", "seconds_left"), [(0.5, 17.5), (8, 18)])
def test_a_proof_that_is_shown_late_loses_no_time(late_s, seconds_left):
    assert Table().stump().wait(late_s).do(Shown()).seconds_left == seconds_left


@pytest.mark.parametrize(("onset_s", "reason"), [(18, "late"), (20, "ok"), (23, "ok")])
def test_a_recorded_proof_does_not_wait_for_a_question_that_falls(onset_s, reason):
    table = Table(attended=False).call().sing(unsure(default="reject"), onset_s=12).run_out()
    assert listens_at(table.game, onset_s)
    if table.game.due_s < onset_s:
        table.run_out()
    assert table.sing(onset_s=onset_s).reasons() == ["unsure", reason]
    assert [event.side for event in table.told("scored")] == ["Ann"] * (reason == "ok")
