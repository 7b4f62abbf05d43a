"""Further tests of a lyric against the sound, for a take in doubt. Each costs a pass of the decoder."""

from collections.abc import Sequence
from dataclasses import replace

from judge.hearing._candidates import Fit, Wording
from judge.ruling._evidence import Candidate
from judge.ruling._window import is_the_song, may_be_the_song, was_sung

_CLEAR_LOG_PROBABILITY = -1.0  # for each word; with less, Whisper may have made up a stock phrase
_MOST_WORDS_LEFT_OUT = 3


def is_beyond_doubt(candidates: Sequence[Candidate]) -> bool:
    def is_clear(candidate: Candidate) -> bool:
        words = [word for word in candidate.words if not word.faint]
        is_likely = sum(word.log_probability for word in words) >= _CLEAR_LOG_PROBABILITY * len(words)
        return is_likely and all(map(was_sung, words))

    return any(is_the_song(each) and is_clear(each) for each in candidates)


def against_silence(candidate: Candidate, wording: Wording, fit_to_silence: Fit) -> Candidate:
    """Finds how far the sound lifts each word."""
    if not may_be_the_song(candidate):
        return candidate
    guesses = fit_to_silence(wording.text())[-len(candidate.words) :]
    words = (
        replace(word, lift=word.log_probability - guess.log_probability)
        for word, guess in zip(candidate.words, guesses, strict=False)
    )
    return replace(candidate, words=tuple(words))


def word_by_word(candidate: Candidate, wording: Wording, fit: Fit) -> Candidate:
    """Reads the lyric with and without each word that was not made out. The trigger may be one of them."""

    def likelihood(text: str) -> float:
        return sum(word.log_probability for word in fit(text))

    words = list(candidate.words)
    unclear = [at for at, word in enumerate(words) if word.heard and not word.faint and not was_sung(word)]
    for at in unclear[:_MOST_WORDS_LEFT_OUT] if is_the_song(candidate) else ():
        words[at] = replace(words[at], gain=likelihood(wording.text()) - likelihood(wording.text(without=at)))
    return replace(candidate, words=tuple(words))
