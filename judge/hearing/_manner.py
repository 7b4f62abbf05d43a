"""Tells singing from speech, humming and noise: a linear probe on Whisper's encoder and on pitch."""

import json
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import pairwise, starmap
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.audio._frames import VOICED, frames_in, runs
from judge.hearing._engine import States
from judge.hearing._voice import Voice
from judge.ruling._evidence import Manner

WORDLESS = 0.95  # a sound this surely a hum or a noise is not transcribed: Whisper would invent words

# How long a note is held, and how many semitones it may waver meanwhile; speech glides further.
_NOTES = ((0.1, 0.6), (0.18, 1.0), (0.34, 1.5))
_SMOOTHING_S = 0.5  # the shortest stretch that the probe was fitted on
_MAY_BE_SUNG = 0.1
_SUNG_PHRASE = 0.3  # talk just before a song borrows a little of its sound, and scores up to this
_LEAST_SINGING_S = 0.6
_INTERRUPTION_S = 4.0  # longer than any breath that the referee bridges
_SNAP_S = 1.0  # a phrase that overhangs the singing by less is kept whole
_MARGIN_S = 0.16
# Against singing, for each frame: talk and laughter get about 4, and a song's first syllable about -1.
_SOFT_WORD_LOG_ODDS, _MOST_LOG_ODDS = 1.5, 8.0
_SURELY_SOMETHING_ELSE = 35.0  # summed over frames: a third of a second of talk
_CONSONANTS_S = 0.25
_EDGE_S = 0.04
_MOST_SINGING_CUT = 0.2  # talk borrows this much from the song that it runs into


def features(voice: Voice, states: States) -> NDArray[np.float32]:
    """A row for each frame."""
    held = []
    for seconds, waver in _NOTES:
        width = frames_in(seconds)
        windows = sliding_window_view(np.pad(voice.semitones, width // 2, mode="edge"), width)
        held.append((np.ptp(windows, axis=1) <= waver) & (voice.periodicity >= VOICED))
    return np.column_stack([states[: len(voice.levels)], voice.periodicity, *held]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Probe:
    weights: NDArray[np.float32]  # a row for each field of `Manner`
    bias: NDArray[np.float32]

    @classmethod
    def for_model(cls, model: str) -> Self:
        return cls.load(files("judge._models") / f"manner-{model}.json")

    @classmethod
    def load(cls, file: Traversable) -> Self:
        fitted = json.loads(file.read_bytes())
        return cls(np.array(fitted["weights"], np.float32), np.array(fitted["bias"], np.float32))

    def scores(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Log-odds for each frame. The probe is linear, so a stretch's are the mean of its frames'."""
        return np.asarray(np.einsum("tf,mf->tm", rows, self.weights) + self.bias)


def manner_of(scores: NDArray[np.float32]) -> Manner:
    log_odds = scores.mean(axis=0) if len(scores) else np.zeros(len(Manner._fields))
    odds = np.exp(log_odds - log_odds.max())
    return Manner(*(odds / odds.sum()).tolist())


def sung_stretches(voice: Voice, scores: NDArray[np.float32]) -> list[range]:
    """The singing, without whatever before and after it is surely something else."""
    sung = _chance_sung(voice, scores)
    stretches = []
    for run in runs(sung >= _MAY_BE_SUNG, bridge=frames_in(_INTERRUPTION_S)):
        if not _holds_singing(sung[run]):
            continue
        # A word is better kept than cut.
        snap = frames_in(_SNAP_S)
        touched = [
            phrase for phrase in voice.phrases if phrase.start < run.stop and run.start < phrase.stop
        ] or [run]
        start = touched[0].start if run.start - touched[0].start <= snap else run.start
        stop = touched[-1].stop if touched[-1].stop - run.stop <= snap else run.stop
        margin = frames_in(_MARGIN_S)
        start, stop = max(0, min(start, run.start) - margin), min(len(sung), max(stop, run.stop) + 2 * margin)
        edge = _where_singing_takes_over(voice, scores, range(start, stop))
        # In a loud crowd all of a song sounds a little like talk.
        cuts_the_song = (sung[start:edge] >= 0.5).sum() > _MOST_SINGING_CUT * (sung[start:stop] >= 0.5).sum()
        stretches.append(range(start if cuts_the_song else edge, stop))
    return stretches


def _where_singing_takes_over(voice: Voice, scores: NDArray[np.float32], stretch: range) -> int:
    """Talk or laughter may run straight into a song. It ends where the odds against singing stop mounting."""
    sung, spoken, _, noise = scores[stretch].T
    against = (np.logaddexp(spoken, noise) - sung).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS) - _SOFT_WORD_LOG_ODDS
    mounting = np.cumsum(against * voice.audible[stretch])
    edge = stretch.start + int(mounting.argmax())
    if mounting.max() < _SURELY_SOMETHING_ELSE:
        return stretch.start
    for phrase in voice.phrases:
        if 0 <= edge - phrase.start <= frames_in(_CONSONANTS_S):  # they sound like noise, and are the word's
            return max(stretch.start, phrase.start - frames_in(_MARGIN_S))
    return max(stretch.start, edge - frames_in(_EDGE_S))


def _chance_sung(voice: Voice, scores: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each frame. It is 0 all through a phrase that, taken whole, is something else."""
    frames = np.flatnonzero(voice.audible)
    reach = frames_in(_SMOOTHING_S) // 2
    sung = np.zeros(len(scores))
    for frame in frames:
        sung[frame] = manner_of(scores[frames[abs(frames - frame) <= reach]]).sung
    edges = [0, *((one.stop + other.start) // 2 for one, other in pairwise(voice.phrases)), len(sung)]
    for part in starmap(slice, pairwise(edges)):
        if (
            not _holds_singing(sung[part])
            and manner_of(scores[part][voice.audible[part]]).sung < _SUNG_PHRASE
        ):
            sung[part] = 0
    return sung


def _holds_singing(chances: NDArray[np.float64]) -> bool:
    return bool((chances >= 0.5).sum() >= frames_in(_LEAST_SINGING_S))
