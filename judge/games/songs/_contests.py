"""Settles a contest: the earliest attempt that stands scores, and one in question keeps its place."""

from dataclasses import replace

from judge.games._votes import take_answer
from judge.games.songs._draft import Draft
from judge.games.songs._outcomes import scored, stumped
from judge.games.songs._state import Attempt, Game, Naming, Pawn, Singing
from judge.games.songs._used_songs import give_back, note_failure, use_up


def settle(draft: Draft) -> None:
    """Brings the game into line with the round's attempts, after one has been added or changed."""
    for place, contest in enumerate(draft.game.contests):
        if contest.before is None:
            _go_on(draft)
        elif _credit_of(contest.standing) != _credit_of(contest.before.contest.standing):
            decide_again(draft, place)
            return
        elif contest.standing is None:
            for latecomer in contest.attempts:
                show(draft, latecomer)


def decide_again(draft: Draft, place: int) -> None:
    """Takes back all that followed from a contest. If its scorer fell, it goes on with the time left."""
    present = draft.game
    contest, *later = present.contests[place:]
    before = contest.before
    assert before
    newcomers = tuple(Pawn(pawn.side) for pawn in present.pawns[len(before.pawns) :])
    contests = (*present.contests[:place], replace(contest, before=None))
    before = replace(before, ledger=present.ledger, named=present.named, due_s=None)
    draft.go_back_to(replace(before, pawns=before.pawns + newcomers, contests=contests))
    give_back(draft, [attempt for each in later for attempt in each.attempts])
    if scorer := before.contest.standing:
        give_back(draft, [scorer])
        if not (contest.standing and contest.standing.stands and contest.singers):
            draft.change_contest(has_buzzed=False)
            draft.restart_clocks(scorer.end_s)
            # Nobody was told to stop, so a take still on its way counts if it began before the old buzzer.
            stops = [stop for each in (contest, *later) for stop in each.stops]
            draft.change_contest(stops=(*stops, (contest.buzzer_s, present.now_s)))
    _go_on(draft)


def show(draft: Draft, attempt: Attempt) -> None:
    if not attempt.is_shown:
        draft.change_attempt(attempt.id, is_shown=True)
        ruling = attempt.ruling
        draft.tell("ruling", ruling.explanation, attempt=attempt.id, ruling=ruling, side=attempt.side)
        tell_of_voice(draft, attempt)


def tell_of_voice(draft: Draft, attempt: Attempt) -> None:
    if attempt.fell_by_voice:
        text = f"That sounded like {attempt.singer}, who cannot score now, so it does not count."
        draft.tell("news", text, attempt=attempt.id)
    elif attempt.is_shared:
        draft.tell("news", "Two of you began together.", attempt=attempt.id)


def buzz(draft: Draft) -> None:
    draft.change_contest(has_buzzed=True)
    settle(draft)


def answer(draft: Draft, question: Attempt, *, stands: bool, by_table: bool) -> None:
    draft.change_attempt(question.id, stands=stands, vouched_for=stands and by_table)
    take_answer(draft, question.id, "it counts" if stands else "it does not count", by_table=by_table)
    settle(draft)


def likeliest_singer(game: Game) -> str:
    """The next side clockwise that may score."""
    return game.contest.singers[0]


def _credit_of(attempt: Attempt | None) -> tuple[int, str | None] | None:
    """All that a contest's outcome depends on."""
    return (attempt.id, attempt.side) if attempt else None


def _go_on(draft: Draft) -> None:
    """Goes as far as the open contest's attempts allow."""
    assert isinstance(draft.game.phase, Singing)
    for attempt in draft.game.contest.attempts:
        show(draft, attempt)
        if attempt.stands is False:
            note_failure(draft, attempt)
        elif not draft.game.contest.singers:
            draft.change_attempt(attempt.id, stands=False)
            draft.tell("news", "But everyone who may race is sitting out.", attempt=attempt.id)
        elif not draft.game.question:
            _close(draft)
            _credit(draft, attempt)
            return
    if draft.game.question:
        if draft.game.due_s is None:
            draft.start_waiting()
    elif draft.game.contest.has_buzzed:
        _close(draft)
        stumped(draft)


def _close(draft: Draft) -> None:
    draft.change_contest(before=draft.game)


def _credit(draft: Draft, attempt: Attempt) -> None:
    if attempt.side is None:
        draft.wait_for(Naming())
    else:
        use_up(draft, attempt)
        draft.tell("scored", f"{attempt.side} scores!", side=attempt.side, attempt=attempt.id)
        scored(draft, attempt.side)
