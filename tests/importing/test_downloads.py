"""URLs, served on loopback."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain

import pytest

from lyric_corpus import SongbookError, read_songs
from lyric_corpus.importing import _limits
from lyric_corpus.importing._sources import is_url
from tests.importing.files import CAT, CSV, LINE, LYRICS, SPACES, gather, zipped

OK = b"HTTP/1.0 200 OK\r\n"


@pytest.fixture
def serve(monkeypatch):
    """Gives the address of a loopback server that sends these pieces, with a short pause after each."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                for piece in chain(*answers[self.path]):
                    self.wfile.write(piece)
                    time.sleep(0.02)

    def serve(path, *pieces, then=()):
        answers[path] = pieces, then
        return f"http://127.0.0.1:{server.server_port}{path}"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield serve
        server.shutdown()


def test_a_url_is_read_like_a_file(serve):
    sheet = serve("/Zo%C3%AB%20-%20Caf%C3%A9%20Cat.txt?raw=1", OK + b"\r\n" + LYRICS.encode())
    serve("/b.zip", OK + b"\r\n" + zipped({"a.csv": CSV}))
    moved = serve("/a.zip", b"HTTP/1.0 302 Found\r\nLocation: /b.zip\r\n\r\n")
    packed = serve("/c", OK + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(LINE.encode()))
    assert [gather(url) for url in (sheet, moved, packed)] == [([CAT], [])] * 3
    assert [is_url(source) for source in (sheet.upper(), "http.txt", "file:///a")] == [True, False, False]


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ([b"HTTP/1.0 404 Not Found\r\n\r\nNo such page"], "answered 404. Check the address"),
        ([b"HTTP/1.0 302 Found\r\nLocation: /a\r\n\r\n"], "redirects over 10 times"),
        ([b"nonsense\r\n\r\n"], "cannot be downloaded"),
        ([OK + b"Content-Length: 9999\r\n\r\n" + f"{LINE}\n".encode()], "cannot be downloaded"),
        ([OK + b"Content-Length: 2000000\r\n\r\n"], "over the limit of 1 MB"),
        ([OK + b"\r\n", SPACES, SPACES], "over the limit of 1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_download_gives_no_song_and_is_named(serve, monkeypatch, pieces, message):
    monkeypatch.setattr(_limits, "MOST_FILE_MEGABYTES", 1)
    url = serve("/a", *pieces)
    songs, [skip] = gather(url)
    assert (songs, skip.where, skip.is_fault) == ([], url, True)
    assert message in skip.reason


@pytest.mark.parametrize("start", [OK + b"\r\n", OK + b"Slow: "], ids=["body", "header"])
def test_a_server_that_drips_is_given_up(serve, monkeypatch, start):
    monkeypatch.setattr(_limits, "MOST_DOWNLOAD_SECONDS", 0.5)
    drips = iter([b"a"] * 3000)
    with pytest.raises(SongbookError, match=r"over the limit of 0\.5 seconds"):
        list(read_songs(serve("/a", start, then=drips)))
    assert next(drips, None), "It waited for the last drip"


def test_a_server_that_is_down_or_an_address_that_is_none_is_named(serve):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(SongbookError, match="cannot be downloaded"):
            list(read_songs(f"http://127.0.0.1:{unheard.getsockname()[1]}/a"))
    with pytest.raises(SongbookError, match="not a valid web address"):
        list(read_songs("http://127.0.0.1:port/a"))
