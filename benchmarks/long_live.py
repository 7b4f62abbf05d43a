"""Lost sound, delay and memory in a long game on the virtual microphone, stretch by stretch.

python -m benchmarks.long_live FOLDER [--minutes N], after python -m benchmarks.synthetic.round_set FOLDER
"""

import argparse
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.live_table import live_table
from benchmarks.long_game import STRETCHES, write_game
from benchmarks.processes import apart, memory_and_load
from benchmarks.replaying import corpus_songbook
from benchmarks.round_scripts import RULES
from benchmarks.virtual_microphone import virtual_microphone


def measure(path: Path, songbook_path: Path, minutes: int) -> None:
    with live_table(songbook_path, RULES) as table:
        table.begin()
        began_s, began_position_s = time.monotonic(), table.room.now_s
        with table.playing(path):
            for stretch in range(1, STRETCHES + 1):
                table.rulings, table.backlogs_s = [], []
                table.pass_time(began_s + 60 * minutes * stretch / STRETCHES - time.monotonic())
                delays_s = [each.delay_s for each in table.rulings]
                delays = (
                    f", median delay {median(delays_s):.2f} s, worst {max(delays_s):.2f} s"
                    if delays_s
                    else ""
                )
                print(
                    f"To minute {minutes * stretch / STRETCHES:.1f}: {len(delays_s)} rulings{delays},"
                    f" backlog from {min(table.backlogs_s):.1f} to {max(table.backlogs_s):.1f} s,"
                    f" {memory_and_load()}",
                    flush=True,
                )
        # The clock shows any loss that the driver did not report, to within a block or two.
        clock_s, sound_s = time.monotonic() - began_s, table.room.now_s - began_position_s
        print(f"{table.losses()}. {sound_s:.1f} s of sound came in {clock_s:.1f} s by the clock.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_live", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=int, default=30)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, corpus_songbook() as songbook, virtual_microphone():
        path = Path(scratch) / "game.wav"
        write_game(options.folder, path, options.minutes)
        apart(measure, path, songbook.path, options.minutes)


if __name__ == "__main__":
    main()
