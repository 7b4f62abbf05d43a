"""Fetching from the songbook page, with a loopback LRCLIB."""

import threading
from dataclasses import replace

from playwright.sync_api import expect

from benchmarks.lrclib import error, record
from tests.players import until
from tests.web.hosting import MOON, PATIENCE_S
from tests.web.songbook.helpers import (
    BOATS,
    KETTLE,
    hold_lrclib,
    news_on,
    press,
    stored,
    titles_on,
)


def test_adding_by_name(open_songbook, lrclib, barriers):
    page = open_songbook()
    box = page.get_by_label("The song's name")
    box.fill("waterl abba")
    expect(page.locator("datalist option")).to_have_text(["Waterloo, by ABBA"])
    assert lrclib.requests == []

    box.fill("Nobody - No Such Song")
    press(page, "Fetch from LRCLIB")
    expect(news_on(page)).to_contain_text("LRCLIB has no lyrics for “Nobody - No Such Song”.")
    expect(box).to_have_value("Nobody - No Such Song")
    for news in ("Added", "is in the songbook already"):
        box.fill("The Spoons - Kettle Song")
        press(page, "Fetch from LRCLIB")
        expect(news_on(page)).to_contain_text(news)
        expect(page.locator(".words span")).to_have_text(KETTLE.split("\n"))
        press(page, "Back")
    assert [song.title for song in stored()[4:]] == ["Kettle Song"]


def test_offline_nothing_is_sent(host, judge_at, open_songbook, lrclib):
    host.party.options = replace(host.party.options, offline=True)
    response = judge_at.post("/songs/named", json={"name": "The Spoons - Kettle Song"})
    assert (response.status_code, "--offline" in response.text, lrclib.requests) == (403, True, [])
    page = open_songbook()
    expect(page.get_by_text("started with --offline")).to_be_visible()
    expect(page.locator("dialog").get_by_role("button", name="Fetch")).to_have_count(0)


def test_the_game_goes_on_while_lrclib_keeps_a_song_waiting(host, judge_at, lrclib):
    go_on, wish = hold_lrclib(lrclib, at="Kettle Song"), {"name": "The Spoons - Kettle Song"}
    waiting = threading.Thread(target=judge_at.post, args=["/songs/named"], kwargs={"json": wish})
    waiting.start()
    until(lambda: lrclib.requests)
    assert "Another song is being looked up" in judge_at.post("/songs/named", json=wish).text
    host.begin().call().sing()
    assert judge_at.get("/songs/1").json()["title"] == MOON.title
    go_on.set()
    waiting.join()
    assert stored()[-1].title == "Kettle Song"


def test_the_switch_starts_stops_and_resumes_a_fetch(host, open_songbook, lrclib, barriers):
    lrclib.records += [record(f"Tune {number}", "Band", f"{BOATS} {number}") for number in (0, 2)]
    go_on = hold_lrclib(lrclib, at="Tune 1")
    page = open_songbook()
    switch = page.get_by_role("switch", name="Fetch the best-known songs")
    switch.click()
    expect(page.locator("dialog").get_by_text("1 of 3")).to_be_visible()
    expect(titles_on(page).first).to_have_text("Tune 0")
    assert barriers(page) == []

    switch.click()
    expect(switch).not_to_be_checked()
    go_on.set()
    host.party.library._fetch.join(PATIENCE_S)
    assert "Tune 2" not in str(lrclib.requests)  # though the song before it gave nothing

    lrclib.fault = lambda request: error(500, "UnknownError")
    switch.click()
    expect(page.locator("dialog").get_by_text("LRCLIB answered with error 500")).to_be_visible()
    lrclib.fault = lambda request: None
    press(page, "Try again")
    expect(page.locator("dialog").get_by_text("Done.")).to_be_visible()
    assert [song.title for song in stored()[4:]] == ["Tune 0", "Tune 2"]
