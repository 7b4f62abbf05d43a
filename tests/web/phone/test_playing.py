"""Playing from a phone, in Chromium, against a real party."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from tests.players import until
from tests.web import scenes
from tests.web.hosting import MOON, accepted, unknown
from tests.web.phone.handset import TITLES


def test_a_round_from_the_call_to_a_vote_that_overturns_it(host, scan, faults):
    ann, bo = scan().write("train").write("moon", "Yellow Socks"), scan()
    host.begin("Ann,Bo,Cy,Di")
    ann.sit("Ann")
    expect(bo.button("Ann")).to_be_disabled()
    bo.sit("Bo")
    ann.tap("Call train")
    expect(bo.says("Sing!").main).to_contain_text("train")
    ann.tap("Wrong word?")
    assert faults(ann) == []
    ann.tap("Call moon").says("Can they sing it?")
    expect(bo.main).to_contain_text("moon")
    expect(bo.page.get_by_role("timer")).to_contain_text(re.compile(r"^\d+"))
    expect(ann.tap("Hit-list").tick("moon")).to_be_checked()
    expect(ann.tick("train")).not_to_be_checked()

    host.sing()
    expect(ann.tap("Play").says("Who sang?").button("That was me")).to_have_count(0)
    bo.tap("That was me", "7")
    expect(bo.page.get_by_role("banner")).to_contain_text("1st · 7 of")
    expect(ann.page.get_by_role("log")).to_contain_text("Bo rolls 7.")
    expect(ann.page.get_by_role("region", name="The ruling")).to_contain_text(MOON.title)

    ann.tap("Challenge the ruling", "It counts").says("You voted yes")
    expect(bo.says("The table is voting").button("It counts")).to_have_count(0)
    expect(ann.tap("It does not").button("It does not")).to_have_attribute("aria-pressed", "true")
    assert faults(ann) == []
    host.do(moves.Ballot("Cy", False))
    expect(bo.says("Sing!").page.get_by_role("banner")).to_contain_text("At Start")


def test_a_kept_card_a_typed_word_and_a_claim_on_a_song_in_question(host, scan):
    card = next(card for card in deck() if card.kind == "shield")
    host.begin(deck=(card,), board=Board(40, (5,))).score("Bo", 5)
    ann, bo = scan().sit("Ann"), scan().sit("Bo")
    expect(bo.tap(f"First play {card.title}").button("First play")).to_have_count(0)
    assert host.game.played == (card,)
    bo.box("Type a word").fill("two words")
    expect(bo.tap("Call it").toast).to_contain_text("must be one word")
    bo.box("Type a word").fill("tigers")
    bo.tap("Call it").says("Can they sing it?")

    host.sing(unknown())
    expect(ann.tap("That was me").button("That was me")).to_have_count(0)
    host.do(moves.Answer(True))
    ann.tap("Roll for me")
    until(lambda: host.game.pawn("Ann").position)


def test_a_slow_tunesmith_is_counted_down(host, scan):
    host.begin()
    bo = scan().sit("Bo").tap("Too slow? Count to ten")
    until(lambda: any(event.text == "Ten seconds, Ann!" for _, event in list(host.party.recent)))
    expect(bo.button("Too slow?")).to_have_count(0)


def test_the_game_comes_forward_but_not_over_a_half_typed_word(host, scan):
    host.begin()
    bo = scan().sit("Bo").tap("Hit-list").write("duck").tap("Scores")
    host.call()
    bo.says("Sing!").tap("Hit-list").box("New word").fill("umbre")
    host.sing()
    expect(bo.button("Play now!")).to_be_visible()
    expect(bo.box("New word")).to_be_focused()
    bo.tap("Play now!", "That was me", "2").says("Call a word")

    host.call("Duck")  # aloud
    expect(bo.says("Can they sing it?").tap("Hit-list").tick("duck")).to_be_checked()
    expect(bo.box("New word")).to_have_value("umbre")
    expect(bo.tap("Mark all as unused").tick("duck")).not_to_be_checked()


def test_a_screen_takes_no_tap_that_was_meant_for_the_one_before(host, scan):
    host.begin().call()
    bo = scan().sit("Bo")
    bo.page.clock.install(time=0)
    bo.page.clock.pause_at(3600)
    bo.page.reload()
    bo.says("Sing!").page.clock.run_for(1000)
    host.sing()
    is_under_the_thumb = """button => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    assert not bo.button("That was me").evaluate(is_under_the_thumb)
    bo.page.clock.run_for(1000)
    assert bo.button("That was me").evaluate(is_under_the_thumb)


def test_a_keyboard_is_enough(host, scan):
    host.begin().call()
    bo = scan().says("Who are you?")
    for key in ("Tab", "Tab", "Enter"):
        bo.page.keyboard.press(key)
    expect(bo.says("Sing!").title).to_be_focused()
    host.sing()
    expect(bo.says("Who sang?").title).to_be_focused()
    expect(bo.page.get_by_role("log")).to_have_text(accepted().explanation)
    for key in ("Tab", "Tab", "Space"):
        bo.page.keyboard.press(key)
    expect(bo.says("Roll both dice").title).to_be_focused()
    for key in ("Tab", "Enter"):
        bo.page.keyboard.press(key)
    bo.says("Call a word")
    host.do(moves.EndEarly())
    bo.says("You won!")


def test_names_words_and_lyrics_stay_text(host, scan):
    name, markup = "<img src>", '"]<i/onclick=alert(1)>&amp;'
    phone = scan().write(markup, markup).tap(f"Edit {markup}", "Save").lists(f"{markup} {markup}")
    host.begin("Ann,<img src>,constructor")
    phone.sit(name)
    song = replace(MOON, title=markup, lyrics=f"{markup} moon is wearing yellow socks")
    host.score(name, ruling=accepted(song))
    expect(phone.main.locator("mark")).to_contain_text(markup)
    expect(phone.tap("Scores").main).to_contain_text(f"{name} (you)")
    expect(phone.page.locator("img, i")).to_have_count(0)

    other = scan().sit("constructor").tap("Challenge the ruling")
    expect(other.says("Does it count?").page.locator("img, i")).to_have_count(0)


def test_every_screen_fits_and_has_no_barrier_with_ten_long_names(host, scan, faults):
    phones = scan(), scan()
    scenes.calling(host, scenes.MANY)
    phones[0].sit(scenes.MANY[0])
    assert faults(phones[1].says("Who are you?")) == []
    phones[1].sit(scenes.MANY[1])
    phones[0].tap("Hit-list").write("w" * 50, "A hint " * 28)
    assert faults(phones[0]) == []
    phones[0].tap("Play")
    for scene in scenes.SCENES:
        scene(host, scenes.MANY)
        for phone, title in zip(phones, TITLES.get(scene, ("", "")), strict=True):
            assert faults(phone.catch_up(host).says(title)) == [], scene.__name__
    assert faults(phones[0].tap("Scores").says("First to")) == []
