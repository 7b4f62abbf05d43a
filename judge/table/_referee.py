"""Listens to a source until it can give one ruling."""

import time
from collections.abc import Iterator
from dataclasses import replace

from judge.audio._chunks import SAMPLE_RATE, Samples, Source
from judge.audio._takes import BLOCK_SAMPLES, Take, TakeDetector, in_blocks
from judge.hearing._ear import Ear
from judge.ruling._rules import NO_VOICE
from judge.ruling._ruling import Ruling
from judge.table._attempts import Attempt, Attempts, rank
from judge.table._growing_take import GrowingTake
from judge.table._terms import Terms

_LATE_COMERS_S = 3.0  # how long past the buzzer a live source is heard, to tell a singer "late"


class Referee:
    """Rules on the earliest good attempt, or else on the earliest in question, or else on the first sung."""

    def __init__(self, ear: Ear, terms: Terms) -> None:
        self._terms = terms
        self._attempts = Attempts(ear, terms.rule)
        self._detector = TakeDetector()
        self._growing = GrowingTake(self._detector, ear)

    @property
    def chosen(self) -> Attempt | None:
        return min(self._attempts.heard, key=lambda each: (rank(each), each.ruling.onset_s), default=None)

    def listen(self, source: Source, *, endless: bool = False) -> Ruling:
        blocks = in_blocks(source)
        is_early = self._hear(blocks, source, endless)
        ruled = time.monotonic()
        chosen = self.chosen
        ruling, end = (chosen.ruling, chosen.take.end) if chosen else (NO_VOICE, self._detector.settled)
        if is_early:
            end = self._end_of_open_take(blocks, source, ruled)
        return replace(ruling, seconds=max(0.0, ruled - source.arrival(end)))

    def _hear(self, blocks: Iterator[Samples], source: Source, endless: bool) -> bool:
        """Returns whether the ruling came before the take was over."""
        for block in blocks:
            if any(self._settles_it(take, endless) for take in self._detector.feed(block)):
                return False
            if self._is_over(self._detector.settled, endless):
                return False
            if ended := self._growing.glance(self._attempts, [self._terms.trigger]):
                self._attempts = ended
                return True
            if source.arrival(self._detector.position + BLOCK_SAMPLES) > time.monotonic():
                self._growing.rehearse(self._attempts)
        for take in self._detector.finish():
            self._settles_it(take, endless)
        return False

    def _settles_it(self, take: Take, endless: bool) -> bool:
        if self._is_over(take.start, endless):
            return True
        self._attempts.consider(take)
        return self._attempts.has_good_one

    def _end_of_open_take(self, blocks: Iterator[Samples], source: Source, ruled: float) -> int:
        """From the sound that had come by the time of the ruling. If that goes on, it is yet to come."""
        detector = self._detector
        while source.arrival(detector.position + BLOCK_SAMPLES) <= ruled:
            if (block := next(blocks, None)) is None:
                return detector.position
            for take in detector.feed(block):
                return take.end
        so_far = detector.so_far()
        return so_far.end if so_far and not detector.is_sounding else detector.position + BLOCK_SAMPLES

    def _is_over(self, position: int, endless: bool) -> bool:
        """Whether nothing that begins at this position or later can change the ruling."""
        past_buzzer_s = position / SAMPLE_RATE - self._terms.deadline_s
        if past_buzzer_s < 0 or self._attempts.unfinished(position):
            return False
        return any(attempt.sung for attempt in self._attempts.heard) or (
            endless and past_buzzer_s > _LATE_COMERS_S
        )
