"""The table outranks the judge: it can vouch for a guess, call a foul, and vote on any ruling."""

from judge.games._refusal import RefusedError
from judge.games._state import Dispute
from judge.games._votes import close_dispute, count_ballots, note_ballot
from judge.games.chips._attempts import RIGHT
from judge.games.chips._draft import Draft
from judge.games.chips._fouls import foul
from judge.games.chips._settling import decide_on, settle
from judge.games.chips._state import Game
from judge.games.chips._turn import Attempt, Stage, Turn
from judge.ruling._ruling import Ruling

_SILENCE = Ruling(ruling="reject", reason="no_voice", explanation="I didn't hear a guess.")


def challenge(draft: Draft, chosen: int | None) -> None:
    """In a dispute, it turns to another of the turn's attempts."""
    if draft.game.played is None:
        raise RefusedError("There is no ruling to challenge.")
    _note_the_silences(draft)
    game, turn = draft.game, draft.turn
    attempts = [each for each in turn.attempts if chosen in (None, each.id) and each != game.disputed]
    if not attempts:
        raise RefusedError("There is no ruling to challenge.")
    attempt = max(attempts, key=lambda each: _likeliest_meant(turn, each))
    draft.change(dispute=Dispute(attempt.id), held_s=game.stopped_s(game.now_s))
    side = turn.side_in(attempt.stage)
    question = f"Does the {attempt.kind} by {side} count?"
    if game.dispute:
        draft.tell("news", question, attempt=attempt.id, side=side)
    else:
        draft.tell("challenge", f"Challenge! {question}", attempt=attempt.id, side=side)


def voters(game: Game) -> list[str]:
    assert game.played and game.disputed
    return [team.name for team in game.teams if team.name != game.played.side_in(game.disputed.stage)]


def cast_ballot(draft: Draft, side: str, *, yes: bool) -> None:
    if side not in (may_vote := voters(draft.game)):
        raise RefusedError("A team does not vote on its own play.")
    note_ballot(draft, side, yes=yes)
    if (counts := count_ballots(draft, may_vote)) is not None:
        decide(draft, counts=counts)


def as_it_stands(game: Game) -> bool:
    assert game.played and game.disputed
    return game.played.counts(game.disputed)


def decide(draft: Draft, *, counts: bool) -> None:
    game, attempt = draft.game, draft.game.disputed
    assert attempt
    counted = as_it_stands(game)
    close_dispute(draft, counted=counted, counts=counts)
    if counts != counted or attempt.stands is None:
        decide_on(draft, attempt, stands=counts)
    if counts and not counted:
        # The table heard other words than the judge did: a new answer, or not so many.
        is_repeat = attempt.stands is True
        draft.change_attempt(attempt.id, words=0, answer=None if is_repeat else attempt.answer)
    settle(draft)


def got_it(draft: Draft, name: str | None) -> None:
    if (turn := draft.game.played) is None:
        raise RefusedError("Spin the timer first.")
    stage: Stage = turn.stage if draft.game.buzzer_s is not None else "spin"
    if name is not None:
        if (side := draft.team_called(name)) not in (turn.team, turn.rival):
            raise RefusedError(f"Only {turn.rival} may steal.")
        stage = "spin" if side == turn.team else "steal"
    if turn.winner and (stage == "steal" or turn.winner == turn.team or name is None):
        raise RefusedError(f"{turn.winner} got it already. To dispute that, challenge it.")
    if stage == "steal" and not turn.has_failed:
        raise RefusedError(f"The steal is not open. It is still the turn of {turn.team}.")
    if stage == "spin" and (end := turn.progress["spin"].end) and end.kind == "clue":
        raise RefusedError("There was a foul. To dispute that, challenge it.")
    if turn.question and turn.question.kind == "clue":
        decide_on(draft, turn.question, stands=True)
    now_s = draft.game.now_s
    draft.add_attempt(Attempt(kind="guess", stage=stage, onset_s=now_s, ruling=RIGHT, stands=True))
    settle(draft)


def call_foul(draft: Draft) -> None:
    """The tap may come after the guess that the foul gave away."""
    if (turn := draft.game.played) is None:
        raise RefusedError("Spin the timer first.")
    if turn.category == "Big Question":
        raise RefusedError("A Big Question has no fouls.")
    if turn.has_failed:
        raise RefusedError("That try is over already.")
    first = turn.progress["spin"]
    onset_s = min([draft.game.now_s, *(each.onset_s for each in (*first.ticks, *first.doubts))])
    ruling = foul("The table calls it.")
    draft.add_attempt(Attempt(kind="clue", stage="spin", onset_s=onset_s, ruling=ruling, stands=False))
    settle(draft)


def _likeliest_meant(turn: Turn, attempt: Attempt) -> tuple[float, ...]:
    """Best first: the question, the winning guess, the foul, the last guess, a silence, the last clue."""
    ends = [turn.progress[stage].end for stage in ("spin", turn.deciding)]
    return (
        attempt == turn.question,
        attempt == ends[-1],
        attempt == ends[0],
        attempt.kind == "guess" and attempt.ruling.reason != "no_voice",
        attempt.kind == "guess",
        attempt.stage == "spin" and attempt.ruling.reason == "no_voice",
        attempt.onset_s,
    )


def _note_the_silences(draft: Draft) -> None:
    """A time-up in which the judge heard no guess is a ruling too."""
    turn = draft.turn
    clocks: dict[Stage, bool] = {
        "spin": bool(turn.spin and turn.spin.has_buzzed),
        "steal": bool(turn.steal and turn.steal.has_buzzed),
    }
    for stage, has_buzzed in clocks.items():
        if has_buzzed and not any(each.kind == "guess" and each.stage == stage for each in turn.attempts):
            onset_s = draft.clock(stage).buzzer_s
            draft.add_attempt(
                Attempt(kind="guess", stage=stage, onset_s=onset_s, ruling=_SILENCE, stands=False)
            )
