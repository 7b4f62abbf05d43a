"""An evening's games on one source of sound. A screen shows the party, and passes on what people do."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judge._errors import InputError
from judge.audio._live import LONGEST_WAIT_S, LiveSource
from judge.audio._microphone import MUTED
from judge.audio._page_microphone import BROWSER, BROWSER_MUTED
from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games._sides import Side, listed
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
_AFTER_PRACTICE_S = 5.0  # for its ruling to be read
_MUTED_AFTER_S = 3.0


@dataclass(frozen=True, kw_only=True)
class Options:
    seed: int | None = None
    cards: bool = True
    record: bool = False
    offline: bool = False
    attended: bool = True  # false for a recording


class Party:
    """Any thread may use it. One of its own reads the source, and runs whichever game is on."""

    def __init__(
        self,
        source: LiveSource,
        songbook: Songbook,
        settings: Settings,
        options: Options,
        ears: Ears | None = None,
    ) -> None:
        self.source, self.settings, self.options = source, settings, options
        self.ears = ears  # a game waits until there are some
        self.library = Library(songbook.path)
        self.watchers: list[Callable[[Update], None]] = []
        self.recent: deque[tuple[int, Event]] = deque(maxlen=_RECENT_EVENTS)  # numbered through the evening
        self.latest = 0  # the number of the first event of the last thing that happened
        self.answer = ""  # to the last thing that changed nothing, until something happens
        self.recordings: list[Path] = []
        self.failure: Exception | None = None
        self.live: LiveGame | None = None
        self.is_meeting_everyone = False
        self._songbook = songbook
        self._event_count = 0
        self._next: queue.Queue[SavedGame | moves.Setup | None] = queue.Queue()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        if self.options.attended:
            self.source.__enter__()
        self._thread.start()
        self._mind_the_library()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self.library.keep_fetching(False)
        self.source.close()
        self._thread.join(_LAST_RULING_S)

    @property
    def game(self) -> Game | None:
        live = self.live
        return live.table.game if live else None

    @property
    def is_changing_games(self) -> bool:
        return self._next.unfinished_tasks > 0

    @property
    def is_unfinished(self) -> bool:
        game = self.game
        return game is not None and not game.setup.practice and not isinstance(game.phase, Over)

    @property
    def is_at_rest(self) -> bool:
        """A game is on, no clock runs and nobody makes a sound, so a screen may look less often."""
        game, source = self.game, self.source
        is_quiet = self.options.attended and source.is_quiet and not source.speaker.is_playing
        return game is not None and game.deadline_s is None and is_quiet

    @property
    def may_go_online(self) -> bool:
        return bool(self.settings.fetch_lyrics) and not self.options.offline

    @property
    def trouble(self) -> str:
        """What is wrong with the microphone, or with the room."""
        source = self.source
        is_silent = source.is_connected and not source.has_signal and source.now_s > _MUTED_AFTER_S
        muted = BROWSER_MUTED if source.name == BROWSER else MUTED
        return (muted if is_silent else source.warning) if self.options.attended else ""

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

    def begin(self, sides: tuple[Side, ...], *, opening_roll: bool = True, practice: bool = False) -> None:
        """A practice round is followed by the real game."""
        options = self.options
        setup = new_game(
            sides,
            self.settings.rules,
            seed=options.seed,
            cards=options.cards,
            opening_roll=opening_roll and options.attended and not practice,
            attended=options.attended,
            practice=practice,
        )
        self.remember(replace(self.settings, players=",".join(map(str, sides))))
        self._next.put(setup)

    def play_again(self) -> None:
        if not (game := self.game) or not isinstance(game.phase, Over) or self.is_changing_games:
            raise RefusedError("Finish this game first.")
        self.begin(tuple(pawn.side for pawn in game.playing))

    def meet_everyone(self) -> None:
        """Practice rounds follow one another until every voice is known, or nobody sings."""
        if not self.playing().table.game.setup.practice:
            raise RefusedError("That is for the practice round. I learn a voice whenever you say who sang.")
        self.is_meeting_everyone = True
        self._say_who_is_unheard()

    def resume(self, saved: SavedGame) -> None:
        self._next.put(saved)

    def put_away(self) -> None:
        """An unfinished game can be resumed."""
        self._next.put(None)

    def playing(self) -> LiveGame:
        if (live := self.live) is None:
            raise RefusedError("No game has begun.")
        return live

    def tap(self, move: moves.Move) -> None:
        self.playing().tap(move)

    def play_take(self, attempt: int | None = None) -> None:
        """By default, the one in dispute or last ruled on."""
        self.playing().announcer.play_take(attempt)

    def name_song(self, name: str) -> None:
        live = self.playing()
        if (attempt := live.table.game.disputed) is None:
            raise RefusedError("Challenge the ruling first, and then name the song.")
        if not 0 < len(name := clean_name(name)) <= MOST_NAME_CHARACTERS:
            raise InputError("Give the song's title, with its artist if you know it.")
        self.answer = looking = f"Looking for “{name}”…"

        def found(_refusal: str) -> None:
            self.answer = "" if self.answer == looking else self.answer

        self.library.look_up(
            name,
            attempt.ruling.heard,
            online=self.may_go_online,
            then=lambda song: live.tap(moves.Rehear(attempt.id, named=song), reply=found),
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

    def _mind_the_library(self) -> None:
        self.library.keep_fetching(self.may_go_online)

    def _run(self) -> None:
        try:
            if not self.options.attended:  # a recording starts with its game
                while not (self.ears and self.is_changing_games):
                    if self._closed.wait(LONGEST_WAIT_S):
                        return
                self.source.__enter__()
            try:
                self._listen()
            finally:
                if self.live:
                    self.live.close()
        except Exception as error:  # for the screen's thread to raise
            self.failure = error

    def _listen(self) -> None:
        heard = 0
        for chunk in self.source:
            while self.ears and not self._next.empty():
                self._switch_to(self._next.get(), self.ears, heard)
                self._next.task_done()
            heard += len(chunk)
            if self.live:
                self.live.hear(chunk)
                self._follow_practice(self.live)

    def _follow_practice(self, live: LiveGame) -> None:
        game = live.table.game
        is_over = game.setup.practice and isinstance(game.phase, Over) and not game.is_held
        wait_s = _AFTER_PRACTICE_S if game.shown_attempts else 0.0
        if is_over and live.now_s() >= game.now_s + wait_s and not self.is_changing_games:
            if self.is_meeting_everyone and game.shown_attempts and live.unheard:
                self.begin(tuple(pawn.side for pawn in game.playing), practice=True)
            else:
                self.play_again()

    def _say_who_is_unheard(self) -> None:
        unheard = self.playing().unheard
        self.answer = f"I have yet to hear {listed(unheard)} sing." if unheard else "I know every voice."

    def _switch_to(self, game: SavedGame | moves.Setup | None, ears: Ears, heard: int) -> None:
        if old := self.live:
            old.close()
            if old.table.game.setup.practice:
                self.remember(replace(self.settings, has_practised=True))
        self.recent.clear()
        self.answer = ""
        self.is_meeting_everyone &= isinstance(game, moves.Setup) and game.practice
        if game is None:
            self.live = None
            return
        if isinstance(game, moves.Setup) and not game.practice:
            game = SavedGame.create(game)  # only now, since it takes the place of the game to resume
        live = self.live = LiveGame(
            game,
            self.source,
            heard,
            ears=ears,
            songbook=self._songbook,
            settings=lambda: self.settings,
            record=self.options.record,
        )
        if live.saved and live.saved.is_recorded and live.saved.folder not in self.recordings:
            self.recordings.append(live.saved.folder)
        live.open(self._watch, attended=self.options.attended)
        self.latest = _start_of_last_moment(self.recent)
        if self.is_meeting_everyone:
            self._say_who_is_unheard()
        if live.table.game.rules != self.settings.rules:
            live.tap(moves.ChangeRules(self.settings.rules))

    def _watch(self, update: Update) -> None:
        if update.events:
            self.latest = self._event_count
        self.recent.extend(enumerate(update.events, self._event_count))
        self._event_count += len(update.events)
        if update.events or update.answer:
            self.answer = update.answer
        for watcher in self.watchers:
            watcher(update)


def _start_of_last_moment(events: Sequence[tuple[int, Event]]) -> int:
    """A resumed game tells its whole story at once."""
    return min((number for number, event in events if event.at_s >= events[-1][1].at_s), default=0)


class _Notices(logging.Handler):
    def __init__(self, party: Party) -> None:
        super().__init__()
        self._party = party

    def emit(self, record: logging.LogRecord) -> None:
        self._party.answer = record.getMessage()
