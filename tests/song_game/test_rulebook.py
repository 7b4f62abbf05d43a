"""The rulebook, point by point. Where a point is advice to the players, the test is of the judge's part."""

from judge.games._chance import dice
from judge.games.songs._cards import Card
from judge.games.songs._moves import Answer, Call, CountDown, Name, PlayCard, Roll
from judge.games.songs._state import Calling, Over, Picking, Rolling
from tests.fake_whisper import OPENING, SPOKEN
from tests.song_game.driver import (
    FINISH,
    KITE,
    SOLO,
    Table,
    at_sudden_death,
    at_the_challenge,
    bad,
    good,
    unknown,
    with_card,
)


def test_setup_1_the_judge_is_in_charge_of_the_rules():
    Table().refuses(Roll(12), "nothing to roll for").refuses(Name("Bo"), "no song")


def test_setup_2_every_pawn_begins_at_start():
    assert Table("Ann,Bo,Cy,Di").at == {"Ann": 0, "Bo": 0, "Cy": 0, "Di": 0}


def test_setup_3_hit_lists_are_not_handed_to_the_judge():
    assert [event.text for event in Table().events] == ["Ann, call a word."]


def test_setup_4_the_highest_roll_starts():
    table = Table(setup={"opening_roll": True}).refuses(Call("moon"), "what did Ann roll")
    table.roll(5).roll(11).roll(7)
    assert (table.game.tunesmith, table.game.phase, set(table.at.values())) == ("Bo", Calling(), {0})


def test_quick_start_1_a_trigger_word_is_a_single_word():
    assert Table().call(" Moon! ").told("trigger")[0].word == "Moon"


def test_quick_start_2_the_tunesmith_starts_play():
    assert Table().call().told("trigger")[0].side == "Ann"


def test_quick_start_3_the_word_starts_15_seconds():
    assert Table().call().seconds_left == 15


def test_quick_start_4_the_others_race():
    assert Table().call().game.contest.singers == ("Bo", "Cy")


def test_quick_start_5_the_first_to_sing_rolls_and_advances():
    assert Table().race_won_by("Cy", rolling=9).at == {"Ann": 0, "Bo": 0, "Cy": 9}


def test_quick_start_6_a_stump_calls_for_a_proof():
    table = Table().stump()
    assert (table.game.contest.kind, table.game.contest.singers) == ("proof", ("Ann",))


def test_quick_start_7_the_proof_moves_the_tunesmith_either_way():
    assert Table(at={"Ann": 10}).stump().sing().roll(4).at["Ann"] == 14
    assert Table(at={"Ann": 10}).stump().run_out().roll(4).at["Ann"] == 6


def test_quick_start_8_the_turn_goes_round_the_table():
    table = Table().race_won_by("Cy", 2).race_won_by("Cy", 2).race_won_by("Bo", 2)
    assert [event.side for event in table.told("turn")] == ["Ann", "Bo", "Cy", "Ann"]


def test_quick_start_9_a_clef_draws_a_card():
    assert [event.side for event in with_card(SOLO).told("card")] == ["Bo"]


def test_quick_start_10_finish_and_the_challenge_win():
    assert at_the_challenge().call().sing().told("game_over")[0].winners == ("Bo",)


def test_rule_1_any_word_of_a_lyric_may_be_the_trigger(rule):
    assert {rule(OPENING, word).ruling for word in OPENING.split()} == {"accept"}


def test_rule_1a_the_trigger_word_is_what_a_song_must_hold(rule):
    assert rule(OPENING, "biscuits").reason == "no_trigger"


def test_rule_1b_the_word_need_not_be_in_the_title(rule):
    ruling = rule(OPENING, "morning")
    assert ruling.ruling == "accept" and "morning" not in ruling.song.title.lower()


def test_rule_1c_a_phrase_is_no_trigger_word():
    Table().refuses(Call("blue moon"), "one word")


def test_rule_1d_a_proof_need_not_be_the_song_of_a_hint(rule):
    for line in ("nobody can find the biscuits it is keeping", "the teapot dances on the shelf"):
        assert Table().call("the").run_out().sing(rule(line, "the")).game.phase == Rolling("Ann", "forward")


def test_rule_1e_each_round_has_a_word_of_its_own():
    table = Table().race_won_by("Bo", 2).call("river")
    assert [contest.wanted.words for contest in table.game.contests] == [("river",)]


def test_rule_1f_a_word_heard_in_play_can_be_called_later():
    word = KITE.lyrics.split()[0]
    assert Table().race_won_by("Bo", 2, good(KITE)).call(word).game.contest.wanted.words == (word,)


def test_rule_2_no_clock_runs_until_the_tunesmith_is_ready():
    table = Table().wait(600)
    assert table.game.deadline_s is None
    assert table.call().game.deadline_s == 616


def test_rule_3_announcing_the_word_starts_the_timer():
    table = Table().call("river")
    assert (table.told("trigger")[0].at_s, table.game.buzzer_s) == (1, 16)


def test_rule_4_the_first_good_attempt_wins_the_race():
    table = Table().call().sing(bad()).sing().do(Name("Cy"))
    assert [event.side for event in table.told("scored")] == ["Cy"]


def test_rule_4a_players_must_try_to_sing(rule):
    assert Table().call("sun").sing(rule(OPENING, "sun", manner=SPOKEN)).reasons() == ["not_sung"]


def test_rule_4b_five_words_or_more(rule):
    lines = ("caught the morning sun", "has caught the morning sun", OPENING)
    assert [rule(line, "sun").reason for line in lines] == ["too_few_words", "ok", "ok"]


def test_rule_4c_any_song_with_the_word_will_do(rule):
    rulings = [rule(line, "the") for line in (OPENING, "bang the saucepan down the street")]
    assert [each.ruling for each in rulings] == ["accept"] * 2 and rulings[0].song != rulings[1].song


def test_rule_4c_the_table_says_whether_a_song_is_real():
    table = Table().call().sing(unknown()).do(Answer(False))
    assert table.game.contest.standing is None and not table.game.ledger


def test_rule_4c_a_song_is_sung_once_but_a_word_may_come_again():
    table = Table().race_won_by("Cy", 2, good(KITE)).call().sing(good(KITE)).sing()
    assert table.reasons() == ["ok", "song_used", "ok"]
    assert "by Cy in round 1" in table.told("ruling")[1].text


def test_rule_5_the_scorer_rolls_both_dice():
    table = Table(real_dice=False, seed=7).race_won_by("Bo")
    faces = table.told("rolled")[0].dice
    assert (len(faces), faces, table.at["Bo"]) == (2, dice(7, 0, 2), sum(faces))


def test_rule_5a_every_space_counts_wherever_the_path_crosses():
    for start in range(FINISH - 7):
        assert Table(at={"Bo": start}).race_won_by("Bo", rolling=7).at["Bo"] == start + 7


def test_rule_5b_singing_must_begin_in_time_but_need_not_end_in_time():
    assert Table().call().sing(onset_s=15.9, lasts=6).reasons() == ["ok"]
    assert Table().stump().sing(onset_s=16.0).reasons() == ["late"]


def test_rule_6_only_the_tunesmith_proves_and_with_the_same_word():
    table = Table().call("river").run_out()
    assert table.game.contest.wanted.words == ("river",)
    assert table.sing().told("scored")[0].side == "Ann"


def test_rule_6a_the_proof_has_a_new_15_seconds():
    proof = Table().stump().game.contest
    assert proof.buzzer_s - proof.starts_s == 15


def test_rule_7_a_proof_rolls_both_dice_forward_or_back():
    assert Table(at={"Ann": 9}).stump().sing().game.phase == Rolling("Ann", "forward", count=2)
    assert Table(at={"Ann": 9}).stump().sing(bad()).run_out().game.phase == Rolling("Ann", "back", count=2)


def test_rule_7a_a_failed_proof_at_start_sits_out():
    table = Table().stump().run_out()
    assert not table.told("rolled")
    assert table.race_won_by("Cy", 2).game.contest.singers == ("Cy",)
    assert table.race_won_by("Bo", 2).game.contest.singers == ("Bo",)
    assert table.race_won_by("Bo", 2).call().game.contest.singers == ("Cy", "Ann")


def test_rule_8_the_next_tunesmith_follows_the_last_and_not_the_scorer():
    assert Table("Ann,Bo,Cy,Di").race_won_by("Cy", 2).game.tunesmith == "Bo"


def test_rule_8a_only_a_card_changes_the_rotation():
    assert with_card(SOLO).run_out().game.tunesmith == "Bo"
    assert with_card(Card("reverse", "Flip", "")).game.tunesmith == "Cy"


def test_rule_8b_the_next_tunesmiths_word_starts_the_timer_afresh():
    table = Table().race_won_by("Cy", 2)
    assert table.game.deadline_s is None
    assert table.wait(40).call().seconds_left == 15


def test_rule_8c_delay_of_game_costs_the_turn_and_two_spaces():
    table = Table(at={"Ann": 5}).do(CountDown()).run_out()
    assert (table.now_s, table.at["Ann"], table.game.tunesmith) == (10, 3, "Bo")


def test_rule_8c_a_word_in_time_ends_the_countdown():
    assert Table().do(CountDown()).wait(8).call().game.deadline_s == 24


def test_rule_9_a_card_is_drawn_on_landing_and_must_be_tried():
    with_card(SOLO).refuses(Call("moon"), "First the card")
    assert not Table(clefs=[4], deck=[SOLO]).race_won_by("Bo", rolling=5).told("card")


def test_rule_9a_the_general_rules_hold_for_a_card():
    table = with_card(SOLO)
    table.sing(good(table.used[0])).run_out().sing()
    assert (table.reasons(), table.at["Bo"]) == (["ok", "song_used", "late"], 9)


def test_rule_9b_a_card_can_be_kept_for_the_right_moment():
    table = with_card(Card("short_clock", "Hurry", "", seconds=6))
    assert table.race_won_by("Cy", 2).game.contest.buzzer_s - table.game.contest.starts_s == 15
    table.race_won_by("Ann", 2).race_won_by("Cy", 2)
    assert table.do(PlayCard()).call().seconds_left == 6


def test_rule_10_reaching_finish_is_not_yet_a_win():
    table = at_the_challenge()
    assert (table.at["Bo"], table.game.stage, table.game.phase) == (FINISH, "challenge", Calling())


def test_rule_10a_finish_needs_no_exact_roll():
    assert Table(at={"Bo": 39}).race_won_by("Bo", rolling=12).game.leaders == ["Bo"]


def test_rule_10b_third_place_challenges_the_leader():
    assert at_the_challenge().game.tunesmith == "Di"
    assert Table(at={"Bo": 39}).race_won_by("Bo", rolling=2).game.phase == Picking(("Ann", "Cy"))


def test_rule_10c_the_leader_wins_if_the_challenger_cannot_prove_it():
    assert at_the_challenge().stump().run_out().game.phase == Over(("Bo",))


def test_rule_10d_the_leader_wins_by_singing():
    assert at_the_challenge().call().sing().game.phase == Over(("Bo",))


def test_rule_10e_a_proof_earns_one_die_and_play_goes_on_left_of_the_leader():
    table = at_the_challenge().stump().sing().refuses(Roll(7), "from 1 to 6").roll(1)
    assert (table.at["Di"], table.game.tunesmith, table.game.stage) == (36, "Cy", "round")


def test_rule_10f_in_sudden_death_the_first_leader_to_score_wins():
    assert at_sudden_death().race_won_by("Di").game.phase == Over(("Di",))


def test_rule_10f_nobody_is_stumped_in_sudden_death():
    table = at_sudden_death().stump()
    assert (table.game.phase, table.game.stage) == (Calling(), "sudden_death")
