"""A clock that runs down."""

import math

from rich.text import Text

from judge.table._either_view import Clock

MOST_CELLS = 30
HEARING_OUT = Text("Time! I'm hearing the last of it…", "bold red")
_HURRY_S = 5


def clock_bar(clock: Clock, now_s: float, cells: int) -> Text:
    if now_s < clock.starts_s:
        return Text(f"The clock starts in {math.ceil(clock.starts_s - now_s)}…")
    if (left_s := clock.ends_s - now_s) <= 0:
        return HEARING_OUT
    full = math.ceil(cells * left_s / (clock.ends_s - clock.starts_s))
    colour = "green" if left_s > _HURRY_S else "red"
    return Text.assemble(
        ("█" * full, colour), ("░" * (cells - full), "dim"), (f" {math.ceil(left_s)} s", "bold")
    )
