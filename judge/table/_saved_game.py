"""A game's folder: its log of moves, its takes, and the lock that keeps a second judge out."""

import re
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock, Timeout

from judge._errors import JudgeError
from judge.games._events import Event
from judge.games._history import BaseHistory
from judge.games._moves import Move
from judge.games._sides import Side
from judge.table._codec import decode, encode
from judge.table._either_game import Game, GameName, Setup, is_over, sides_of
from judge.table._journal import Journal, damaged, read_journal
from judge.table._kinds import KINDS, begin, kind_of
from judge.table._storage import StorageError, explaining_faults, home
from judge.table._takes import KeptTakes

LOG = "game.jsonl"
_FOLDER_NAME = re.compile(r"(\d+)-[\d-]+")  # its number and its date
_FINISHED = "finished"  # an empty file, made when the table walks away from a game that is over


class SavedGame:
    """Open, and locked, until `close`."""

    def __init__(
        self, folder: Path, lock: FileLock, journal: Journal, setup: Setup, moves: list[Move]
    ) -> None:
        self.folder = folder
        self.takes = _takes_in(folder)
        self.history, self.story = fold(setup, moves, folder / LOG)
        self.move_count = len(moves)
        self._first_moves = kind_of(setup).first_moves
        self.has_begun = any(isinstance(move, self._first_moves) for move in moves)
        self.is_unwanted = False  # then closing deletes it, and the game before is the one to resume
        self._lock, self._journal = lock, journal

    @classmethod
    def create(cls, setup: Setup) -> Self:
        older = game_folders()
        folder = _new_folder(_number(older[-1]) + 1 if older else 1)
        with ExitStack() as on_failure:
            on_failure.callback(shutil.rmtree, folder, ignore_errors=True)
            on_failure.callback((lock := _locked(folder)).release)
            saved = cls(folder, lock, Journal.create(folder / LOG, [encode(setup)]), setup, [])
            on_failure.pop_all()
        return saved

    @classmethod
    def resume(cls, folder: Path | None = None) -> Self:
        """By default the last game, unless it is finished."""
        if (folder := folder or _unfinished()) is None:
            raise StorageError("There is no unfinished game to resume. Start a new one with: judge")
        lock, path = _locked(folder), folder / LOG
        try:
            setup, moves = read_log(path)
            fold(setup, moves, path)  # before anything is written, so that a damaged game stays as it is
            with explaining_faults(folder):  # an undo can take its end back
                (folder / _FINISHED).unlink(missing_ok=True)
            records, is_tidy = read_journal(path)
            journal = Journal(path, len(records)) if is_tidy else Journal.create(path, records)
        except BaseException:
            lock.release()
            raise
        return cls(folder, lock, journal, setup, moves)

    @property
    def is_recorded(self) -> bool:
        return _is_recorded(self.folder)

    def append(self, move: Move) -> None:
        self._journal.append(encode(move))
        self.move_count += 1
        if isinstance(move, self._first_moves) and not self.has_begun:
            self.has_begun = True
            for folder in game_folders():  # older games stay, but takes are kept only for a game's length
                _forget_takes(folder)

    def close(self, *, finished: bool) -> None:
        self._journal.close()
        if finished:
            if not self.is_recorded:
                self.takes.forget()
            with suppress(OSError):  # then it is merely offered again
                (self.folder / _FINISHED).touch()
        self._lock.release()
        if self.is_unwanted:
            shutil.rmtree(self.folder, ignore_errors=True)


class Resumable(NamedTuple):
    id: str
    sides: tuple[Side, ...]
    round: int
    game: GameName


def resumable() -> Resumable | None:
    """The game that is worth offering to resume, if there is one. A damaged one raises `StorageError`."""
    if folder := _unfinished():
        setup, moves = read_log(folder / LOG)
        game = fold(setup, moves, folder / LOG)[0].game
        if moves and not is_over(game):
            return Resumable(folder.name, sides_of(game), game.round, kind_of(setup).name)
    return None


def _unfinished() -> Path | None:
    """The last game, unless it was played to its end."""
    folders = game_folders()
    return folders[-1] if folders and not (folders[-1] / _FINISHED).exists() else None


def read_log(path: Path) -> tuple[Setup, list[Move]]:
    if not (records := read_journal(path).records):
        raise damaged(path, "it has no players")
    setup = decode(records[0], [kind.setup for kind in KINDS], path)
    kinds = kind_of(setup).moves
    return setup, [decode(record, kinds, path) for record in records[1:]]


def fold(setup: Setup, moves: Sequence[Move], path: Path) -> tuple[BaseHistory[Game], list[Event]]:
    """The game that the moves lead to, and all that was told on the way."""
    try:
        history = start = begin(setup)
        story = list(start.events)
        for history in start.through(moves):
            story += history.events
    except (JudgeError, LookupError, StopIteration, ValueError, AssertionError) as error:
        raise damaged(path, "its moves do not make a game") from error
    return history, story


def _games() -> Path:
    return home() / "games"


def game_folders() -> list[Path]:
    """The oldest first. They are numbered, because a laptop's clock can be set back."""
    with explaining_faults(_games()):
        folders = [log.parent for log in _games().glob(f"*/{LOG}")]
    return sorted(filter(_number, folders), key=lambda folder: (_number(folder), folder.name))


def _number(folder: Path) -> int:
    """0 for a folder that someone has renamed or put there."""
    name = _FOLDER_NAME.fullmatch(folder.name)
    return int(name[1]) if name else 0


def _new_folder(number: int) -> Path:
    with explaining_faults(_games()):
        _games().mkdir(parents=True, exist_ok=True)
        while True:
            folder = _games() / f"{number:04}-{date.today()}"
            with suppress(FileExistsError):  # another judge was quicker, or died before it wrote anything
                folder.mkdir()
                return folder
            number += 1


def _takes_in(folder: Path) -> KeptTakes:
    return KeptTakes(folder / "takes")


def _is_recorded(folder: Path) -> bool:
    return any(folder.glob("sitting-*.jsonl"))


def _locked(folder: Path) -> FileLock:
    lock = FileLock(folder / "lock", blocking=False, thread_local=False)
    with explaining_faults(folder):
        try:
            lock.acquire()
        except Timeout:
            raise StorageError(
                "Another judge is running this game. Go to its window, or stop it first."
            ) from None
    return lock


def _forget_takes(folder: Path) -> None:
    takes = _takes_in(folder)
    if takes.folder.exists() and not _is_recorded(folder):
        with suppress(StorageError):  # it is being played
            lock = _locked(folder)
            takes.forget()
            lock.release()
