"""Places an attempt in time, and checks it against the ledger."""

from dataclasses import replace

from judge.games.songs._contests import answer, settle
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Sing
from judge.games.songs._state import Attempt, Contest, Game, Used
from judge.games.songs._used_songs import first_use
from judge.ruling._ledger import Ledger, same_singing
from judge.ruling._rules import too_late
from judge.ruling._ruling import Reason, Ruling

LATE_COMERS_S = 5.0  # past a buzzer; whoever starts later is singing for fun


def attempt_id(ruling: Ruling) -> int:
    """When it began, in milliseconds: unique even where a game is undone and played otherwise."""
    return round((ruling.onset_s or 0.0) * 1000)


def listens_at(game: Game, moment_s: float) -> bool:
    """Whether singing that begins now or later could still be ruled on."""
    if not game.contests or (game.is_held and moment_s >= game.held_s):
        return False
    return moment_s < game.contest.buzzer_s + LATE_COMERS_S or _falling_question(game) is not None


def ledger_for(game: Game) -> Ledger:
    """The songs that were used when the last contest was open."""
    then = (game.contest.before if game.contests else None) or game
    return Ledger(tuple(used.song for used in then.ledger if used.song))


def sole_singer(game: Game, contest: Contest) -> str | None:
    """Whose any attempt is taken to be. An ordinary race always asks, since the Tunesmith may have sung."""
    is_ordinary_race = contest.kind == "race" and (contest.before or game).stage != "challenge"
    return contest.singers[0] if len(contest.singers) == 1 and not is_ordinary_race else None


def sing(draft: Draft, move: Sing) -> None:
    onset_s = move.ruling.onset_s or 0.0
    if (question := _falling_question(draft.game)) and onset_s >= draft.game.contest.proof_from_s:
        answer(draft, question, stands=False, by_table=False)
    game = draft.game
    opened = [place for place, contest in enumerate(game.contests) if contest.opens_s <= onset_s]
    if not opened or game.was_held_at(onset_s):
        return
    place, contest = opened[-1], game.contests[opened[-1]]
    if contest.wanted != move.wanted or _is_for_fun(game, contest, move.ruling):
        return
    attempts = [*contest.attempts, _as_attempt(contest.before or game, contest, move)]
    draft.change_contest(place, attempts=tuple(sorted(attempts, key=lambda each: each.id)))
    if not game.dispute:  # otherwise it waits for the vote
        settle(draft)


def _falling_question(game: Game) -> Attempt | None:
    """One that will not stand. A recorded table does not know of it, and goes on to the proof."""
    question = None if game.attended or game.is_held else game.question
    return question if question and question.ruling.default == "reject" else None


def _is_for_fun(game: Game, contest: Contest, ruling: Ruling) -> bool:
    """A singer goes on after scoring, and others join in."""
    onset_s = ruling.onset_s or 0.0
    if any(attempt.id == attempt_id(ruling) for each in game.contests for attempt in each.attempts):
        return True
    if contest.before and contest.standing and onset_s >= contest.buzzer_s:
        return True
    if contest.before and contest is game.contest and onset_s >= contest.buzzer_s + LATE_COMERS_S:
        return True
    echoed = [each.standing for each in game.contests if each.before and each.standing]
    return (contest.before is not None or onset_s < contest.starts_s) and any(
        same_singing(ruling.song, ruling.heard, each.song, each.ruling.heard) for each in echoed
    )


def _as_attempt(game: Game, contest: Contest, move: Sing) -> Attempt:
    ruling, song = move.ruling, move.ruling.song
    repeats = first_use(game, song, ruling.heard)
    if repeats and song and ruling.ruling == "ask":  # the words may fit an unused song too
        unused = [each for each in move.other_songs if not first_use(game, each, ruling.heard)]
        song, repeats = (unused[0], None) if unused else (song, repeats)
    if (late_s := (ruling.onset_s or 0.0) - contest.buzzer_s) >= 0:
        ruling, repeats = _rejected(ruling, "late", too_late(late_s)), None
    elif repeats and (ruling.ruling != "reject" or ruling.reason == "song_used"):
        ruling = _rejected(ruling, "song_used", _sung_before(repeats))
    side = sole_singer(game, contest)
    attempt = Attempt(
        attempt_id(ruling),
        ruling,
        move.at_s,
        stands={"accept": True, "ask": None, "reject": False}[ruling.ruling],
        song=song,
        other_songs=move.other_songs,
        side=side,
        repeats=repeats,
        is_shared=move.is_shared and side is None,
    )
    if move.singer is None or side or attempt.is_shared or attempt.stands is False:
        return attempt
    owners = (pawn.name for pawn in game.playing if move.singer in pawn.side.people)
    return attempt.by_voice(owner, move.singer, contest.singers) if (owner := next(owners, None)) else attempt


def _sung_before(used: Used) -> str:
    song = f"“{used.song.title}”" if used.song else "That song"
    singer = f" by {used.side}" if used.side else ""
    return f"{song} was sung{singer} in round {used.round}. Find another song."


def _rejected(ruling: Ruling, reason: Reason, explanation: str) -> Ruling:
    return replace(
        ruling, ruling="reject", reason=reason, explanation=explanation, default=None, confidence=None
    )
