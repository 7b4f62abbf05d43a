"""Where in a take the voice is, and where the singing begins."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import Samples
from judge.audio._frames import VOICED, Track, frames_in, levels_db, levels_over_background_db, pitch, runs

_AUDIBLE_DB = 20.0  # below the voice's loud frames; anything fainter is breath or echo
_ONSET_DB = 14.0  # singing begins with its first frame this close to its loud ones
_CLEAR_ONSET_DB = 13.5  # the same, once the background is taken out
_MOST_LOSS_DB = 6.0
_PHRASE_GAP_S = 0.2  # stops and consonants inside a line are shorter
_VOWEL_S = 0.06  # the least voicing that is no accident
_CONSONANTS_S = 0.3  # as in "street": the longest that a word can run before its vowel


class Voice:
    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self.levels = levels_db(samples)
        self.periodicity, self.semitones = pitch(samples)
        self.voiced = np.zeros(len(self.levels), bool)
        for vowel in runs(self.periodicity >= VOICED):
            self.voiced[vowel] = len(vowel) >= frames_in(_VOWEL_S)
        self._loud_db = self._loud_in(self.levels)
        self.audible: NDArray[np.bool_] = self.levels > self._loud_db - _AUDIBLE_DB
        self.phrases = runs(self.levels >= self._loud_db - _ONSET_DB, bridge=frames_in(_PHRASE_GAP_S))

    def frames_left(self, frame: int) -> int:
        """How much sound there is from this frame on."""
        return int(self.audible[frame:].sum())

    def onset(self, earliest: int = 0) -> int:
        """The first frame of the first phrase with a vowel in it, of those that last past `earliest`."""
        for phrase in self._phrases_over_background:
            start = max(phrase.start, earliest)
            if len(vowels := np.flatnonzero(self.voiced[start : phrase.stop])):
                return max(start, start + int(vowels[0]) - frames_in(_CONSONANTS_S))
        return earliest

    @cached_property
    def _phrases_over_background(self) -> list[range]:
        """A crowd or a band can come as near to the voice in level as its first sound does."""
        levels = levels_over_background_db(self._samples)
        if (loud_db := self._loud_in(levels)) < self._loud_db - _MOST_LOSS_DB:
            return self.phrases  # one long note, which passes for its own background
        return runs(levels >= loud_db - _CLEAR_ONSET_DB, bridge=frames_in(_PHRASE_GAP_S))

    def _loud_in(self, levels: Track) -> float:
        """By the voiced frames, so that a clap or a sneeze cannot drown a soft singer."""
        return float(np.percentile(levels[self.voiced] if self.voiced.any() else levels, 85))
