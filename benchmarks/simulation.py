"""Plays the song game against itself: python -m benchmarks.simulation [--games N] [--lengths N]"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.game_length import minutes
from benchmarks.invariants import Watcher
from benchmarks.random_player import RandomPlayer, random_setup
from judge.games._refusal import RefusedError
from judge.games._sides import FEWEST_SIDES, MOST_SIDES
from judge.games.songs._board import Board
from judge.games.songs._history import History
from judge.games.songs._state import Over

_MOST_MOVES = 20_000  # many times the longest game
_TARGET_MINUTES = (25, 35)


def play_checked(seed: int) -> Counter[str]:
    """Plays one random game under the invariants, and counts what happened in it."""
    watcher, player = Watcher(History.begin(random_setup(seed))), RandomPlayer(seed)
    seen: Counter[str] = Counter()
    while move := player.next_move(watcher.history.game):
        try:
            history = watcher.history.after(move)
        except RefusedError:
            seen["refused"] += 1
            game = watcher.history.game
            if isinstance(game.phase, Over) and not game.is_held:
                continue
            move = player.sensible_move(game)
            history = watcher.history.after(move)  # a game that refuses this too is stuck
        watcher.see(move, history)
        assert len(watcher.log) < _MOST_MOVES, "the game never ends"
    watcher.check_the_end()
    seen.update(type(move).__name__ for move in watcher.log)
    seen.update(f"{event.type} events" for event in watcher.events)
    seen.update({"moves": len(watcher.log), f"won in {watcher.history.game.stage}": 1})
    return seen


def report_on_random_games(count: int, play: Callable[[int], Counter[str]], ending: str) -> bool:
    seen: Counter[str] = Counter()
    failures, started = 0, time.monotonic()
    for seed in range(count):
        try:
            seen += play(seed)
        except Exception as error:  # a crash is a finding too
            failures += 1
            print(f"seed {seed}: {error!r}", flush=True)
    seconds = time.monotonic() - started
    print(f"{count - failures} of {count} games {ending} and broke no invariant ({seconds:.0f} s).")
    print(", ".join(f"{what}: {times}" for what, times in sorted(seen.items())), flush=True)
    return failures == 0


def report_on_length(count: int) -> bool:
    print("| Sides | Steps | Median minutes | 10th to 90th percentile |\n|---|---|---|---|")
    medians = []
    for sides in range(FEWEST_SIDES, MOST_SIDES + 1):
        deciles = statistics.quantiles([minutes(sides, seed) for seed in range(count)], n=10)
        medians.append(deciles[4])
        steps = Board.laid_out(sides).finish
        print(f"| {sides} | {steps} | {deciles[4]:.1f} | {deciles[0]:.0f} to {deciles[-1]:.0f} |", flush=True)
    return all(_TARGET_MINUTES[0] <= median <= _TARGET_MINUTES[1] for median in medians)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="random games to check")
    parser.add_argument("--lengths", type=int, default=500, help="games to time for each number of sides")
    options = parser.parse_args()
    are_sound = not options.games or report_on_random_games(options.games, play_checked, "had one winner")
    are_timely = options.lengths < 2 or report_on_length(options.lengths)
    raise SystemExit(0 if are_sound and are_timely else 1)


if __name__ == "__main__":
    main()
