"""What a microphone hears of the judge's own speaker, in a simulated room."""

from typing import NamedTuple

import numpy as np

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._cues import sound_of
from judge.audio._sounding import Sounding


class Acoustics(NamedTuple):
    latency_s: float
    echo_s: float  # to fall by 60 dB
    gain: float
    distortion: float = 0.0


def at(seconds):
    return round(seconds * SAMPLE_RATE)


def heard_in(room, script, people, seed=0):
    """The microphone's sound and the speaker's notes. `script` has times, each with a cue or samples."""
    played, soundings = np.zeros(len(people)), []
    for start_s, what in script:
        cue, samples = (what, sound_of(what, SAMPLE_RATE)) if isinstance(what, str) else (None, what)
        played[at(start_s) :][: len(samples)] += samples
        soundings.append(
            Sounding(start_s, start_s + len(samples) / SAMPLE_RATE, cue, None if cue else samples)
        )
    size = 1 << (len(played) + 2 * SAMPLE_RATE).bit_length()
    fine = 4 * np.fft.irfft(np.fft.rfft(played, size), 4 * size)  # or the overtones would fold back
    spectrum = np.fft.rfft(fine + room.distortion * (fine**2 - 2 * fine**3))[: size // 2 + 1] / 4
    spectrum[: size * 60 // SAMPLE_RATE] = 0  # no speaker goes so low
    echo = np.random.default_rng(seed).normal(size=at(room.echo_s)) * np.logspace(0, -3, at(room.echo_s))
    response = np.concatenate([np.zeros(at(room.latency_s)), [0.8], 0.6 * echo / np.linalg.norm(echo)])
    from_speaker = room.gain * np.fft.irfft(spectrum * np.fft.rfft(response, size))[: len(people)]
    return (people + from_speaker).astype(np.float32), soundings
