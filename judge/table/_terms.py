"""Checks what a caller asks for, before any model is loaded."""

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from judge._errors import InputError
from judge.ruling._confidence import TEMPERS, Strictness
from judge.ruling._evidence import Evidence
from judge.ruling._ledger import Ledger
from judge.ruling._rules import rule
from judge.ruling._ruling import Ruling
from judge.ruling._trigger import TriggerWord
from lyric_corpus._song import Song
from lyric_corpus._songbook import Songbook

log = logging.getLogger(__name__)

DEADLINE_S = 15.0


@dataclass(frozen=True)
class Terms:
    """What an attempt is judged against."""

    trigger: TriggerWord
    ledger: Ledger
    deadline_s: float
    strictness: Strictness = "normal"

    @classmethod
    def parse(
        cls,
        songbook: Songbook,
        word: str,
        deadline: float,
        used: Iterable[str | Song],
        strictness: str = "normal",
    ) -> Self:
        trigger = TriggerWord.parse(word)
        if not 0 <= deadline < math.inf:
            raise InputError(f"The deadline must be a number of seconds from 0 up, and {deadline} is not.")
        songs: list[Song] = []
        for song in [used] if isinstance(used, str) else used:
            entries = [song] if isinstance(song, Song) else songbook._titled(song)
            if not entries:
                log.warning("The songbook has no song called %r, so it cannot be noticed as used.", song)
            songs += entries
        return cls(trigger, Ledger(tuple(songs)), deadline, strictness_called(strictness))

    def rule(self, evidence: Evidence) -> Ruling:
        return rule(evidence, self.trigger, self.ledger, self.deadline_s, strictness=self.strictness)


def strictness_called(name: str) -> Strictness:
    for strictness in TEMPERS:
        if strictness == name.strip().lower():
            return strictness
    raise InputError(f"The judge cannot be {name[:40]!r}. Choose from: {', '.join(TEMPERS)}.")
