"""The room in which a game is played: its microphone, without the sound of the judge's own speaker."""

import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import Self

import numpy as np

from judge.audio._browser import BrowserLink
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._live import LONGEST_WAIT_S
from judge.audio._lull import Lull
from judge.audio._microphone import Microphone
from judge.audio._own_sound import OwnSoundFilter
from judge.audio._page_microphone import PageMicrophone
from judge.audio._sound_check import SoundCheck
from judge.audio._speaker import Speaker

_POLL_S = 0.1
_STALL_POLLS = 20  # counted, not timed, because on some systems the clock runs while a laptop sleeps
_PAGE_STALL_POLLS = 50  # a reload on a busy machine, which should not pause the game
_ASLEEP_S = 1.0  # a poll that takes this long was slept through, and is not made up for
_RETRY_S = 1.0
_LONGEST_NOTICE_POLLS = 60  # a sentence or two
_WAKING_S = 3.0  # a reopened device has this long to give sound
_ROOM_TONE_S = 0.5  # heard before the judge may speak, to have something to put in its speech's place
# After each of numpy's steps the sound waits this long for any busy thread. Python's 5 ms would starve it.
_SWITCH_INTERVAL_S = 0.0002
_BACKLOG_CHUNKS = 2400  # two minutes or more, kept while the model is busy; more is dropped and counted

AnyMicrophone = Microphone | PageMicrophone


class Room:
    """A `LiveSource`. A thread of its own cleans the sound as it comes, so the reader may lag."""

    ended_s: float | None = None

    def __init__(self, device: str | None = None) -> None:
        self.speaker = Speaker()
        self.browser = BrowserLink(self.speaker.page)
        self.level = 0.0
        self.is_connected = False
        self._microphone = self._find(device)
        self._earlier_s = 0.0  # captured by the microphones before this one
        self._earlier_lost_s = 0.0
        self._changing = threading.Lock()  # guards the three above
        self._filled = 0
        self._missed_s = 0.0
        self._filter, self._lull, self._check = OwnSoundFilter(), Lull(), SoundCheck()
        self._backlog: queue.Queue[tuple[int, Samples]] = queue.Queue(_BACKLOG_CHUNKS)
        self._dropped = 0
        self._usual_switch_interval_s = sys.getswitchinterval()
        self._switching = threading.Lock()  # guards the microphone's stream
        self._ready, self._closed = threading.Event(), threading.Event()

    @property
    def name(self) -> str:
        return self._microphone.name

    @property
    def has_signal(self) -> bool:
        return self._microphone.has_signal

    @property
    def warning(self) -> str:
        return self._check.warning if self.is_connected else ""

    @property
    def overflows(self) -> int:
        """Times that the present microphone's driver lost sound."""
        return self._microphone.overflows

    @property
    def is_quiet(self) -> bool:
        return self._lull.is_quiet

    @property
    def now_s(self) -> float:
        with self._changing:
            return self._earlier_s + self._microphone.captured_s + self._filled / SAMPLE_RATE

    @property
    def lost_s(self) -> float:
        with self._changing:
            return self._earlier_lost_s + self._microphone.lost_s + self._missed_s

    def __enter__(self) -> Self:
        self._microphone.__enter__()
        self._connect_pages()
        self.is_connected = self.browser.microphone is None  # no page can have been opened yet
        try:
            sys.setswitchinterval(_SWITCH_INTERVAL_S)
            self.speaker.__enter__()
            for work in (self._listen, self._keep_connected):
                threading.Thread(target=work, daemon=True).start()
            if self.browser.microphone is None:
                self._ready.wait(_WAKING_S)
        except BaseException:  # Ctrl-C
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Samples]:
        while not self._closed.is_set():
            try:
                dropped, chunk = self._backlog.get(timeout=LONGEST_WAIT_S)
            except queue.Empty:
                dropped, chunk = 0, join([])
            for start in range(0, dropped, SAMPLE_RATE):
                yield np.zeros(min(SAMPLE_RATE, dropped - start), np.float32)
            yield chunk

    def close(self) -> None:
        self._closed.set()
        if self._switching.acquire(timeout=_WAKING_S):
            self._microphone.close()
            self._switching.release()
        self.speaker.close()
        sys.setswitchinterval(self._usual_switch_interval_s)

    def _find(self, device: str | None) -> AnyMicrophone:
        return Microphone(device)

    def _change_to(self, microphone: AnyMicrophone) -> None:
        with self._changing:
            old, self._microphone = self._microphone, microphone
            self._earlier_s += old.captured_s
            self._earlier_lost_s += old.lost_s
        self._connect_pages()
        old.close()

    def _connect_pages(self) -> None:
        self.browser.microphone = self._microphone if isinstance(self._microphone, PageMicrophone) else None

    def _listen(self) -> None:
        empty_polls, last_poll = 0, time.monotonic()
        read, last_heard = 0, None
        while not self._closed.is_set():
            with self._changing:
                microphone, unread = self._microphone, round(self._earlier_s * SAMPLE_RATE) - read
            if unread > 0:  # the last of the microphone before, which `now_s` has counted
                read += unread
                self._hand_over(self._filter.fill(unread))
            block = microphone.read(_POLL_S)
            if microphone is not self._microphone:
                continue
            now = time.monotonic()
            waited_s, last_poll = min(now - last_poll, _ASLEEP_S), now
            empty_polls = 0 if block else empty_polls + 1
            patience = _PAGE_STALL_POLLS if isinstance(microphone, PageMicrophone) else _STALL_POLLS
            was_connected = self.is_connected
            self.is_connected = bool(block) or (was_connected and empty_polls < patience)
            if block:
                if microphone is not last_heard:  # its quiet may be louder than what came before
                    self._lull, self._check, last_heard = Lull(), SoundCheck(), microphone
                read += len(block.samples)
                latency_s = self.speaker.latency_s + microphone.latency_s
                self._hand_over(
                    self._filter.feed(block.samples, block.arrived, self.speaker.soundings, latency_s)
                )
            elif not self.is_connected:
                # The stream stood still until the loss was certain, so that cost no player any time.
                self._missed_s += waited_s + (empty_polls * _POLL_S if was_connected else 0)
                count = round(waited_s * SAMPLE_RATE)
                self._filled += count
                self._hand_over(self._filter.fill(count))

    def _hand_over(self, chunk: Samples) -> None:
        if not len(chunk):
            return
        self.level = float(chunk.std()) if self.is_connected else 0.0
        self._lull.feed(chunk)
        if not self._filter.has_altered:
            self._check.feed(chunk)
        if self.now_s >= _ROOM_TONE_S:
            self._ready.set()
        try:
            self._backlog.put_nowait((self._dropped, chunk))
            self._dropped = 0
        except queue.Full:
            self._dropped += len(chunk)
            self._missed_s += len(chunk) / SAMPLE_RATE

    def _keep_connected(self) -> None:
        while not self._closed.wait(_RETRY_S):
            if not self.is_connected and self.browser.microphone is None:  # a page comes back by itself
                self._let_speaker_finish()
                if self._reopen():
                    self._closed.wait(_WAKING_S)

    def _let_speaker_finish(self) -> None:
        """Reopening interrupts it, and it may be telling the table what has happened."""
        for _ in range(_LONGEST_NOTICE_POLLS):
            is_sounding = any(each.end > time.monotonic() - _RETRY_S for each in self.speaker.soundings)
            if not is_sounding or self._closed.wait(_POLL_S):
                return

    def _reopen(self) -> bool:
        with self._switching:
            microphone = self._microphone
            if self.is_connected or self._closed.is_set() or isinstance(microphone, PageMicrophone):
                return False
            microphone.close()
            with self.speaker.released():
                return microphone.reopen()
