"""How well the judge hears what is said to it. The clips come from benchmarks.synthetic.order_set and .talk.

python -m benchmarks.orders FOLDER [words] [rarer] [commands] [talk]
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.evaluation_set import rms, seeded
from benchmarks.rooms import at_table
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip, stream_clip
from judge.audio._takes import TakeDetector
from judge.hearing._manner import Probe
from judge.hearing._order_ear import OrderEar
from judge.hearing._orders import Menu, Order
from judge.hearing._whisper import DEFAULT_ENGINE, ENGINES, Whisper
from lyric_corpus._pronounce import sound_alike

ROOMS = ("clean", "table")
_GROUPS = ("words", "rarer", "commands", "talk")
_LEAD_S = 3  # in a game the room has been heard for a while before anyone speaks
_TAIL_S = 1.5
_HISS_DB = -60
_TALK_NAMES = ("Ann", "David", "Lucy", "Omar", "Kate", "Sam")


def in_room(speech: Samples, room: str, name: str) -> Samples:
    rng = seeded(name)
    padded = np.pad(speech, (_LEAD_S * SAMPLE_RATE, round(_TAIL_S * SAMPLE_RATE)))
    if room == "table":
        return at_table(padded, rng, rms(speech))
    return np.asarray(padded + rng.standard_normal(len(padded)) * 10 ** (_HISS_DB / 20), np.float32)


def orders_in(ear: OrderEar, sound: Samples, names: list[str]) -> Iterator[tuple[Order, float]]:
    """Each order, and how long its take took to hear."""
    detector = TakeDetector()
    for at in range(0, len(sound) + SAMPLE_RATE, SAMPLE_RATE):
        chunk = sound[at : at + SAMPLE_RATE]
        for take in detector.feed(chunk) if len(chunk) else detector.finish():
            began = time.perf_counter()
            orders = ear.hear(take, Menu(tuple(names)))
            seconds = time.perf_counter() - began
            yield from ((order, seconds) for order in orders)
        ear.settle(detector.settled)


def is_right(orders: list[Order], row: dict[str, Any]) -> bool:
    if [order.kind for order in orders] != [row["kind"]]:
        return False
    return (
        sound_alike(orders[0].text, row["text"]) if row["kind"] == "word" else orders[0].text == row["text"]
    )


def measure(models: tuple[Whisper, Probe, Whisper | None], folder: Path, rows: list[Any], room: str) -> None:
    results = defaultdict(list)
    waits, end_errors = [], []
    for row in rows:
        speech = read_clip(folder / row["file"])
        heard = list(orders_in(OrderEar(*models), in_room(speech, room, row["file"]), row["names"]))
        orders = [order for order, _ in heard]
        right = is_right(orders, row)
        for voices in ("all", "espeak-ng" if row["voice"].startswith("espeak") else "Piper", row["voice"]):
            results[voices].append(right)
        waits += [seconds for _, seconds in heard]
        if not right:
            print(
                f"  missed: {row['voice']} {row['said']!r} as {[(o.kind, o.text) for o in orders]}",
                flush=True,
            )
        elif ". [" not in row["said"]:  # no talk follows, so the clip ends with its word
            end_errors.append(abs((orders[0].end - len(speech)) / SAMPLE_RATE - _LEAD_S))
    counts = ", ".join(f"{voices} {sum(each)}/{len(each)}" for voices, each in sorted(results.items()))
    print(f"{rows[0]['group']}, {room}: {np.mean(results['all']):.1%} ({counts})")
    print(f"  seconds to hear: median {np.median(waits):.2f}, 95th percentile {np.percentile(waits, 95):.2f}")
    print(f"  end within 0.2 s: {sum(error <= 0.2 for error in end_errors)}/{len(end_errors)}", flush=True)


def measure_talk(ear: OrderEar, path: Path) -> None:
    sound = join(list(stream_clip(path)))
    began, false = time.perf_counter(), 0
    for order, _ in orders_in(ear, sound, list(_TALK_NAMES)):
        false += 1
        print(f"  false: {order.kind} {order.text!r} at {order.start / SAMPLE_RATE:.1f} s", flush=True)
    seconds = len(sound) / SAMPLE_RATE
    speed = seconds / (time.perf_counter() - began)
    print(f"talk: {false} false orders in {seconds / 60:.1f} minutes, at {speed:.1f} times real time")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well the judge hears what is said to it.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("groups", nargs="*", default=_GROUPS, help="words, rarer, commands or talk")
    parser.add_argument("--part", choices=("fresh", "tuning"), default="fresh")
    parser.add_argument("--room", choices=ROOMS)
    parser.add_argument("--engine", choices=ENGINES, default=DEFAULT_ENGINE)
    parser.add_argument("--base-only", action="store_true")
    arguments = parser.parse_args()
    larger = None if arguments.base_only else Whisper("small", arguments.engine)
    models = Whisper("base", arguments.engine), Probe.for_model("base"), larger
    for group in arguments.groups:
        if group == "talk":
            measure_talk(OrderEar(*models), arguments.folder / "talk.wav")
            continue
        lines = (arguments.folder / f"{arguments.part}.jsonl").read_text(encoding="utf-8").splitlines()
        rows = [row for row in map(json.loads, lines) if row["group"] == group]
        for room in [arguments.room] if arguments.room else ROOMS:
            measure(models, arguments.folder, rows, room)


if __name__ == "__main__":
    main()
