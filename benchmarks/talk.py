"""False triggers, commands, rulings and scores in half an hour of talk, between rounds and within them.

python -m benchmarks.talk FOLDER, after python -m benchmarks.synthetic.talk FOLDER
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.replaying import corpus_songbook, setup
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._clip import stream_clip
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.hearing._whisper import DEFAULT_ENGINE, ENGINES
from judge.table._ears import Ears
from judge.table._pipeline import Pipeline
from judge.table._table import Table, Update
from judge.table._takes import KeptTakes
from lyric_corpus import Songbook

# Common in lyrics and in talk alike, so that talk has every chance to pass for an attempt.
_WORDS = "love time know you go day see the good think night it home never is way"


class Tally:
    """All that the sound makes the judge do."""

    def __init__(self) -> None:
        self.counts = Counter({"triggers": 0, "commands": 0, "rulings": 0, "scores": 0})
        self.heard_s = 0.0

    def note_move(self, move: moves.Move) -> None:
        if not isinstance(move, moves.Elapse | moves.Sing | moves.Rehear | moves.TakeDefaults):
            self._count("triggers" if isinstance(move, moves.Call) else "commands", repr(move))

    def watch(self, update: Update) -> None:
        if update.answer or update.wants_replay:  # an order that made no sense was still taken for one
            self._count("commands", update.answer)
        for event in update.events:
            ruling = event.ruling
            if ruling and ruling.reason == "not_sung" and ruling.song:
                # The set's real speech has lines of songs in it, and one with the word is due a ruling.
                self._count("spoken lyrics refused", ruling.heard)
            elif ruling:
                self._count("rulings", f"{ruling.reason}: {ruling.heard}")
            elif event.type == "scored":
                self._count("scores", event.text)

    def _count(self, kind: str, what: str) -> None:
        self.counts[kind] += 1
        print(f"  by {self.heard_s:.1f} s, among the {kind}: {what}", flush=True)


def listen(talk: Path, ears: Ears, songbook: Songbook, words: Iterator[str] | None) -> str:
    """With `words`, the next is typed whenever no race is open."""
    tally, start = Tally(), History.begin(setup())
    with TemporaryDirectory() as scratch:
        table = Table(start, KeptTakes(Path(scratch)), tally.note_move, [tally.watch])
        pipeline = Pipeline(table, ears, songbook)
        for block in (block for chunk in stream_clip(talk) for block in pipeline.blocks(chunk)):
            game = table.game
            if words and (game.buzzer_s is None or game.contest.kind != "race" or game.is_held):
                table.make(moves.TakeDefaults())
                # A new game, or all would foul at Start and nobody could score. It is dated from the last
                # race's end, so that a sentence under way falls in the new one.
                table.history = start.after(moves.Call(next(words), at_s=game.now_s))
            tally.heard_s = pipeline.position / SAMPLE_RATE
            pipeline.hear(block)
        pipeline.give(moves.TakeDefaults())
    counts = ", ".join(f"{count} {kind}" for kind, count in tally.counts.items())
    return f"{counts} in {tally.heard_s / 60:.1f} minutes"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.talk", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", choices=ENGINES, default=DEFAULT_ENGINE)
    options = parser.parse_args()
    talk, ears = options.folder / "talk.wav", Ears(options.engine, None, offline=False)
    with corpus_songbook() as songbook:
        print("With a race always open:", listen(talk, ears, songbook, cycle(_WORDS.split())), flush=True)
        print("Between rounds:", listen(talk, ears, songbook, None))


if __name__ == "__main__":
    main()
