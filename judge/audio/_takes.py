"""Cuts a stream of sound into takes, by level over a tracked noise floor and by voicing."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._frames import FRAME_SAMPLES, SILENCE_DB, is_voiced, mean_level_db, percentile

LONGEST_TAKE_S = 25  # Whisper hears 30 s at once, and needs some of it silent

_BLOCKS_PER_S = 10
BLOCK_SAMPLES = SAMPLE_RATE // _BLOCKS_PER_S
_FLOOR_BLOCKS = 10 * _BLOCKS_PER_S  # longer than anyone sings on one breath
_LEAST_FLOOR_BLOCKS = 10  # fewer could all be a singer's consonants
_FLOOR_PERCENTILE = 5  # not the minimum, which one dropout would drag down
_OVER_FLOOR_DB = 9.0  # a crowd's murmur stays within this of its quietest moments
_VOICED_OVER_FLOOR_DB = 5.0
_AT_FLOOR_DB = 2.0
_UNDER_VOICE_DB = 30.0  # breaths and echoes lie further below the voice than this
_PRE_ROLL_BLOCKS = 10
_EDGE_BLOCKS = 3  # kept before and after, for soft first and last consonants


@dataclass(frozen=True, eq=False)
class Take:
    start: int  # position of the first sample in the stream
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)

    def part(self, frames: range) -> "Take":
        first = max(frames.start, 0) * FRAME_SAMPLES
        return Take(self.start + first, self.samples[first : frames.stop * FRAME_SAMPLES])

    def between(self, start: int, end: int) -> "Take":
        """The part that lies between two positions in the stream."""
        first = min(max(start, self.start), self.end)
        return Take(first, self.samples[first - self.start : max(end, first) - self.start])

    def followed_by(self, later: "Take") -> "Take":
        pause = np.zeros(later.start - self.end, np.float32)
        return Take(self.start, join([self.samples, pause, later.samples]))


class Patience(NamedTuple):
    """What ends a take. A table that never falls silent must not keep the judge waiting."""

    pause_s: float = 1.0  # the referee joins takes across a longer breath
    hurry_after_s: float = LONGEST_TAKE_S
    hurried_pause_s: float = 1.0
    longest_s: float = LONGEST_TAKE_S
    cut_within_s: int = 5  # the longest is cut at its quietest moment, this near to its end


class _Block(NamedTuple):
    samples: Samples
    level_db: float
    voiced: bool


class BlockCutter:
    """Cuts chunks of any size into blocks, and keeps what is left over for the next."""

    def __init__(self) -> None:
        self.rest = join([])

    def feed(self, chunk: Samples) -> Iterator[Samples]:
        self.rest = join([self.rest, chunk])
        while len(self.rest) >= BLOCK_SAMPLES:
            block, self.rest = self.rest[:BLOCK_SAMPLES], self.rest[BLOCK_SAMPLES:]
            yield block


class TakeDetector:
    """Works in fixed blocks, so the size of the chunks never changes a take."""

    def __init__(self, start: int = 0) -> None:
        self.patience = Patience()
        self._cutter = BlockCutter()
        self._history: deque[_Block] = deque(maxlen=_FLOOR_BLOCKS)
        self._held: list[_Block] = []  # the open take, or the moments in which one may turn out to have begun
        self._held_start = start
        self._open = False
        self._quiet_blocks = 0

    @property
    def settled(self) -> int:
        """Every take that begins before this position has been given out."""
        return self._held_start

    @property
    def position(self) -> int:
        """How far the stream has been looked at, in whole blocks."""
        return self._held_start + len(self._held) * BLOCK_SAMPLES

    @property
    def is_at_a_pause(self) -> bool:
        """Whether the open take has just reached its last sample, unless the sound goes on."""
        return self._open and self._quiet_blocks == _EDGE_BLOCKS

    @property
    def is_sounding(self) -> bool:
        return self._open and self._quiet_blocks < _EDGE_BLOCKS

    def so_far(self) -> Take | None:
        """The open take, as it would be if it ended now."""
        return self._take_in(len(self._held)) if self._open else None

    def feed(self, chunk: Samples) -> Iterator[Take]:
        for samples in self._cutter.feed(chunk):
            yield from self._step(samples)

    def finish(self) -> Iterator[Take]:
        """The stream has ended, and so has the take in it."""
        if left_over := len(self._cutter.rest):
            yield from self.feed(np.zeros(BLOCK_SAMPLES - left_over, np.float32))
        if self._open:
            yield from self._close(len(self._held))

    def _step(self, samples: Samples) -> Iterator[Take]:
        level_db = mean_level_db(samples)
        block = _Block(samples, level_db, not self._is_the_room(level_db) and self._is_voiced(samples))
        self._history.append(block)
        self._held.append(block)

        if self._sounding(self._held)[-1]:
            self._open, self._quiet_blocks = True, 0
        else:
            self._quiet_blocks += 1

        patience, length_s = self.patience, len(self._held) / _BLOCKS_PER_S
        pause_s = patience.pause_s if length_s <= patience.hurry_after_s else patience.hurried_pause_s
        if not self._open:
            self._release(max(0, len(self._held) - _PRE_ROLL_BLOCKS))
        elif self._quiet_blocks / _BLOCKS_PER_S >= pause_s:
            yield from self._close(len(self._held))
            self._open = False
        elif length_s >= patience.longest_s:
            recent = [block.level_db for block in self._held[-patience.cut_within_s * _BLOCKS_PER_S :]]
            yield from self._close(len(self._held) - len(recent) + int(np.argmin(recent)))

    def _is_the_room(self, level_db: float) -> bool:
        """Then its pitch is not worth the work."""
        is_resting = not self._open and len(self._history) == _FLOOR_BLOCKS
        return is_resting and level_db < self._floor_db() + _AT_FLOOR_DB

    def _is_voiced(self, samples: Samples) -> bool:
        lead_in = self._history[-1].samples[-FRAME_SAMPLES:] if self._history else samples[:FRAME_SAMPLES]
        return is_voiced(join([lead_in, samples]))

    def _floor_db(self) -> float:
        # A stream may begin in mid-song, so a tone counts as the room's only once it has lasted.
        lasted = len(self._history) == _FLOOR_BLOCKS
        room = [block.level_db for block in self._history if lasted or not block.voiced]
        return percentile(room, _FLOOR_PERCENTILE) if len(room) >= _LEAST_FLOOR_BLOCKS else SILENCE_DB

    def _sounding(self, blocks: list[_Block]) -> list[bool]:
        voice = [block.level_db for block in blocks if block.voiced]
        faint_db = percentile(voice, 75) - _UNDER_VOICE_DB if voice else SILENCE_DB
        floor_db = self._floor_db()
        return [
            block.level_db
            > max(faint_db, floor_db + (_VOICED_OVER_FLOOR_DB if block.voiced else _OVER_FLOOR_DB))
            for block in blocks
        ]

    def _close(self, count: int) -> Iterator[Take]:
        if take := self._take_in(count):
            yield take
            count = (take.end - self._held_start) // BLOCK_SAMPLES
        self._release(count)

    def _take_in(self, count: int) -> Take | None:
        # The floor is known better now than when the take opened, so its edges are found again.
        sounding = np.flatnonzero(self._sounding(self._held[:count]))
        if not len(sounding):
            return None
        first, stop = (
            max(0, int(sounding[0]) - _EDGE_BLOCKS),
            min(count, int(sounding[-1]) + 1 + _EDGE_BLOCKS),
        )
        start = self._held_start + first * BLOCK_SAMPLES
        return Take(start, join([block.samples for block in self._held[first:stop]]))

    def _release(self, count: int) -> None:
        del self._held[:count]
        self._held_start += count * BLOCK_SAMPLES


def in_blocks(chunks: Iterable[Samples]) -> Iterator[Samples]:
    """The same sound, one of the detector's blocks at a time. The last may be short."""
    cutter = BlockCutter()
    for chunk in chunks:
        yield from cutter.feed(chunk)
    if len(cutter.rest):
        yield cutter.rest
