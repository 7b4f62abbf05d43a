"""The songbook's errands during a game. Each has its own connection, and none makes the game wait."""

import logging
import random
import threading
from collections.abc import Callable
from pathlib import Path

from judge.ruling._ledger import Ledger
from judge.table._either_game import Game, SongGame
from judge.table._song_names import offered_as
from judge.table._suggestions import Suggestion, suggestions
from lyric_corpus import Song, Songbook, SongbookError
from lyric_corpus._align import align
from lyric_corpus._song import TAUGHT, song_name
from lyric_corpus._words import word_keys

log = logging.getLogger(__name__)


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._fetch: _Fetch | None = None

    @property
    def is_fetching(self) -> bool:
        fetch = self._fetch
        return fetch is not None and fetch.is_alive() and fetch.is_wanted

    @property
    def progress(self) -> tuple[int, int] | None:
        """Of a fetch: songs dealt with, and songs in all."""
        return self._fetch.progress if self._fetch and self.is_fetching else None

    @property
    def fetch_trouble(self) -> str:
        """Why the last fetch ended early, if nobody stopped it."""
        return self._fetch.trouble if self._fetch and self._fetch.is_wanted else ""

    def keep_fetching(self, wanted: bool) -> None:
        if wanted and not self.is_fetching:
            fetch = _Fetch(self.path, after=self._fetch)
            fetch.start()
            self._fetch = fetch
        elif not wanted and self._fetch:
            self._fetch.is_wanted = False

    def look_up(self, name: str, heard: str, *, online: bool, then: Callable[[Song], None]) -> None:
        """`then` gets the song of that name that fits the heard words best, or one without lyrics."""

        def fit(song: Song) -> float:
            alignment = align(word_keys(heard), song)
            return alignment.points if alignment else 0.0

        def errand() -> None:
            from lyric_corpus.fetching._one_song import as_named  # slow to import

            offered, songs = [], []
            try:
                with Songbook(self.path) as songbook:
                    offered = offered_as(songbook, name)
                    songs = songs_meant(songbook, name, offered, online=online)
            except SongbookError as error:
                log.warning("%s", error)
            only_named = Song(offered[0].title, offered[0].artist) if offered else as_named(name)
            then(max(songs, key=fit, default=only_named))

        threading.Thread(target=errand, daemon=True).start()

    def suggest(self, game: Game | None, *, family: bool) -> list[Suggestion]:
        ledger = game.ledger if isinstance(game, SongGame) else ()
        used = Ledger(tuple(each.song for each in ledger if each.song))
        with Songbook(self.path) as songbook:
            return suggestions(songbook, random.Random(), family=family, used=used)


def songs_meant(songbook: Songbook, name: str, offered: list[Song], *, online: bool) -> list[Song]:
    """By a name that may be one that was offered, and so masked. One from LRCLIB is saved in the songbook."""
    from lyric_corpus.fetching._one_song import songs_called  # slow to import

    whole = [song for song in offered if song.lyrics and song.source != TAUGHT]
    plain_name = song_name(offered[0]) if offered else name
    # A title alone may be that of several songs, of which only one has no artist.
    namesakes = songs_called(songbook, plain_name, online=online and not whole)
    return list(dict.fromkeys([*whole, *namesakes]))


class _StoppedError(Exception):
    pass


class _Fetch(threading.Thread):
    def __init__(self, path: Path, after: threading.Thread | None) -> None:
        super().__init__(daemon=True)
        self.is_wanted = True
        self.progress: tuple[int, int] | None = None
        self.trouble = ""
        self._path, self._after = path, after

    def run(self) -> None:
        from lyric_corpus.fetching._fetch import Fetcher  # brings the HTTP client, which is slow to import

        if self._after:  # one that was stopped keeps the songbook's lock until its question is answered
            self._after.join()
        try:
            with Songbook(self._path) as songbook:
                for _ in Fetcher(songbook, lambda skipped: None, self._note).fetch(None):
                    self._go_on()
        except _StoppedError:
            pass
        except SongbookError as error:
            self.trouble = str(error)
            if self.is_wanted:
                log.warning("%s", error)

    def _note(self, done: int, total: int) -> None:
        self._go_on()  # here too, since a song that LRCLIB lacks yields nothing
        self.progress = done, total

    def _go_on(self) -> None:
        if not self.is_wanted:
            raise _StoppedError
