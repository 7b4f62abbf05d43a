"""Finds the song that someone names: in the songbook, or else on LRCLIB."""

import re
from contextlib import closing

from lyric_corpus._catalogue import Listing, listed_loosely
from lyric_corpus._errors import SongbookError
from lyric_corpus._names import DASH
from lyric_corpus._song import TAUGHT, Song
from lyric_corpus._songbook import Songbook
from lyric_corpus.fetching._finding import find
from lyric_corpus.fetching._lrclib import Lrclib, NoAnswerError


def songs_called(songbook: Songbook, name: str, *, online: bool) -> list[Song]:
    """One that comes from LRCLIB is saved in the songbook."""
    known = [song for song in songbook._titled(name) if song.source != TAUGHT]
    if known or not online:
        return known
    try:
        with closing(Lrclib()) as service:
            song = next(filter(None, (_fetched(service, listing) for listing in _readings(name))), None)
    except NoAnswerError as fault:
        raise SongbookError(f"LRCLIB {fault}.") from None
    return [songbook._store_all([song])[0].song] if song else []


def as_named(name: str) -> Song:
    """A song of which only the name is known."""
    listing = _readings(name)[0]
    return Song(listing.title, listing.artist)


def _readings(name: str) -> list[Listing]:
    if listing := listed_loosely(name):
        return [listing]
    if len(parts := DASH.split(name, maxsplit=1)) == 2:
        return [Listing(parts[1], parts[0])]
    credited = re.fullmatch(r"(.+) by (.+)", name)  # or a title such as "Stand by Your Llama"
    return [Listing(name), *([Listing(credited[1], credited[2])] if credited else [])]


def _fetched(service: Lrclib, listing: Listing) -> Song | None:
    song = find(service, listing)
    return listing.naming(song) if song else None
