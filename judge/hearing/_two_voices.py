"""Notices two people who sing at once, by a second note that is held beside the first."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples

_OPENING_S = 3.0
_BEGINNING_S = 1.0  # whoever comes in later has joined in
_WINDOW, _HOP, _FFT = 1024, 640, 4096
_LOWEST_HZ, _HIGHEST_HZ = 70, 2000  # higher harmonics are smeared by vibrato
_NOTES = np.arange(0, 41, 0.2)  # semitones above 80 Hz
_LOUD_DB = 12.0  # below the opening's loud frames
_LEAST_PEAK = 0.05  # of a frame's highest
_SECOND_SHARE = 0.2  # of a frame's peaks
_SECOND_POWER = 0.1  # of a loud frame's; background music is fainter
_APART = 1.2  # semitones; closer is the echo of a vibrato
_STEADY = 0.7  # semitones from frame to frame; a crowd and an echo hold no note
_DOUBLED_SHARE = 0.11  # of the loud frames; one singer in an echoing, chattering room stays under it
_JOINED_SHARE = 0.07  # lower, since a false alarm here costs only a question


def begin_together(samples: Samples) -> bool:
    """The sound begins where the singing does. Two people on one note are heard as one."""
    if len(samples) < (_BEGINNING_S + 0.5) * SAMPLE_RATE:
        return False
    loud, doubled = _doubled_frames(samples[: round(_OPENING_S * SAMPLE_RATE)])
    is_doubled_at_once = doubled[: round(_BEGINNING_S * SAMPLE_RATE / _HOP)].any()
    return bool(is_doubled_at_once and doubled.sum() > _DOUBLED_SHARE * loud.sum())


def before_others_join(samples: Samples) -> Samples:
    """All of the sound, if nobody is heard to join in."""
    if len(samples) < (_BEGINNING_S + 0.5) * SAMPLE_RATE:
        return samples
    _, doubled = _doubled_frames(samples)
    reach = round(_OPENING_S * SAMPLE_RATE / _HOP)
    for frame in np.flatnonzero(doubled):
        if doubled[frame : frame + reach].sum() > _JOINED_SHARE * reach:
            return samples[: frame * _HOP]
    return samples


def _doubled_frames(samples: Samples) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which frames are loud, and which of those hold two notes."""
    harmonics, weights = _combs()
    windows = sliding_window_view(samples, _WINDOW)[::_HOP] * np.hanning(_WINDOW)
    spectra = np.abs(np.fft.rfft(windows, _FFT))[:, _bins()]
    power = (spectra**2).sum(axis=1)
    loud = power > np.percentile(power, 85) * 10 ** (-_LOUD_DB / 10)
    is_peak = (spectra > np.roll(spectra, 1, axis=1)) & (spectra >= np.roll(spectra, -1, axis=1))
    peaks = spectra * (is_peak & (spectra > _LEAST_PEAK * spectra.max(axis=1, keepdims=True)))
    first = np.einsum("tf,nf->tn", peaks, weights).argmax(axis=1)
    rest = peaks * ~harmonics[first]
    second = np.einsum("tf,nf->tn", rest, weights).argmax(axis=1)
    own = rest * harmonics[second]
    is_strong = (own.sum(axis=1) > _SECOND_SHARE * peaks.sum(axis=1)) & (
        (own**2).sum(axis=1) > _SECOND_POWER * np.percentile((peaks**2).sum(axis=1), 70)
    )
    one, other = _NOTES[first], _NOTES[second]
    is_held = _follows(other, other) | (_follows(other, one) & _follows(one, other))  # they may swap places
    return loud, loud & is_strong & is_held & (np.abs(one - other) > _APART)


def _follows(notes: NDArray[np.float64], before: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.concatenate([[False], np.abs(notes[1:] - before[:-1]) < _STEADY])


def _bins() -> slice:
    return slice(_LOWEST_HZ * _FFT // SAMPLE_RATE, _HIGHEST_HZ * _FFT // SAMPLE_RATE)


@cache
def _combs() -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """For each note, its harmonics' bins. Higher ones weigh less, or the octave below would always win."""
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)[_bins()]
    notes_hz = 80 * 2 ** (_NOTES[:, np.newaxis] / 12)
    numbers = np.rint(hertz / notes_hz).clip(min=1)
    harmonics = np.abs(hertz - numbers * notes_hz) < np.minimum(6 + 0.015 * hertz, 0.2 * notes_hz)
    return harmonics, harmonics * numbers**-0.35
