"""The songbook page and its routes, with a real songbook, Chromium and a loopback LRCLIB."""

import http.client
import io
import json
import threading
import zipfile
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.lrclib import Loopback, error, record
from judge.games.songs import _moves as moves
from judge.table._song_names import offered_as, offers
from judge.web import _uploads
from lyric_corpus import Song, Songbook, catalogue
from lyric_corpus._catalogue import Listing
from lyric_corpus.fetching import _fetch, _lrclib
from tests.conftest import run
from tests.sounds import SONGS
from tests.web.conftest import PHONE
from tests.web.hosting import MOON, PATIENCE_S, WHALE, rejected, until

KETTLE = "The kettle sings at half past four\nAnd wakes the dog behind the door"
BOATS = "A pocket full of paper boats\nIs all that any sailor totes"
MARKUP = "<img src=x onerror=alert(1)>"
RUDE = Song("Shit Weather", "The Bitches", "This fucking rain has soaked my hat\nAnd that is that")


@pytest.fixture
def lrclib(monkeypatch):
    monkeypatch.setattr(_lrclib, "PAUSE_S", 0)
    monkeypatch.setattr(_lrclib, "_BACKOFF_S", (0, 0, 0))
    monkeypatch.setattr(_fetch, "listings", lambda: [Listing(f"Tune {n}", "Band", rank=n) for n in range(3)])
    with Loopback([record("Kettle Song", "The Spoons", KETTLE)]) as service:
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        yield service


@pytest.fixture
def judge_at(host):
    with httpx.Client(base_url=host.url, timeout=PATIENCE_S, trust_env=False) as client:
        yield client


@pytest.fixture
def open_songbook(host, visit):
    def open_songbook(*size):
        page = visit(host.url, *size)
        page.get_by_role("button", name="Songbook").click()
        expect(page.get_by_text("newest first")).to_be_visible()
        return page

    return open_songbook


def bundle(files):
    contents = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([contents.encode(), b"\n", *files.values()])


def stored(path=None):
    with Songbook(path) as songbook:
        return [replace(song, id=None) for song in songbook]


def press(page, name):
    page.get_by_role("button", name=name).click()


def titles_on(page):
    return page.locator(".found b")


def news_on(page):
    return page.locator(".news")


def hold_lrclib(lrclib, at):
    """It answers no question that holds the text until the event is set."""
    go_on = threading.Event()

    def wait(request):
        if at in request.query.values():
            go_on.wait(PATIENCE_S)

    lrclib.fault = wait
    return go_on


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("umb", "Umbrella for a Whale, by The Singing Judge"),
        ("yellow so", "The Moon in Yellow Socks, by The Singing Judge"),
        ("judge panc", "Pancakes for the Moon, by The Singing Judge"),
        ("cafe zoe", "Café Rockin', by Zoë O'Hare"),
        ("rocking ohare", "Café Rockin', by Zoë O'Hare"),
        ("abba - waterl", "Waterloo, by ABBA"),
        ("Waterloo, by AB", "Waterloo, by ABBA"),
        ("%", None),
        ("' OR 1=1 --", None),
        ("", None),
    ],
)
def test_a_name_is_completed(home_with_songs, typed, first):
    with Songbook() as songbook:
        songbook.add([Song("Café Rockin'", "Zoë O'Hare", KETTLE)])
        assert offers(songbook, typed, family=True)[:1] == ([first] if first else [])


def test_the_songbook_is_offered_before_the_catalogue_and_no_song_twice(host, judge_at):
    host.songbook.add([Song("Umbrella", "Rihanna feat. JAY-Z", KETTLE), Song("Lovely Kettle", "", KETTLE)])

    def titles(**query):
        return judge_at.get("/songs/titles", params=query).json()

    assert titles(q="umbrella") == ["Umbrella, by Rihanna feat. JAY-Z", f"{WHALE.title}, by {WHALE.artist}"]
    assert (titles(q="love")[0], len(titles(q="love"))) == ("Lovely Kettle", 8)
    assert "Lovely Kettle" not in titles(q="love", missing=1)


def test_a_name_from_the_catalogue_leads_back_to_its_song_though_masked(home):
    with Songbook() as songbook:
        for song in catalogue()[::100] + [song for song in catalogue() if "Bitch" in song.title]:
            name = offers(songbook, f"{song.title} {song.artist}", family=True)[0]
            assert "Bitch" not in name
            assert offered_as(songbook, name) == [Song(song.title, song.artist)]


def test_a_dispute_takes_any_offer_as_it_is(host, judge_at):
    awkward = [RUDE, Song("Long " * 99 + "Tail", "Band", KETTLE), Song("Odd - Live (100%)", "A, by B", BOATS)]
    host.songbook.add(awkward)
    host.begin().call().sing(rejected()).do(moves.Challenge())
    for song in [*awkward, Song("Bitch", "Meredith Brooks")]:
        typed = f"{song.title[:9]} {song.artist}"
        (name,) = judge_at.get("/songs/titles", params={"q": typed}).json()
        assert "itch" not in name
        host.party.name_song(name)
        until(lambda song=song: (named := host.game.dispute.named) and replace(named, id=None) == song)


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


def test_chosen_files_give_the_songs_that_the_command_gives(open_songbook, barriers, tmp_path, monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("songs/Paper Boats.txt", BOATS)
        archive.writestr("README.txt", "These are my songs")
    files = {
        "03 Zoë & Co - “Kettle” 100%.txt": KETTLE.replace("\n", "\r\n").encode("utf-16"),
        "timed.lrc": f"[ti:Timed]\n[00:01.00]{KETTLE.splitlines()[0]}".encode(),
        "table.csv": f'title;lyrics\nCafé;"{BOATS}"\n;No title here\n'.encode("cp1252"),
        "songs.zip": packed.getvalue(),
        "known.jsonl": SONGS.read_bytes(),
        "shit & stuff.txt": b"",
    }
    paths = [tmp_path / name for name in files]
    for path in paths:
        path.write_bytes(files[path.name])
    page = open_songbook()
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files(paths)
    expect(news_on(page)).to_contain_text("Added 4 songs. Already known: 4. Skipped: 3.")
    expect(news_on(page)).to_contain_text("s*** & stuff.txt is empty.")
    expect(titles_on(page).nth(3)).to_have_text("“Kettle” 100%")
    assert barriers(page) == []

    uploaded = stored()
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path / "other"))
    run("songs", "add", SONGS, *paths)
    assert uploaded == stored()


def test_a_dropped_folder_is_read_and_one_past_a_limit_is_not_sent(open_songbook, tmp_path, monkeypatch):
    monkeypatch.setattr(_uploads, "MOST_FILES", 2)
    folder = tmp_path / "Mine"
    (folder / "Old").mkdir(parents=True)
    for name in ("Old/Kettle.txt", "README.txt", ".hidden.txt"):
        (folder / name).write_text(KETTLE)
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(200_000_001)
    page = open_songbook()
    browser = page.context.new_cdp_session(page)

    def drop(*paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})

    drop(tmp_path / "huge.csv")
    expect(news_on(page)).to_contain_text("That is over 200 MB.")
    drop(folder, SONGS)
    expect(news_on(page)).to_contain_text(_uploads.TOO_MANY)
    drop(folder)
    expect(news_on(page)).to_contain_text("Added 1 song. Skipped: 1.")
    expect(news_on(page)).to_contain_text("Mine/README.txt is not a lyric file.")
    assert stored()[4:] == [Song("Kettle", "", KETTLE, source="Kettle.txt")]


def test_no_name_makes_the_judge_read_a_path_or_an_address(judge_at, lrclib, tmp_path):
    playlist, sheet = tmp_path / "party.txt", tmp_path / "Private.txt"
    playlist.write_text("The Spoons - Kettle Song")
    sheet.write_text(BOATS)
    lrclib.files["/sheet.txt"] = BOATS.encode()
    names = [str(playlist), str(sheet), f"{lrclib.environment['JUDGE_ARCHIVES_URL']}/sheet.txt"]
    for name in names:
        assert judge_at.post("/songs/named", json={"name": name}).status_code == 404
    tally = judge_at.post("/songs/files", content=bundle(dict.fromkeys(names, b""))).json()
    assert tally["reasons"] == [f"{name} is empty." for name in names]
    assert {request.path for request in lrclib.requests} == {"/api/search"}
    assert (len(stored()), sheet.read_text()) == (4, BOATS)


@pytest.mark.parametrize(
    ("contents", "refusal"),
    [([["a.txt", 1]] * 2001, "over 2,000 files"), ([["a.txt", 100_000_001]] * 2, "over 200 MB")],
    ids=["count", "size"],
)
def test_an_upload_past_a_limit_is_refused_before_its_content_is_sent(host, contents, refusal):
    connection = http.client.HTTPConnection("localhost", host.port, timeout=PATIENCE_S)
    connection.request("POST", "/songs/files", json.dumps(contents) + "\n", {"Content-Length": "300000000"})
    response = connection.getresponse()
    assert (response.status, refusal in response.read().decode()) == (413, True)
    connection.close()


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


def test_an_import_that_takes_too_long_is_ended(judge_at, monkeypatch):
    monkeypatch.setattr(_uploads, "_MOST_MINUTES", 0)
    response = judge_at.post("/songs/files", content=bundle({"Kettle.txt": KETTLE.encode()}))
    assert (response.status_code, "took over 0 minutes" in response.text) == (413, True)
    monkeypatch.setattr(_uploads, "_MOST_MINUTES", 10)
    assert judge_at.post("/songs/files", content=bundle({"Boats.txt": BOATS.encode()})).json()["added"] == 1
    assert [song.title for song in stored()[4:]] == ["Boats"]


def test_floods_are_refused(judge_at):
    until(lambda: "Too many uploads" in judge_at.post("/songs/files").text)
    until(lambda: any(judge_at.delete("/songs/99").status_code == 429 for _ in range(40)))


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
