"""Draws a game to fit the terminal."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.layout import Layout
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from judge.cli._console import out, text
from judge.cli._verdict import banner, marked
from judge.table._view import AttemptView, DisputeView, RulingView, SideView, View

_COLOURS = (
    "red",
    "cyan",
    "yellow",
    "green",
    "magenta",
    "blue",
    "bright_red",
    "bright_cyan",
    "white",
    "orange1",
)
_CLOCK_CELLS = 30
_HURRY_S = 5
_NAME_CELLS = 14
_KEYS = {
    "calling": "Enter type the word · i ideas · c challenge · u undo",
    "singing": "Enter correct the word · c challenge · g pass · Space pause",
    "question": "y it counts · n it doesn't · c challenge",
    "naming": "Press the singer's number · c challenge",
    "rolling": "Type the total · c challenge · u undo",
    "voting": "y yes · n no · u undo",
    "picking": "Press the winner's number · Enter I draw lots",
    "over": "Enter play again with the same sides · c challenge · u undo",
    "dispute": "y it counts · n it doesn't · l listen again · s name the song",
    "paused": "Space resume",
    "practice": "Enter type the word · g skip the practice",
}


@dataclass(frozen=True, kw_only=True)
class Frame:
    """All that is on the screen beside the game itself."""

    now_s: float
    status: Text
    news: Sequence[str]
    notice: str
    typing: str | None
    sheet: Sequence[tuple[str, ...]]
    width: int
    height: int


def draw(view: View, frame: Frame) -> RenderableType:
    next_step = _wrapped(text(f"▶ {frame.typing or view.next_step}", "bold"), frame.width)
    notice = _wrapped(text(frame.notice, "yellow"), frame.width) if frame.notice else []
    footer: list[RenderableType] = [Rule(style="dim"), *notice, *next_step, _line(_keys(view, frame), "dim")]
    room = frame.height - len(footer) - 1
    if frame.sheet:
        body: list[RenderableType] = [_sheet(frame.sheet)]
    else:
        lines = [wrapped for line in _action(view, frame) for wrapped in _wrapped(line, frame.width)]
        body = _with_the_rest(lines, view, frame, room)
    layout = Layout()
    layout.split_column(
        Layout(_header(view, frame), size=1), Layout(Group(*body)), Layout(Group(*footer), size=len(footer))
    )
    return layout


def _with_the_rest(action: list[Text], view: View, frame: Frame, room: int) -> list[RenderableType]:
    """In a small window the ruling comes first, then the board, and the story takes what is left."""
    board = [_track(seat, side, view, frame.width) for seat, side in enumerate(view.sides)]
    if len(action) + len(board) + 1 > room:
        positions = " · ".join(
            f"{_key(seat)} {side.name} {side.position}" for seat, side in enumerate(view.sides)
        )
        board = _wrapped(text(positions), frame.width)
    lines: list[RenderableType] = [*board, Text(), *action]
    if (left := room - len(lines) - 2) > 0:
        used = [f"{each.title} ({each.side or 'a miss'}, round {each.round})" for each in view.used]
        columns = Table.grid(expand=True, padding=(0, 2))
        for _ in range(2):
            columns.add_column(ratio=1, no_wrap=True, overflow="ellipsis")
        columns.add_row(Text("So far", "dim underline"), Text(f"Used songs: {len(used)}", "dim underline"))
        columns.add_row(
            *(Group(*(_line(each, "dim") for each in told[-left:])) for told in (frame.news, used))
        )
        lines += [Text(), columns]
    return lines


def _header(view: View, frame: Frame) -> Table:
    header = Table.grid(expand=True)
    header.add_column(no_wrap=True)
    header.add_column(justify="right", no_wrap=True)
    header.add_row(
        Text(f" {view.headline}{' (paused)' if view.is_paused else ''} ", "bold reverse"), frame.status
    )
    return header


def _track(seat: int, side: SideView, view: View, width: int) -> Text:
    notes = [
        *(["Tunesmith"] if side.is_tunesmith and view.phase != "over" else []),
        *(["WINS"] if side.name in view.winners else []),
        *(["sits out"] if side.sitting_out else []),
        *([f"{len(side.cards)} card{'s' * (len(side.cards) > 1)}"] if side.cards else []),
    ]
    name = text(side.name, f"bold {_COLOURS[seat]}")
    name.truncate(
        min(_NAME_CELLS, max(text(each.name).cell_len for each in view.sides)), overflow="ellipsis", pad=True
    )
    cells = max(2, min(view.finish + 1, width - name.cell_len - 28))

    def cell(position: int) -> int:
        return round(position * (cells - 1) / view.finish)

    ahead = "".join(
        "♪" if at in map(cell, view.clefs) else "·" for at in range(cell(side.position) + 1, cells)
    )
    return Text.assemble(
        (f"{_key(seat)} ", "dim"),
        name,
        (f" {'━' * cell(side.position)}●", _COLOURS[seat]),
        (ahead, "dim"),
        f" {side.position:>2}/{view.finish} {', '.join(notes)}",
        no_wrap=True,
    )


def _action(view: View, frame: Frame) -> Iterator[Text]:
    if view.card and not view.dispute:
        yield Text.assemble(
            text(f" CARD for {view.card.side} ", "bold reverse magenta"), " ", view.card.title
        )
        yield Text(view.card.text)
    if view.word or view.clock:
        word = text(f"  {view.word.upper()}  ", "bold black on yellow") if view.word else Text()
        yield Text("  ").join(filter(None, [word, _clock(view, frame.now_s)]))
        yield Text()
    if view.attempt:
        yield from _attempt(view.attempt, view, frame.now_s)
    if view.dispute:
        yield from _dispute(view.dispute)


def _clock(view: View, now_s: float) -> Text:
    if (clock := view.clock) is None or view.dispute:
        return Text()
    now_s = now_s if clock.held_s is None else clock.held_s
    if now_s < clock.starts_s:
        return Text(f"The clock starts in {math.ceil(clock.starts_s - now_s)}…")
    if (left_s := clock.ends_s - now_s) <= 0:
        return Text("Time! I'm hearing the last of it…", "bold red")
    cells = math.ceil(_CLOCK_CELLS * left_s / (clock.ends_s - clock.starts_s))
    colour = "green" if left_s > _HURRY_S else "red"
    return Text.assemble(
        ("█" * cells, colour), ("░" * (_CLOCK_CELLS - cells), "dim"), (f" {math.ceil(left_s)} s", "bold")
    )


def _attempt(attempt: AttemptView, view: View, now_s: float) -> Iterator[Text]:
    ruling = attempt.ruling
    yield _verdict(ruling)
    outcome = "it counts" if attempt.stands else "it doesn't count"
    if attempt.is_in_question and view.answer_by_s is not None:
        yield _row(
            "Default", text(f"{outcome}, in {max(0, math.ceil(view.answer_by_s - now_s))} s", "yellow")
        )
    elif not attempt.is_in_question and ruling.verdict != ("accept" if attempt.stands else "reject"):
        yield _row("Settled", Text(outcome, "bold"))
    yield from _evidence(ruling)
    if view.dispute and attempt.timing:
        yield _row("Began", Text(attempt.timing))


def _dispute(dispute: DisputeView) -> Iterator[Text]:
    if again := dispute.second_hearing:
        yield _row(
            "Again", Text.assemble(_verdict(again), text(f" I heard: {again.heard}" if again.heard else ""))
        )
    else:
        yield _row("Again", Text("I'm listening again…"))
    if dispute.other_songs:
        yield _row("Or else", text("; ".join(dispute.other_songs)))
    if dispute.against_named:
        yield _row("Named", Text.assemble(text(dispute.named), " ", _verdict(dispute.against_named)))
        if dispute.against_named.lyric:
            yield _row("", marked(dispute.against_named.lyric))
    elif dispute.named:
        yield _row("Named", text(f"{dispute.named}. I can't find its words, so it is up to you."))
    yield _row("Google", Text(dispute.search_url, f"link {dispute.search_url}"))


def _verdict(ruling: RulingView) -> Text:
    return Text.assemble(banner(ruling.verdict), " ", text(ruling.explanation, "bold"))


def _evidence(ruling: RulingView) -> Iterator[Text]:
    if ruling.song:
        yield _row("Song", text(ruling.song))
    if ruling.lyric:
        yield _row("Lyric", marked(ruling.lyric))
    if ruling.heard:
        yield _row("Heard", text(ruling.heard))


def _row(label: str, value: Text) -> Text:
    return Text.assemble((f"  {label:<8}", "dim"), value)


def _sheet(rows: Sequence[tuple[str, ...]]) -> Table:
    sheet = Table.grid(padding=(0, 2))
    for first, *rest in rows:
        sheet.add_row(text(first, "bold"), *map(text, rest))
    return sheet


def _keys(view: View, frame: Frame) -> str:
    if frame.typing:
        return "Enter done · Esc never mind"
    if frame.sheet:
        return "Any key goes back to the game"
    states = {
        "paused": view.is_paused,
        "dispute": view.dispute,
        "question": view.attempt and view.attempt.is_in_question,
        "practice": view.is_practice and view.phase != "naming",
    }
    return f"{_KEYS[next((name for name, holds in states.items() if holds), view.phase)]} · ? all keys"


def _key(seat: int) -> int:
    return (seat + 1) % 10


def _line(words: str, style: str) -> Text:
    line = text(words, style)
    line.no_wrap, line.overflow = True, "ellipsis"
    return line


def _wrapped(line: Text, width: int) -> list[Text]:
    return list(line.wrap(out, width, no_wrap=False)) or [Text()]
