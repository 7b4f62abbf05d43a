"""Sound and taps in, moves out. A microphone, a recording and a recorded game all go through here."""

from collections.abc import Iterator
from dataclasses import replace

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._takes import BlockCutter
from judge.audio._wav import quantised
from judge.games import _moves as moves
from judge.table._ears import Ears
from judge.table._either_game import Game
from judge.table._kinds import kind_of
from judge.table._record import Conditions, Input, Recorder
from judge.table._shelves import SongbookSoFar
from judge.table._table import Table
from judge.table._voices import Keep, KnownVoices
from lyric_corpus import Songbook, SongbookError

_STOP_THE_CLOCK = (moves.Pause, moves.Challenge, moves.TakeDefaults)


class Pipeline:
    """It works in whole blocks, and takes taps between them, so the same input gives the same moves."""

    def __init__(
        self,
        table: Table[Game],
        ears: Ears,
        songbook: Songbook,
        start: int = 0,
        recorder: Recorder | None = None,
        keep_voices: Keep | None = None,
    ) -> None:
        self.table = table
        self._ears, self._recorder = ears, recorder
        self._songs = SongbookSoFar(songbook)
        self._hearing = kind_of(table.game.setup).hearing(table, ears, self._songs, start, keep_voices)
        self._listener, self.voices = self._hearing.listener, self._hearing.voices
        self._cutter = BlockCutter()

    @property
    def position(self) -> int:
        """How much of the game's sound has been heard."""
        return self._listener.position

    @property
    def words(self) -> str:
        """What is being sung or said just now."""
        return self._listener.words

    @property
    def is_singer_finishing(self) -> bool:
        return self._listener.is_singer_finishing

    def use_spare_time(self) -> None:
        self._listener.use_spare_time()

    def blocks(self, chunk: Samples) -> Iterator[Samples]:
        """What `hear` takes. They are rounded as a recording of them would be."""
        return map(quantised, self._cutter.feed(chunk))

    def hear(self, block: Samples) -> None:
        if self._recorder:
            self._recorder.hear(block)
        self._listener.hear(block)
        self._hearing.follow()

    def give(self, given: Input) -> None:
        if self._recorder:
            self._recorder.note(self.position, given)
        if isinstance(given, Conditions):
            self._adopt(given)
            return
        if isinstance(given, KnownVoices):
            self.voices.adopt(given)
            return
        if isinstance(given, _STOP_THE_CLOCK) and self.table.allows(given):
            self._listener.cut()
        self.table.make(replace(self._hearing.with_evidence(given), at_s=self.position / SAMPLE_RATE))
        self._hearing.follow()

    def conditions(self) -> Conditions:
        """As they are now."""
        song = self._songs.songbook._newest()
        return Conditions((song.id or 0, song.title) if song else None, self._ears.larger is not None)

    def _adopt(self, conditions: Conditions) -> None:
        self._hearing.use_larger(self._ears.larger if conditions.has_larger_model else None)
        song_id, title = conditions.newest_song or (0, "")
        try:
            is_same_book = not song_id or self._songs.songbook.get(song_id).title == title
        except SongbookError:  # removed since, as a taught line is by an undo
            is_same_book = self._songs.newest_id is not None
        self._songs.newest_id = song_id if is_same_book else None
