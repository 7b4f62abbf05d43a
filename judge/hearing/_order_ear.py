"""Hears what a take says to the judge: the trigger word, a command, a name or a total."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._frames import FRAME_SAMPLES, frames_in
from judge.audio._takes import Take
from judge.hearing._grammar import Reading, read
from judge.hearing._manner import Probe, features, manner_of
from judge.hearing._orders import Order
from judge.hearing._pauses import utterance
from judge.hearing._transcript import transcript
from judge.hearing._voice import Voice
from judge.hearing._whisper import Whisper

_LEAD_IN_WAITS_S = 3.0
_WAKE_WORD_WAITS_S = 1.5
_MARGIN_S = 0.2


@dataclass(frozen=True, eq=False)
class _Pending:
    start: int
    expires: int
    samples: Samples


class OrderEar:
    def __init__(self, whisper: Whisper, probe: Probe, larger: Whisper | None = None) -> None:
        self._whisper = whisper
        self._probe = probe
        self.larger = larger
        self._pending: _Pending | None = None

    @property
    def pending_since(self) -> int | None:
        """Where a lead-in began that the next take may finish."""
        return self._pending.start if self._pending else None

    def settle(self, position: int) -> None:
        """No take begins before `position`."""
        if self._pending and position > self._pending.expires:
            self._pending = None

    def hear(
        self, take: Take, names: Sequence[str], *, asking_who: bool = False, correcting: bool = False
    ) -> list[Order]:
        self.settle(take.start)
        pending, self._pending = self._pending, None
        whole = (
            Take(take.start - len(pending.samples), join([pending.samples, take.samples]))
            if pending
            else take
        )
        voice = Voice(whole.samples)
        if not (voice.voiced & voice.audible).any():
            return []
        encoded = self._whisper.encode(whole.samples)
        scores = self._probe.scores(features(voice, encoded.states))
        said = utterance(transcript(self._whisper, encoded, voice), voice)
        orders = []
        for reading in read(said.tokens, names, asking_who=asking_who, correcting=correcting):
            first, last = said.starts[reading.start], said.ends[reading.body.stop - 1]
            if manner_of(scores[first:last][voice.audible[first:last]]).sung > 0.5:
                continue
            start, end = (whole.start + frame * FRAME_SAMPLES for frame in (first, last))
            if pending and start < take.start:
                start = pending.start
            part = whole.part(range(first - frames_in(_MARGIN_S), last + frames_in(_MARGIN_S)))
            reading = self._again(part, reading, names, asking_who, correcting)
            if reading.address_likeness < (0.8 if len(reading.address) > 3 else 1):
                continue
            if reading.kind == "unfinished":
                waits_s = _LEAD_IN_WAITS_S if reading.is_announcement else _WAKE_WORD_WAITS_S
                self._pending = _Pending(start, end + round(waits_s * SAMPLE_RATE), part.samples)
            elif reading.kind != "other":
                orders.append(Order(reading.kind, reading.text, start, end))
        return orders

    def _again(
        self, part: Take, reading: Reading, names: Sequence[str], who: bool, correcting: bool
    ) -> Reading:
        sure = reading.address_likeness == reading.body_likeness == 1 and not reading.is_announcement
        if self.larger is None or sure:
            return reading
        voice = Voice(part.samples)
        said = utterance(transcript(self.larger, self.larger.encode(part.samples), voice), voice)
        return next(iter(read(said.tokens, names, asking_who=who, correcting=correcting)), reading)
