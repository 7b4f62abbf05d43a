"""What --record adds to a game's folder: for each sitting, the sound and everything else that was put in."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path

from judge.audio._chunks import Samples
from judge.audio._wav import WavWriter
from judge.games._moves import Move
from judge.table._codec import decode, encode
from judge.table._journal import Journal, damaged, read_journal
from judge.table._kinds import KINDS
from judge.table._storage import explaining_faults
from judge.table._voices import KnownVoices


@dataclass(frozen=True)
class Sitting:
    """From when a game is begun or resumed to when the judge is stopped."""

    start: int  # the game's position at the first sample
    moves_before: int
    engine: str
    model: str | None


@dataclass(frozen=True)
class Conditions:
    """What the judge had to hear with. Both can arrive in mid-game."""

    newest_song: tuple[int, str] | None  # its id and title
    has_larger_model: bool


Input = Move | Conditions | KnownVoices


class Recorder:
    def __init__(self, folder: Path, sitting: Sitting) -> None:
        path = next(path for path in _paths(folder) if not path.exists())
        self._sound_path = path.with_suffix(".wav")
        with explaining_faults(self._sound_path):
            self._sound = WavWriter(self._sound_path)
        self._journal = Journal.create(path, [encode(sitting)])

    def hear(self, samples: Samples) -> None:
        with explaining_faults(self._sound_path, "Then go on with 'judge play --resume'."):
            self._sound.write(samples)

    def note(self, position: int, given: Input) -> None:
        self._journal.append({"position": position, **encode(given)})

    def close(self) -> None:
        self._journal.close()
        with explaining_faults(self._sound_path):
            self._sound.close()


@dataclass(frozen=True)
class Recorded:
    sitting: Sitting
    sound: Path
    inputs: list[tuple[int, Input]]  # each with the position up to which the sound had been heard


def read_sittings(folder: Path) -> list[Recorded]:
    return [_read(path) for path in takewhile(Path.exists, _paths(folder))]


def _read(path: Path) -> Recorded:
    records = read_journal(path).records
    if not records or not all(isinstance(record.get("position"), int) for record in records[1:]):
        raise damaged(path, "it is not the record of a sitting")
    kinds: list[type[Input]] = [*(move for kind in KINDS for move in kind.moves), Conditions, KnownVoices]
    inputs = [(record["position"], decode(record, kinds, path)) for record in records[1:]]
    return Recorded(decode(records[0], [Sitting], path), path.with_suffix(".wav"), inputs)


def _paths(folder: Path) -> Iterator[Path]:
    return (folder / f"sitting-{number}.jsonl" for number in count(1))
