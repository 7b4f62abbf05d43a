"""Fetching, against a loopback server that keeps LRCLIB's contract. The live service is never called."""

import json
import subprocess
import time
from email.utils import formatdate
from itertools import count, islice, pairwise

import pytest

from benchmarks import evaluation_set
from benchmarks.lrclib import Answer, Loopback, error, record
from judge import Judge
from lyric_corpus import Song, Songbook, SongbookError, _http, catalogue, fetch_songs, read_songs
from lyric_corpus._catalogue import Listing, listed_as
from lyric_corpus.fetching import _fetch, _lookups, _lrclib
from tests.conftest import JUDGE, run
from tests.importing.files import zipped
from tests.sounds import SONGS, path_of

KETTLE = "The kettle sings at half past four\nAnd wakes the dog behind the door"
OTHER = "A pocket full of paper boats\nIs all that any sailor totes"
WISH = "The Spoons - Kettle Song"
RIGHT = record("Kettle Song", "The Spoons", KETTLE)
FAULTS = [
    error(500, "UnknownError"),
    Answer(502, b"<html>Bad Gateway</html>"),
    Answer(429, b"slow down"),
    Answer(404, b"<html>nginx</html>"),
    Answer(200, b"<html>Sign in to the hotel's network</html>"),
    Answer(200, b'{"id": 1, "trackName": "Ket'),
    Answer(200, b"[1, 2]"),
    Answer(200, b'{"status": "fine"}'),
    Answer(200, b"{}", {"Content-Length": "99"}),
    Answer(0),
]


@pytest.fixture
def service(monkeypatch):
    with Loopback() as service:
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        yield service


@pytest.fixture
def fetch(service, monkeypatch):
    """Fetches without the pauses, from a catalogue of three."""
    monkeypatch.setattr(_lrclib, "PAUSE_S", 0)
    monkeypatch.setattr(_lrclib, "_BACKOFF_S", (0, 0, 0))
    monkeypatch.setattr(_fetch, "listings", lambda: [Listing(f"Tune {n}", "Band", rank=n) for n in range(3)])

    def fetch(what=None):
        with Songbook() as book:
            return list(fetch_songs(book, what, on_skip=fetch.skipped.append))

    fetch.skipped = []
    return fetch


def tunes(*numbers):
    return [record(f"Tune {number}", "Band", f"{KETTLE} {number}") for number in numbers]


def names(songs):
    return [(song.title, song.artist) for song in songs]


def test_a_song_costs_one_request_that_holds_only_its_names(service, fetch):
    service.records = [RIGHT]
    assert fetch(WISH) == [Song("Kettle Song", "The Spoons", KETTLE, source="LRCLIB", id=1)]
    (request,) = service.requests
    assert request.query == {"track_name": "Kettle Song", "artist_name": "The Spoons"}
    assert request.user_agent.startswith("singing-judge")


def test_the_right_record_is_picked(service, fetch):
    service.records = [
        record("Kettle Song", "The Spoons", None, instrumental=True),
        record("Kettle Song (Live)", "The Spoons", f"Good evening, everyone\n{KETTLE}"),
        record("Kettle Song", "Spoons", f"Thank you\n{KETTLE}", albumName="Live at the Sink"),
        record("Kettle Song", "The Spoons Tribute Band", OTHER),
        record("Kettle Song", "The Forks", OTHER),
        record("Another Kettle Song", "The Spoons", OTHER),
        record("Kettle Song - 2011 Remaster", "Spoons feat. Ladle", KETTLE),
    ]
    assert [song.lyrics for song in fetch(WISH)] == [KETTLE]


@pytest.mark.parametrize(
    "wrong",
    [
        record("Kettle Song", "The Forks", OTHER),
        record("Kettle Song 2", "The Spoons", OTHER),
        record("Kettle Song", "The Spoons", "[Instrumental]"),
        record("Kettle Song", "The Spoons", "This song is an instrumental"),
        record("Kettle Song", "The Spoons", 7, syncedLyrics=[]),
        record("Kettle Song", None, KETTLE),
    ],
    ids=range(6),
)
def test_no_song_is_better_than_a_wrong_one(service, fetch, wrong):
    service.fault = lambda request: Answer(200, json.dumps({"id": 1, **wrong}).encode())
    assert fetch(WISH) == []
    assert [(each.reason, each.is_fault) for each in fetch.skipped] == [("has no lyrics on LRCLIB", False)]


def test_synced_lyrics_do_where_there_are_no_plain_ones(service, fetch):
    synced = "".join(f"[00:0{n}.00] {line}\r\n" for n, line in enumerate(KETTLE.split("\n")))
    service.records = [record("Kettle Song", "The Spoons", None, syncedLyrics=synced, novelty=1)]
    assert fetch(WISH)[0].lyrics == KETTLE


def test_a_traditional_song_takes_the_words_that_most_singers_share(service, fetch):
    singers = {"Three Dog Night": OTHER, "A Rapper": OTHER, "A Choir": KETTLE, "A Crooner": KETTLE}
    service.records = [record("Joy to the World", name, lyrics) for name, lyrics in singers.items()]
    (song,) = fetch("Traditional - Joy to the World")
    assert (song.artist, song.lyrics) == ("Traditional", KETTLE)


def test_an_artist_gives_their_catalogue_songs_and_what_a_search_finds(service, fetch):
    service.records = [
        record("Kettle Song (Live)", "Queen", OTHER),
        record("Kettle Song", "Queen", KETTLE),
        record("Dancing Queen", "ABBA", OTHER),
        record("Spoon Song", "Queen Latifah", OTHER),
        record("Bohemian Rhapsody - Remastered 2011", "Queen", OTHER),
    ]
    assert names(fetch("queen")) == [("Bohemian Rhapsody", "Queen"), ("Kettle Song", "Queen")]


def test_a_playlist_is_fetched_in_its_order(service, fetch, tmp_path):
    service.records = [RIGHT, record("Waterloo", "ABBA", OTHER)]
    (tmp_path / "party.m3u").write_text(
        f"#EXTM3U\n#EXTINF:9,abba - waterloo\na.mp3\n#EXTINF:9,{WISH}\nb.mp3\n"
    )
    assert names(fetch(str(tmp_path / "party.m3u"))) == [("Waterloo", "ABBA"), ("Kettle Song", "The Spoons")]


def test_a_missing_playlist_is_not_taken_for_an_artist(service, fetch):
    fetch("my private list.csv")
    assert ("does not exist" in fetch.skipped[0].reason, service.requests) == (True, [])


def test_a_name_stays_text_in_the_address(service, fetch):
    service.records = [record("50% & q=x#?/../'", "A+B", KETTLE)]
    assert names(fetch("A+B - 50% & q=x#?/../'")) == [("50% & q=x#?/../'", "A+B")]


def test_the_catalogue_comes_in_order_and_then_the_archives_and_each_only_once(service, fetch):
    service.records = tunes(2, 0)
    service.files = {
        "/pathawks/": zipped({"songs/carol.cho": f"{{title: Carol}}\n[G]{OTHER}"}),
        "/mzealey/": zipped({"Hymn.txt": KETTLE}),
    }
    assert [song.title for song in fetch()] == ["Tune 0", "Tune 2", "Carol", "Hymn"]
    service.requests.clear()
    assert ([song.title for song in fetch()], service.requests) == (["Tune 0", "Tune 2"], [])


def test_a_miss_is_remembered_only_for_a_while(service, fetch, monkeypatch):
    fetch(WISH)
    service.records = [RIGHT]
    assert fetch(WISH) == []
    monkeypatch.setattr(_lookups, "_MISS_KEPT_DAYS", 0)
    assert len(fetch(WISH)) == 1


def test_a_removed_song_comes_back_only_if_it_is_asked_for_by_name(service, fetch):
    service.records = tunes(0)
    with Songbook() as book:
        book.remove(fetch()[0].id)
    assert (fetch(), len(fetch("Band - Tune 0"))) == ([], 1)


@pytest.mark.parametrize("fault", FAULTS, ids=range(len(FAULTS)))
def test_a_failure_is_never_remembered_as_a_miss(service, fetch, fault):
    service.records = tunes(0, 1, 2)
    service.fault = lambda request: fault if request.query.get("track_name") == "Tune 1" else None
    assert [song.title for song in fetch()] == ["Tune 0", "Tune 2"]
    assert [each.where for each in fetch.skipped if each.is_fault] == ["“Tune 1” by Band"]
    service.fault = lambda request: None
    assert len(fetch()) == 3


def test_a_service_that_goes_down_costs_nothing_already_fetched(service, fetch):
    service.records, service.files = tunes(0, 1, 2), {"/mzealey/": zipped({"Hymn.txt": KETTLE})}
    service.fault = lambda request: FAULTS[0] if len(service.requests) > 1 and "api" in request.path else None
    with pytest.raises(SongbookError, match=r"LRCLIB answered with error 500.*is kept"):
        fetch()
    with Songbook() as book:
        assert [song.title for song in book] == ["Tune 0", "Hymn"]


def test_a_slow_service_is_named(service, fetch, monkeypatch):
    monkeypatch.setattr(_http, "TIMEOUT_S", 0.02)
    service.fault = lambda request: time.sleep(0.2) or Answer(0)
    with pytest.raises(SongbookError, match="took too long"):
        fetch(WISH)


def test_songs_that_always_fail_block_no_other(service, fetch, tmp_path):
    service.records = tunes(*range(6))
    service.fault = lambda request: (
        FAULTS[0] if "Tune" <= request.query.get("track_name", "") < "Tune 5" else None
    )
    (tmp_path / "list.txt").write_text("".join(f"Tune {n}\n" for n in range(6)))
    assert [song.title for song in fetch(tmp_path / "list.txt")] == ["Tune 5"]


@pytest.mark.parametrize("route", ["/api/get", "/api/search"])
def test_one_answer_is_used_when_the_other_fails(service, fetch, route):
    service.records = [{**RIGHT, "albumName": "Live at the Sink"}]
    service.fault = lambda request: FAULTS[0] if request.path == route else None
    assert len(fetch(WISH)) == 1


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Elvis - Hound Dog", "Hound Dog"),
        ("hound dog by elvis presley", "Hound Dog"),
        ("Kettle Song – The Spoons", "Kettle Song"),
        ("spoons kettle song", "Kettle Song"),
        ("Incy Wincy Spider", "Itsy Bitsy Spider"),
    ],
)
def test_a_song_is_found_as_people_name_it(service, fetch, typed, title):
    others = [record("Hound Dog", "Elvis Presley", OTHER), record("Incy Wincy Spider", "A Choir", OTHER)]
    service.records = [RIGHT, *others]
    assert [song.title for song in fetch(typed)] == [title]


def test_a_pop_song_does_not_stand_in_for_a_nursery_rhyme(service, fetch):
    service.records = [record("Itsy Bitsy Spider", "A Choir", KETTLE)]
    with Songbook() as book:
        book.add([Song("Itsy Bitsy Spider", "A Rapper", OTHER)])
    assert [song.lyrics for song in fetch("Itsy Bitsy Spider")] == [KETTLE]


@pytest.mark.parametrize(
    "wait", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)], ids=["s", "date"]
)
def test_retry_after_is_honoured(service, fetch, wait):
    service.records = [RIGHT]
    service.fault = lambda request: None if service.requests[1:] else error(503, "Busy", Retry_After=wait())
    assert len(fetch(WISH)) == 1
    assert service.requests[1].arrived - service.requests[0].arrived >= 1


def test_a_long_retry_after_ends_the_fetch(service, fetch):
    service.fault = lambda request: error(503, "Busy", Retry_After="3600")
    with pytest.raises(SongbookError, match="60 minutes"):
        fetch(WISH)
    assert len(service.requests) == 1


def test_only_one_fetch_runs_at_a_time(service, fetch):
    service.records = tunes(0, 1)
    with Songbook() as book:
        running = fetch_songs(book)
        next(running)
        with pytest.raises(SongbookError, match="being fetched already"):
            fetch()
        running.close()
    assert len(fetch()) == 2


@pytest.mark.parametrize("command", ["fetch", "add"])
def test_nothing_is_sent_offline(service, command):
    done = run("songs", command, service.environment["JUDGE_ARCHIVES_URL"], "--offline")
    assert (done.returncode, "--offline" in done.stderr, service.requests) == (2, True, [])


def test_a_judge_sees_a_fetched_song_without_a_restart(service, home, judge):
    song = next(read_songs(SONGS))
    service.records = [record(song.title, song.artist, song.lyrics)]
    running = Judge(model="base")
    assert "judge songs fetch" in running.check(path_of("in_time"), "moon").explanation
    assert run("songs", "fetch", f"{song.artist} - {song.title}").returncode == 0
    assert running.check(path_of("in_time"), "moon").song.title == song.title


def test_a_fetch_that_is_killed_among_faults_ends_with_every_song_once(service):
    wanted, turn = catalogue()[:8], count()
    service.records = [record(song.title, song.artist, f"{KETTLE} {n}") for n, song in enumerate(wanted)]
    service.fault = lambda request: FAULTS[n // 3 % len(FAULTS)] if (n := next(turn)) % 3 == 1 else None
    for songs_before_the_kill in (3, len(wanted)):
        service.requests.clear()
        with subprocess.Popen([*JUDGE, "songs", "fetch", "--json"], stdout=subprocess.PIPE) as process:
            printed = [json.loads(line) for line in islice(process.stdout, songs_before_the_kill)]
            process.kill()
        assert all(b.arrived - a.arrived >= 0.3 for a, b in pairwise(service.requests))
    assert [each["id"] for each in printed] == list(range(1, 9))
    assert service.requests[0].query["track_name"] != wanted[0].title
    with Songbook() as book:
        assert names(book) == names(wanted)


@pytest.mark.skipif(not evaluation_set.FOLDER.is_dir(), reason="needs the real singers in ../shared/eval")
def test_a_real_take_of_a_fetched_song_is_accepted(service, fetch):
    takes = (take for take in evaluation_set.takes() if take.kind == "song")
    take = next(take for take in takes if any(map(listed_as, take.labels["songs"])))
    song = next(song for song in read_songs(evaluation_set.CORPUS) if song.title in take.labels["songs"])
    service.records = [record(song.title, song.artist, song.lyrics)]
    fetch(f"{song.artist} - {song.title}")
    done = run("check", evaluation_set.FOLDER / take.labels["file"], "--word", take.labels["word"], "--json")
    assert json.loads(done.stdout)["ruling"] == "accept"
