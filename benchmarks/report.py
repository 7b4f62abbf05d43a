"""Writes the benchmark's results as Markdown."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, median

import numpy as np

from benchmarks.evaluation_set import TUNING_FOLDS
from benchmarks.scores import GOOD, RATES, Outcome, Rate, Run, asked, guessed_right, is_right
from judge.ruling._confidence import TEMPERS

_MOST_TIME_RATIO = 0.5
_MOST_WAIT_RATIOS = {50: 0.1, 95: 1.0}  # by percentile
_MOST_GIGABYTES = 1.5
_CONFIDENCE_STEPS = (0.0, 0.7, 0.9, 0.98, 1.001)


def for_run(run: Run) -> str:
    product = run.by_judge("normal")
    sections = [
        [f"\n## {run.condition.capitalize()}"],
        _rates(run),
        _judges(run) if run.by_judge("strict") else [],
        _calibration(product),
        [*_times(product, run.plain), *_waits(run)] if run.plain else [],
        ["Wrong rulings:\n", *(_wrong(each) for each in product if not is_right(each))],
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def memory(peak_bytes: Mapping[str, int]) -> str:
    peaks = ", ".join(f"{name} {peak / 1e9:.2f} GB" for name, peak in peak_bytes.items())
    verdict = met_or_missed(peak_bytes["product"] / 1e9 <= _MOST_GIGABYTES)
    return f"\nPeak memory: {peaks}. Target: at most {_MOST_GIGABYTES} GB, {verdict}."


def met_or_missed(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def _rates(run: Run) -> Iterator[str]:
    product = run.by_judge("normal")
    tuning = [each for each in product if each.fold in TUNING_FOLDS]
    others = [each for each in product if each.fold not in TUNING_FOLDS]
    yield "| Case | Product | Tuning singers | Other singers | Plain | Target |\n|---|---|---|---|---|---|"
    for rate in RATES:
        if rate.of(product)[1]:
            shares = " | ".join(_share(*rate.of(group)) for group in (product, tuning, others, run.plain))
            yield f"| {rate.label} | {shares} | {_target(rate, run.condition, product)} |"


def _judges(run: Run) -> Iterator[str]:
    yield f"| Case | {' | '.join(TEMPERS)} |\n|---|---|---|---|"
    for rate in RATES:
        if rate.of(run.by_judge("strict"))[1]:
            yield f"| {rate.label} | {' | '.join(_share(*rate.of(run.by_judge(name))) for name in TEMPERS)} |"


def _calibration(product: Sequence[Outcome]) -> Iterator[str]:
    rated = [each for each in product if each.fold not in TUNING_FOLDS and guessed_right(each) is not None]
    yield "| Confidence, for the other singers | On average | Right |\n|---|---|---|"
    for least, most in pairwise(_CONFIDENCE_STEPS):
        if group := [each for each in rated if least <= each.ruling["confidence"] < most]:
            mean = fmean(each.ruling["confidence"] for each in group)
            right = sum(bool(guessed_right(each)) for each in group)
            yield f"| {least:.0%} to {most:.0%} | {mean:.1%} | {_share(right, len(group))} |"
    wrong = [each for each in rated if not guessed_right(each)]
    yield f"\nOf their {len(wrong)} wrong guesses, {sum(map(asked, wrong))} were put as a question."


def _times(product: Sequence[Outcome], plain: Sequence[Outcome]) -> Iterator[str]:
    theirs = _seconds_by_clip(plain)
    timed = [each for each in product if each.seconds]
    for label, group in (
        ("every take", [each for each in timed if each.case.kind != "decoy"]),
        ("good takes", [each for each in timed if each.case.kind in GOOD]),
        ("songs with a wrong word", [each for each in timed if each.case.kind == "decoy"]),
    ):
        ours_s, theirs_s = (
            median(each.seconds or 0 for each in group),
            median(theirs[each.clip] for each in group),
        )
        yield (
            f"Median time, {label}: {ours_s / theirs_s:.2f} of plain "
            f"({ours_s:.2f} s against {theirs_s:.2f} s). "
            f"Target: at most {_MOST_TIME_RATIO}, {met_or_missed(ours_s / theirs_s <= _MOST_TIME_RATIO)}."
        )


def _waits(run: Run) -> Iterator[str]:
    theirs = _seconds_by_clip(run.plain)
    for kind in GOOD:
        waits = [each for each in run.waits if each.case.kind == kind]
        waits_s = np.array([max(each.seconds or 0.0, 0.0) for each in waits])
        ratios = waits_s / [theirs[each.clip] for each in waits]
        early = _share(int((waits_s == 0).sum()), len(waits))
        yield f"Ruled before the singer stopped, {kind} takes: {early}."
        for percentile, most in _MOST_WAIT_RATIOS.items():
            ratio, wait_s = np.percentile(ratios, percentile), np.percentile(waits_s, percentile)
            yield (
                f"Wait, {kind} takes, {percentile}th percentile: {ratio:.2f} of plain ({wait_s:.2f} s). "
                f"Target: at most {most}, {met_or_missed(bool(ratio <= most))}."
            )


def _seconds_by_clip(outcomes: Sequence[Outcome]) -> dict[str, float]:
    return {each.clip: each.seconds for each in outcomes if each.seconds}


def _share(count: int, total: int) -> str:
    return f"{count / total:.0%} ({count}/{total})" if total else ""


def _target(rate: Rate, condition: str, outcomes: Sequence[Outcome]) -> str:
    count, total = rate.of(outcomes)
    if (least := rate.least.get(condition)) is not None:
        return f"≥ {least:.0%}, {met_or_missed(count / total >= least)}"
    if (most := rate.most.get(condition)) is not None:
        return f"≤ {most:.0%}, {met_or_missed(count / total <= most)}"
    return ""


def _wrong(outcome: Outcome) -> str:
    ruling, case = outcome.ruling, outcome.case
    song = f" as {ruling['song']['title']!r}" if ruling["song"] else ""
    onset = "" if case.onset_s is None else f", onset {ruling['onset_s']} for {case.onset_s:.2f}"
    return (
        f"- {outcome.clip}, {case.kind}, {case.word!r}: {ruling['ruling']} ({ruling['reason']})"
        f"{song}{onset}; heard {ruling['heard']!r}"
    )
