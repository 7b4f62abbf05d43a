"""Where the sides stand."""

from collections.abc import Iterable

from rich.text import Text

from judge.cli._console import text
from judge.cli.terminal._keys import SEATS
from judge.cli.terminal._lines import cut
from judge.table._song_view import SideView, View

_COLOURS = (
    "red",
    "cyan",
    "yellow",
    "green",
    "magenta",
    "dodger_blue1",
    "orange1",
    "hot_pink",
    "medium_purple",
    "tan",
)
_NAME_CELLS = 16
_SHORT_NAME_CELLS = 9  # four sides to a line of 80
_BESIDE = " │ "
_NOTE_CELLS = 21  # " 70/70 Tunesmith ♪♪♪"
_SHORTEST_TRACK = 10


def tracks(view: View, width: int) -> list[Text]:
    """A line for each side. A very narrow window has room for the figures alone."""
    names = _names(view, min(_NAME_CELLS, width // 3))
    cells = min(view.finish + 1, width - names[0].cell_len - 1 - _NOTE_CELLS)
    has_room = cells >= min(_SHORTEST_TRACK, view.finish + 1)
    return [
        Text.assemble(
            name,
            _track(side, view, cells) if has_room else "",
            f" {_figures(side, view)} {_note(side, view)}",
        )
        for name, side in zip(names, view.sides, strict=True)
    ]


def positions(view: View, width: int) -> list[Text]:
    """Several sides to a line, for a short window."""
    figures = [f" {_figures(side, view)}" for side in view.sides]
    half = (width - len(_BESIDE)) // 2
    names = _names(view, min(_SHORT_NAME_CELLS, half - len("1 ") - len(figures[0])))
    cells = list(map(Text.assemble, names, figures))
    per_line = max(1, (width + len(_BESIDE)) // (cells[0].cell_len + len(_BESIDE)))
    rows = (cells[first : first + per_line] for first in range(0, len(cells), per_line))
    return [Text.assemble((_BESIDE, "dim")).join(row) for row in rows]


def _figures(side: SideView, view: View) -> str:
    return f"{side.position:>{len(str(view.finish))}}/{view.finish}"


def _names(view: View, most_cells: int) -> list[Text]:
    sides = ((side.name, "strike" if side.sitting_out else "bold", side.pawn) for side in view.sides)
    return named_seats(sides, most_cells)


def named_seats(sides: Iterable[tuple[str, str, int]], most_cells: int) -> list[Text]:
    """Each name in its style and its pawn's colour, after its key, and all of one width."""
    names = [text(name, f"{style} {_COLOURS[pawn]}") for name, style, pawn in sides]
    cells = min(most_cells, max(name.cell_len for name in names))
    return [
        Text.assemble((f"{key} ", "dim"), cut(name, cells, pad=True))
        for key, name in zip(SEATS, names, strict=False)
    ]


def _track(side: SideView, view: View, cells: int) -> Text:
    def cell(position: int) -> int:
        return round(position * (cells - 1) / view.finish)

    clefs, here = set(map(cell, view.clefs)), cell(side.position)
    ahead = "".join("♪" if at in clefs else "·" for at in range(here + 1, cells))
    return Text.assemble((f" {'━' * here}●", _COLOURS[side.pawn]), (ahead, "dim"))


def _note(side: SideView, view: View) -> str:
    notes = {
        "WINS": side.name in view.winners,
        "Tunesmith": side.is_tunesmith and view.phase != "over",
        "sits out": side.sitting_out,
        "♪" * len(side.cards): side.cards,
    }
    return " ".join(note for note, holds in notes.items() if holds)
