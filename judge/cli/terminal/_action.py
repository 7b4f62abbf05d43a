"""The middle of the screen: the word, its clock, the ruling, and what has just followed from it."""

import math
from collections.abc import Iterator, Sequence

from rich.text import Text

from judge.cli._console import text
from judge.cli._verdict import banner, marked
from judge.cli.terminal._clock import MOST_CELLS, clock_bar
from judge.cli.terminal._frame import Frame
from judge.cli.terminal._lines import labelled, wrapped
from judge.games._events import Event
from judge.table._song_view import AttemptView, DisputeView, RulingView, View

_DRAWN_ELSEWHERE = ("turn", "trigger", "ruling", "challenge", "game_over")
_HOW_IT_GOES = (
    "One player, the Tunesmith, calls a word.",
    "The others race to sing five words in a row of a real song that has it.",
    "The first to do so moves ahead. If nobody can, the Tunesmith must.",
    "This round is only practice, so anyone may sing.",
)

_Row = tuple[str, Text]  # a label, and its value


def action(view: View, frame: Frame) -> list[Text]:
    """Paragraphs, the most pressing first, since a small window loses the last."""
    story, now_s, width = frame.story, frame.now_s, frame.width
    if view.is_practice and view.phase == "calling":
        return wrapped(map(Text, _HOW_IT_GOES), width)
    is_over = view.phase == "over" and not view.dispute
    paragraphs = [
        wrapped(
            [text(f" ♪ {view.next_step} ♪ ", "bold reverse green")] * bool(is_over and view.winners), width
        ),
        wrapped(_news(view, frame.latest), width),
        wrapped(_card(view), width),
        word_and_clock(view, now_s, width),
        [
            line
            for label, value in _rows(view, story, now_s)
            for line in labelled(Text(f"  {label:<8}" if label else "", "dim"), value, width)
        ],
    ]
    return [line for lines in paragraphs if lines for line in (Text(), *lines)][1:]


def word_and_clock(view: View, now_s: float, width: int) -> list[Text]:
    word = text(f"  {view.word.upper()}  ", "bold black on yellow") if view.word else Text()
    clock = _clock(view, now_s, min(MOST_CELLS, max(5, width - word.cell_len - 8)))
    return wrapped([Text("  ").join(filter(None, [word, clock]))], width) if word or clock else []


def _news(view: View, latest: Sequence[Event]) -> Iterator[Text]:
    """It is the only place where a card that acts at once is read."""
    drawn_elsewhere = (*_DRAWN_ELSEWHERE, *(["card"] if view.card else []))
    if told := [event.text for event in latest if event.type not in drawn_elsewhere]:
        yield text(" ".join(told), "bold")


def _card(view: View) -> Iterator[Text]:
    if view.card and not view.dispute:
        title = Text(view.card.title, "bold")
        yield Text.assemble(text(f" CARD for {view.card.side} ", "bold reverse magenta"), " ", title)
        yield Text(view.card.text)


def _clock(view: View, now_s: float, cells: int) -> Text:
    if (clock := view.clock) is None or view.dispute:
        return Text()
    now_s = now_s if clock.held_s is None else clock.held_s
    if view.phase == "calling":  # the delay count stands still while I announce it
        now_s = max(now_s, clock.starts_s)
    return clock_bar(clock, now_s, cells)


def _rows(view: View, story: Sequence[Event], now_s: float) -> Iterator[_Row]:
    last = next((event.type for event in reversed(story) if event.type in ("ruling", "card")), None)
    is_from_before_the_card = view.card and last == "card" and not view.dispute
    if view.attempt and not is_from_before_the_card:
        if view.phase == "calling" and not view.dispute:
            yield "", Text("The last ruling", "dim underline")
        yield from _attempt(view.attempt, view, now_s)
    if view.dispute:
        yield from _dispute(view.dispute, is_of_silence=not (view.attempt and view.attempt.timing))


def _attempt(attempt: AttemptView, view: View, now_s: float) -> Iterator[_Row]:
    ruling = attempt.ruling
    yield "", _verdict(ruling)
    outcome = "it counts" if attempt.stands else "it doesn't count"
    if attempt.is_in_question and view.answer_by_s is not None:
        yield "Default", Text(f"{outcome}, in {max(0, math.ceil(view.answer_by_s - now_s))} s", "yellow")
    elif not attempt.is_in_question and ruling.verdict != ("accept" if attempt.stands else "reject"):
        yield "Settled", Text(outcome, "bold")
    if attempt.singer and attempt.is_by_voice:
        yield "Singer", text(f"{attempt.singer}, by the voice. If not, press the singer's number.")
    elif attempt.singer and attempt.singer != attempt.side:
        yield "Singer", text(attempt.singer)
    if ruling.song:
        yield "Song", text(ruling.song)
    if ruling.lyric:
        yield "Lyric", marked(ruling.lyric)
    if ruling.heard:
        yield "Heard", text(ruling.heard)
    if view.dispute and attempt.timing:
        yield "Began", Text(attempt.timing)


def _dispute(dispute: DisputeView, *, is_of_silence: bool) -> Iterator[_Row]:
    if is_of_silence:
        yield "Again", Text("I have no take to play, so it is up to you.")
    elif again := dispute.second_hearing:
        yield "Again", Text.assemble(_verdict(again), text(f" I heard: {again.heard}" if again.heard else ""))
    else:
        yield "Again", Text("I'm listening again…")
    if named := dispute.against_named:
        yield "Named", text(dispute.named)
        yield " ", _verdict(named) if named.song else text(named.explanation, "bold")
        if named.lyric:
            yield " ", marked(named.lyric)
    elif dispute.named:
        yield "Named", text(f"{dispute.named}. I can't find its words, so it is up to you.")
    if dispute.other_songs:
        yield "Or else", text("; ".join(dispute.other_songs))
    if dispute.named or not is_of_silence:
        yield "Google", Text(dispute.search_url, f"link {dispute.search_url}")


def _verdict(ruling: RulingView) -> Text:
    return Text.assemble(banner(ruling.verdict), " ", text(ruling.explanation, "bold"))
