"""The default engine: CTranslate2, in int8."""

import logging
from collections.abc import Sequence

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from judge.hearing._conversion import converted
from judge.hearing._engine import Continued, Forced, States, boundaries
from judge.hearing._vocabulary import Vocabulary
from judge.hearing._weights import Weights

log = logging.getLogger(__name__)


class CTranslate2Engine:
    def __init__(self, weights: Weights, vocabulary: Vocabulary, *, offline: bool) -> None:
        self._vocabulary = vocabulary
        self._folder = converted(weights, vocabulary, offline=offline)
        if ctranslate2.get_cuda_device_count():
            try:
                self._load("cuda")
                return
            except (RuntimeError, ValueError) as error:
                log.warning("The graphics card cannot be used (%s), so the processor does the work.", error)
        self._load("cpu")

    def encode(self, mel: NDArray[np.float32]) -> States:
        states = self._model.encode(_batch(mel), to_cpu=True)
        return np.array(states.to(ctranslate2.DataType.float32)).squeeze(0)

    def transcribe(self, states: States, most_tokens: int) -> list[int]:
        prompt = [*self._vocabulary.start, self._vocabulary.no_timestamps]
        # CTranslate2 stops at half of max_length.
        (result,) = self._model.generate(_batch(states), [prompt], beam_size=1, max_length=2 * most_tokens)
        return list(result.sequences_ids[0])

    def carry_on(self, states: States, given: Sequence[int], most_tokens: int) -> Continued:
        prompt = [*self._vocabulary.start, self._vocabulary.no_timestamps, *given]
        (result,) = self._model.generate(
            _batch(states),
            [prompt],
            beam_size=1,
            max_length=2 * (len(given) + most_tokens) + len(prompt),
            return_logits_vocab=True,
        )
        steps = result.logits[0][: len(given) + most_tokens]
        logits = np.stack([np.array(_on_processor(step)).ravel() for step in steps])
        return Continued(result.sequences_ids[0][len(given) :][:most_tokens], logits)

    def force(self, states: States, tokens: Sequence[int], frames: int) -> Forced:
        # It counts the spectrogram's frames, which are half as long as ours.
        (result,) = self._model.align(_batch(states), self._vocabulary.start, [list(tokens)], 2 * frames)
        return Forced(result.text_token_probs, boundaries(*zip(*result.alignments, strict=True)))

    def _load(self, device: str) -> None:
        self.device = device
        compute_type = "int8" if "int8" in ctranslate2.get_supported_compute_types(device) else "auto"
        self._model = ctranslate2.models.Whisper(str(self._folder), device, compute_type=compute_type)
        # A missing CUDA library shows only when it is first needed.
        self.encode(np.zeros((self._model.n_mels, 100), np.float32))


def _on_processor(array: ctranslate2.StorageView) -> ctranslate2.StorageView:
    return array.to_device(ctranslate2.Device.cpu).to(ctranslate2.DataType.float32)


def _batch(array: NDArray[np.float32]) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array[np.newaxis]))
