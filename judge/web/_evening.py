"""The evening's games. They are read from their logs, so a judge that is restarted still has them."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.table._either_game import Game, SongGame, is_over, sides_of
from judge.table._kinds import kind_of
from judge.table._saved_game import LOG, fold, game_folders, read_log
from judge.table._storage import StorageError

_LONGEST_BREAK_S = 4 * 3600  # from one game's last move to the next one's; more, and it was another party


class Offer(NamedTuple):
    """A game that a page may bring back."""

    folder: Path
    game: Game

    def shown(self) -> dict[str, object]:
        return {
            "id": self.folder.name,
            "game": kind_of(self.game.setup).name,
            "sides": [side.name for side in sides_of(self.game)],
            "round": self.game.round,
            "is_over": is_over(self.game),
        }


def offer(*, after_restart: bool) -> Offer | None:
    """The last game. One that is over comes back only to a page that a restart took its winner from."""
    with suppress(StorageError, OSError):  # --resume says what is wrong with it
        for folder in game_folders()[-1:]:
            game = _game_in(folder)
            is_recent = time.time() - _last_move_s(folder) < _LONGEST_BREAK_S
            if not is_over(game) or (after_restart and is_recent):
                return Offer(folder, game)
    return None


def song_games() -> list[SongGame]:
    """Of the last game and those that led up to it, in the order of play. A damaged one is left out."""
    found: list[Game] = []
    later_s = None
    for folder in reversed(game_folders()):
        with suppress(StorageError, OSError):
            if later_s and later_s - _last_move_s(folder) > _LONGEST_BREAK_S:
                break
            later_s = _last_move_s(folder)
            found.insert(0, _game_in(folder))
    return [game for game in found if isinstance(game, SongGame)]


def _game_in(folder: Path) -> Game:
    return fold(*read_log(folder / LOG), folder / LOG)[0].game


def _last_move_s(folder: Path) -> float:
    return (folder / LOG).stat().st_mtime
