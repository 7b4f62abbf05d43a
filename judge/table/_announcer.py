"""The judge's sounds and voice, kept to the live clock, however far behind the hearing is."""

import math
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._cues import Cue
from judge.audio._live import LiveSource
from judge.audio._speech import say
from judge.games._events import Event
from judge.games.songs import _moves as moves
from judge.games.songs._state import Calling, Game, Naming, Voting
from judge.table._family import for_speech
from judge.table._settings import Settings
from judge.table._table import Table, Update

_BEAT_S = 0.05
_TICKS = 5  # the last seconds of a clock
_CUE_S = 0.5  # speech waits for the chime before it
_CLEAR_S = 0.5  # from the judge's last word to a clock's start, for the echo to die
_STALE_S = 5.0  # what could not be said without interrupting for this long stays on the screen only
_GAP = np.zeros(SAMPLE_RATE // 3, np.float32)
_TAKE_PEAK = 0.6
_UNSPOKEN = ("trigger", "scored", "moved")
_RULING_CUES: dict[str, Cue] = {"accept": "yes", "reject": "no", "ask": "ask"}


@dataclass(frozen=True, eq=False)
class _Speech:
    samples: Samples
    from_s: float
    is_asked_for: bool = False  # a take that the table wants to hear, which waits for no lull


class Announcer:
    def __init__(
        self,
        table: Table,
        source: LiveSource,
        now_s: Callable[[], float],
        settings: Callable[[], Settings],
        tap: Callable[[moves.Move], None],
    ) -> None:
        self._table, self._source, self._speaker = table, source, source.speaker
        self._now_s, self._settings, self._tap = now_s, settings, tap
        self._updates: queue.SimpleQueue[Update | Sequence[int]] = queue.SimpleQueue()
        self._speech: _Speech | None = None
        self._started_s: float | None = None  # of the last clock that got its start sound
        self._last_beat_s = now_s()
        self._closed = threading.Event()
        for work in (self._keep_time, self._prepare):  # a system's voice can take seconds to answer
            threading.Thread(target=work, daemon=True).start()

    def watch(self, update: Update) -> None:
        if update.events or update.answer or update.wants_replay:
            self._updates.put(update)

    def play_take(self, attempt: int) -> None:
        self._updates.put([attempt])

    def close(self) -> None:
        self._closed.set()
        self._speaker.hush()

    def _prepare(self) -> None:
        while not self._closed.is_set():
            try:
                update = self._updates.get(timeout=_STALE_S)
            except queue.Empty:
                continue
            if not isinstance(update, Update):
                self._replay(update)
            elif update.wants_replay:
                self._replay(_worth_hearing(update.game))
            else:
                self._announce(update)

    def _replay(self, attempts: Sequence[int]) -> None:
        if not (takes := self._takes(attempts)):
            self._table.answer("There is no take to play.")
        elif self._room_s(self._table.game) < math.inf:
            self._table.answer("I can't play it while the clock runs. Pause first.")
        else:
            self._speech = _Speech(join(takes), self._now_s(), is_asked_for=True)

    def _announce(self, update: Update) -> None:
        game, settings = update.game, self._settings()
        if update.events:
            self._allow_for_reading(0.0)
        if not settings.sound:
            return
        if update.events:
            self._speech = None
            self._speaker.hush()
        if cue := _cue_for(update.events):
            self._speaker.cue(cue)
        if self._room_s(game) <= 0:
            return
        script = " ".join(_script(update))
        names = [pawn.name for pawn in game.pawns]
        voice = say(for_speech(script, names) if settings.family else script)
        is_dispute = any(event.type == "challenge" for event in update.events)
        parts = [
            *(self._takes(_worth_hearing(game)) if is_dispute else []),
            *([] if voice is None else [voice]),
        ]
        if parts and self._updates.empty():
            self._speech = _Speech(join(parts), self._now_s() + (_CUE_S if cue else 0.0), is_dispute)

    def _takes(self, attempts: Sequence[int]) -> list[Samples]:
        takes = filter(None, map(self._table.takes.of, attempts))
        louder = (
            take.samples * (_TAKE_PEAK / max(float(np.abs(take.samples).max()), 1e-4)) for take in takes
        )
        return [part for samples in louder for part in (samples, _GAP)]

    def _keep_time(self) -> None:
        while not self._closed.wait(_BEAT_S):
            game, now_s = self._table.game, self._now_s()
            if self._settings().sound:
                for cue in self._clock_cues(game, now_s):
                    self._speaker.cue(cue)
            self._last_beat_s = now_s
            if self._room_s(game) <= 0 and self._speaker.is_playing:
                self._speaker.hush()
            self._speak_if_free(game, now_s)

    def _clock_cues(self, game: Game, now_s: float) -> Iterator[Cue]:
        is_counting = isinstance(game.phase, Calling)
        end_s = game.due_s if is_counting else game.buzzer_s
        if end_s is None or game.is_held or not (is_counting or game.contest.starts_s <= now_s):
            return
        if not is_counting and self._started_s != game.contest.starts_s and now_s < end_s:
            self._started_s = game.contest.starts_s
            yield "start"
        if (left := math.ceil(end_s - now_s)) < math.ceil(end_s - self._last_beat_s) and 0 <= left <= _TICKS:
            yield "tick" if left else "buzzer"

    def _speak_if_free(self, game: Game, now_s: float) -> None:
        speech = self._speech
        if speech is None or now_s < speech.from_s:
            return
        seconds = len(speech.samples) / SAMPLE_RATE
        room_s = self._room_s(game)
        can_wait = game.attended and game.drawn and room_s > 0  # a card's clock waits for its reading
        if now_s > speech.from_s + _STALE_S or (seconds > room_s and not can_wait):
            self._speech = None
        elif speech.is_asked_for or self._source.is_quiet:
            self._speech = None
            self._allow_for_reading(seconds)
            self._speaker.play(speech.samples)

    def _room_s(self, game: Game) -> float:
        """How long the judge may talk: never while a clock runs, or a singer may be finishing."""
        if game.is_held or game.buzzer_s is None:
            return math.inf
        return game.contest.starts_s - _CLEAR_S - self._now_s()

    def _allow_for_reading(self, seconds: float) -> None:
        game = self._table.game
        is_card_ahead = game.drawn and self._room_s(game) > 0 and game.buzzer_s is not None
        if game.attended and not game.is_held and (game.due_s is not None or is_card_ahead):
            self._tap(moves.Read(seconds))


def _cue_for(events: Sequence[Event]) -> Cue | None:
    if any(event.type == "game_over" for event in events):
        return "win"
    rulings = [event.ruling for event in events if event.ruling]
    return _RULING_CUES[rulings[-1].ruling] if rulings else None


def _script(update: Update) -> Iterator[str]:
    """As little as will do, because players wait for the judge to finish."""
    game, events = update.game, update.events
    is_opening = game.round <= 1 and not game.contests
    for event in events:
        if event.type == "challenge":
            yield "Does it count?"
        elif event.ruling and event.ruling.ruling == "accept":
            yield "That counts!"
        elif event.type not in _UNSPOKEN and not (is_opening and event is not events[-1]):
            yield event.text
    yield update.answer
    if events and not game.is_held:
        if isinstance(game.phase, Naming):
            yield "Who sang?"
        elif isinstance(game.phase, Voting) and game.drawn and events[-1].type == "card":
            yield game.drawn.card.question


def _worth_hearing(game: Game) -> list[int]:
    """The take in dispute or last ruled on, and the one that it is said to repeat."""
    attempt = game.disputed or max(game.shown_attempts, key=lambda each: each.id, default=None)
    if attempt is None:
        return []
    return [attempt.id, *([attempt.repeats.attempt] if attempt.repeats else [])]
