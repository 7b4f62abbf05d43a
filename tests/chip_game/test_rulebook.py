"""The chip game's rulebook, in its own order."""

from dataclasses import replace

import pytest

from judge import InputError
from judge.games._moves import EndEarly
from judge.games.chips._deck import COLOURS
from judge.games.chips._moves import Foul, GotIt, Spin
from tests.chip_game.driver import THINGS, Table, deck_of, thing

EIGHT = tuple(map(thing, THINGS))


def played_for(*points):
    """Reds and Blues each win one turn and the table ends it. Each of a team's chips has the given points."""
    table = Table(sides="Reds,Blues", seed=UNEVEN).win().win().do(EndEarly())
    worth = {chip: each for team, each in zip(table.game.teams, points, strict=True) for chip in team.chips}
    deck = tuple(replace(chip, points=worth.get(n, 1)) for n, chip in enumerate(table.game.setup.deck))
    return Table(sides="Reds,Blues", seed=UNEVEN, deck=deck).win().win().do(EndEarly())


def first_rolls(seed):
    return [event.dice[0] for event in Table(seed=seed).win().told("rolled")]


UNEVEN = next(seed for seed in range(500) if first_rolls(seed) == [2, 4])


def test_equipment_a_six_sided_number_die_and_an_eight_sided_colour_die():
    turns = [Table(seed=seed).turn for seed in range(80)]
    assert {turn.roll for turn in turns} == {1, 2, 3, 4, 5, 6}
    assert {turn.colour for turn in turns} == set(range(len(COLOURS))) == set(range(8))


def test_set_up_all_the_chips_go_into_one_shuffled_stack():
    stacks = [table.turn.chips + table.game.stack for table in (Table(seed=1), Table(seed=1), Table(seed=2))]
    assert sorted(stacks[0]) == list(range(40)) and stacks[0] == stacks[1] != stacks[2]


def test_set_up_a_team_has_two_players_or_more():
    with pytest.raises(InputError, match="Name all of Reds, or none"):
        Table(sides="Reds=Ann,Blues")


def test_set_up_teams_take_turns_clockwise_whoever_wins():
    table = Table().win().lose().spin().run_out().say("mouse").win()
    assert [event.side for event in table.told("turn")] == ["Reds", "Blues", "Greens", "Reds", "Blues"]


def test_play_the_number_die_says_how_many_chips_come_off_the_top():
    table = Table()
    stack = table.game.stack
    roll = table.win().told("rolled")[-1].dice[0]
    assert (table.turn.chips, table.game.stack) == (stack[:roll], stack[roll:])


def test_play_the_bottom_chip_that_was_taken_gives_the_category_which_is_announced():
    deck = list(deck_of("Motor Mouth"))
    bottom = Table(seed=UNEVEN).turn.chips[1]
    deck[bottom] = replace(deck[bottom], category="Hum Along")
    assert Table(seed=UNEVEN, deck=tuple(deck)).told("turn")[0].text == "Hum Along for Reds, with Ann."


def test_play_the_colour_die_picks_the_item():
    turns = [Table("Motor Mouth", *EIGHT, seed=seed).turn for seed in range(12)]
    assert all(turn.item == EIGHT[turn.colour] for turn in turns)


def test_play_panto_mime_you_may_not_speak():
    assert Table("Panto-Mime").spin().clue("small").reasons() == ["foul"]


def test_play_motor_mouth_say_anything_but_a_part_of_the_answer():
    table = (
        Table("Motor Mouth", thing("ice cream")).spin().clue("it is cold and sweet and it comes in a cone")
    )
    assert table.reasons() == []
    assert table.clue("made of cream").reasons() == ["foul"]


def test_play_motor_mouth_keep_your_hands_on_the_table():
    assert Table().spin().do(Foul()).game.phase == "steal"


def test_play_big_question_is_read_aloud():
    assert Table("Big Question").told("turn")[0].text == "Big Question for Reds: Name 3 pets"


def test_play_7_words_use_seven_words_or_less_and_no_part_of_the_answer():
    assert Table("7 Words").spin().clue("small grey animal that loves eating cheese").reasons() == []
    assert Table("7 Words").spin().clue("small grey animal that loves eating cheese squeak").reasons() == [
        "foul"
    ]
    assert Table("7 Words").spin().clue("Mickey Mouse").reasons() == ["foul"]


def test_play_hum_along_you_may_only_hum():
    table = Table("Hum Along").spin().clue("Hmm, mm-hmm, da da dum, la-la do doo ooh")
    assert table.reasons() == []
    assert table.clue("hmm you know").reasons() == ["foul"]


def test_play_time_is_up_when_the_spin_timer_stops():
    table = Table().spin()
    buzzer_s = table.game.buzzer_s
    assert [(each.at_s, each.side) for each in table.run_out().told("time_up")] == [(buzzer_s, "Reds")]


def test_play_a_right_guess_in_time_keeps_all_the_chips_and_passes_the_turn():
    table = Table(seed=UNEVEN).spin().say("rat").say("mouse")
    assert [(each.side, each.chips, each.points) for each in table.told("chips_won")] == [("Reds", 2, 4)]
    assert (table.turn.team, table.game.phase, table.told("time_up")) == ("Blues", "ready", [])


def test_play_the_team_to_the_right_may_steal():
    table = Table(seed=UNEVEN).spin().run_out().say("mouse")
    assert [(each.side, each.chips, each.points) for each in table.told("chips_won")] == [("Greens", 2, 4)]


def test_play_a_steal_of_a_big_question_needs_original_answers():
    table = Table("Big Question").spin().say("dog cat").run_out().say("puppy cat rabbit")
    assert (table.reasons(), table.holders) == (["ok", "ok", "said_before", "said_before", "ok"], [])


def test_play_if_both_teams_fail_the_chips_go_to_the_bottom_and_the_turn_passes():
    table = Table()
    chips = table.turn.chips
    assert table.lose().game.stack[-len(chips) :] == chips
    assert ([each.side for each in table.told("time_up")], table.turn.team) == (["Reds", "Greens"], "Blues")


def test_play_only_one_team_per_turn_may_steal():
    table = Table().spin().run_out().refuses(GotIt("Blues"), "Only Greens may steal")
    assert table.run_out().say("mouse").holders == []


def test_play_the_game_ends_when_all_the_chips_are_taken():
    table = Table()
    while table.turn:
        assert not table.told("game_over")
        table.win()
    assert sum(each.chips for each in table.told("chips_won")) == 40
    assert table.refuses(Spin(), "game is over").events[-1].type == "game_over"


def test_scoring_each_team_adds_up_the_points_on_its_chips():
    assert played_for(5, 3).game.scores == {"Reds": (10, 2), "Blues": (12, 4)}


def test_object_and_winning_the_most_points_win():
    assert played_for(5, 2).told("game_over")[0].winners == ("Reds",)


def test_winning_a_tie_goes_to_the_team_with_the_most_chips():
    assert played_for(4, 2).told("game_over")[0].winners == ("Blues",)
