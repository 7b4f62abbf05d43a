"""What the songbook page lists, and the song in a pasted text."""

import io
from dataclasses import replace

from judge._errors import InputError
from judge.table._song_names import named_like
from lyric_corpus import Song, Songbook
from lyric_corpus._cleaning import clean_name
from lyric_corpus.importing._names import Origin
from lyric_corpus.importing._skipped import reported
from lyric_corpus.importing._text import read_text_file

_PASTED = Origin(where="That text", name="pasted at the table", is_chosen=True)


def newest(songbook: Songbook, limit: int, *, before_id: int) -> list[Song]:
    return list(songbook._select("WHERE id < ? ORDER BY id DESC LIMIT ?", before_id, limit))


def search(songbook: Songbook, text: str, limit: int) -> list[tuple[Song, str]]:
    """By name, and then as `judge songs find` does, which also gives the line that fits."""
    found = dict.fromkeys(named_like(songbook, text, limit, enough=limit), "")
    for match in songbook.find(text):
        found.setdefault(match.song, match.line)
    return list(found.items())


def pasted_song(title: str, artist: str, lyrics: str) -> Song:
    """The text is read as a lyric file would be, so chords, labels and timings are dropped."""
    if not (title := clean_name(title)):
        raise InputError("Give the song a title.")
    songs = list(reported(_PASTED.where, read_text_file(io.BytesIO(lyrics.encode()), _PASTED), None))
    if len(songs) > 1:
        raise InputError(
            f"That text holds {len(songs):,} songs. Paste one, or save it as a file and add that."
        )
    return replace(songs[0], title=title, artist=clean_name(artist) or songs[0].artist)
