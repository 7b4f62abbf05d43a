"""Turns of the chip game, heard by real Whisper. Cori gives the clues, and John guesses."""

import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import Take
from judge.games._moves import Pause
from judge.games.chips._moves import Hear, Spin, Timers
from judge.games.chips._said import Said, Spoken
from judge.hearing._clauses import tokens_of
from judge.hearing._grammar import read
from judge.hearing._orders import CHIP_MENU, Menu
from judge.table._clue_giver import ClueGiver
from judge.table._guess_reader import GuessReader
from judge.table._pipeline import Pipeline
from judge.table._table import Table
from judge.table._takes import KeptTakes
from tests.chip_game import driver
from tests.chip_game.driver import PETS, thing
from tests.players import said
from tests.sounds import scene

PENGUIN = thing("Penguin")
MOON = thing("The Moon in Yellow Socks")


def spoken(words):
    return [Spoken(word, place, place + 1) for place, word in enumerate(words.split())]


@pytest.fixture
def turn(ears, songbook, tmp_path):
    class Turn:
        """A recording of one turn. Unless it begins with "Judge, go", a tap spins the timer."""

        def __init__(self, category, item, *parts, chunk=4000, tap=True, spin_s=20):
            timers = Timers(least_spin_seconds=spin_s, most_spin_seconds=spin_s)
            history = driver.Table(category, item, attended=False, timers=timers).history
            self.moves, self.events = [], []
            self.table = Table(history, KeptTakes(tmp_path / "takes"), self.moves.append)
            self.table.watchers.append(lambda update: self.events.extend(update.events))
            self.pipeline = Pipeline(self.table, ears, songbook)
            if tap:
                self.pipeline.give(Spin())
            sound = scene(1.5, *parts, 1.0)
            for start in range(0, len(sound), chunk):
                for block in self.pipeline.blocks(sound[start : start + chunk]):
                    self.pipeline.hear(block)
            self.reasons = [event.ruling.reason for event in self.events if event.ruling]
            self.winners = [event.side for event in self.events if event.type == "chips_won"]
            self.heard = [each for move in self.moves if isinstance(move, Hear) for each in move.said]

    return Turn


def test_go_is_an_order_in_the_chip_game_alone():
    def meant(text, menu):
        return [each.text for each in read(tokens_of(text), menu) if each.body_likeness == 1]

    assert meant("Judge, go.", CHIP_MENU) == ["go"]
    assert meant("Judge, go.", Menu()) == []
    assert meant("The word is moon.", CHIP_MENU) == meant("Judge, seven.", CHIP_MENU) == []


def test_a_fair_clue_and_a_right_guess_win_the_chips_at_any_chunk_size(turn):
    parts = said("judge_go"), 0.5, said("clue_fair"), said("guess_parrot"), said("guess_penguin")
    played, again = (turn("Motor Mouth", PENGUIN, *parts, chunk=size, tap=False) for size in (4000, 777))
    assert (played.reasons, played.winners) == (["ok"], ["Reds"])
    assert (played.heard[0].by_giver, played.heard[-1].by_giver) == ("yes", "no")
    assert played.moves == again.moves
    winning = next(event.attempt for event in played.events if event.ruling)
    assert played.table.takes.of(winning).end / SAMPLE_RATE > played.heard[-1].words[-1].start_s


def test_a_clue_that_holds_the_answer_is_a_foul_and_the_guess_after_it_is_a_steal(turn):
    played = turn(
        "Motor Mouth", PENGUIN, said("judge_go"), 0.5, said("clue_slip"), 1, said("guess_penguin"), tap=False
    )
    assert (played.reasons, played.winners) == (["foul", "ok"], ["Greens"])


def test_with_no_voice_to_go_by_the_first_long_speaker_gives_the_clues(turn):
    assert turn("7 Words", PENGUIN, said("clue_fair")).reasons == ["foul"]
    assert turn("Motor Mouth", PENGUIN, said("guess_penguin")).winners == ["Reds"]


def test_the_answer_in_the_voice_that_said_go_is_a_question_and_never_a_foul(turn):
    played = turn("Panto-Mime", PENGUIN, said("judge_go_john"), 0.5, said("guess_penguin"), 7.0, tap=False)
    assert (played.reasons, played.winners) == (["unsure", "ok"], ["Reds"])


@pytest.mark.parametrize(
    ("words", "is_a_guess"),
    [
        ("I know it's a penguin", True),
        ("Oh it must be a penguin", True),
        ("I bet that's a penguin", True),
        ("It waddles just like a penguin", False),
    ],
)
def test_the_way_that_guesses_begin_tells_them_from_clues(words, is_a_guess):
    turn = driver.Table("Motor Mouth", PENGUIN).history.game.turn
    by_giver = ClueGiver().place(turn, Said.of(spoken(words), "no", PENGUIN, "Motor Mouth"), None, [])
    assert (by_giver == "no") == is_a_guess


def test_a_near_miss_wins_nothing(turn):
    played = turn("Panto-Mime", thing("Carrot"), said("guess_parrot"), 7.0)
    assert "parrot" in played.heard[0].text.lower()
    assert played.winners == []


def test_a_big_question_is_ticked_off(turn):
    played = turn("Big Question", PETS, said("guess_pets"), 7.0)  # time for a question's default
    assert [guess.answer for each in played.heard for guess in each.guesses] == [0, 2, 3]
    assert (len(played.reasons), played.winners) == (3, ["Reds"])


def test_a_word_that_may_have_been_the_answer_may_have_given_it_away(turn):
    played = turn("Motor Mouth", thing("Hamster"), said("guess_pets"))  # Whisper base writes "hand stir"
    assert played.heard[-1].giveaways


def test_the_sound_lifts_only_unwritten_words_that_are_in_it(ears):
    speech = ears.for_guesses().hear(Take(0, scene(0.3, said("guess_pets"), 0.3)))
    assert [word.timed.key for word in speech.words[-4:]] == ["a", "rabbit", "a", "hamster"]

    def lift(instead):
        return speech.fit(range(len(speech.words) - 4, len(speech.words)), instead).lift

    assert lift("a rabbit, a hand stir") > 8
    assert lift("a rabbit, a lobster") < 3
    assert lift("rabbit hamster") == 0


@pytest.mark.parametrize(
    ("words", "sureness"),
    [
        ("the moon is wearing yellow socks", ["yes"]),
        ("moon is sharing yellow socks", ["likely"]),
        ("is wearing yellow socks", ["maybe"]),
        ("wearing yellow socks", []),
    ],
)
def test_a_line_needs_five_words_and_a_misheard_one_makes_a_question(ears, songbook, words, sureness):
    turn = driver.Table("Hum Along", MOON).history.game.turn
    guesses = GuessReader(ears.for_guesses(), songbook).said(spoken(words), turn).guesses
    assert [each.sureness for each in guesses] == sureness


def test_humming_is_no_word_and_a_line_of_the_song_wins(turn):
    played = turn("Hum Along", MOON, said("judge_go"), 0.5, "hum", 0.5, "five_words", tap=False)
    assert (played.reasons, played.winners) == (["ok"], ["Reds"])
    assert played.heard[0].onset_s > 7


def test_a_line_of_another_song_does_not(turn):
    played = turn("Hum Along", thing("Pancakes for the Moon"), "spoken")
    assert played.heard
    assert played.winners == []


def test_a_guess_that_began_before_the_buzzer_counts_though_it_halts(turn):
    played = turn("Panto-Mime", thing("Eiffel Tower"), said("guess_halting"), 2.0, spin_s=2)
    assert played.heard[-1].words[-1].start_s > 2
    assert played.winners == ["Reds"]
    assert "time_up" not in [event.type for event in played.events]


def test_an_order_from_the_clue_giver_is_no_foul(turn):
    played = turn("Panto-Mime", PENGUIN, said("judge_go"), 0.5, said("judge_pause"), tap=False)
    assert [type(move) for move in played.moves] == [Spin, Pause]
