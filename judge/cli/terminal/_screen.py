"""Draws a game to fit the terminal."""

from collections.abc import Sequence

from rich.text import Text

from judge.cli._console import text
from judge.cli.terminal._action import word_and_clock
from judge.cli.terminal._chip_screen import chip_game, timer
from judge.cli.terminal._frame import BETWEEN, Frame, Sheet
from judge.cli.terminal._lines import cut, labelled, wrapped
from judge.cli.terminal._song_screen import song_game
from judge.table._chip_view import ChipView
from judge.table._song_view import View


def draw(view: View | ChipView, frame: Frame) -> list[Text]:
    """A line for each of the window's. However small that is, what to do next is in it."""
    footer = _footer(frame)
    room = max(0, frame.height - len(footer) - 1)
    if frame.sheet:
        body = _sheet(frame.sheet, view, frame, room)
    else:
        body = song_game(view, frame, room) if isinstance(view, View) else chip_game(view, frame, room)
    lines = [_header(view, frame), *[*body, *[Text()] * room][:room], *footer]
    return [cut(line, frame.width) for line in lines[-frame.height :]]


def _header(view: View | ChipView, frame: Frame) -> Text:
    held = " (paused)" if view.is_paused else " (in dispute)" if view.dispute else ""
    title = Text(f" {view.headline}{held} ", "bold reverse")
    notes = _joined(frame.status[::-1], frame.width - title.cell_len - 1)
    status = Text(BETWEEN).join(notes[::-1])
    return Text.assemble(title, " " * max(1, frame.width - title.cell_len - status.cell_len), status)


def _footer(frame: Frame) -> list[Text]:
    width, most = frame.width, max(1, frame.height // 3)
    *hints, last_hint = (Text(hint, "dim") for hint in frame.hints)
    last_hint, *hints = _joined([last_hint, *hints], width)
    return [
        Text("─" * width, "dim"),
        *(wrapped([text(frame.notice, "yellow")], width)[:most] if frame.notice else []),
        *labelled(Text("▶ ", "bold green"), text(frame.next_step, "bold"), width)[:most],
        Text(BETWEEN, "dim").join([*hints, last_hint]),
    ]


def _joined(items: Sequence[Text], width: int) -> list[Text]:
    """The first, and as many more as fit on a line."""
    kept = list(items)
    while len(kept) > 1 and Text(BETWEEN).join(kept).cell_len > width:
        kept.pop()
    return kept


def _clock(view: View | ChipView, frame: Frame) -> list[Text]:
    if isinstance(view, ChipView):
        return timer(view, frame)
    return word_and_clock(view, frame.now_s, frame.width) if view.clock else []


def _sheet(sheet: Sheet, view: View | ChipView, frame: Frame, room: int) -> list[Text]:
    """The game goes on behind it, so a clock stays in sight."""
    cells = max(text(label).cell_len for label, _ in sheet.rows) + 2
    lines = [
        *_clock(view, frame),
        Text(f"{sheet.title}{'  ↑ more' if sheet.first else ''}", "bold underline"),
    ]
    for label, words in sheet.rows[sheet.first :]:
        lines += labelled(cut(text(label, "bold"), cells, pad=True), text(words), frame.width)
    return lines if len(lines) <= room else [*lines[: max(0, room - 1)], Text("↓ more", "dim")]
