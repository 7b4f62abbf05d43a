"""Listens to a source until it can give one ruling."""

import time
from collections.abc import Iterator
from dataclasses import replace

from judge.audio._chunks import SAMPLE_RATE, Source
from judge.audio._takes import Take, TakeDetector
from judge.hearing._ear import Ear
from judge.ruling._rules import NO_VOICE
from judge.ruling._ruling import Ruling
from judge.table._attempts import Attempts, rank
from judge.table._terms import Terms

_LATE_COMERS_S = 3.0  # how long past the buzzer a live source is heard, to tell a singer "late"


class Referee:
    """Rules on the earliest good attempt, or else on the earliest in question, or else on the first sung."""

    def __init__(self, ear: Ear, terms: Terms) -> None:
        self._terms = terms
        self._attempts = Attempts(ear, terms.rule)

    def listen(self, source: Source, *, endless: bool = False) -> Ruling:
        detector = TakeDetector()
        for take in self._takes(source, detector, endless):
            self._attempts.consider(take)
            if self._attempts.has_good_one:
                break
        chosen = min(self._attempts.heard, key=lambda each: (rank(each), each.ruling.onset_s), default=None)
        ruling, end = (chosen.ruling, chosen.take.end) if chosen else (NO_VOICE, detector.settled)
        return replace(ruling, seconds=max(0.0, time.monotonic() - source.arrival(end)))

    def _takes(self, source: Source, detector: TakeDetector, endless: bool) -> Iterator[Take]:
        for chunk in source:
            for take in detector.feed(chunk):
                if self._is_over(take.start, endless):
                    return
                yield take
            if self._is_over(detector.settled, endless):
                return
        yield from (take for take in detector.finish() if not self._is_over(take.start, endless))

    def _is_over(self, position: int, endless: bool) -> bool:
        """Whether nothing that begins at this position or later can change the ruling."""
        past_buzzer_s = position / SAMPLE_RATE - self._terms.deadline_s
        if past_buzzer_s < 0 or self._attempts.unfinished(position):
            return False
        return any(attempt.sung for attempt in self._attempts.heard) or (
            endless and past_buzzer_s > _LATE_COMERS_S
        )
