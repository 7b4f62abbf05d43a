"""Notices when the microphone clips or is too quiet, or the room is too loud."""

from collections import deque
from typing import NamedTuple

import numpy as np

from judge.audio._chunks import Samples
from judge.audio._frames import SILENCE_DB, is_voiced, percentile
from judge.audio._takes import BlockCutter

CLIPPING = (
    "The microphone is overloaded, so voices are distorted. "
    "Turn its input level down in the sound settings, or sit further from it."
)
TOO_QUIET = (
    "The microphone is too quiet to make out words. "
    "Turn its input level up in the sound settings, or move it closer."
)
TOO_LOUD = (
    "The room is nearly as loud as the players, so I will miss words. "
    "Turn any music down, or move the microphone closer to the singers."
)

_ROOM_BLOCKS = 150  # longer than anyone sings on one breath
_LEAST_ROOM_BLOCKS = 50
_ROOM_PERCENTILE = 5
_VOICE_OVER_ROOM_DB = 4.0  # a hum is periodic too, but does not stand out
_MEMORY_BLOCKS = 600  # with no voice in a minute, nothing is known
_LEAST_VOICE_BLOCKS = 15  # more than a cough or a shout
_PHRASE_BLOCKS = 40  # a player has the above within this; a crowd's voices surface half as often
_NEAR_DB = 10.0  # voices further below the loudest are the crowd's

_FULL_SCALE = 0.95  # resampling turns a flat top into ripples around it
_CLIPPED_SHARE = 0.05  # of a block's samples; Whisper does not mind a few
_CLIPPING_BLOCKS, _MENDED_BLOCKS = 15, 3
_LATEST_VOICE_BLOCKS = 40  # of which the two above are counted

_FAINTEST_VOICE_DB = -70.0  # takes are levelled, so all that harms is the rounding to 16 bits, at -101 dB
_LEAST_MARGIN_DB = 12.0  # over a crowd's quietest moments, so 9 dB over its mean; accepts fall off there
_FAINTEST_CROWD_DB = -60.0  # a murmur below this is next door, however little else has been heard
_MENDED_DB = 3.0  # past a limit, so that a warning does not come and go
_LEAST_SHOWN_BLOCKS = 50  # to be read


class _Voice(NamedTuple):
    block: int
    level_db: float
    is_clipped: bool


class SoundCheck:
    """Works in fixed blocks, so the size of the chunks never changes a warning."""

    def __init__(self) -> None:
        self.warning = ""
        self._cutter = BlockCutter()
        self._block = self._warned_at = 0
        self._levels_db: deque[float] = deque(maxlen=_ROOM_BLOCKS)
        self._voices: deque[_Voice] = deque()
        self._phrase_began = -_MEMORY_BLOCKS

    @property
    def room_db(self) -> float:
        """The level of its quietest recent moments, against full scale."""
        return percentile(self._levels_db or [SILENCE_DB], _ROOM_PERCENTILE)

    @property
    def voice_db(self) -> float | None:
        """The level of the nearest voices, once enough of them has been heard."""
        if self._phrase_began <= self._block - _MEMORY_BLOCKS:
            return None
        levels = sorted((voice.level_db for voice in self._voices), reverse=True)
        near = [level for level in levels if level > levels[_LEAST_VOICE_BLOCKS // 2] - _NEAR_DB]
        return near[len(near) // 2]

    def feed(self, chunk: Samples) -> None:
        for block in self._cutter.feed(chunk):
            self._measure(block)
            if not self.warning or self._block >= self._warned_at + _LEAST_SHOWN_BLOCKS:
                finding = self._finding()
                if finding != self.warning:
                    self.warning, self._warned_at = finding, self._block

    def _measure(self, block: Samples) -> None:
        self._block += 1
        level_db = float(10 * np.log10(block.var(dtype=np.float64) + 10 ** (SILENCE_DB / 10)))
        self._levels_db.append(level_db)
        is_clipped = np.count_nonzero(np.abs(block) >= _FULL_SCALE) >= _CLIPPED_SHARE * len(block)
        if (is_clipped or level_db > self.room_db + _VOICE_OVER_ROOM_DB) and is_voiced(block):
            self._voices.append(_Voice(self._block, level_db, bool(is_clipped)))
            if len(self._voices) >= _LEAST_VOICE_BLOCKS:
                began = self._voices[-_LEAST_VOICE_BLOCKS].block
                self._phrase_began = began if self._block - began < _PHRASE_BLOCKS else self._phrase_began
        while self._voices and self._voices[0].block <= self._block - _MEMORY_BLOCKS:
            self._voices.popleft()

    def _finding(self) -> str:
        clipped = sum(voice.is_clipped for voice in list(self._voices)[-_LATEST_VOICE_BLOCKS:])
        if clipped > _MENDED_BLOCKS if self.warning == CLIPPING else clipped >= _CLIPPING_BLOCKS:
            return CLIPPING
        if (voice_db := self.voice_db) is None:
            return ""
        if voice_db < _FAINTEST_VOICE_DB + _MENDED_DB * (self.warning == TOO_QUIET):
            return TOO_QUIET
        room_db, slack_db = self.room_db, _MENDED_DB * (self.warning == TOO_LOUD)
        is_crowded = len(self._levels_db) >= _LEAST_ROOM_BLOCKS and room_db > _FAINTEST_CROWD_DB - slack_db
        return TOO_LOUD if is_crowded and voice_db - room_db < _LEAST_MARGIN_DB + slack_db else ""
