"""What a voice sounds like: the usual shape of its spectrum, the ways in which that moves, and its pitch.

It needs no Whisper, so a voice is the same on every engine and model.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._frames import FRAME_SAMPLES, FRAMES_PER_S
from judge.hearing._voice import Voice

Vector = NDArray[np.float64]

_LEAST_VOICE_S = 0.8  # less is a vowel or two, which says more about the word than about the singer
_WINDOW, _FFT = 512, 1024
_LOWEST_HZ, _HIGHEST_HZ = 80, 7600
_BANDS = 64
# Bands are even below a corner, and widen above it. The low corner suits men, and the high one women.
_LOW_CORNER_HZ, _HIGH_CORNER_HZ = 1500, 100_000
_CEPSTRA = 24  # higher ones follow the note that is sung
_CORRELATED = 12  # how the lowest move together is the same through any microphone
_FLOOR = 1e-8  # of the mean power in a band
_NOTES_HZ = (80, 700)  # a pitch outside these is more often a slip than a note
_PITCH_PERCENTILES = (20, 50, 80)

MEASURES = 3 * 2 * _CEPSTRA + _CORRELATED * (_CORRELATED - 1) + len(_PITCH_PERCENTILES)


@dataclass(frozen=True)
class Voiceprint:
    """It is stored, so a change to the measures is a change of format. No sound can be made from it."""

    measures: tuple[float, ...]
    seconds: float  # of voice in the sound

    @property
    def semitones(self) -> float:
        """The median pitch."""
        return self.measures[-len(_PITCH_PERCENTILES) :][_PITCH_PERCENTILES.index(50)]


def voiceprint(samples: Samples) -> Voiceprint | None:
    """None if the sound holds too little voice."""
    if len(samples) < _LEAST_VOICE_S * SAMPLE_RATE:
        return None
    voice = Voice(samples)
    frames = np.flatnonzero(voice.voiced & voice.audible)
    return print_of(samples, voice, frames) if len(frames) / FRAMES_PER_S >= _LEAST_VOICE_S else None


def print_of(samples: Samples, voice: Voice, frames: NDArray[np.intp]) -> Voiceprint:
    padded = np.pad(samples - samples.mean(), ((_WINDOW - FRAME_SAMPLES) // 2, _WINDOW))
    windows = sliding_window_view(padded, _WINDOW)[::FRAME_SAMPLES][frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW), _FFT)) ** 2
    semitones = voice.semitones[frames]
    # Not matrix products: BLAS would leave threads spinning that slow Whisper down.
    low, high = (
        _cepstra(np.einsum("tf,bf->tb", power, _filters(corner)))
        for corner in (_LOW_CORNER_HZ, _HIGH_CORNER_HZ)
    )
    envelope = _cepstra(_envelope(power, 2 ** (semitones / 12)))
    measures = [
        *(each.mean(axis=0) for each in (low, high, envelope)),
        *(np.log(each.std(axis=0) + 1e-3) for each in (low, high, envelope)),
        *(_correlations(each[:, :_CORRELATED]) for each in (low, envelope)),
        np.percentile(semitones, _PITCH_PERCENTILES),
    ]
    return Voiceprint(tuple(np.concatenate(measures).round(3).tolist()), len(frames) / FRAMES_PER_S)


def likeness(take: Voiceprint, earlier: Sequence[Voiceprint]) -> float:
    """From -1 to 1. One singer's takes give about 0.55, and so may two singers who sound alike."""
    one = _whitened(take)
    other = np.average(
        [_whitened(each) for each in earlier], axis=0, weights=[each.seconds for each in earlier]
    )
    return float((one * other).sum() / np.sqrt((one**2).sum() * (other**2).sum() + 1e-12))


@lru_cache(maxsize=256)
def _whitened(take: Voiceprint) -> Vector:
    """Damps the ways in which one singer varies: with the words, the note and the room."""
    fitted = _fitted()
    standard = (np.array(take.measures) - fitted["mean"]) / fitted["spread"]
    along = np.einsum("dm,m->d", fitted["directions"], standard)
    return np.asarray(standard - np.einsum("d,dm->m", along * fitted["damping"], fitted["directions"]))


@cache
def _fitted() -> dict[str, Vector]:
    stored = json.loads((files("judge._models") / "voiceprint.json").read_bytes())
    return {name: np.array(values) for name, values in stored.items()}


def _envelope(power: Vector, pitch_hz: Vector) -> Vector:
    """Bands that are a whole harmonic wide, so that a high note leaves no gaps in the spectrum."""
    centres = _edges(_LOW_CORNER_HZ)[1:-1] * _FFT / SAMPLE_RATE
    widths = np.maximum(pitch_hz.clip(*_NOTES_HZ)[:, np.newaxis] * _FFT / SAMPLE_RATE, np.gradient(centres))
    below, above = (
        np.rint(np.maximum(centres, widths) + half * widths).clip(0, _FFT // 2).astype(int)
        for half in (-0.5, 0.5)
    )
    sums = power.cumsum(axis=1)
    return np.asarray((np.take_along_axis(sums, above, 1) - np.take_along_axis(sums, below, 1)) / widths)


def _cepstra(bands: Vector) -> Vector:
    """Without the first, which is only the loudness."""
    angles = np.outer(np.arange(1, _CEPSTRA + 1), np.arange(_BANDS) + 0.5) * np.pi / _BANDS
    logs = np.log(bands + _FLOOR * bands.mean())
    return np.asarray(np.einsum("tb,kb->tk", logs, np.cos(angles) * np.sqrt(2 / _BANDS)))


def _correlations(columns: Vector) -> Vector:
    standard = (columns - columns.mean(axis=0)) / (columns.std(axis=0) + 1e-3)
    products = np.einsum("ti,tj->ij", standard, standard) / len(standard)
    return np.asarray(products[np.triu_indices(len(products), 1)])


def _edges(corner_hz: int) -> Vector:
    return np.asarray(np.geomspace(_LOWEST_HZ + corner_hz, _HIGHEST_HZ + corner_hz, _BANDS + 2) - corner_hz)


@cache
def _filters(corner_hz: int) -> Vector:
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)
    triangles = sliding_window_view(_edges(corner_hz), 3)
    return np.array([np.interp(hertz, each, [0, 1 / (each[2] - each[0]), 0]) for each in triangles])
