"""The one form in which sound travels: chunks of 16 kHz mono floats."""

from collections.abc import Iterator
from typing import Protocol

import av
import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
Samples = NDArray[np.float32]

_CHOICE_S = 0.02  # how often the channel is chosen
_ENERGY_KEPT = 0.99  # per choice: a channel's loudness is remembered for about two seconds
_TAKEOVER = 4.0  # 6 dB, so that the channels of ordinary stereo never trade places


class Source(Protocol):
    def __iter__(self) -> Iterator[Samples]: ...

    def arrival(self, position: int) -> float:
        """When the sample at `position` became available, by `time.monotonic`."""


class Converter:
    """Turns sound at any rate, on any channels, into chunks. How it is fed never changes the result.

    It follows the loudest channel, because a mix would cancel channels of opposite sign.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self._rate = rate
        self._step = max(1, round(rate * _CHOICE_S))
        self._waiting = np.zeros((0, channels), np.float32)
        self._energy = [0.0] * channels
        self._channel = 0
        self._resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)

    def feed(self, frames: Samples) -> Samples:
        """`frames` has a row for each instant and a column for each channel."""
        if not np.isfinite(frames).all():
            frames = np.nan_to_num(frames, posinf=0, neginf=0)
        frames = np.concatenate([self._waiting, frames])
        whole = len(frames) - len(frames) % self._step
        self._waiting = frames[whole:]
        return self._resample(self._loudest(frames[:whole].reshape(-1, self._step, frames.shape[1])))

    def flush(self) -> Samples:
        rest = self._resample([self._waiting[:, self._channel]])
        return join([rest, *(frame.to_ndarray()[0] for frame in self._resampler.resample(None))])

    def _loudest(self, steps: Samples) -> list[Samples]:
        if len(self._energy) == 1:
            return [steps.ravel()]
        # numpy is many times quicker along a row than down a column, and this runs all evening.
        rows = np.ascontiguousarray(steps.transpose(0, 2, 1))
        chosen = []
        for step, energies in zip(rows, rows.var(axis=2, dtype=np.float64).tolist(), strict=True):
            self._energy = [_ENERGY_KEPT * old + new for old, new in zip(self._energy, energies, strict=True)]
            if (most := max(self._energy)) > _TAKEOVER * self._energy[self._channel]:
                self._channel = self._energy.index(most)
            chosen.append(step[self._channel])
        return chosen

    def _resample(self, pieces: list[Samples]) -> Samples:
        samples = join(pieces)
        if self._rate == SAMPLE_RATE or not len(samples):
            return samples
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = self._rate
        return join([resampled.to_ndarray()[0] for resampled in self._resampler.resample(frame)])


def join(pieces: list[NDArray[np.generic]] | list[Samples]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *pieces], dtype=np.float32)
