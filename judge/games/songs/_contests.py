"""Settles a contest: the earliest attempt that stands scores, and one in question keeps its place."""

from dataclasses import replace

from judge.games._refusal import RefusedError
from judge.games.songs._draft import Draft
from judge.games.songs._outcomes import scored, stumped
from judge.games.songs._state import Attempt, Game, Naming, Singing, Used


def settle(draft: Draft) -> None:
    """Goes on as far as the open contest's attempts allow."""
    for attempt in draft.game.contest.attempts:
        if not attempt.is_shown:
            show(draft, attempt)
        if attempt.stands and not draft.game.question:
            _close(draft)
            _credit(draft, attempt)
            return
    if draft.game.question:
        if draft.game.due_s is None:
            draft.start_waiting()
    elif draft.game.contest.has_buzzed:
        _close(draft)
        stumped(draft)


def show(draft: Draft, attempt: Attempt) -> None:
    draft.change_attempt(attempt.id, is_shown=True)
    ruling = attempt.ruling
    draft.tell("ruling", ruling.explanation, attempt=attempt.id, ruling=ruling, side=attempt.side)
    if attempt.stands is False:
        _note_failure(draft, attempt)


def buzz(draft: Draft) -> None:
    draft.change_contest(has_buzzed=True)
    settle(draft)


def answer(draft: Draft, question: Attempt, *, stands: bool, by_table: bool) -> None:
    draft.change_attempt(question.id, stands=stands, vouched_for=stands and by_table)
    draft.change(due_s=None)
    who = "The table says that" if by_table else "Nobody says otherwise, so"
    draft.tell("news", f"{who} it {'counts' if stands else 'does not count'}.", attempt=question.id)
    if not stands:
        _note_failure(draft, question)
    settle(draft)


def name_singer(draft: Draft, name: str) -> None:
    """Answers "Who sang?", before it is asked, when it is, or to correct the answer."""
    game = draft.game
    attempt = next((each.standing for each in game.contests[::-1] if each.standing), None)
    if attempt is None:
        raise RefusedError("There is no song to give to anyone just now.")
    if attempt.side == name:
        raise RefusedError(f"Yes, I have that as {name}'s.")
    may_score = name in game.contests[draft.place_of(attempt.id)].singers
    if not may_score and not (game.question or isinstance(game.phase, Naming)):
        raise RefusedError(f"{name} could not score then. To dispute the song, challenge it.")
    draft.change_attempt(attempt.id, side=name, stands=attempt.stands if may_score else False)
    if game.question and may_score:
        draft.tell("news", f"That was {name}.")
        return
    if not may_score:
        draft.tell("news", f"{name} cannot score now, so it does not count.", attempt=attempt.id)
    decide_again(draft, attempt, attempt.end_s)


def likeliest_singer(game: Game) -> str:
    """The next side clockwise that may score."""
    return game.contest.singers[0]


def decide_again(draft: Draft, attempt: Attempt, stopped_s: float) -> None:
    """Takes back all that followed from the attempt's contest, which then has the time that was left."""
    present = draft.game
    contest = present.contests[draft.place_of(attempt.id)]
    if before := contest.before:
        newcomers = present.pawns[len(before.pawns) :]
        draft.go_back_to(replace(before, pawns=before.pawns + newcomers))
        draft.change_contest(attempts=contest.attempts, has_buzzed=False)
        draft.restart_clocks(stopped_s)
    ledger = tuple(used for used in draft.game.ledger if used.attempt != attempt.id)
    draft.change(phase=Singing(), due_s=None, dispute=None, ledger=ledger)
    settle(draft)


def _close(draft: Draft) -> None:
    draft.change_contest(before=draft.game)


def _credit(draft: Draft, attempt: Attempt) -> None:
    if attempt.side is None and not draft.game.contest.singers:
        draft.tell("news", "But everyone who may race is sitting out.", attempt=attempt.id)
        draft.change_attempt(attempt.id, stands=False)
        draft.change_contest(before=None)
        settle(draft)
    elif attempt.side is None:
        draft.wait_for(Naming())
    else:
        _enter_in_ledger(draft, attempt)
        draft.tell("scored", f"{attempt.side} scores!", side=attempt.side, attempt=attempt.id)
        scored(draft, attempt.side)


def _note_failure(draft: Draft, attempt: Attempt) -> None:
    is_open = isinstance(draft.game.phase, Singing)
    if draft.game.rules.failed_tries_use_songs and is_open and attempt.song and not attempt.repeats:
        _enter_in_ledger(draft, replace(attempt, vouched_for=False))


def _enter_in_ledger(draft: Draft, attempt: Attempt) -> None:
    ruling = attempt.ruling
    teaches = attempt.vouched_for and ruling.song is None and bool(ruling.heard)
    used = Used(attempt.id, attempt.song, ruling.heard, attempt.side, draft.game.round, teaches)
    draft.change(ledger=(*draft.game.ledger, used))
