"""Every case that the evaluation set defines, and scenes made from its takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.evaluation_set import Labelled, from_onset, rms, seeded, silence, takes, true_onset_s
from benchmarks.rooms import CONDITIONS, Room
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip
from judge.audio._frames import FRAME_SAMPLES, frames_in, levels_db

_UM = Path(__file__).parents[1] / "tests" / "recordings" / "um.ogg"
_HISS_UNDER_DB = 50.0


@dataclass(frozen=True)
class Case:
    kind: str
    word: str
    songs: tuple[str, ...] = ()  # the titles that are right, for a good take
    removed: tuple[str, ...] = ()  # titles that are taken out of the songbook
    onset_s: float | None = None
    strictness: str = "normal"


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    take: Labelled
    samples: Samples
    cases: list[Case]  # the first is the one that is timed


def clips(take: Labelled, condition: str) -> Iterator[Clip]:
    room = CONDITIONS[condition]

    def clip(name: str, samples: Samples, cases: list[Case]) -> Clip:
        return Clip(name, take, room.heard(samples, seeded(name)), cases)

    labels, samples = take.labels, room.sung(take)
    songs = tuple(labels["songs"])
    if take.kind != "song":
        yield clip(take.name, samples, [Case(take.kind, labels["word"])])
        return
    word = labels["word"]
    cases = (
        [Case("good", word, songs), Case("removed", word, removed=songs)] if songs else [Case("absent", word)]
    )
    cases += [Case(decoy, labels[decoy]) for decoy in ("decoy", "same_song_decoy") if labels[decoy]]
    yield clip(take.name, samples, cases)
    for cut in ("short", "four_words"):
        if labels.get(cut):
            part = room.sung(take, labels[cut]["end"])
            yield clip(f"{take.name}/{cut}", part, [Case(cut, labels[cut]["word"], songs)])


def scenes(take: Labelled, condition: str) -> Iterator[Clip]:
    if take.kind == "song":
        yield from _onset_scenes(take, CONDITIONS[condition])
    if take.labels.get("short"):
        yield _breath_scene(take, CONDITIONS[condition])


def _breath_scene(take: Labelled, room: Room) -> Clip:
    """Five or six words, with a long breath put in at the quietest moment near their middle."""
    name, short = f"{take.name}/breath", take.labels["short"]
    rng, song = seeded(name), room.sung(take, short["end"])
    levels, first = levels_db(song), frames_in(true_onset_s(song))
    quarter = (len(levels) - first) // 4
    cut = (first + quarter + int(levels[first + quarter : -quarter].argmin())) * FRAME_SAMPLES
    samples = join([song[:cut], silence(rng.uniform(1.2, 2.4)), song[cut:]])
    samples = in_room(samples, rms(song), room, rng)
    return Clip(name, take, samples, [Case("breath", short["word"], tuple(take.labels["songs"]))])


def _onset_scenes(take: Labelled, room: Room) -> Iterator[Clip]:
    """A song placed at a known position, once after silence and once after a noise, an "um" or some talk."""
    song, alone = room.sung(take), room.voice(take.samples())
    for kind in ("onset", "onset_after_noise"):
        rng = seeded(f"{take.name}/{kind}")
        before = [silence(rng.uniform(0.5, 3.0))]
        if kind == "onset_after_noise":
            before += [room.voice(_disturbance(take.fold, rms(song), rng)), silence(rng.uniform(0.3, 1.5))]
        onset_s = len(join(before)) / SAMPLE_RATE + true_onset_s(alone)
        samples = in_room(join([*before, song, silence(1.5)]), rms(song), room, rng)
        case = Case(kind, take.labels["word"], tuple(take.labels["songs"]), onset_s=onset_s)
        yield Clip(f"{take.name}/{kind}", take, samples, [case])


def in_room(samples: Samples, level: float, room: Room, rng: np.random.Generator) -> Samples:
    samples = samples + rng.normal(0, level * 10 ** (-_HISS_UNDER_DB / 20), len(samples)).astype(np.float32)
    return room.heard(samples, rng, voice_rms=level)


def _disturbance(fold: int, level: float, rng: np.random.Generator) -> Samples:
    kind = rng.choice(["noise", "speech", "um"], p=[0.6, 0.2, 0.2])
    pool = [take for take in takes() if take.kind == kind and take.fold == fold]
    sound = pool[rng.integers(len(pool))].samples() if pool else read_clip(_UM)
    sound = from_onset(sound)[: round(rng.uniform(0.6, 2.0) * SAMPLE_RATE)]
    return np.asarray(sound * level / rms(sound) * 10 ** rng.uniform(-0.3, 0.15), np.float32)
