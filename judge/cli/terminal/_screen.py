"""Draws a game to fit the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text

from judge.cli._console import text
from judge.cli.terminal._action import action, word_and_clock
from judge.cli.terminal._board import positions, tracks
from judge.cli.terminal._controls import Sheet
from judge.cli.terminal._lines import cut, labelled, wrapped
from judge.games._events import Event
from judge.table._view import View

_TWO_COLUMNS_FROM = 60  # cells
_BETWEEN = " · "


@dataclass(frozen=True, kw_only=True)
class Frame:
    """All that is on the screen beside the game itself."""

    now_s: float
    status: Sequence[Text]  # the least important first
    story: Sequence[Event]
    notice: str
    next_step: str
    hints: Sequence[str]  # the last always stays
    sheet: Sheet | None
    width: int
    height: int


def draw(view: View, frame: Frame) -> list[Text]:
    """A line for each of the window's. However small that is, what to do next is in it."""
    footer = _footer(frame)
    room = max(0, frame.height - len(footer) - 1)
    body = _sheet(frame.sheet, view, frame, room) if frame.sheet else _game(view, frame, room)
    lines = [_header(view, frame), *[*body, *[Text()] * room][:room], *footer]
    return [cut(line, frame.width) for line in lines[-frame.height :]]


def _header(view: View, frame: Frame) -> Text:
    held = " (paused)" if view.is_paused else " (in dispute)" if view.dispute else ""
    title = Text(f" {view.headline}{held} ", "bold reverse")
    notes = _joined(frame.status[::-1], frame.width - title.cell_len - 1)
    status = Text(_BETWEEN).join(notes[::-1])
    return Text.assemble(title, " " * max(1, frame.width - title.cell_len - status.cell_len), status)


def _footer(frame: Frame) -> list[Text]:
    width, most = frame.width, max(1, frame.height // 3)
    *hints, last_hint = (Text(hint, "dim") for hint in frame.hints)
    last_hint, *hints = _joined([last_hint, *hints], width)
    return [
        Text("─" * width, "dim"),
        *(wrapped([text(frame.notice, "yellow")], width)[:most] if frame.notice else []),
        *labelled(Text("▶ ", "bold green"), text(frame.next_step, "bold"), width)[:most],
        Text(_BETWEEN, "dim").join([*hints, last_hint]),
    ]


def _joined(items: Sequence[Text], width: int) -> list[Text]:
    """The first, and as many more as fit on a line."""
    kept = list(items)
    while len(kept) > 1 and Text(_BETWEEN).join(kept).cell_len > width:
        kept.pop()
    return kept


def _game(view: View, frame: Frame, room: int) -> list[Text]:
    """In a small window the ruling comes first, then the board, and the past takes what is left."""
    middle = action(view, frame.story, frame.now_s, frame.width)
    boards = [[*drawn(view, frame.width), Text()] for drawn in (tracks, positions)]
    board = next((each for each in boards if len(each) + len(middle) <= room), None)
    if board is None:
        middle = [line for line in middle if line]
        board = boards[-1][:-1]
        # Whoever is asked for a side's number has to see it.
        is_needed = view.phase in ("naming", "picking") and not view.dispute
        board = board if is_needed or len(board) + len(middle) <= room else []
    lines = [*board, *middle, *([Text()] if middle else [])]
    return [*lines, *_past(view, frame, room - len(lines))]


def _past(view: View, frame: Frame, room: int) -> list[Text]:
    if view.is_practice or room < 1:
        return []
    if room < 3 or frame.width < _TWO_COLUMNS_FROM:
        titles = _BETWEEN.join(each.title for each in reversed(view.used))
        return wrapped([text(f"Used songs: {titles}", "dim")], frame.width)[:room] if titles else []
    half = frame.width // 2
    earlier = [event for event in frame.story if event.at_s != frame.story[-1].at_s]
    columns = {
        "Earlier": [event.text for event in earlier if event.type != "turn"],
        f"Used songs: {len(view.used)}": [
            f"{each.title} ({each.side or 'a miss'}, round {each.round})" for each in view.used
        ],
    }
    left, right = (
        [Text(title, "dim underline"), *(text(each, "dim") for each in told[1 - room :])] if told else []
        for title, told in columns.items()
    )
    rows = zip_longest(left, right, fillvalue=Text())
    return [Text.assemble(cut(one, half - 2, pad=True), "  ", other) for one, other in rows]


def _sheet(sheet: Sheet, view: View, frame: Frame, room: int) -> list[Text]:
    """The game goes on behind it, so a clock stays in sight."""
    cells = max(text(label).cell_len for label, _ in sheet.rows) + 2
    lines = [
        *(word_and_clock(view, frame.now_s, frame.width) if view.clock else []),
        Text(f"{sheet.title}{'  ↑ more' if sheet.first else ''}", "bold underline"),
    ]
    for label, words in sheet.rows[sheet.first :]:
        lines += labelled(cut(text(label, "bold"), cells, pad=True), text(words), frame.width)
    return lines if len(lines) <= room else [*lines[: max(0, room - 1)], Text("↓ more", "dim")]
