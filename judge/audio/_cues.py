"""The judge's signals. Each is a few pure tones, which can be notched out of what the microphone hears."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import Samples

Cue = Literal["start", "tick", "buzzer", "yes", "no", "ask", "win"]

_RISE_S = 0.024  # a sharper edge would spread a tone beyond its notch
_RUNG_OUT = 3.0  # a chime has fallen by this power of e when it ends


@dataclass(frozen=True)
class Note:
    hertz: float
    start_s: float
    seconds: float
    level: float = 0.3
    rings: bool = True  # dies away like a chime, or else is held
    rasp_hertz: float = 0.0  # two more partials, this far to either side, beat against the first


def _rasp(hertz: float, level: float) -> Note:
    return Note(hertz, 0.0, 0.5, level, rings=False, rasp_hertz=48.0)


# What sounds during a race lies above the voice's strongest partials: a low buzzer costs Whisper words.
NOTES: dict[Cue, tuple[Note, ...]] = {
    "start": (Note(1046.5, 0.0, 0.14), Note(1568.0, 0.11, 0.14), Note(2093.0, 0.22, 0.3)),
    "tick": (Note(2093.0, 0.0, 0.05, 0.15, rings=False),),
    "buzzer": (_rasp(1400.0, 0.14), _rasp(2800.0, 0.08)),
    "yes": (Note(1318.5, 0.0, 0.16), Note(1760.0, 0.12, 0.45)),
    "no": (Note(587.3, 0.0, 0.22, rasp_hertz=20.0), Note(415.3, 0.18, 0.45, rasp_hertz=20.0)),
    "ask": (Note(880.0, 0.0, 0.16), Note(1174.7, 0.15, 0.22)),
    "win": (
        Note(523.3, 0.0, 0.2),
        Note(659.3, 0.13, 0.2),
        Note(784.0, 0.26, 0.2),
        Note(1046.5, 0.39, 0.3),
        Note(784.0, 0.65, 0.2),
        *(Note(hertz, 0.78, 0.9, 0.15) for hertz in (1046.5, 1318.5, 1568.0)),
    ),
}


@cache
def sound_of(cue: Cue, rate: int) -> Samples:
    seconds = max(note.start_s + note.seconds for note in NOTES[cue])
    times = np.arange(round(seconds * rate)) / rate
    return np.asarray(sum(_played(note, times - note.start_s) for note in NOTES[cue]), np.float32)


def _played(note: Note, times: NDArray[np.float64]) -> NDArray[np.float64]:
    envelope = _edge(times) * _edge(note.seconds - times)
    if note.rings:
        envelope *= np.exp(-_RUNG_OUT * times.clip(min=0) / note.seconds)
    envelope *= np.cos(np.pi * note.rasp_hertz * times) ** 2
    return np.asarray(note.level * envelope * np.sin(2 * np.pi * note.hertz * times))


def _edge(times: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rises from 0 to 1, with no corner in it or in its slope."""
    part = (times / _RISE_S).clip(0, 1)
    return np.asarray(part - np.sin(2 * np.pi * part) / (2 * np.pi))
