"""The loudspeaker, which keeps a note of when it sounded."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import av
import numpy as np

from judge._errors import MicrophoneError
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._cues import Cue, sound_of
from judge.audio._devices import close_stream, portaudio
from judge.audio._page_speaker import PageSpeaker, Player
from judge.audio._sounding import REMEMBERED, Sounding

_BLOCK_S = 0.04  # also the fade of a sound that is cut off, which would otherwise click
_BUFFER_S = 0.12  # the callback waits its turn with every other thread, and a late one crackles
_STALL_S = 3.0  # a working device is never this late, even one that is waking up


@dataclass
class _Voice:
    sounding: Sounding
    rest: Samples  # at the device's rate


class Speaker:
    """Nothing here raises, and no sound is waited for. Without a device it plays on a page, if any."""

    def __init__(self) -> None:
        self.page = PageSpeaker()
        self._latency_s = 0.0
        self._soundings: deque[Sounding] = deque(maxlen=REMEMBERED)
        self._voices: list[_Voice] = []
        self._mixing = threading.Lock()  # guards the two above
        self._switching = threading.Lock()  # guards the stream
        self._stream: Any = None
        self._rate = 0  # no device
        self._has_asked = False  # for sound, since the watcher last looked
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        try:
            with self._switching:
                self._open()
        except MicrophoneError:  # no PortAudio; each new search for it would start several programs
            self.page.is_wanted = True
        else:
            threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self.page.is_wanted = False
        self.page.hush()
        if self._switching.acquire(timeout=_STALL_S):
            self._let_go()
            self._set_rate(0)
            self._switching.release()

    def cue(self, cue: Cue) -> None:
        if rate := self._rate:
            self._begin(sound_of(cue, rate), rate, cue=cue)
        elif player := self._stand_in:
            self.page.begin(player, sound_of(cue, player.rate), cue=cue)

    def play(self, samples: Samples) -> None:
        """Speech or a take, in place of what was being played."""
        self.hush()
        if not len(samples):
            return
        played = np.nan_to_num(np.asarray(samples, np.float32)).clip(-1, 1)
        if rate := self._rate:
            self._begin(_resampled(played, rate), rate, played=played)
        elif player := self._stand_in:
            self.page.begin(player, _resampled(played, player.rate), played=played)

    def hush(self) -> None:
        """Stops what `play` began. Cues go on."""
        self.page.hush()
        with self._mixing:
            for voice in self._voices:
                if voice.sounding.played is not None:
                    fade = voice.rest[: round(self._rate * _BLOCK_S)]
                    unplayed = (len(voice.rest) - len(fade)) * SAMPLE_RATE // self._rate
                    voice.rest = fade * np.linspace(1, 0, len(fade), dtype=np.float32)
                    voice.sounding.played = voice.sounding.played[: len(voice.sounding.played) - unplayed]
                    voice.sounding.end = time.monotonic() + _BLOCK_S

    @property
    def is_playing(self) -> bool:
        """Whether what `play` began is still going."""
        with self._mixing:
            return self.page.is_playing or any(
                voice.sounding.cue is None
                and len(voice.rest) > round(self._rate * _BLOCK_S)
                and time.monotonic() < voice.sounding.end + _STALL_S
                for voice in self._voices
            )

    @property
    def soundings(self) -> list[Sounding]:
        with self._mixing:
            return sorted([*self._soundings, *self.page.soundings], key=lambda each: each.start)

    @property
    def latency_s(self) -> float:
        """As far as the driver or the browser knows; it seldom counts Bluetooth's."""
        player = self._stand_in
        return player.output_latency_s if player else self._latency_s

    @property
    def _stand_in(self) -> Player | None:
        return self.page.player if self.page.is_wanted else None

    @contextmanager
    def released(self) -> Iterator[None]:
        """Lets go of the device while PortAudio restarts. Sounds begun meanwhile wait for its return."""
        with self._switching:
            self._let_go()
            try:
                yield
            finally:
                self._open()

    def _begin(
        self, sound: Samples, rate: int, cue: Cue | None = None, played: Samples | None = None
    ) -> None:
        with self._mixing:
            if rate == self._rate:
                now = time.monotonic()
                sounding = Sounding(now, now + len(sound) / rate, cue, played)
                self._soundings.append(sounding)
                self._voices.append(_Voice(sounding, sound))

    def _mix(self, frames: Samples, count: int, _time: object, _status: object) -> None:
        self._has_asked = True
        # Few steps, because numpy lets a busy thread in at each. PortAudio does the clipping.
        frames.fill(0)
        with self._mixing:
            for voice in self._voices:
                voice.sounding.end = time.monotonic() + len(voice.rest) / self._rate
                frames[: len(voice.rest)] += voice.rest[:count, np.newaxis]
                voice.rest = voice.rest[count:]
            self._voices = [voice for voice in self._voices if len(voice.rest)]

    def _watch(self) -> None:
        while not self._closed.wait(_STALL_S):
            with self._switching:
                if not self._has_asked:
                    self._let_go()
                    self._set_rate(0)  # what it never played is stale by now
                    self._open()
                else:
                    self._has_asked = False

    def _open(self) -> None:
        if self._closed.is_set():
            return
        sounddevice = portaudio()
        try:
            device = sounddevice.query_devices(kind="output")
            rate = round(device["default_samplerate"])
            self._stream = sounddevice.OutputStream(
                samplerate=rate,
                channels=min(2, device["max_output_channels"]),
                blocksize=round(rate * _BLOCK_S),
                latency=_BUFFER_S,
                dtype="float32",
                callback=self._mix,
            )
            self._set_rate(rate)
            self._stream.start()
            self._latency_s, self._has_asked = float(self._stream.latency), True
        except (sounddevice.PortAudioError, ValueError):
            self._let_go()
            self._set_rate(0)
        self.page.is_wanted = not self._rate

    def _let_go(self) -> None:
        stream, self._stream = self._stream, None
        close_stream(stream)

    def _set_rate(self, rate: int) -> None:
        with self._mixing:
            if rate != self._rate:
                for voice in self._voices:
                    voice.sounding.end = min(voice.sounding.end, time.monotonic())
                self._rate, self._voices = rate, []


def _resampled(samples: Samples, rate: int) -> Samples:
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    resampler = av.AudioResampler("flt", "mono", rate)
    return join([each.to_ndarray()[0] for each in (*resampler.resample(frame), *resampler.resample(None))])
