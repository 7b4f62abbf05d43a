"""How common each word is in songs."""

from functools import cache
from importlib.resources import files


@cache
def song_counts() -> dict[str, int]:
    """In how many of some five thousand songs each word occurs, commonest first. Rare words are left out."""
    rows = (files("judge._models") / "word-counts.tsv").read_text(encoding="utf-8").splitlines()
    return {word: int(count) for word, count in map(str.split, rows)}
