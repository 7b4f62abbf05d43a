"""Speed and memory of `judge replay` on half an hour of the games of benchmarks.rounds, played as one.

python -m benchmarks.long_game FOLDER [--minutes N], after python -m benchmarks.synthetic.round_set FOLDER
"""

import argparse
import os
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, count
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.replaying import corpus_songbook, events_in
from benchmarks.round_scripts import games
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._clip import stream_clip
from judge.audio._wav import WavWriter
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import Ears
from lyric_corpus import Songbook

_REPORTS = 6
_MINUTE = 60 * SAMPLE_RATE


def write_game(voices: Path, path: Path, minutes: int) -> None:
    left = minutes * _MINUTE
    with WavWriter(path) as file:
        for game in chain.from_iterable(games(voices, seed) for seed in count()):
            file.write(game.sound[:left])
            if (left := left - len(game.sound)) <= 0:
                return


def measure(path: Path, songbook_path: Path, length_minutes: int) -> None:
    """The times include loading the models."""
    began_s, began_cpu_s = time.monotonic(), time.process_time()

    def report(minutes: float) -> None:
        wall_s, cpu_s = time.monotonic() - began_s, time.process_time() - began_cpu_s
        print(
            f"After {minutes:.1f} minutes: {minutes * 60 / wall_s:.1f} times real time ({wall_s:.0f} s),"
            f" {minutes * 60 / cpu_s:.1f} by processor time ({cpu_s:.0f} s),"
            f" peak memory {_peak_megabytes()} MB, load average {os.getloadavg()[0]:.1f}"
            f" on {os.cpu_count()} cores",
            flush=True,
        )

    def sound() -> Iterator[Samples]:
        heard, reports = 0, 0
        for chunk in stream_clip(path):
            yield chunk
            if (heard := heard + len(chunk)) * _REPORTS >= (reports + 1) * length_minutes * _MINUTE:
                report(heard / _MINUTE)
                reports += 1

    with Songbook(songbook_path) as songbook:
        events = events_in(sound(), Ears(DEFAULT_ENGINE, None, offline=False), songbook)
    print("Events:", ", ".join(f"{n} {kind}" for kind, n in Counter(each["type"] for each in events).items()))


def _peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        2**20 if sys.platform == "darwin" else 2**10
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_game", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=int, default=30)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, corpus_songbook() as songbook:
        path = Path(scratch) / "game.wav"
        write_game(options.folder, path, options.minutes)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # so that the peak is the replay's own
            pool.submit(measure, path, songbook.path, options.minutes).result()


if __name__ == "__main__":
    main()
