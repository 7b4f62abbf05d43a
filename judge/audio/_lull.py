"""Tells whether anyone is talking just now."""

from collections import deque

from judge.audio._chunks import Samples
from judge.audio._frames import is_voiced, mean_level_db, percentile
from judge.audio._takes import BlockCutter

_LULL_BLOCKS = 4  # longer than the gaps between words
_FLOOR_BLOCKS = 100  # longer than anyone sings on one breath
_FLOOR_PERCENTILE = 5
_OVER_FLOOR_DB = 9.0  # a crowd's murmur stays within this of its quietest moments
_VOICED_OVER_FLOOR_DB = 5.0
_FAINTEST_VOICE_DB = -70.0  # for microphones that turn a quiet room into zeros


class Lull:
    def __init__(self) -> None:
        self.is_quiet = True
        self._cutter = BlockCutter()
        self._levels_db: deque[float] = deque(maxlen=_FLOOR_BLOCKS)
        self._quiet_blocks = _LULL_BLOCKS

    def feed(self, chunk: Samples) -> None:
        for block in self._cutter.feed(chunk):
            level_db = mean_level_db(block)
            self._levels_db.append(level_db)
            over_db = level_db - percentile(self._levels_db, _FLOOR_PERCENTILE)
            is_sounding = level_db > _FAINTEST_VOICE_DB and (
                over_db > _OVER_FLOOR_DB or (over_db > _VOICED_OVER_FLOOR_DB and is_voiced(block))
            )
            self._quiet_blocks = 0 if is_sounding else self._quiet_blocks + 1
        self.is_quiet = self._quiet_blocks >= _LULL_BLOCKS
