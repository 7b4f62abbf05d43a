"""Fills the songbook, a song at a time, so that stopping at any moment loses nothing."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from filelock import FileLock, Timeout

from lyric_corpus import _titles
from lyric_corpus._catalogue import TRADITIONAL, Listing, listed_as, listings
from lyric_corpus._cleaning import clean_name
from lyric_corpus._errors import SongbookError
from lyric_corpus._names import bare_title, is_short_for, name_key, same_artist, title_key, titles_and_artists
from lyric_corpus._song import TAUGHT, Song
from lyric_corpus._songbook import Songbook, Stored
from lyric_corpus.fetching import _lookups
from lyric_corpus.fetching._archives import archive_urls
from lyric_corpus.fetching._choosing import choose
from lyric_corpus.fetching._finding import find
from lyric_corpus.fetching._lrclib import Lrclib, NoAnswerError, Record
from lyric_corpus.fetching._wishes import wishes
from lyric_corpus.importing._sources import Skipped, read_songs

_ANY_WORD = "song"


@dataclass
class Fetcher:
    songbook: Songbook
    on_skip: Callable[[Skipped], None]
    on_progress: Callable[[int, int], None]  # songs dealt with, and songs in all

    def fetch(self, what: str | os.PathLike[str] | None) -> Iterator[Stored]:
        with _only_fetch(self.songbook), closing(Lrclib()) as service:
            if what is None:
                yield from self._everything(service)
                return
            wished = wishes(what, self.on_skip)
            yield from self._each(service, wished.songs, by_name=True)
            if wished.search:
                yield from self._searched(service, wished.search, wished.songs)

    def _everything(self, service: Lrclib) -> Iterator[Stored]:
        try:
            yield from self._each(service, listings(), by_name=False)
        except SongbookError:
            yield from self._archives()  # they are elsewhere, and may be there when LRCLIB is not
            raise
        yield from self._archives()

    def _each(self, service: Lrclib, wanted: Sequence[Listing], *, by_name: bool) -> Iterator[Stored]:
        waiting, done = deque((listing, False) for listing in wanted), 0
        while waiting:
            self.on_progress(done, len(wanted))
            listing, failed_before = waiting.popleft()
            try:
                if stored := self._in_songbook(listing):
                    yield stored
                elif self._is_worth_asking(listing, by_name=by_name):
                    yield from self._look_up(service, listing)
            except NoAnswerError as fault:
                _search_or_stop(service, _ANY_WORD)  # tells one bad song from a service that is down
                if not failed_before:
                    waiting.append((listing, True))
                    continue
                self.on_skip(
                    Skipped(_name(listing), f"was not fetched: LRCLIB {fault}. Try again later", True)
                )
            done += 1
        self.on_progress(done, len(wanted))

    def _in_songbook(self, listing: Listing) -> Stored | None:
        with self.songbook._reading() as db:
            namesakes = _titles.by_names(db, listing.title_keys)
        for song in namesakes:
            # A pop song may borrow a nursery rhyme's title.
            is_it = (
                song.artist in ("", TRADITIONAL)
                if listing.artist == TRADITIONAL
                else listing.is_by(song.artist)
            )
            if is_it and song.source != TAUGHT:
                return Stored(song, is_new=False)
        return None

    def _is_worth_asking(self, listing: Listing, *, by_name: bool) -> bool:
        found = _lookups.recall(self.songbook, _key(listing))
        if found is False:
            self.on_skip(
                Skipped(_name(listing), "had no lyrics on LRCLIB when it was asked for lately", False)
            )
        # One that was found and is gone was removed by the user, and comes back only if asked for by name.
        return found is None or (found and by_name)

    def _look_up(self, service: Lrclib, listing: Listing) -> Iterator[Stored]:
        if song := find(service, listing):
            yield self._keep(listing, song)
        else:
            _lookups.remember(self.songbook, _key(listing), found=False)
            self.on_skip(Skipped(_name(listing), "has no lyrics on LRCLIB", False))

    def _searched(self, service: Lrclib, name: str, done: Sequence[Listing]) -> Iterator[Stored]:
        found = _search_or_stop(service, name)
        records = [record for record in found if same_artist(record.artist, name) or _is_named(record, name)]
        if not records and not done:
            near = Counter(record.artist for record in found if is_short_for(name, record.artist))
            advice = f"Try “{near.most_common()[0][0]}”" if near else 'For one song, give "Artist - Title"'
            self.on_skip(Skipped(f"“{name}”", f"is no artist that LRCLIB knows. {advice}", False))
        seen = {key for listing in done for key in listing.title_keys}
        for listing in map(_as_listing, records):
            if not listing.title_keys & seen and (choice := choose(listing, records)):
                seen |= listing.title_keys
                yield self._in_songbook(listing) or self._keep(listing, choice.song)

    def _keep(self, listing: Listing, song: Song) -> Stored:
        (stored,) = self.songbook._store_all([listing.naming(song)])
        _lookups.remember(self.songbook, _key(listing), found=True)
        return stored

    def _archives(self) -> Iterator[Stored]:
        for name, url in archive_urls().items():
            if _lookups.recall(self.songbook, name):
                continue
            try:
                songs = list(read_songs(url))
            except SongbookError as error:
                self.on_skip(Skipped(name, f"is left for next time. {str(error).rstrip('.')}", False))
                continue
            stored = self.songbook._store_all(songs)
            _lookups.remember(self.songbook, name, found=True)
            yield from stored


@contextmanager
def _only_fetch(songbook: Songbook) -> Iterator[None]:
    """Two at once would ask the service twice as often."""
    lock = FileLock(f"{songbook.path}.fetching", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise SongbookError("Songs are being fetched already. Wait for that to end, or stop it.") from None
    except OSError as error:
        raise SongbookError(f"Songs cannot be saved beside {songbook.path}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _as_listing(record: Record) -> Listing:
    title, artist = clean_name(record.title), clean_name(record.artist)
    return listed_as(title, artist) or Listing(bare_title(title), artist)


def _key(listing: Listing) -> str:
    return f"{name_key(listing.artist)} - {title_key(listing.title)}"


def _name(listing: Listing) -> str:
    return f"“{listing.title}”" + (f" by {listing.artist}" if listing.artist else "")


def _is_named(record: Record, name: str) -> bool:
    return any(
        title_key(title) == title_key(record.title) and is_short_for(artist, record.artist)
        for title, artist in titles_and_artists(name)
    )


def _search_or_stop(service: Lrclib, text: str) -> list[Record]:
    try:
        return service.search(q=text)
    except NoAnswerError as fault:
        raise SongbookError(
            f"LRCLIB {fault}. Check the internet connection, or try later: what has come so far is kept, "
            "and the next fetch goes on from there."
        ) from None
