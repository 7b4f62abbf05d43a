"""Finds the moment at which the judge's speech has left the room, so that no more of an answer is lost."""

import numpy as np

from judge.audio._chunks import SAMPLE_RATE, Samples

MATCHED_SAMPLES = SAMPLE_RATE  # the last of the speech, in which the latency is the latest

_CLEAR_PEAK = 16.0  # times the correlation's RMS; other voices reach 12, and a speaker in a hall 60
_TAPER_SAMPLES = 320  # two cut edges would match each other
_SLOWEST_DECAY_DB_PER_S = 50.0  # a bare hall; a living room's echo dies three times as fast
_NEW_SOUND_DB = 12.0  # an echo flutters by less
_GONE_DB = 2.0  # over the room's tone


def find_end(played: Samples, heard: Samples, earliest: int, latest: int) -> int | None:
    """Where in `heard` the end of `played` falls, or will fall. None unless it is clearly there."""
    played = played[-MATCHED_SAMPLES:]
    size = 1 << (max(len(heard), latest) + len(played)).bit_length()
    cross = np.fft.rfft(_tapered(heard), size) * np.fft.rfft(_tapered(played[::-1]), size)
    # Whitened (GCC-PHAT), so that neither the room's colour nor a held vowel blurs the peak.
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12)))[max(0, earliest) : max(0, latest)]
    if not len(match) or match.max() <= _CLEAR_PEAK * np.sqrt(np.mean(match**2)):
        return None
    return max(0, earliest) + int(np.flatnonzero(match > match.max() / 2)[-1])


def _tapered(samples: Samples) -> Samples:
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return np.asarray(samples * np.sin(np.pi / 2 * (from_edge / _TAPER_SAMPLES).clip(max=1)) ** 2, np.float32)


class Echo:
    """Lasts while the sound keeps dying away: until it reaches the room's tone, or a new one begins."""

    def __init__(self, loudest_db: float) -> None:
        self._ceiling_db = loudest_db
        self._lowest_db = loudest_db
        self._is_over = False

    def lasts(self, level_db: float, tone_db: float, step_s: float) -> bool:
        limit_db = min(self._ceiling_db, self._lowest_db + _NEW_SOUND_DB)
        self._is_over = self._is_over or not tone_db + _GONE_DB < level_db <= limit_db
        self._ceiling_db -= _SLOWEST_DECAY_DB_PER_S * step_s
        self._lowest_db = min(self._lowest_db, level_db)
        return not self._is_over
