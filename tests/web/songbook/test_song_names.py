"""The type-ahead for a song's name."""

from dataclasses import replace

import pytest

from judge.games.songs import _moves as moves
from judge.table._song_names import offered_as, offers
from lyric_corpus import Song, Songbook, catalogue
from tests.players import until
from tests.web.hosting import WHALE, rejected
from tests.web.songbook.helpers import (
    BOATS,
    KETTLE,
    RUDE,
)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("umb", "Umbrella for a Whale, by The Singing Judge"),
        ("yellow so", "The Moon in Yellow Socks, by The Singing Judge"),
        ("judge panc", "Pancakes for the Moon, by The Singing Judge"),
        ("cafe zoe", "Café Rockin', by Zoë O'Hare"),
        ("rocking ohare", "Café Rockin', by Zoë O'Hare"),
        ("abba - waterl", "Waterloo, by ABBA"),
        ("Waterloo, by AB", "Waterloo, by ABBA"),
        ("%", None),
        ("' OR 1=1 --", None),
        ("", None),
    ],
)
def test_a_name_is_completed(home_with_songs, typed, first):
    with Songbook() as songbook:
        songbook.add([Song("Café Rockin'", "Zoë O'Hare", KETTLE)])
        assert offers(songbook, typed, family=True)[:1] == ([first] if first else [])


def test_the_songbook_is_offered_before_the_catalogue_and_no_song_twice(host, judge_at):
    host.songbook.add([Song("Umbrella", "Rihanna feat. JAY-Z", KETTLE), Song("Lovely Kettle", "", KETTLE)])

    def titles(**query):
        return judge_at.get("/songs/titles", params=query).json()

    assert titles(q="umbrella") == ["Umbrella, by Rihanna feat. JAY-Z", f"{WHALE.title}, by {WHALE.artist}"]
    assert (titles(q="love")[0], len(titles(q="love"))) == ("Lovely Kettle", 8)
    assert "Lovely Kettle" not in titles(q="love", missing=1)


def test_a_name_from_the_catalogue_leads_back_to_its_song_though_masked(home):
    with Songbook() as songbook:
        for song in catalogue()[::100] + [song for song in catalogue() if "Bitch" in song.title]:
            name = offers(songbook, f"{song.title} {song.artist}", family=True)[0]
            assert "Bitch" not in name
            assert offered_as(songbook, name) == [Song(song.title, song.artist)]


def test_a_dispute_takes_any_offer_as_it_is(host, judge_at):
    awkward = [RUDE, Song("Long " * 99 + "Tail", "Band", KETTLE), Song("Odd - Live (100%)", "A, by B", BOATS)]
    host.songbook.add(awkward)
    host.begin().call().sing(rejected()).do(moves.Challenge())
    for song in [*awkward, Song("Bitch", "Meredith Brooks")]:
        typed = f"{song.title[:9]} {song.artist}"
        (name,) = judge_at.get("/songs/titles", params={"q": typed}).json()
        assert "itch" not in name
        host.party.name_song(name)
        until(lambda song=song: (named := host.game.dispute.named) and replace(named, id=None) == song)
