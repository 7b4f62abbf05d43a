"""A rough count of syllables, from the swells in the level. It is out by about one in five."""

import numpy as np

from judge.audio._chunks import Samples
from judge.audio._frames import levels_db

_SMOOTHING_FRAMES = 3
_DIP_DB = 4.0  # between two syllables; vibrato swells less
_UNDER_LOUDEST_DB = 12.0


def syllables_in(samples: Samples) -> int:
    levels = np.convolve(levels_db(samples), np.ones(_SMOOTHING_FRAMES) / _SMOOTHING_FRAMES, "valid")
    faint_db = np.percentile(levels, 90) - _UNDER_LOUDEST_DB
    count, is_in_one, turning_db = 0, False, np.inf
    for level_db in levels:
        turning_db = max(turning_db, level_db) if is_in_one else min(turning_db, level_db)
        if abs(level_db - turning_db) > _DIP_DB and (is_in_one or level_db > faint_db):
            is_in_one, turning_db = not is_in_one, level_db
            count += is_in_one
    return count
