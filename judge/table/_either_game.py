"""What the table asks of a game, whichever of the two it is."""

from typing import Literal, TypeVar

from judge.games._sides import Side
from judge.games.chips._moves import ChipSetup as ChipSetup
from judge.games.chips._state import Game as _ChipGame
from judge.games.songs._moves import Setup as _SongSetup
from judge.games.songs._state import Game as _SongGame
from judge.games.songs._state import Over

SongGame = _SongGame
ChipGame = _ChipGame
SongSetup = _SongSetup

GameName = Literal["songs", "chips"]
Game = SongGame | ChipGame
Setup = SongSetup | ChipSetup

Game_co = TypeVar("Game_co", bound=Game, covariant=True)


def sides_of(game: Game) -> tuple[Side, ...]:
    """Those who are still playing, clockwise."""
    return tuple(each.side for each in (game.playing if isinstance(game, SongGame) else game.teams))


def names_in(game: Game) -> list[str]:
    """Of every side and member, those who have left too."""
    seats = game.pawns if isinstance(game, SongGame) else game.teams
    return [name for each in seats for name in (each.name, *each.side.members)]


def is_over(game: Game) -> bool:
    return isinstance(game.phase, Over) or game.phase == "over"


def is_practice(setup: Setup) -> bool:
    return isinstance(setup, SongSetup) and setup.practice
