"""House rules 21 to 25."""

import pytest

from judge.games.songs._cards import Card
from judge.games.songs._moves import (
    Answer,
    Ballot,
    Call,
    Challenge,
    CountDown,
    Name,
    Redo,
    Rehear,
    Roll,
    Undo,
)
from judge.games.songs._state import Calling, Naming, Over, Rolling, Singing
from lyric_corpus import Song
from tests.song_game.driver import (
    FINISH,
    KITE,
    Table,
    at_sudden_death,
    at_the_challenge,
    bad,
    good,
    unknown,
    with_card,
)


def after_a_failed_challenge():
    """Bo is at Finish, and Cy is the Tunesmith."""
    return at_the_challenge().stump().sing().roll(1)


def test_house_rule_21_only_the_leader_may_sing():
    assert at_the_challenge().call().game.contest.singers == ("Bo",)


def test_house_rule_21_the_table_plays_for_third_place():
    table = Table(at={"Bo": 39}).race_won_by("Bo", 2).refuses(Name("Bo"), "between Ann and Cy").do(Name("Cy"))
    assert (table.game.tunesmith, table.game.stage) == ("Cy", "challenge")


def test_house_rule_21_or_the_judge_draws():
    tables = [Table(at={"Bo": 39}, real_dice=False, seed=seed).race_won_by("Bo") for seed in range(12)]
    assert {table.game.tunesmith for table in tables} == {"Ann", "Cy"}


def test_house_rule_21_a_slow_challenger_goes_back_and_the_challenge_is_offered_again():
    table = at_the_challenge().do(CountDown()).run_out()
    assert (table.at["Di"], table.game.stage, table.game.phase) == (33, "challenge", Calling())


def test_house_rule_22_the_leader_stays_at_finish_and_a_race_earns_a_new_challenge():
    table = after_a_failed_challenge().race_won_by("Ann", 2)
    assert (table.at["Bo"], table.game.stage) == (FINISH, "round")
    assert table.race_won_by("Bo").do(Roll()).game.stage == "challenge"


@pytest.mark.parametrize("proves", [True, False])
def test_house_rule_22_the_leaders_proof_earns_a_challenge_or_a_penalty(proves):
    table = (
        after_a_failed_challenge().race_won_by("Ann", 2).race_won_by("Ann", 2).race_won_by("Di", 2).stump()
    )
    table.sing() if proves else table.run_out().roll(5)
    assert (table.game.stage, table.at["Bo"]) == (("challenge", FINISH) if proves else ("round", 35))


def test_house_rule_23_a_second_side_at_finish_starts_sudden_death_by_any_move():
    assert at_sudden_death().game.stage == "sudden_death"
    assert after_a_failed_challenge().race_won_by("Di", 9).game.stage == "sudden_death"
    solo = Card("solo", "Solo", "", ("fly",), forward=30)
    assert with_card(solo, at={"Cy": FINISH}).sing().game.stage == "sudden_death"


def test_house_rule_23_the_others_announce_in_turn_and_nobody_moves():
    table = at_sudden_death()
    positions = table.at
    table.stump().do(CountDown()).run_out().call()
    assert [event.side for event in table.told("turn")[-3:]] == ["Ann", "Cy", "Ann"]
    assert (table.at, table.game.contest.singers) == (positions, ("Bo", "Di"))
    assert table.sing().do(Name("Cy")).game.phase == Singing()


def test_house_rule_24_a_ruling_can_be_challenged_until_the_next_word():
    assert Table().race_won_by("Bo", 4).wait(60).do(Challenge()).game.disputed.side == "Bo"
    Table().race_won_by("Bo", 4).call().refuses(Challenge(), "no ruling")


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [("nnn", "overturned"), ("nnyy", "upheld"), ("yy", "upheld"), ("ynnn", "overturned")],
)
def test_house_rule_24_the_majority_rules_and_a_tie_goes_to_the_singer(votes, outcome):
    table = Table("Ann,Bo,Cy,Di,Ed").race_won_by("Bo", 4).do(Challenge())
    table.refuses(Ballot("Bo", True), "singer does not vote")
    for side, vote in zip(("Ann", "Cy", "Di", "Ed"), votes, strict=False):
        assert table.game.dispute
        table.do(Ballot(side, vote == "y"))
    assert table.told(outcome) and not table.game.dispute


def test_house_rule_24_a_side_has_one_vote_and_may_change_it():
    table = Table().race_won_by("Bo", 4).do(Challenge(), Ballot("Ann", False), Ballot("Ann", False))
    assert table.game.dispute.ballots == (("Ann", False),)
    assert table.do(Ballot("Ann", True)).told("upheld")


def test_house_rule_24_a_singer_who_is_named_in_the_dispute_has_no_vote_and_scores():
    table = Table().call().sing().do(Challenge(), Name("Cy")).refuses(Ballot("Cy", True), "does not vote")
    assert table.do(Answer(True)).game.phase == Rolling("Cy", "forward")


def test_house_rule_24_a_dispute_has_no_time_limit():
    table = Table().call().sing(bad()).do(Challenge()).wait(900).refuses(Call("river"), "dispute comes first")
    assert table.game.deadline_s is None
    assert table.do(Answer(False)).told("upheld") and table.seconds_left == 11


def test_house_rule_24_an_overturn_takes_back_all_that_followed():
    shield = Card("shield", "Net", "")
    table = with_card(shield).dispute(counts=False)
    game = table.game
    assert (table.at["Bo"], game.pawn("Bo").kept, table.used, game.tunesmith) == (5, (), [], "Ann")
    assert table.told("moved")[-1].steps == (10, 5)


@pytest.mark.parametrize(("onset_s", "seconds"), [(2, 11), (12, 5), (15.5, 5)])
def test_house_rule_24_the_race_goes_on_with_the_time_left_and_at_least_5_seconds(onset_s, seconds):
    assert (
        Table().call().sing(onset_s=onset_s).wait(9).do(Name("Bo")).dispute(counts=False).seconds_left
        == seconds
    )


def test_house_rule_24_an_attempt_held_in_reserve_scores_after_an_overturn():
    table = Table().race_won_by("Bo", 4).sing(good(KITE))
    assert table.reasons() == ["ok"]
    assert table.dispute(counts=False).do(Name("Cy")).used == [KITE]


def test_house_rule_24_singing_after_the_buzzer_is_no_reserve_however_long_the_naming_took():
    table = Table().call().sing().wait(20).do(Name("Bo")).sing()
    assert table.dispute(counts=False).game.phase == Singing()


def test_house_rule_24_a_rejection_that_is_overturned_takes_back_the_proof():
    table = Table().call().sing(bad(KITE)).run_out().sing().roll(6)
    table.dispute(counts=True, attempt=table.told("ruling")[0].attempt).do(Name("Cy")).roll(3)
    assert (table.at, table.used) == ({"Ann": 0, "Bo": 0, "Cy": 3}, [KITE])


def test_house_rule_24_the_win_itself_can_be_overturned():
    table = at_the_challenge().call().sing().dispute(counts=False)
    assert (table.game.phase, table.game.stage) == (Singing(), "challenge")


def test_house_rule_24_the_table_may_name_the_song_and_its_line_is_taught():
    named, table = Song("Llama Jam"), Table().call().sing(unknown()).run_out().do(Name("Bo"), Challenge())
    table.do(Rehear(table.game.dispute.attempt, named=named), Answer(True))
    assert [(used.song, used.teaches) for used in table.game.ledger] == [(named, True)]


def test_house_rule_24_a_used_song_that_the_table_allows_stays_in_the_ledger_once():
    table = Table().race_won_by("Bo", 2, good(KITE)).call().sing(good(KITE)).dispute(counts=True)
    assert table.do(Name("Cy")).game.phase == Rolling("Cy", "forward")
    assert [used.side for used in table.game.ledger] == ["Bo"]


def test_house_rule_24_a_proof_that_the_judge_never_heard_can_be_challenged():
    table = Table().call().sing(bad()).run_out().run_out().do(Challenge())
    assert table.game.disputed.ruling.reason == "no_trigger"
    table.do(Challenge(table.game.shown_attempts[-1].id), Answer(True))
    assert (table.game.phase, table.game.pawn("Ann").sitting_out) == (Rolling("Ann", "forward"), False)


def test_house_rule_24_a_challenge_means_the_attempt_that_scored():
    table = Table().call().sing(unknown()).sing(bad()).do(Answer(True), Name("Bo"), Challenge())
    assert table.game.disputed.side == "Bo"


def test_house_rule_25_undo_steps_back_through_anything_and_redo_returns():
    table = at_the_challenge().call().sing(bad()).dispute(counts=True)
    phases = [type(table.do(Undo()).game.phase) for _ in range(8)]
    assert phases == [Singing, Singing, Singing, Calling, Rolling, Naming, Singing, Calling]
    assert table.refuses(Undo(), "nothing to undo").at["Bo"] == 38
    table.do(*[Redo()] * 8).refuses(Redo(), "nothing to redo")
    assert (table.game.phase, table.events[-1].type) == (Over(("Bo",)), "game_over")


def test_house_rule_25_a_roll_made_again_gives_the_same_dice():
    table = Table(real_dice=False).race_won_by("Bo").do(Undo()).wait(3).do(Name("Cy"))
    first, second = table.told("rolled")
    assert (first.dice, table.at["Bo"], table.at["Cy"]) == (second.dice, 0, sum(first.dice))
