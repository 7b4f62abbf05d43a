"""Times Whisper on this machine, and says which setting suits it."""

import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

from judge import demo
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._clip import read_clip
from judge.hearing._whisper import DEFAULT_ENGINE, Whisper
from judge.table._ears import FIRST_HEARERS, FIRST_MODEL, SECOND_MODEL, models_for

_TAKE_S = 7  # the longest that fits the short window
_ENOUGH_S = 3.0  # a slow model is not timed on every take
_SLOWEST_FIRST_S = 1.0  # a growing take is heard again about every 1.2 s, and the songbook needs a moment too
_SLOWEST_SECOND_S = 3.0  # a table waits this long for a doubtful take without wondering
_LARGER_MODEL, _LARGER_COSTS = "large-v3-turbo", 4.0  # times as much as small


class Advice(NamedTuple):
    suits: bool  # the setting that was asked about
    words: str


def seconds_per_take(whisper: Whisper) -> float:
    """The median, over the demo's takes, of the time to find and place their words."""
    seconds: list[float] = []
    for path in sorted(Path(demo.__file__).parent.glob("*.ogg")):
        samples = read_clip(path)[-_TAKE_S * SAMPLE_RATE :]
        began = time.perf_counter()
        whisper.transcribe(whisper.encode(samples))
        seconds.append(time.perf_counter() - began)
        if sum(seconds) > _ENOUGH_S:
            break
    return median(seconds)


def advice(seconds: Mapping[str, float], engine: str, model: str | None) -> Advice:
    """`seconds` has the time per take of the first model, and of any others that are here."""
    first_weights, second_weights = models_for(model)
    first, second = first_weights.name, second_weights.name if second_weights else ""
    second_s = seconds.get(second)
    if seconds[first] > _SLOWEST_FIRST_S:
        fix = _fix_for_slowness(engine, first == FIRST_MODEL, is_alone=not second)
        return Advice(
            False, f"Whisper {first} cannot keep up with a singer here, so rulings come late. {fix}"
        )
    if second_s is not None and second_s > _SLOWEST_SECOND_S:
        fix = (
            "Use --model base, which asks the table instead"
            if second == SECOND_MODEL
            else "Leave out --model"
        )
        return Advice(False, f"A take in doubt would keep the table waiting for {second_s:.0f} s. {fix}.")
    if model is not None:
        return Advice(True, f"--model {model} suits this machine.")
    larger = {name: each for name, each in seconds.items() if name not in FIRST_HEARERS}
    if second_s is not None:
        larger.setdefault(_LARGER_MODEL, _LARGER_COSTS * second_s)
    quick = " or ".join(f"--model {name}" for name, each in larger.items() if each <= _SLOWEST_SECOND_S)
    spare = f" It should be fast enough for {quick} too." if quick else ""
    return Advice(True, f"The default setting suits this machine.{spare}")


def _fix_for_slowness(engine: str, is_usual_model: bool, *, is_alone: bool) -> str:
    if engine != DEFAULT_ENGINE:
        return f"Use --engine {DEFAULT_ENGINE}."
    if not is_usual_model:  # tiny too, whose window is three times as long
        return "Leave out --model."
    more = "" if is_alone else ", and use --model base"
    return f"Close other programs, turn off power saving{more}."
