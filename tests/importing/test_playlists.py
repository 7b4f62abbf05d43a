import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lyric_corpus import SongbookError
from lyric_corpus.importing._playlist import read_playlist
from tests.importing.files import PICTURE, saved, sharing_a_folder

SONGS = [("Zoë", "Cat, Asleep"), ("The Spoon-Benders", "99 Spoons - Live")]
PLAYLISTS = {
    "text": "Zoë - Cat, Asleep\n\nThe Spoon-Benders – 99 Spoons - Live\n",
    "comments": "# Party\nZoë - Cat, Asleep\n-----\nThe Spoon-Benders - 99 Spoons - Live",
    "numbered": "1. Zoë - Cat, Asleep\n2) The Spoon-Benders - 99 Spoons - Live",
    "bare numbers": "9 Zoë - Cat, Asleep\n10 - The Spoon-Benders - 99 Spoons - Live",
    "bullets": "- Zoë - “Cat, Asleep”\n• The Spoon-Benders — 99 Spoons - Live",
    "chart": '1. "Cat, Asleep" – Zoë\n2. "99 Spoons - Live" – The Spoon-Benders',
    "tabs": "Zoë\tCat, Asleep\nThe Spoon-Benders\t99 Spoons - Live",
    "M3U": (
        '#EXTM3U\n#EXTINF:-1 group="a,b",Zoë - Cat, Asleep\n#EXTGRP:Pets\n1.mp3\n'
        "#EXTINF:20,\nmusic/The Spoon-Benders - 99 Spoons - Live.flac\n"
    ),
    "M3U of file names": (
        "C:\\Music\\01 - Zoë - Cat, Asleep.MP3\nfile:///music/The%20Spoon-Benders%20-%2099%20Spoons%20-%20Live.ogg"
    ),
    "Exportify": (
        '"Track URI","Track Name","Artist URI(s)","Artist Name(s)","Album Name","Album Artist Name(s)"\n'
        '"spotify:track:1","Cat, Asleep","a, b","Zoë, Bo","Pets","Various"\n'
        '"spotify:track:2","99 Spoons - Live","c","The Spoon-Benders;Bo","Pets","Various"\n'
    ),
    "TuneMyMusic": (
        "Track name,Artist name,Album,Playlist name,Type,ISRC\n"
        '"Cat, Asleep","Zoë","Pets","Party","Playlist",""\n'
        '"99 Spoons - Live","The Spoon-Benders","Pets","Party","Playlist",""\n'
    ),
    "spreadsheet": "Party;\n\nARTIST;TITLE\nZoë;Cat, Asleep\n;\nThe Spoon-Benders;99 Spoons - Live\n",
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="list", **options):
        return [
            (song.artist, song.title) for song in read_playlist(saved(tmp_path, name, content), **options)
        ]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", PLAYLISTS)
def test_a_playlist_reads_the_same_in_any_form(read, kind, encoding):
    assert read(PLAYLISTS[kind].replace("\n", "\r\n").encode(encoding)) == SONGS


def test_a_bare_title_keeps_its_numbers_and_commas(read):
    titles = ["99 Spoons", "Cat, Asleep", "7 Moons", "#9 Bus", "2099", "1.5 Degrees"]
    assert read("\n".join(titles)) == [("", title) for title in titles]


@pytest.mark.parametrize(
    ("artists", "first"),
    [
        ("Zoë,Bo", "Zoë"),
        ("Salt\\, Pepper, Bo", "Salt, Pepper"),
        ("Salt, Pepper;Bo", "Salt, Pepper"),
        ("Mud, Sleet & Hail", "Mud, Sleet & Hail"),
        ("10,000 Spoons, Bo", "10,000 Spoons"),
    ],
)
def test_the_first_of_several_artists_is_taken(read, artists, first):
    assert read(f'Track Name,Artist Name(s)\nCat,"{artists}"') == [(first, "Cat")]


def test_a_bad_entry_is_named_and_stops_no_other(read):
    skips = []
    assert read(f"Cat\n{'la ' * 200}\nspotify:track:1\nDog", on_skip=skips.append) == [
        ("", "Cat"),
        ("", "Dog"),
    ]
    assert [(skip.where[:6], skip.is_fault) for skip in skips] == [("Line 2", True), ("Line 3", False)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("#EXTM3U\n", "holds no songs"),
        (PICTURE, "not a text file"),
        ('[{"title": "Cat"}]', "Export it as text, M3U or CSV"),
        ("artist,album\nZoë,Pets\n", 'no "title" column'),
    ],
    ids=range(5),
)
def test_a_bad_playlist_is_named_with_the_cause(read, content, message):
    with pytest.raises(SongbookError, match=message):
        read(content)


NAME = st.lists(st.sampled_from(["Cat", "Zoë", "won’t", "A/B", "(Two)", "Oh,", "&"]), max_size=4).map(
    lambda words: " ".join(["The", *words])
)


def as_csv(songs):
    file = io.StringIO()
    csv.writer(file).writerows([("Artist name", "Track name"), *songs])
    return file.getvalue()


WRITERS = [
    as_csv,
    lambda songs: "".join(f"{artist} - {title}\n" for artist, title in songs),
    lambda songs: "".join(f"{at}. {artist} - {title}\n" for at, (artist, title) in enumerate(songs, start=1)),
    lambda songs: "".join(f"#EXTINF:1,{artist} - {title}\na.mp3\n" for artist, title in songs),
]


@sharing_a_folder
@given(st.lists(st.tuples(NAME, NAME), min_size=1), st.sampled_from(WRITERS))
def test_any_playlist_gives_back_its_songs(read, songs, write):
    assert read(write(songs)) == songs


PIECES = st.sampled_from(["#EXTINF:", "title,artist\n", " - ", "1. ", "\n", '"', ",", ".mp3", "a://", "%00"])


@settings(sharing_a_folder, max_examples=150)
@given(st.lists(PIECES | st.text(max_size=4)).map("".join))
def test_any_text_gives_a_song_or_a_fault(read, text):
    skips = []
    songs = read(text, on_skip=skips.append)
    assert songs or any(skip.is_fault for skip in skips)
    assert all(title for _, title in songs)
