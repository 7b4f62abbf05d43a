import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.lrclib import Loopback, record
from lyric_corpus._catalogue import Listing
from lyric_corpus.fetching import _fetch, _lrclib
from tests.web.hosting import PATIENCE_S
from tests.web.songbook.helpers import (
    KETTLE,
)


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
