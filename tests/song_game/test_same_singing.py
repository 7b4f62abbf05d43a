"""Telling songs apart where the songbook lacks one or both."""

import pytest

from judge.ruling._ledger import same_singing
from lyric_corpus import Song
from tests.fake_whisper import OPENING, SONGS

LLAMAS = "purple llamas juggle jelly under the moon"
KITE = SONGS[0]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((None, LLAMAS), (None, "Purple lamas jungle jelly, under the moon!"), True),
        ((None, LLAMAS), (None, "llamas juggle jelly under the"), True),
        ((None, LLAMAS), (None, "seven sailors whistle softly under the moon"), False),
        ((None, LLAMAS), (None, "the moon"), False),
        ((None, ""), (None, ""), False),
        ((None, "we loved the sunshine on the pier"), (KITE, OPENING), True),
        ((None, LLAMAS), (KITE, OPENING), False),
        ((Song("Llama Jam"), LLAMAS), (Song("The Llama Jam (Live)"), "quite another verse of it"), True),
        ((Song("Llama Jam"), LLAMAS), (Song("Sailor Jam"), "quite another verse of it"), False),
        ((Song("harbour kite"), LLAMAS), (KITE, OPENING), True),
    ],
)
def test_two_takes_are_one_song_by_their_words_or_their_names(one, other, same):
    assert same_singing(*one, *other) == same_singing(*other, *one) == same
