"""Draws the song game: the board, the action and the past."""

from itertools import zip_longest

from rich.text import Text

from judge.cli._console import text
from judge.cli.terminal._action import action
from judge.cli.terminal._board import positions, tracks
from judge.cli.terminal._frame import BETWEEN, Frame
from judge.cli.terminal._lines import cut, wrapped
from judge.table._song_view import View

_TWO_COLUMNS_FROM = 60  # cells


def song_game(view: View, frame: Frame, room: int) -> list[Text]:
    """In a small window the ruling comes first, then the board, and the past takes what is left."""
    middle = action(view, frame)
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
        titles = BETWEEN.join(each.title for each in reversed(view.used))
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
