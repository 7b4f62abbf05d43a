"""The songbook's errands during a game. Each has its own connection, and none makes the game wait."""

import logging
import random
import threading
from collections.abc import Callable
from pathlib import Path

from judge.games.songs._state import Game
from judge.ruling._ledger import Ledger
from judge.table._suggestions import Suggestion, suggestions
from lyric_corpus import Song, Songbook, SongbookError
from lyric_corpus._align import align
from lyric_corpus._words import word_keys

log = logging.getLogger(__name__)


class Library:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._wants_songs = threading.Event()
        self._fetching: threading.Thread | None = None
        self.progress: tuple[int, int] | None = None  # of a fetch: songs dealt with, and songs in all

    def keep_fetching(self, wanted: bool) -> None:
        if not wanted:
            self._wants_songs.clear()
            return
        self._wants_songs.set()
        if not (self._fetching and self._fetching.is_alive()):
            self._fetching = threading.Thread(target=self._fetch, daemon=True)
            self._fetching.start()

    def look_up(self, name: str, heard: str, *, online: bool, then: Callable[[Song], None]) -> None:
        """`then` gets the song of that name that fits the heard words best, or one without lyrics."""

        def fit(song: Song) -> float:
            alignment = align(word_keys(heard), song)
            return alignment.points if alignment else 0.0

        def errand() -> None:
            from lyric_corpus.fetching._one_song import as_named, songs_called  # slow to import

            songs = []
            try:
                with Songbook(self._path) as songbook:
                    songs = songs_called(songbook, name, online=online)
            except SongbookError as error:
                log.warning("%s", error)
            then(max(songs, key=fit, default=as_named(name)))

        threading.Thread(target=errand, daemon=True).start()

    def suggest(self, game: Game, *, family: bool) -> list[Suggestion]:
        used = Ledger(tuple(each.song for each in game.ledger if each.song))
        with Songbook(self._path) as songbook:
            return suggestions(songbook, random.Random(), family=family, used=used)

    def _fetch(self) -> None:
        from lyric_corpus.fetching._fetch import Fetcher  # brings the HTTP client, which is slow to import

        def note(done: int, total: int) -> None:
            self.progress = done, total

        try:
            with Songbook(self._path) as songbook:
                for _ in Fetcher(songbook, lambda skipped: None, note).fetch(None):
                    if not self._wants_songs.is_set():
                        break
        except SongbookError as error:
            log.warning("%s", error)
        finally:
            self.progress = None
