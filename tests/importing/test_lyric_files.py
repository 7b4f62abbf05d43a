"""Real files of every format, and the two free archives. Being other people's, they are kept outside."""

import json
from pathlib import Path

import pytest

from lyric_corpus import read_songs
from lyric_corpus._words import word_keys

SHARED = Path(__file__).resolve().parents[3] / "shared"
LABELS = SHARED / "lyric-files" / "expected.jsonl"
EXPECTED = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()] if LABELS.exists() else []

pytestmark = pytest.mark.skipif(not LABELS.exists(), reason="needs the real lyric files in ../shared")


def words(text):
    return f" {' '.join(word_keys(text))} "


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_a_real_file_gives_what_its_label_says(expected):
    songs = list(read_songs(LABELS.parent / expected["file"]))
    first = songs[0]
    assert len(songs) == expected["songs"]
    assert expected["title"] in (None, first.title)
    assert expected["artist"] in (None, first.artist)
    assert words(expected["phrase"]) in words(first.lyrics)
    assert [debris for debris in expected["absent"] if debris in first.lyrics] == []


def test_the_folder_of_them_gives_every_song():
    faults = []
    songs = list(read_songs(LABELS.parent, on_skip=faults.append))
    assert len(songs) == sum(expected["songs"] for expected in EXPECTED)
    assert [skipped for skipped in faults if skipped.is_fault] == []


@pytest.mark.parametrize(("archive", "count"), [("christmas-songs.zip", 28), ("openhymnal.zip", 284)])
def test_a_free_archive_gives_its_songs_without_markup(archive, count):
    songs = list(read_songs(SHARED / "songbooks" / archive))
    assert len(songs) == count
    assert not [song.title for song in songs if set(song.lyrics) & set("0123456789[]{}\\~*_%|")]
