import pytest

from judge import InputError
from judge.games._sides import Side, parse_sides, pawns_of
from judge.games.songs._moves import Join
from tests.song_game.driver import Table


@pytest.mark.parametrize("text", ["Фёдор,健太,ليلى", "Фёдор，健太、ليلى", " Фёдор , 健太 ، ليلى "])
def test_names_may_be_in_any_script(text):
    assert Table(text).race_won_by("ليلى", 4).at == {"Фёдор": 0, "健太": 0, "ليلى": 4}


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "not 0"),
        ("Ann,Bo", "not 2"),
        (",".join("ABCDEFGHIJK"), "not 11. Play in teams"),
        ("Ann,Bo,ANN", "twice"),
        ("Zoë,Bo,Zoe\u0308", "twice"),
        ("Reds=Ann+Bo,Cy,Blues=bo", "twice"),
        ("Ann,,Cy", "empty"),
        ("Ann,Bo,\u200b", "empty"),
        ("Reds=Ann+,Bo,Cy", "empty"),
        ("=Ann,Bo,Cy", "empty"),
        ("Ann,Bo," + "y" * 41, "over 40 letters"),
        ("Ann,Bo,Reds=" + "+".join("CDEFGHIJKLMNO"), "at most 12"),
    ],
)
def test_unusable_names_get_a_clear_message(text, saying):
    with pytest.raises(InputError, match=saying):
        parse_sides(text)


def test_a_team_scores_by_any_members_name():
    assert Table("Cy,Reds=Ann+Bo,Di").race_won_by("bo", 4).at["Reds"] == 4


def test_a_side_is_written_as_it_is_read():
    assert [str(side) for side in parse_sides("Reds = Ann + Bo,Cy,Blues=")] == ["Reds=Ann+Bo", "Cy", "Blues"]


def test_an_eleventh_side_cannot_join():
    Table(",".join("ABCDEFGHIJ")).refuses(Join(Side("K")), "not 11")


def test_each_side_has_a_pawn_of_its_own_and_the_first_to_choose_one_gets_it():
    sides = [Side("Ann"), Side("Bo", pawn=0), Side("Cy", pawn=5), Side("Di", pawn=5)]
    assert pawns_of(sides) == {"Ann": 1, "Bo": 0, "Cy": 5, "Di": 2}
