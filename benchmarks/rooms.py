"""The conditions that takes are heard in. Each harder one changes one thing about the table."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

import av
import numpy as np

from benchmarks.evaluation_set import FOLDER, Labelled, from_onset, rms, seeded, takes, true_onset_s
from benchmarks.music import music
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip

_JOINS_AFTER_S = 1.0
_FADE_IN_S = 0.05
_MOST_TEMPO_CHANGE = 2.0  # beyond this, a voice no longer sounds like one


@dataclass(frozen=True)
class Room:
    """Levels are in decibels below the voice."""

    rt60_s: float | None = 0.4
    babble_db: float | None = 15.0
    music_db: float | None = None
    second_singer_db: float | None = None
    semitones_up: float = 0.0

    def voice(self, samples: Samples) -> Samples:
        """A recorded voice as this room's players have it. It lasts as long as before."""
        return _altered(samples, pitch=2 ** (self.semitones_up / 12)) if self.semitones_up else samples

    def sung(self, take: Labelled, end_s: float | None = None) -> Samples:
        """A take, or its beginning, with whoever joins in."""
        whole = take.samples()
        samples = self.voice(whole if end_s is None else whole[: round(end_s * SAMPLE_RATE)])
        if self.second_singer_db is None or take.kind != "song":
            return samples
        return samples + second_singer(take, self.second_singer_db)[: len(samples)]

    def heard(self, samples: Samples, rng: np.random.Generator, voice_rms: float | None = None) -> Samples:
        """What the microphone picks up."""
        sound = self.echoed(samples, rng)
        level = voice_rms or rms(samples)
        if self.babble_db is not None:
            crowd = babble(len(samples), rng)
            sound = sound + level / rms(crowd) * 10 ** (-self.babble_db / 20) * crowd
        if self.music_db is not None:
            band = self.echoed(music(len(samples), rng).astype(np.float32), rng)
            sound = sound + level / rms(band) * 10 ** (-self.music_db / 20) * band
        return np.asarray(sound, np.float32)

    def echoed(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """With an echo that has as much energy as the direct sound."""
        if self.rt60_s is None:
            return samples
        seconds = np.arange(1, round(self.rt60_s * SAMPLE_RATE)) / SAMPLE_RATE
        echo = rng.standard_normal(len(seconds)) * 10 ** (-3 * seconds / self.rt60_s)
        response = np.concatenate([[1.0], echo / np.linalg.norm(echo)])
        size = 1 << (len(samples) + len(response)).bit_length()
        room = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[: len(samples)]
        return np.asarray(room * (rms(samples) / rms(room)))


CONDITIONS = {
    "clean": Room(rt60_s=None, babble_db=None),
    "table": Room(),
    "babble-20": Room(babble_db=20),
    "babble-10": Room(babble_db=10),
    "babble-5": Room(babble_db=5),
    "long-echo": Room(rt60_s=0.8),
    "music": Room(music_db=12),
    "second-singer": Room(second_singer_db=4),
    "child": Room(semitones_up=4),  # a child's formants lie about a quarter above an adult's
}
at_table = CONDITIONS["table"].heard


def babble(length: int, rng: np.random.Generator) -> Samples:
    return np.resize(np.roll(_crowded_bar(), -rng.integers(len(_crowded_bar()))), length)


def second_singer(take: Labelled, under_db: float) -> Samples:
    """Someone else, from a second after the take's onset to its end. On the same line, they keep its pace."""
    first, other = take.samples(), _joiner(take)
    second = from_onset(other.samples())
    onset, delay = round(true_onset_s(first) * SAMPLE_RATE), round(_JOINS_AFTER_S * SAMPLE_RATE)
    if other.labels["line"] == take.labels["line"]:
        tempo = np.clip(len(second) / (len(first) - onset), 1 / _MOST_TEMPO_CHANGE, _MOST_TEMPO_CHANGE)
        second = _altered(second, tempo=float(tempo))[delay:]
    fade = np.minimum(1, np.arange(len(second)) / (_FADE_IN_S * SAMPLE_RATE))
    joining = second * fade * rms(first) / rms(second) * 10 ** (-under_db / 20)
    return np.pad(joining, (onset + delay, len(first)))[: len(first)].astype(np.float32)


def _joiner(take: Labelled) -> Labelled:
    """The same line if another singer has it, or else the same song. Never one who sings a decoy."""
    decoys = {take.labels["decoy"], take.labels["same_song_decoy"]}
    others = [
        other
        for other in takes()
        if other.kind == "song"
        and other.labels["singer"] != take.labels["singer"]
        and not decoys & set(other.labels["line"].lower().split())
    ]
    pool = (
        [other for other in others if other.labels["line"] == take.labels["line"]]
        or [other for other in others if set(other.labels["songs"]) & set(take.labels["songs"])]
        or [other for other in others if take.labels["word"] not in other.labels["line"].lower().split()]
    )
    return pool[seeded(f"{take.name}/joiner").integers(len(pool))]


def _altered(samples: Samples, pitch: float = 1.0, tempo: float = 1.0) -> Samples:
    """Played faster, which raises pitch and formants alike, then stretched to the tempo."""
    graph = av.filter.Graph()
    chain = [
        graph.add_abuffer(
            sample_rate=SAMPLE_RATE, format="flt", layout="mono", time_base=Fraction(1, SAMPLE_RATE)
        ),
        graph.add("asetrate", str(round(SAMPLE_RATE * pitch))),
        graph.add("aresample", str(SAMPLE_RATE)),
        graph.add("atempo", str(tempo / pitch)),
        graph.add("abuffersink"),
    ]
    for one, following in pairwise(chain):
        one.link_to(following)
    graph.configure()
    # The filters hold their last samples back, so silence pushes those through.
    frame = av.AudioFrame.from_ndarray(np.pad(samples, (0, SAMPLE_RATE))[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    graph.push(frame)
    graph.push(None)
    length, pieces = round(len(samples) / tempo), list[Samples]()
    while sum(map(len, pieces)) < length:
        pieces.append(np.asarray(graph.pull().to_ndarray()[0], np.float32))
    return join(pieces)[:length]


@cache
def _crowded_bar() -> Samples:
    return read_clip(FOLDER / "babble.flac")
