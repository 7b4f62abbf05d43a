"""Scores the product and the plain pipeline on ../shared/eval. See docs/ruling-benchmarks.md."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.awkward import awkward_scenes
from benchmarks.cases import Clip, clips, scenes
from benchmarks.evaluation_set import FOLDER, TUNING_FOLDS, Labelled, takes
from benchmarks.rooms import CONDITIONS
from benchmarks.scores import GOOD, Run, save
from benchmarks.waiting import with_room_after
from benchmarks.worker import Worker
from judge.hearing._whisper import DEFAULT_ENGINE, ENGINES
from judge.ruling._confidence import TEMPERS


def main() -> None:
    options = _options()
    chosen = [
        take
        for take in takes()
        if options.singers in (None, "tuning" if take.fold in TUNING_FOLDS else "other")
        and (take.kind == "song" or not options.only_songs)
    ]
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        names = ["product"] if options.no_plain else ["product", "plain"]
        workers = {
            name: stack.enter_context(Worker(name, Path(scratch), options.engine, options.songs))
            for name in names
        }
        for condition in options.condition:
            run = _run(condition, chosen, workers, options)
            if options.save:
                save(run, options.save / f"{condition}.json")
            print(report.for_run(run), flush=True)
        print(report.memory({name: worker.peak_bytes() for name, worker in workers.items()}))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, default=DEFAULT_ENGINE)
    parser.add_argument("--condition", choices=CONDITIONS, nargs="+", default=["clean", "table"])
    parser.add_argument("--singers", choices=("tuning", "other"), help="only one half of the singers")
    parser.add_argument("--only-songs", action="store_true", help="leave out speech, hums and noises")
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain pipeline, and all times")
    parser.add_argument("--no-scenes", action="store_true", help="leave out the onset and breath scenes")
    parser.add_argument("--awkward", type=int, metavar="N", help="add awkward beginnings to every Nth song")
    parser.add_argument("--all-judges", action="store_true", help="add the lenient and the strict judge")
    parser.add_argument("--songs", type=int, help="fill the product's songbook up to this many")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep the outcomes, for benchmarks.plot")
    options = parser.parse_args()
    if not FOLDER.is_dir():
        parser.error(f"The evaluation set is not at {FOLDER}.")
    return options


def _run(
    condition: str, chosen: Sequence[Labelled], workers: Mapping[str, Worker], options: argparse.Namespace
) -> Run:
    run, product, plain = Run(condition), workers["product"], workers.get("plain")
    for count, take in enumerate(chosen, start=1):
        print(f"\r{condition}: take {count} of {len(chosen)}", end="", file=sys.stderr)
        # They take turns on each clip, so that a busy moment slows both alike.
        for clip in clips(take, condition):
            run.product += product.judge(
                _for_all_judges(clip) if options.all_judges else clip, timed=bool(plain)
            )
            if plain:
                run.plain += plain.judge(clip, timed=True)
            if plain and clip.cases[0].kind in GOOD:
                run.waits.append(product.wait_for(with_room_after(clip, condition)))
        for clip in [] if options.no_scenes else scenes(take, condition):
            run.product += product.judge(clip, timed=False)
    for take in chosen[:: options.awkward] if options.awkward else []:
        for clip in awkward_scenes(take, condition):
            run.product += product.judge(clip, timed=False)
    print(file=sys.stderr)
    return run


def _for_all_judges(clip: Clip) -> Clip:
    others = [replace(case, strictness=name) for name in TEMPERS if name != "normal" for case in clip.cases]
    return replace(clip, cases=[*clip.cases, *others])


if __name__ == "__main__":
    main()
