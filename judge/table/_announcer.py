"""The judge's sounds and voice, kept to the live clock, however far behind the hearing is."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._cues import Cue
from judge.audio._live import LiveSource
from judge.audio._speech import say
from judge.games import _moves as moves
from judge.table._either_game import Game, names_in
from judge.table._family import for_speech
from judge.table._kinds import kind_of
from judge.table._settings import Settings
from judge.table._table import Table, Update

_BEAT_S = 0.05
_TICKS = 5  # the last seconds of a clock
_CUE_S = 0.5  # speech waits for the chime before it
_CLEAR_S = 0.5  # from the judge's last word to a clock's start, for the echo to die
_ECHO_S = 0.5  # after the judge's last word, a player's first would still be taken for its echo
_STALE_S = 5.0  # what could not be said without interrupting for this long stays on the screen only
_NEEDED_S = 30.0  # the same, for what the table cannot play without: cheering may take a while
_SLACK_S = 1.0  # for a clock that is put off: the game may be this late in doing so
_GAP = np.zeros(SAMPLE_RATE // 3, np.float32)
_TAKE_PEAK = 0.6


@dataclass(frozen=True, eq=False)
class _Speech:
    samples: Samples
    from_s: float
    attempt: int | None = None  # whose take it begins with. The table is listening, so it waits for no lull
    is_asked_for: bool = False  # and so is played by a muted judge too
    patience_s: float = _STALE_S
    interrupts: bool = False  # it waits for no lull, only for the clock to be put off


class Announcer:
    """`start` gives `prepare` and `beat` a thread each, since a system's voice can take seconds to answer."""

    def __init__(
        self,
        table: Table[Game],
        source: LiveSource,
        now_s: Callable[[], float],
        settings: Callable[[], Settings],
        tap: Callable[[moves.Move], None],
        is_singer_finishing: Callable[[], bool] = lambda: False,
    ) -> None:
        self._is_singer_finishing = is_singer_finishing
        self._table, self._source, self._speaker = table, source, source.speaker
        self._now_s, self._settings, self._tap = now_s, settings, tap
        self._script = kind_of(table.game.setup).script
        self._updates: queue.Queue[Update | Sequence[int]] = queue.Queue()
        self._watched = table.game
        self.playing: tuple[int, float] | None = None  # the take last played, and when
        self._speech: _Speech | None = None
        self._speaking = threading.Lock()  # so that nothing is begun just after it was withdrawn
        self._started_s: float | None = None  # of the last clock that got its start sound
        self._last_beat_s = now_s()
        self._closed = threading.Event()

    @property
    def is_speaking(self) -> bool:
        """Whether a player who spoke now would go unheard."""
        since = time.monotonic() - _ECHO_S
        return any(each.cue is None and each.end > since for each in self._speaker.soundings)

    @property
    def has_more_to_say(self) -> bool:
        is_behind = self._watched is not self._table.game or self._updates.unfinished_tasks > 0
        with self._speaking:
            return is_behind or self._speech is not None or self.is_speaking

    def start(self) -> None:
        for work in (self._keep_time, self._keep_preparing):
            threading.Thread(target=work, daemon=True).start()

    def watch(self, update: Update) -> None:
        if update.events or update.answer or update.wants_replay:
            self._updates.put(update)
        self._watched = update.game

    def play_take(self, attempt: int | None) -> None:
        self._updates.put(self._script.worth_hearing(self._table.game) if attempt is None else [attempt])

    def close(self) -> None:
        self._closed.set()
        self._withdraw()

    def prepare(self, patience_s: float = 0.0) -> None:
        """Deals with all that has been watched."""
        with suppress(queue.Empty):
            while not self._closed.is_set():
                update = self._updates.get(timeout=patience_s)
                if not isinstance(update, Update):
                    self._replay(update)
                elif update.wants_replay:
                    self._replay(self._script.worth_hearing(update.game))
                else:
                    self._announce(update)
                self._updates.task_done()

    def beat(self) -> None:
        """Makes the sounds that are due."""
        game, now_s = self._table.game, self._now_s()
        for cue in self._clock_cues(game, now_s):
            if self._settings().sound:
                self._speaker.cue(cue)
        self._last_beat_s = now_s
        if self._room_s(game) <= 0 and self._speaker.is_playing:
            self._speaker.hush()
        with self._speaking:
            self._speak_if_free(game, now_s)

    def _keep_preparing(self) -> None:
        while not self._closed.is_set():
            self.prepare(_STALE_S)

    def _keep_time(self) -> None:
        while not self._closed.wait(_BEAT_S):
            self.beat()

    def _withdraw(self) -> None:
        with self._speaking:
            self._speech = None
            self._speaker.hush()

    def _replay(self, attempts: Sequence[int]) -> None:
        if not (takes := self._takes(attempts)):
            self._table.answer("There is no take to play.")
        elif self._room_s(self._table.game) < math.inf:
            self._table.answer("I can't play it while the clock runs. Pause first.")
        else:
            self._speech = _Speech(join(takes), self._now_s(), attempts[0], is_asked_for=True)

    def _announce(self, update: Update) -> None:
        game, settings = update.game, self._settings()
        if update.events:
            self._allow_for_reading(0.0)
            self._withdraw()
        if not settings.sound:
            return
        if cue := self._script.cue(game, update.events):
            self._speaker.cue(cue)
        interrupts = self._script.interrupts(game, update.events)
        if self._room_s(game) <= 0 and not interrupts:
            return
        words = " ".join(filter(None, self._script.words(game, update.events, update.answer)))
        voice = say(for_speech(words, names_in(game)) if settings.family else words)
        is_in_dispute = game.dispute and any(each.attempt == game.dispute.attempt for each in update.events)
        disputed = game.disputed if is_in_dispute else None
        parts = [
            *(self._takes(self._script.worth_hearing(game)) if disputed else []),
            *([] if voice is None else [voice]),
        ]
        if parts and self._updates.empty():
            samples = join(parts)
            if interrupts:
                self._tap(moves.Read(_CUE_S + len(samples) / SAMPLE_RATE + _CLEAR_S + _SLACK_S))
            self._speech = _Speech(
                samples,
                self._now_s() + (_CUE_S if cue else 0.0),
                disputed.id if disputed else None,
                patience_s=_NEEDED_S if self._script.is_needed(update.events) else _STALE_S,
                interrupts=interrupts,
            )

    def _takes(self, attempts: Sequence[int]) -> list[Samples]:
        takes = filter(None, map(self._table.takes.of, attempts))
        louder = (
            take.samples * (_TAKE_PEAK / max(float(np.abs(take.samples).max()), 1e-4)) for take in takes
        )
        return [part for samples in louder for part in (samples, _GAP)]

    def _clock_cues(self, game: Game, now_s: float) -> Iterator[Cue]:
        if game.is_held or (clock := self._script.clock(game)) is None or now_s < clock.starts_s:
            return
        if clock.has_start_sound and self._started_s != clock.starts_s and now_s < clock.ends_s:
            self._started_s = clock.starts_s
            yield "start"
        left, ticks = math.ceil(clock.ends_s - now_s), _TICKS if clock.has_ticks else 0
        if left < math.ceil(clock.ends_s - self._last_beat_s) and 0 <= left <= ticks:
            yield "tick" if left else "buzzer"

    def _speak_if_free(self, game: Game, now_s: float) -> None:
        speech = self._speech
        if speech is None or now_s < speech.from_s or self._closed.is_set():
            return
        if speech.attempt is None and self._is_singer_finishing():  # a breath is no lull
            self._speech = replace(speech, from_s=now_s)
            return
        seconds = len(speech.samples) / SAMPLE_RATE
        room_s = self._room_s(game)
        lacks_room = seconds > room_s and not (room_s > 0 and self._script.waits_for_reading(game))
        is_muted = not (self._settings().sound or speech.is_asked_for)
        if is_muted or now_s > speech.from_s + speech.patience_s or (lacks_room and not speech.interrupts):
            self._speech = None
        elif not lacks_room and (speech.attempt is not None or speech.interrupts or self._source.is_quiet):
            self.playing = None if speech.attempt is None else (speech.attempt, now_s)
            self._speech = None
            self._allow_for_reading(seconds)
            self._speaker.play(speech.samples)

    def _room_s(self, game: Game) -> float:
        """How long the judge may talk: never while a clock runs, or a singer may be finishing."""
        if game.is_held or game.buzzer_s is None or (clock := self._script.clock(game)) is None:
            return math.inf
        return clock.starts_s - _CLEAR_S - self._now_s()

    def _allow_for_reading(self, seconds: float) -> None:
        game = self._table.game
        is_clock_ahead = self._script.waits_for_reading(game) and 0 < self._room_s(game) < math.inf
        if game.attended and not game.is_held and (game.due_s is not None or is_clock_ahead):
            self._tap(moves.Read(seconds))
