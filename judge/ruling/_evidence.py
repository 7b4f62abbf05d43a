"""What was heard in one attempt. It holds no opinion, and knows nothing of the trigger word."""

from dataclasses import dataclass
from typing import NamedTuple

from lyric_corpus._song import Song
from lyric_corpus._words import Word


class Manner(NamedTuple):
    """How likely each kind of sound is. They add up to 1."""

    sung: float
    spoken: float
    hummed: float
    noise: float


@dataclass(frozen=True)
class LyricWord:
    word: Word
    heard: tuple[str, ...]  # what Whisper wrote in its place; nothing if the word was skipped
    likeness: float  # of the two, by sound, from 0 to 1
    log_probability: float  # Whisper's, when it is made to read the lyric against the sound
    faint: bool  # the take ends almost as the word begins
    # In a doubtful take: how far the sound raises that log-probability over silence, and how much likelier
    # the whole lyric is with this word than without.
    lift: float | None = None
    gain: float | None = None


@dataclass(frozen=True)
class Candidate:
    """A song that the words may come from, and the stretch of its lyric that they cover."""

    song: Song
    words: tuple[LyricWord, ...]
    points: float  # sounds that match, less those that differ
    uncovered: int = 0  # heard words that lie against none of the lyric's


@dataclass(frozen=True)
class Evidence:
    manner: Manner
    onset_s: float
    text: str = ""
    words: tuple[Word, ...] = ()  # those of `text`
    candidates: tuple[Candidate, ...] = ()  # best first
    songbook_is_empty: bool = False
    log_probability: float = 0.0  # Whisper's for its own words, on average; the lower, the more garbled
