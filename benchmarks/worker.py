"""Runs a pipeline in a process of its own, so that its peak memory is its own."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Protocol, Self

from benchmarks import processes
from benchmarks.cases import Case, Clip
from benchmarks.product import Product
from benchmarks.scores import Outcome
from benchmarks.waiting import LiveClip, SkippingRecording


class Pipeline(Protocol):
    def forget(self) -> None:
        """Drops whatever was kept from hearing the last clip."""

    def rule(self, clip: Clip, case: Case) -> dict[str, Any]: ...


class Worker:
    def __init__(self, name: str, scratch: Path, engine: str, songs: int | None) -> None:
        self._pool = ProcessPoolExecutor(1, get_context("spawn"))
        self._pool.submit(_load, name, scratch, engine, songs).result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    def judge(self, clip: Clip, *, timed: bool) -> list[Outcome]:
        return self._pool.submit(_judge, clip, timed).result()

    def wait_for(self, live: LiveClip) -> Outcome:
        """Its `seconds` run from the take's last sound to the ruling, and are negative for an early one."""
        return self._pool.submit(_wait_for, live).result()

    def peak_bytes(self) -> int:
        return self._pool.submit(processes.peak_bytes).result()


_pipeline: Pipeline


def _load(name: str, scratch: Path, engine: str, songs: int | None) -> None:
    global _pipeline
    if name == "plain":
        from benchmarks.plain import Plain

        _pipeline = Plain()
    else:
        _pipeline = Product(scratch, engine, songs)


def _judge(clip: Clip, timed: bool) -> list[Outcome]:
    _pipeline.forget()
    outcomes: list[Outcome] = []
    for case in clip.cases:
        # The judge's work depends on the word, so a wrong one is timed too.
        is_decoy = case.kind == "decoy" and case.strictness == "normal" and isinstance(_pipeline, Product)
        if timed and is_decoy:
            _pipeline.forget()
        started = time.perf_counter()
        ruling = _pipeline.rule(clip, case)
        seconds = time.perf_counter() - started if timed and (is_decoy or not outcomes) else None
        outcomes.append(Outcome(clip.name, clip.take.fold, case, ruling, seconds))
    return outcomes


def _wait_for(live: LiveClip) -> Outcome:
    assert isinstance(_pipeline, Product)
    _pipeline.forget()
    clip, case = live.clip, live.clip.cases[0]
    with _pipeline.referee(clip, case) as referee:
        source = SkippingRecording(clip.samples)
        ruling = referee.listen(source)
        wait_s = time.monotonic() - source.arrival(live.last_sound)
    return Outcome(clip.name, clip.take.fold, case, ruling.to_dict(), wait_s)
