"""Searching, reading, pasting and removing on the songbook page, and what its routes refuse."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from lyric_corpus import Song
from tests.players import until
from tests.web.hosting import WHALE
from tests.web.screen import PHONE
from tests.web.songbook.helpers import (
    BOATS,
    KETTLE,
    MARKUP,
    RUDE,
    bundle,
    news_on,
    press,
    stored,
    titles_on,
)


def test_search_read_remove_and_put_back_by_keyboard(open_songbook, barriers):
    before = stored()
    page = open_songbook()
    expect(titles_on(page)).to_have_text([song.title for song in reversed(before)])
    assert barriers(page) == []
    page.get_by_label("Search the songbook").fill("green umbrela for a wail")
    expect(titles_on(page)).to_have_text([WHALE.title])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=WHALE.title)).to_be_focused()
    expect(page.locator(".words span")).to_have_text(list(filter(None, WHALE.lyrics.split("\n"))))

    page.get_by_role("button", name="Remove").press("Enter")
    expect(page.get_by_text("No song fits")).to_be_visible()
    assert stored() == before[:-1]
    expect(page.get_by_role("button", name="Put it back")).to_be_focused()
    page.keyboard.press("Enter")
    expect(titles_on(page)).to_have_text([WHALE.title])
    assert stored() == before
    assert barriers(page) == []


def test_a_long_list_comes_in_pages(host, open_songbook):
    host.songbook.add(Song(f"Tune {number}", "Band", KETTLE) for number in range(60))
    page = open_songbook()
    expect(titles_on(page)).to_have_count(50)
    press(page, "Show more")
    expect(titles_on(page)).to_have_text([song.title for song in reversed(stored())])
    expect(page.get_by_role("button", name="Show more")).to_have_count(0)


def test_pasted_markup_stays_text_on_a_narrow_screen(open_songbook, barriers):
    page = open_songbook(PHONE)
    title, line = f"{MARKUP} '); DROP TABLE songs; {'W' * 200}", "Then </p><h1>we sang</h1> till late"
    press(page, "Paste lyrics")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Artist").fill(MARKUP)
    page.get_by_label("Lyrics", exact=True).fill("[Chorus]")
    press(page, "Add the song")
    expect(news_on(page)).to_contain_text('That text has no "lyrics".')
    assert barriers(page) == []

    page.locator("textarea").fill(f"[Verse 1]\nG       C\n{KETTLE}\n{line}")
    press(page, "Add the song")
    expect(page.get_by_role("heading", level=3)).to_have_text(title)
    song = stored()[-1]
    assert (song.title, song.artist, song.lyrics[: len(KETTLE)]) == (title, MARKUP, KETTLE)
    assert barriers(page) == []
    assert page.locator("dialog .contents").evaluate("box => box.scrollWidth <= box.clientWidth")
    press(page, "Back")
    expect(titles_on(page).first).to_have_text(title)
    expect(page.locator("dialog img, dialog h1")).to_have_count(0)


def test_stored_markup_and_rude_words_are_shown_safely(host, judge_at, open_songbook):
    song = replace(RUDE, lyrics=f"{RUDE.lyrics}\n{MARKUP}", source="fuck.txt")
    (song_id,) = host.songbook.add([song])
    page = open_songbook()
    page.get_by_label("Search the songbook").fill("rain has soaked my hat")
    expect(page.locator(".found q").first).to_have_text("This f****** rain has soaked my hat")
    press(page, "S*** Weather")
    expect(page.locator(".words span").last).to_have_text(MARKUP)
    shown = page.locator("dialog").inner_text().lower()
    assert not [word for word in ("shit", "bitch", "fuck") if word in shown]

    assert judge_at.delete(f"/songs/{song_id}").json()["title"] == "S*** Weather"
    new_id = judge_at.post(f"/songs/{song_id}/restore").json()["song"]["id"]
    assert stored()[-1] == song
    host.party.change_setting("family", "off")
    expect(titles_on(page).first).to_have_text(song.title)
    assert judge_at.get(f"/songs/{new_id}").json()["lyrics"] == song.lyrics


def test_bad_requests_change_nothing_and_say_why(judge_at):
    whole = bundle({"Kettle.txt": KETTLE.encode()})
    two_songs = f"{{title: One}}\n{KETTLE}\n{{new_song}}\n{{title: Two}}\n{BOATS}"
    for method, path, body, status, cause in [
        ("POST", "/files", whole[:-1], 400, "damaged or cut short"),
        ("POST", "/files", whole + b"!", 400, "damaged or cut short"),
        ("POST", "/files", b'[["a.txt", -1]]\n', 400, "damaged or cut short"),
        ("POST", "/files", b"", 400, "damaged or cut short"),
        ("POST", "/files", b"[" * 1_000_001, 413, "names are too long"),
        ("POST", "/pasted", {"title": " ", "lyrics": KETTLE}, 400, "Give the song a title"),
        ("POST", "/pasted", {"title": "Two", "lyrics": two_songs}, 400, "holds 2 songs"),
        ("POST", "/pasted", {"title": "La", "lyrics": "la " * 17_000}, 400, "at most 50,000 characters"),
        ("POST", "/pasted", {"title": "La", "lyrics": "la " * 340_000}, 413, "at most 50,000 characters"),
        ("POST", "/pasted", {"title": "\ud800", "lyrics": KETTLE}, 400, "makes no sense"),
        ("POST", "/named", {"name": "\u200b"}, 400, "Give the song's title"),
        ("POST", "/named", b"[", 400, "makes no sense"),
        ("GET", f"/titles?q={'a' * 501}", b"", 400, "at most 500 characters"),
        ("GET", f"/{2**63}", b"", 400, "makes no sense"),
        ("DELETE", "/99", b"", 404, "no longer in the songbook"),
        ("POST", "/1/restore", b"", 404, "can no longer be put back"),
    ]:
        content = body if isinstance(body, bytes) else json.dumps(body)
        response = judge_at.request(method, f"/songs{path}", content=content)
        assert (response.status_code, cause in response.text) == (status, True), response.text
    assert judge_at.delete("/songs/1", headers={"Origin": "http://localhost:1"}).status_code == 403
    assert len(stored()) == 4


def test_floods_are_refused(judge_at):
    until(lambda: "Too many uploads" in judge_at.post("/songs/files").text)
    until(lambda: any(judge_at.delete("/songs/99").status_code == 429 for _ in range(40)))
