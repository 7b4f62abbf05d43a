"""Hears a take before it is over."""

from collections.abc import Sequence

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import TakeDetector
from judge.hearing._ear import Ear
from judge.ruling._trigger import TriggerWord
from judge.table._attempts import Attempts
from judge.table._glances import Glances

_CAPTION_EVERY = SAMPLE_RATE * 12 // 10  # two or three words


class GrowingTake:
    def __init__(self, detector: TakeDetector, ear: Ear) -> None:
        self._detector, self._ear = detector, ear
        self._glances = Glances(detector)
        self._caption = -1, ""  # with its take's mark
        self._singing = -1, 0.0
        self._captioned_until = self._rehearsed_until = 0

    @property
    def words(self) -> str:
        """What has been sung in it so far."""
        take, words = self._caption
        return words if take == self._detector.settled else ""

    @property
    def talk_s(self) -> float:
        """How long it had gone on before the singing that a glance found."""
        take, onset_s = self._singing
        return max(onset_s - take / SAMPLE_RATE, 0.0) if take == self._detector.settled else 0.0

    def glance(self, attempts: Attempts, triggers: Sequence[TriggerWord]) -> Attempts | None:
        """The attempts with this one, as soon as it is certain to be good. Ask after every block."""
        if (take := self._glances.due()) is None or (glimpse := self._ear.glance(take)) is None:
            return None
        self._caption, self._captioned_until = (self._detector.settled, glimpse.text), take.end
        self._singing = self._detector.settled, glimpse.onset_s
        self._glances.note(glimpse, triggers)
        return attempts.with_certain_one(take, glimpse, in_mid_word=self._detector.is_sounding)

    def rehearse(self, attempts: Attempts) -> None:
        """For spare time in a pause. Whisper remembers the work, so it hastens a ruling and changes none."""
        take = None if self._detector.is_sounding else self._detector.so_far()
        if take and take.end > self._rehearsed_until:
            self._rehearsed_until = take.end
            attempts.if_it_ended(take)

    def caption(self) -> None:
        """For spare time while the sound goes on. Only `words` depends on it."""
        detector = self._detector
        is_due = detector.is_sounding and detector.position - self._captioned_until >= _CAPTION_EVERY
        take = detector.so_far() if is_due and not self._glances.is_near else None
        if take and len(take.samples) >= _CAPTION_EVERY:
            self._captioned_until = take.end
            self._caption = detector.settled, self._ear.caption(take) or self.words
