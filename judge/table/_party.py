"""An evening's games on one source of sound. A screen shows the party, and passes on what people do."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judge._errors import InputError
from judge.audio._live import LiveSource
from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.games.songs._state import Game, Over
from judge.table._ears import Ears
from judge.table._library import Library
from judge.table._live_game import LiveGame
from judge.table._new_game import new_game
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from judge.table._table import Update
from lyric_corpus import Songbook
from lyric_corpus._cleaning import clean_name
from lyric_corpus.importing._limits import MOST_NAME_CHARACTERS

_RECENT_EVENTS = 50
_LAST_RULING_S = 30.0  # how long closing waits for a model that is at work


@dataclass(frozen=True, kw_only=True)
class Options:
    seed: int | None = None
    cards: bool = True
    record: bool = False
    offline: bool = False
    attended: bool = True


class Party:
    """Any thread may use it. One of its own reads the source, and runs whichever game is on."""

    def __init__(
        self, source: LiveSource, ears: Ears, songbook: Songbook, settings: Settings, options: Options
    ) -> None:
        self.source, self.settings, self.options = source, settings, options
        self.library = Library(songbook.path)
        self.watchers: list[Callable[[Update], None]] = []
        self.recent: deque[Event] = deque(maxlen=_RECENT_EVENTS)
        self.answer = ""  # to the last thing that changed nothing, until something happens
        self.recordings: list[Path] = []
        self.failure: Exception | None = None
        self.live: LiveGame | None = None
        self._ears, self._songbook = ears, songbook
        self._next: queue.Queue[SavedGame | moves.Setup] = queue.Queue()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self.source.__enter__()
        self._thread.start()
        self._mind_the_library()
        return self

    def __exit__(self, *_: object) -> None:
        self.library.keep_fetching(False)
        self.source.close()
        self._thread.join(_LAST_RULING_S)

    @property
    def game(self) -> Game | None:
        return self.live.table.game if self.live else None

    @property
    def is_between_games(self) -> bool:
        return self.live is None or self._next.unfinished_tasks > 0

    @property
    def is_unfinished(self) -> bool:
        game = self.game
        return game is not None and not game.setup.practice and not isinstance(game.phase, Over)

    @contextmanager
    def taking_notices(self) -> Iterator[None]:
        """What would be logged is shown as the judge's answer, since a screen hides the log."""
        handler = _Notices(self)
        logs = [(log, log.handlers) for log in map(logging.getLogger, ("judge", "lyric_corpus"))]
        for log, _ in logs:
            log.handlers = [handler]
        try:
            yield
        finally:
            for log, handlers in logs:
                log.handlers = handlers

    def resume(self, saved: SavedGame) -> None:
        self._next.put(saved)

    def begin(self, sides: tuple[Side, ...], *, opening_roll: bool) -> None:
        options = self.options
        setup = new_game(
            sides,
            self.settings.rules,
            seed=options.seed,
            cards=options.cards,
            opening_roll=opening_roll,
            attended=options.attended,
        )
        self.remember(replace(self.settings, players=",".join(map(str, sides))))
        self._next.put(SavedGame.create(setup))

    def practise(self, sides: tuple[Side, ...]) -> None:
        self._next.put(new_game(sides, self.settings.rules, cards=False, practice=True))

    def tap(self, move: moves.Move) -> None:
        self._playing().tap(move)

    def play_take(self, attempt: int | None = None) -> None:
        """By default, the one in dispute or last ruled on."""
        live = self._playing()
        if attempt is None:
            live.announcer.watch(Update(live.table.game, wants_replay=True))
        else:
            live.announcer.play_take(attempt)

    def name_song(self, name: str) -> None:
        live = self._playing()
        if (attempt := live.table.game.disputed) is None:
            raise RefusedError("Challenge the ruling first, and then name the song.")
        if not 0 < len(name := clean_name(name)) <= MOST_NAME_CHARACTERS:
            raise InputError("Give the song's title, with its artist if you know it.")
        live.table.answer(f"Looking for “{name}”…")
        self.library.look_up(
            name,
            attempt.ruling.heard,
            online=self._may_go_online,
            then=lambda song: live.tap(moves.Rehear(attempt.id, named=song)),
        )

    def change_setting(self, name: str, value: str) -> None:
        before = self.settings
        self.remember(before.changed(name, value))
        if self.live and self.settings.rules != before.rules:
            self.tap(moves.ChangeRules(self.settings.rules))
        if not self.settings.sound:
            self.source.speaker.hush()
        if self.settings.fetch_lyrics != before.fetch_lyrics:
            self._mind_the_library()

    def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            settings.save()
            self.settings = settings

    @property
    def _may_go_online(self) -> bool:
        return bool(self.settings.fetch_lyrics) and not self.options.offline

    def _mind_the_library(self) -> None:
        self.library.keep_fetching(self._may_go_online)

    def _playing(self) -> LiveGame:
        if self.live is None:
            raise RefusedError("No game has begun.")
        return self.live

    def _run(self) -> None:
        heard = 0
        try:
            try:
                for chunk in self.source:
                    while not self._next.empty():
                        self._switch_to(self._next.get(), heard)
                        self._next.task_done()
                    heard += len(chunk)
                    if self.live:
                        self.live.hear(chunk)
            finally:
                if self.live:
                    self.live.close()
        except Exception as error:  # for the screen's thread to raise
            self.failure = error

    def _switch_to(self, game: SavedGame | moves.Setup, heard: int) -> None:
        if self.live:
            self.live.close()
        live = LiveGame(
            game,
            self.source,
            heard,
            ears=self._ears,
            songbook=self._songbook,
            settings=lambda: self.settings,
            record=self.options.record,
        )
        if live.saved and live.saved.is_recorded:
            self.recordings.append(live.saved.folder)
        self.recent.clear()
        self.live = live
        live.open(self._watch, attended=self.options.attended)
        if live.table.game.rules != self.settings.rules:
            live.tap(moves.ChangeRules(self.settings.rules))

    def _watch(self, update: Update) -> None:
        self.recent.extend(update.events)
        if update.events or update.answer:
            self.answer = update.answer
        for watcher in self.watchers:
            watcher(update)


class _Notices(logging.Handler):
    def __init__(self, party: Party) -> None:
        super().__init__()
        self._party = party

    def emit(self, record: logging.LogRecord) -> None:
        self._party.answer = record.getMessage()
