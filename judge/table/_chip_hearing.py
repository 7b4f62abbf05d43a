"""How the chip game is listened to."""

from judge.games.chips._state import Game
from judge.hearing._whisper import Whisper
from judge.ruling._guesses import find_answers
from judge.table._chip_listener import ChipListener
from judge.table._chip_voices import ChipVoices
from judge.table._ears import Ears
from judge.table._hearing import Hearing
from judge.table._shelves import SongbookSoFar
from judge.table._table import Table
from judge.table._voices import Keep


class ChipHearing(Hearing):
    def __init__(
        self, table: Table[Game], ears: Ears, songs: SongbookSoFar, start: int, keep_voices: Keep | None
    ) -> None:
        self._ear, self._order_ear = ears.for_guesses(), ears.for_orders()
        self.voices = ChipVoices(table, keep_voices)
        self.listener = ChipListener(table, self._ear, self._order_ear, songs, self.voices, start)
        find_answers([["hello"]], ["hello"])  # loads the dictionary, so that the first guess does not wait

    def use_larger(self, larger: Whisper | None) -> None:
        self._ear.larger = self._order_ear.larger = larger
