"""The host's open pages, as a microphone and a loudspeaker. One of them at a time does each job."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from judge.audio._chunks import Samples
from judge.audio._page_microphone import PageMicrophone
from judge.audio._page_speaker import Order, PageSpeaker

_TAKEOVER_S = 1.0  # of silence from a page that is still open; sooner than the game would pause


@dataclass(eq=False)
class SoundPage:
    send: Callable[[Order], None]  # from any thread, without waiting
    rate: int = 0  # until the page has said
    can_play: bool = False
    input_latency_s: float = 0.0
    output_latency_s: float = 0.0


class BrowserLink:
    """Every page may send sound. The first is listened to until it stops, and plays if it can."""

    def __init__(self, speaker: PageSpeaker) -> None:
        self.speaker = speaker
        self.microphone: PageMicrophone | None = None  # while the judge listens through a page
        self.pages: list[SoundPage] = []
        self._listener: SoundPage | None = None
        self._heard_at = 0.0
        self._lock = threading.RLock()

    def join(self, page: SoundPage) -> None:
        with self._lock:
            self.pages.append(page)

    def leave(self, page: SoundPage) -> None:
        with self._lock:
            self.pages.remove(page)
            if page is self._listener:
                self._listener = None
            self.speaker.forget(page)
            self.choose_player()

    def hear(self, page: SoundPage, frames: Samples) -> None:
        """`frames` has a row for each instant and a column for each channel."""
        with self._lock:
            if (microphone := self.microphone) is None or self.hears_another(page):
                return
            self._heard_at = time.monotonic()
            if page is not self._listener:
                self._listener = page
                self.choose_player()
            microphone.feed(frames, page.rate, page.input_latency_s)

    def hears_another(self, page: SoundPage) -> bool:
        return self._listener not in (None, page) and time.monotonic() - self._heard_at < _TAKEOVER_S

    def choose_player(self) -> None:
        """Call it when a page has changed. The newest is likeliest to be the one in front."""
        with self._lock:
            able = (page for page in (self._listener, *reversed(self.pages)) if page and page.can_play)
            self.speaker.player = next(able, None)
