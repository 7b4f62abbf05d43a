"""What Whisper would write after given words, and how likely it finds anything else."""

from collections.abc import Sequence
from functools import lru_cache
from string import capwords

import numpy as np
from numpy.typing import NDArray

from judge.hearing._engine import Continued
from judge.hearing._vocabulary import Vocabulary

_UNSEEN_TOKEN = -2.0  # the guess for each token after a text has left the path that Whisper took
_ENDINGS = (".", ",", "!", "?", "...", '."', '"')
_SHORTEST_ECHO = 2  # tokens; a single "the" may be the player's


class Continuation:
    """All odds are natural logarithms of probabilities."""

    def __init__(self, vocabulary: Vocabulary, given: Sequence[int], continued: Continued) -> None:
        self._vocabulary = vocabulary
        self._given = list(given)
        logits = continued.logits - continued.logits.max(axis=1, keepdims=True)
        odds = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        self._given_odds, self._odds = odds[: len(given)], odds[len(given) :]
        self._endings = [vocabulary.end_of_text, *(vocabulary.encode(mark)[0] for mark in _ENDINGS)]
        self._tokens: list[int] = []
        for place, token in enumerate(continued.tokens):
            # In a short window Whisper may begin again, instead of ending.
            echoes = place and list(continued.tokens[place:][:_SHORTEST_ECHO]) == self._given[:_SHORTEST_ECHO]
            if echoes or token >= vocabulary.end_of_text:
                self._endings.append(token)
                break
            self._tokens.append(token)
        self.text = vocabulary.decode(self._tokens)

    @property
    def first_odds(self) -> NDArray[np.float32]:
        """Of each token in the vocabulary, right after the given words."""
        return np.asarray(self._odds[0])

    def own_odds(self) -> float:
        """Of what Whisper wrote, punctuation aside."""
        steps = enumerate(self._tokens)
        return sum(float(self._odds[step, token]) for step, token in steps if token not in self._endings)

    def reluctance(self, skipped: int = 0) -> float:
        """By how much Whisper preferred other words to the given ones: 0 if it would have chosen them."""
        total = 0.0
        for token, odds in list(zip(self._given, self._given_odds, strict=True))[skipped:]:
            if (piece := self._vocabulary.decode([token]).strip()).isalpha():
                cases = {tokens[0] for tokens in spellings(self._vocabulary, piece) if len(tokens) == 1}
                total += max(0.0, float(odds.max() - np.logaddexp.reduce(odds[list({token, *cases})])))
        return total

    def odds_of(self, text: str) -> float:
        """That just this follows, in either case. Exact where it keeps to Whisper's path, else a guess."""
        return float(np.logaddexp.reduce([self._along(each) for each in spellings(self._vocabulary, text)]))

    def _along(self, tokens: Sequence[int]) -> float:
        total = 0.0
        for step, token in enumerate(tokens[: len(self._odds)]):
            total += float(self._odds[step, token])
            if self._tokens[step : step + 1] != [token]:
                return total + _UNSEEN_TOKEN * (len(tokens) - step - 1)
        if len(tokens) >= len(self._odds):
            return total + _UNSEEN_TOKEN * (len(tokens) - len(self._odds))
        return total + float(np.logaddexp.reduce(self._odds[len(tokens), list(set(self._endings))]))


@lru_cache(maxsize=32768)
def spellings(vocabulary: Vocabulary, text: str) -> frozenset[tuple[int, ...]]:
    """The tokens of the text as it is, in lower case and with capitals."""
    return frozenset(
        tuple(vocabulary.encode(" " + each))
        for each in (text, text.lower(), text.capitalize(), capwords(text))
    )
