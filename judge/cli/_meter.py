"""The level meter and the countdown, shown while the microphone is open."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.text import Text

from judge.audio._microphone import Microphone
from judge.cli._console import err, text

_BARS = 30
_EMPTY_DB = -60.0
_MUTED_AFTER_S = 1.5


@contextmanager
def listening(microphone: Microphone, word: str, deadline_s: float) -> Iterator[None]:
    invitation = f"Sing five words of a song with “{word}”. Start within {deadline_s:g} seconds."
    err.print(text(f"Listening on {microphone.device.name}.", "dim"), text(invitation, "bold"))

    def now() -> Text:
        level = float(microphone.latest.std(axis=0).max())
        line = meter(level, time.monotonic() - microphone.started, deadline_s, microphone.has_signal)
        warning = microphone.check.warning
        return (
            Text.assemble(line, "\n", (warning, "yellow"), overflow="fold", no_wrap=False)
            if warning
            else line
        )

    with Live(console=err, get_renderable=now, refresh_per_second=10, transient=True, redirect_stdout=False):
        yield


def meter(level: float, elapsed_s: float, deadline_s: float, has_signal: bool) -> Text:
    left_s = math.ceil(deadline_s - elapsed_s)
    clock = f" {left_s:>2} s left" if left_s > 0 else " Time!"
    muted = "  I hear nothing at all. Is it muted?" if not has_signal and elapsed_s > _MUTED_AFTER_S else ""
    return Text.assemble(level_bar(level), (clock, "bold"), (muted, "yellow"))


def level_bar(level: float, width: int = _BARS) -> Text:
    level_db = 20 * math.log10(level) if level > 0 else _EMPTY_DB
    bars = min(width, max(0, round(width * (1 - level_db / _EMPTY_DB))))
    return Text.assemble(("█" * bars, "green"), ("░" * (width - bars), "dim"))
