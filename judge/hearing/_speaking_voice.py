"""Compares voices by a word or two of speech, which is far less than a song gives."""

from collections.abc import Sequence

import numpy as np

from judge.audio._chunks import Samples
from judge.hearing._voiceprint import Voiceprint, likeness, voiceprint

_LEAST_VOICE_S = 0.1


def speaking_voice(samples: Samples) -> Voiceprint | None:
    return voiceprint(samples, _LEAST_VOICE_S)


def same_voice(take: Voiceprint, earlier: Sequence[Voiceprint]) -> float:
    """Log-odds that it is the voice of the earlier takes, and not someone else's."""
    apart = take.measures[-2] - np.median([each.measures[-2] for each in earlier])
    return float(12 * (likeness(take, earlier) - 0.5) - min(apart**2 / 12, 8))
