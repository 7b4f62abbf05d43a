"""Whisper as the judge uses it, on either engine: a short window in, timed words out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from judge._errors import ModelError
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._frames import FRAME_SAMPLES, FRAMES_PER_S, levels_db
from judge.hearing._continuation import Continuation
from judge.hearing._engine import Engine, States
from judge.hearing._mel import log_mel
from judge.hearing._vocabulary import Vocabulary
from judge.hearing._weights import pinned
from lyric_corpus._words import split_words

DEFAULT_ENGINE = "ctranslate2"
ENGINES = (DEFAULT_ENGINE, "openai")

_FULL_WINDOW_S = 30
_BRIEF_WINDOW_S = 6  # little more than half the work of the usual 10 s
_SILENCE_AFTER_S = 3  # with less, the decoder misses the end and loops
_VOICE_DB = -20.0  # every take is brought to this level, so its loudness changes nothing
_TOKENS_PER_S = 6  # fast rap, with punctuation
_SPARE_TOKENS = 8
_ROOM_FRAMES = 40  # silence after the take, where words that Whisper only imagined can fall


@dataclass(frozen=True, eq=False)
class Encoded:
    states: States
    frames: int  # those that hold sound; the rest are padding


@dataclass(frozen=True)
class TimedWord:
    key: str
    lead: str  # the space and punctuation before it
    spelling: str
    frames: range
    log_probability: float


class Whisper:
    def __init__(self, model: str, engine: str = DEFAULT_ENGINE, *, offline: bool = False) -> None:
        if engine not in ENGINES:
            raise ModelError(f"There is no engine called {engine!r}. Choose from: {', '.join(ENGINES)}.")
        self.weights = pinned(model)
        engine_class = _engine_class(engine)
        self.vocabulary = Vocabulary(self.weights.read_json("tokenizer.json", offline=offline))
        self._engine: Engine = engine_class(self.weights, self.vocabulary, offline=offline)
        self.device = self._engine.device
        # Each take is heard twice in a row: for what it says to the judge, then for what it sings.
        self._last_encoded: tuple[Samples, Encoded] | None = None
        self._last_transcribed: tuple[Encoded, list[TimedWord]] | None = None

    def encode(self, samples: Samples) -> Encoded:
        last = self._last_encoded
        if last is None or not np.array_equal(last[0], samples):
            last = self._last_encoded = samples.copy(), self._encode(samples, self.weights.shortest_window_s)
        return last[1]

    def transcribe(self, encoded: Encoded) -> list[TimedWord]:
        last = self._last_transcribed
        if last is None or last[0] is not encoded:
            last = self._last_transcribed = encoded, self._transcribe(encoded)
        return list(last[1])

    def encode_briefly(self, samples: Samples) -> Encoded:
        """For `carry_on` and `score`, which stop before a short window can make the decoder loop."""
        shortest_s = self.weights.shortest_window_s
        return self._encode(samples, shortest_s if shortest_s == _FULL_WINDOW_S else _BRIEF_WINDOW_S)

    def carry_on(self, encoded: Encoded, given: str, most_tokens: int) -> Continuation:
        """What follows the given words, which Whisper is made to write first."""
        opening = self._tokens(given)
        return Continuation(
            self.vocabulary, opening, self._engine.carry_on(encoded.states, opening, most_tokens)
        )

    def score(self, encoded: Encoded, given: str, text: str) -> float:
        """The log-probability that the text follows the given words."""
        opening, tokens = self._tokens(given), self._tokens(text)
        probabilities, _ = self._engine.force(
            encoded.states, [*opening, *tokens], encoded.frames + _ROOM_FRAMES
        )
        return sum(math.log(max(each, 1e-12)) for each in probabilities[len(opening) :][: len(tokens)])

    def _tokens(self, text: str) -> list[int]:
        return self.vocabulary.encode(" " + text) if text else []

    def _encode(self, samples: Samples, shortest_s: int) -> Encoded:
        window_s = max(shortest_s, math.ceil(len(samples) / SAMPLE_RATE) + _SILENCE_AFTER_S)
        window = np.zeros(min(window_s, _FULL_WINDOW_S) * SAMPLE_RATE, np.float32)
        gain_db = _VOICE_DB - np.percentile(levels_db(samples), 90)
        window[: len(samples)] = (samples - samples.mean()) * 10 ** (gain_db / 20)
        return Encoded(self._engine.encode(log_mel(window)), len(samples) // FRAME_SAMPLES)

    def _transcribe(self, encoded: Encoded) -> list[TimedWord]:
        most_tokens = _SPARE_TOKENS + _TOKENS_PER_S * encoded.frames // FRAMES_PER_S
        tokens = self._engine.transcribe(encoded.states, most_tokens)
        if len(tokens) >= most_tokens:
            tokens = without_loop(tokens)
        return self._timed(encoded, [token for token in tokens if token < self.vocabulary.end_of_text])

    def fit(self, encoded: Encoded, text: str) -> list[TimedWord]:
        """Where in the sound the given words lie, and how likely the model finds each."""
        return self._timed(encoded, self.vocabulary.encode(" " + text.strip()))

    def _timed(self, encoded: Encoded, tokens: Sequence[int]) -> list[TimedWord]:
        text = self.vocabulary.decode(tokens)
        if not (words := split_words(text)):
            return []
        probabilities, boundaries = self._engine.force(encoded.states, tokens, encoded.frames + _ROOM_FRAMES)
        token_ends = [len(self.vocabulary.decode(tokens[: count + 1])) for count in range(len(tokens))]
        timed = []
        for word, previous_end in zip(words, [0, *(word.end for word in words)], strict=False):
            first, last = np.searchsorted(token_ends, [word.start + 1, word.end])
            log_probability = sum(math.log(max(each, 1e-12)) for each in probabilities[first : last + 1])
            lead, spelling = text[previous_end : word.start], text[word.start : word.end]
            frames = range(boundaries[first], boundaries[last + 1])
            timed.append(TimedWord(word.key, lead, spelling, frames, log_probability))
        return timed


def written(words: Sequence[TimedWord]) -> str:
    return "".join(word.lead + word.spelling for word in words).lstrip(" ,.!?-")


def without_loop(tokens: Sequence[int]) -> list[int]:
    """A decoder that ran out of room was looping. Keeps one turn: the rest may never have been sung."""
    for period in range(1, len(tokens) // 2 + 1):
        repeats = (
            now == before for now, before in zip(tokens[::-1], tokens[-period - 1 :: -1], strict=False)
        )
        looping, run = next(groupby(repeats))
        if looping and (length := len(list(run))) >= max(period, 3):
            return list(tokens[:-length])
    return list(tokens)


def _engine_class(engine: str) -> type:
    if engine == "ctranslate2":
        from judge.hearing._ctranslate2 import CTranslate2Engine

        return CTranslate2Engine
    try:
        from judge.hearing._openai import OpenAIEngine
    except ImportError as error:
        raise ModelError(
            'The openai engine is not installed. In the project\'s folder, run: pip install ".[openai]"'
        ) from error
    return OpenAIEngine
