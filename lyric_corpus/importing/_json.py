"""Reads songs from JSON Lines, a line at a time, and from JSON however its records are nested."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from lyric_corpus._song import Song
from lyric_corpus._textfile import JSON_DECODER, UnreadableTextError, explaining_json_errors
from lyric_corpus.formats._labels import read_label
from lyric_corpus.formats._parts import letters
from lyric_corpus.importing._fields import Fields, ambiguous, find_fields
from lyric_corpus.importing._limits import MOST_RECORD_CHARACTERS
from lyric_corpus.importing._names import Origin, names_of_file
from lyric_corpus.importing._skipped import Findings, Skipped, skipped_for
from lyric_corpus.importing._songs import song_from_values

# ChordPro also starts with a curly bracket, and LRC with a square one.
_START = re.compile(r"""\s*+(?:\{\s*+["'}]|\[[\s\[]*+[{\]]|\[\s*+\[\s*+["\[])""")
_REMARKS = re.compile(r"(?:\s*+(?://|```).*+)*+")
# What people and chat programs add to JSON: comments, code fences and a last comma. Strings are kept.
_LIBERTIES = re.compile(r'("(?:[^"\\]|\\[\s\S])*+"?)|(?://|```).*|,(?=\s*+[\]}])')
_FILLED_LINE = re.compile(r"\S.*")
_SAMPLE_LINES = 10
_SPACE = re.compile(r"\s*")
_MOST_DEPTH = 12
_SONG_LISTS = {"songs", "albums"}
_TIME = re.compile("time|start|begin|seconds", re.I)
_CHORUSES = {"chorus", "refrain"}
_SONG_TITLES = {"title", "song", "trackname"}  # a mere "name" may be a verse's
# Any other name that holds records is taken for their artist's.
_WRAPPER = re.compile(
    r"\d*|(?:all|my)?(?:album|artist|body|carol|catalog|catalogue|content|data|dataset|doc|entrie|entry|hit|hymn"
    r"|item|library|list|lyric|music|payload|playlist|record|response|result|root|row|song|songbook|songlist"
    r"|test|track|train|value)s?"
)


class _Record(NamedTuple):
    value: Any
    artist: Any = None  # what the objects around it say
    title: str | None = None


def is_json(opening: str) -> bool:
    return bool(_START.match(_REMARKS.sub("", opening, count=1)))


def is_json_lines(opening: str) -> bool:
    """Any line may be damaged, even the first."""
    opening = _REMARKS.sub("", opening, count=1)
    lines = [line[0].rstrip() for line in islice(_FILLED_LINE.finditer(opening), _SAMPLE_LINES)]
    whole = [line.startswith(("{", "[")) and _is_whole_record(line) for line in lines]
    return any(whole) and ((whole[0] and len(lines) > 1) or not _opens_document(lines[0]))


def _is_whole_record(line: str) -> bool:
    try:
        return is_json(line) and any(_values(line))
    except UnreadableTextError:
        return False


def _opens_document(line: str) -> bool:
    return line.startswith("[") or (line.startswith("{") and line.endswith(("{", "[", ",", ":")))


def read_json_lines(lines: Iterable[str], origin: Origin) -> Findings:
    for number, line in enumerate(lines, start=1):
        try:
            if len(line) > MOST_RECORD_CHARACTERS:
                raise UnreadableTextError(
                    f"has over {MOST_RECORD_CHARACTERS:,} characters, too many for one song"
                )
            values = _values(line.rstrip())
        except UnreadableTextError as error:
            yield skipped_for(error, f"Line {number} of {origin.where}")
            continue
        records = [
            record for value in values for record in list(_records(_Record(value))) or [_Record(value)]
        ]
        for place, record in enumerate(records, start=1):
            where = "Line" if len(records) == 1 else f"Record {place} on line"
            yield _song_or_skip(record, origin, f"{where} {number} of {origin.where}")


def read_json(text: str, origin: Origin) -> Findings:
    try:
        values = _values(text)
    except UnreadableTextError as error:
        if not isinstance(error.__cause__, json.JSONDecodeError):
            raise
        yield skipped_for(error, f"Line {error.__cause__.lineno} of {origin.where}")
        return
    records = list(_records(_Record(values)))
    if _are_timed_lines(records):
        artist, title = names_of_file(origin.name)
        records = [_Record({"lyrics": [record.value for record in records]}, artist, title)]
    for number, record in enumerate(records, start=1):
        yield _song_or_skip(record, origin, f"Record {number} of {origin.where}")
    if not records:
        yield Skipped(origin.where, 'is JSON in which nothing has a "title" and "lyrics"', is_fault=False)


def _are_timed_lines(records: list[_Record]) -> bool:
    """A karaoke player's file is one song: [{"time": 3, "text": "A line"}, ...]."""
    return bool(records) and all(
        isinstance(line, dict) and not _fields(line).title and any(map(_TIME.match, line))
        for line, _, _ in records
    )


def _values(text: str) -> list[Any]:
    try:
        return list(_strict_values(text))
    except UnreadableTextError:
        # Blanking keeps every line and column where it was, for the message.
        return list(_strict_values(_LIBERTIES.sub(lambda found: found[1] or " " * len(found[0]), text)))


def _strict_values(text: str) -> Iterator[Any]:
    """There is usually one, but jq writes several in a row."""
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        with explaining_json_errors():
            value, end = JSON_DECODER.raw_decode(text, space.end())
        yield value


def _records(outer: _Record, depth: int = 0) -> Iterator[_Record]:
    """Whatever stands where a song should, however it is wrapped and grouped."""
    if depth > _MOST_DEPTH:
        return
    if isinstance(outer.value, dict):
        yield from _records_in_object(outer, depth)
    elif isinstance(outer.value, list):
        items = _as_objects(outer.value)
        is_list_of_songs = any(isinstance(item, dict) and _fields(item).lyrics for item in items)
        for item in items:
            inner = _Record(item, outer.artist)
            found = list(_records(inner, depth + 1))
            yield from found or ([inner] if is_list_of_songs and item is not None else [])


def _records_in_object(outer: _Record, depth: int) -> Iterator[_Record]:
    fields, values = _fields(outer.value), list(outer.value.values())
    if fields.lyrics and not _wraps_songs(outer.value):
        rows = _from_columns(outer.value, _first(values, fields.title), values[fields.lyrics[0][0]])
        yield from [_Record(row, outer.artist) for row in rows] or [outer]
    elif not fields.title and not fields.artist and all(isinstance(value, str) for value in values):
        if any("\n" in value for value in values):  # {"A Title": "its lyrics"}
            for title, lyrics in outer.value.items():
                yield _Record({"lyrics": lyrics}, outer.artist, title)
    else:
        for inner in _groups(outer, fields, values):
            yield from _records(inner, depth + 1)


def _groups(outer: _Record, fields: Fields, values: list[Any]) -> Iterator[_Record]:
    """The lists and objects within an object that is no song, with what it says about them."""
    artist = _first(values, fields.artist) or outer.artist
    if not artist and not _SONG_LISTS.isdisjoint(outer.value):  # an artist's page
        artist = outer.value.get("name")
    are_names_data = not fields.title and not fields.artist
    for name, value in outer.value.items():
        label = name if are_names_data and not _WRAPPER.fullmatch(letters(name)) else None
        if isinstance(value, dict) and _fields(value).lyrics:
            # {"A Title": {"lyrics": ...}}, or {"title": ..., "details": {"lyrics": ...}}
            yield _Record(value, artist, label or _first(values, fields.title))
        elif isinstance(value, list | dict):
            yield _Record(value, artist or label)


def _as_objects(items: list[Any]) -> list[Any]:
    """A spreadsheet comes as a list of rows, of which the first is the header."""
    header = items[0] if items else None
    if isinstance(header, list) and all(isinstance(name, str) for name in header):
        fields = find_fields(tuple(header))
        if fields.title and fields.lyrics:
            return [
                dict(zip(header, row, strict=False)) if isinstance(row, list) else row for row in items[1:]
            ]
    return items


def _from_columns(table: dict[str, Any], titles: Any, lyrics: Any) -> list[dict[str, Any]]:
    """pandas writes a table column by column: {"title": {"0": ...}, "lyrics": {"0": ...}}."""
    if not (isinstance(titles, dict) and isinstance(lyrics, dict) and titles.keys() == lyrics.keys()):
        return []
    fields, names = _fields(table), list(table)
    wanted = [
        names[places[0]] for places in (fields.title, fields.artist, fields.year, *fields.lyrics) if places
    ]
    return [
        {name: table[name].get(row) for name in wanted if isinstance(table[name], dict)} for row in titles
    ]


def _wraps_songs(record: dict[str, Any]) -> bool:
    """A book may have a "text" beside its "songs", and "lyrics" may be a song's lines or a list of songs."""
    return any(
        isinstance(item, dict) and _fields(item).lyrics and _has_song_title(item)
        for name, value in record.items()
        if isinstance(value, list) and _WRAPPER.fullmatch(letters(name))
        for item in value
    )


def _has_song_title(record: dict[str, Any]) -> bool:
    return any(letters(name) in _SONG_TITLES and not read_label(str(value)) for name, value in record.items())


def _song_or_skip(record: _Record, origin: Origin, where: str) -> Song | Skipped:
    try:
        if not isinstance(record.value, dict):
            raise UnreadableTextError("is not a JSON object in curly brackets")
        fields, values = _fields(record.value), list(record.value.values())
        title, source = _first(values, fields.title), _first(values, fields.source)
        return song_from_values(
            title=record.title if title is None else title,
            artist=_first(values, fields.artist) or record.artist,
            lyrics=_with_chorus(_lyrics(record.value, fields, values), record.value),
            year=_first(values, fields.year),
            source=source if isinstance(source, str) else origin.name,
        )
    except UnreadableTextError as error:
        return skipped_for(error, where)


def _lyrics(record: dict[str, Any], fields: Fields, values: list[Any]) -> Any:
    for rank in fields.lyrics:
        filled = [place for place in rank if values[place] not in (None, "")]
        if any(values[place] != values[filled[0]] for place in filled[1:]):
            names = list(record)
            raise ambiguous("field", [names[place] for place in filled])
        if filled:
            return values[filled[0]]
    return None


def _with_chorus(verses: Any, record: dict[str, Any]) -> Any:
    """Hymn books keep the chorus apart from the list of verses. It is sung after each."""
    if not isinstance(verses, list):
        return verses
    chorus = next((value for name, value in record.items() if name.lower() in _CHORUSES), None)
    if not chorus or not isinstance(chorus, str | list):
        return verses
    if all(isinstance(verse, str) and "\n" not in verse for verse in verses):  # they may be mere lines
        return [*verses, "", chorus]
    later = (part for verse in verses[1:] for part in ("", verse, "\n[Repeat chorus]"))
    return [*verses[:1], "\n[Chorus]", chorus, *later]


def _fields(record: dict[str, Any]) -> Fields:
    return find_fields(tuple(record))


def _first(values: list[Any], places: tuple[int, ...]) -> Any:
    return next((values[place] for place in places if values[place] not in (None, "")), None)
