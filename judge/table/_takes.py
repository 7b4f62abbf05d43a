"""The sound of each attempt, kept so that the table can hear it again."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from judge._errors import InputError
from judge.audio._clip import read_clip
from judge.audio._takes import Take
from judge.audio._wav import WavWriter
from judge.table._storage import explaining_faults


@dataclass(frozen=True)
class KeptTakes:
    folder: Path

    def keep(self, attempt: int, take: Take) -> None:
        with explaining_faults(self.folder, "Then go on with 'judge play --resume'."):
            self.folder.mkdir(exist_ok=True)
            for stale in self._paths(attempt):  # kept just before a crash, and never ruled on
                stale.unlink()
            with WavWriter(self.folder / f"{attempt}-from-{take.start}.wav") as file:
                file.write(take.samples)

    def of(self, attempt: int) -> Take | None:
        for path in self._paths(attempt):
            try:
                return Take(int(path.stem.rpartition("-")[2]), read_clip(path))
            except (InputError, ValueError):
                continue
        return None

    def forget(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _paths(self, attempt: int) -> list[Path]:
        return list(self.folder.glob(f"{attempt}-from-*.wav"))
