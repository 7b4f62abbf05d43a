"""Scores the product and the plain pipeline on ../shared/eval. See docs/benchmarks.md."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.cases import clips, scenes
from benchmarks.evaluation_set import FOLDER, TUNING_FOLDS, takes
from benchmarks.rooms import CONDITIONS
from benchmarks.scores import Outcome
from benchmarks.worker import Worker
from judge.hearing._whisper import DEFAULT_ENGINE, ENGINES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, default=DEFAULT_ENGINE)
    parser.add_argument("--condition", choices=CONDITIONS, help="only this one")
    parser.add_argument(
        "--tuning", action="store_true", help="only the singers that thresholds are chosen on"
    )
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain pipeline")
    parser.add_argument("--no-scenes", action="store_true", help="leave out the onset and breath scenes")
    parser.add_argument("--songs", type=int, help="fill the product's songbook up to this many")
    options = parser.parse_args()
    if not FOLDER.is_dir():
        parser.error(f"The evaluation set is not at {FOLDER}.")
    chosen = [take for take in takes() if take.fold in TUNING_FOLDS or not options.tuning]

    with TemporaryDirectory() as scratch, ExitStack() as stack:
        names = ["product"] if options.no_plain else ["product", "plain"]
        workers = {
            name: stack.enter_context(Worker(name, Path(scratch), options.engine, options.songs))
            for name in names
        }
        for condition in [options.condition] if options.condition else ["clean", "table"]:
            outcomes: dict[str, list[Outcome]] = {name: [] for name in workers}
            for count, take in enumerate(chosen, start=1):
                print(f"\r{condition}: take {count} of {len(chosen)}", end="", file=sys.stderr)
                # They take turns on each clip, so that a busy moment slows both alike.
                for clip in clips(take, condition):
                    for name, worker in workers.items():
                        outcomes[name] += worker.judge(clip, timed=True)
                for clip in [] if options.no_scenes else scenes(take, condition):
                    outcomes["product"] += workers["product"].judge(clip, timed=False)
            print(file=sys.stderr)
            print(report.for_condition(condition, outcomes), flush=True)
        print(report.memory({name: worker.peak_bytes() for name, worker in workers.items()}))


if __name__ == "__main__":
    main()
