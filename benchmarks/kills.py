"""Kills a real judge at random moments of a game, and checks that --resume retells all that it had shown.

python -m benchmarks.kills [--kills N] [--seed N]
"""

import argparse
import os
import queue
import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.evaluation_set import silence
from judge.audio._clip import read_clip
from judge.audio._wav import WavWriter
from judge.table._saved_game import LOG, fold, read_log

_ROOT = Path(__file__).resolve().parents[1]
_JUDGE = [sys.executable, "-m", "judge"]
_PLAYERS = "Ann,Bob,Carol"
_KILLS_PER_GAME = 10
# Of tests/recordings. Each sitting begins with another of these, and goes on through the rest.
_SCENES = (
    "said/word_moon other_song said/judge_carol",
    "said/word_whale said/judge_pause said/judge_resume said/judge_undo said/judge_redo",
    "said/word_snail no_trigger said/judge_challenge said/judge_no",
    "said/word_tigers unknown said/judge_yes said/judge_ann",
    "said/word_moon five_words said/judge_bob said/judge_undo",
    "said/word_train talk four_words said/judge_challenge said/judge_yes",
)
_GAP_S = 1.2
_LONGEST_PLAY_S = 20.0
_JUST_AFTER_S = 0.002  # an event that was shown before it was saved would be lost here
_MOMENTS = ("at any moment", "just after an event", "at any moment", "just after an event", "while resuming")
_PATIENCE_S = 600.0
_EVENT = re.compile(r" *\d+:\d\d .*\n")  # an answer that changed nothing has no time


class Sitting:
    """One `judge play`, and the events that it has shown."""

    def __init__(self, home: Path, recording: Path, *options: str) -> None:
        hearing = ("--input", str(recording), "--model", "base")
        self.began_s = time.monotonic()
        self._process = subprocess.Popen(
            [*_JUDGE, "play", "--terminal", *hearing, *options],
            env=_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.shown: list[str] = []
        self.last_words = ""
        self._events: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._has_ended = False
        threading.Thread(target=self._read, daemon=True).start()

    def wait_for(self, count: int, most_s: float = _PATIENCE_S) -> None:
        """Until it has shown so many events in all."""
        until_s = time.monotonic() + most_s
        with suppress(queue.Empty):
            while len(self.shown) < count and not self._has_ended:
                event = self._events.get(timeout=max(0.0, until_s - time.monotonic()))
                self._has_ended = event is None
                self.shown += [event] if event else []

    def kill(self) -> bool:
        """Returns whether it was still running."""
        was_running = self._process.poll() is None
        self._process.kill()
        self._process.wait()
        self.wait_for(sys.maxsize)
        return was_running

    def _read(self) -> None:
        for line in self._process.stdout or ():
            if _EVENT.fullmatch(line):
                self._events.put(line)
            self.last_words = line.strip()
        self._events.put(None)


def play_game(
    home: Path, recordings: list[Path], kills: int, rng: random.Random, *options: str
) -> Counter[str]:
    """Counts the kills after which nothing was lost, by their moment, and the events."""
    for command in (["songs", "add", str(_ROOT / "judge/demo/songs.jsonl")], ["settings", "sound", "off"]):
        subprocess.run([*_JUDGE, *command], env=_environment(home), capture_output=True, check=True)
    counts: Counter[str] = Counter()
    shown: list[str] = []
    unchecked: list[str] = []
    start_up_s = 0.0
    for number in range(kills + 1):
        moment = _MOMENTS[number % len(_MOMENTS)] if number < kills else None
        sitting = Sitting(home, rng.choice(recordings), *(["--resume"] if number else options))
        if moment == "while resuming":
            time.sleep(rng.uniform(0.5, 1.0) * start_up_s)
        else:
            sitting.wait_for(max(len(shown), 1))
            start_up_s = time.monotonic() - sitting.began_s
            if sitting.shown[: len(shown)] == shown:
                counts.update(unchecked)
            else:
                lost = [event for event in shown if event not in sitting.shown]
                print(
                    f"Lost after a kill {' and '.join(unchecked)}: {lost}. {sitting.last_words}", flush=True
                )
            shown, unchecked = [], []
            if moment:
                time.sleep(rng.uniform(0, _LONGEST_PLAY_S))
            if moment == "just after an event":
                sitting.wait_for(sys.maxsize, most_s=0)
                sitting.wait_for(len(sitting.shown) + 1)
                time.sleep(rng.uniform(0, _JUST_AFTER_S))
        was_running = sitting.kill()
        shown = max(shown, sitting.shown, key=len)
        if not was_running:
            print(f"The judge stopped before it was killed: {sitting.last_words}", flush=True)
        elif (saved := _events_on_disk(home)) < len(shown):
            print(f"Shown and not saved at a kill {moment}: {shown[saved:]}", flush=True)
        elif moment:
            unchecked.append(moment)
    return counts + Counter(events=len(shown))


def write_recordings(folder: Path) -> list[Path]:
    paths = [folder / f"{first}.wav" for first in range(len(_SCENES))]
    for first, path in enumerate(paths):
        with WavWriter(path) as file:
            for name in " ".join(_SCENES[first:] + _SCENES[:first]).split():
                file.write(silence(_GAP_S))
                file.write(read_clip(_ROOT / "tests" / "recordings" / f"{name}.ogg"))
    return paths


def _events_on_disk(home: Path) -> int:
    """The retelling alone is too kind: a time-up that was lost could simply happen again."""
    (log,) = home.glob(f"games/*/{LOG}")
    return len(fold(*read_log(log), log)[1])


def _environment(home: Path) -> dict[str, str]:
    return {**os.environ, "JUDGE_HOME": str(home), "PYTHONUTF8": "1", "NO_COLOR": "1"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        recordings = write_recordings(Path(scratch))
        for game, done in enumerate(range(0, options.kills, _KILLS_PER_GAME)):
            new_game = ["--players", _PLAYERS, "--seed", str(game), *["--record"] * (game % 2)]
            kills = min(_KILLS_PER_GAME, options.kills - done)
            counts += play_game(Path(scratch) / f"home-{game}", recordings, kills, rng, *new_game)
    events = counts.pop("events", 0)
    print(f"{counts.total()} of {options.kills} kills lost none of the {events} events that were shown.")
    print(", ".join(f"{count} {moment}" for moment, count in counts.items()))
    raise SystemExit(0 if counts.total() == options.kills else 1)


if __name__ == "__main__":
    main()
