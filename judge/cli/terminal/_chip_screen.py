"""Draws the chip game: the scores and the stack, the dice, the category, the top, and what is heard."""

import math
from collections.abc import Iterator, Sequence

from rich.text import Text

from judge.cli._console import text
from judge.cli._verdict import banner
from judge.cli.terminal._board import named_seats
from judge.cli.terminal._clock import HEARING_OUT, MOST_CELLS, clock_bar
from judge.cli.terminal._frame import BETWEEN, Frame
from judge.cli.terminal._lines import labelled, wrapped
from judge.games.chips._draft import counted
from judge.table._chip_heard import HeardView, Mark
from judge.table._chip_view import ChipDisputeView, ChipView, TeamView, Top, TurnView

_NAME_CELLS = 16
_MOST_STACK_CELLS = 40
_SWIRLS = 8  # on each side of a top at full speed
_TURNS_PER_S = 8  # of its picture, at full speed: the screen is drawn ten times a second
_DRAWN_ELSEWHERE = ("rolled", "turn", "spin", "challenge", "game_over")
_HOW_IT_GOES = (
    "A right guess before the top falls wins the chips. I listen for it.",
    "After that, or a foul, the team to the right may steal them.",
    "When the stack is gone, the most points win.",
)
_DIE_COLOURS = {"orange": "orange1", "blue": "dodger_blue1", "purple": "medium_purple", "pink": "hot_pink"}
# A sign, its style, and what stands for words that are kept back.
_MARKS: dict[Mark, tuple[str, str, str]] = {
    "right": ("✓", "bold green", "allowed"),
    "wrong": ("✗", "dim", "a guess"),
    "late": ("✗", "dim", "too late"),
    "said_before": ("=", "dim", "said before"),
    "in_question": ("?", "yellow", "in question"),
    "fair": ("»", "cyan", "a clue"),
    "foul": ("!", "bold red", "a foul"),
    "silence": ("-", "dim", "no guess"),
    "waiting": ("…", "dim", "not ruled on yet"),
}


def chip_game(view: ChipView, frame: Frame, room: int) -> list[Text]:
    """A small window loses the gaps, then the scores, and last of all the item or the timer."""
    middle = [lines for each in _paragraphs(view, frame) if (lines := wrapped(each, frame.width))]
    scores = [*_scores(view, frame.width), _stack(view, frame.width)]
    heard = _heard(view, frame.width)
    spare = room - min(len(heard), 1) - sum(map(len, middle))
    if spare < 0:
        pressing = wrapped(_secret(frame) or timer(view, frame), frame.width)
        middle.sort(key=lambda lines: lines != pressing)
    paragraphs = [scores, *middle] if len(scores) <= spare else middle
    gap = [Text()] if len(scores) + len(paragraphs) <= spare else []
    lines = [line for paragraph in paragraphs for line in (*paragraph, *gap)]
    return [*lines, *heard[max(0, len(heard) - (room - len(lines))) :]]


def timer(view: ChipView, frame: Frame) -> list[Text]:
    if view.dispute:
        return []
    if view.top:
        return [HEARING_OUT if frame.has_buzzed else _top(view.top, frame.now_s)]
    if (clock := view.clock) and view.turn:
        label = text(f" STEAL by {view.turn.rival} ", "bold reverse magenta")
        cells = min(MOST_CELLS, max(5, frame.width - label.cell_len - 8))
        now_s = frame.now_s if clock.held_s is None else clock.held_s
        return [Text.assemble(label, "  ", clock_bar(clock, now_s, cells))]
    return []


def _paragraphs(view: ChipView, frame: Frame) -> list[Sequence[Text]]:
    """Once the top spins, news goes below it, so that nothing jumps."""
    turn, news, secret = view.turn, list(_news(view, frame)), _secret(frame)
    if view.dispute:
        return [list(_dispute(view.dispute, frame.width)), secret]
    if turn is None:
        return [[text(f" {view.next_step} ", "bold reverse green")], news]
    told = list(_turn(turn, is_steal=view.phase == "steal"))
    if view.phase != "ready":
        return [told, timer(view, frame), list(_progress(turn)), secret, news]
    return [news, told, secret or [Text(line, "dim") for line in _HOW_IT_GOES if view.round == 1]]


def _secret(frame: Frame) -> list[Text]:
    if (secret := frame.secret) is None:
        return []
    also = [text(f"These count too: {BETWEEN.join(secret.also)}", "dim")] if secret.also else []
    return [text(f"  {secret.prompt}  ", "bold black on yellow"), *also]


def _scores(view: ChipView, width: int) -> list[Text]:
    styled = [(team.name, "bold", team.pawn) for team in view.sides]
    return [
        Text.assemble(
            name,
            (f" {team.points:>3} {'point ' if team.points == 1 else 'points'}", "bold"),
            (f" {counted(team.chips, 'chip'):>8}  ", "dim"),
            _note(team, view),
        )
        for name, team in zip(named_seats(styled, min(_NAME_CELLS, width // 3)), view.sides, strict=True)
    ]


def _note(team: TeamView, view: ChipView) -> str:
    if view.turn is None:
        return "WINS" if team.name in view.winners else ""
    if view.phase == "steal":
        return "◀ stealing" if team.name == view.turn.rival else ""
    return "◀ playing" if team.name == view.turn.team else ""


def _stack(view: ChipView, width: int) -> Text:
    cells = min(view.all_chips, _MOST_STACK_CELLS, max(0, width - len("Stack  000 left")))
    full = math.ceil(cells * view.stack / view.all_chips)
    return Text.assemble(
        ("Stack ", "dim"), ("▌" * full, "yellow"), ("·" * (cells - full), "dim"), f" {view.stack} left"
    )


def _news(view: ChipView, frame: Frame) -> Iterator[Text]:
    told = [event for event in frame.latest if event.type not in _DRAWN_ELSEWHERE]
    verdicts = [event.ruling.ruling for event in told if event.ruling]
    if told:
        words = text(" ".join(event.text for event in told), "bold")
        yield Text.assemble(banner(verdicts[-1]), " ", words) if verdicts else words
    if view.question and view.answer_by_s is not None:
        left_s = max(0, math.ceil(view.answer_by_s - frame.now_s))
        yield Text(
            f"If nobody says, it is {'yes' if view.question.default else 'no'}, in {left_s} s", "yellow"
        )
    if view.last and view.last.answers:
        yield text(f"The list had: {', '.join(view.last.answers)}", "dim")


def _turn(turn: TurnView, *, is_steal: bool) -> Iterator[Text]:
    colour = _DIE_COLOURS.get(turn.colour, turn.colour)
    stake = f"{counted(len(turn.chips), 'chip')}, for {counted(turn.points, 'point')}"
    dice = Text.assemble((f" {turn.roll} ", "bold reverse"), " ", (f" {turn.colour} ", f"reverse {colour}"))
    yield Text.assemble(("Dice ", "dim"), dice, f"  {stake}")
    who = f"{turn.team}, with {turn.giver}" if turn.giver and not turn.question else turn.team
    yield Text.assemble((f" {turn.category.upper()} ", "bold reverse cyan"), " ", text(who, "bold"))
    yield Text("No new clues." if is_steal else turn.rule)
    if turn.question:
        yield text(f"  {turn.question}  ", "bold black on yellow")


def _top(top: Top, now_s: float) -> Text:
    now_s = now_s if top.held_s is None else top.held_s
    speed = top.speed(now_s)
    turned = int(_TURNS_PER_S * (top.slowest_s - top.starts_s) * (1 - speed**2) / 2)
    swirls = math.ceil(_SWIRLS * speed)
    picture = f"{'(' * swirls:>{_SWIRLS}} {'◐◓◑◒'[turned % 4]} {')' * swirls:<{_SWIRLS}}"
    words, colour = ("The top spins", "green") if now_s < top.wobbles_s else ("The top wobbles…", "yellow")
    return Text.assemble((picture, f"bold {colour}"), f"  {words}")


def _progress(turn: TurnView) -> Iterator[Text]:
    if turn.most_words:
        used = min(turn.words_used, turn.most_words)
        dots = "● " * used + "○ " * (turn.most_words - used)
        yield Text.assemble((dots, "cyan"), f" {turn.words_used} of {turn.most_words} words")
    if turn.question:
        ticks = [text(f"✓ {each}  ", "bold green") for each in turn.ticks]
        yield Text.assemble(f"{len(turn.ticks)} of {turn.needed}  ", *ticks)
    if turn.taken:
        yield text(f"{turn.team} had: {', '.join(turn.taken)}", "dim")


def _heard(view: ChipView, width: int) -> list[Text]:
    heard = view.last.heard if view.last else view.turn.heard if view.turn else ()
    if not heard or view.dispute:
        return []
    label = Text("Last turn " if view.last else "Heard ", "dim")
    return labelled(label, Text("  ").join(map(_marked, heard)), width)


def _marked(heard: HeardView) -> Text:
    sign, style, instead = _MARKS[heard.mark]
    return text(f"{sign} {heard.words or f'({instead})'}", style)


def _dispute(dispute: ChipDisputeView, width: int) -> Iterator[Text]:
    attempt = dispute.attempt
    yield text(f"Does the {attempt.kind} by {attempt.side} count?", "bold")
    rows = {
        "Heard": _marked(attempt),
        "I said": text(dispute.explanation),
        "For now": Text("it counts" if dispute.stands else "it doesn't count", "bold"),
        "Began": Text(dispute.timing),
        "Voters": text(", ".join(dispute.voters)),
        "Others": Text("  ").join(map(_marked, dispute.others)),
    }
    for label, value in rows.items():
        if value:
            yield from labelled(Text(f"  {label:<8}", "dim"), value, width)
