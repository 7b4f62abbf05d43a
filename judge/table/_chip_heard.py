"""How guesses and clues are shown, and which are kept back because they would give the item away."""

from dataclasses import dataclass
from typing import Literal

from judge.games.chips._turn import Attempt, Turn
from judge.ruling._guesses import find_answers
from judge.table._either_view import Mask
from lyric_corpus._words import word_keys

Mark = Literal["right", "wrong", "late", "said_before", "in_question", "fair", "foul", "silence", "waiting"]


@dataclass(frozen=True)
class HeardView:
    """A guess or a clue."""

    id: int
    kind: Literal["guess", "clue"]
    side: str
    mark: Mark
    words: str  # empty while they could give the item away


def all_heard(turn: Turn, mask: Mask, *, is_over: bool) -> tuple[HeardView, ...]:
    heard = (heard_view_of(turn, each, mask, is_over=is_over) for each in turn.attempts)
    return tuple(each for each in heard if each.mark != "waiting")


def heard_view_of(turn: Turn, attempt: Attempt, mask: Mask, *, is_over: bool) -> HeardView:
    mark = _mark(turn, attempt, is_over=is_over)
    if turn.category == "Big Question" and mark in ("right", "said_before"):
        words = as_said(turn, attempt)
    else:
        words = attempt.heard if is_over or _can_be_quoted(turn, attempt, mark) else ""
    return HeardView(attempt.id, attempt.kind, turn.side_in(attempt.stage), mark, mask(words))


def _mark(turn: Turn, attempt: Attempt, *, is_over: bool) -> Mark:
    """A right guess may wait behind a question or a foul, and to show it would give the answer away."""
    if attempt.stands is None:
        return "in_question" if attempt.is_shown else "waiting"
    if attempt.kind == "clue":
        return "fair" if attempt.stands else "foul" if attempt.is_shown or is_over else "waiting"
    if not attempt.stands:
        marks: dict[str, Mark] = {"late": "late", "no_voice": "silence"}
        return marks.get(attempt.ruling.reason, "wrong")
    if attempt in turn.progress[attempt.stage].repeats:
        return "said_before"
    is_behind_a_foul = turn.progress[attempt.stage].foul is not None
    return "right" if attempt.is_shown or (is_over and not is_behind_a_foul) else "waiting"


def _can_be_quoted(turn: Turn, attempt: Attempt, mark: Mark) -> bool:
    """One voice's words can make several attempts, and each of them must be harmless.

    Late words are kept back whether right or wrong, so that this tells the other team nothing.
    """
    if turn.category == "Big Question" and mark == "in_question":  # or nobody knows which answer is meant
        return True
    alike = (each for each in turn.attempts if each.heard == attempt.heard)
    is_harmless = all(each.ruling.reason == "wrong_guess" or _is_plainly_fair(each) for each in alike)
    return mark in ("wrong", "fair") and is_harmless and not _names_it(turn, attempt.heard)


def _is_plainly_fair(attempt: Attempt) -> bool:
    return attempt.kind == "clue" and attempt.ruling.ruling == "accept"


def _names_it(turn: Turn, words: str) -> bool:
    """A Big Question's answers are no secret once they are said: they are ticked off."""
    return turn.category != "Big Question" and bool(find_answers(turn.item.answers, word_keys(words)))


def as_said(turn: Turn, tick: Attempt) -> str:
    """The one answer among the words, and not the list's own name for it."""
    ways = () if tick.answer is None else turn.item.answers[tick.answer]
    said = (way for way in ways if find_answers([[way]], word_keys(tick.heard)))
    return next(said, tick.heard) or "allowed"
