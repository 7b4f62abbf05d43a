"""Each kind of card. Bo draws it on space 10, in Ann's round."""

import pytest

from judge.games.songs._cards import Card, deck
from judge.games.songs._moves import Answer, GiveUp, Name, PlayCard, Read, TakeDefaults
from judge.games.songs._state import Calling, Singing, Voting
from judge.ruling._trigger import TriggerWord
from tests.fake_whisper import OPENING
from tests.song_game.driver import KITE, Table, at_the_challenge, good, with_card

FOUR = "Ann,Bo,Cy,Di"


def card(kind, *words, **details):
    return Card(kind, kind.title(), "Do it.", words or ("fly",), **{"forward": 4, "back": 1} | details)


@pytest.mark.parametrize("kind", ["solo", "sprint", "two_words", "theme"])
def test_a_card_sung_alone_moves_forward_or_back(kind):
    assert with_card(card(kind)).sing().at["Bo"] == 14
    assert with_card(card(kind)).run_out().at["Bo"] == 9
    assert with_card(card(kind)).do(GiveUp()).at["Bo"] == 9


def test_a_sprint_has_its_own_clock_which_starts_once_the_card_is_read():
    table = with_card(card("sprint", seconds=6)).do(Read(10))
    assert (table.game.contest.starts_s, table.seconds_left) == (table.now_s + 11, 17)


def test_two_words_must_both_be_sung(rule):
    assert with_card(card("two_words", "kite", "wall")).game.contest.wanted.all_of_them
    assert rule(OPENING, "kite", "wall", all_of_them=True).ruling == "accept"
    assert "“gust”" in rule(OPENING, "kite", "gust", all_of_them=True).explanation


def test_any_word_of_a_theme_will_do(rule):
    assert not with_card(card("theme", "rain", "sun")).game.contest.wanted.all_of_them
    assert rule(OPENING, "rain", "sun").ruling == "accept"
    assert rule(OPENING, "biscuit", "teapot").explanation == "I didn't hear a word that fits the card."


def test_an_encore_needs_two_different_songs():
    table = with_card(card("encore")).sing(good(KITE)).sing(good(KITE))
    assert (table.at["Bo"], table.reasons()[-1]) == (10, "song_used")
    assert table.sing().at["Bo"] == 14
    assert with_card(card("encore")).sing().run_out().at["Bo"] == 9


@pytest.mark.parametrize(("yes", "space"), [(True, 14), (False, 9)])
def test_a_request_is_heard_and_then_voted_on(yes, space):
    table = with_card(card("request", question="Like a pirate?")).sing()
    assert (table.game.phase, table.events[-1].text) == (Voting(), "Like a pirate?")
    assert table.do(Answer(yes)).at["Bo"] == space


def test_a_request_takes_any_song_of_five_words(rule):
    assert [rule(line).reason for line in (OPENING, "my kite has")] == ["ok", "too_few_words"]


@pytest.mark.parametrize(("move", "space"), [(Answer(True), 14), (Answer(False), 9), (GiveUp(), 9)])
def test_a_dare_is_voted_on(move, space):
    assert with_card(card("dare")).do(move).at["Bo"] == space


def test_a_steal_takes_from_the_top_rival():
    assert with_card(card("steal"), at={"Ann": 12, "Cy": 30}).sing().at == {"Ann": 12, "Bo": 14, "Cy": 26}


def test_a_swap_is_with_the_side_just_ahead_if_there_is_one():
    assert with_card(card("swap"), at={"Ann": 17, "Cy": 30}).sing().at == {"Ann": 10, "Bo": 17, "Cy": 30}
    assert with_card(card("swap")).sing().at["Bo"] == 14


def test_a_swap_onto_finish_earns_the_challenge():
    table = with_card(card("swap"), at={"Cy": 40}).sing()
    assert (table.game.leaders, table.game.stage) == (["Bo"], "challenge")


def test_a_duel_is_against_the_nearest_side():
    table = with_card(card("duel"), FOUR, at={"Cy": 30, "Di": 8}).refuses(GiveUp(), "of your own")
    assert table.game.contest.singers == ("Bo", "Di")
    assert table.sing().do(Name("Di")).at == {"Ann": 0, "Bo": 10, "Cy": 30, "Di": 12}


def test_a_free_for_all_is_open_to_the_tunesmith_too():
    assert with_card(card("free_for_all")).sing().do(Name("Ann")).at["Ann"] == 4


def test_a_reverse_lasts():
    table = with_card(card("reverse"), FOUR).race_won_by("Ann", 2)
    assert [event.side for event in table.told("turn")] == ["Ann", "Di", "Cy"]


def test_a_spotlight_makes_its_drawer_the_next_tunesmith():
    table = with_card(card("spotlight"), "Ann,Cy,Bo,Di").race_won_by("Ann", 2)
    assert [event.side for event in table.told("turn")] == ["Ann", "Bo", "Di"]


def test_a_skip_passes_over_one_tunesmith():
    assert with_card(card("skip"), FOUR).game.tunesmith == "Cy"


def test_an_underdog_moves_the_last_side():
    assert with_card(card("underdog"), at={"Ann": 7, "Cy": 2}).at == {"Ann": 7, "Bo": 10, "Cy": 6}


def test_a_short_clock_is_for_the_race_and_not_the_proof():
    table = with_card(card("short_clock", seconds=6)).do(PlayCard()).call()
    assert (table.seconds_left, table.run_out().seconds_left) == (6, 18)


def test_a_shield_saves_a_failed_proof():
    table = with_card(card("shield")).do(PlayCard()).stump().run_out()
    assert (table.at["Bo"], table.game.phase, table.game.played) == (10, Calling(), ())


def test_a_double_counts_only_a_good_proofs_roll_twice():
    assert with_card(card("double")).do(PlayCard()).stump().sing().roll(3).at["Bo"] == 16
    assert with_card(card("double")).do(PlayCard()).stump().run_out().roll(3).at["Bo"] == 7
    assert with_card(card("double")).do(PlayCard()).race_won_by("Cy", 3).at["Cy"] == 3


def test_a_bench_keeps_the_top_rival_out_of_one_race():
    table = with_card(card("bench"), at={"Ann": 20}).do(PlayCard()).race_won_by("Cy", 2)
    assert table.game.contest.singers == ("Cy",)
    assert table.call().game.contest.singers == ("Ann", "Bo")


def test_a_kept_card_is_played_once_and_before_an_ordinary_word():
    with_card(card("shield")).do(PlayCard()).refuses(PlayCard(), "no card")
    with_card(card("shield")).call().refuses(PlayCard(), "before calling")
    at_the_challenge().refuses(PlayCard(), "ordinary round")


def test_a_card_in_a_hand_is_not_drawn_again():
    table = with_card(card("shield")).race_won_by("Cy", rolling=10)
    assert (len(table.told("card")), table.game.phase) == (1, Calling())


def test_no_card_is_drawn_where_cards_are_off():
    assert not with_card(card("solo"), cards=False).told("card")


def test_singing_on_after_the_race_is_no_attempt_at_the_card():
    table = with_card(card("solo"))
    assert table.sing(good(table.used[0]), onset_s=table.now_s + 0.5).reasons() == ["ok"]


def test_a_recording_passes_a_dare_and_skips_a_sung_card_at_the_next_word():
    assert with_card(card("dare"), attended=False).do(TakeDefaults()).at["Bo"] == 14
    table = with_card(card("solo"), attended=False).call()
    assert (table.at["Bo"], table.game.contest.kind, table.game.drawn) == (10, "race", None)


@pytest.mark.parametrize("drawn", deck(), ids=lambda each: each.title)
def test_every_card_in_the_deck_can_be_played_to_a_gain(drawn):
    assert all(TriggerWord.parse(word).text == word for word in drawn.words)
    table = Table(at={"Bo": 5}, clefs=[10], deck=[drawn]).race_won_by("Bo", rolling=5)
    while table.game.drawn:
        if table.game.phase == Singing():
            table.sing()
        else:
            table.do(Answer(True) if table.game.phase == Voting() else Name("Bo"))
    assert sum(table.at.values()) == 10 + drawn.forward
    assert table.game.pawn("Bo").kept == ((drawn,) if drawn.is_kept else ())
