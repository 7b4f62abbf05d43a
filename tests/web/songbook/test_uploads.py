"""Files that are chosen or dropped on the songbook page."""

import http.client
import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from judge.web import _uploads
from lyric_corpus import Song
from tests.conftest import run
from tests.sounds import SONGS
from tests.web.hosting import PATIENCE_S
from tests.web.songbook.helpers import (
    BOATS,
    KETTLE,
    bundle,
    news_on,
    press,
    stored,
    titles_on,
)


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


def test_an_import_that_takes_too_long_is_ended(judge_at, monkeypatch):
    monkeypatch.setattr(_uploads, "_MOST_MINUTES", 0)
    response = judge_at.post("/songs/files", content=bundle({"Kettle.txt": KETTLE.encode()}))
    assert (response.status_code, "took over 0 minutes" in response.text) == (413, True)
    monkeypatch.setattr(_uploads, "_MOST_MINUTES", 10)
    assert judge_at.post("/songs/files", content=bundle({"Boats.txt": BOATS.encode()})).json()["added"] == 1
    assert [song.title for song in stored()[4:]] == ["Boats"]
