"""Teaches the songbook the lines that the table vouched for, and takes them out again after an undo."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from judge.games.songs._state import Game
from judge.table._table import Update
from lyric_corpus import Song, Songbook, SongbookError
from lyric_corpus._song import TAUGHT
from lyric_corpus._words import word_keys

log = logging.getLogger(__name__)

_TITLE_WORDS = 5  # a song that nobody named goes by its first words


class _Lesson(NamedTuple):
    line: str
    title: str
    artist: str


class Teacher:
    def __init__(self, songbook: Songbook, game: Game) -> None:
        self._songbook = songbook
        self._taught: set[_Lesson] = set()
        self._follow(game)  # a crash can come between a vote and its lesson

    def watch(self, update: Update) -> None:
        # A mere answer may come from another thread, with a game that is out of date.
        if update.events and isinstance(update.game, Game):
            self._follow(update.game)

    def _follow(self, game: Game) -> None:
        before, self._taught = self._taught, set(_lessons(game))
        try:
            for lesson in before - self._taught:
                for entry in self._entries(lesson):
                    self._songbook.remove(entry.id or 0)
            for lesson in sorted(self._taught - before):
                if not self._entries(lesson):
                    self._songbook.teach(*lesson)
        except SongbookError as error:
            log.warning("%s", error)

    def _entries(self, lesson: _Lesson) -> list[Song]:
        return [song for song in self._songbook.taught() if is_taught_line(song, lesson.line)]


def is_taught_line(song: Song, line: str) -> bool:
    """By its words, because the songbook may have filed it under another spelling of the name."""
    return song.source == TAUGHT and word_keys(song.lyrics) == word_keys(line)


def _lessons(game: Game) -> Iterator[_Lesson]:
    for used in game.ledger:
        if used.teaches and used.song:
            yield _Lesson(used.words, used.song.title, used.song.artist)
        elif used.teaches:
            yield _Lesson(used.words, " ".join(used.words.split()[:_TITLE_WORDS]).rstrip(",.!?") + "…", "")
