"""A recording, played to a game as if it were the room."""

import os
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from judge._errors import InputError
from judge.audio._browser import BrowserLink
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import stream_clip
from judge.audio._live import LONGEST_WAIT_S
from judge.audio._speaker import Speaker
from judge.audio._takes import BLOCK_SAMPLES, in_blocks

_BACKLOG_CHUNKS = 600  # a minute; further ahead of its reader, the recording waits
_ASLEEP_S = 1.0  # a delay this long is a closed laptop, and is not made up for


class Playback:
    """A `LiveSource`. Silence follows the recording. Damage in mid-file is raised by the iteration."""

    is_connected = True
    is_quiet = True
    lost_s = 0.0
    warning = ""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._clip = stream_clip(path)
        self.speaker = Speaker()
        self.browser = BrowserLink(self.speaker.page)
        self.name = Path(path).name
        self.level = 0.0
        self.has_signal = False
        self.now_s = 0.0
        self.ended_s: float | None = None
        self._length: int | None = None
        self._backlog: queue.Queue[Samples | InputError] = queue.Queue(_BACKLOG_CHUNKS)
        self._given = 0
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        self.speaker.__enter__()
        threading.Thread(target=self._play, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Samples]:
        while not self._closed.is_set():
            try:
                chunk = self._backlog.get(timeout=LONGEST_WAIT_S)
            except queue.Empty:
                chunk = join([])
            if isinstance(chunk, InputError):
                raise chunk
            if self._given == self._length:
                self.ended_s = self._given / SAMPLE_RATE
            self._given += len(chunk)
            yield chunk

    def close(self) -> None:
        self._closed.set()
        self.speaker.close()

    def _play(self) -> None:
        due, position = time.monotonic(), 0
        try:
            for chunk in self._chunks():
                if time.monotonic() - due > _ASLEEP_S:
                    due = time.monotonic()
                due += len(chunk) / SAMPLE_RATE
                if self._closed.wait(due - time.monotonic()):
                    return
                position += len(chunk)
                self.now_s = position / SAMPLE_RATE
                self.level = float(chunk.std())
                self.has_signal = self.has_signal or bool(chunk.any())
                self._hand_over(chunk)
        except InputError as error:
            self._hand_over(error)

    def _chunks(self) -> Iterator[Samples]:
        length = 0
        for block in in_blocks(self._clip):
            length += len(block)
            yield block
        self._length = length
        while True:
            yield np.zeros(BLOCK_SAMPLES, np.float32)

    def _hand_over(self, item: Samples | InputError) -> None:
        while not self._closed.is_set():
            with suppress(queue.Full):
                self._backlog.put(item, timeout=LONGEST_WAIT_S)
                return
