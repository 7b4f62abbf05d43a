"""Takes the judge's own sound out of what the microphone hears."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._echo import MATCHED_SAMPLES, Echo, find_end
from judge.audio._notch import Notch
from judge.audio._room_tone import RoomTone
from judge.audio._sounding import Sounding
from judge.audio._spectra import HOP_S, WINDOW_SAMPLES, Joiner, Spectrum, Splitter, power_db

_UNREPORTED_LATENCY_S = 0.35  # Bluetooth's, with a block's worth to spare
_CUE_ECHO_S = 0.9  # a loud cue takes this long to sink below the noise of a bare room
_TRACE_DB = -70.0  # what a notch leaves, which would stand out where a microphone turns quiet into zeros
_CLOCK_CHUNKS = 40  # two seconds or more, in which at least one chunk comes without delay
_LAST_WORD_S = 0.5


class OwnSoundFilter:
    """Notches out cues, and puts room tone for speech. Sound comes out 64 ms later, in its place."""

    def __init__(self) -> None:
        self._splitter, self._joiner = Splitter(), Joiner()
        self._tone, self._notch = RoomTone(), Notch()
        self._position = 0
        self._recent = join([])
        self._origins: deque[float] = deque(maxlen=_CLOCK_CHUNKS)
        self._gap_end = -WINDOW_SAMPLES
        self._speech_levels_db: deque[float] = deque(maxlen=round(_LAST_WORD_S / HOP_S))
        self._measured: tuple[float, int] | None = None  # a sounding's end, and its position in the stream
        self._echo: Echo | None = None
        self.has_altered = False  # the sound that it last gave out

    def feed(
        self, chunk: Samples, arrived: float, soundings: Sequence[Sounding], latency_s: float = 0.0
    ) -> Samples:
        """`arrived` is when the chunk came, on the soundings' clock. `latency_s` is the drivers' figure."""
        self._position += len(chunk)
        self._recent = join([self._recent, chunk])[-2 * MATCHED_SAMPLES :]
        # Chunks come late and in bursts, never early, so the promptest tells when the stream began.
        self._origins.append(arrived - self._position / SAMPLE_RATE)
        origin = min(self._origins)
        latency_s += _UNREPORTED_LATENCY_S
        begun = [each for each in soundings if each.start <= arrived]
        speech = next((each for each in reversed(begun) if each.cue is None), None)
        speech_end = self._end_of(speech, origin, latency_s) if speech else -math.inf

        cleaned, self.has_altered = [], False
        for position, spectrum in self._splitter.feed(chunk):
            tone = self._tone.next()
            played_before = origin + position / SAMPLE_RATE - latency_s - _CUE_ECHO_S
            if cues := frozenset(each.cue for each in begun if each.cue and each.end > played_before):
                spectrum = np.where(self._notch.bins(spectrum, cues), tone, spectrum)
                spectrum = spectrum if power_db(spectrum) > _TRACE_DB else tone
            if position < self._gap_end or self._is_speech(spectrum, position < speech_end):
                spectrum = tone
            elif position >= 0:
                self._tone.learn(spectrum)
            self.has_altered |= bool(cues) or spectrum is tone
            cleaned.append(spectrum)
        return self._joiner.feed(cleaned)

    def fill(self, count: int) -> Samples:
        """Room tone, in place of sound that never came."""
        self._position += count
        self._gap_end, self.has_altered = self._position, True
        self._origins.clear()
        spectra = self._splitter.feed(np.zeros(count, np.float32))
        return self._joiner.feed([self._tone.next() for _ in spectra])

    def _end_of(self, speech: Sounding, origin: float, latency_s: float) -> float:
        """The position at which the speech ends: where it is heard to, or else as late as it can."""
        end, played = speech.end, speech.played
        if self._measured and self._measured[0] == end:
            return self._measured[1]
        earliest, latest = (round((end + wait_s - origin) * SAMPLE_RATE) for wait_s in (0, latency_s))
        if played is not None and earliest <= self._position <= latest:
            first = self._position - len(self._recent)
            found = find_end(played, self._recent, earliest - first, latest - first)
            if found is not None:
                self._measured = (end, first + found)
                return first + found
        return latest

    def _is_speech(self, spectrum: Spectrum, is_playing: bool) -> bool:
        if is_playing:
            self._speech_levels_db.append(power_db(spectrum))
            self._echo = Echo(max(self._speech_levels_db))
        elif self._echo and not self._echo.lasts(power_db(spectrum), self._tone.level_db, HOP_S):
            self._speech_levels_db.clear()
            self._echo = None
        return self._echo is not None
