"""CSV, JSON and JSON Lines."""

import csv
import gzip
import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lyric_corpus import SongbookError, read_songs
from lyric_corpus._cleaning import clean_lyrics, clean_name
from tests.importing.files import gather, saved, sentences, sharing_a_folder

CAT = ("Cat, Asleep", "Zoë", 'She said "mine", and took the chair\nShe sheds; it’s here, it’s there, oh dear')
DOG = ("Dog", "Zoë", "He buried all my spoons\nOne, two, three\nAnd howls in seven tunes")
SONGS = [CAT, DOG]
HEADER = ("title", "artist", "lyrics")
RECORDS = [dict(zip(HEADER, song, strict=True)) for song in SONGS]
UNCREDITED = [{"title": title, "lyrics": lyrics} for title, _, lyrics in SONGS]


def table(rows=SONGS, header=HEADER, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows([header, *rows] if header else rows)
    return file.getvalue()


def json_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.fixture
def read(tmp_path):
    return lambda content, name="a": gather(saved(tmp_path, name, content))


TABLES = {
    "commas": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\r\n" + table(delimiter=";"),
    "other names": table(header=(" SName", "TRACK_ARTIST ", "Lyric")),
    "empty rows": table([(), CAT, ("", "", ""), (" ",), DOG, ()]),
    "title above": "Our songs, with lyrics\n\n" + table(),
    "padded title above": table([("Song lyrics", "", ""), ("", "", ""), HEADER, *SONGS], None, delimiter=";"),
    "other columns": table(
        [(7, *song, "Bo", "x", "") for song in SONGS], ("", *HEADER, "lyricist", "lyrics_url", "")
    ),
    "joined": table([CAT]) + "\ufeff" + table([DOG]),
    "spaces": table(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "escaped line ends": table([(*song[:2], song[2].replace("\n", "\\n")) for song in SONGS]),
    "lists in cells": table([(title, [artist], lyrics.split("\n")) for title, artist, lyrics in SONGS]),
    "a row a line": table(
        [(*song[:2], line, at) for song in SONGS for at, line in enumerate(song[2].split("\n"))],
        (*HEADER, "line"),
    ),
    "fenced CSV": f"```csv\n{table()}```",
    "fenced JSON": f"```json\n{json.dumps(RECORDS, indent=1)}\n```",
    "comments and last commas": "// Ours\n[\n"
    + "".join(f"{json.dumps(record)},\n" for record in RECORDS)
    + "]",
    "JSON Lines": json_lines(RECORDS),
    "JSON": json.dumps(RECORDS),
    "indented JSON": json.dumps(RECORDS, indent=2),
    "a record a line": "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
    "one after another": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped": json.dumps({"title": "Our book", "count": 2, "data": {"songs": RECORDS}}, indent=1),
    "with a preface": json.dumps({"title": "Our book", "text": "For Gran", "songs": RECORDS}),
    "wrapped as lyrics": json.dumps({"lyrics": RECORDS}),
    "lists of lists": json.dumps([[record] for record in RECORDS]),
    "by artist": json.dumps({"Zoë": UNCREDITED}),
    "by artist and album": json.dumps({"Zoë": {"Pets": UNCREDITED}}),
    "by artist and title": json.dumps({"Zoë": {title: lyrics for title, _, lyrics in SONGS}}),
    "by title": json.dumps({title: {"artist": artist, "text": lyrics} for title, artist, lyrics in SONGS}),
    "an artist's page": json.dumps({"name": "Zoë", "tags": ["pop"], "songs": UNCREDITED}),
    "rows": json.dumps([HEADER, *SONGS]),
    "columns": json.dumps({name: dict(enumerate(record[name] for record in RECORDS)) for name in HEADER}),
    "nested values": json_lines(
        {"Track Name": title, "artists": [{"name": artist}], "lyrics": [lyrics.split("\n")]}
        for title, artist, lyrics in SONGS
    ),
}


@pytest.mark.parametrize("shape", TABLES)
def test_a_table_reads_the_same_in_any_shape(read, shape):
    assert read(TABLES[shape]) == (SONGS, [])


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "sheet",
    ["Oh, cat, come down\nOh, cat, come here\nOh, cat, oh dear", "Song, song, song\nWords, more, words"],
)
def test_a_lyric_sheet_with_commas_is_no_table(read, name, sheet):
    assert read(sheet, name) == ([("a", "", sheet)], [])


def test_headings_set_off_by_tabs_are_no_table(read):
    assert read("Title:\tOwl\nArtist:\tBo\n\nWho goes there") == ([("Owl", "Bo", "Who goes there")], [])


def test_a_cell_may_hold_lrc(read):
    timed = "[00:09.00]And howls in seven tunes\n[00:01.00]He buried all my spoons\n[00:05.00]One, two, three"
    assert read(table([(*DOG[:2], timed)])) == ([DOG], [])
    assert read(json.dumps({"trackName": "Dog", "artistName": "Zoë", "syncedLyrics": timed})) == ([DOG], [])


def test_year_and_source_are_kept(tmp_path):
    records = [
        {"Title": 2099, "lyrics": "la", "year": 1984.0, "source": "Gran"},
        {**RECORDS[0], "year": "soon"},
    ]
    songs = read_songs(saved(tmp_path, "a.jsonl", json_lines(records)))
    assert [(song.title, song.year, song.source) for song in songs] == [
        ("2099", 1984, "Gran"),
        (CAT[0], None, "a.jsonl"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a", table(header=("title", "Lyrics", "Text")), 'ambiguous.*columns "Lyrics", "Text"'),
        ("a", table(header=("title", "lyrics_en", "lyrics_fr")), 'ambiguous.*"lyrics_en", "lyrics_fr"'),
        ("a", table(header=("title", "left", "right")), 'no "lyrics" column.*"title", "left", "right"'),
        ("a", table(header=("id", "artist", "lyrics")), 'no "title" column'),
        ("a.csv", table(header=None), "header row"),
        ("a", table([]), "holds no songs"),
        ("a", '{"title": "A", "lyrics": "la", "text": "lo"}', 'ambiguous.*fields "lyrics", "text"'),
        ("a", json.dumps(RECORDS, indent=1)[:-20], r"Line 10 of .* is not valid JSON"),
        ("a", '[{"price": 3}]', 'nothing has a "title" and "lyrics"'),
        ("a", "[" * 100_000, "too deeply nested"),
        ("a.json", "404: Not Found", "not valid JSON"),
        ("a.jsonl", "[1, 2]", "Line 1 of .* is not a JSON object"),
        ("a", '{"lyrics": "la"}', 'has no "title"'),
        ("a", '{"title": "A", "lyrics": "..."}', 'has no "lyrics"'),
        ("a", '{"title": {}, "lyrics": "la"}', '"title" that is not text'),
    ],
    ids=range(15),
)
def test_a_bad_table_is_named_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(SongbookError, match=message):
        list(read_songs(saved(tmp_path, name, content)))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('Bad,Bo,"never closed\nOne, two, three', "stray quotation mark"),
        ('Bad,Bo,"said "no" twice\nOne, two, three\nand left"', "stray quotation mark"),
        ("Bad,Bo,commas, but no quotes", "has 4 cells where the header has 3"),
        ("Bad", "has 1 cell where the header has 3"),
        (",Bo,words without a name", 'has no "title"'),
        ("Bad,Bo," + "la " * 20_000, "over 50,000 characters"),
        ('Bad,Bo,"' + "la, la, la\n" * 20_000 + '"', "too long for one song"),
    ],
    ids=range(7),
)
def test_a_bad_row_is_named_and_stops_no_other(read, row, message):
    songs, [skip] = read(f"{table([CAT])}{row}\n{table([DOG, CAT], None)}")
    assert songs == [CAT, DOG, CAT]
    assert (skip.where.startswith("Row 3 (line 4) of "), skip.is_fault) == (True, True)
    assert message in skip.reason


def test_a_table_that_quotes_nothing_may_start_a_cell_with_a_quotation_mark(read):
    assert read('title\tlyrics\nCat\t"Mine" she said\n') == ([("Cat", "", '"Mine" she said')], [])


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ['{"title": "Cut", "lyr', "oops", "7"])
def test_a_bad_line_is_named_and_stops_no_other(read, bad, place):
    lines = json_lines(RECORDS).splitlines()
    songs, [skip] = read("\n".join([*lines[:place], bad, *lines[place:]]))
    assert (songs, skip.where.startswith(f"Line {place + 1} of "), skip.is_fault) == (SONGS, True, True)


def test_a_line_that_is_over_the_limit_stops_no_other(read):
    songs, [skip] = read(json_lines([RECORDS[0], {"notes": "x" * 5_000_000}, RECORDS[1]]))
    assert (songs, skip.where[:7], "over 2,000,000 characters" in skip.reason) == (SONGS, "Line 2 ", True)


def test_two_bad_rows_together_are_both_named(read):
    songs, skips = read(table([]) + 'A,Bo,"one "x\ntwo"\nB,Bo,"one "x\ntwo"\n' + table([DOG], None))
    assert (songs, [skip.where.partition(" of ")[0] for skip in skips]) == (
        [DOG],
        ["Line 2", "Row 3 (line 4)"],
    )


def test_a_bad_record_is_named_and_stops_no_other(read):
    songs, skips = read(json.dumps([RECORDS[0], 7, {"title": "Hum"}, RECORDS[1]]))
    assert songs == SONGS
    assert [(skip.where[:8], skip.is_fault) for skip in skips] == [("Record 2", True), ("Record 3", False)]


def test_a_row_without_lyrics_is_no_fault(tmp_path):
    path = saved(tmp_path, "a", table([("Hum", "Bo", ""), ("Drone", "Bo", "NA"), DOG]))
    assert [song.title for song in read_songs(path)] == ["Dog"]
    assert sentences(gather(path)[1], faults=False)[0] == f'Line 2 of {path} has no "lyrics".'


def test_quotation_marks_that_never_close_lose_no_earlier_song(read):
    songs, _ = read(table([DOG]) + 'a","b\n' * 50_000)
    assert songs == [DOG]


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_large_table_is_not_held_in_memory(tmp_path, kind):
    rows = [(f"Song {number}", "la", f"{number} " * 5_000) for number in range(1_000, 2_200)]
    names = ("title", "lyrics", "notes")
    text = (
        table(rows, names)
        if kind == "csv"
        else json_lines(dict(zip(names, row, strict=True)) for row in rows)
    )
    path = saved(tmp_path, "a", gzip.compress(text.encode(), 1))
    tracemalloc.start()
    count = sum(1 for _ in read_songs(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (count, peak < len(text) / 2) == (len(rows), True)


AWKWARD = st.text("ab é,;\t|\"'\n", max_size=12)
ANY_SONGS = st.lists(
    st.tuples(AWKWARD.map("A{}z".format), AWKWARD.map("B{}z".format), AWKWARD.map("Sing {} along".format)),
    min_size=1,
    max_size=5,
)


def cleaned(songs):
    return [(clean_name(title), clean_name(artist), clean_lyrics(lyrics)) for title, artist, lyrics in songs]


@settings(sharing_a_folder, max_examples=150)
@given(ANY_SONGS, st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_any_csv_gives_back_its_songs(read, songs, delimiter, quoting):
    assert read(table(songs, delimiter=delimiter, quoting=quoting)) == (cleaned(songs), [])


@sharing_a_folder
@given(
    ANY_SONGS, st.sampled_from([json_lines, json.dumps, lambda songs: json.dumps({"songs": songs}, indent=1)])
)
def test_any_json_gives_back_its_songs(read, songs, write):
    assert read(write([dict(zip(HEADER, song, strict=True)) for song in songs])) == (cleaned(songs), [])


NAMES = st.sampled_from([*HEADER, "text", "name", "songs", "year", "source", "Zoë", "0"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | NAMES | AWKWARD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=4),
)


@settings(sharing_a_folder, max_examples=200)
@given(ANY_JSON.map(json.dumps) | st.lists(AWKWARD).map(lambda rows: table([]) + "\n".join(rows)))
def test_any_table_gives_a_song_or_a_fault(read, content):
    songs, skips = read(content)
    assert songs or sentences(skips)
    assert all(title and lyrics for title, _, lyrics in songs)


@pytest.mark.parametrize(
    "parts",
    [
        {"verses": [["One a", "One b"], ["Two a"]], "chorus": ["Pour"]},
        {"stanzas": [{"lines": ["One a", "One b"]}, {"lines": ["Two a"]}], "refrain": "Pour"},
        {"lyrics": {"verse1": "One a\nOne b", "chorus": "Pour", "verse2": "Two a", "chorus2": "Pour"}},
        {
            "sections": [
                {"name": "Verse 1", "text": "One a\nOne b\nPour"},
                {"name": "2", "text": "Two a\nPour"},
            ]
        },
        {
            "lyrics": [
                {"title": "Verse 1", "text": "One a\nOne b\nPour"},
                {"title": "Outro", "text": "Two a\nPour"},
            ]
        },
    ],
)
def test_a_song_in_parts_is_one_song(read, parts):
    [(title, _, lyrics)], skips = read(json.dumps([{"title": "Tea", **parts}]))
    assert (title, lyrics.replace("\n\n", "\n"), skips) == ("Tea", "One a\nOne b\nPour\nTwo a\nPour", [])


def test_timed_lines_are_one_song_named_by_its_file(read):
    lines = [{"time": at, "text": line} for at, line in enumerate(DOG[2].split("\n"))]
    assert read(json.dumps(lines), "Zoë - Dog.json") == ([DOG], [])


def test_a_row_for_each_line_needs_no_line_numbers(read):
    lines = [f"I count spoon number {number} again" for number in range(12)]
    assert read(table([("Tea", "Zoë", line) for line in lines])) == ([("Tea", "Zoë", "\n".join(lines))], [])


def test_a_sheet_with_quotation_marks_may_be_misnamed_as_a_table(read):
    words = '"Tea," she said, "is hot"\nAnd then she left'
    assert read(words, "Tea.csv") == ([("Tea", "", words)], [])
