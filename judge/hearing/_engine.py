"""What the judge needs from a Whisper implementation."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

States = NDArray[np.float32]  # the encoder's output, a row for each frame


class Forced(NamedTuple):
    """How given tokens fit the sound."""

    probabilities: Sequence[float]  # of each token, after those before it
    boundaries: Sequence[int]  # the frame at which each token starts, then the one at which the last ends


class Continued(NamedTuple):
    """What follows given tokens."""

    tokens: Sequence[int]  # the likeliest at each step
    logits: NDArray[np.float32]  # a row for each step, the given tokens' first; a column for each token


class Engine(Protocol):
    device: str

    def encode(self, mel: NDArray[np.float32]) -> States:
        """The spectrogram may be shorter than Whisper's 30 seconds."""

    def transcribe(self, states: States, most_tokens: int) -> list[int]:
        """The likeliest token at each step, in English and without timestamps."""

    def carry_on(self, states: States, given: Sequence[int], most_tokens: int) -> Continued:
        """Like `transcribe`, but after the given tokens, and with the rivals of each token."""

    def force(self, states: States, tokens: Sequence[int], frames: int) -> Forced:
        """Fits the tokens to the first `frames` frames."""


def boundaries(token_steps: Sequence[int], frame_steps: Sequence[int]) -> list[int]:
    """The frame at which a time-warping path first reaches each token."""
    _, firsts = np.unique(token_steps, return_index=True)
    return [int(frame_steps[first]) for first in firsts]
