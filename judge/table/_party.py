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
from judge.games._house_rules import HouseRules
from judge.games._refusal import RefusedError
from judge.games._sides import Side, listed
from judge.games.chips._deck import Chip
from judge.games.chips._moves import ChangeTimers, Timers
from judge.games.songs import _moves as moves
from judge.table._deck_file import built_in_deck
from judge.table._ears import Ears
from judge.table._either_game import ChipGame, Game, GameName, Setup, SongGame, is_over, is_practice, sides_of
from judge.table._kinds import begin, kind_of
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
    game: GameName = "songs"  # unless the table chooses the other
    deck: tuple[Chip, ...] | None = None  # for the chip game, in place of the built-in one
    deck_name: str | None = None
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
        self.deck, self.deck_name = options.deck, options.deck_name  # for the next chip game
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
        self._next: queue.Queue[SavedGame | Setup | None] = queue.Queue()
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
        return game is not None and not is_practice(game.setup) and not is_over(game)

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

    def use_deck(self, chips: tuple[Chip, ...] | None, name: str | None = None) -> None:
        """For the next chip game. None is the built-in deck."""
        self.deck, self.deck_name = chips, None if chips is None else name

    def begin(
        self,
        sides: tuple[Side, ...],
        game: GameName | None = None,
        *,
        opening_roll: bool = True,
        practice: bool = False,
    ) -> None:
        """Raises `InputError` for teams that make no game. A practice round is followed by the real game."""
        options = self.options
        game = game or options.game
        setup = new_game(
            sides,
            self.settings.rules,
            game,
            seed=options.seed,
            cards=options.cards,
            opening_roll=opening_roll and options.attended and not practice,
            attended=options.attended,
            practice=practice,
            timers=self.settings.timers,
            deck=self.deck,
        )
        begin(setup)  # so that the caller gets the refusal, and not the game's own thread
        self.remember(self.settings.with_sides(game, sides))
        self._next.put(setup)

    def play_again(self) -> None:
        if not (game := self.game) or not is_over(game) or self.is_changing_games:
            raise RefusedError("Finish this game first.")
        self.begin(sides_of(game), kind_of(game.setup).name)

    def meet_everyone(self) -> None:
        """Practice rounds follow one another until every voice is known, or nobody sings."""
        if not is_practice(self.playing().table.game.setup):
            raise RefusedError("That is for the practice round. I learn a voice whenever you say who sang.")
        self.is_meeting_everyone = True
        self._say_who_is_unheard()

    def resume(self, saved: SavedGame) -> None:
        game = saved.history.game
        if isinstance(game, ChipGame) and self.deck is None and game.setup.deck != built_in_deck():
            self.use_deck(game.setup.deck, "the last game's deck")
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
        if not isinstance(game := live.table.game, SongGame):
            raise RefusedError("That is for the song game.")
        if (attempt := game.disputed) is None:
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
        if live := self.live:
            self._pass_on_rules(live, before.rules, before.timers)
        if not self.settings.sound:
            self.source.speaker.hush()
        if self.settings.fetch_lyrics != before.fetch_lyrics:
            self._mind_the_library()

    def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            settings.save()
            self.settings = settings

    def _pass_on_rules(self, live: LiveGame, rules: HouseRules, timers: Timers | None) -> None:
        """Tells the game of the settings that differ from these."""
        if self.settings.rules != rules:
            live.tap(moves.ChangeRules(self.settings.rules))
        if isinstance(live.table.game, ChipGame) and self.settings.timers != timers:
            live.tap(ChangeTimers(self.settings.timers))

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
        if not isinstance(game, SongGame) or not game.setup.practice or not is_over(game) or game.is_held:
            return
        wait_s = _AFTER_PRACTICE_S if game.shown_attempts else 0.0
        if live.now_s() >= game.now_s + wait_s and not self.is_changing_games:
            if self.is_meeting_everyone and game.shown_attempts and live.unheard:
                self.begin(sides_of(game), "songs", practice=True)
            else:
                self.play_again()

    def _say_who_is_unheard(self) -> None:
        unheard = self.playing().unheard
        self.answer = f"I have yet to hear {listed(unheard)} sing." if unheard else "I know every voice."

    def _switch_to(self, game: SavedGame | Setup | None, ears: Ears, heard: int) -> None:
        if old := self.live:
            old.close()
            if is_practice(old.table.game.setup):
                self.remember(replace(self.settings, has_practised=True))
        self.recent.clear()
        self.answer = ""
        self.is_meeting_everyone &= isinstance(game, Setup) and is_practice(game)
        if game is None:
            self.live = None
            return
        if isinstance(game, Setup) and not is_practice(game):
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
        begun = live.table.game
        self._pass_on_rules(live, begun.rules, begun.timers if isinstance(begun, ChipGame) else None)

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
