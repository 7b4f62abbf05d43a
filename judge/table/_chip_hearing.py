"""How the chip game is listened to."""

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.games._moves import Elapse
from judge.games.chips._state import Game
from judge.hearing._whisper import Whisper
from judge.table._ears import Ears
from judge.table._hearing import Hearing
from judge.table._shelves import SongbookSoFar
from judge.table._table import Table
from judge.table._voices import Keep, Voices


class ChipHearing(Hearing):
    def __init__(
        self, table: Table[Game], ears: Ears, songs: SongbookSoFar, start: int, keep_voices: Keep | None
    ) -> None:
        self.voices = Voices(table, keep_voices)
        self.listener = _Timekeeper(table, start)

    def use_larger(self, larger: Whisper | None) -> None:
        pass


class _Timekeeper:
    """Runs the clocks of a game that is played by taps."""

    words, is_singer_finishing = "", False

    def __init__(self, table: Table[Game], start: int) -> None:
        self._table, self.position = table, start

    def hear(self, block: Samples) -> None:
        self.position += len(block)
        while (due_s := self._table.game.deadline_s) is not None and due_s <= self.position / SAMPLE_RATE:
            self._table.make(Elapse(at_s=due_s))

    def use_spare_time(self) -> None:
        pass

    def cut(self) -> None:
        pass
