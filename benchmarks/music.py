"""Music for the background: chords, bass and drums, made up from a seed."""

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE

_Wave = NDArray[np.float64]

_MAJOR_SCALE = np.array([0, 2, 4, 5, 7, 9, 11, 12, 14, 16])
_PROGRESSIONS = ((0, 4, 5, 3), (0, 5, 3, 4), (5, 3, 0, 4), (0, 3, 0, 4))  # each bar's degree of the scale
_BEATS_PER_BAR = 4


def music(length: int, rng: np.random.Generator) -> _Wave:
    """Four bars over and over, in any key, tempo and touch from plucked to held."""
    beat = round(60 / rng.uniform(80, 135) * SAMPLE_RATE)
    key, ring_s = rng.integers(52, 64), rng.uniform(0.3, 2.0)
    chords, bass, drums = [], [], []
    for degree in rng.choice(_PROGRESSIONS):
        notes = key + _MAJOR_SCALE[[degree, degree + 2, degree + 4]]
        chords += [np.sum([_tone(note, 2 * beat, ring_s, 8) for note in notes], axis=0)] * 2
        bass += [_tone(notes[0] - 24, beat, 0.4, 4)] * _BEATS_PER_BAR
        drums += [_drums(beat, count % 2 == 1, rng) for count in range(_BEATS_PER_BAR)]
    parts = [np.concatenate(part) for part in (chords, bass, drums)]
    loop = np.array([1.0, 0.7, 0.7]) @ [part / part.std() for part in parts]
    return np.resize(np.roll(loop, -rng.integers(len(loop))), length)


def _tone(midi_note: int, length: int, ring_s: float, harmonics: int) -> _Wave:
    seconds = np.arange(length) / SAMPLE_RATE
    phase = 2 * np.pi * 440 * 2 ** ((midi_note - 69) / 12) * seconds
    wave = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, harmonics + 1))
    edges = np.minimum(1, np.minimum(seconds, seconds[::-1]) / 0.01)  # or each note would click
    return np.asarray(wave * edges * np.exp(-seconds / ring_s))


def _drums(length: int, is_backbeat: bool, rng: np.random.Generator) -> _Wave:
    """One beat: a kick or a snare, and two strokes on the hi-hat."""
    seconds, hiss = np.arange(length) / SAMPLE_RATE, rng.standard_normal(length)
    kick = np.sin(2 * np.pi * (50 * seconds - 2 * np.exp(-seconds / 0.03))) * np.exp(-seconds / 0.08)
    snare = (hiss + np.sin(2 * np.pi * 190 * seconds)) / 2 * np.exp(-seconds / 0.05)
    hi_hat = np.diff(hiss, prepend=0) * np.exp(-(seconds % (length / SAMPLE_RATE / 2)) / 0.015)
    return np.asarray((snare if is_backbeat else kick) + 0.1 * hi_hat)
