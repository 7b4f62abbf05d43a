"""The browser's microphone, read like the machine's own."""

import queue
import time
from typing import Self

from judge.audio._chunks import SAMPLE_RATE, Converter, Samples
from judge.audio._microphone import Block

BROWSER = "This browser's microphone"
BROWSER_MUTED = (
    "The browser's microphone gives pure silence, so it is muted or blocked. Unmute it, "
    "or pick another in the browser's settings for this page."
)


class PageMicrophone:
    """Between one page and the next it stands still, so that a reload takes no time from a player."""

    name = BROWSER
    lost_s = 0.0
    overflows = 0

    def __init__(self) -> None:
        self.has_signal = False
        self.captured_s = 0.0  # read or not
        self.latency_s = 0.0
        self._backlog: queue.SimpleQueue[Block] = queue.SimpleQueue()
        self._converter: tuple[int, Converter] | None = None
        self._is_open = False

    def __enter__(self) -> Self:
        self._is_open = True
        return self

    def close(self) -> None:
        self._is_open = False

    def feed(self, frames: Samples, rate: int, latency_s: float) -> None:
        if not self._is_open:
            return
        arrived = time.monotonic()
        if self._converter is None or self._converter[0] != rate:
            self._converter = rate, Converter(rate, frames.shape[1])
        samples = self._converter[1].feed(frames)
        self.has_signal = self.has_signal or bool(frames.any())
        self.captured_s += len(samples) / SAMPLE_RATE
        self.latency_s = latency_s
        self._backlog.put(Block(samples, arrived))

    def read(self, timeout_s: float) -> Block | None:
        try:
            return self._backlog.get(timeout=timeout_s)
        except queue.Empty:
            return None
