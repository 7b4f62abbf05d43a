"""Draws accepts and wrong accepts against the crowd's level, from what `python -m benchmarks --save` kept."""

import argparse
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from benchmarks.evaluation_set import TUNING_FOLDS
from benchmarks.rooms import CONDITIONS
from benchmarks.scores import GOOD, Rate, accepted, accepted_rightly, load, rejected

_CONDITIONS = ("clean", "babble-20", "table", "babble-10", "babble-5")
_BAD_SONGS = ("removed", "absent", "decoy", "same_song_decoy", "four_words")
_LINES = {
    "#1a7f37": Rate("Good takes accepted", GOOD, accepted_rightly),
    "#9a6700": Rate("Good takes rejected", GOOD, rejected),
    "#cf222e": Rate("Bad sung takes accepted", _BAD_SONGS, accepted),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plot", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--to", type=Path, default=Path(__file__).parents[1] / "docs" / "noise.png")
    options = parser.parse_args()
    saved = (load(options.folder / f"{name}.json").by_judge("normal") for name in _CONDITIONS)
    runs = [[each for each in run if each.fold not in TUNING_FOLDS] for run in saved]
    levels = [CONDITIONS[name].babble_db for name in _CONDITIONS]
    names = ["no crowd,\nno echo" if level is None else f"{level:g} dB" for level in levels]

    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    for (colour, rate), marker, offset in zip(_LINES.items(), "os^", (7, 7, -13), strict=True):
        counts = [rate.of(run) for run in runs]
        shares = [100 * count / total for count, total in counts]
        axes.plot(names, shares, color=colour, marker=marker, label=rate.label)
        for name, share, (count, total) in zip(names, shares, counts, strict=True):
            style: dict[str, Any] = {"ha": "center", "fontsize": 8, "color": colour}
            axes.annotate(f"{count}/{total}", (name, share), (0, offset), textcoords="offset points", **style)
    axes.set(xlabel="The voice over the crowd, in a simulated room", ylabel="%", ylim=(-9, 109))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="center left")
    figure.savefig(options.to, dpi=110)


if __name__ == "__main__":
    main()
