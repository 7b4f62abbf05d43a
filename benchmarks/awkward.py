"""Scenes in which a song has no tidy beginning."""

from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.cases import Case, Clip, in_room
from benchmarks.evaluation_set import Labelled, from_onset, rms, seeded, silence, takes, true_onset_s
from benchmarks.music import music
from benchmarks.rooms import CONDITIONS, Room, babble
from judge.audio._chunks import SAMPLE_RATE, Samples, join

_CHANGE_DB = 10.0
_SWELL_S = 1.0
_MUSIC_DB = 12.0


def awkward_scenes(take: Labelled, condition: str) -> Iterator[Clip]:
    if take.kind == "song" and take.labels["songs"]:
        yield from (awkward_scene(take, condition, kind) for kind in KINDS)


def awkward_scene(take: Labelled, condition: str, kind: str) -> Clip:
    room, rng = CONDITIONS[condition], seeded(f"{take.name}/{kind}")
    song, alone = room.sung(take), room.voice(take.samples())
    level, lead_s = rms(song), true_onset_s(alone)
    if kind in ("talk_into_song", "laugh_into_song"):
        song, lead_s = song[round(lead_s * SAMPLE_RATE) :], 0.0
    before = _OPENINGS[kind](take, room, level, rng)
    samples = in_room(join([before, song, silence(1.5)]), level, room, rng)
    if kind in _CHANGES:
        change_s = len(before) / SAMPLE_RATE - rng.uniform(2.0, 5.0)
        samples = samples + _CHANGES[kind](len(samples), change_s, level, room, rng)
    onset_s = None if kind == "false_start" else len(before) / SAMPLE_RATE + lead_s
    case = Case(kind, take.labels["word"], tuple(take.labels["songs"]), onset_s=onset_s)
    return Clip(f"{take.name}/{kind}", take, samples, [case])


def _pause(least_s: float, most_s: float) -> Callable[[Labelled, Room, float, np.random.Generator], Samples]:
    return lambda take, room, level, rng: silence(rng.uniform(least_s, most_s))


def _talk(take: Labelled, room: Room, level: float, rng: np.random.Generator) -> Samples:
    pool = [other for other in takes() if other.kind == "speech" and other.fold == take.fold]
    return _running_on(room.voice(pool[rng.integers(len(pool))].samples()), level, rng)


def _laughter(take: Labelled, room: Room, level: float, rng: np.random.Generator) -> Samples:
    pool = [other for other in takes() if other.kind == "noise" and "laugh" in other.labels["path"]]
    return _running_on(room.voice(pool[rng.integers(len(pool))].samples()), level, rng)


def _running_on(sound: Samples, level: float, rng: np.random.Generator) -> Samples:
    """Its last second or two, up to its last loud moment."""
    sound = from_onset(from_onset(sound[::-1])[: round(rng.uniform(1.0, 2.5) * SAMPLE_RATE)][::-1])
    gain = level / rms(sound) * 10 ** rng.uniform(-0.3, 0.15)
    return join([silence(rng.uniform(1.0, 3.0)), np.asarray(sound * gain, np.float32)])


def _false_start(take: Labelled, room: Room, level: float, rng: np.random.Generator) -> Samples:
    """The song's first word or two, broken off. Either beginning is a fair onset, so none is asked for."""
    opening = from_onset(room.voice(take.samples()))[: round(rng.uniform(0.6, 1.4) * SAMPLE_RATE)]
    return join([silence(rng.uniform(1.0, 3.0)), opening, silence(rng.uniform(0.3, 1.2))])


def _swell(length: int, at_s: float, level: float, room: Room, rng: np.random.Generator) -> Samples:
    return _more_crowd(length, level, room, rng) * _ramp(length, at_s)


def _drop(length: int, at_s: float, level: float, room: Room, rng: np.random.Generator) -> Samples:
    return _more_crowd(length, level, room, rng) * (1 - _ramp(length, at_s))


def _more_crowd(length: int, level: float, room: Room, rng: np.random.Generator) -> Samples:
    """What makes the room's crowd, or a faint one if it has none, ten decibels louder."""
    crowd, usual = babble(length, rng), level * 10 ** (-(room.babble_db or 30.0) / 20)
    return np.asarray(crowd * usual / rms(crowd) * np.sqrt(10 ** (_CHANGE_DB / 10) - 1), np.float32)


def _music(length: int, at_s: float, level: float, room: Room, rng: np.random.Generator) -> Samples:
    band = room.echoed(music(length, rng).astype(np.float32), rng)
    is_playing = np.arange(length) >= at_s * SAMPLE_RATE
    return np.asarray(band * is_playing * level / rms(band) * 10 ** (-_MUSIC_DB / 20), np.float32)


def _ramp(length: int, at_s: float) -> Samples:
    return ((np.arange(length) / SAMPLE_RATE - at_s) / _SWELL_S).clip(0, 1).astype(np.float32)


_CHANGES = {"crowd_swells": _swell, "crowd_drops": _drop, "music_starts": _music}
_OPENINGS = {
    "talk_into_song": _talk,
    "laugh_into_song": _laughter,
    "false_start": _false_start,
    **dict.fromkeys(_CHANGES, _pause(8.0, 13.0)),
}
KINDS = tuple(_OPENINGS)
