"""What the game does with a voice that the judge knows, and which takes it offers to learn from."""

from dataclasses import replace

from judge.games.songs._moves import Answer, Ballot, Challenge, Name, Recognise, Redo, Sing, Undo
from judge.games.songs._state import Naming, Rolling, Singing
from judge.table._song_prompts import next_step
from tests.song_game.driver import Table, bad, good, unsure

TEAMS = "Ann,Reds=Ida+Jo,Solo=Kai"


def sung(table, ruling=None, **voice):
    onset_s = table.call().now_s + 1
    return table.do(
        Sing(replace(ruling or good(), onset_s=onset_s), table.game.contest.wanted, **voice), at_s=onset_s + 3
    )


def named(table):
    return [each.singer for each in table.game.named]


def test_a_known_voice_scores_with_no_question_and_teaches_nothing():
    table = sung(Table(), singer="Cy").roll(5)
    assert (table.at["Cy"], table.told("ruling")[0].side, named(table)) == (5, "Cy", [])


def test_the_table_corrects_the_judge_and_that_teaches():
    table = sung(Table(), singer="Cy").roll(5).do(Name("Bo")).roll(5)
    assert (table.at, named(table)) == ({"Ann": 0, "Bo": 5, "Cy": 0}, ["Bo"])


def test_agreeing_with_the_judge_teaches_and_moves_nothing():
    table = sung(Table(), singer="Cy").roll(5).do(Name("cy"))
    assert (table.at["Cy"], table.history.events, named(table)) == (5, (), ["Cy"])
    table.refuses(Name("Cy"), "I have that as Cy's")


def test_a_default_teaches_nothing():
    table = sung(Table(attended=False)).run_out()
    assert (table.told("scored")[0].side, named(table)) == ("Bo", [])


def test_a_correction_or_an_undo_takes_the_lesson_back():
    table = Table().race_won_by("Cy", rolling=5).race_won_by("Ann").do(Name("Cy"))
    assert named(table) == ["Cy", "Cy"]
    assert named(table.do(Undo())) == ["Cy", "Ann"]
    assert named(table.do(Undo())) == ["Cy"]
    assert named(table.do(Redo())) == ["Cy", "Ann"]


def test_an_overturned_song_was_still_sung_in_that_voice():
    assert named(Table().race_won_by("Cy", rolling=5).dispute(counts=False)) == ["Cy"]


def test_a_team_teaches_only_when_a_member_is_named():
    table = sung(Table(TEAMS)).do(Name("Reds")).roll(5)
    assert named(table) == []
    assert named(table.do(Name("jo"))) == ["Jo"]
    assert (named(table.do(Name("Ida"))), table.at["Reds"]) == (["Ida"], 5)
    assert named(table.do(Name("Solo"))) == ["Kai"]
    assert named(table.do(Name("Reds"))) == []


def test_a_members_voice_scores_for_the_team():
    assert sung(Table(TEAMS), singer="Jo").roll(4).at["Reds"] == 4


def test_the_tunesmiths_own_answer_falls_and_the_race_goes_on():
    table = sung(Table(), singer="Ann")
    assert "sounded like Ann, who cannot score now" in table.events[-1].text
    assert (table.game.phase, table.used, table.seconds_left) == (Singing(), [], 11)
    assert table.sing().do(Name("Bo")).roll(3).at["Bo"] == 3


def test_a_singer_who_was_taken_for_the_tunesmith_can_have_the_point_after_the_buzzer():
    table = sung(Table(), singer="Ann").run_out().do(Name("Cy"))
    assert (table.game.phase, named(table)) == (Rolling("Cy", "forward"), ["Cy"])
    assert sung(Table(), singer="Ann").dispute(counts=True).game.phase == Naming()


def test_the_table_can_say_that_a_known_voice_was_the_tunesmiths():
    table = sung(Table(), singer="Cy").roll(5).do(Name("Ann"))
    assert (table.at["Cy"], table.game.phase, named(table)) == (0, Singing(), ["Ann"])


def test_a_proof_is_the_tunesmiths_whatever_it_sounds_like():
    table = Table().stump()
    onset_s = table.game.contest.starts_s + 1
    table.do(Sing(replace(good(), onset_s=onset_s), table.game.contest.wanted, singer="Bo"), at_s=onset_s + 3)
    assert table.game.phase == Rolling("Ann", "forward")


def test_a_voice_that_is_known_later_answers_only_an_open_question():
    table = sung(Table())
    attempt = table.game.contest.standing.id
    assert table.do(Recognise(attempt, "Cy")).game.phase == Rolling("Cy", "forward")
    assert table.do(Undo(), Name("Bo"), Recognise(attempt, "Cy")).game.phase == Rolling("Bo", "forward")
    assert table.do(Undo(), Recognise(attempt, "Ann")).game.phase == Singing()


def test_a_known_voice_leaves_a_doubtful_song_in_question():
    table = sung(Table(), unsure(), singer="Cy")
    assert table.game.question
    assert table.do(Answer(True)).game.phase == Rolling("Cy", "forward")


def test_in_a_dispute_the_table_can_put_right_who_may_not_vote():
    table = (
        sung(Table("Ann,Bo,Cy,Di"), singer="Cy").do(Challenge()).refuses(Ballot("Cy", True), "does not vote")
    )
    table.do(Name("Bo"), Ballot("Cy", True)).refuses(Ballot("Bo", True), "does not vote")
    assert named(table) == ["Bo"]


def test_house_rule_11_two_who_begin_together_are_told_and_the_table_picks():
    table = sung(Table(), singer="Cy", is_shared=True)
    table.do(Recognise(table.game.contest.standing.id, "Cy"))
    assert next_step(table.game).startswith("Two of you began together. Whose is it?")
    assert (table.do(Name("Bo")).roll(6).at["Bo"], named(table)) == (6, [])
    assert sung(Table(), bad(), is_shared=True).events[-1].text == "Two of you began together."
