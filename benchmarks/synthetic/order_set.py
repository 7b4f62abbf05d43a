"""Write announcements and commands for benchmarks.orders, with the right answer to each.

python -m benchmarks.synthetic.order_set FOLDER tuning|fresh
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.synthetic.saying import say
from benchmarks.synthetic.text_to_speech import ESPEAK_VOICES

WORD_COUNTS = Path(__file__).resolve().parents[2] / "models" / "word-counts.tsv"
_ESPEAK = list(ESPEAK_VOICES)
# Three clips in five are Piper's. John and three of espeak-ng's voices are kept out of tuning.
VOICES = {
    "tuning": ["cori", "espeak_us", "ljspeech", "espeak_f4"],
    "fresh": [
        voice
        for turn in range(len(_ESPEAK))
        for voice in ("john", _ESPEAK[turn], "ljspeech", _ESPEAK[turn - 2], "cori")
    ],
}
NAMES = {"tuning": ["Bo", "Maria", "Tom", "Priya"], "fresh": ["Ann", "David", "Lucy", "Omar", "Kate", "Sam"]}

# Words that a Tunesmith would not pick: grammar, noises, contractions and swearing.
_UNPICKED = """
the and to you in me my that of it on all be your for so but is with when just what we now no this can oh do
up if got out cause get yeah have was at from not are how there they will as by then could here been wanna
through more where gonna too about every only who her he she had or some our well why us would his ooh were
much really them an than even into him did gotta am should while without another these ya other has their
might may must myself ah those em uh used though bout until each many because since any til both yo shall
its huh yourself such whoa along very thy thee does upon yet between okay thou la most ha being kinda which
shit damn ass fuck bitch feelin goin lookin nothin tryin gettin lovin comin doin somethin chorus
"""
_COMMON = slice(300)
_RARER = slice(600, 4200, 40)  # favouring common words must not be at the cost of these
ANNOUNCEMENTS = (
    "The trigger word is {}.",
    "My word is {}.",
    "The trigger word is {}.",
    "Okay, so the trigger word is [0.4] {}.",
    "The trigger word is {}.",
    "The word is {}.",
    "My trigger word is {}.",
    "The trigger word is {}. [0.5] Good luck with that.",
    "The next word is {}.",
    "The trigger word is {}.",
    "Judge, the word is {}.",
)
_PLAIN = "yes no challenge undo redo pause resume countdown pass card replay roll"
_OTHER_WAYS = {
    "tuning": {
        "Judge, it counts.": "yes",
        "Hey judge, wait.": "pause",
        "Judge, I give up.": "pass",
        "Okay judge, continue.": "resume",
        "Judge, play it again.": "replay",
    },
    "fresh": {
        "Judge, yeah.": "yes",
        "Judge, nope.": "no",
        "Judge, take that back.": "undo",
        "Hey judge, pause please.": "pause",
        "Judge, go on.": "resume",
        "Okay judge, skip.": "pass",
        "Judge, play my card.": "card",
        "Judge, hear it again.": "replay",
        "Judge, roll the dice.": "roll",
    },
}


class Item(NamedTuple):
    said: str
    kind: str
    text: str


def announcements(part: str, ranks: slice) -> Iterator[Item]:
    """Words by how common they are in songs: a third of them for tuning, and the others for the report."""
    words = [line.split()[0] for line in WORD_COUNTS.read_text(encoding="utf-8").splitlines()]
    common = [word for word in words if word.isalpha() and len(word) > 1 and word not in _UNPICKED.split()]
    chosen = [word for rank, word in enumerate(common[ranks]) if (rank % 3 == 0) == (part == "tuning")]
    for word, pattern in zip(chosen, cycle(ANNOUNCEMENTS), strict=False):
        yield Item(pattern.format(word), "word", word)


def commands(part: str) -> Iterator[Item]:
    """Each plain command comes in a run, so that the voices, taking turns, all say it."""
    for command in _PLAIN.split():
        yield from [Item(f"Judge, {command}.", "command", command)] * (4 if part == "tuning" else 5)
    for said, command in _OTHER_WAYS[part].items():
        yield from [Item(said, "command", command)] * (1 if part == "tuning" else 2)
    for name in NAMES[part]:
        yield from (
            Item(pattern.format(name), "name", name) for pattern in ("Judge, {}.", "Judge, it was {}.")
        )
    for total in range(3, 13, 1 if part == "fresh" else 2):
        pattern = "Judge, I rolled {}." if total % 4 == 0 else "Judge, {}."
        yield Item(pattern.format(total), "total", str(total))


def write_set(folder: Path, part: str) -> None:
    rng = np.random.default_rng(len(part))
    groups: dict[str, Sequence[Item]] = {
        "commands": [*commands(part)],
        "words": [*announcements(part, _COMMON)],
        "rarer": [*announcements(part, _RARER)],
    }
    rows = []
    for group, items in groups.items():
        for item, voice in zip(items, cycle(VOICES[part]), strict=False):
            path = say(item.said, voice, folder, speed=round(rng.uniform(0.85, 1.1), 2))
            rows.append(
                {"file": path.name, "group": group, "voice": voice, "names": NAMES[part], **item._asdict()}
            )
    (folder / f"{part}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write announcements and commands as WAV files.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=VOICES)
    arguments = parser.parse_args()
    write_set(arguments.folder, arguments.part)
