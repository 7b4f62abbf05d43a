"""Takes a stream apart into overlapping spectra, and joins them again with every sample in its place."""

import math

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples, join

WINDOW_SAMPLES = 1024  # a longer one would give narrower notches, and smear the edges of words
HOP_SAMPLES = WINDOW_SAMPLES // 4
HOP_S = HOP_SAMPLES / SAMPLE_RATE
HERTZ = np.fft.rfftfreq(WINDOW_SAMPLES, 1 / SAMPLE_RATE)

Spectrum = NDArray[np.complex128]

_OVERLAP = WINDOW_SAMPLES - HOP_SAMPLES
_WINDOW = np.blackman(WINDOW_SAMPLES + 1)[:-1]  # keeps a loud tone within 50 Hz, down to -58 dB
_FULL_SCALE_POWER = np.sum(_WINDOW**2) * WINDOW_SAMPLES / 2
_INVERSE_WINDOW = _WINDOW / np.tile((_WINDOW**2).reshape(-1, HOP_SAMPLES).sum(axis=0), 4)


class Splitter:
    def __init__(self) -> None:
        self._unread = np.zeros(_OVERLAP, np.float32)
        self._position = -_OVERLAP

    def feed(self, chunk: Samples) -> list[tuple[int, Spectrum]]:
        """Each spectrum, with the position of its first sample."""
        self._unread = join([self._unread, chunk])
        starts = range(0, len(self._unread) - WINDOW_SAMPLES + 1, HOP_SAMPLES)
        if not starts:
            return []
        spectra = np.fft.rfft(np.array([self._unread[at : at + WINDOW_SAMPLES] for at in starts]) * _WINDOW)
        first, used = self._position, len(starts) * HOP_SAMPLES
        self._unread, self._position = self._unread[used:], first + used
        return [(first + at, spectrum) for at, spectrum in zip(starts, spectra, strict=True)]


class Joiner:
    def __init__(self) -> None:
        self._unfinished = np.zeros(_OVERLAP)
        self._position = -_OVERLAP

    def feed(self, spectra: list[Spectrum]) -> Samples:
        finished = []
        for summed in np.fft.irfft(spectra) * _INVERSE_WINDOW if spectra else ():
            summed[:_OVERLAP] += self._unfinished
            self._unfinished, self._position = summed[HOP_SAMPLES:], self._position + HOP_SAMPLES
            finished.append(summed[: HOP_SAMPLES if self._position > 0 else 0])
        return join(finished)


def power_db(spectrum: Spectrum) -> float:
    """Against full scale. The lowest bins hold the offset from zero, which is not sound."""
    return 10 * math.log10(np.vdot(spectrum[3:], spectrum[3:]).real / _FULL_SCALE_POWER + 1e-18)
