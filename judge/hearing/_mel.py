"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples

_WINDOW = 400
_HOP = 160
_RANGE_DECADES = 8.0


def log_mel(samples: Samples, bands: int = 80) -> NDArray[np.float32]:
    windows = sliding_window_view(np.pad(samples, _WINDOW // 2, mode="reflect"), _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    # Not a matrix product: BLAS would leave threads spinning that slow the model down.
    decades = np.log10(np.einsum("bf,tf->bt", _filters(bands), power).clip(min=1e-10))
    return np.ascontiguousarray((decades.clip(min=decades.max() - _RANGE_DECADES) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale: 15 even steps to 1 kHz, then 27 for each factor of 6.4."""
    steps = np.linspace(0, 15 + 27 * np.log(SAMPLE_RATE / 2000) / np.log(6.4), bands + 2)
    edges = np.where(steps < 15, steps * 1000 / 15, 1000 * 6.4 ** ((steps - 15) / 27))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    corners = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, corner, [0, 2 / (corner[2] - corner[0]), 0]) for corner in corners])
