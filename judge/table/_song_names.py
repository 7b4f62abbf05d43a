"""Completes a song's name as it is typed, and knows the song again by the name that was offered."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice

from judge.table._family import masked
from lyric_corpus import Song, Songbook
from lyric_corpus._catalogue import Listing, listed_as, listings, obscurity
from lyric_corpus._cleaning import clean_name
from lyric_corpus._names import name_key, title_key
from lyric_corpus._song import TAUGHT, song_name
from lyric_corpus._titles import by_names
from lyric_corpus._words import word_keys

MOST_OFFERS = 8
_LONGEST_OFFER = 200  # characters: what a page's box takes
_RANKED = 100  # songs from each way of looking, however many fit
_MOST_WORDS = 12  # more tell no two songs apart
_LINKING_WORDS = frozenset(("the", "and", "by"))
# LIKE cannot see past an accent or an apostrophe. A title's key has none, and such an artist always passes.
_MAY_HOLD = "(title_key LIKE ? OR title LIKE ? OR artist LIKE ? OR artist GLOB '*[^ -&(-~]*')"


def offers(songbook: Songbook, typed: str, *, family: bool, only_missing: bool = False) -> list[str]:
    """The songbook's songs first, and then those of the catalogue that it lacks."""
    owned = [] if only_missing else named_like(songbook, typed, MOST_OFFERS, enough=1)
    missing = (
        Song(each.title, each.artist) for each in _listed_like(typed) if not _is_in(songbook, each, owned)
    )
    names = [_offer(song, family=family) for song in islice(chain(owned, missing), 2 * MOST_OFFERS)]
    return list(dict.fromkeys(names))[:MOST_OFFERS]


def offered_as(songbook: Songbook, name: str) -> list[Song]:
    """The songs for which `offers` gives just this name, masked or not. The catalogue's have no lyrics."""

    def is_it(song: Song) -> bool:
        plain = _offer(song, family=False)
        return len(plain) == len(name) and (plain == name or _offer(song, family=True) == name)

    unmasked = "%".join(re.findall(r"[^\W_]+", name)[:_MOST_WORDS])
    owned = filter(is_it, _names(songbook, "WHERE title || ' by ' || artist LIKE ?", f"%{unmasked}%"))
    listed = (Song(each.title, each.artist) for each in listings())
    return _whole(songbook, list(owned)) or list(filter(is_it, listed))


def named_like(songbook: Songbook, typed: str, limit: int, *, enough: int) -> list[Song]:
    """Songs in whose title or artist each typed word begins a word: the closest, then the best known.

    The slowest search is left out once `enough` are found.
    """
    if not (beginnings := _beginnings(typed)):
        return []

    def fitting(clause: str, *values: str) -> Iterator[Song]:
        songs = _names(songbook, clause, *values)
        return islice((song for song in songs if _begin_words(beginnings, _words(song))), _RANKED)

    well_known = [title_key(each.title) for each in _listed_like(typed)[:_RANKED]]
    start = title_key(typed)
    found = {
        *fitting("WHERE title_key IN (SELECT value FROM json_each(?))", json.dumps(well_known)),
        *fitting("WHERE title_key BETWEEN ? AND ?", start, start + chr(0x10FFFF)),
        *fitting("WHERE id IN (SELECT id FROM songs WHERE instr(title_key, ?))", start),
    }
    if len(found) < enough:  # the ways above read only an index, and this one reads every row
        clause = " AND ".join([_MAY_HOLD] * len(beginnings))
        found.update(fitting(f"WHERE {clause}", *(f"%{each}%" for each in beginnings for _ in range(3))))
    closeness = _closeness(typed)
    ranked = sorted(found, key=lambda song: (closeness(song), obscurity(song.title, song.artist), song.id))
    return _whole(songbook, ranked[:limit])


def _offer(song: Song, *, family: bool) -> str:
    name = clean_name(song_name(song))
    name = masked(name) if family else name
    return name if len(name) <= _LONGEST_OFFER else f"{name[: _LONGEST_OFFER - 1]}…"


def _listed_like(typed: str) -> list[Listing]:
    beginnings = _beginnings(typed)
    fitting = [each for each, words in _catalogue() if beginnings and _begin_words(beginnings, words)]
    return sorted(fitting[: 4 * _RANKED], key=_closeness(typed))


def _is_in(songbook: Songbook, listing: Listing, owned: list[Song]) -> bool:
    if any(listed_as(song.title, song.artist) == listing for song in owned):
        return True
    with songbook._reading() as db:
        namesakes = by_names(db, listing.title_keys)
    return any(song.source != TAUGHT and listing.is_by(song.artist) for song in namesakes)


def _closeness(typed: str) -> Callable[[Song | Listing], tuple[bool, bool]]:
    start, letters = title_key(typed), name_key(typed)

    def closeness(song: Song | Listing) -> tuple[bool, bool]:
        key = title_key(song.title)
        return key != start, not (key.startswith(start) or name_key(song.title).startswith(letters))

    return closeness


def _beginnings(typed: str) -> list[str]:
    """Loving is typed for lovin', and "and" for "&"."""
    words = [re.sub("(?<=in)g$", "", key.replace("'", "")) for key in word_keys(typed)[:_MOST_WORDS]]
    return [word for word in words if word not in _LINKING_WORDS] or words


def _begin_words(beginnings: list[str], words: str) -> bool:
    return all(f" {each}" in words for each in beginnings)


def _words(song: Song | Listing) -> str:
    other_names = song.other_names if isinstance(song, Listing) else ()
    return " " + " ".join(word_keys(" ".join([song.title, song.artist, *other_names]))).replace("'", "")


@cache
def _catalogue() -> list[tuple[Listing, str]]:
    return [(each, _words(each)) for each in listings()]


def _names(songbook: Songbook, clause: str, *values: str) -> Iterator[Song]:
    """Without their lyrics, which are most of the file."""
    with songbook._reading() as db:
        for title, artist, song_id in db.execute(f"SELECT title, artist, id FROM songs {clause}", values):
            yield Song(title, artist, id=song_id)


def _whole(songbook: Songbook, names: Iterable[Song]) -> list[Song]:
    return [song for each in names for song in songbook._select("WHERE id = ?", each.id)]
