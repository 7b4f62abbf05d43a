"""The table outranks the judge: any ruling can be challenged and voted on."""

from dataclasses import replace

from judge.games._events import EventType
from judge.games._refusal import RefusedError
from judge.games.songs._attempts import attempt_id
from judge.games.songs._contests import answer, decide_again
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Rehear
from judge.games.songs._state import Attempt, Dispute, Game
from judge.ruling._rules import NO_VOICE


def challenge(draft: Draft, chosen: int | None) -> None:
    if not draft.game.shown_attempts:
        _note_the_silence(draft)
    game = draft.game
    attempts = [each for each in game.shown_attempts if chosen in (None, each.id)]
    if not attempts:
        raise RefusedError("There is no ruling to challenge.")
    attempt = (chosen is None and game.question) or max(attempts, key=lambda each: each.id)
    draft.change(dispute=Dispute(attempt.id), held_s=game.now_s)
    draft.tell("challenge", "Challenge! Listen again, and then vote: does it count?", attempt=attempt.id)


def turn_to(draft: Draft, dispute: Dispute, chosen: int) -> None:
    """The table meant another of the round's attempts."""
    if chosen == dispute.attempt or chosen not in (each.id for each in draft.game.shown_attempts):
        raise RefusedError("There is no other such ruling to challenge.")
    draft.change(dispute=Dispute(chosen))
    draft.tell("news", "Now this one: does it count?", attempt=chosen)


def add_evidence(draft: Draft, move: Rehear) -> None:
    dispute = draft.game.dispute
    if dispute is None or dispute.attempt != move.attempt:
        return  # the table was quicker
    if move.named is None:
        draft.change(dispute=replace(dispute, second_hearing=move.ruling))
    else:
        draft.change(dispute=replace(dispute, named=move.named, against_named=move.ruling))


def voters(game: Game, attempt: Attempt) -> list[str]:
    return [pawn.name for pawn in game.playing if pawn.name != attempt.side]


def cast_ballot(draft: Draft, side: str, *, yes: bool) -> None:
    dispute, attempt = draft.game.dispute, draft.game.disputed
    if dispute is None or attempt is None:
        raise RefusedError("There is nothing to vote on.")
    may_vote = voters(draft.game, attempt)
    if side not in may_vote:
        raise RefusedError("The singer does not vote.")
    ballots = {name: vote for name, vote in (*dispute.ballots, (side, yes)) if name in may_vote}
    draft.change(dispute=replace(dispute, ballots=tuple(ballots.items())))
    ayes = sum(ballots.values())
    if 2 * ayes >= len(may_vote):  # a tie goes to the singer
        decide(draft, dispute, attempt, counts=True)
    elif 2 * (len(ballots) - ayes) > len(may_vote):
        decide(draft, dispute, attempt, counts=False)


def as_it_stands(attempt: Attempt) -> bool:
    return attempt.ruling.default == "accept" if attempt.stands is None else attempt.stands


def decide(draft: Draft, dispute: Dispute, attempt: Attempt, *, counts: bool) -> None:
    game, place = draft.game, draft.place_of(attempt.id)
    outcome: EventType = "upheld" if counts == as_it_stands(attempt) else "overturned"
    verdict = "it counts" if counts else "it does not count"
    draft.tell(outcome, f"{outcome.capitalize()}: {verdict}.", attempt=attempt.id)
    draft.change(dispute=None)
    draft.restart_clocks(game.held_s)
    if counts:
        _vouch_for(draft, dispute, attempt)
    if game.question and game.question.id == attempt.id:
        answer(draft, attempt, stands=counts, by_table=True)
        return
    draft.change_attempt(attempt.id, stands=counts)
    if _id_of(draft.game.contests[place].standing) != _id_of(game.contests[place].standing):
        decide_again(draft, attempt, attempt.end_s)


def _id_of(attempt: Attempt | None) -> int | None:
    return attempt.id if attempt else None


def _vouch_for(draft: Draft, dispute: Dispute, attempt: Attempt) -> None:
    """The song is the one that the table named, if it did, and the words are the best that were heard."""
    contest = draft.game.contests[draft.place_of(attempt.id)]
    second = dispute.second_hearing
    song = dispute.named or attempt.song or (second.song if second else None)
    side = attempt.side if attempt.side in contest.singers else None
    draft.change_attempt(attempt.id, song=song, side=side, vouched_for=True)
    teaches = attempt.ruling.song is None and bool(attempt.ruling.heard)
    ledger = (
        replace(used, song=song, teaches=teaches) if used.attempt == attempt.id else used
        for used in draft.game.ledger
    )
    draft.change(ledger=tuple(ledger))


def _note_the_silence(draft: Draft) -> None:
    """A time-up in which the judge heard nobody is a ruling too."""
    missed = [place for place, contest in enumerate(draft.game.contests) if contest.before]
    if missed:
        contest = draft.game.contests[missed[-1]]
        ruling = replace(NO_VOICE, onset_s=contest.starts_s)
        side = contest.singers[0] if contest.kind != "race" and len(contest.singers) == 1 else None
        attempt = Attempt(attempt_id(ruling), ruling, contest.buzzer_s, False, side=side, is_shown=True)
        draft.change_contest(missed[-1], attempts=(attempt,))
