"""A phone's hit-list and its hints."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from lyric_corpus._catalogue import listings
from tests.players import until
from tests.web.hosting import MOON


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


def test_a_word_that_the_judge_masks_keeps_its_hint(host, scan):
    ann = scan().write("bullshit", "A rude song")
    host.begin()
    expect(ann.sit("Ann").tap("Call bullshit").says("Can they sing it?").main).to_contain_text("b*******")
    host.do(moves.Elapse())
    expect(ann.says("Prove it!").main).to_contain_text("Your hint A rude song")
