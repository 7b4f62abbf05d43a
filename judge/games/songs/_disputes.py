"""The table outranks the judge: any ruling can be challenged and voted on."""

from dataclasses import replace

from judge.games._refusal import RefusedError
from judge.games._votes import close_dispute, count_ballots, note_ballot
from judge.games.songs._attempts import attempt_id, sole_singer
from judge.games.songs._contests import answer, settle
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Rehear
from judge.games.songs._singers import note_name
from judge.games.songs._state import Attempt, Dispute, Game
from judge.games.songs._used_songs import use_up
from judge.ruling._rules import NO_VOICE


def challenge(draft: Draft, chosen: int | None) -> None:
    _note_the_silences(draft)
    game = draft.game
    attempts = [each for each in game.shown_attempts if chosen in (None, each.id)]
    if not attempts:
        raise RefusedError("There is no ruling to challenge.")
    attempt = max(attempts, key=lambda each: _likeliest_meant(game, each))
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


def name_disputed_singer(draft: Draft, attempt: Attempt, name: str) -> None:
    """The singer does not vote, so it matters who that was."""
    side = draft.side_called(name).side
    if side.name not in draft.game.contest_of(attempt.id).singers:
        raise RefusedError(f"{side.name} could not score then.")
    draft.change_attempt(attempt.id, side=side.name)
    note_name(draft, attempt, side.person_called(name))
    draft.tell("news", f"That was {side.name}.")
    _count_ballots(draft)


def voters(game: Game, attempt: Attempt) -> list[str]:
    return [pawn.name for pawn in game.playing if pawn.name != attempt.side]


def cast_ballot(draft: Draft, side: str, *, yes: bool) -> None:
    dispute, attempt = draft.game.dispute, draft.game.disputed
    if dispute is None or attempt is None:
        raise RefusedError("There is nothing to vote on.")
    if side not in voters(draft.game, attempt):
        raise RefusedError("The singer does not vote.")
    note_ballot(draft, side, yes=yes)
    _count_ballots(draft)


def as_it_stands(attempt: Attempt) -> bool:
    return attempt.ruling.default == "accept" if attempt.stands is None else attempt.stands


def decide(draft: Draft, dispute: Dispute, attempt: Attempt, *, counts: bool) -> None:
    question = draft.game.question
    close_dispute(draft, counted=as_it_stands(attempt), counts=counts)
    if attempt.fell_by_voice:  # now it stands or falls by the vote
        draft.change_attempt(attempt.id, fell_by_voice=False)
    if counts:
        _vouch_for(draft, dispute, attempt)
    if question and question.id == attempt.id:
        answer(draft, attempt, stands=counts, by_table=True)
    else:
        draft.change_attempt(attempt.id, stands=counts)
        settle(draft)


def _likeliest_meant(game: Game, attempt: Attempt) -> tuple[bool, float, bool, int]:
    """Of the last contest in which anyone sang: the attempt that scored or is in question, else the last."""
    contest = game.contest_of(attempt.id)
    return attempt.ruling.reason != "no_voice", contest.opens_s, attempt is contest.standing, attempt.id


def _count_ballots(draft: Draft) -> None:
    dispute, attempt = draft.game.dispute, draft.game.disputed
    assert dispute and attempt
    if (counts := count_ballots(draft, voters(draft.game, attempt))) is not None:
        decide(draft, dispute, attempt, counts=counts)


def _vouch_for(draft: Draft, dispute: Dispute, attempt: Attempt) -> None:
    """The song is the one that the table named, if it named one."""
    contest, second = draft.game.contest_of(attempt.id), dispute.second_hearing
    song = dispute.named or attempt.song or (second.song if second else None)
    side = attempt.side if attempt.side in contest.singers else sole_singer(draft.game, contest)
    draft.change_attempt(attempt.id, song=song, side=side, vouched_for=True)
    if side != attempt.side:
        draft.change_attempt(attempt.id, singer=None, is_by_voice=False)
    if contest.before and attempt is contest.standing and side:  # it has scored, and keeps its score
        use_up(draft, replace(attempt, song=song, vouched_for=True))


def _note_the_silences(draft: Draft) -> None:
    """A time-up in which the judge heard nobody is a ruling too."""
    for place, contest in enumerate(draft.game.contests):
        if contest.before and not contest.attempts:
            ruling = replace(NO_VOICE, onset_s=contest.opens_s)
            side = sole_singer(draft.game, contest)
            silence = Attempt(attempt_id(ruling), ruling, contest.buzzer_s, False, side=side, is_shown=True)
            draft.change_contest(place, attempts=(silence,))
