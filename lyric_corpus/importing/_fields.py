"""Which of a table's columns, or of a JSON object's names, holds what."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lyric_corpus._textfile import UnreadableTextError
from lyric_corpus.formats._parts import letters

# Names are compared without case, spaces or punctuation. Each space here starts a less likely rank, and
# the names within a rank, between slashes, are as likely as each other.
_TITLE = "title song trackname sname songname songtitle tracktitle name track"
_ARTIST = (
    "artist trackartist artistname artistnames artists primaryartist singer performer band bandname author"
)
_LYRICS = (
    "lyrics/lyric/text/songlyrics/songtext plainlyrics syncedlyrics/lrc * words/content/verses/lines"
    " stanzas/sections line"
)
_YEAR = "year releaseyear releasedate"
_ANY_OTHER_LYRICS = "*"  # such as clean_lyrics and lyrics_en
_ABOUT_LYRICS = re.compile(
    r"lyricist|lyrical|^(?:has|is|num|n)lyric|(?:edat|by|count|id|language|len|length|link|owner|path"
    r"|source|state|status|url|verified)$"
)
_LINE_NUMBERS = {"line", "lineno", "linenum", "linenumber", "songline"}
_MOST_COLUMNS_NAMED = 12
_MOST_NAME_SHOWN = 40

Ranks = tuple[tuple[int, ...], ...]


class Fields(NamedTuple):
    """Positions among the names, the likeliest first."""

    title: tuple[int, ...]
    artist: tuple[int, ...]
    lyrics: Ranks
    year: tuple[int, ...]
    source: tuple[int, ...]
    is_line_by_line: bool  # a row for each line of a song


@lru_cache(maxsize=8)  # every record in a file tends to have the same names
def find_fields(names: tuple[str, ...]) -> Fields:
    keys = [letters(name) for name in names]
    lyric_keys = [_ANY_OTHER_LYRICS if _is_other_lyrics(key) else key for key in keys]
    return Fields(
        title=sum(_ranks(keys, _TITLE), ()),
        artist=sum(_ranks(keys, _ARTIST), ()),
        lyrics=_ranks(lyric_keys, _LYRICS),
        year=sum(_ranks(keys, _YEAR), ()),
        source=sum(_ranks(keys, "source"), ()),
        is_line_by_line=not _LINE_NUMBERS.isdisjoint(keys),
    )


def ambiguous(kind: str, names: Sequence[str]) -> UnreadableTextError:
    return UnreadableTextError(
        f"is ambiguous: the lyrics could be in any of the {kind}s {listed(names)}. "
        f'Name the right {kind} "lyrics", and rename or remove the rest'
    )


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(f'"{name.strip()[:_MOST_NAME_SHOWN]}"' for name in names[:_MOST_COLUMNS_NAMED])
    return f"{shown} and more" if len(names) > _MOST_COLUMNS_NAMED else shown


def _is_other_lyrics(key: str) -> bool:
    is_short = len(key) <= len("translated_lyrics_en")
    is_known = key in _LYRICS.replace("/", " ").split()
    return "lyric" in key and is_short and not is_known and not _ABOUT_LYRICS.search(key)


def _ranks(keys: list[str], wanted: str) -> Ranks:
    ranks = (rank.split("/") for rank in wanted.split())
    found = (tuple(place for place, key in enumerate(keys) if key in rank) for rank in ranks)
    return tuple(filter(None, found))
