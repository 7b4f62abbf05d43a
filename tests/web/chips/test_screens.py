"""The chip game's table screen and phones, in Chromium, against a real party."""

import re

from playwright.sync_api import expect

from judge.games.chips._moves import Spin
from tests.players import until
from tests.web.chips import scenes

# What the table and the first team's first member are told.
TOLD = {
    scenes.ready: ("Act it out. Not a word!", "You give the clues!"),
    scenes.spinning: ("wrong guess h", "Give your clues!"),
    scenes.seven_words: ("4 of 7 words", "4 of 7 words"),
    scenes.big_question: ("2 of 7", "Answer!"),
    scenes.big_steal: ("Taken: puppy, hamster", "can steal"),
    scenes.unsure_of_a_pet: ("“pony”Was that a right answer?", "“pony”Was that a right answer?"),
    scenes.big_question_lost: ("You could have had: dog, cat", "Lost"),
    scenes.foul: ("No words in Hum Along.", "No words in Hum Along."),
    scenes.whose_voice: ("Was that", "Hold to see"),
    scenes.won: ("It was “Whistling", "It was “Whistling"),
    scenes.later: ("5 chips, 15 points", "5 chips, 15 points"),
    scenes.dispute: ("Guess began", "you do not vote"),
    scenes.disputed_foul: ("No, a foul", "That gave too much away."),
    scenes.winner: ("win!", "You won!"),
}


def test_every_screen_fits_and_has_no_barrier_with_the_longest_names_and_prompts(
    screen, host, scan, barriers, faults
):
    assert set(TOLD) == set(scenes.SCENES)
    screen.page.get_by_role("radio", name="The chip game").check()
    found = {"set-up": barriers(screen.page) + screen.overflowing()}
    scenes.ready(host, scenes.CROWDED)
    phone = scan().says("Who are you?")
    found["seats"] = faults(phone)
    phone.sit(host.game.turn.giver)
    for scene, (on_stage, on_phone) in TOLD.items():
        scene(host, scenes.CROWDED)
        expect(screen.catch_up().stage).to_contain_text(on_stage)
        expect(phone.catch_up(host).main).to_contain_text(on_phone)
        found[scene.__name__] = barriers(screen.page) + screen.overflowing() + faults(phone)
    assert {name: each for name, each in found.items() if each} == {}


def test_set_up_keeps_the_teams_through_a_refusal_and_a_reload(screen, host):
    screen.page.get_by_role("radio", name="The chip game").check()
    screen.page.get_by_label("Members of team 1").fill("Ann")
    screen.tap("Play")
    expect(screen.page.locator(".toast")).to_contain_text("A team needs two players or more")
    screen.page.reload()
    expect(members := screen.page.get_by_label("Members of team 1")).to_have_value("Ann")
    members.fill("Ann, Bo")
    screen.tap("Play")
    assert [str(side) for side in until(lambda: host.game).setup.sides] == ["Reds=Ann+Bo", "Blues"]


def test_a_held_item_goes_when_the_key_is_let_go_or_the_game_moves_on(screen, host):
    scenes.ready(host, scenes.PLAIN)
    item, keyboard = screen.stage.get_by_text("Lighthouse"), screen.page.keyboard
    screen.catch_up().tab_to(screen.button("Hold to see the item"))
    for let_go in (lambda: keyboard.up("Space"), lambda: host.do(Spin())):
        keyboard.down("Space")
        expect(item).to_be_visible()
        let_go()
        expect(item).to_have_count(0)


def test_the_table_answers_a_question_and_ends_the_game(screen, host):
    scenes.whose_voice(host, scenes.PLAIN)
    screen.tap("Yes")
    expect(screen.stage).to_contain_text("Greens can steal!")
    screen.tap("Got it")
    expect(screen.sides.get_by_role("listitem").last).to_contain_text("points 2")
    screen.tap("Menu")
    screen.tap("End the game now")
    expect(screen.stage).to_contain_text("Greens win!")
    screen.tap("Play again")
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("Turn 1")


def test_a_turn_comes_back_on_table_and_phone_after_a_reload_and_a_restart(screen, host, scan):
    scenes.seven_words(host, scenes.PLAIN)
    ann = scan().sit("Ann")
    expect(screen.catch_up().stage).to_contain_text("4 of 7 words")
    before = screen.text()
    for page in (screen.page, ann.page):
        page.reload()
    until(lambda: screen.text() == before)
    ann.says("Give your clues!")

    host.stop()
    host.start(host.port)
    until(lambda: host.game and not host.party.is_changing_games)
    expect(screen.catch_up().stage).to_contain_text(re.compile("4 of 7 words.*Eiffel Tower"))
    ann.catch_up(host).button("Hold to see").focus()
    ann.page.keyboard.down("Space")
    expect(ann.main).to_contain_text("Lighthouse")
