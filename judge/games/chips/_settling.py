"""Brings the game into line with the turn's attempts and clocks, after one of them has changed."""

from dataclasses import replace

from judge.games._votes import take_answer
from judge.games.chips._draft import Draft
from judge.games.chips._turn import Attempt, Clock, Stage
from judge.games.chips._turns import begin_again, end_turn, fresh_item
from judge.ruling._ruling import Ruling

LATE_S = 0.5  # nobody reacts to a buzzer sooner, so a guess until then is a late one and not a steal


def settle(draft: Draft) -> None:
    is_spoiled = False
    if before := draft.game.before:
        if draft.turn.is_over and draft.turn.winner == draft.game.last_winner:
            _show(draft)
            return
        draft.go_back_to(before)
        # The judge has told the answer. A recorded table did not hear that.
        is_spoiled = draft.game.attended and draft.turn.category != "Big Question"
    _show(draft)
    turn = draft.turn
    if turn.has_failed and turn.steal is None:
        _open_steal(draft)
        _show(draft)
    elif turn.progress[turn.deciding].end is None:
        _take_up(draft, turn.deciding, is_spoiled=is_spoiled)
    turn = draft.turn
    if turn.question is None:
        draft.change(due_s=None)
    elif draft.game.due_s is None:
        draft.start_waiting()
    if turn.is_over:
        if not turn.winner:
            draft.tell("time_up", "No steal.", side=turn.rival)
        _cut(draft, turn.stage)
        end_turn(draft)


def buzz(draft: Draft) -> None:
    """At its time, or now for a team that gives up."""
    stage = draft.turn.stage
    clock = draft.clock(stage)
    draft.change_clock(stage, has_buzzed=True, buzzer_s=min(clock.buzzer_s, draft.game.now_s))
    settle(draft)


def answer(draft: Draft, question: Attempt, *, stands: bool, by_table: bool) -> None:
    if question.kind == "guess":
        outcome = "it counts" if stands else "it does not count"
    else:
        outcome = "there was no foul" if stands else "it was a foul"
    take_answer(draft, question.id, outcome, by_table=by_table)
    decide_on(draft, question, stands=stands)
    settle(draft)


def decide_on(draft: Draft, attempt: Attempt, *, stands: bool) -> None:
    """A "no foul" answers for all the doubtful words so far, or each would be asked about in its turn."""
    if attempt.kind == "clue" and stands:
        for each in draft.turn.attempts:
            if each.kind == "clue" and (each.stands is None or (each.stands and each.is_doubtful)):
                draft.change_attempt(each.id, stands=True, words=0 if each.is_doubtful else each.words)
    draft.change_attempt(attempt.id, stands=stands, is_shown=True)


def _open_steal(draft: Draft) -> None:
    game, turn, spin = draft.game, draft.turn, draft.clock("spin")
    if turn.progress["spin"].foul:
        # Until the foul is told, the team that made it goes on guessing.
        opens_s = starts_s = game.now_s
        draft.tell("news", f"{turn.rival} can steal!", side=turn.rival)
    else:
        opens_s = spin.buzzer_s + LATE_S
        starts_s = game.now_s if game.attended or spin.cut_s is not None else spin.buzzer_s
        draft.tell("time_up", f"Time's up! {turn.rival} can steal.", side=turn.team)
    _cut(draft, "spin")
    attempts = tuple(each for each in turn.attempts if each.stage == "spin" or each.onset_s >= opens_s)
    draft.change_turn(steal=Clock(opens_s, starts_s, starts_s + game.timers.steal_seconds), attempts=attempts)
    if game.is_paused:  # words from before the pause led to it, and none of its time has run
        draft.note_stop(game.held_s)
        draft.change(held_s=game.now_s)


def _cut(draft: Draft, stage: Stage) -> None:
    if draft.clock(stage).cut_s is None:
        draft.change_clock(stage, cut_s=draft.game.stopped_s(draft.game.now_s))


def _take_up(draft: Draft, stage: Stage, *, is_spoiled: bool) -> None:
    """A clock that was cut short by a ruling that has since fallen goes on with the time that was left."""
    turn, clock = draft.turn, draft.clock(stage)
    if clock.cut_s is None or clock.has_buzzed:
        return
    if is_spoiled and stage == "steal":
        draft.change_clock(stage, has_buzzed=True)
    elif is_spoiled and (item := fresh_item(draft.game, turn.chips[-1], turn.colour)) != turn.item:
        draft.tell("news", "The answer is out, so here is another.")
        begin_again(draft, item)
    else:
        if stage == "spin":
            draft.change_turn(steal=None, attempts=tuple(a for a in turn.attempts if a.stage == "spin"))
        draft.change_clock(stage, cut_s=None)
        draft.restart_clocks(clock.cut_s)
        draft.tell("news", f"Play on, {turn.side_in(stage)}!", side=turn.side_in(stage))


def _show(draft: Draft) -> None:
    """Tells the rulings that are due. One that waits behind a question could give the answer away."""
    turn = draft.turn
    for stage in dict.fromkeys(("spin", turn.deciding)):
        progress, rulings = turn.progress[stage], []
        for count, tick in enumerate(progress.ticks, start=1):
            if tick is not progress.end or progress.is_won:
                text = "That's it!" if turn.item.needed == 1 else f"That's {count} of {turn.item.needed}."
                rulings.append((tick, replace(tick.ruling, explanation=text, heard=tick.heard)))
        given = {tick.answer for tick in turn.progress["spin"].ticks} if stage == "steal" else set()
        for repeat in (each for each in progress.repeats if each.answer in given):
            text = f"{turn.team} had that one."
            ruling = Ruling(ruling="reject", reason="said_before", explanation=text, heard=repeat.heard)
            rulings.append((repeat, replace(ruling, onset_s=repeat.onset_s)))
        rulings += [(each, each.ruling) for each in (progress.foul, *progress.doubts[:1]) if each]
        for attempt, ruling in sorted(rulings, key=lambda pair: pair[0].onset_s):
            if not attempt.is_shown:
                draft.change_attempt(attempt.id, is_shown=True, ruling=ruling)
                if attempt.stands is None:
                    draft.start_waiting()
                side = turn.side_in(stage)
                draft.tell("ruling", ruling.explanation, attempt=attempt.id, ruling=ruling, side=side)
