"""Teaches the songbook the lines that the table vouched for, and takes them out again after an undo."""

import logging
from collections.abc import Iterable

from judge.games.songs._state import Game
from judge.table._table import Update
from lyric_corpus import Songbook, SongbookError

log = logging.getLogger(__name__)

_TITLE_WORDS = 5  # a song that nobody named goes by its first words


class Teacher:
    def __init__(self, songbook: Songbook, game: Game) -> None:
        self._songbook = songbook
        self._taught = set(_lessons(game))

    def watch(self, update: Update) -> None:
        before, self._taught = self._taught, set(_lessons(update.game))
        try:
            for lesson in before - self._taught:
                self._songbook.remove(self._songbook.teach(*lesson).id or 0)  # teaching it again finds it
            for lesson in self._taught - before:
                self._songbook.teach(*lesson)
        except SongbookError as error:
            log.warning("%s", error)


def _lessons(game: Game) -> Iterable[tuple[str, str, str]]:
    for used in game.ledger:
        if used.teaches:
            opening = " ".join(used.words.split()[:_TITLE_WORDS]).rstrip(",.!?") + "…"
            yield (used.words, used.song.title, used.song.artist) if used.song else (used.words, opening, "")
