"""The songs that may not be sung again."""

from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from lyric_corpus._names import title_key
from lyric_corpus._pronounce import sound_of_all
from lyric_corpus._song import Song, same_song
from lyric_corpus._words import word_keys

_SAME_LINE = 80  # likeness by sound: Whisper hears one line this alike twice, and two lines seldom so
_LEAST_SOUNDS = 12  # fewer are like something in any song
_SAME_AS_LYRIC = 90  # a whole lyric holds more near misses than a line


@dataclass(frozen=True)
class Ledger:
    used: tuple[Song, ...] = ()

    def __contains__(self, song: Song) -> bool:
        """A cover, a live version or a duplicate of a used song is used too."""
        return any(same_song(song, used) for used in self.used)


def same_singing(song: Song | None, words: str, other_song: Song | None, other_words: str) -> bool:
    """Whether two takes are of one song. Where the songbook lacks it, the words are all there is to go by."""
    if song and other_song and song.lyrics and other_song.lyrics:
        return same_song(song, other_song)
    if song and other_song and title_key(song.title) == title_key(other_song.title):
        return True
    lyrics = "".join(each.lyrics for each in (song, other_song) if each)
    unknown = other_words if song and song.lyrics else words
    return _are_alike(words, other_words, _SAME_LINE) or _are_alike(unknown, lyrics, _SAME_AS_LYRIC)


def _are_alike(one: str, other: str, least: float) -> bool:
    ours, theirs = _sounds(one), _sounds(other)
    return min(len(ours), len(theirs)) >= _LEAST_SOUNDS and fuzz.partial_ratio(ours, theirs) >= least


@lru_cache(maxsize=256)
def _sounds(text: str) -> str:
    return sound_of_all(word_keys(text))
