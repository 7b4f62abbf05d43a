"""One game, played live: its table, its pipeline, its voice and its files."""

import math
import queue
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._live import LiveSource
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.games.songs._state import Over
from judge.table._announcer import Announcer
from judge.table._ears import Ears
from judge.table._pipeline import Pipeline
from judge.table._record import Conditions, Recorder, Sitting
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from judge.table._table import Table, Update
from judge.table._takes import KeptTakes
from judge.table._teacher import Teacher
from lyric_corpus import Songbook

_LOOK_EVERY = SAMPLE_RATE  # at the songbook and the models, for what has arrived


class LiveGame:
    """`tap` is for any thread. The rest belongs to the one that reads the source."""

    def __init__(
        self,
        game: SavedGame | moves.Setup,
        source: LiveSource,
        heard: int,
        *,
        ears: Ears,
        songbook: Songbook,
        settings: Callable[[], Settings],
        record: bool,
    ) -> None:
        """A bare `Setup` is practice, and is not saved. `heard` is how much of the source came before."""
        self._source = source
        self._closing = ExitStack()
        self.saved = game if isinstance(game, SavedGame) else None
        self.table = self._lay_table(game, songbook)
        start = math.ceil(self.table.game.now_s) * SAMPLE_RATE
        self._ahead_s = (start - heard) / SAMPLE_RATE
        self._taps: queue.SimpleQueue[tuple[float, moves.Move]] = queue.SimpleQueue()
        self._due: deque[tuple[float, moves.Move]] = deque()
        self._conditions: Conditions | None = None
        self._paused_for_microphone = False
        self.has_heard_it_all = False  # of a recording

        recorder = None
        if self.saved and (record or self.saved.is_recorded):
            recorder = Recorder(
                self.saved.folder, Sitting(start, self.saved.move_count, ears.engine, ears.model)
            )
            self._closing.callback(recorder.close)
        self._pipeline = Pipeline(self.table, ears, songbook, start, recorder)
        self.announcer = Announcer(self.table, source, self.now_s, settings, self.tap)
        self._closing.callback(self.announcer.close)

    def now_s(self) -> float:
        """The live position in the game's sound."""
        return self._source.now_s + self._ahead_s

    def tap(self, move: moves.Move) -> None:
        self._taps.put((self.now_s(), move))

    def open(self, watcher: Callable[[Update], None], *, attended: bool) -> None:
        story = self.saved.story if self.saved else self.table.history.events
        watcher(Update(self.table.game, story))
        self.announcer.watch(Update(self.table.game, story[-1:]))
        self.table.watchers += [watcher, self.announcer.watch]
        self._look_around()
        if self.saved and (self.saved.move_count or self.table.game.attended != attended):
            self._pipeline.give(moves.Reopen(attended))

    def hear(self, chunk: Samples) -> None:
        self._mind_the_source()
        for block in self._pipeline.blocks(chunk):
            self._pipeline.hear(block)
            if self._pipeline.position % _LOOK_EVERY == 0:
                self._look_around()
            self._make_taps()

    def close(self) -> None:
        self._closing.close()

    def _lay_table(self, game: SavedGame | moves.Setup, songbook: Songbook) -> Table:
        if isinstance(game, moves.Setup):
            return Table(
                History.begin(game), KeptTakes(Path(self._closing.enter_context(TemporaryDirectory())))
            )
        table = Table(game.history, game.takes, game.append, [Teacher(songbook, game.history.game).watch])
        self._closing.callback(lambda: game.close(finished=isinstance(table.game.phase, Over)))
        return table

    def _make_taps(self) -> None:
        """Each waits until the sound before it has been heard."""
        while not self._taps.empty():
            self._due.append(self._taps.get())
        while self._due and self._due[0][0] * SAMPLE_RATE <= self._pipeline.position:
            self._pipeline.give(self._due.popleft()[1])

    def _look_around(self) -> None:
        if (conditions := self._pipeline.conditions()) != self._conditions:
            self._conditions = conditions
            self._pipeline.give(conditions)

    def _mind_the_source(self) -> None:
        source, game = self._source, self.table.game
        if not source.is_connected and not game.is_paused and not self._paused_for_microphone:
            self._paused_for_microphone = True
            self._pipeline.give(moves.Pause())
            self.table.answer("The microphone has gone. Plug it in again, and I'll go on.")
        elif source.is_connected and self._paused_for_microphone:
            self._paused_for_microphone = False
            if game.is_paused:
                self._pipeline.give(moves.Resume())
        if source.ended_s is not None and not self.has_heard_it_all:
            self._pipeline.give(moves.TakeDefaults())
            self.has_heard_it_all = True
