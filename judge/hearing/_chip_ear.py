"""Hears the words in a short take of guesses and clues. Whisper is never told what to expect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._frames import frames_in
from judge.audio._takes import Take
from judge.hearing._clauses import Break
from judge.hearing._manner import WORDLESS, Probe, features, manner_of
from judge.hearing._pauses import utterance
from judge.hearing._speaking_voice import may_be_speech
from judge.hearing._transcript import transcript, without_echo
from judge.hearing._voice import Voice
from judge.hearing._whisper import TimedWord, Whisper, written
from lyric_corpus._words import word_keys

_LEAST_TAKE_S = 0.35  # less is the margin that is left beside an order
_WORD_S = 0.5  # a shout over a hum is looked for in stretches of this length


@dataclass(frozen=True)
class Word:
    timed: TimedWord
    frames: range  # set against the pauses, so truer than Whisper's own
    follows_a_stop: bool


class Fit(NamedTuple):
    """Both are log-odds."""

    shortfall: float  # how much less likely the text is than what Whisper wrote
    lift: float  # how much likelier the sound makes it than silence does; a rare word gets its due here


@dataclass(frozen=True, eq=False)
class Speech:
    """A take, as one model heard it."""

    take: Take
    voice: Voice
    scores: NDArray[np.float32]  # the probe's, for each frame
    whisper: Whisper
    words: Sequence[Word]

    def sentences(self) -> Iterator[range]:
        starts = [place for place, word in enumerate(self.words) if word.follows_a_stop or not place]
        return (range(*each) for each in pairwise([*starts, len(self.words)]))

    def frames(self, words: range) -> range:
        return range(self.words[words[0]].frames.start, self.words[words[-1]].frames.stop)

    def wordiness(self, words: range) -> float:
        """The chance that their sound is words at all, said or sung. Whisper writes words for any hum."""
        return _wordiness(self.voice, self.scores, self.frames(words))

    def log_probability(self, words: range) -> float:
        return sum(self.words[place].timed.log_probability for place in words)

    def fit(self, words: range, instead: str) -> Fit:
        """How well a text would do in the place of words that Whisper wrote."""
        timed = [word.timed for word in self.words]
        whisper, encoded = self.whisper, self.whisper.encode(self.take.samples)
        before, own = written(timed[: words.start]), timed[words.start : words.stop]
        instead = instead[0].upper() + instead[1:] if own[0].spelling[0].isupper() else instead.lower()
        shortfall = whisper.score(encoded, before, written(own)) - whisper.score(encoded, before, instead)
        # Words that were heard anyway prove nothing: "washing your pans" has most of "washing your hands".
        shared, new = _differing(instead, [word.key for word in own])
        given = " ".join(filter(None, (before, shared)))
        lift = whisper.score(encoded, given, new) - whisper.score_in_silence(given, new) if new else 0.0
        return Fit(shortfall, lift)


class ChipEar:
    def __init__(self, whisper: Whisper, probe: Probe, larger: Whisper | None = None) -> None:
        self._whisper, self._probe = whisper, probe
        self.larger = larger

    def hear(self, take: Take) -> Speech | None:
        """None for a hum, a laugh or a noise."""
        if len(take.samples) < _LEAST_TAKE_S * SAMPLE_RATE:
            return None
        voice = Voice(take.samples)
        if not may_be_speech(voice):
            return None
        scores = self._probe.scores(features(voice, self._whisper.encode(take.samples).states))
        width, frames = frames_in(_WORD_S), np.flatnonzero(voice.audible)
        stretches = (frames[at : at + width] for at in range(0, max(1, len(frames) - width // 2), width // 2))
        if all(_wordiness(voice, scores, range(each[0], each[-1] + 1)) <= 1 - WORDLESS for each in stretches):
            return None
        return _read(self._whisper, take, voice, scores)

    def hear_again(self, speech: Speech) -> Speech | None:
        """With the larger model, if there is one."""
        return _read(self.larger, speech.take, speech.voice, speech.scores) if self.larger else None


def _read(whisper: Whisper, take: Take, voice: Voice, scores: NDArray[np.float32]) -> Speech:
    said = utterance(without_echo(transcript(whisper, whisper.encode(take.samples), voice), voice), voice)
    words = [
        Word(timed, range(start, max(end, start + 1)), token.before == Break.STOP)
        for timed, token, start, end in zip(said.words, said.tokens, said.starts, said.ends, strict=True)
    ]
    return Speech(take, voice, scores, whisper, words)


def _differing(text: str, heard: Sequence[str]) -> tuple[str, str]:
    """The text's opening words that were heard, and those from its first unheard word to its last."""
    words = text.split()
    unheard = [place for place, word in enumerate(words) if not set(word_keys(word)) <= set(heard)]
    if not unheard:
        return text, ""
    return " ".join(words[: unheard[0]]), " ".join(words[unheard[0] : unheard[-1] + 1])


def _wordiness(voice: Voice, scores: NDArray[np.float32], frames: range) -> float:
    within = slice(frames.start, frames.stop)
    if not voice.audible[within].any():
        return 0.0
    manner = manner_of(scores[within][voice.audible[within]])
    return manner.spoken + manner.sung
