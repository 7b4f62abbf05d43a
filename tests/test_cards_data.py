"""The deck's shape, and that each card says what the game does with it."""

import re
from collections import Counter
from typing import get_args

import pytest

from judge.games.songs._cards import Sung, deck
from judge.table._family import is_rude
from lyric_corpus._pronounce import listed, sound_alike
from lyric_corpus._words import word_keys

VOTED = {"request", "dare"}
WORD_COUNTS = dict.fromkeys(set(get_args(Sung)) - VOTED, (1, 1)) | {"two_words": (2, 2), "theme": (15, 40)}
EVERYDAY_WORDS = [
    "i",
    "be",
    "to",
    "for",
    "you",
    "so",
    "no",
    "see",
    "we",
    "our",
    "by",
    "would",
    "there",
    "may",
]

each_card = pytest.mark.parametrize("card", deck(), ids=lambda card: card.title)


def numbers(pattern, text):
    return {int(number) for number in re.findall(pattern, text)}


def test_no_two_cards_share_a_title_or_a_text():
    assert len(deck()) == len({card.title for card in deck()}) == len({card.text for card in deck()})


def test_most_cards_are_sung_and_no_kind_crowds_the_deck():
    assert sum(card.is_sung for card in deck()) >= 30
    assert max(Counter(card.kind for card in deck()).values()) <= 8


@each_card
def test_a_card_is_short_and_safe_to_read_near_the_microphone(card):
    assert 1 <= len(card.title.split()) <= 4
    assert card.title[-1].isalnum(), "a full stop is put after it"
    assert len(card.text.split()) <= 22
    spoken = f"{card.title}. {card.text} {card.question}"
    assert not re.search(r"judge|trigger|word is", spoken, re.IGNORECASE)
    assert not is_rude(" ".join([spoken, *card.words]))


@each_card
def test_a_card_states_its_own_steps_and_seconds(card):
    back = {card.back, card.forward if card.kind == "steal" else 0} - {0}
    assert numbers(r"forward (\d+)", card.text) == {card.forward} - {0}
    assert numbers(r"(?:back|reverse) (\d+)", card.text) == back
    assert numbers(r"(\d+) seconds", card.text) == {card.seconds} - {0}
    assert not (card.back and "costs nothing" in card.text)


@each_card
def test_a_card_has_the_fields_that_its_kind_uses(card):
    can_be_lost = card.is_sung or card.kind == "dare"
    assert card.forward in (range(2, 7) if can_be_lost or card.kind == "underdog" else [0])
    assert card.back in (range(4) if can_be_lost else [0])
    assert card.question.endswith("?") if card.kind in VOTED else not card.question
    if card.kind in ("sprint", "short_clock"):
        assert 5 <= card.seconds <= 10
    elif not card.is_sung:
        assert not card.seconds
    assert card.is_kept == card.text.startswith("Keep this. Play it as Tunesmith, before calling a word")


@each_card
def test_a_card_wants_the_words_that_it_names(card):
    least, most = WORD_COUNTS.get(card.kind, (0, 0))
    assert least <= len(set(card.words)) == len(card.words) <= most
    assert [word for word in card.words if word_keys(word) != [word] or not listed(word)] == []
    if card.kind == "theme":
        assert [word for word in card.words if any(sound_alike(word, each) for each in EVERYDAY_WORDS)] == []
    else:
        assert re.findall("“(.*?)”", card.text.lower()) == list(card.words)
