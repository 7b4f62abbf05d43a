"""Fits the probes that tell singing from speech, humming and noise.

    python -m benchmarks.fit_probes SYNTHETIC_FOLDER [MODEL...]

It writes one probe per model to models/. For base it also writes one per fold to benchmarks/held_out/,
fitted without that fold's singers, which the benchmark uses in its place.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.signal import resample_poly
from sklearn.linear_model import LogisticRegression

from benchmarks import evaluation_set
from benchmarks.evaluation_set import FOLDS, HELD_OUT, rms, seeded
from benchmarks.rooms import at_table
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip
from judge.audio._frames import FRAME_SAMPLES, frames_in
from judge.hearing._manner import features
from judge.hearing._voice import Voice
from judge.hearing._whisper import Whisper

_MODELS = Path(__file__).parents[1] / "models"
_MANNERS = {"song": 0, "sung_sentence": 0, "speech": 1, "hum": 2, "noise": 3}  # in the order of `Manner`
_SYNTHETIC_FOLD = FOLDS  # always trained on
_ROUNDS = {"tiny": 2, "base": 4, "small": 2}  # scenes that each recording leads
_STRETCHES_S = (0.5, 1.5)
_REGULARISATION = 0.003
_PITCH_FEATURES = 4
# Pitch means the same on any microphone, so it is held back less than Whisper's features.
_PITCH_EMPHASIS = 4.0


class Clip(NamedTuple):
    samples: Samples
    manner: int
    fold: int


class Examples(NamedTuple):
    rows: NDArray[np.float32]
    manners: NDArray[np.int64]
    folds: NDArray[np.int64]


def main(synthetic_folder: str, *models: str) -> None:
    clips = [Clip(take.samples(), _MANNERS[take.kind], take.fold) for take in evaluation_set.takes()]
    for path in sorted(Path(synthetic_folder).glob("*.wav")):
        clips.append(Clip(read_clip(path), _MANNERS[path.name.partition("-")[0]], _SYNTHETIC_FOLD))
    for model in models or _ROUNDS:
        examples = collect(Whisper(model), clips, _ROUNDS[model])
        fit(examples, _MODELS / f"manner-{model}.json")
        if model == "base":
            HELD_OUT.mkdir(exist_ok=True)
            for fold in range(FOLDS):
                others = examples.folds != fold
                fit(Examples(*(column[others] for column in examples)), HELD_OUT / f"fold-{fold}.json")


def collect(whisper: Whisper, clips: list[Clip], rounds: int) -> Examples:
    rng = seeded("probe")
    rows, manners, folds = [], [], []
    for clip in clips * rounds:
        samples, labels = _scene(clip, [other for other in clips if other.fold == clip.fold], rng)
        frames = features(Voice(samples), whisper.encode(samples).states)
        for manner, stretch in _stretches(labels):
            rows.append(frames[stretch].mean(axis=0))
            manners.append(manner)
            folds.append(clip.fold)
    return Examples(np.array(rows), np.array(manners), np.array(folds))


def fit(examples: Examples, path: Path) -> None:
    mean, spread = examples.rows.mean(axis=0), examples.rows.std(axis=0)
    spread[-_PITCH_FEATURES:] /= _PITCH_EMPHASIS
    model = LogisticRegression(C=_REGULARISATION, class_weight="balanced", max_iter=1000)
    model.fit((examples.rows - mean) / spread, examples.manners)
    weights = model.coef_.astype(np.float64) / spread
    fitted = {
        "weights": weights.round(5).tolist(),
        "bias": (model.intercept_ - weights @ mean).round(5).tolist(),
    }
    path.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")


def _scene(clip: Clip, others: list[Clip], rng: np.random.Generator) -> tuple[Samples, NDArray[np.int64]]:
    """A clip, often beside another: the encoder smears what it hears, and the probe must unpick it."""
    cast = [clip]
    if rng.random() < 0.5:
        unlike = [other for other in others if other.manner != clip.manner]
        cast.insert(int(rng.integers(2)), unlike[rng.integers(len(unlike))])
    pieces, labels = [], []
    for member in cast:
        piece = _varied(member.samples, rng, longest_s=8 if member is clip else rng.uniform(0.6, 4))
        pause_frames = frames_in(rng.uniform(0.1, 1.0))
        pieces += [piece, np.zeros(pause_frames * FRAME_SAMPLES, np.float32)]
        labels += [np.where(Voice(piece).audible, member.manner, -1), np.full(pause_frames, -1)]
    samples = join(pieces)
    return at_table(samples, rng) if rng.random() < 0.35 else samples, np.concatenate(labels)


def _varied(samples: Samples, rng: np.random.Generator, longest_s: float) -> Samples:
    """Some of the sound, as a higher or lower voice at another level."""
    sounding = np.flatnonzero(Voice(samples).audible) * FRAME_SAMPLES
    samples = resample_poly(samples[sounding[0] : sounding[-1] + FRAME_SAMPLES], 20, rng.integers(18, 25))
    length = min(len(samples), round(longest_s * SAMPLE_RATE)) // FRAME_SAMPLES * FRAME_SAMPLES
    starts = rng.integers(len(samples) - length + 1, size=2)
    piece = max((samples[start : start + length] for start in starts), key=rms)
    return np.asarray(piece * 0.05 / (rms(piece) + 1e-9) * 10 ** rng.uniform(-0.25, 0.25), np.float32)


def _stretches(labels: NDArray[np.int64]) -> Iterator[tuple[int, NDArray[np.intp]]]:
    for manner in set(labels.tolist()) - {-1}:
        frames = np.flatnonzero(labels == manner)
        for seconds in _STRETCHES_S:
            for stretch in np.array_split(frames, max(1, len(frames) // frames_in(seconds))):
                yield manner, stretch


if __name__ == "__main__":
    main(*sys.argv[1:])
