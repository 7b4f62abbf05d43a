"""What the room sounds like when nobody makes a sound."""

from collections import deque

import numpy as np

from judge.audio._spectra import HERTZ, HOP_S, Spectrum, power_db

_STRETCH_HOPS = 8  # about the blocks in which takes are found
_MEMORY_S = 10.0  # as long as the take detector's, so that both find the same floor
_QUIETEST_SHARE = 0.1


class RoomTone:
    """Plays back the quietest recent moments. Made-up noise would not have the steadiness of a hum."""

    def __init__(self) -> None:
        self.level_db = power_db(np.zeros(len(HERTZ), np.complex128))
        self._stretches: deque[tuple[float, list[Spectrum]]] = deque(
            maxlen=round(_MEMORY_S / HOP_S / _STRETCH_HOPS)
        )
        self._unfinished: list[Spectrum] = []
        self._tone: list[Spectrum] = [np.zeros(len(HERTZ), np.complex128)]
        self._turn = 0

    def learn(self, spectrum: Spectrum) -> None:
        self._unfinished.append(spectrum)
        if len(self._unfinished) == _STRETCH_HOPS:
            self._stretches.append((max(map(power_db, self._unfinished)), self._unfinished))
            self._unfinished = []
            count = max(1, round(len(self._stretches) * _QUIETEST_SHARE))
            quietest = sorted(self._stretches, key=lambda stretch: stretch[0])[:count]
            self.level_db = quietest[-1][0]
            self._tone = [each for _, spectra in quietest for each in spectra]

    def next(self) -> Spectrum:
        self._turn += 1
        return self._tone[self._turn % len(self._tone)]
