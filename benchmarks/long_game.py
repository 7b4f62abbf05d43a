"""Speed and memory of `judge replay` on the games of benchmarks.rounds, played as one, stretch by stretch.

python -m benchmarks.long_game FOLDER [--minutes N], after python -m benchmarks.synthetic.round_set FOLDER
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import apart, memory_and_load
from benchmarks.replaying import corpus_songbook, setup
from benchmarks.round_scripts import games
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._clip import stream_clip
from judge.audio._wav import WavWriter
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import Ears
from judge.table._replay import replay_sound
from lyric_corpus import Songbook

STRETCHES = 6
_MINUTE = 60 * SAMPLE_RATE


def write_game(voices: Path, path: Path, minutes: int) -> None:
    left = minutes * _MINUTE
    with WavWriter(path) as file:
        for game in chain.from_iterable(games(voices, seed) for seed in count()):
            file.write(game.sound[:left])
            if (left := left - len(game.sound)) <= 0:
                return


def measure(path: Path, songbook_path: Path, length_minutes: int) -> None:
    ears, length = Ears(DEFAULT_ENGINE, None, offline=False), length_minutes * _MINUTE
    events: Counter[str] = Counter()

    def sound() -> Iterator[Samples]:
        given, stretches, rulings = 0, 0, 0
        began_s, began_cpu_s = time.monotonic(), time.process_time()
        for chunk in stream_clip(path):
            yield chunk
            if (given := given + len(chunk)) * STRETCHES >= (stretches + 1) * length:
                wall_s, cpu_s = time.monotonic() - began_s, time.process_time() - began_cpu_s
                print(
                    f"To minute {given / _MINUTE:.1f}: {events['ruling'] - rulings} rulings in {wall_s:.0f} s"
                    f" ({length / SAMPLE_RATE / STRETCHES / wall_s:.1f} times real time),"
                    f" {cpu_s:.0f} s of processor time, {memory_and_load()}",
                    flush=True,
                )
                stretches, rulings = stretches + 1, events["ruling"]
                began_s, began_cpu_s = time.monotonic(), time.process_time()

    with Songbook(songbook_path) as songbook:
        heard = replay_sound(
            sound(),
            setup(),
            ears,
            songbook,
            lambda update: events.update(each.type for each in update.events),
        )
    print(f"Samples: {length:,} in, {heard:,} heard, {'none lost' if heard == length else 'NOT THE SAME'}.")
    print("Events:", ", ".join(f"{number} {kind}" for kind, number in events.items()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_game", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=int, default=30)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, corpus_songbook() as songbook:
        path = Path(scratch) / "game.wav"
        write_game(options.folder, path, options.minutes)
        apart(measure, path, songbook.path, options.minutes)


if __name__ == "__main__":
    main()
