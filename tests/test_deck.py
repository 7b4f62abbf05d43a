"""The built-in deck: its shape, and whether a family can play it by ear."""

import csv
from collections import Counter
from importlib.resources import files
from typing import get_args

import pytest

from judge.games.chips._deck import COLOURS, Category
from judge.table._deck_file import built_in_deck
from judge.table._family import is_rude
from lyric_corpus._catalogue import listed_as
from lyric_corpus._names import title_key
from lyric_corpus._pronounce import listed, sound_of_all
from lyric_corpus._words import word_keys

TABLE_TALK = """a about again all and are be been but can come could do don't for four get go good got guess
have he here hey hi how hurry I is it judge know like made maybe me more next no not now oh okay on one or
out pass quick right say see she so sorry stop sure that the there thing think this three time to two um up
wait we well what where which who why will would yeah yes you"""


def items(*categories):
    chips = [chip for chip in built_in_deck() if not categories or chip.category in categories]
    return [item for chip in chips for item in chip.items]


def ways(item):
    return [way for answer in item.answers for way in answer]


def sound(way):
    return sound_of_all(word_keys(way))


def is_in_dictionary(answer):
    return any(all(map(listed, word_keys(way))) for way in answer)


def test_there_are_forty_chips_of_eight_items_and_each_category_has_the_same_points():
    deck = built_in_deck()
    assert [len(chip.items) for chip in deck] == [len(COLOURS)] * 40
    for category in get_args(Category):
        assert [chip.points for chip in deck if chip.category == category] == [1, 1, 2, 2, 3, 3, 4, 5]


def test_no_item_comes_twice():
    guessed = items("Panto-Mime", "Motor Mouth", "7 Words", "Hum Along")
    counts = Counter(title_key(item.prompt) for item in items("Big Question"))
    counts.update(key for item in guessed for key in set(map(title_key, ways(item))))
    assert [key for key, count in counts.items() if count > 1] == []


def test_the_reader_finds_no_answer_listed_twice():
    rows = csv.DictReader((files("judge.table") / "deck.csv").read_text("utf-8").splitlines())
    written = [row["Answers"].count(";") + 1 for row in rows if row["Category"] == "Big Question"]
    assert [len(item.answers) for item in items("Big Question")] == written


def test_every_tune_is_in_the_catalogue():
    assert [item.prompt for item in items("Hum Along") if not listed_as(item.prompt)] == []


def test_the_family_setting_would_mask_nothing():
    assert [text for item in items() for text in (item.prompt, *ways(item)) if is_rude(text)] == []


def test_the_pronouncing_dictionary_is_enough_to_win_every_item():
    for item in items():
        known = sum(map(is_in_dictionary, item.answers))
        assert known >= max(item.needed, len(item.answers) / 2), item.prompt


def test_no_two_answers_to_a_big_question_sound_the_same():
    for item in items("Big Question"):
        counts = Counter(each for answer in item.answers for each in set(map(sound, answer)))
        assert [way for way in ways(item) if counts[sound(way)] > 1] == [], item.prompt


def test_reading_a_big_question_aloud_answers_none_of_it():
    for item in items("Big Question"):
        asked = f" {' '.join(word_keys(item.prompt))} "
        assert [way for way in ways(item) if f" {' '.join(word_keys(way))} " in asked] == [], item.prompt


def test_no_answer_sounds_like_table_talk():
    talk = {each for word in word_keys(TABLE_TALK) for each in listed(word)}
    assert [way for item in items() for way in ways(item) if sound(way) in talk] == []


@pytest.mark.parametrize(
    ("subject", "size"),
    [
        ("planets", 8),
        ("dwarfs", 7),
        ("zodiac", 12),
        ("states of the USA", 50),
        ("countries in Africa", 54),
        ("countries in South America", 12),
    ],
)
def test_a_closed_list_is_complete(subject, size):
    assert [len(item.answers) for item in items("Big Question") if subject in item.prompt] == [size]
