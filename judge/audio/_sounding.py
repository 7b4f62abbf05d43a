"""A note of one of the judge's own sounds."""

from dataclasses import dataclass

from judge.audio._chunks import Samples
from judge.audio._cues import Cue

REMEMBERED = 128  # soundings; far more than can begin while one lasts


@dataclass
class Sounding:
    """When a sound was handed to the device, by `time.monotonic`. Until it is over, the end is a forecast."""

    start: float
    end: float
    cue: Cue | None = None
    played: Samples | None = None  # what `play` was given, up to where it was cut off
