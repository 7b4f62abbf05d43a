"""Lines up heard words with a lyric, sound by sound (Smith-Waterman).

Working on sounds lets "ice cream" meet "I scream", where no word is spelled alike.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lyric_corpus._phonemes import LIKENESS, VOWELS
from lyric_corpus._pronounce import sound_alike, sound_of
from lyric_corpus._song import Song
from lyric_corpus._words import Word, lines_around, split_words, word_keys

# Points for a pair of sounds run from -8 (nothing alike) to 10 (the same). Whole numbers keep ties exact.
_SAME_SOUND = 10
_PAIR_POINTS = np.rint(18 * LIKENESS - 8).astype(np.int32)
_GAP = 6  # a sound on one side only


@dataclass(frozen=True)
class AlignedWord:
    index: int  # in the lyric's words
    likeness: float  # 1 if it was heard just so, 0 if nothing like it was
    heard: range  # the heard words that lie against it


@dataclass(frozen=True)
class Alignment:
    song: Song
    lyric: Sequence[Word]  # all of the song's words
    words: tuple[AlignedWord, ...]  # the stretch that sounds like what was heard
    before: tuple[AlignedWord, ...]  # what the other heard syllables were, if this is the song
    after: tuple[AlignedWord, ...]
    points: float  # in sounds matched, less those that differ
    share: float  # of the points that the heard words would get from a perfect match

    @property
    def heard(self) -> range:
        return range(self.words[0].heard.start, self.words[-1].heard.stop)

    @property
    def line(self) -> str:
        first, last = self.lyric[self.words[0].index], self.lyric[self.words[-1].index]
        start, end = lines_around(self.song.lyrics, first.start, last.end)
        return " / ".join(filter(None, self.song.lyrics[start:end].splitlines()))


def align(heard: Sequence[str], song: Song) -> Alignment | None:
    """The stretch of the song that sounds most like the heard words, if anything does."""
    found = filter(None, (_align(heard, song, reading) for reading in _readings(song.lyrics)))
    return max(found, key=lambda alignment: alignment.points, default=None)


def likeness_within(word: str, heard: Sequence[str]) -> float:
    """How nearly the heard words hold the word's sounds anywhere, from 0 to 1."""
    wanted, _ = _sounds(word_keys(word))
    table = _fill(_PAIR_POINTS[np.ix_(wanted, _sounds(heard)[0])])
    return float(table.max()) / (_SAME_SOUND * max(len(wanted), 1))


class _Reading(NamedTuple):
    words: Sequence[Word]
    sounds: NDArray[np.uint8]
    owners: Sequence[int]


@lru_cache(maxsize=128)  # a take that grows is searched for again and again
def _readings(lyrics: str) -> list[_Reading]:
    ways = [split_words(lyrics), *([split_words(lyrics, asides=False)] if "(" in lyrics else [])]
    return [_Reading(words, *_sounds([word.key for word in words])) for words in ways]


def _align(heard: Sequence[str], song: Song, reading: _Reading) -> Alignment | None:
    heard_sounds, heard_owner = _sounds(heard)
    lyric, lyric_sounds, lyric_owner = reading
    pair_points = _PAIR_POINTS[np.ix_(heard_sounds, lyric_sounds)]
    table = _fill(pair_points)
    if table.max() <= 0:
        return None

    pairs: dict[int, list[tuple[int, int]]] = {}
    for ours, theirs in sorted(_best_path(table, pair_points)):
        pairs.setdefault(lyric_owner[theirs], []).append((ours, theirs))
    # A stray consonant at either end is no word.
    voiced = [index for index in pairs if any(chr(heard_sounds[ours]) in VOWELS for ours, _ in pairs[index])]
    if not voiced:
        return None

    words: list[AlignedWord] = []
    for index in range(voiced[0], voiced[-1] + 1):
        if index not in pairs:
            after = words[-1].heard.stop
            words.append(AlignedWord(index, 0.0, range(after, after)))
            continue
        first, last = pairs[index][0][0], pairs[index][-1][0]
        against = range(heard_owner[first], heard_owner[last] + 1)
        alike = sum(LIKENESS[heard_sounds[ours], lyric_sounds[theirs]] for ours, theirs in pairs[index])
        likeness = float(alike) / max(len(sound_of(lyric[index].key)), last - first + 1)
        if any(sound_alike(heard[n], lyric[index].key) for n in against):
            likeness = 1.0
        words.append(AlignedWord(index, likeness, against))

    vowels = [place for place, sound in enumerate(heard_sounds) if chr(sound) in VOWELS]
    earlier = [heard_owner[place] for place in reversed(vowels) if place < pairs[voiced[0]][0][0]]
    later = [heard_owner[place] for place in vowels if place > pairs[voiced[-1]][-1][0]]
    before = _by_syllable(earlier, lyric, range(voiced[0] - 1, -1, -1))[::-1]
    after_end = _by_syllable(later, lyric, range(voiced[-1] + 1, len(lyric)))
    points = float(table.max()) / _SAME_SOUND
    return Alignment(
        song, lyric, tuple(words), tuple(before), tuple(after_end), points, points / len(heard_sounds)
    )


def _by_syllable(syllables: list[int], lyric: Sequence[Word], outwards: range) -> list[AlignedWord]:
    """Pairs the lyric's next words with leftover syllables, each given as the heard word that holds it."""
    words = []
    for index in outwards:
        count = max(1, sum(sound in VOWELS for sound in sound_of(lyric[index].key)))
        owners, syllables = syllables[:count], syllables[count:]
        if not owners:
            break
        words.append(AlignedWord(index, 0.0, range(min(owners), max(owners) + 1)))
    return words


def _sounds(keys: Sequence[str]) -> tuple[NDArray[np.uint8], list[int]]:
    """The words' sounds in a row, and for each sound the word that it belongs to."""
    sounds = [sound_of(key) for key in keys]
    owners = [index for index, sound in enumerate(sounds) for _ in sound]
    return np.frombuffer("".join(sounds).encode(), np.uint8), owners


def _fill(pair_points: NDArray[np.int32]) -> NDArray[np.int32]:
    rows, columns = pair_points.shape
    table = np.zeros((rows + 1, columns + 1), np.int32)
    gaps = np.arange(columns, dtype=np.int32) * _GAP
    for row in range(rows):
        best = np.maximum(table[row, :-1] + pair_points[row], table[row, 1:] - _GAP).clip(min=0)
        # A running maximum prices every run of skipped lyric sounds at once.
        table[row + 1, 1:] = np.maximum.accumulate(best + gaps) - gaps
    return table


def _best_path(table: NDArray[np.int32], pair_points: NDArray[np.int32]) -> Iterator[tuple[int, int]]:
    row, column = divmod(int(table.argmax()), table.shape[1])
    while (points := table[row, column]) > 0:
        if points == table[row - 1, column - 1] + pair_points[row - 1, column - 1]:
            row, column = row - 1, column - 1
            yield row, column
        elif points == table[row - 1, column] - _GAP:
            row -= 1
        else:
            column -= 1
