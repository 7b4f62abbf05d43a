"""The labelled recordings in ../shared/eval."""

import gzip
import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._clip import read_clip

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "eval"
CORPUS = FOLDER / "songs.jsonl.gz"
HELD_OUT = Path(__file__).parent / "held_out"  # for each fold, a probe fitted without its singers
FOLDS = 4
TUNING_FOLDS = (0, 1)


@dataclass(frozen=True, eq=False)
class Labelled:
    name: str
    labels: dict[str, Any]
    fold: int  # no singer is in two folds

    @property
    def kind(self) -> str:
        return str(self.labels["kind"])

    def samples(self) -> Samples:
        return read_clip(FOLDER / self.labels["file"])


@cache
def takes() -> list[Labelled]:
    def voice(labels: dict[str, Any]) -> str:
        unnamed = labels["file"] if labels["kind"] in ("hum", "noise") else labels["dataset"]
        return str(labels["singer"] or unnamed)

    rows = [json.loads(line) for line in (FOLDER / "takes.jsonl").read_text(encoding="utf-8").splitlines()]
    voices = sorted(set(map(voice, rows)))
    return [Labelled(Path(row["file"]).stem, row, voices.index(voice(row)) % FOLDS) for row in rows]


def known_songs() -> list[Labelled]:
    """The sung takes whose song is in the corpus."""
    return [take for take in takes() if take.kind == "song" and take.labels["songs"]]


def corpus_rows() -> list[dict[str, Any]]:
    """The corpus as it is written, without the importer's cleaning."""
    with gzip.open(CORPUS, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def seeded(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def rms(samples: NDArray[Any]) -> float:
    return float(np.sqrt(np.mean(np.square(samples, dtype=np.float64))))


def true_onset_s(samples: Samples) -> float:
    """The first 20 ms frame within 14 dB of the 90th-percentile frame level."""
    frame = SAMPLE_RATE // 50
    power = np.square(samples[: len(samples) // frame * frame].reshape(-1, frame), dtype=np.float64).mean(
        axis=1
    )
    levels = 10 * np.log10(power + 1e-12)
    return int(np.argmax(levels >= np.percentile(levels, 90) - 14)) / 50


def from_onset(sound: Samples) -> Samples:
    return sound[round(true_onset_s(sound) * SAMPLE_RATE) :]


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)
