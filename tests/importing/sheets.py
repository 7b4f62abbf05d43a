"""Reads one song from text."""

from lyric_corpus._cleaning import clean_lyrics
from lyric_corpus.formats._detect import parse


def song(text):
    (found,) = parse(text)
    return found


def sung(text):
    return " / ".join(line for line in clean_lyrics(song(text).lyrics).split("\n") if line)
