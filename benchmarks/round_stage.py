"""Lays real takes and synthetic speech end to end, as one microphone would hear them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.evaluation_set import Labelled, rms, silence, takes, true_onset_s
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip
from judge.audio._frames import FRAME_SAMPLES, levels_db

VOICE_RMS = 0.05
_LOUDNESS_DB = 4.0  # players sit nearer and further
_HISS_UNDER_DB = 50.0
_TAIL_UNDER_DB = 30.0  # what follows the last frame this loud is the data set's padding
_SOFT_START_S = 0.15  # kept before a take's onset
_LAUGH_S = 1.5
_REAL_TALK_S = 2.5


class Stage:
    def __init__(self, voices: Path, rng: np.random.Generator, *, espeak: bool) -> None:
        self._voices, self._rng = voices, rng
        self._sayings = [row for row in _sayings(voices) if espeak or not row["voice"].startswith("espeak")]
        self._pieces: list[Samples] = []
        self.now_s = 0.0

    def wait(self, least_s: float, most_s: float) -> None:
        self._add(silence(self._rng.uniform(least_s, most_s)))

    def wait_until(self, onset_s: float) -> None:
        """So that a take played next has its onset then."""
        left_s = max(0.0, onset_s - _SOFT_START_S - self.now_s)
        self.wait(left_s, left_s)

    def play(self, take: Labelled, until_s: float | None = None) -> float:
        """Gives the onset."""
        onset_s = self.now_s + _SOFT_START_S
        self._voice(trimmed(take, until_s))
        return onset_s

    def say(self, kind: str, text: str = "") -> None:
        rows = [row for row in self._sayings if (row["kind"], row["text"]) == (kind, text)]
        self._voice(read_clip(self._voices / rows[self._rng.integers(len(rows))]["file"]))

    def chatter(self) -> str:
        """Something that is no attempt. Gives its kind."""
        kind = str(self._rng.choice(["remark", "um", "laugh", "talk"]))
        if kind in ("remark", "um"):
            self.say(kind)
            return kind
        pool = [take for take in takes() if is_chatter(take, kind)]
        sound = trimmed(pool[self._rng.integers(len(pool))], None)
        self._voice(sound[: round((_LAUGH_S if kind == "laugh" else _REAL_TALK_S) * SAMPLE_RATE)])
        return kind

    def sound(self, *, hiss: bool) -> Samples:
        sound = join(self._pieces)
        level = hiss * VOICE_RMS * 10 ** (-_HISS_UNDER_DB / 20)
        return join([sound + level * self._rng.standard_normal(len(sound), np.float32)])

    def _voice(self, samples: Samples) -> None:
        gain = 10 ** (self._rng.uniform(-_LOUDNESS_DB, _LOUDNESS_DB) / 20)
        self._add(samples * np.float32(gain * VOICE_RMS / rms(samples)))

    def _add(self, samples: Samples) -> None:
        self._pieces.append(samples)
        self.now_s += len(samples) / SAMPLE_RATE


def length_s(take: Labelled) -> float:
    return len(trimmed(take, None)) / SAMPLE_RATE


@cache
def trimmed(take: Labelled, until_s: float | None) -> Samples:
    samples = take.samples()
    levels = levels_db(samples)
    last = np.flatnonzero(levels >= np.percentile(levels, 90) - _TAIL_UNDER_DB)[-1]
    stop = (last + 1) * FRAME_SAMPLES if until_s is None else round(until_s * SAMPLE_RATE)
    padded = np.pad(samples[:stop], (round(_SOFT_START_S * SAMPLE_RATE), 0))
    return padded[round(true_onset_s(samples) * SAMPLE_RATE) :]


def is_chatter(take: Labelled, kind: str) -> bool:
    if kind == "laugh":
        return take.kind == "noise" and "laugh" in take.labels["path"]
    is_a_lyric = take.labels["line"] in {each.labels["line"] for each in takes() if each.kind == "song"}
    return take.kind == "speech" and not take.labels["songs"] and not is_a_lyric


@cache
def _sayings(voices: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (voices / "rounds.jsonl").read_text(encoding="utf-8").splitlines()]
