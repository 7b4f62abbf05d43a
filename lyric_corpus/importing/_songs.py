"""Makes clean songs out of what a sheet, a table's row or an audio tag holds."""

import math
import re
from dataclasses import replace
from typing import Any

from lyric_corpus._cleaning import clean_lyrics, clean_name
from lyric_corpus._song import Song
from lyric_corpus._textfile import UnreadableTextError
from lyric_corpus.formats._detect import is_marked_up, parse
from lyric_corpus.formats._parts import letters
from lyric_corpus.importing._fields import find_fields
from lyric_corpus.importing._limits import MOST_LYRIC_CHARACTERS, MOST_NAME_CHARACTERS
from lyric_corpus.importing._names import names_of_file
from lyric_corpus.importing._skipped import NoSongError

_LETTER = re.compile(r"[^\W_]")
_YEAR = re.compile(r"\b[0-9]{4}\b")
_TIMESTAMP = re.compile(r"\[\d{1,3}:\d")
_NO_LYRICS = {"na", "n/a", "#n/a", "nan", "none", "null", "instrumental"}  # as data sets write it
# A list as pandas writes it into a cell: ['first line', "it's the second"]
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_LIST = re.compile(rf"\[(?:(?:{_QUOTED.pattern})(?:, ?)?+)++\]")
_MOST_LIST_DEPTH = 4
_PART = re.compile(r"(?:verse|stanza|(?:pre)?chorus|refrain|bridge|intro|outro|[vcb])?[0-9]*")


def finished(song: Song) -> Song:
    """The last step for every song, whatever it was read from."""
    for field, text, most in (
        ("title", song.title, MOST_NAME_CHARACTERS),
        ("artist", song.artist, MOST_NAME_CHARACTERS),
        ("lyrics", song.lyrics, MOST_LYRIC_CHARACTERS),
    ):
        if len(text) > most:
            raise UnreadableTextError(f'has over {most:,} characters of "{field}", too many for one song')
    title, lyrics = clean_name(song.title), clean_lyrics(song.lyrics)
    if not _LETTER.search(lyrics):
        raise NoSongError('has no "lyrics"')
    if not title:
        raise UnreadableTextError('has no "title". Give the song one')
    source = clean_name(song.source[:MOST_NAME_CHARACTERS])
    return Song(title, clean_name(song.artist), lyrics, song.year, source)


def named_by_file(song: Song, file_name: str) -> Song:
    """Fills in what the file's content left unsaid."""
    artist, title = names_of_file(file_name)
    if song.title and letters(song.title) == letters(artist):
        artist = ""  # the name is "Title - Something"
    return replace(
        song,
        title=clean_name(song.title) or title or file_name,
        artist=clean_name(song.artist) or artist,
        source=song.source or file_name,
    )


def song_from_values(*, title: Any, artist: Any, lyrics: Any, year: Any, source: str) -> Song:
    """From a table's cells or a JSON object's values, which may be of any type."""
    words = _text(lyrics, "lyrics")
    if "\n" not in words:
        words = "" if words.strip().lower() in _NO_LYRICS else words.replace("\\r", "").replace("\\n", "\n")
    song = Song(_text(title, "title"), _text(artist, "artist"), words, year_in(year), source)
    return finished(without_markup(song))


def without_markup(song: Song) -> Song:
    """A cell or a tag may hold a whole LRC or ChordPro file."""
    text = song.lyrics
    # Asking every format about every row would slow a large import.
    might_be = "{" in text or "-->" in text or _TIMESTAMP.search(text)
    if not might_be:
        return song
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if not is_marked_up(text):
        return song
    inner = next((found for found in parse(text) if isinstance(found, Song)), Song(""))
    return replace(
        song, title=song.title or inner.title, artist=song.artist or inner.artist, lyrics=inner.lyrics
    )


def year_in(value: Any) -> int | None:
    found = _YEAR.search(str(value)) if isinstance(value, str | int | float) else None
    return int(found[0]) or None if found else None


def _text(value: Any, field: str, depth: int = 0) -> str:
    separator = "\n" if field == "lyrics" else ", "
    match value:
        case str() if _LIST.fullmatch(value):
            return separator.join(re.sub(r"\\(['\"])", r"\1", part[1:-1]) for part in _QUOTED.findall(value))
        case str():
            return value
        case None:
            return ""
        case int() | float() if not isinstance(value, bool):  # a song may be called 1999
            return "" if isinstance(value, float) and math.isnan(value) else str(value).removesuffix(".0")
        case list() if depth < _MOST_LIST_DEPTH:  # lines, verses of lines, or several artists
            return separator.join(_text(part, field, depth + 1) for part in value)
        case dict() if depth < _MOST_LIST_DEPTH:  # {"name": "An Artist"}, or {"time": 3, "text": "A line"}
            fields = find_fields(tuple(value))
            if places := (sum(fields.lyrics, ()) if field == "lyrics" else fields.title):
                return _text(list(value.values())[places[0]], field, depth + 1)
            # {"verse1": ..., "chorus": ...}
            if field == "lyrics" and all(_PART.fullmatch(letters(name)) for name in value):
                return "\n\n".join(_text(part, field, depth + 1) for part in value.values())
    raise UnreadableTextError(f'has a "{field}" that is not text')
