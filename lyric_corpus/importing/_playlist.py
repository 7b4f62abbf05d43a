"""Reads the titles and artists in a playlist: plain text, M3U, or a music service's CSV."""

import io
import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

from lyric_corpus._cleaning import clean_name
from lyric_corpus._song import Song
from lyric_corpus._textfile import UnreadableTextError, read_text
from lyric_corpus.formats._parts import letters
from lyric_corpus.importing._csv import Header, find_header, read_rows
from lyric_corpus.importing._fields import find_fields
from lyric_corpus.importing._json import is_json
from lyric_corpus.importing._limits import MOST_NAME_CHARACTERS, MOST_PLAYLIST_MEGABYTES
from lyric_corpus.importing._names import Names, names_in_line, names_of_file
from lyric_corpus.importing._skipped import Findings, OnSkip, Skipped, reported
from lyric_corpus.importing._tables import cell, missing_column
from lyric_corpus.importing._text import TABLE_SUFFIXES

_M3U = re.compile(r"^[ \t]*+#EXT(?:M3U|INF)", re.IGNORECASE | re.MULTILINE)
_EXTINF = re.compile(r'#EXTINF:(?:[^,"]|"[^"]*+")*+,(.*)', re.IGNORECASE)  # attributes may hold commas
_OTHER_FORMAT = re.compile(r"\s*+(?:<[?!a-z]|\[playlist\]|\{\\rtf|%PDF-)", re.IGNORECASE)
_COMMENT = re.compile(r"#(?!\d)|//")  # "#9" may start a title
_URL = re.compile(r"[a-z]{2,10}://|spotify:", re.IGNORECASE)
_MEDIA_FILE = re.compile(
    r"\.(?:aac|aiff?|ape|cdg|flac|kar|m4[abpv]|midi?|mkv|mp[234]|og[ag]|opus|wav|webm|wma)$", re.I
)
_LIST_MARK = re.compile(r"(?:#?\d{1,4} ?[.):] |\d{1,4}[.)](?=[^\W\d])|0\d{1,3} (?:- )?|[-*•–] )(?=.)")
_BARE_NUMBER = re.compile(r"#?(\d{1,4}) (?:[-–—] )?(?=.)")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_AS_IN_CHARTS = re.compile(rf"{_QUOTED.pattern},? (?:[-–—]|by) (.+)")  # "Title" by Artist
_PLURAL_ARTISTS = {"artists", "artistnames"}
# "Tyler, The Creator" and "Earth, Wind & Fire" are one artist each.
_COMMA_BETWEEN_ARTISTS = re.compile(r"(?<!\\),(?! (?:The Creator\b|[JS]r\b|[^,]* (?:&|and) )|\d{3})")


def read_playlist(path: Path, *, on_skip: OnSkip | None = None) -> list[Song]:
    """Titles and artists only, in order. The files that a playlist names are never opened."""
    return list(reported(str(path), _read(path), on_skip))


def _read(path: Path) -> Findings:
    text = read_text(path, MOST_PLAYLIST_MEGABYTES)
    if is_json(text) or _OTHER_FORMAT.match(text):
        raise UnreadableTextError("is not a playlist that can be read. Export it as text, M3U or CSV")
    if _M3U.search(text):
        yield from _read_m3u(text, path)
    elif header := find_header(text, is_named_table=path.suffix.lower() in TABLE_SUFFIXES):
        yield from _read_table(text, header, path)
    else:
        yield from _read_list(text, path)


def _read_m3u(text: str, path: Path) -> Findings:
    is_described = False
    for number, line in _filled_lines(text):
        if description := _EXTINF.match(line):
            if is_described := bool(description[1].strip()):
                yield _entry(_names_in_entry(description[1]), f"Line {number} of {path}")
        elif not line.startswith("#"):
            if not is_described:
                yield _entry(_names_in_entry(line), f"Line {number} of {path}")
            is_described = False


def _read_list(text: str, path: Path) -> Findings:
    lines = [(number, line) for number, line in _filled_lines(text) if not _COMMENT.match(line)]
    # A bare number is part of the name, as in "99 Balloons", unless the lines count upwards.
    counts = [int(found[1]) for _, line in lines if (found := _BARE_NUMBER.match(line))]
    steps = sum(after == before + 1 for before, after in pairwise(counts))
    mark = _BARE_NUMBER if steps and 2 * (steps + 1) > len(lines) else _LIST_MARK
    for number, line in lines:
        if (
            len(lines) > 1
            and number == lines[0][0]
            and letters(line) in ("title", "trackname", "artisttitle")
        ):
            continue  # a heading
        found = mark.match(line) or _LIST_MARK.match(line)
        yield _entry(_names_in_entry(line[found.end() :] if found else line), f"Line {number} of {path}")


def _filled_lines(text: str) -> list[tuple[int, str]]:
    lines = (clean_name(line.strip().replace("\t", " - ")) for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, start=1) if line]


def _names_in_entry(entry: str) -> Names:
    is_url = bool(_URL.match(entry))
    path = unquote(entry.partition("?")[0]) if is_url else entry
    if _MEDIA_FILE.search(path):
        return names_of_file(re.split(r"[/\\]", path)[-1])
    if is_url:
        return Names("", "")
    if charted := _AS_IN_CHARTS.fullmatch(entry):
        return Names(charted[2], charted[1])
    artist, title = names_in_line(entry)
    quoted = _QUOTED.fullmatch(title)
    return Names(artist, quoted[1] if quoted else title)


def _read_table(text: str, header: Header, path: Path) -> Findings:
    fields = find_fields(header.names)
    if not fields.title:
        raise missing_column("title", header)
    is_plural = bool(fields.artist) and letters(header.names[fields.artist[0]]) in _PLURAL_ARTISTS
    for row in read_rows(io.StringIO(text), header, str(path), needed=fields.title[0] + 1):
        if isinstance(row, Skipped):
            yield row
        else:
            artist = _first_artist(cell(row, fields.artist), is_plural)
            yield _entry(Names(artist, cell(row, fields.title)), row.where(str(path)))


def _first_artist(artists: str, is_plural: bool) -> str:
    """Exporters part artists with semicolons, or with commas and then escape those within a name."""
    if ";" in artists:
        return artists.partition(";")[0]
    if is_plural:
        artists = _COMMA_BETWEEN_ARTISTS.split(artists[: MOST_NAME_CHARACTERS + 1], maxsplit=1)[0]
    return artists.replace("\\,", ",")


def _entry(names: Names, where: str) -> Song | Skipped:
    artist, title = map(clean_name, names)
    if max(len(artist), len(title)) > MOST_NAME_CHARACTERS:
        return Skipped(
            where, f"has over {MOST_NAME_CHARACTERS} characters, too many for a name", is_fault=True
        )
    if not title.strip("-=_*~ "):
        return Skipped(where, "names no song", is_fault=False)
    return Song(title, artist)
