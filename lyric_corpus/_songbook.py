"""The user's songs: add, teach, look up, search and remove."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from lyric_corpus import _index, _search, _store, _titles
from lyric_corpus._align import Alignment
from lyric_corpus._cleaning import clean_name
from lyric_corpus._errors import SongbookError
from lyric_corpus._names import name_key, title_key
from lyric_corpus._search import Match
from lyric_corpus._song import TAUGHT, Song
from lyric_corpus._words import is_one_word, word_keys

_MOST_WORDS = 200  # in a search, or in a taught line
_MOST_CHARACTERS = 2_000
_LARGEST_ID = 2**63 - 1


class Stored(NamedTuple):
    song: Song
    is_new: bool


class Songbook:
    """A songbook file, made if it does not exist. The default is the one in `JUDGE_HOME`."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = _store.default_path() if path is None else Path(path)
        self._db = _store.connect(self.path)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._reading() as db:
            return int(db.execute("SELECT count(*) FROM songs").fetchone()[0])

    def __iter__(self) -> Iterator[Song]:
        return self._select("ORDER BY id")

    def add(self, songs: Iterable[Song]) -> list[int]:
        """Stores all of the songs or, on any error, none. Gives their ids; a known song keeps its own."""
        with self._writing():  # not `_store_all`, which would hold every song of a huge import in memory
            return [self._insert(song).song.id or 0 for song in songs]

    def teach(self, line: str, title: str, artist: str = "") -> Song:
        """Remembers a line that the table accepted. If the songbook knows the name, it joins that song."""
        _check_length(f"{line} {title} {artist}", "to teach")
        title, artist = clean_name(title), clean_name(artist)
        if meant := self._titled(f"{artist} - {title}" if artist else title):
            title, artist = meant[0].title, meant[0].artist
        return self._store_all([Song(title, artist, clean_name(line), source=TAUGHT)])[0].song

    def taught(self) -> list[Song]:
        return list(self._select(f"WHERE source = '{TAUGHT}' ORDER BY id"))

    def get(self, song_id: int) -> Song:
        song = next(self._select("WHERE id = ?", song_id), None) if 0 < song_id <= _LARGEST_ID else None
        if song is None:
            raise SongbookError(
                f"The songbook has no song {song_id}. 'judge songs list' shows each song's id."
            )
        return song

    def remove(self, song_id: int) -> Song:
        with self._writing():
            song = self.get(song_id)
            self._delete(song_id)
        return song

    def find(self, text: str = "", *, word: str | None = None, limit: int = 10) -> list[Match]:
        """Songs with that title, or a line like `text`: the best, then the best known. All hold `word`."""
        _check_length(f"{text} {word or ''}", "to search for")
        if word is not None and not is_one_word(word := word.strip()):
            raise SongbookError(f"{word!r} is not one word. Search for a phrase as the text instead.")
        if not (text := clean_name(text)) and not word:
            raise SongbookError("Give some words of a song, a title, or a word to look for.")
        with self._reading() as db:
            matches = (
                _search.by_word(db, word) if word and not text else _search.by_text(db, text, word, limit)
            )
            return list(islice(matches, limit))

    def _titled(self, name: str) -> list[Song]:
        with self._reading() as db:
            return _titles.by_title(db, clean_name(name))

    def _newest(self) -> Song | None:
        return next(self._select("ORDER BY id DESC LIMIT 1"), None)

    def _alignments(self, keys: Sequence[str]) -> list[Alignment]:
        with self._reading() as db:
            return _search.alignments(db, keys)

    def _verify(self) -> None:
        _store.verify(self._db, self.path)

    def _store_all(self, songs: Iterable[Song]) -> list[Stored]:
        with self._writing():
            return [self._insert(song) for song in songs]

    def _insert(self, song: Song) -> Stored:
        keys = word_keys(song.lyrics)
        if not song.title.strip() or not keys:
            raise SongbookError(f"A song needs a title and lyrics, and {song.title!r} lacks one of them.")
        words = " ".join([name_key(song.title), name_key(song.artist), *keys])
        fingerprint = hashlib.sha256(words.encode()).digest()
        if known := next(self._select("WHERE fingerprint = ?", fingerprint), None):
            return Stored(known, is_new=False)
        row = song.title, song.artist, song.lyrics, song.year, song.source, title_key(song.title), fingerprint
        song_id = self._db.execute("INSERT INTO songs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        assert song_id is not None
        _index.add(self._db, song_id, keys)
        return Stored(replace(song, id=song_id), is_new=True)

    def _delete(self, song_id: int) -> None:
        self._db.execute("DELETE FROM songs WHERE id = ?", (song_id,))
        _index.remove(self._db, song_id)

    def _select(self, clause: str, *values: Any) -> Iterator[Song]:
        with self._reading() as db:
            yield from _store.select_songs(db, clause, *values)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with _store.explaining_faults(self.path):
            yield self._db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._reading() as db, _store.transaction(db):
            yield db


def _check_length(text: str, purpose: str) -> None:
    if len(text) > _MOST_CHARACTERS or len(word_keys(text)) > _MOST_WORDS:
        raise SongbookError(
            f"That is too long {purpose}. "
            f"Give at most {_MOST_WORDS} words and {_MOST_CHARACTERS:,} characters."
        )
