"""Whisper as the judge uses it, on either engine: a short window in, timed words out."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np

from judge._errors import ModelError
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._frames import FRAME_SAMPLES, FRAMES_PER_S, levels_db
from judge.hearing._continuation import Continuation
from judge.hearing._engine import Engine, Forced, States
from judge.hearing._mel import log_mel
from judge.hearing._model_folder import weights_of
from judge.hearing._vocabulary import Vocabulary
from lyric_corpus._words import split_words

DEFAULT_ENGINE = "ctranslate2"
ENGINES = (DEFAULT_ENGINE, "openai")

_FULL_WINDOW_S = 30
_BRIEF_WINDOW_S = 6  # little more than half the work of the usual 10 s
_SILENCE_AFTER_S = 3  # with less, the decoder misses the end and loops
_VOICE_DB = -20.0  # every take is brought to this level, so its loudness changes nothing
_TOKENS_PER_S = 6  # fast rap, with punctuation
_SPARE_TOKENS = 8
_REMEMBERED_SOUNDS = 6  # a take and its parts
_SILENT_FRAMES = 40
_ROOM_FRAMES = 40  # silence after the take, where words that Whisper only imagined can fall


@dataclass(eq=False)
class Encoded:
    """It keeps what has been worked out from it."""

    states: States
    frames: int  # those that hold sound; the rest are padding
    tokens: list[int] | None = None
    fits: dict[tuple[int, ...], Forced] = field(default_factory=dict)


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
        self.weights = weights_of(model)
        engine_class = _engine_class(engine)
        self.weights.check()
        self._bands: int = self.weights.read_json("config.json", offline=offline)["num_mel_bins"]
        self.vocabulary = Vocabulary(self.weights.read_json("tokenizer.json", offline=offline))
        self._engine: Engine = engine_class(self.weights, self.vocabulary, offline=offline)
        self.device = self._engine.device
        # A take is heard for what it says to the judge, for what it sings, and before it is known to be over.
        self.recent: deque[tuple[Samples, Encoded]] = deque(maxlen=_REMEMBERED_SOUNDS)

    def encode(self, samples: Samples) -> Encoded:
        for known, encoded in self.recent:
            if np.array_equal(known, samples):
                return encoded
        encoded = self._encode(samples, self.weights.shortest_window_s)
        self.recent.append((samples.copy(), encoded))
        return encoded

    def text(self, encoded: Encoded) -> str:
        """Sooner than `transcribe`, but with no times, and with any words that Whisper only imagined."""
        return self.vocabulary.decode(self._likeliest(encoded)).strip()

    def transcribe(self, encoded: Encoded) -> list[TimedWord]:
        return self._timed(encoded, self._likeliest(encoded))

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

    def score_in_silence(self, given: str, text: str) -> float:
        """The same, with nothing to hear."""
        return self.score(Encoded(self._silence, _SILENT_FRAMES), given, text)

    def _tokens(self, text: str) -> list[int]:
        return self.vocabulary.encode(" " + text) if text else []

    def _encode(self, samples: Samples, shortest_s: int) -> Encoded:
        window_s = max(shortest_s, math.ceil(len(samples) / SAMPLE_RATE) + _SILENCE_AFTER_S)
        window = np.zeros(min(window_s, _FULL_WINDOW_S) * SAMPLE_RATE, np.float32)
        gain_db = _VOICE_DB - np.percentile(levels_db(samples), 90)
        window[: len(samples)] = (samples - samples.mean()) * 10 ** (gain_db / 20)
        return Encoded(self._engine.encode(log_mel(window, self._bands)), len(samples) // FRAME_SAMPLES)

    def _likeliest(self, encoded: Encoded) -> list[int]:
        if encoded.tokens is None:
            most_tokens = _SPARE_TOKENS + _TOKENS_PER_S * encoded.frames // FRAMES_PER_S
            tokens = self._engine.transcribe(encoded.states, most_tokens)
            if len(tokens) >= most_tokens:
                tokens = without_loop(tokens)
            encoded.tokens = [token for token in tokens if token < self.vocabulary.end_of_text]
        return encoded.tokens

    def fit(self, encoded: Encoded, text: str) -> list[TimedWord]:
        """Where in the sound the given words lie, and how likely the model finds each."""
        return self._timed(encoded, self.vocabulary.encode(" " + text.strip()))

    def fit_to_silence(self, text: str) -> list[TimedWord]:
        """How likely the model finds each word with nothing to hear."""
        return self.fit(Encoded(self._silence, _SILENT_FRAMES), text)

    @cached_property
    def _silence(self) -> States:
        return self._engine.encode(log_mel(np.zeros(2 * SAMPLE_RATE, np.float32), self._bands))

    def _timed(self, encoded: Encoded, tokens: Sequence[int]) -> list[TimedWord]:
        text = self.vocabulary.decode(tokens)
        if not (words := split_words(text)):
            return []
        if (key := tuple(tokens)) not in encoded.fits:
            encoded.fits[key] = self._engine.force(encoded.states, tokens, encoded.frames + _ROOM_FRAMES)
        probabilities, boundaries = encoded.fits[key]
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
