"""Finds the ways in which one singer's voiceprint varies, and writes them to models/voiceprint.json.

    python -m benchmarks.fit_voiceprint

It leaves out the six singers that benchmarks.singers reports on.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.evaluation_set import Labelled, from_onset, seeded, takes
from benchmarks.rooms import Room, at_table
from benchmarks.singers import REPORTED
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.hearing._voiceprint import Vector, voiceprint

_MODEL = Path(__file__).parents[1] / "models" / "voiceprint.json"
_PIECE = 3 * SAMPLE_RATE
_DIRECTIONS = 64
_UNDAMPED = 2.0  # a direction with this variance keeps 71% of its length; the singers are too few for more
_TONE_DB = 4.0  # how much a microphone or a seat colours the sound


def fit(recordings: Iterable[Labelled]) -> dict[str, Vector]:
    voices: dict[tuple[str, bool], list[tuple[float, ...]]] = defaultdict(list)
    sung = []
    for take in recordings:
        rows = [each.measures for each in map(voiceprint, _variations(take)) if each]
        voices[take.labels["singer"] or take.name, take.kind == "speech"] += rows
        sung += [] if take.kind == "speech" else rows
    groups = [np.array(rows) for rows in voices.values() if rows]
    # A singer with many takes counts for more, but not in proportion.
    weights = np.concatenate([np.full(len(rows), len(rows) ** -0.5) for rows in groups])
    deviations = np.concatenate([rows - rows.mean(axis=0) for rows in groups])
    deviations *= np.sqrt(weights / weights.sum())[:, np.newaxis]
    spread = np.linalg.norm(deviations, axis=0)
    _, lengths, directions = np.linalg.svd(deviations / spread, full_matrices=False)
    return {
        "mean": np.mean(sung, axis=0),
        "spread": spread,
        "directions": directions[:_DIRECTIONS],
        "damping": 1 - (1 + lengths[:_DIRECTIONS] ** 2 / _UNDAMPED) ** -0.5,
    }


def _variations(take: Labelled) -> Iterator[Samples]:
    """The take and pieces of it, in four rooms."""
    rng, samples = seeded(f"{take.name}/voiceprint"), from_onset(take.samples())
    other_room = Room(rt60_s=rng.uniform(0.15, 0.7), babble_db=rng.uniform(15, 35))
    coloured = other_room.heard(_coloured(samples, rng), rng)
    for heard in (samples, at_table(samples, rng), at_table(samples, rng), coloured):
        yield heard
        yield from (heard[start : start + _PIECE] for start in range(0, len(heard) - _PIECE, _PIECE // 2))


def _coloured(samples: Samples, rng: np.random.Generator) -> Samples:
    spectrum = np.fft.rfft(samples)
    tone_db = np.interp(
        np.linspace(0, 1, len(spectrum)) ** 0.5, np.linspace(0, 1, 7), rng.normal(0, _TONE_DB, 7)
    )
    return np.fft.irfft(spectrum * 10 ** (tone_db / 20), len(samples)).astype(np.float32)


def main() -> None:
    fitted = fit(take for take in takes() if take.kind != "noise" and take.labels["singer"] not in REPORTED)
    rounded = {name: values.round(4).tolist() for name, values in fitted.items()}
    _MODEL.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
