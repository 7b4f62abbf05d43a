"""How long a table waits for a ruling, once the singer has stopped."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.cases import Clip
from benchmarks.evaluation_set import rms, seeded, silence
from benchmarks.rooms import CONDITIONS
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._frames import FRAME_SAMPLES, levels_db
from judge.audio._takes import in_blocks

_ROOM_AFTER_S = 2.0  # a clip that ended with the take would tell the judge that it is over
_LAST_SOUND_DB = 20.0  # under the take's 90th-percentile frame


@dataclass(frozen=True, eq=False)
class LiveClip:
    clip: Clip
    last_sound: int


def with_room_after(clip: Clip, condition: str) -> LiveClip:
    room = CONDITIONS[condition]
    dry = room.sung(clip.take)[: len(clip.samples)]
    levels = levels_db(dry)
    last_frame = np.flatnonzero(levels >= np.percentile(levels, 90) - _LAST_SOUND_DB)[-1]
    padded = join([dry, silence(_ROOM_AFTER_S)])
    samples = room.heard(padded, seeded(clip.name), rms(dry))
    return LiveClip(replace(clip, samples=samples), (int(last_frame) + 1) * FRAME_SAMPLES)


class SkippingRecording:
    """A recording at its natural speed, except that the clock is put forward where the judge would sleep."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self._started = time.monotonic()

    def __iter__(self) -> Iterator[Samples]:
        position = 0
        for block in in_blocks([self._samples]):
            position += len(block)
            self._started -= max(0.0, self.arrival(position) - time.monotonic())
            yield block

    def arrival(self, position: int) -> float:
        return self._started + position / SAMPLE_RATE
