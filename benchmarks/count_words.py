"""Counts the songs that each word occurs in, as a guide to which of two like sounds is the trigger word.

python -m benchmarks.count_words
"""

from collections import Counter
from pathlib import Path

from benchmarks.evaluation_set import corpus_rows
from lyric_corpus._pronounce import listed
from lyric_corpus._words import word_keys

TARGET = Path(__file__).resolve().parents[1] / "models" / "word-counts.tsv"
_FEWEST_SONGS = 4  # rarer words say more about this collection than about songs


def count_words() -> None:
    songs = Counter(word for song in corpus_rows() for word in set(word_keys(song["lyrics"])))
    rows = sorted((-count, word) for word, count in songs.items() if count >= _FEWEST_SONGS and listed(word))
    TARGET.write_text("".join(f"{word}\t{-count}\n" for count, word in rows), encoding="utf-8")


if __name__ == "__main__":
    count_words()
