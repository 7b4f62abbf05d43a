"""Replays sound as `judge replay --json` does, with the evaluation set's corpus as the songbook."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.evaluation_set import CORPUS
from benchmarks.round_scripts import PLAYERS, RULES
from judge.audio._chunks import Samples
from judge.games._sides import Side
from judge.games.songs._moves import Setup
from judge.table._ears import Ears
from judge.table._event_feed import EventFeed
from judge.table._new_game import new_game
from judge.table._replay import replay_sound
from lyric_corpus import Songbook, read_songs

Events = list[dict[str, Any]]


@contextmanager
def corpus_songbook() -> Iterator[Songbook]:
    with TemporaryDirectory() as scratch, Songbook(Path(scratch) / "songbook.sqlite") as songbook:
        songbook.add(read_songs(CORPUS))
        yield songbook


def setup() -> Setup:
    laid_out = new_game([*map(Side, PLAYERS)], RULES, seed=0, cards=False, attended=False)
    assert isinstance(laid_out, Setup)
    return laid_out


def events_in(sound: Iterable[Samples], ears: Ears, songbook: Songbook) -> Events:
    events: Events = []
    feed = EventFeed(events.append, family=False)
    # The scripts deal any singer's take to any player, so no player has one voice.
    replay_sound(sound, setup(), ears, songbook, feed.watch, by_voice=False)
    feed.flush()
    return events
