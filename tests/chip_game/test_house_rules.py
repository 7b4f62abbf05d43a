"""The chip game's house rules, 1 to 9."""

import pytest

from judge import InputError
from judge.games._moves import Answer, Elapse, EndEarly, GiveUp, Overrule, Read, Shown
from judge.games.chips._deck import Item
from judge.games.chips._moves import ChangeTimers, Foul, GotIt, Hear, Spin, Timers
from judge.games.chips._said import Match, Said
from tests.chip_game.driver import PETS, THINGS, Table, deck_of, spoken, thing

CATEGORIES = ("Panto-Mime", "Motor Mouth", "7 Words", "Hum Along")


@pytest.mark.parametrize(("sides", "saying"), [("Reds", "2 to 4 .* not 1"), ("A,B,C,D,E", "not 5. Make")])
def test_house_rule_1_two_to_four_teams(sides, saying):
    assert [len(Table(sides=names).game.teams) for names in ("A,B", "A,B,C,D")] == [2, 4]
    with pytest.raises(InputError, match=saying):
        Table(sides=sides)


def test_house_rule_1_a_game_needs_chips():
    with pytest.raises(InputError, match="no chips"):
        Table(deck=())


def test_house_rule_2_with_fewer_chips_left_than_the_die_shows_the_team_takes_them_all():
    deck = deck_of("Panto-Mime", count=1) + deck_of("Motor Mouth", thing("kettle"), count=1)
    turns = [turn for seed in range(12) if (turn := Table(deck=deck, seed=seed).turn).roll > 2]
    assert {(turn.chips, turn.item.prompt) for turn in turns} == {((0, 1), "kettle"), ((1, 0), "mouse")}


def test_house_rule_3_the_spin_lasts_20_to_40_seconds_and_no_number_is_told():
    tables = [Table(seed=seed).spin() for seed in range(60)]
    seconds = sorted(table.seconds_left for table in tables)
    assert 20 <= seconds[0] < 23 and 37 < seconds[-1] <= 40
    assert {table.told("spin")[0].text for table in tables} == {"Go!"}


def test_house_rule_3_a_table_can_change_the_timers():
    table = Table().do(ChangeTimers(Timers(least_spin_seconds=8, most_spin_seconds=8, steal_seconds=3)))
    assert (table.spin().seconds_left, table.run_out().seconds_left) == (8, 3)
    with pytest.raises(InputError, match="shortest spin"):
        Timers(least_spin_seconds=50)


def test_house_rule_4_the_clue_giver_rotates_within_the_team():
    table = Table()
    givers = [table.turn.giver] + [table.lose().turn.giver for _ in range(10)]
    assert (givers[::3], givers[1::3], givers[2]) == (["Ann", "Bo"] * 2, ["Cy", "Di", "Ed", "Cy"], None)


def test_house_rule_4_the_judge_rolls_and_the_timer_waits_for_go():
    table = Table().wait(600).say("mouse").refuses(GotIt(), "Spin the timer").refuses(Elapse(), "asked")
    assert (len(table.told("rolled")), table.game.phase, table.holders) == (1, "ready", [])
    table.spin().refuses(Spin(), "Finish this turn")


@pytest.mark.parametrize("category", CATEGORIES)
def test_house_rule_4_no_event_gives_the_item_away_before_the_turn_is_over(category):
    table = Table(category, thing("ice cream", "gelato")).spin()
    table.say("ice cream", "maybe").do(Answer(True)).say("gelato", sureness="maybe").run_out()
    table.do(GiveUp())
    end = next(place for place, event in enumerate(table.events) if event.type == "time_up")
    assert table.reasons() == ["unsure", "unsure"]
    assert not any(word in repr(table.events[: end + 1]).lower() for word in ("cream", "gelato"))
    assert table.events[end + 1].text == "It was “ice cream”."


def test_house_rule_4_nor_does_the_ruling_on_a_forbidden_word():
    table = Table("Motor Mouth", thing("ice cream")).spin().clue("frozen cream")
    assert table.reasons() == ["foul"] and "cream" not in repr(table.events)


@pytest.mark.parametrize("text", ["mouse", "rat no mice maybe", "is it a rodent"])
def test_house_rule_5_the_answer_or_an_alternative_counts_anywhere_in_what_was_said(text):
    assert Table("Motor Mouth", thing("mouse", "rodent")).spin().say(text).holders == ["Reds"]


def test_house_rule_5_a_wrong_guess_costs_nothing_and_is_kept_for_the_screen():
    table = Table().spin().say("house").say("moose")
    assert (table.reasons(), [each.heard for each in table.turn.attempts]) == ([], ["house", "moose"])


@pytest.mark.parametrize(
    ("text", "before_s", "holders"),
    [("mouse", 0.1, ["Reds"]), ("is it a mouse", 0.1, ["Reds"]), ("um mouse", 0.1, []), ("mouse", -0.1, [])],
)
def test_house_rule_5_a_guess_counts_if_it_began_before_the_timer_stopped(text, before_s, holders):
    table = Table().spin()
    assert table.say(text, from_s=table.game.buzzer_s - before_s).holders == holders


def test_house_rule_5_even_if_it_is_heard_after_the_steal():
    table = Table().spin()
    buzzer_s = table.game.buzzer_s
    table.run_out().say("mouse").say("mouse", from_s=buzzer_s - 0.2)
    assert table.holders == ["Reds"] and table.told("chips_lost")[0].side == "Greens"


def test_house_rule_5_only_what_follows_the_spin_counts():
    assert Table().wait(5).spin().say("mouse rat vole", from_s=5.5).holders == []
    assert Table().wait(5).spin().say("rat vole mouse", from_s=5.5).holders == ["Reds"]


def test_house_rule_5_words_that_were_matched_against_another_item_count_for_nothing():
    said = Said.of(spoken("kettle", 3), "no", thing("kettle"), "Motor Mouth")
    assert Table().spin().do(Hear((said,), "kettle")).turn.attempts == ()


def test_house_rule_5_a_line_of_the_song_counts_in_hum_along():
    line = Said(text="purple llamas juggle jelly", onset_s=3, words=(), by_giver="no", guesses=(Match(0, 3),))
    assert Table("Hum Along", thing("Llama Jam")).spin().do(Hear((line,), "Llama Jam")).holders == ["Reds"]


@pytest.mark.parametrize(("sureness", "holders"), [("likely", ["Reds"]), ("maybe", [])])
def test_house_rule_5_an_unsure_guess_is_a_question_whose_default_is_the_likelier(sureness, holders):
    table = Table().spin().say("mouse", sureness=sureness)
    assert (table.holders, table.game.due_s) == ([], table.now_s + 6)
    assert table.run_out().holders == holders


def test_house_rule_5_an_unsure_guess_holds_back_the_time_up_but_not_a_sure_guess():
    assert Table().spin().say("mouse", sureness="maybe").say("mouse").holders == ["Reds"]
    table = Table().spin()
    table.say("mouse", sureness="maybe", from_s=table.game.buzzer_s - 1).run_out().say("mouse")
    assert (table.told("time_up"), table.holders) == ([], [])
    assert table.do(Answer(False)).holders == ["Greens"]


@pytest.mark.parametrize("category", CATEGORIES)
def test_house_rule_6_a_foul_ends_the_try_and_opens_the_steal(category):
    table = Table(category).spin().clue("mice")
    assert (table.reasons(), table.game.phase, table.holders) == (["foul"], "steal", [])
    assert table.say("mouse").holders == ["Greens"]


def test_house_rule_6_the_forbidden_words_are_those_of_the_answer_as_it_is_shown():
    item = Item("Describe a steam train", (("railway engine", "steam train"),))
    assert Table("Motor Mouth", item).spin().clue("describe an engine").reasons() == []
    assert Table("Motor Mouth", item).spin().clue("it runs on steam").reasons() == ["foul"]


def test_house_rule_6_the_earlier_of_a_foul_and_a_right_guess_decides():
    assert Table("Panto-Mime").spin().say("mouse").clue("yes", from_s=2.2).holders == ["Reds"]
    table = Table("Panto-Mime").spin().say("mouse").clue("squeak", from_s=1.5)
    assert (table.holders, table.game.phase) == ([], "steal")


def test_house_rule_6_a_guess_that_came_before_the_foul_was_told_is_no_steal():
    table = Table().spin().clue("not mice but the other thing", from_s=2).say("mouse", from_s=3)
    assert (table.holders, table.game.phase) == ([], "steal")


def test_house_rule_6_the_seven_words_are_counted_over_the_whole_turn():
    table = Table("7 Words").spin().clue("small, um, grey merry-go-round").say("a rat or a vole or a shrew")
    assert table.clue("ha-ha loves cheese").clue("hates cats").turn.words_used == 7
    assert table.clue("no").told("ruling")[0].text == "Foul! That was an eighth word."


@pytest.mark.parametrize(("yes", "phase"), [(True, "steal"), (False, "spin"), (None, "spin")])
def test_house_rule_6_the_judge_asks_who_spoke_and_the_default_is_no_foul(yes, phase):
    table = Table("Panto-Mime").spin().say("tiny", "maybe").say("grey", "likely")
    assert [event.text for event in table.told("ruling")] == ["Was that Ann?"]
    table.run_out() if yes is None else table.do(Answer(yes))
    assert (table.game.phase, table.game.question) == (phase, None)


@pytest.mark.parametrize(("was_ann", "holders"), [(True, []), (False, ["Reds"])])
def test_house_rule_6_the_answer_in_a_doubtful_voice_is_a_foul_or_a_win(was_ann, holders):
    table = Table().spin().say("is it a mouse", "maybe")
    assert table.reasons() == ["unsure"]
    assert table.do(Answer(was_ann)).holders == holders


def test_house_rule_6_an_eighth_word_that_rests_on_doubtful_words_is_asked_about_once():
    table = Table("7 Words").spin().say("one two three four", "maybe").clue("five six seven eight")
    assert table.told("ruling")[0].text == "Has Ann said more than seven words?"
    assert (table.do(Answer(False)).clue("nine").reasons(), table.turn.words_used) == (["unsure"], 5)


def test_house_rule_6_a_badly_heard_clue_may_have_been_a_word_shorter():
    def after(more):
        return Table("7 Words").spin().clue("one two three four", is_garbled=True).clue(more).reasons()

    assert after("five six seven") == []
    assert after("five six seven eight") == ["unsure"]
    assert after("five six seven eight nine") == ["foul"]


def test_house_rule_6_the_clue_givers_own_word_never_wins():
    table = Table("Motor Mouth", thing("sofa", "couch")).spin().clue("like a couch")
    assert table.told("ruling")[0].text == "Did Ann say part of the answer?"
    assert (table.run_out().game.phase, table.holders) == ("spin", [])


def test_house_rule_6_gestures_are_the_tables_call_even_after_the_guess():
    table = Table("Hum Along").spin().say("mouse").wait(2).do(Foul())
    assert (table.holders, table.game.phase) == ([], "steal")
    table.refuses(Foul(), "over already").refuses(GotIt("Reds"), "There was a foul")
    Table("Big Question").spin().refuses(Foul(), "no fouls")


def test_house_rule_7_a_big_question_ticks_off_different_answers():
    table = Table("Big Question").spin().say("dog puppy dogs").say("fish").say("a cat").say("cat")
    assert [event.text for event in table.told("ruling")] == ["That's 1 of 3.", "That's 2 of 3."]
    assert table.say("bunny").holders == ["Reds"]


def test_house_rule_7_the_list_is_never_told():
    table = (
        Table("Big Question").spin().say("dog").say("parrot", sureness="maybe").run_out().run_out().run_out()
    )
    assert not any(way in repr(table.events) for ways in PETS.answers[2:] for way in ways)


def test_house_rule_7_the_reader_may_answer_too():
    assert Table("Big Question").spin().clue("dog cat hamster").holders == ["Reds"]


def test_house_rule_7_the_table_can_allow_an_answer_that_is_not_listed():
    table = Table("Big Question").spin().say("dog").say("iguana").do(Overrule())
    assert [tick.heard for tick in table.turn.progress["spin"].ticks] == ["dog", "iguana"]
    assert table.do(GotIt()).holders == ["Reds"]


@pytest.mark.parametrize("sides", ["A,B", "A,B,C,D"])
def test_house_rule_8_the_team_to_the_right_is_the_one_that_played_before(sides):
    table = Table(sides=sides)
    assert (table.turn.rival, table.win().turn.rival) == (sides[-1], "A")


@pytest.mark.parametrize("attended", [True, False])
def test_house_rule_8_the_steal_has_10_seconds_from_the_buzzer_or_the_foul(attended):
    assert Table(attended=attended).spin().run_out().seconds_left == pytest.approx(10)
    table = Table(attended=attended).spin().clue("mice")
    assert table.seconds_left == pytest.approx(10)
    buzzer_s = table.game.buzzer_s
    assert table.say("mouse", from_s=buzzer_s + 0.1).holders == []
    assert table.say("mouse", from_s=buzzer_s - 0.1).holders == ["Greens"]


def test_house_rule_8_a_steal_that_is_told_late_loses_no_time():
    table = Table().spin().clue("mice").wait(3).do(Shown())
    assert table.say("mouse", from_s=table.now_s - 1).holders == []
    assert table.do(Read(2)).seconds_left == pytest.approx(12)
    assert table.say("rat").do(Shown()).seconds_left == pytest.approx(10.7)


def test_house_rule_8_the_clue_giver_has_no_part_in_the_steal():
    assert Table().spin().run_out().clue("mouse").reasons() == []
    assert Table("Big Question").spin().run_out().clue("dog cat rabbit").holders == []


def test_house_rule_8_a_big_question_is_stolen_with_n_new_answers():
    table = Table("Big Question").spin().say("dog cat").run_out().say("cat rabbit hamster")
    assert table.holders == [] and table.say("parrot").holders == ["Greens"]


def test_house_rule_9_chips_go_to_the_bottom_in_their_order():
    table = Table(seed=next(seed for seed in range(50) if Table(seed=seed).turn.roll == 6))
    stack = table.game.stack + table.turn.chips
    assert table.lose().turn.chips + table.game.stack == stack


def test_house_rule_9_an_item_is_not_asked_twice_while_the_chip_has_others():
    table = Table(deck=deck_of("Motor Mouth", *map(thing, THINGS), count=1))
    prompts = [table.turn.item.prompt] + [table.lose().turn.item.prompt for _ in range(15)]
    assert sorted(prompts[:8]) == sorted(prompts[8:]) == sorted(THINGS)


def test_house_rule_9_the_table_may_end_a_stuck_game():
    table = Table().lose().win().spin().do(EndEarly())
    assert table.told("game_over")[0].winners == ("Blues",)
    assert len(table.game.stack) + table.game.scores["Blues"].chips == 40


def test_house_rule_9_teams_tied_on_points_and_chips_share_the_win():
    tables = (Table(seed=seed).win().win().do(EndEarly()) for seed in range(50))
    table = next(each for each in tables if each.game.scores["Reds"] == each.game.scores["Blues"])
    assert table.told("game_over")[0].text == "Reds and Blues share the win!"
