"""The two games, by all that sets them apart. The rest of the table's machinery serves both."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from judge._errors import InputError
from judge.games._history import BaseHistory
from judge.games._moves import Move, moves_after
from judge.games._sides import SONG_SEATS, Seats
from judge.games.chips import _history as chips
from judge.games.chips._moves import SEATS, Hear, Spin
from judge.games.songs import _history as songs
from judge.games.songs._moves import Call
from judge.table._chip_hearing import ChipHearing
from judge.table._chip_script import ChipScript
from judge.table._chip_view import ChipView, chip_view_of
from judge.table._ears import Ears
from judge.table._either_game import ChipSetup, GameName, Setup, SongSetup
from judge.table._hearing import Hearing
from judge.table._script import Script
from judge.table._shelves import SongbookSoFar
from judge.table._song_hearing import SongHearing
from judge.table._song_script import SongScript
from judge.table._song_view import View, view_of
from judge.table._table import Table
from judge.table._voices import Keep


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Each `Any` is the game's own setup or state. `kind_of` pairs a game with its kind."""

    name: GameName
    title: str
    seats: Seats
    setup: type[Setup]
    begin: Callable[[Any], BaseHistory[Any]]
    first_moves: tuple[type[Move], ...]  # with one of these, play has begun
    hearing: Callable[[Table[Any], Ears, SongbookSoFar, int, Keep | None], Hearing]
    script: Script[Any]
    view: Callable[..., View | ChipView]  # of a game, and `family`

    @property
    def moves(self) -> tuple[type[Move], ...]:
        return moves_after(self.setup)


SONGS = Kind(
    name="songs",
    title="the song game",
    seats=SONG_SEATS,
    setup=SongSetup,
    begin=songs.History.begin,
    first_moves=(Call,),
    hearing=SongHearing,
    script=SongScript(),
    view=view_of,
)
CHIPS = Kind(
    name="chips",
    title="the chip game",
    seats=SEATS,
    setup=ChipSetup,
    begin=chips.History.begin,
    first_moves=(Spin, Hear),
    hearing=ChipHearing,
    script=ChipScript(),
    view=chip_view_of,
)
KINDS = (SONGS, CHIPS)


def kind_of(setup: Setup) -> Kind:
    return next(kind for kind in KINDS if isinstance(setup, kind.setup))


def kind_called(name: str) -> Kind:
    for kind in KINDS:
        if kind.name == name:
            return kind
    names = ", ".join(kind.name for kind in KINDS)
    raise InputError(f"There is no game called {name[:40]!r}. Choose from: {names}.")


def begin(setup: Setup) -> BaseHistory[Any]:
    return kind_of(setup).begin(setup)
