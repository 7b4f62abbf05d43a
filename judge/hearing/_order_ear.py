"""Hears what a take says to the judge: the trigger word, a command, a name or a total."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._frames import FRAME_SAMPLES, frames_in
from judge.audio._takes import Take
from judge.hearing._announcements import is_plain
from judge.hearing._clauses import Break, Clauses
from judge.hearing._grammar import read
from judge.hearing._manner import WORDLESS, Probe, features, manner_of
from judge.hearing._orders import Menu, Order
from judge.hearing._pauses import Utterance, utterance
from judge.hearing._phrasebook import OPENERS
from judge.hearing._reading import Reading
from judge.hearing._second_hearing import Stretch, hear_again
from judge.hearing._speaking_voice import may_be_speech
from judge.hearing._transcript import transcript, without_echo
from judge.hearing._voice import Voice
from judge.hearing._whisper import Whisper, written

_LEAD_IN_WAITS_S = 3.0  # for its word, while the Tunesmith thinks
_WAKE_WORD_WAITS_S = 1.5
_LEAST_VOICE_S = 0.1  # "Judge, yes" has little more, in an echoing room
_SUNG = 0.5
_SURELY_SUNG = 0.95  # no song has "the trigger word is" in it, and players do draw it out
_MARGIN_S = 0.25  # kept around a stretch, for soft consonants
_SURE_COMMAND = -1.5  # log-probability of the words after "Judge"


@dataclass(frozen=True, eq=False)
class _Pending:
    start: int
    expires: int
    samples: Samples


class OrderEar:
    """`larger`, which may be set at any time, hears only what seems to be said to the judge."""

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
        self, take: Take, menu: Menu, *, asking_who: bool = False, correcting: bool = False
    ) -> list[Order]:
        self.settle(take.start)
        if len(take.samples) < frames_in(_LEAST_VOICE_S) * FRAME_SAMPLES:
            return []
        voice = Voice(take.samples)
        is_voiced = (voice.voiced & voice.audible).sum() >= frames_in(_LEAST_VOICE_S)
        if not (is_voiced if menu.is_for_songs else may_be_speech(voice)):
            return []
        encoded = self._whisper.encode(take.samples)
        scores = self._probe.scores(features(voice, encoded.states))
        manner = manner_of(scores[voice.audible])
        if manner.hummed + manner.noise >= WORDLESS:
            return []

        pending, self._pending = self._pending, None
        if pending and manner.sung < _SURELY_SUNG:
            # Whisper hears a lone word far better after its lead-in.
            joined = Take(take.start - len(pending.samples), join([pending.samples, take.samples]))
            joined_voice = Voice(joined.samples)
            states = self._whisper.encode(joined.samples).states
            joined_scores = self._probe.scores(features(joined_voice, states))
            orders = self._orders(joined, joined_voice, joined_scores, menu, False, correcting, pending)
            if orders or self._pending:
                return orders
        return self._orders(take, voice, scores, menu, asking_who, correcting, None)

    def _orders(
        self,
        take: Take,
        voice: Voice,
        scores: NDArray[np.float32],
        menu: Menu,
        asking_who: bool,
        correcting: bool,
        pending: _Pending | None,
    ) -> list[Order]:
        words = transcript(self._whisper, self._whisper.encode(take.samples), voice)
        said = utterance(without_echo(words, voice), voice)
        orders: list[Order] = []
        for first_reading in read(said.tokens, menu, asking_who=asking_who, correcting=correcting):
            first, last = said.starts[first_reading.start], said.ends[first_reading.body.stop - 1]
            start, end = (take.start + frame * FRAME_SAMPLES for frame in (first, last))
            sung = manner_of(scores[first:last][voice.audible[first:last]]).sung
            is_unmistakable = "trigger" in first_reading.address and is_plain(first_reading.address)
            is_lyric = menu.is_for_songs and sung >= (_SURELY_SUNG if is_unmistakable else _SUNG)
            if is_lyric or (orders and start < orders[-1].end):
                continue
            stretch = _stretch(take, said, first_reading)
            models = [self._whisper, *([self.larger] if self.larger else [])]
            reading = first_reading if _is_sure(first_reading, said) else hear_again(stretch, models, menu)
            if reading is None and asking_who:
                reading = _name_whatever_the_wake_word(stretch, models, menu)
            if reading is None or reading.kind == "other":
                continue
            if pending and start < take.start + len(pending.samples):
                start = pending.start
            if reading.kind == "unfinished":
                waits_s = _LEAD_IN_WAITS_S if reading.is_announcement else _WAKE_WORD_WAITS_S
                lead_in = _stretch(take, said, reading, without_stalling=True).samples
                self._pending = _Pending(start, end + round(waits_s * SAMPLE_RATE), lead_in)
            else:
                orders.append(Order(reading.kind, reading.text, start, end))
        return orders


def _name_whatever_the_wake_word(stretch: Stretch, models: Sequence[Whisper], menu: Menu) -> Reading | None:
    """Where a bare name would do, it is no matter that "Judge" sounded like "George"."""
    first = stretch.reading
    if first.is_announcement or first.address_likeness == 1:
        return None
    reading = hear_again(replace(stretch, reading=replace(first, address_likeness=1.0)), models, menu)
    return reading if reading and reading.kind == "name" else None


def _is_sure(reading: Reading, said: Utterance) -> bool:
    if reading.address_likeness < 1:
        return False
    if reading.kind == "unfinished" or reading.spelled:
        return True
    odds = sum(said.words[place].log_probability for place in reading.body)
    is_exact = reading.kind in ("command", "name", "total") and reading.body_likeness == 1
    return is_exact and odds >= _SURE_COMMAND


def _stretch(take: Take, said: Utterance, reading: Reading, *, without_stalling: bool = False) -> Stretch:
    """The reading's sound, with any opening words that run into it, and with nothing of other words."""
    start = reading.start
    while start and said.tokens[start].before < Break.STOP and said.tokens[start - 1].key in OPENERS:
        start -= 1
    stop = reading.body.stop - without_stalling * len(reading.stalling)
    margin = frames_in(_MARGIN_S)
    first = max(said.starts[start] - margin, said.ends[start - 1] if start else 0)
    last = min([said.ends[stop - 1] + margin, *said.starts[stop : stop + 1]])
    sound = take.part(range(min(first, last - margin), max(last, margin)))
    ends_sentence = Clauses(said.tokens).before(reading.body.stop) == Break.STOP
    opening = written(said.words[start : reading.start])
    return Stretch(sound.samples, opening, reading, ends_sentence, follows_talk=start > 0)
