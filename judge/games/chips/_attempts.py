"""Places what was said in time, and makes guesses and clues of it."""

from collections.abc import Iterator
from dataclasses import replace

from judge.games.chips._draft import Draft
from judge.games.chips._fouls import as_clue
from judge.games.chips._moves import Hear
from judge.games.chips._said import Match, Said
from judge.games.chips._settling import LATE_S, settle
from judge.games.chips._state import Game
from judge.games.chips._turn import Attempt, Clock, Stage, Turn
from judge.games.chips._turns import spin
from judge.ruling._ruling import Ruling

RIGHT = Ruling(ruling="accept", reason="ok", explanation="That's it!")
_WRONG = Ruling(ruling="reject", reason="wrong_guess", explanation="That's not it.")
_LATE = Ruling(ruling="reject", reason="late", explanation="That came after the buzzer.")


def listens_at(game: Game, moment_s: float) -> Turn | None:
    """The turn for whose item words that begin then are to be heard, if they could count for anything."""
    if game.was_held_at(moment_s):
        return None
    if (played := game.played) and _stage_at(played, moment_s):
        return played
    turn = game.turn if game.phase == "ready" and game.spins_unasked and not game.is_held else None
    return turn if turn and moment_s >= turn.rolled_s + game.wait_s else None


def hear(draft: Draft, move: Hear) -> None:
    is_news = False
    for said in sorted(move.said, key=lambda said: said.onset_s):
        # Someone may be talking already when the timer is spun, or when a pause ends.
        starts_s = sorted({said.onset_s, *(word.start_s for word in said.words)})
        from_s = next((each for each in starts_s if listens_at(draft.game, each)), None)
        turn = None if from_s is None else listens_at(draft.game, from_s)
        if from_s is None or turn is None or turn.item.prompt != move.prompt:
            continue
        if turn.spin is None:
            if is_news or not (said.words or said.guesses):
                continue
            spin(draft, from_s)
        is_news = True
        _note(draft, said, from_s)
    if is_news and not draft.game.dispute:  # otherwise it waits for the vote
        settle(draft)


def _stage_at(turn: Turn, moment_s: float) -> Stage | None:
    """A steal can be heard before it is opened, while a question holds the time-up back."""
    spun, steal = turn.spin, turn.steal
    if spun is None or moment_s < spun.opens_s:
        return None
    if steal and moment_s >= steal.opens_s:
        return "steal" if moment_s < _closes_s(steal) else None
    if moment_s < _closes_s(spun):
        return "spin"
    return "steal" if spun.cut_s is None else None


def _closes_s(clock: Clock) -> float:
    return clock.buzzer_s + LATE_S if clock.cut_s is None or clock.has_buzzed else clock.cut_s


def _note(draft: Draft, said: Said, from_s: float) -> None:
    game, turn = draft.game, draft.turn
    stage = _stage_at(turn, from_s)
    assert stage
    clock = turn.spin if stage == "spin" else turn.steal
    until_s = clock.buzzer_s if clock else draft.clock("spin").buzzer_s + game.timers.steal_seconds

    def is_in_time(moment_s: float) -> bool:
        return from_s <= moment_s < until_s and not game.was_held_at(moment_s)

    heard = [each for each in said.guesses if each.sureness != "no"]
    in_time = replace(
        said,
        onset_s=from_s,
        words=tuple(word for word in said.words if is_in_time(word.start_s)),
        guesses=tuple(each for each in heard if is_in_time(each.onset_s)),
        giveaways=tuple(each for each in said.giveaways if is_in_time(each.onset_s)),
    )
    clue = as_clue(turn, in_time) if stage == "spin" else None
    if clue:
        draft.add_attempt(clue)
    may_answer = said.by_giver != "yes" or (stage == "spin" and turn.category == "Big Question")
    # Behind a foul the clue-giver's own guess waits, in case the table says that it was another's voice.
    if may_answer or (clue and clue.stands is False):
        for guess in _right_guesses(turn, stage, in_time):
            draft.add_attempt(guess)
    if not may_answer:
        return
    miss = Attempt(kind="guess", stage=stage, onset_s=from_s, ruling=_WRONG, stands=False, heard=said.text)
    if in_time.words and not in_time.guesses:
        draft.add_attempt(miss)
    # Right or wrong, so that the word "late" tells the other team nothing.
    if late_s := [word.start_s for word in said.words if word.start_s >= until_s]:
        answer = next((each.answer for each in heard if each.onset_s >= until_s), None)
        draft.add_attempt(replace(miss, onset_s=late_s[0], ruling=_LATE, answer=answer))


def _right_guesses(turn: Turn, stage: Stage, said: Said) -> Iterator[Attempt]:
    """One for each answer, so that "mouse, mouse!" stands or falls as one."""
    best: dict[int, Match] = {}
    for match in sorted(said.guesses, key=lambda each: (each.sureness != "yes", each.onset_s)):
        best.setdefault(match.answer, match)
    for match in best.values():
        ruling = RIGHT
        if match.sureness != "yes":
            text = "Was that a right answer?" if turn.category == "Big Question" else "Was that the answer?"
            ruling = Ruling(ruling="ask", reason="unsure", explanation=text, default="reject")
            ruling = replace(ruling, default="accept") if match.sureness == "likely" else ruling
        yield Attempt(
            kind="guess",
            stage=stage,
            onset_s=match.onset_s,
            ruling=ruling,
            stands=True if match.sureness == "yes" else None,
            heard=said.text,
            answer=match.answer,
        )
