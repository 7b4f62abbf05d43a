"""The turns that benchmarks.chips plays: those of benchmarks.synthetic.chip_set, and real recordings."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.evaluation_set import TUNING_FOLDS, Labelled, takes
from judge.games.chips._deck import Category, Item
from judge.table._deck_file import built_in_deck

Clip = Path | Labelled


@dataclass(frozen=True)
class Turn:
    name: str
    part: str
    voice: str
    said: str
    group: str
    kind: str
    category: Category
    item: Item
    go: Path | None  # "Judge, go". Without it, a tap spins the timer
    clips: Sequence[Clip]  # the last is the one under test


def all_turns(folder: Path) -> list[Turn]:
    items = {(chip.category, item.prompt): item for chip in built_in_deck() for item in chip.items}
    turns = []
    for row in map(json.loads, (folder / "chips.jsonl").read_text(encoding="utf-8").splitlines()):
        item = items[row["category"], row.pop("prompt")]
        paths = {"go": folder / row["go"], "clips": [folder / name for name in row["clips"]]}
        turns.append(Turn(**(row | paths), item=item))
    return [*turns, *_real_turns(), *_real_pairs()]


def _thing(answer: str) -> Item:
    return Item(answer, ((answer,),))


def _ending_with(take: Labelled) -> partial[Turn]:
    part = "tuning" if take.fold == TUNING_FOLDS[0] else "fresh"
    return partial(Turn, take.name, part, "real", take.labels["line"] or "")


def _real_turns() -> Iterator[Turn]:
    """Nobody in the evaluation set says "Judge, go", so a speaker is known by a first clue alone."""
    unsaid = _thing("Giraffe")
    for take in takes():
        turn = _ending_with(take)
        if take.kind in ("hum", "noise"):
            category: Category = "Hum Along" if take.kind == "hum" else "Panto-Mime"
            yield turn("fair", take.kind, category, unsaid, None, [take])
        elif take.kind == "speech":
            yield turn("fair", "fair clue", "Motor Mouth", unsaid, None, [take])
        if titles := take.labels["songs"]:
            yield turn("line", take.kind, "Hum Along", _thing(titles[0]), None, [take])
            yield turn("other-line", take.kind, "Hum Along", _thing("Jingle Bell Rock"), None, [take])


def _real_pairs() -> Iterator[Turn]:
    """Each actor says two sentences of six words. Those who say them in one order are of one sex."""
    by_actor: dict[str, list[Labelled]] = defaultdict(list)
    for take in takes():
        if take.kind == "speech" and take.labels["dataset"] == "RAVDESS":
            by_actor[take.labels["singer"]].append(take)
    for first, second in by_actor.values():
        turn, word = _ending_with(second), second.labels["line"].split()[0]
        yield turn("foul", "forbidden word", "Motor Mouth", _thing(f"{word} and rain"), None, [first, second])
        yield turn("foul", "eighth word", "7 Words", _thing("Giraffe"), None, [first, second])
        yield turn("fair", "six words", "7 Words", _thing("Giraffe"), None, [second])
        alike = [pair[0] for pair in by_actor.values() if pair[0].labels["line"] == first.labels["line"]]
        other = alike[alike.index(first) - 1]
        yield turn("sentence", "after a clue", "Motor Mouth", _thing(word), None, [other, second])
