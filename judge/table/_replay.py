"""Runs a recording, or a recorded game, through the pipeline as fast as it goes."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from judge._errors import InputError
from judge.audio._chunks import Samples
from judge.audio._clip import stream_clip
from judge.audio._takes import BLOCK_SAMPLES
from judge.games._moves import TakeDefaults
from judge.table._ears import Ears
from judge.table._either_game import Game, Setup
from judge.table._kinds import begin
from judge.table._pipeline import Pipeline
from judge.table._record import Input, Recorded, Sitting, read_sittings
from judge.table._saved_game import LOG, fold, read_log
from judge.table._table import Table, Update
from judge.table._takes import KeptTakes
from judge.table._voices import KnownVoices
from lyric_corpus import Songbook

Watcher = Callable[[Update], None]

_WAV_HEADER_BYTES = 44


def replay_sound(
    sound: Iterable[Samples],
    setup: Setup,
    ears: Ears,
    songbook: Songbook,
    watcher: Watcher,
    *,
    by_voice: bool = True,
) -> int:
    """Gives the number of samples heard. Silence makes up the last block."""
    with TemporaryDirectory() as scratch:
        table = Table(begin(setup), KeptTakes(Path(scratch)), watchers=[watcher])
        table.show(Update(table.game, table.history.events))
        pipeline = Pipeline(table, ears, songbook)
        if by_voice:
            pipeline.give(KnownVoices())
        _run(pipeline, chain(sound, [np.zeros(BLOCK_SAMPLES - 1, np.float32)]), ())
        pipeline.give(TakeDefaults())
        return pipeline.position


class RecordedGame:
    """The folder that --record saved. Its moves are not copied from the log: the sound is heard anew."""

    def __init__(self, folder: Path) -> None:
        self.sittings = read_sittings(folder)
        if not self.sittings:
            raise InputError(f"{folder} holds no recorded game. Give a recording, or a folder from --record.")
        for recorded in self.sittings:
            _sound_of(recorded)  # a missing file is told before any event
        self.setup, moves = read_log(folder / LOG)
        self._unrecorded = fold(self.setup, moves[: self.sittings[0].sitting.moves_before], folder / LOG)

    def replay(self, ears_for: Callable[[Sitting], Ears], songbook: Songbook, watcher: Watcher) -> None:
        """A game may have been resumed with another model."""
        history, story = self._unrecorded
        with TemporaryDirectory() as scratch:
            table = Table(history, KeptTakes(Path(scratch)), watchers=[watcher])
            table.show(Update(table.game, story))
            for recorded, following in zip_longest(self.sittings, self.sittings[1:]):
                _replay_sitting(table, recorded, following, ears_for(recorded.sitting), songbook)


class _StoppedError(Exception):
    """The judge was stopped here, with sound that it had recorded and not yet ruled on."""


def _replay_sitting(
    table: Table[Game], recorded: Recorded, following: Recorded | None, ears: Ears, songbook: Songbook
) -> None:
    pipeline = Pipeline(table, ears, songbook, recorded.sitting.start)
    left = following.sitting.moves_before - recorded.sitting.moves_before if following else None

    def count(_move: object) -> None:
        nonlocal left
        if left is not None and (left := left - 1) < 0:
            raise _StoppedError

    table.save = count
    with suppress(_StoppedError):
        _run(pipeline, _sound_of(recorded), recorded.inputs)


def _sound_of(recorded: Recorded) -> Iterable[Samples]:
    is_silent = recorded.sound.is_file() and recorded.sound.stat().st_size <= _WAV_HEADER_BYTES
    return () if is_silent else stream_clip(recorded.sound)


def _run(pipeline: Pipeline, sound: Iterable[Samples], inputs: Sequence[tuple[int, Input]]) -> None:
    waiting = deque(inputs)
    for block in (block for chunk in sound for block in pipeline.blocks(chunk)):
        while waiting and waiting[0][0] <= pipeline.position:
            pipeline.give(waiting.popleft()[1])
        pipeline.hear(block)
    for _, given in waiting:
        pipeline.give(given)
