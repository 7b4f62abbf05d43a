"""Compares voices by a word or two of speech, which is far less than a song gives."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._frames import frames_in
from judge.hearing._voice import Voice
from judge.hearing._voiceprint import Voiceprint, likeness, print_of

_LEAST_VOICE_S = 0.1
_GLIDING = 0.35  # periodicity; the pitch of a quick word moves too fast to count as voiced
# Between two logistic fits: one on real actors, and one on synthetic voices. Either errs on one pair in five.
_PER_LIKENESS, _EVEN_LIKENESS = 11.0, 0.22
_PER_BREVITY = 0.6  # short sounds are less alike, even in one voice
_PER_SEMITONE, _EXCITED_SEMITONES = 0.3, 6.0  # a shout raises the pitch, so only more than this tells


def speaking_voice(samples: Samples) -> Voiceprint | None:
    if len(samples) < _LEAST_VOICE_S * SAMPLE_RATE:
        return None
    voice = Voice(samples)
    frames = _vowels(voice)
    return print_of(samples, voice, frames) if len(frames) >= frames_in(_LEAST_VOICE_S) else None


def may_be_speech(voice: Voice) -> bool:
    return len(_vowels(voice)) >= frames_in(_LEAST_VOICE_S)


def _vowels(voice: Voice) -> NDArray[np.intp]:
    return np.flatnonzero(voice.audible & (voice.periodicity >= _GLIDING))


def same_voice(take: Voiceprint, earlier: Sequence[Voiceprint]) -> float:
    """Log-odds that it is the voice of the earlier takes, and not someone else's."""
    brevity = math.log(1 / take.seconds + 1 / sum(each.seconds for each in earlier))
    apart = min(abs(take.semitones - each.semitones) for each in earlier)
    return (
        _PER_LIKENESS * (likeness(take, earlier) - _EVEN_LIKENESS)
        + _PER_BREVITY * brevity
        - _PER_SEMITONE * max(apart - _EXCITED_SEMITONES, 0.0)
    )
