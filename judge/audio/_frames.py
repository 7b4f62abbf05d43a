"""Measures sound in frames of 20 ms, the step of Whisper's encoder."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples

FRAME_SAMPLES = 320
FRAMES_PER_S = SAMPLE_RATE // FRAME_SAMPLES
SILENCE_DB = -100.0  # the noise of 16-bit sound
VOICED = 0.6  # periodicity that a voice keeps even in an echoing room, and a crowd seldom reaches

Track = NDArray[np.float64]  # one value for each frame

_LONGEST_PERIOD = SAMPLE_RATE // 65  # a bass's lowest note
_SHORTEST_PERIOD = SAMPLE_RATE // 1100  # a child's highest
_CLEAR_DIP = 0.1  # a shorter period wins if it is this close to the best, which avoids octave errors
_SPECTRUM_SAMPLES = 512
_LOWEST_BIN = 3  # below it lie rumble and the offset from zero
_BACKGROUND_PERCENTILE = 20
_OVER_BACKGROUND = 60.0  # in power; a crowd's peaks stay under this


def frames_in(seconds: float) -> int:
    return round(seconds * FRAMES_PER_S)


def levels_db(samples: Samples) -> Track:
    frames = samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    return np.asarray(10 * np.log10(frames.var(axis=1, dtype=np.float64) + 10 ** (SILENCE_DB / 10)))


def mean_level_db(samples: Samples) -> float:
    return float(10 * np.log10(np.mean(10 ** (levels_db(samples) / 10))))


def levels_over_background_db(samples: Samples) -> Track:
    """Counts only what stands well clear of the quieter moments at its frequency, as a voice does."""
    padded = np.pad(samples, (_SPECTRUM_SAMPLES - FRAME_SAMPLES) // 2)
    windows = sliding_window_view(padded, _SPECTRUM_SAMPLES)[::FRAME_SAMPLES]
    taper = np.hanning(_SPECTRUM_SAMPLES)
    power = np.abs(np.fft.rfft(windows * taper)[:, _LOWEST_BIN:]) ** 2 / (np.sum(taper**2) * len(taper) / 2)
    clear = (power - _OVER_BACKGROUND * np.percentile(power, _BACKGROUND_PERCENTILE, axis=0)).clip(min=0)
    return np.asarray(10 * np.log10(clear.sum(axis=1) + 10 ** (SILENCE_DB / 10)))


def percentile(values: Iterable[float], percent: float) -> float:
    """As numpy's, which on a few values is slow enough to show in what a quiet room costs."""
    ordered = sorted(values)
    place, part = divmod((len(ordered) - 1) * percent / 100, 1)
    below, above = ordered[int(place)], ordered[int(place) + bool(part)]
    return float(below + (above - below) * part)


def pitch(samples: Samples) -> tuple[Track, Track]:
    """Each frame's periodicity, from 0 to 1, and its pitch in semitones (the YIN method)."""
    count = len(samples) // FRAME_SAMPLES
    padded = np.concatenate([np.zeros(_LONGEST_PERIOD), samples, np.zeros(FRAME_SAMPLES)])
    span = FRAME_SAMPLES + _LONGEST_PERIOD
    # Each frame is compared with the sound before it, so a frame never waits for the next.
    windows = sliding_window_view(padded, span)[::FRAME_SAMPLES][:count, ::-1]
    spectra = np.fft.rfft(windows, 1024) * np.fft.rfft(windows[:, :FRAME_SAMPLES], 1024).conj()
    products = np.fft.irfft(spectra)[:, 1 : _LONGEST_PERIOD + 1]
    energy = np.cumsum(windows**2, axis=1)
    shifted_energy = energy[:, FRAME_SAMPLES:] - energy[:, :_LONGEST_PERIOD]
    difference = (energy[:, [FRAME_SAMPLES - 1]] + shifted_energy - 2 * products).clip(min=0) + 1e-12
    periods = np.arange(1, _LONGEST_PERIOD + 1)
    dips = (difference * periods / np.cumsum(difference, axis=1))[:, _SHORTEST_PERIOD:]
    deepest = dips.min(axis=1, keepdims=True)
    at_bottom = dips <= np.concatenate([dips[:, 1:], np.full((count, 1), np.inf)], axis=1)
    period = periods[_SHORTEST_PERIOD:][((dips <= deepest + _CLEAR_DIP) & at_bottom).argmax(axis=1)]
    return (1 - deepest[:, 0]).clip(0, 1), 12 * np.log2(SAMPLE_RATE / period)


def is_voiced(samples: Samples) -> bool:
    """The first frame is left out, having no sound before it to be compared with."""
    return percentile(pitch(samples)[0][1:], 50) >= VOICED


def runs(flags: NDArray[np.bool_], bridge: int = 0) -> list[range]:
    """The stretches in which `flags` holds, carried over gaps of up to `bridge` frames."""
    marked = np.flatnonzero(flags)
    stretches = np.split(marked, np.flatnonzero(np.diff(marked) > bridge + 1) + 1)
    return [range(int(stretch[0]), int(stretch[-1]) + 1) for stretch in stretches if len(stretch)]
