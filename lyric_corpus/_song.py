"""A song, and when two entries are the same song."""

from dataclasses import dataclass
from functools import lru_cache

from lyric_corpus._names import same_artist, title_key
from lyric_corpus._words import word_keys

# Share of the shorter lyric's three-word runs that the other holds too.
_SAME_LYRIC = 0.5  # enough by itself: a cover may go by another name
_SAME_TITLED_LYRIC = 0.15  # with the same title, a shared chorus is enough
_CHORUS_RUNS = 8  # but a shared phrase is not, however short the songs are

TAUGHT = "taught at the table"  # the source of a line that players accepted


@dataclass(frozen=True)
class Song:
    title: str
    artist: str = ""
    lyrics: str = ""
    year: int | None = None
    source: str = ""
    id: int | None = None  # set once the song is in a songbook


def song_name(song: Song) -> str:
    return f"{song.title}, by {song.artist}" if song.artist else song.title


def same_song(one: Song, other: Song) -> bool:
    """Covers, live versions and duplicates are one song. Different songs with one title are not."""
    if TAUGHT in (one.source, other.source):  # one line proves nothing, so the name that it was given decides
        any_artist = not one.artist or not other.artist or same_artist(one.artist, other.artist)
        return any_artist and title_key(one.title) == title_key(other.title)
    ours, theirs = _runs(one.lyrics), _runs(other.lyrics)
    if not ours or not theirs:
        return one == other
    shared = len(ours & theirs)
    share = _SAME_TITLED_LYRIC if title_key(one.title) == title_key(other.title) else _SAME_LYRIC
    return ours == theirs or shared >= max(_CHORUS_RUNS, share * min(len(ours), len(theirs)))


@lru_cache(maxsize=256)
def _runs(lyrics: str) -> frozenset[tuple[str, str, str]]:
    keys = [key.replace("'", "").removesuffix("g") for key in word_keys(lyrics)]  # lovin' is loving
    return frozenset(zip(keys, keys[1:], keys[2:], strict=False))
