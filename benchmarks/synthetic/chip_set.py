"""Write turns of the chip game for benchmarks.chips: who says what, and what the judge should make of it.

python -m benchmarks.synthetic.chip_set FOLDER [--seed N]
"""

import argparse
import csv
import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.synthetic.audio import SAMPLE_RATE, decode_wav, write_wav
from benchmarks.synthetic.saying import say
from benchmarks.synthetic.singer import hum
from benchmarks.synthetic.text_to_speech import ESPEAK_VOICES, PIPER_VOICES
from benchmarks.synthetic.tunes import Tune

_DECK = Path(__file__).resolve().parents[2] / "judge" / "table" / "deck.csv"
_VOICES = [*PIPER_VOICES, *PIPER_VOICES, *ESPEAK_VOICES]  # a little over half of the clips are Piper's
_TUNING_EVERY = 4
_OPENINGS = {"Motor Mouth": "Okay, listen, everybody has heard of this.", "7 Words": "Everybody knows this."}
_GUESSES = ("{}!", "{}?", "Is it {}?", "{}!", "Oh, {}!", "{}.", "I know, it's {}!")
_WRONG = "Banana!|Is it a horse?|A doctor?|Football!|Yellow Submarine?|Cooking!|I have no idea.|A bridge?"
# The prompt, and what is said instead: a word that rhymes with the answer, or a part of it.
_NEAR_MISSES = """
Brushing your teeth:Brushing your hair, Driving a car:Diving, Reading a book:Feeding a cook,
Sleeping:Sweeping, Swimming:Swinging, Butterfly:Buttercup, Scissors:Sisters,
Washing your hands:Washing your pans, Rabbit:Robot, Playing the drums:Playing with crumbs, Crying:Flying,
Juggling:Jogging, Fishing:Wishing, Spider:Cider, Hammering a nail:Delivering mail, Elephant:Elegant,
Playing tennis:Playing dentists, Rowing a boat:Sewing a coat, Bow and arrow:Bone marrow, Typing:Wiping,
Knitting:Sitting, Yo-yo:Yoga, Tying your shoes:Trying on shorts, Ironing:Irish, Chopsticks:Lipstick,
Walking the dog:Walking in fog, Jellyfish:Jelly bean, Playing chess:Playing chase, Tug of war:Tugboat,
Roller coaster:Roller skates, Cracking a safe:Cracking a case, Making pottery:Making poetry,
Cuckoo clock:Cookie jar, Flying a kite:Flying at night, Cracking an egg:Breaking a leg, Pizza:Peter,
Giraffe:Carafe, Snowman:Showman, Birthday cake:Birthday card, Rainbow:Raincoat, Bicycle:Icicle,
Penguin:Pigeon, Pajamas:Bananas, Dinosaur:Dining room, Teacher:Preacher, Pirate:Pilot,
Teddy bear:Grizzly bear, Monkey:Donkey, Airplane:Airport, Astronaut:Astronomy, Trampoline:Tambourine,
Tooth fairy:Toothpaste, Popcorn:Popsicle, Library:Blackberry, Sandcastle:Sandbox, Harry Potter:Hairy otter,
Mermaid:Marmalade, Flashlight:Flashback, Supermarket:Superman, Lighthouse:White House, Scarecrow:Scary,
Hiccups:Teacups, Passport:Password, Robin Hood:Riding Hood, Chameleon:Comedian, Escalator:Elevator,
Thermometer:Speedometer, Treasure map:Treasure chest, Sleepwalking:Sleep talking, Wheelbarrow:Wheelchair,
Gravity:Cavity, Leap year:New Year, Time machine:Slot machine, Stage fright:Stage light, Zebra:Libra,
Carrot:Parrot, Kitten:Mitten, Pillow:Willow, Strawberry:Raspberry, Dentist:Tennis, Lemon:Melon, Dragon:Wagon,
Sandwich:Sand, Winter:Winner, Castle:Cattle, Octopus:October, Sunglasses:Sunflowers, Firefighter:Fireplace,
Unicorn:Uniform, Camel:Candle, Fireworks:Firewood, Suitcase:Staircase, Vampire:Campfire, Cactus:Practice,
Batman:Bad man, Homework:Housework, Shadow:Shallow, Magnet:Maggot, Echo:Gecko, Compass:Campus, Tornado:Tomato,
Nightmare:Nightgown, Fossil:Faucet, Mirage:Garage
"""
_FORBIDDEN = {
    "Motor Mouth": (
        "Oh come on, it is just like {} really.",
        "You see it a lot, and {} is what people say.",
        "Think of {} and you are nearly there.",
    ),
    "7 Words": ("Rather like {}.", "Think {} again.", "Nearly {}."),
}
_TOO_MANY = (  # with the opening's three
    "You see it most days.",
    "Big. [0.8] Famous. [0.8] Children love it.",
    "People talk about it all the time.",
    "Really very common [0.9] around here.",
)
_JUST_SEVEN = ("You see it often.", "Big. [0.8] Famous. [0.8] Really old.", "Children [0.7] really love it.")
_FAIR_CLUES = (
    "You might see one on holiday, or in a film.",
    "No, no, much bigger than that, try again.",
    "My grandmother used to talk about it a lot.",
    "Ha ha ha! You are getting warmer now.",
)
_BLURTED = ("No, no, look at my hands.", "Oh, this is really hard.", "Nearly!", "Yes, keep going, so close.")
_LAUGHS = ("Ha ha ha ha!", "Hee hee hee!", "Ah, ha ha ha.")
_OVERLAPS = ("on top", "on top", "back to back")
_ON_TOP_S, _BACK_TO_BACK_S = 0.3, 0.05  # after the first guess's start, and after its end


class Turn(NamedTuple):
    group: str
    kind: str
    row: dict[str, str]
    lines: list[tuple[str, str]]  # each the "giver"'s, the "guesser"'s or a "teammate"'s


def _turns(rows: list[dict[str, str]], chance: Random) -> Iterator[Turn]:
    def answer(row: dict[str, str]) -> str:
        is_list = row["Category"] == "Big Question"
        return chance.choice(row["Answers"].split(";")).split("/")[0] if is_list else row["Prompt"]

    for row, frame in zip(rows, cycle(_GUESSES), strict=False):
        yield Turn("right", row["Category"], row, [("guesser", frame.format(answer(row)))])
    by_prompt, wrong = {row["Prompt"]: row for row in rows}, cycle(_WRONG.split("|"))
    for pair in _NEAR_MISSES.split(","):
        prompt, miss = pair.strip().split(":")
        guesses = [("guesser", next(wrong)), ("guesser", f"{miss}!")]
        yield Turn("wrong", "near miss", by_prompt[prompt], guesses)

    def some(category: str, count: int) -> list[dict[str, str]]:
        return chance.sample([row for row in rows if row["Category"] == category], count)

    for category, frames in _FORBIDDEN.items():
        for row, frame in zip(some(category, 18), cycle(frames), strict=False):
            word = max(row["Prompt"].lower().split(), key=len)
            yield Turn("foul", "forbidden word", row, [("giver", frame.format(word))])
    for group, kind, category, count, clues in (
        ("foul", "eighth word", "7 Words", 20, _TOO_MANY),
        ("foul", "spoke", "Panto-Mime", 10, _BLURTED),
        ("foul", "spoke", "Hum Along", 6, _BLURTED),
        ("fair", "seven words", "7 Words", 21, _JUST_SEVEN),
        ("fair", "fair clue", "Motor Mouth", 16, _FAIR_CLUES),
        ("fair", "laughter", "Panto-Mime", 15, _LAUGHS),
        ("fair", "hum", "Hum Along", 12, [""]),
    ):
        for row, clue in zip(some(category, count), cycle(clues), strict=False):
            guess = [("guesser", next(wrong))] if group == "fair" else []
            yield Turn(group, kind, row, [*guess, ("giver", clue)])
    for row, kind in zip(chance.sample(rows, 45), cycle(_OVERLAPS), strict=False):
        guesses = [("guesser", f"{answer(row)}!"), ("teammate", next(wrong))]
        yield Turn("overlap", kind, row, chance.sample(guesses, 2))


def _sounds(turn: Turn, voices: dict[str, str], path: Path, chance: Random) -> list[Path]:
    """A sound that is more than one line of speech is written to the path."""
    speed = chance.choice((0.9, 1.0, 1.1))
    clips = [say(text, voices[who], path.parent, speed) for who, text in turn.lines if text]
    if turn.kind == "hum":
        write_wav(path, hum(voices["giver"], Tune(chance.randrange(1000))))
        return [*clips, path]
    if turn.group == "overlap":
        first, second = (decode_wav(clip.read_bytes()) for clip in clips)
        gap_s, after = (_ON_TOP_S, 0) if turn.kind == "on top" else (_BACK_TO_BACK_S, len(first))
        second = np.pad(second, (after + round(gap_s * SAMPLE_RATE), 0))
        length = max(len(first), len(second))
        first, second = (np.pad(each, (0, length - len(each))) for each in (first, second))
        write_wav(path, (first + second) / 2)
        return [path]
    return clips


def write_set(folder: Path, seed: int) -> None:
    chance = Random(seed)
    with _DECK.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    lines = []
    for number, turn in enumerate(_turns(rows, chance)):
        voices = {"giver": chance.choice(list(PIPER_VOICES) if turn.kind == "hum" else _VOICES)}
        for who in ("guesser", "teammate"):
            voices[who] = chance.choice([each for each in _VOICES if each not in voices.values()])
        name, category = f"{turn.group}-{number}", turn.row["Category"]
        opening = [say(_OPENINGS[category], voices["giver"], folder)] if category in _OPENINGS else []
        about = {
            "name": name,
            "part": "fresh" if number % _TUNING_EVERY else "tuning",
            "group": turn.group,
            "kind": turn.kind,
            "category": category,
            "prompt": turn.row["Prompt"],
            "voice": voices["giver" if turn.group in ("foul", "fair") else "guesser"],
            "said": " / ".join(text for _, text in turn.lines),
            "go": say("Judge, go.", voices["giver"], folder).name,
            "clips": [
                each.name for each in (*opening, *_sounds(turn, voices, folder / f"{name}.wav", chance))
            ],
        }
        lines.append(json.dumps(about) + "\n")
    (folder / "chips.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write turns of the chip game as WAV files.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=7, help="deals the voices and the Big Questions' answers")
    options = parser.parse_args()
    write_set(options.folder, options.seed)
