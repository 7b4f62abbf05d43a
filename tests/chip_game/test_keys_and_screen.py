"""The chip game in the terminal, on a live party. What was said is given to it, so nobody has to speak."""

from dataclasses import replace

import pytest
from rich.cells import cell_len

from judge.cli.terminal import _chip_controls
from judge.cli.terminal._chip_controls import ChipControls
from judge.cli.terminal._keyboard import ENTER, ESCAPE, RIGHT
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.chips._moves import SEATS, Foul, Hear, Timers
from judge.games.chips._said import Said
from judge.table._settings import Settings
from tests.chip_game.driver import PETS, deck_of, spoken, thing
from tests.players import until
from tests.terminal import SIZES, flat, open_table

SLOW = Timers(least_spin_seconds=120, most_spin_seconds=120, steal_seconds=60)


@pytest.fixture
def table(ears, home_with_songs, tmp_path):
    with open_table(ears, tmp_path) as table:
        yield table


@pytest.fixture
def begin(table, monkeypatch):
    monkeypatch.setattr(_chip_controls, "REVEAL_S", 600)

    def begin(category, *items, teams="Reds=Ann+Bo,Blues=Cy+Di", count=40):
        party = table.party
        party.remember(replace(party.settings, rules=HouseRules(question_seconds=60), timers=SLOW))
        party.options = replace(party.options, seed=1)
        party.use_deck(deck_of(category, *items, count=count), "ours.csv")
        party.begin(parse_sides(teams, SEATS), "chips")
        return table.shows("Turn 1")

    return begin


def say(table, text, by_giver="no"):
    live, turn = table.party.live, table.party.game.turn
    from_s = until(lambda: live.now_s() > live.table.game.now_s + 0.6 and live.now_s())
    live.tap(Hear((Said.of(spoken(text, from_s), by_giver, turn.item, turn.category),), turn.item.prompt))
    return table


def test_the_item_shows_only_on_its_key_and_hides_again(begin, monkeypatch):
    game = begin("Motor Mouth", thing("mouse", "rodent"), thing("mouse"))
    game.shows("MOTOR MOUTH Reds, with Ann", "without any part of the answer", "39 left", "v show the item")
    assert "mouse" not in game.screen()
    assert "mouse" in game.press("v").screen() and "mouse" not in game.press("v").screen()
    assert "mouse" not in game.press("v", ENTER).screen()
    game.shows("The top spins").press("v").shows("mouse").party.tap(Foul())
    assert "mouse" not in game.shows("STEAL by Blues").screen()
    monkeypatch.setattr(_chip_controls, "REVEAL_S", 0.2)
    game.press("v")
    until(lambda: "mouse" not in game.screen())


def test_a_game_is_played_to_its_winner_and_one_more_has_the_same_deck(begin):
    game = begin("7 Words", count=2).press("g").shows("Spin the timer first.").press(ENTER)
    say(game.shows("The top spins", "0 of 7 words"), "small and grey", "yes").shows("3 of 7 words")
    say(game, "a house").shows("» small and grey ✗ a house")
    assert " s" not in game.screen().split("The top")[1].split("\n")[0].removeprefix(" spins")
    say(game, "a mouse", "yes").shows("NO Foul!", "STEAL by Blues", "█", "! (a foul)")
    assert "mouse" not in game.screen()
    game.press("1").shows("There was a foul.").press("2").shows("It was “mouse”.", "2 Blues 2 points 1 chip")
    assert "✓ a mouse" not in game.shows("! a mouse").screen()
    game.press(ENTER).shows("The top spins").press("x").shows("STEAL by Reds").press("u").shows("The top")
    game.press("g").shows("Blues won!", "WINS", "▶ Press Enter to play again").press(ENTER).shows("Turn 1")
    assert len(game.party.game.setup.deck) == 2


def test_a_big_question_is_ticked_off_and_its_list_is_never_shown_before_the_end(begin):
    game = begin("Big Question", PETS, replace(PETS, prompt="Name 3 more"), count=1)
    game.shows("Name 3").press("v").shows("nothing secret").press(ENTER)
    say(game.shows("0 of 3"), "a puppy").shows("1 of 3 ✓ puppy").press("g").shows("2 of 3 ✓ puppy ✓ allowed")
    say(game.press("x").shows("Reds had: puppy"), "dog").shows("Reds had that one.", "0 of 3")
    assert "hamster" not in game.screen()
    game.press("x").shows("The list had: dog, cat, rabbit, hamster, parrot", "Turn 2")


def test_a_question_and_a_dispute_are_settled_by_keys(begin):
    game = begin("Panto-Mime").press(ENTER).shows("The top spins")
    say(game, "a horse", "maybe").shows("▶ Was that Ann?", "If nobody says, it is no").press("n")
    say(game.shows("no foul"), "a house").shows("✗ a house").press("c")
    game.shows("(in dispute)", "Does the guess by Reds count?", "Heard ✗ a house", "Voters Blues")
    game.press(RIGHT).shows("Does the clue by Reds count?").press(RIGHT).shows("Does the guess by Reds")
    game.press("y").shows("Overturned: it counts.", "1 Reds 2 points").press("u").shows("1 Reds 0 points")


def test_the_settings_are_the_chip_games_and_reach_the_game(begin):
    game = begin("Hum Along").press("?").shows(*(flat(meaning) for _, meaning in ChipControls.help[:6]))
    assert "singing" not in game.press(ESCAPE, "h").shows("7 60 Seconds in which to steal").screen()
    game.type("", "6").type("", "30").shows("cannot be over most_spin_seconds").press(ESCAPE)
    game.type("h", "7").type("", "45").press(ESCAPE)
    until(lambda: game.party.game.timers.steal_seconds == 45)
    assert (Settings.load().timers.steal_seconds, Settings.load().teams) == (45, "Reds=Ann+Bo,Blues=Cy+Di")


def test_a_decks_text_stays_text_and_fits_any_window(begin):
    prompt = "[bold red]Shit[/] :smile: \x1b[2J山田太郎 " + "long " * 30
    game = begin("7 Words", thing(prompt), teams="[i]Reds[/i]=Ann+Bo," + "B" * 40 + ",مريم,🎤").press("v")
    game.shows("[bold red]S***[/] :smile: ?[2J山田太郎", "1 [i]Reds[/i]")
    for keys, wanted in (((), "[bold red]"), ((ENTER,), "The top"), (("f",), "STEAL")):
        game.press(*keys).shows(wanted)
        for width, height in SIZES:
            lines = game.screen(width, height).split("\n")
            assert len(lines) == height and max(map(cell_len, lines)) <= width
            assert wanted in flat(" ".join(lines)) and "? all keys" in lines[-1], "\n".join(lines)
    assert len(game.screen(1, 1)) == 1
