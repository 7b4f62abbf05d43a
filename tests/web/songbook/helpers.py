"""Songs to try the songbook page with, and ways to look at it."""

import json
import threading
from dataclasses import replace

from lyric_corpus import Song, Songbook
from tests.web.hosting import PATIENCE_S

KETTLE = "The kettle sings at half past four\nAnd wakes the dog behind the door"
BOATS = "A pocket full of paper boats\nIs all that any sailor totes"
MARKUP = "<img src=x onerror=alert(1)>"
RUDE = Song("Shit Weather", "The Bitches", "This fucking rain has soaked my hat\nAnd that is that")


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
