"""The microphone, as a source."""

import queue
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from judge._errors import MicrophoneError
from judge.audio._chunks import SAMPLE_RATE, Converter, Samples
from judge.audio._devices import Device, close_stream, find_microphone, portaudio, rescan
from judge.audio._sound_check import SoundCheck

MUTED = (
    "The microphone gives pure silence, so it is muted or blocked. Unmute it, allow this terminal to use it "
    "(on macOS: System Settings, Privacy & Security, Microphone), or pick another with --device."
)
_BLOCK_S = 0.1  # the take detector's; waking for shorter ones is much of what a quiet room costs
_BACKLOG_S = 60.0  # sound kept while the model is busy; more is dropped and counted
_STALL_S = 3.0  # a working device is never this late, even one that is waking up
_RETURN_S = 5.0  # how long a lost device may take to come back


class Block(NamedTuple):
    samples: Samples
    arrived: float  # by `time.monotonic`


class Microphone:
    """Listens from `with` to its end. Lost sound comes as silence, so that positions stay true."""

    def __init__(self, device: str | None = None) -> None:
        self.device = find_microphone(device)
        self.lost_s = 0.0  # dropped from the backlog, or missed while the device was gone
        self.overflows = 0  # times that the driver lost sound; it does not say how much
        self.has_signal = False  # a muted microphone gives exact zeros, and a quiet room never does
        self.latest = np.zeros((1, 1), np.float32)  # for a level meter, which must not wait for the model
        self.check = SoundCheck()  # of what has been iterated over
        self.started = time.monotonic()
        self.captured_s = 0.0  # read or not
        self.latency_s = 0.0  # as far as the driver knows
        self._backlog: queue.Queue[tuple[float, Converter, Samples, float]] = queue.Queue(
            round(_BACKLOG_S / _BLOCK_S)
        )
        self._dropped_s = 0.0
        self._converter = Converter(self.device.rate, self.device.channels)
        self._stream: Any = None

    @property
    def name(self) -> str:
        return self.device.name

    def __enter__(self) -> Self:
        self._open(self.device)
        self.started = time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Samples]:
        """Raises if the device is lost and does not soon come back."""
        position = 0
        while True:
            if block := self.read(_STALL_S):
                chunk = block.samples
                self.check.feed(chunk)
            else:
                self._await_return()
                chunk = self._silence(time.monotonic() - self.arrival(position))
            position += len(chunk)
            yield chunk

    def read(self, timeout_s: float) -> Block | None:
        try:
            dropped_s, converter, frames, arrived = self._backlog.get(timeout=timeout_s)
        except queue.Empty:
            return None
        self.has_signal = self.has_signal or bool(frames.any())
        return Block(np.concatenate([self._silence(dropped_s), converter.feed(frames)]), arrived)

    def close(self) -> None:
        stream, self._stream = self._stream, None
        close_stream(stream)

    def reopen(self) -> bool:
        """One try, by name. It restarts PortAudio, so every stream must have been closed."""
        try:
            rescan()
            self._open(find_microphone(self.device.name))
        except (MicrophoneError, portaudio().PortAudioError):
            return False
        return True

    def arrival(self, position: int) -> float:
        return self.started + position / SAMPLE_RATE

    def _copy(self, frames: Samples, count: int, _time: object, status: Any) -> None:
        self.overflows += bool(status.input_overflow)
        self.captured_s += count / self.device.rate
        self.latest = frames.copy()
        try:
            self._backlog.put_nowait((self._dropped_s, self._converter, self.latest, time.monotonic()))
            self._dropped_s = 0.0
        except queue.Full:
            self._dropped_s += count / self.device.rate

    def _silence(self, seconds: float) -> Samples:
        seconds = max(seconds, 0.0)
        self.lost_s += seconds
        return np.zeros(round(seconds * SAMPLE_RATE), np.float32)

    def _open(self, device: Device) -> None:
        sounddevice = portaudio()
        # Bluetooth may come back at another rate.
        self.device, self._converter = device, Converter(device.rate, device.channels)
        try:
            self._stream = sounddevice.InputStream(
                device=device.number,
                samplerate=device.rate,
                channels=device.channels,
                blocksize=round(device.rate * _BLOCK_S),
                dtype="float32",
                callback=self._copy,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            self.close()
            raise MicrophoneError(
                f"The microphone {device.name!r} cannot be opened ({error.args[0]}). "
                "Close other programs that use it, or pick another with --device."
            ) from error
        self.latency_s = float(self._stream.latency)

    def _await_return(self) -> None:
        self.close()
        give_up = time.monotonic() + _RETURN_S
        while time.monotonic() < give_up:
            if self.reopen():
                return
            time.sleep(_RETURN_S / 10)
        raise MicrophoneError(
            f"The microphone {self.device.name!r} has stopped. Plug it in again, then try again."
        )
