"""What counts as saying the answer, and as giving part of it away."""

import pytest

from judge.ruling._giveaways import find_giveaways
from judge.ruling._guesses import find_answers
from lyric_corpus._words import word_keys


def sureness(answer, text):
    return [found.is_sure for found in find_answers([[answer]], word_keys(text))]


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("knight", "Is it night?"),
        ("flour", "flowers"),
        ("a mouse", "two mice"),
        ("knives", "the knife"),
        ("house", "houses"),
        ("strawberry", "strawberries"),
        ("Brushing your teeth", "oh, brushing my teeth!"),
        ("brushing teeth", "brushing your tooth"),
        ("toothbrush", "tooth brush"),
        ("police man", "policemen"),
        ("ice cream", "I scream"),
        ("salt & pepper", "salt and pepper"),
        ("3 little pigs", "the three little pigs"),
        ("merry-go-round", "merry go round"),
        ("crème brûlée", "creme brulee"),
        ("кошка", "это Кошка"),
    ],
)
def test_a_guess_that_sounds_like_the_answer_counts(answer, text):
    assert sureness(answer, text) == [True]


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("mouse", "house moose mouth mousetrap"),
        ("cat", "category bat cap"),
        ("washing the car", "washing the cat"),
        ("ice cream", "ice cold cream"),
        ("ice cream", "cream"),
        ("bowling", "bowl"),
        ("rose", "row"),
        ("pea", "peace"),
        ("vitamin A", "vitamin"),
        ("кошка", "собака"),
        ("!!!", "anything"),
    ],
)
def test_a_near_miss_does_not(answer, text):
    assert sureness(answer, text) == []


@pytest.mark.parametrize(
    ("answer", "text"), [("riding a bike", "ride your bike"), ("stegosaurus", "stegasaurus")]
)
def test_another_tense_or_a_misspelling_is_a_question(answer, text):
    assert sureness(answer, text) == [False]


def test_a_word_gives_one_answer_at_most():
    found = find_answers(
        [["pig"], ["guinea pig"], ["hare"], ["hair"]], word_keys("a guinea pig, a hare, a pig")
    )
    assert [each.answer for each in found] == [1, 2, 0]


@pytest.mark.parametrize(
    ("answer", "clue", "is_sure"),
    [
        ("Brushing your teeth", "use a brush", True),
        ("Brushing your teeth", "each tooth", True),
        ("Brushing your teeth", "toothpaste", True),
        ("swimming pool", "I swam there", True),
        ("baking", "she baked", True),
        ("rainbow", "after the rain", True),
        ("It", "it", True),
        ("teacher", "they teach", False),
        ("sun", "not a daughter but a son", False),
        ("carpet", "a car", False),
        ("seed", "you can see it grow", False),
        ("Statue of Liberty", "it stands for libberdy", False),
    ],
)
def test_a_content_word_of_the_answer_or_a_form_of_it_gives_it_away(answer, clue, is_sure):
    assert [sure for _, sure in find_giveaways(answer, word_keys(clue))] == [is_sure]


@pytest.mark.parametrize(
    ("answer", "clue"),
    [
        ("Brushing your teeth", "you do it to your mouth"),
        ("The Cat in the Hat", "in the book"),
        ("eye", "I see with it"),
        ("car", "caring about a card"),
        ("mother", "a moth"),
        ("elephant", "not an ant"),
    ],
)
def test_a_fair_clue_gives_nothing_away(answer, clue):
    assert list(find_giveaways(answer, word_keys(clue))) == []
