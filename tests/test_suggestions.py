"""The titles are the catalogue's, and the lyrics are made up."""

import random
from dataclasses import replace

import pytest

from judge.ruling._ledger import Ledger
from judge.table._family import is_rude
from judge.table._suggestions import _CONCRETE_WORDS, _IN_MANY_SONGS, Suggestion, suggestions
from lyric_corpus import Song, Songbook, catalogue
from lyric_corpus._pronounce import listed

TWINKLE = Song(
    "Twinkle, Twinkle, Little Star",
    "A Choir",
    "oh the stars and the starlight are whatever\nyeah Penny took my umbrella to the rock-a-thon (banana)",
)
RHAPSODY = Song("Bohemian Rhapsody", "Queen", "nobody ever saw a submarine so very slow as ours")


@pytest.fixture
def book(tmp_path):
    with Songbook(tmp_path / "songbook.sqlite") as book:
        yield book


def hinted(book, **options):
    """Every suggestion with a hint, over many draws."""
    draws = (suggestions(book, random.Random(seed), **options) for seed in range(6))
    return {each for draw in draws for each in draw if each.hint}


def test_a_word_is_concrete_and_not_given_away_by_the_title(book):
    book.add([TWINKLE, RHAPSODY])
    assert hinted(book) == {
        Suggestion("umbrella", "Twinkle, Twinkle, Little Star"),
        Suggestion("submarine", "Bohemian Rhapsody, by Queen"),
    }


def test_a_word_sung_once_late_in_the_song_is_too_hard_to_prove(book):
    book.add([replace(RHAPSODY, lyrics="la " * 40 + "my tractor\nmy piano\nmy piano")])
    assert {each.word for each in hinted(book)} == {"piano"}


def test_unknown_songs_namesakes_and_taught_lines_give_no_hints(book):
    book.add([replace(RHAPSODY, title="Nobody Knows This One"), replace(RHAPSODY, artist="Somebody Else")])
    book.teach("a tractor for all of us", "Jingle Bells")
    assert hinted(book) == set()


def test_a_used_song_is_not_offered_even_if_a_cover_was_sung(book):
    book.add([TWINKLE, RHAPSODY])
    used = Ledger((replace(RHAPSODY, artist="A Cover Band"),))
    assert {each.word for each in hinted(book, used=used)} == {"umbrella"}


@pytest.mark.parametrize(
    "song",
    [
        replace(RHAPSODY, title="Highway to Hell", artist="AC/DC"),
        replace(RHAPSODY, lyrics="that damn submarine is very slow"),
        replace(RHAPSODY, lyrics="that sexy submarine is very slow"),
    ],
)
def test_a_family_is_offered_only_clean_songs(book, song):
    book.add([song])
    assert hinted(book) == set()
    assert {each.word for each in hinted(book, family=False)} == {"submarine"}


@pytest.mark.parametrize("songs", [[], [replace(RHAPSODY, lyrics="we put the moon away for now")]])
@pytest.mark.parametrize("count", [0, 1, 5, len(_IN_MANY_SONGS)])
def test_common_words_make_up_for_a_small_songbook(book, songs, count):
    book.add(songs)
    offered = suggestions(book, random.Random(0), count)
    assert len(offered) == len({each.word for each in offered}) == count
    assert sum(bool(each.hint) for each in offered) == min(count, len(songs))


def test_draws_vary_repeat_with_their_seed_and_favour_the_best_known(book):
    songs = [*catalogue()[:30], *catalogue()[-30:]]
    words = sorted(_CONCRETE_WORDS)
    book.add(replace(song, lyrics=f"{word} " * 5) for song, word in zip(songs, words, strict=False))
    draws = [suggestions(book, random.Random(seed)) for seed in range(10)]
    offered = [each.word for draw in draws for each in draw]
    assert draws[0] == suggestions(book, random.Random(0))
    assert len(set(offered)) > 15
    assert sum(word in words[:30] for word in offered) >= 45


def test_every_word_on_offer_is_clean_and_in_the_dictionary():
    assert [word for word in (*_CONCRETE_WORDS, *_IN_MANY_SONGS) if is_rude(word) or not listed(word)] == []
