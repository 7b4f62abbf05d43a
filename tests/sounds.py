"""The project's own recordings, and ways to arrange and save them."""

import json
from functools import cache
from pathlib import Path

import av
import numpy as np

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._clip import read_clip
from judge.audio._takes import TakeDetector

ROOT = Path(__file__).parents[1]
SONGS = ROOT / "judge" / "demo" / "songs.jsonl"
RECORDINGS = json.loads((ROOT / "tests" / "recordings" / "recordings.json").read_text(encoding="utf-8"))
CODECS = {
    "wav": "pcm_s16le",
    "flac": "flac",
    "mp3": "libmp3lame",
    "m4a": "aac",
    "ogg": "libopus",
    "webm": "libopus",
}


def path_of(name):
    return ROOT / RECORDINGS[name]["path"]


@cache
def sound(name):
    """A recording, from the moment that its voice begins."""
    return read_clip(path_of(name))[round(RECORDINGS[name]["onset"] * SAMPLE_RATE) :]


def scene(*parts):
    """Recordings by name, samples, and pauses in seconds, one after another over a faint hiss."""
    pieces = [
        sound(part)
        if isinstance(part, str)
        else np.zeros(round(part * SAMPLE_RATE))
        if np.isscalar(part)
        else part
        for part in parts
    ]
    samples = np.concatenate(pieces)
    return (samples + np.random.default_rng(0).normal(0, 2e-4, len(samples))).astype(np.float32)


def cough(seconds=0.3):
    count = round(seconds * SAMPLE_RATE)
    return np.random.default_rng(1).normal(0, 0.3, count) * np.exp(-np.linspace(0, 4, count))


def tone(seconds, hertz=220.0, level=0.2, rate=SAMPLE_RATE):
    return (level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def takes_in(*chunks):
    """Where each take begins and ends, in seconds."""
    detector = TakeDetector()
    takes = [*(take for chunk in chunks for take in detector.feed(chunk)), *detector.finish()]
    return [(take.start / SAMPLE_RATE, take.end / SAMPLE_RATE) for take in takes]


def save(path, samples, rate=48_000, codec=None):
    """`samples` is one channel, or a list of channels."""
    channels = np.atleast_2d(np.asarray(samples, np.float32))
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec or CODECS[path.suffix[1:]], rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(channels), format="fltp", layout=layout)
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path
