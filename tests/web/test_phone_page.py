"""The phone's page, in Chromium, against a real party."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from judge.games.songs._state import Naming
from judge.table._saved_game import SavedGame
from lyric_corpus._catalogue import listings
from tests.web import scenes
from tests.web.conftest import PHONE, WATCH_SOCKETS
from tests.web.hosting import MOON, accepted, socket_to, unknown, until

REFUSE_STORAGE = """
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } });
"""
SMALL_BUTTONS = """
    [...document.querySelectorAll("button, summary, label")].filter((each) => {
        const { width, height } = each.getBoundingClientRect();
        return each.checkVisibility() && Math.min(width, height) < 44;
    }).map((each) => each.textContent)
"""
# What the first side and the second are told.
TITLES = {
    scenes.opening_roll: ("Roll both dice", "is rolling"),
    scenes.calling: ("Your turn! Call a word", "is picking a word"),
    scenes.race: ("Sing!", "Sing!"),
    scenes.rejection: ("Can they sing it?", "Sing!"),
    scenes.question: ("Does it count?", "Does it count?"),
    scenes.naming: ("Who sang?", "Who sang?"),
    scenes.rolling: ("is rolling", "Roll both dice"),
    scenes.sung_card: ("must sing", "Sing!"),
    scenes.dare: ("A card for", "Your card!"),
    scenes.paused: ("Paused", "Paused"),
    scenes.dispute: ("Does it count?", "The table is voting"),
    scenes.tie_for_third: ("Rock, paper, scissors!", "A tie for third place"),
    scenes.winner: ("won!", "won!"),
}


class Phone:
    def __init__(self, page):
        self.page = page
        self.title = page.get_by_role("heading", level=1).first
        self.main = page.get_by_role("main")
        self.toast = page.get_by_role("alert")

    def button(self, name):
        return self.page.get_by_role(
            "button", name=re.compile(f"^{re.escape(name)}( |$)".replace("/", r"\/"))
        )

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def tick(self, word):
        return self.page.get_by_role("checkbox", name=f"Used: {word}", exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()  # touches this quick would count as double taps
        return self

    def sit(self, name):
        self.tap(name)
        until(lambda: self.page.evaluate("history.state?.seat ?? localStorage['singing-judge.seat']"))
        expect(self.page.get_by_role("banner")).to_contain_text(name)
        return self

    def write(self, word, hint=""):
        self.box("New word").fill(word)
        self.box("Hint: which song?").fill(hint)
        self.box("New word").press("Enter")
        return self

    def says(self, title):
        expect(self.title).to_contain_text(title)
        return self

    def lists(self, *entries):
        rows = self.page.get_by_role("list", name="Your words").locator(".wording")
        expect(rows).to_have_text(list(entries))
        return self

    def catch_up(self, host):
        """Waits for the game's latest state to arrive."""
        until(lambda: self.page.evaluate("window.seen") == host.party.live.moment)
        return self


@pytest.fixture
def link(host):
    return host.open_phones()


@pytest.fixture
def scan(link, visit):
    def scan(script=WATCH_SOCKETS):
        page = visit("about:blank", PHONE, is_mobile=True, has_touch=True)
        page.context.add_init_script(script)
        page.goto(link)
        return Phone(page)

    return scan


@pytest.fixture
def faults(barriers):
    def faults(phone):
        page = phone.page
        is_too_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE[0]
        return [*barriers(page), *page.evaluate(SMALL_BUTTONS), *["too wide"] * is_too_wide]

    return faults


def at_the_table(host, kind, **fields):
    with socket_to(f"{host.url}/socket") as table:
        assert table.send(kind, **fields)["ok"]


def test_a_hit_list_is_written_before_the_game_and_never_sent(host, scan, faults):
    phone, sent = scan(), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    phone.page.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    phone.page.reload()
    phone.says("You're in!").write("whale", "Umbrella").write("duck").write("sokcs", "Yellow")
    for word, why in [("Whale!", "on your list already"), ("two words", "single word"), ("?", "single word")]:
        expect(phone.write(word).toast).to_contain_text(why)
        expect(phone.box("New word")).to_have_value(word)

    phone.tap("Edit sokcs")
    assert faults(phone) == []
    phone.box("Word").fill("duck")
    expect(phone.tap("Save").toast).to_contain_text("“duck” is on your list already")
    phone.box("Word").fill("socks")
    expect(phone.tap("Save").button("Edit socks")).to_be_focused()
    phone.tap("Edit duck", "Remove").tick("whale").check()
    phone.page.reload()
    expect(phone.lists("socks Yellow", "whale Umbrella").tick("whale")).to_be_checked()

    host.begin()
    expect(phone.sit("Ann").main.get_by_role("listitem")).to_have_text(["Call socks Yellow"])
    assert any('"sit"' in each for each in sent)
    assert not re.search("socks|whale|Yellow", "".join(sent))


def test_a_list_is_carried_to_another_address_as_text(scan, faults):
    old, new = scan().write("whale", "Umbrella: the song").write("duck"), scan().write("duck", "Mine")
    for phone in (old, new):
        phone.page.get_by_text("Copy or paste a list").tap()
    new.box("Words to paste").fill(old.box("Your list as text").input_value() + "\n\nnot one word")
    new.tap("Add these words").lists("whale Umbrella: the song", "duck Mine")
    expect(new.box("Words to paste")).to_have_value("not one word")
    assert faults(new) == []

    new.box("Words to paste").fill("\n".join(f"word{number}" for number in range(199)))
    expect(new.tap("Add these words").toast).to_contain_text("holds 200 words")
    expect(new.box("Words to paste")).to_have_value("word198")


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


def test_a_suggested_word_brings_its_hint_to_the_proof(host, scan, faults):
    listing = listings()[0]
    host.songbook.add([replace(MOON, title=listing.title, artist=listing.artist)])
    host.begin()
    ann = scan().sit("Ann").tap("Hit-list", "Suggest words")
    ann.page.get_by_role("list", name="Suggested words").get_by_role("button").last.tap()
    expect(ann.page.get_by_role("checkbox")).to_have_count(1)
    assert faults(ann) == []

    choice = ann.tap("Play").main.get_by_role("button").filter(has_text=listing.title)
    word = choice.locator("b").inner_text()
    choice.tap()
    until(lambda: host.game.contests)
    assert host.game.contest.wanted.words == (word,)
    host.do(moves.Elapse())
    ann.page.reload()
    expect(ann.says("Prove it!").main).to_contain_text(f"Your hint {listing.title}")
    assert faults(ann) == []
    ann.tap("Pass")
    until(lambda: host.game.pawn("Ann").sitting_out)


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


def test_a_word_that_the_judge_masks_keeps_its_hint(host, scan):
    ann = scan().write("bullshit", "A rude song")
    host.begin()
    expect(ann.sit("Ann").tap("Call bullshit").says("Can they sing it?").main).to_contain_text("b*******")
    host.do(moves.Elapse())
    expect(ann.says("Prove it!").main).to_contain_text("Your hint A rude song")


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


def test_seat_and_list_outlive_a_lock_a_dropped_socket_and_a_restart(host, scan, faults):
    host.begin().call()
    bo = scan().sit("Bo").tap("Hit-list").write("duck")
    bo.page.clock.install()
    bo.page.reload()
    bo.says("Sing!").page.evaluate("sockets.at(-1).onmessage = null")  # a locked phone's dies silently
    host.sing()
    bo.catch_up(host).page.clock.fast_forward(60_000)
    bo.says("Who sang?").page.evaluate("sockets.at(-1).close()")
    host.do(moves.Pause())
    bo.says("Paused")
    host.do(moves.Resume())

    host.stop()
    assert faults(bo.says("Can't reach the judge").write("whale")) == []
    host.start(host.port)
    host.open_phones()
    bo.says("You're in!")
    host.party.resume(SavedGame.resume())
    until(lambda: host.game and isinstance(host.game.phase, Naming) and not host.party.is_changing_games)
    bo.tap("That was me").says("Roll both dice").tap("Hit-list").lists("whale", "duck")


def test_a_browser_that_refuses_storage_keeps_both_through_a_reload(host, scan):
    phone = scan(REFUSE_STORAGE).write("duck")
    expect(phone.main).to_contain_text("This browser forgets your list")
    host.begin()
    phone.tap("Ann")
    until(lambda: phone.page.evaluate("history.state.seat"))
    phone.page.reload()
    expect(phone.button("Call duck")).to_be_visible()


@pytest.mark.parametrize("rubbish", ["{", '[null, 7, {"word": 1}, {"word": "duck", "hint": null}]'])
def test_damaged_storage_leaves_a_page_that_works(host, scan, rubbish):
    host.begin()
    phone = scan(f"localStorage['singing-judge.hit-list'] = localStorage['singing-judge.seat'] = `{rubbish}`")
    expect(phone.tap("Hit-list").write("whale").tick("whale")).to_be_visible()
    expect(phone.tick("duck")).to_have_count(rubbish.count("duck"))


def test_a_second_tab_shares_the_seat_and_the_list(link, host, scan):
    first = scan()
    second = Phone(first.page.context.new_page())
    second.page.goto(link)
    first.write("duck")
    second.lists("duck").write("whale")
    first.lists("whale", "duck")
    host.begin()
    first.sit("Ann")
    second.says("Call a word")


def test_a_lost_seat_and_an_ended_code_say_what_to_do(host, scan, faults):
    host.begin()
    phone = scan().sit("Bo")
    at_the_table(host, "free_seat", text="Bo")
    expect(phone.says("Who are you?").main).to_contain_text("freed your seat")
    phone.sit("Bo")
    host.begin("Di,Ed,Reds=Flo+Gus")
    expect(phone.main).to_contain_text("Bo is not in this game")
    phone.sit("Reds")

    port = host.server.phones.seats.port
    at_the_table(host, "phones", yes=False)
    host.server.phones.seats.port = port
    new_link = host.open_phones()
    phone.page.clock.install()
    assert faults(phone.says("This code has ended")) == []
    tries = phone.page.evaluate("sockets.length")
    phone.page.clock.run_for(60_000)
    assert phone.page.evaluate("sockets.length") == tries  # more would lock it out, as a guesser

    phone.page.goto(new_link)
    expect(phone.says("Who are you?").main).not_to_contain_text("Pick again")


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
