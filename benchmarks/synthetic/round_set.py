"""Write what the players say in benchmarks.rounds: announcements, names and remarks.

python -m benchmarks.synthetic.round_set FOLDER
"""

import argparse
import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.synthetic.order_set import ANNOUNCEMENTS, VOICES, Item
from benchmarks.synthetic.saying import say

TAKES = Path(__file__).resolve().parents[3] / "shared" / "eval" / "takes.jsonl"
PLAYERS = ("Ann", "David", "Lucy", "Omar")
_REMARKS = (
    "Oh, I know this one.",
    "Hang on, hang on.",
    "That is a hard one.",
    "What was that song called?",
    "Come on, somebody must know one.",
    "I have no idea.",
    "Wait, I think I have got it.",
    "No, that is not it.",
    "Could you pass the water, please?",
    "It is on the tip of my tongue.",
)
_UMS = ("Um.", "Uh.", "Er, um.", "Hmm.", "Umm.")
_SAYINGS = 2  # of each word, in different voices


def items() -> Iterator[Item]:
    takes = map(json.loads, TAKES.read_text(encoding="utf-8").splitlines())
    sung = [take for take in takes if take["kind"] == "song" or take["songs"]]
    words = {each["word"] for take in sung for each in (take, take.get("four_words")) if each}
    # A round's clock is reckoned from the clip's end, so nothing may follow the word.
    patterns = cycle(pattern for pattern in ANNOUNCEMENTS if pattern.endswith("{}."))
    for word in sorted(words):
        yield from (Item(next(patterns).format(word), "word", word) for _ in range(_SAYINGS))
    for name in PLAYERS:
        yield from [Item(f"Judge, {name}.", "name", name)] * 5
    yield from (Item(said, "remark", "") for said in _REMARKS)
    yield from (Item(said, "um", "") for said in _UMS)


def write_set(folder: Path) -> None:
    rng = np.random.default_rng(0)
    rows = []
    for item, voice in zip(items(), cycle(VOICES["fresh"]), strict=False):
        path = say(item.said, voice, folder, speed=round(rng.uniform(0.85, 1.1), 2))
        rows.append({"file": path.name, "voice": voice, **item._asdict()})
    (folder / "rounds.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description="Write the players' words in benchmarks.rounds as WAV files."
    )
    parser.add_argument("folder", type=Path)
    write_set(parser.parse_args().folder)
