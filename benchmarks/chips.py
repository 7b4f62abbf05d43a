"""How well the chip game is judged by ear. FOLDER comes from benchmarks.synthetic.chip_set.

python -m benchmarks.chips FOLDER [GROUP]...
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.chip_turns import Clip, Turn, all_turns
from benchmarks.evaluation_set import CORPUS, HELD_OUT, Labelled, rms, seeded
from benchmarks.rooms import at_table
from benchmarks.waiting import SkippingRecording
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._clip import read_clip
from judge.audio._takes import BLOCK_SAMPLES
from judge.games._events import Event
from judge.games._house_rules import HouseRules
from judge.games._moves import TakeDefaults
from judge.games._sides import Side
from judge.games.chips import _turn
from judge.games.chips._deck import Chip
from judge.games.chips._history import History
from judge.games.chips._moves import ChipSetup, Spin
from judge.hearing._manner import Probe
from judge.hearing._weights import pinned
from judge.ruling._guesses import find_answers
from judge.table._ears import FIRST_MODEL, Ears
from judge.table._pipeline import Pipeline
from judge.table._table import Table
from judge.table._takes import KeptTakes
from lyric_corpus import Songbook, read_songs
from lyric_corpus._words import word_keys

ROOMS = ("clean", "table")
_LEVEL, _HISS = 0.05, 0.0005
_LEAD_S, _GAP_S = 3.0, 0.7
_LONGEST_REAL_S = 6
_TIMED_GUESSES = 32


class Outcome(NamedTuple):
    """Every question has taken its default."""

    won: bool
    won_at_once: bool
    guess_asked: bool
    foul: bool
    foul_asked: bool
    foul_too_soon: bool  # called or asked, about words before those under test
    taken_for_words: bool  # the sound under test
    go_missed: bool


class Played(NamedTuple):
    outcome: Outcome
    heard: list[str]
    wait_s: float  # from the last sound to a ruling that accepts it


_IS_RIGHT: dict[str, Callable[[Outcome], bool]] = {
    "right": lambda outcome: outcome.won,
    "wrong": lambda outcome: not outcome.won,
    "foul": lambda outcome: (outcome.foul or outcome.foul_asked) and not outcome.foul_too_soon,
    "fair": lambda outcome: not outcome.foul,
    "overlap": lambda outcome: outcome.won,
    "sentence": lambda outcome: outcome.won,
    "line": lambda outcome: outcome.won,
    "other-line": lambda outcome: not outcome.won,
}


def in_room(clip: Clip, room: str) -> tuple[Samples, int]:
    """The clip and a pause, in whole blocks, and where the clip ends."""
    dry = read_clip(clip) if isinstance(clip, Path) else clip.samples()[: _LONGEST_REAL_S * SAMPLE_RATE]
    rng = seeded(clip.name)
    before = int(rng.integers(BLOCK_SAMPLES))
    end = before + len(dry)
    padded = np.pad(dry * (_LEVEL / rms(dry)), (before, round(_GAP_S * SAMPLE_RATE) + -end % BLOCK_SAMPLES))
    if room == "table":
        return at_table(padded, rng, _LEVEL), end
    return np.asarray(padded + _HISS * rng.standard_normal(len(padded)), np.float32), end


def quiet(room: str, seconds: float) -> Samples:
    rng = seeded(room)
    hiss = (_HISS * rng.standard_normal(round(seconds * SAMPLE_RATE))).astype(np.float32)
    return at_table(hiss, rng, _LEVEL) if room == "table" else hiss


class Stage:
    """Plays one turn at a time, through the pipeline and the game."""

    def __init__(self, songbook: Songbook, folder: Path) -> None:
        self._ears, self._songbook = Ears("ctranslate2", None, offline=False), songbook
        self._takes = KeptTakes(folder / "takes")

    def play(self, turn: Turn, room: str) -> Played:
        self._ears._probe = _probe_for(turn.clips[-1])
        chip = Chip("1", turn.category, 1, (turn.item,))
        setup = ChipSetup(sides=(Side("Reds"), Side("Blues")), seed=1, rules=HouseRules(), deck=(chip,))
        table = Table(History.begin(setup), self._takes)
        pipeline = Pipeline(table, self._ears, self._songbook)
        go = [in_room(turn.go, room)[0]] if turn.go else []
        for block in pipeline.blocks(join([quiet(room, _LEAD_S), *go])):
            pipeline.hear(block)
        if is_unspun := table.game.phase == "ready":
            pipeline.give(Spin())

        clips = [in_room(each, room) for each in turn.clips]
        before = sum(len(sound) for sound, _ in clips[:-1])
        tested_s = (pipeline.position + before) / SAMPLE_RATE - _GAP_S / 2
        last_sound = before + clips[-1][1]
        recording = SkippingRecording(join([*(sound for sound, _ in clips), quiet(room, 0.5)]))
        events: list[tuple[Event, float]] = []
        table.watchers.append(
            lambda update: events.extend(
                (event, time.monotonic() - recording.arrival(last_sound)) for event in update.events
            )
        )
        for chunk in recording:
            for block in pipeline.blocks(chunk):
                pipeline.hear(block)
        waits_s = (wait_s for event, wait_s in events if event.ruling and event.ruling.ruling == "accept")
        wait_s = next(waits_s, np.inf)
        pipeline.give(TakeDefaults())
        self._takes.forget()

        played = table.game.played
        assert played
        asked = {event.attempt for event, _ in events if event.ruling and event.ruling.ruling == "ask"}
        outcome = _outcome(turn, played, asked, tested_s, go_missed=is_unspun and bool(go))
        return Played(outcome, [f"{each.kind} {each.heard!r}" for each in played.attempts], wait_s)


def _probe_for(clip: Clip) -> Probe:
    """For a real recording, one that was fitted without it."""
    if isinstance(clip, Labelled):
        return Probe.load(HELD_OUT / f"fold-{clip.fold}.json")
    return Probe.for_model(FIRST_MODEL)


def _outcome(
    turn: Turn, played: _turn.Turn, asked: set[int | None], tested_s: float, *, go_missed: bool
) -> Outcome:
    progress = played.progress["spin"]
    questions = [each for each in played.attempts if each.id in asked]
    doubted = [each for each in questions if each.kind == "clue"]
    won = progress.is_won
    if turn.category == "Big Question":  # one answer is said, and that one must be ticked
        said = {each.answer for each in find_answers(turn.item.answers, word_keys(turn.said))}
        won = any(tick.answer in said for tick in progress.ticks)
    return Outcome(
        won=won,
        won_at_once=won and not questions,
        guess_asked=len(doubted) < len(questions),
        foul=progress.foul is not None,
        foul_asked=bool(doubted),
        foul_too_soon=any(each.onset_s < tested_s for each in (progress.foul, *doubted) if each),
        taken_for_words=any(each.onset_s >= tested_s for each in played.attempts),
        go_missed=go_missed,
    )


def measure(stage: Stage, turns: Sequence[Turn], room: str) -> None:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for turn in turns:
        outcome, heard, _ = stage.play(turn, room)
        flags = [name for name, is_set in outcome._asdict().items() if is_set]
        is_right = _IS_RIGHT[turn.group](outcome)
        voices = "espeak-ng" if "espeak" in turn.voice else "real" if turn.voice == "real" else "Piper"
        source = "real" if voices == "real" else "synthetic"
        for row in ("all", voices, f"{turn.kind}, {source}"):
            rows[row].update(["turns", *["right"] * is_right, *flags])
        if not is_right:
            print(f"    {turn.name} {turn.voice} [{turn.item.prompt}] {turn.said!r}: {heard} {flags}")
    for row, counts in sorted(rows.items()):
        others = ", ".join(f"{name} {counts[name]}" for name in Outcome._fields if counts[name])
        right = f"{counts['right']}/{counts['turns']}"
        print(f"{turns[0].group}, {room}, {row}: judged rightly {right}; {others}", flush=True)


def measure_wait(stage: Stage, turns: Sequence[Turn]) -> None:
    from judge.hearing._openai import load_model  # it brings PyTorch

    stock, waits_s, stock_s = load_model(pinned(FIRST_MODEL), offline=False), [], []
    for turn in turns[:: max(len(turns) // _TIMED_GUESSES, 1)]:
        waits_s.append(stage.play(turn, "clean").wait_s)
        sound, end = in_room(turn.clips[-1], "clean")
        began = time.monotonic()
        stock.transcribe(sound[:end], language="en", fp16=False)
        stock_s.append(time.monotonic() - began)
    ratio, endless = np.median(np.divide(waits_s, stock_s)), np.isinf(waits_s).sum()
    print(
        f"wait, {len(waits_s)} guesses: median {np.median(waits_s):.2f} s, stock {np.median(stock_s):.2f} s"
    )
    print(f"  median ratio {ratio:.2f}; not accepted at once, and counted as endless: {endless}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well the chip game is judged by ear.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("groups", nargs="*", help=f"{', '.join(_IS_RIGHT)} or wait. By default, all but wait")
    parser.add_argument("--part", choices=("fresh", "tuning"))
    parser.add_argument("--room", choices=ROOMS)
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - {*_IS_RIGHT, "wait"}:
        parser.error(f"there is no group called {min(unknown)}")
    turns = [each for each in all_turns(arguments.folder) if arguments.part in (None, each.part)]
    with tempfile.TemporaryDirectory() as name, Songbook(Path(name) / "songbook.sqlite") as songbook:
        songbook.add(read_songs(CORPUS))
        stage = Stage(songbook, Path(name))
        for group in arguments.groups or _IS_RIGHT:
            if group == "wait":
                measure_wait(stage, [each for each in turns if each.group == "right"])
                continue
            for room in [arguments.room] if arguments.room else ROOMS:
                measure(stage, [each for each in turns if each.group == group], room)


if __name__ == "__main__":
    main()
