"""What a table screen and ten phones cost the judge, and how soon an event reaches them all.

python -m benchmarks.screens [--quick] [--no-chromium]

Rulings: each sung take of the evaluation set is ruled on twice in a live game, with the screens connected and
with none, in turns. It arrives all at once, and is timed from then to its ruling.

Events: those rulings are played again as a quick game. A second thread keeps Whisper hearing takes all the
while, which is harder than a real game, whose one thread either runs Whisper or makes events.
"""

import argparse
import math
import os
import queue
import random
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import cycle
from multiprocessing import get_context
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks.audience import Sightings, attend, find_chromium
from benchmarks.evaluation_set import CORPUS, FOLDER, Labelled, known_songs
from benchmarks.report import met_or_missed
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._playback import Playback
from judge.audio._room import _SWITCH_INTERVAL_S
from judge.audio._takes import Take
from judge.games._house_rules import HouseRules
from judge.games._sides import MOST_SIDES, Side
from judge.games.songs import _moves as moves
from judge.games.songs._state import Calling, Game, Naming
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.ruling._ruling import Ruling
from judge.table._ears import FIRST_MODEL, Ears
from judge.table._party import Options, Party
from judge.table._settings import Settings
from judge.table._table import Update
from judge.web._server import Server
from lyric_corpus import Songbook, read_songs

_MOST_RATIO, _MOST_MS, _SHARE = 1.1, 100, 0.95
_SIDES = tuple(Side(f"Player {number + 1}") for number in range(MOST_SIDES))
_RULES = HouseRules(clock_seconds=60, question_seconds=60, board_steps=150, cards=False)
_CHUNK_S = 0.1
_HUSH_S = 4.0  # after a take, longer than any breath
_SETTLING_S = 1.0  # from the word to the take, and for the last event to arrive
_PATIENCE_S = 120


class Plan(NamedTuple):
    takes_per_turn: int
    rulings_s: float
    events_s: float


class Timed(NamedTuple):
    seconds: float
    ruling: Ruling


class Stage(Playback):
    """A quiet room at its natural speed, in which a take can arrive all at once."""

    def __init__(self) -> None:
        super().__init__(FOLDER / "babble.flac")  # which is never played
        self.arrivals: queue.SimpleQueue[Samples] = queue.SimpleQueue()

    def _play(self) -> None:
        while not self._closed.is_set():
            try:
                chunk = self.arrivals.get(timeout=_CHUNK_S)
            except queue.Empty:
                chunk = _hiss(_CHUNK_S)
            self.now_s += len(chunk) / SAMPLE_RATE
            self.level, self.has_signal = float(chunk.std()), True
            self._hand_over(chunk)


class Evening:
    def __init__(self, party: Party, stage: Stage, server: Server, chromium: str | None) -> None:
        self._party, self._stage = party, stage
        self._events: list[tuple[int, float]] = []
        self._rulings: queue.SimpleQueue[tuple[float, Ruling]] = queue.SimpleQueue()
        party.watchers.insert(0, self._note)
        seats = server.phones.seats
        link = f"ws://127.0.0.1:{seats.port}/{seats.code}/socket"
        phones = [f"{link}?token={seats.sit('', side.name, _SIDES)}" for side in _SIDES]
        party.begin(_SIDES, opening_roll=False)
        while party.is_changing_games and not party.failure:
            time.sleep(_CHUNK_S)
        self._audience, theirs = get_context("spawn").Pipe()
        self._process = get_context("spawn").Process(
            target=attend, args=[theirs, server.url, phones, chromium], daemon=True
        )
        self._process.start()
        theirs.close()

    def close(self) -> None:
        self._audience.send(False)
        self._process.join(_PATIENCE_S)

    @contextmanager
    def watched(self) -> Iterator[list[list[float]]]:
        """With the screens connected. Afterwards the list has each event's delay to each of them."""
        delays: list[list[float]] = []
        self._audience.send(True)
        self._audience.recv()
        time.sleep(_SETTLING_S)
        self._events.clear()
        yield delays
        time.sleep(_SETTLING_S)
        self._audience.send(False)
        screens: list[Sightings] = self._audience.recv()
        for number, at_s in self._events:
            firsts = (next((then for last, then in seen if last >= number), math.inf) for seen in screens)
            delays.append([then - at_s for then in firsts])

    def rule_on(self, take: Labelled) -> Timed | None:
        """It is undone afterwards, so that the song is still unused the second time."""
        sound = join([take.samples(), _hiss(_HUSH_S)])
        self._tap(moves.Call(take.labels["word"]))
        time.sleep(_SETTLING_S)
        self._rulings = queue.SimpleQueue()
        began_s, heard_s = time.time(), self._stage.now_s + len(sound) / SAMPLE_RATE
        self._stage.arrivals.put(sound)
        while self._stage.now_s < heard_s:
            time.sleep(_CHUNK_S)
        self._tap(moves.Undo())  # a tap waits until the sound before it has been heard
        while not isinstance(self._party.playing().table.game.phase, Calling):
            self._tap(moves.Undo())
        if self._rulings.empty():
            return None
        ruled_s, ruling = self._rulings.get()
        return Timed(ruled_s - began_s, ruling)

    def play_on(self, word: str, ruling: Ruling) -> Iterator[None]:
        """A round, or a failed try at one. It yields after each move."""
        live = self._party.playing()
        if self._refusal(moves.Call(word)):  # the word of the failed try before
            return
        yield
        assert isinstance(live.table.game, Game)
        self._tap(moves.Sing(replace(ruling, onset_s=live.now_s()), live.table.game.contest.wanted))
        yield
        if live.table.game.question:
            self._tap(moves.Answer(True))
            yield
        if isinstance((game := live.table.game).phase, Naming):
            self._tap(moves.Name(min(game.contest.singers, key=lambda name: game.pawn(name).position)))
            yield

    def _tap(self, move: moves.Move) -> None:
        if refusal := self._refusal(move):
            raise RuntimeError(f"{move} was refused: {refusal}")

    def _refusal(self, move: moves.Move) -> str:
        replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._party.playing().tap(move, reply=replies.put)
        return replies.get(timeout=_PATIENCE_S)

    def _note(self, update: Update) -> None:
        now_s = time.time()
        if update.events:
            self._events.append((self._party.recent[-1][0], now_s))
        for ruling in filter(None, (event.ruling for event in update.events)):
            self._rulings.put((now_s, ruling))


def time_rulings(evening: Evening, sung: Sequence[Labelled], plan: Plan) -> list[tuple[str, Ruling]]:
    """Which condition goes first alternates, since a take is a little quicker the second time."""
    pairs: list[tuple[Labelled, Timed, Timed]] = []
    evening.rule_on(sung[-1])  # warms up
    end_s = time.monotonic() + plan.rulings_s
    for turn, first in enumerate(range(0, len(sung), plan.takes_per_turn)):
        if turn and turn % 2 == 0 and time.monotonic() > end_s:
            break
        some, timed = sung[first : first + plan.takes_per_turn], {}
        for is_watched in (True, False) if turn % 2 else (False, True):
            with evening.watched() if is_watched else nullcontext():
                timed[is_watched] = [evening.rule_on(take) for take in some]
        pairs += [(take, a, b) for take, a, b in zip(some, timed[True], timed[False], strict=True) if a and b]
    watched, alone = [each.seconds for _, each, _ in pairs], [each.seconds for _, _, each in pairs]
    ratio = sum(watched) / sum(alone)
    print(
        f"Time per ruling, on {len(pairs)} takes: {ratio:.2f} of that with no screens"
        f" (mean {np.mean(watched):.2f} s against {np.mean(alone):.2f} s;"
        f" median of the takes' own ratios {median(np.divide(watched, alone)):.2f})."
        f" Target: at most {_MOST_RATIO}, {met_or_missed(ratio <= _MOST_RATIO)}.",
        flush=True,
    )
    return [(take.labels["word"], timed.ruling) for take, timed, _ in pairs]


def time_events(evening: Evening, rulings: Sequence[tuple[str, Ruling]], plan: Plan) -> None:
    rng = random.Random(0)
    with evening.watched() as delays:
        end_s = time.monotonic() + plan.events_s
        for word, ruling in cycle(rulings):
            for _ in evening.play_on(word, ruling):
                time.sleep(rng.uniform(0.1, 0.4))
            if time.monotonic() > end_s:
                break
    ms = 1000 * np.array(delays)
    share = float(np.mean(ms.max(axis=1) <= _MOST_MS))
    print(
        f"From an event to every screen while Whisper runs, on {len(ms)} events:"
        f" {share:.1%} within {_MOST_MS} ms. Target: {_SHARE:.0%}, {met_or_missed(share >= _SHARE)}."
    )
    for name, each in (("the table", ms[:, 0]), ("the last phone", ms[:, 1:].max(axis=1))):
        middle, most, worst = np.quantile(each, [0.5, _SHARE, 1], method="higher")
        print(f"  To {name}: median {middle:.0f} ms, {_SHARE:.0%} within {most:.0f} ms, worst {worst:.0f} ms")


@contextmanager
def whisper_running(ears: Ears, sung: Sequence[Labelled]) -> Iterator[None]:
    sounds, is_enough = [Take(0, take.samples()) for take in sung[:10]], threading.Event()

    def hear() -> None:
        with Songbook() as songbook:
            ear = ears.for_singing(songbook)
            for take in cycle(sounds):
                if is_enough.is_set():
                    return
                list(ear.hear(take))

    thread = threading.Thread(target=hear, daemon=True)
    thread.start()
    yield
    if not thread.is_alive():
        raise RuntimeError("Whisper stopped early, so those figures do not count.")
    is_enough.set()
    thread.join()


def _hiss(seconds: float) -> Samples:
    return np.random.default_rng(0).normal(0, 2e-4, round(seconds * SAMPLE_RATE)).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.screens",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("--quick", action="store_true", help="a trial, too short for figures")
    parser.add_argument("--no-chromium", action="store_true", help="the table is a bare socket too")
    options = parser.parse_args()
    if not CORPUS.exists():
        parser.error(f"The evaluation set is not in {FOLDER}.")
    plan = Plan(1, 0, 8) if options.quick else Plan(4, 200, 60)
    chromium = None if options.no_chromium else find_chromium()
    table = "a Chromium page at 1280×720, drawn without a GPU" if chromium else "a socket"
    print(
        f"The table is {table}. The {len(_SIDES)} phones are sockets."
        f" Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.",
        flush=True,
    )
    sung = known_songs()
    random.Random(0).shuffle(sung)
    sys.setswitchinterval(_SWITCH_INTERVAL_S)  # as with a microphone

    with TemporaryDirectory() as home:
        os.environ["JUDGE_HOME"] = home
        with Songbook() as songbook:
            songbook.add(read_songs(CORPUS))
            ears, stage = Ears(DEFAULT_ENGINE, None, offline=False), Stage()
            party = Party(stage, songbook, Settings(rules=_RULES, sound=False), Options(offline=True), ears)
            with party, Server(party, 0, first_model=FIRST_MODEL, phones=True) as server:
                evening = Evening(party, stage, server, chromium)
                rulings = time_rulings(evening, sung, plan)
                with whisper_running(ears, sung):
                    time_events(evening, rulings, plan)
                evening.close()


if __name__ == "__main__":
    main()
