"""A page as the loudspeaker. It gets each sound whole, and reports how far it has come with it."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._cues import Cue
from judge.audio._sounding import REMEMBERED, Sounding


@dataclass(frozen=True)
class Play:
    number: int
    sound: Samples  # at the page's rate


@dataclass(frozen=True)
class Stop:
    number: int


Order = Play | Stop


class Player(Protocol):
    rate: int
    output_latency_s: float

    @property
    def send(self) -> Callable[[Order], None]: ...


@dataclass
class _Sent:
    number: int
    player: Player
    sounding: Sounding
    seconds: float
    is_stopped: bool = False


class PageSpeaker:
    """A page can be late to start or to stop, so only its own word moves a sounding's end."""

    def __init__(self) -> None:
        self.player: Player | None = None
        self.is_wanted = False  # the machine has no loudspeaker of its own
        self._sent: deque[_Sent] = deque(maxlen=REMEMBERED)
        self._numbers = count()
        self._lock = threading.Lock()

    @property
    def is_playing(self) -> bool:
        with self._lock:
            return bool(self._speeches(time.monotonic()))

    @property
    def soundings(self) -> list[Sounding]:
        with self._lock:
            return [sent.sounding for sent in self._sent]

    def begin(
        self, player: Player, sound: Samples, cue: Cue | None = None, played: Samples | None = None
    ) -> None:
        with self._lock:
            now, seconds = time.monotonic(), len(sound) / player.rate
            sent = _Sent(next(self._numbers), player, Sounding(now, now + seconds, cue, played), seconds)
            self._sent.append(sent)
            player.send(Play(sent.number, sound))

    def hush(self) -> None:
        with self._lock:
            for sent in self._speeches(-math.inf):  # a page that is late has yet to play what should be over
                sent.is_stopped = True
                sent.player.send(Stop(sent.number))

    def note_progress(self, player: Player, number: int, played_s: float, left_s: float) -> None:
        with self._lock:
            for sent in self._sent:
                if sent.number == number and sent.player is player:
                    sent.sounding.end = time.monotonic() + min(left_s, sent.seconds)
                    if sent.is_stopped and sent.sounding.played is not None:
                        sent.sounding.played = sent.sounding.played[
                            : round((played_s + left_s) * SAMPLE_RATE)
                        ]

    def forget(self, player: Player) -> None:
        """A page falls silent when it is closed or cut off."""
        with self._lock:
            now = time.monotonic()
            for sent in self._sent:
                if sent.player is player and sent.sounding.end > now:
                    sent.is_stopped, sent.sounding.end, sent.sounding.played = True, now, None

    def _speeches(self, ending_after: float) -> list[_Sent]:
        return [
            sent
            for sent in self._sent
            if sent.sounding.cue is None and not sent.is_stopped and sent.sounding.end > ending_after
        ]
