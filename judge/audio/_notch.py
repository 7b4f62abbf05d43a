"""Finds the parts of a spectrum that a cue accounts for."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from judge.audio._cues import NOTES, Cue
from judge.audio._spectra import HERTZ, HOP_S, Spectrum

Bins = NDArray[np.bool_]

_HALF_WIDTH_HERTZ = 75.0  # the window's spread and the envelope's
_OVERTONE_HALF_WIDTH_HERTZ = 120.0  # distortion sharpens the envelope
_DISTORTION = 10 ** (-18 / 20)  # of the loudest partial: a small speaker turned up, in a room that favours it
_SPLATTER = 10 ** (-42 / 20)  # at any pitch: the skirts of the partials, and rounding
_ECHO_KEPT = 10 ** (-50 * HOP_S / 20)  # per hop; overtones ring on while a partial's own echo dips


class Notch:
    """Partials always go. Their overtones go only when faint enough to be the speaker's, not a singer's."""

    def __init__(self) -> None:
        self._loudest = 0.0

    def bins(self, spectrum: Spectrum, cues: frozenset[Cue]) -> Bins:
        partials, overtones = _bands(cues)
        sizes = np.abs(spectrum)
        self._loudest = max(self._loudest * _ECHO_KEPT, float(sizes[partials].max()))
        return np.asarray(partials | (sizes < self._loudest * np.where(overtones, _DISTORTION, _SPLATTER)))


@cache
def _bands(cues: frozenset[Cue]) -> tuple[Bins, Bins]:
    partials, overtones = np.zeros((2, len(HERTZ)), np.bool_)
    for cue in cues:
        for note in NOTES[cue]:
            partials |= _around(note.hertz, _HALF_WIDTH_HERTZ + note.rasp_hertz)
            together = [
                sign * other.hertz
                for other in NOTES[cue]
                for sign in (1, -1)
                if other.start_s <= note.start_s < other.start_s + other.seconds
            ]
            # A speaker that distorts adds the sums and differences of the tones that it plays at once.
            for order in (2, 3):
                for mixed in combinations_with_replacement(together, order):
                    overtones |= _around(abs(sum(mixed)), _OVERTONE_HALF_WIDTH_HERTZ + note.rasp_hertz)
    return partials, overtones


def _around(hertz: float, half_width_hertz: float) -> Bins:
    return np.asarray(np.abs(HERTZ - hertz) <= half_width_hertz)
