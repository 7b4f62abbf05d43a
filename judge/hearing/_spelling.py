"""Reads a word that is spelled aloud."""

from collections.abc import Sequence
from string import ascii_lowercase

from judge.hearing._common_words import song_counts
from lyric_corpus._pronounce import listed

# Whisper writes some letters as the words that they sound like.
# fmt: off
_LETTERS = {letter: letter for letter in ascii_lowercase} | {
    "ay": "a", "be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d", "ee": "e", "ef": "f", "gee": "g",
    "aitch": "h", "eye": "i", "jay": "j", "kay": "k", "el": "l", "ell": "l", "elle": "l", "em": "m",
    "en": "n", "oh": "o", "0": "o", "pea": "p", "pee": "p", "cue": "q", "queue": "q", "are": "r", "ar": "r",
    "es": "s", "tea": "t", "tee": "t", "you": "u", "vee": "v", "ex": "x", "why": "y", "zee": "z", "zed": "z",
}
# fmt: on
_CONFUSED = ("bcdegptvz", "fsx", "mn", "ahjk", "iyr", "qu", "fv", "lo", "ae")  # letters with like names


def letters_in(keys: Sequence[str]) -> tuple[str, int]:
    """The letters that the words begin with, and how many words they take. None, unless it is spelling."""
    letters, used = "", 0
    for place, key in enumerate(keys):
        if key in _LETTERS:
            letters += _LETTERS[key] * (2 if place and keys[place - 1] == "double" else 1)
            used = place + 1
        elif key != "double":
            break
    plain = sum(len(key) == 1 for key in keys[:used])
    # "Oh, I see" is no spelling.
    is_spelling = len(letters) >= 2 and (2 * plain > used or (used > 2 and letters in song_counts()))
    return (letters, used) if is_spelling else ("", 0)


def word_spelled(letters: str) -> str:
    """The letters as they are, unless they make no word and one misheard letter explains that."""
    counts = song_counts()
    if letters in counts or listed(letters):
        return letters
    mended = (
        letters[:place] + other + letters[place + 1 :]
        for place, letter in enumerate(letters)
        for group in _CONFUSED
        if letter in group
        for other in group
    )
    return max((word for word in mended if word in counts), key=counts.__getitem__, default=letters)
