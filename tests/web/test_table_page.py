"""The table screen, in Chromium, against a real party."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._state import Calling, Naming, Over
from judge.ruling._ruling import Lyric
from judge.table._live_game import LiveGame
from judge.table._settings import Settings
from tests.players import until
from tests.web import scenes
from tests.web.hosting import MOON, accepted, rejected, unknown
from tests.web.screen import Screen

ON_STAGE = {
    scenes.opening_roll: "Roll for me",
    scenes.rolled_for_all: "The trigger word",
    scenes.practice: "Skip the practice",
    scenes.calling: "Count down",
    scenes.countdown: "Ten seconds",
    scenes.race: "Sing a song with",
    scenes.long_word: "supercalifragilistic",
    scenes.rejection: "I didn't hear",
    scenes.question: "Does it count?",
    scenes.naming: "Who sang?",
    scenes.rolling: "rolls…",
    scenes.scored: "moves to",
    scenes.known_voice: "Someone else sang?",
    scenes.proof: "Prove it",
    scenes.sung_card: "A card for",
    scenes.dare: "What does the table say?",
    scenes.instant_card: "A card for",
    scenes.paused: "Paused",
    scenes.dispute: "Singing began",
    scenes.named_song: "You named",
    scenes.tie_for_third: "rock-paper-scissors",
    scenes.the_challenge: "The Challenge",
    scenes.sudden_death: "Sudden Death",
    scenes.winner: "wins!",
}


def test_every_screen_fits_and_has_no_barrier_with_ten_long_names(screen, host, barriers):
    def faults():
        return barriers(screen.page) + screen.overflowing()

    assert set(ON_STAGE) == set(scenes.SCENES)
    screen.name_players(*scenes.MANY)
    found = {"set-up": faults()}
    for scene, words in ON_STAGE.items():
        scene(host, scenes.MANY)
        expect(screen.catch_up().stage).to_contain_text(words)
        expect(screen.sides.get_by_role("listitem").last).to_be_in_viewport(ratio=1)
        found[scene.__name__] = faults()
    for taps in (["Used songs: 4"], ["Phones"], ["Menu"], ["Menu", "House rules"]):
        for name in taps:
            screen.tap(name)
        found[taps[-1]] = faults()
        screen.tap("Close")
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_three_players_start_with_their_names_and_one_tap(screen, host):
    screen.name_players("Ann", "Bo", "Reds=Cy+Di")
    screen.tap("Skip the practice")
    expect(screen.sides.get_by_role("listitem")).to_have_text(
        [re.compile(name) for name in ("Ann", "Bo", "Reds.*Cy, Di")]
    )
    assert not host.game.setup.practice


def test_a_keyboard_alone_sets_up_and_plays_the_practice_round(screen, host):
    expect(screen.page.get_by_role("textbox", name="Player 1", exact=True)).to_be_focused()
    screen.page.keyboard.type("Ann\nBo\nCy\n\n")
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("Practice")
    screen.tab_to(screen.page.get_by_label("Or type the word"))
    screen.page.keyboard.type("moon\n")
    expect(screen.stage.get_by_role("heading")).to_have_text("moon")
    host.sing()
    screen.catch_up().tab_to(screen.button("Cy"))
    screen.page.keyboard.press("Enter")
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("The opening roll")


def test_set_up_keeps_what_was_typed_through_a_refusal_and_a_reload(screen, host):
    screen.name_players("Ann", "Bo", "ann")
    screen.tap("Player 1 is the red heart. Change pawn")
    screen.tap("Skip the practice")
    expect(screen.page.locator(".toast")).to_contain_text("“ann” is there twice")
    screen.page.reload()
    screen.tap("Remove ann")
    screen.name_players("Ann", "Bo", "Cy")
    screen.tap("Skip the practice")
    sides = until(lambda: host.game).setup.sides
    assert [side.name for side in sides] == ["Ann", "Bo", "Cy"]
    assert sides[0].pawn == 3
    assert len({side.pawn for side in sides}) == 3


def test_house_rules_and_the_lyrics_offer_are_remembered(screen):
    screen.tap("No thanks")
    expect(screen.button("No thanks")).to_be_hidden()
    screen.tap("House rules")
    screen.type("Seconds in which to start singing", "3")
    expect(screen.dialog).to_contain_text("from 5 to 60")
    expect(screen.page.get_by_label("Seconds in which to start singing")).to_have_value("60")
    screen.type("Seconds in which to start singing", "20")
    screen.page.get_by_role("combobox").select_option("strict")
    screen.page.get_by_role("switch", name="Mask rude words").uncheck()
    settings = until(lambda: not Settings.load().family and Settings.load())
    assert (settings.rules.clock_seconds, settings.fetch_lyrics) == (20, False)
    assert settings.shown("strictness") == "strict"
    screen.page.keyboard.press("Escape")
    expect(screen.button("House rules")).to_be_focused()


def test_a_fetch_that_fails_is_shown(screen):
    screen.tap("Yes, fetch lyrics")
    expect(screen.page.get_by_role("main")).to_contain_text("Lyrics could not be fetched")


def test_one_tap_does_each_thing_that_the_table_decides(screen, host):
    host.begin()
    screen.type("Or type the word", "noon")
    screen.type("Wrong word? Type it", "moon")
    expect(screen.stage.get_by_role("heading")).to_have_text("moon")
    host.sing(unknown())
    screen.tap("No")
    until(lambda: not host.game.question)
    host.sing(rejected())
    screen.tap("Overrule")
    screen.tap("Cy")
    screen.tap("7")
    expect(screen.sides.get_by_role("listitem").last).to_contain_text("on space 7")
    screen.tap("Undo")
    expect(screen.sides.get_by_role("listitem").last).to_contain_text("on space 0")
    screen.tap("Redo")
    expect(screen.sides.get_by_role("listitem").last).to_contain_text("on space 7")
    screen.tap("Pause")
    screen.tap("Play on")
    until(lambda: isinstance(host.game.phase, Calling) and not host.game.is_paused)


def test_the_menu_seats_a_latecomer_and_ends_the_game(screen, host):
    host.begin().score("Bo")
    screen.tap("Menu")
    screen.type("A latecomer’s name", "Di")
    expect(screen.sides).to_contain_text("Di")
    screen.tap("Leave: Cy")
    expect(screen.sides).not_to_contain_text("Cy")
    screen.tap("End the game now")
    expect(screen.stage).to_contain_text("Bo wins!")
    screen.tap("Play again")
    until(lambda: not isinstance(host.game.phase, Over))
    assert [pawn.name for pawn in host.game.playing] == ["Ann", "Bo", "Di"]


def test_a_double_tap_counts_once(screen, host):
    host.begin().score("Bo")
    screen.catch_up().button("Undo").dblclick(delay=150)
    expect(screen.page.locator(".toast")).to_contain_text("counted once")
    expect(screen.catch_up().stage).to_contain_text("Roll for me")


def test_the_ruling_lights_five_words_and_marks_the_trigger(screen, host):
    lyric = Lyric("🌙 The moon is\nwearing yellow socks", (2, 28), (6, 10))
    host.begin().call().sing(replace(accepted(), lyric=lyric))
    expect(screen.stage.locator("mark")).to_have_text("The moon is / wearing yellow")
    expect(screen.stage.locator("strong")).to_have_text("moon")
    expect(screen.page.get_by_role("log")).to_contain_text("That counts!")


def test_the_caption_shows_the_last_words_that_were_sung(screen, host, monkeypatch):
    host.begin().call()
    monkeypatch.setattr(LiveGame, "words", "The moon is wearing yellow socks to bed again tonight")
    expect(screen.stage.locator(".caption")).to_have_text("moon is wearing yellow socks to bed again tonight")


def test_names_titles_lyrics_and_transcripts_stay_text(screen, host):
    markup = "<img src=x><b>&amp;"
    song = replace(MOON, title=markup, lyrics=f"{markup} moon three four five")
    host.begin("Ann,<img><b>&amp;,Cy").call().sing(accepted(song))
    host.do(moves.Name("<img><b>&amp;"), moves.Roll(3), moves.Challenge())
    expect(screen.stage.locator("cite")).to_contain_text(markup)
    expect(screen.sides).to_contain_text("<img><b>&amp;")
    screen.tap("Used songs: 1")
    expect(screen.dialog).to_contain_text(markup)
    expect(screen.page.locator("img")).to_have_count(0)


def test_the_photo_finish_marks_the_take_and_completes_a_songs_name(screen, host):
    host.begin().call().sing(rejected())
    screen.tap("Challenge")
    onset, buzzer = (screen.stage.get_by_text(label, exact=True) for label in ("Singing began", "Buzzer"))
    assert onset.bounding_box()["x"] < buzzer.bounding_box()["x"]
    screen.page.get_by_label("Name the song").press_sequentially("the moon in yel")
    suggestion = screen.page.locator("datalist option").first
    expect(suggestion).to_contain_text(MOON.title)
    screen.type("Name the song", suggestion.text_content())
    expect(screen.stage.locator("mark")).to_contain_text("moon")
    screen.tap("Yes")
    until(lambda: isinstance(host.game.phase, Naming))
    assert host.game.contest.standing.song.title == MOON.title


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_pawn_hops_space_by_space_unless_motion_is_reduced(host, visit, motion):
    screen = Screen(host.begin(board=Board(40, ())), visit(host.url, reduced_motion=motion)).catch_up()
    screen.page.evaluate("""() => {
        window.places = new Set();
        const pawn = document.querySelectorAll(".board .piece")[1];
        new MutationObserver(() => places.add(pawn.style.transform)).observe(pawn, { attributes: true });
    }""")
    host.score("Bo", 4)
    hops = 1 if motion == "reduce" else 4
    until(lambda: screen.page.evaluate("places.size") >= hops)
    expect(screen.sides).to_contain_text("on space 4")
    assert screen.page.evaluate("places.size") == hops


def test_the_screen_is_kept_awake_until_the_game_ends(host, visit):
    page = visit(host.url)
    page.add_init_script("""
        window.locks = 0;
        WakeLock.prototype.request = async () => (locks++, { release: async () => locks-- });
    """)
    Screen(host.begin(), page)
    until(lambda: page.evaluate("locks") == 1)
    host.do(moves.EndEarly())
    until(lambda: page.evaluate("locks") == 0)


@pytest.mark.parametrize(
    "scene",
    [
        scenes.calling,
        scenes.question,
        scenes.naming,
        scenes.rolling,
        scenes.dare,
        scenes.paused,
        scenes.dispute,
        scenes.winner,
    ],
)
def test_the_same_state_comes_back_after_a_reload_a_dropped_socket_and_a_restart(screen, host, scene):
    scene(host, scenes.FEW)
    expect(screen.catch_up().stage).to_contain_text(ON_STAGE[scene])
    expect(screen.stage).not_to_contain_text("Listening again")
    before = screen.text()
    banner = screen.page.locator(".banner")

    screen.page.reload()
    until(lambda: screen.text() == before)

    count = screen.page.evaluate("sockets.map((socket) => socket.close()).length")
    until(lambda: screen.page.evaluate("sockets.length") > count and screen.text() == before)

    host.stop()
    expect(banner).to_contain_text("The judge has stopped")
    host.start(host.port)
    until(lambda: host.game)
    expect(banner).to_be_empty()
    screen.catch_up()
    assert until(lambda: screen.text() == before)


def test_an_unfinished_game_is_offered_to_a_new_page(host, visit):
    host.begin().score("Bo", 6).stop()
    host.start()
    screen = Screen(host, visit(host.url))
    expect(screen.page.get_by_role("main")).to_contain_text("A game stopped in round 2. Ann, Bo and Cy")
    screen.tap("Go on with it")
    expect(screen.sides).to_contain_text("on space 6")
