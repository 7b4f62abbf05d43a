"""What the chip game learns of its players' voices. The sound is real, and the words are given."""

import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import Take
from judge.games._moves import Answer, Undo
from judge.games._sides import Side
from judge.games.chips._moves import GotIt
from judge.table._chip_voices import ChipVoices
from judge.table._table import Table
from judge.table._takes import KeptTakes
from judge.table._voice_store import VoiceKeeper, stored_voices
from judge.table._voices import KnownVoices, people_of
from tests.chip_game import driver
from tests.players import said

CLUE = "it is small and grey"


class Game(driver.Table):
    def __init__(self, folder, category, **setup):
        super().__init__(category, **setup)
        self.table = Table(self.history, KeptTakes(folder))
        self.voices = ChipVoices(self.table, VoiceKeeper().keep)
        self.voices.adopt(KnownVoices())

    def do(self, *moves, **options):
        self.table.history = super().do(*moves, **options).history
        for each in self.game.played.attempts if self.game.played else ():
            self.table.takes.keep(each.id, Take(round(each.onset_s * SAMPLE_RATE), said("chips_fruit_clue")))
        self.voices.follow()
        return self


def kept():
    return [(voice.name, voice.takes) for voice in stored_voices()]


def test_a_first_clue_is_learned_once_its_turn_is_over_and_an_undo_takes_it_back(tmp_path):
    game = Game(tmp_path, "Motor Mouth").spin().clue(CLUE).clue("and it likes cheese")
    assert kept() == []
    assert game.do(GotIt()) and kept() == [("Ann", 1)]
    assert game.do(Undo()) and kept() == []
    game.do(GotIt()).spin().clue(CLUE).wait(1).do(GotIt()).spin().clue(CLUE).do(GotIt())
    assert kept() == [("Ann", 1), ("Cy", 1)]  # the third team has no names
    assert [each.name for each in game.voices.people if each.takes] == ["Ann", "Cy"]


@pytest.mark.parametrize(("was_ann", "learned"), [(True, [("Ann", 1)]), (False, [])])
def test_doubtful_words_are_learned_only_if_the_table_owns_them(tmp_path, was_ann, learned):
    Game(tmp_path, "Panto-Mime").spin().say(CLUE, "likely").do(Answer(was_ann)).wait(1).do(GotIt())
    assert kept() == learned


def test_a_spoken_voice_never_says_who_sang(tmp_path):
    Game(tmp_path, "7 Words").spin().clue(CLUE).wait(1).do(GotIt())
    lessons, sides = VoiceKeeper().news(["Ann"]).lessons, [Side("Ann")]
    assert people_of(sides, lessons, is_spoken=True)[0].takes and not people_of(sides, lessons)[0].takes
