"""Places an attempt in time, and checks it against the ledger."""

from dataclasses import replace

from judge.games.songs._contests import settle, show
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Sing
from judge.games.songs._state import Attempt, Contest, Game, Used
from judge.ruling._ledger import Ledger, same_singing
from judge.ruling._rules import too_late
from judge.ruling._ruling import Reason, Ruling

LATE_COMERS_S = 5.0  # past a buzzer; whoever starts later is singing for fun


def attempt_id(ruling: Ruling) -> int:
    """When it began, in milliseconds: unique even where a game is undone and played otherwise."""
    return round((ruling.onset_s or 0.0) * 1000)


def listens_at(game: Game, moment_s: float) -> bool:
    """Whether singing that begins now or later could still be ruled on."""
    return bool(game.contests) and not game.is_held and moment_s < game.contest.buzzer_s + LATE_COMERS_S


def ledger_for(game: Game) -> Ledger:
    """The songs that were used when the last contest was open."""
    return Ledger(tuple(used.song for used in (game.contest.before or game).ledger if used.song))


def sing(draft: Draft, move: Sing) -> None:
    game, onset_s = draft.game, move.ruling.onset_s or 0.0
    opened = [place for place, contest in enumerate(game.contests) if contest.opens_s <= onset_s]
    if game.is_held or not opened or game.contests[opened[-1]].wanted != move.wanted:
        return
    place, contest = opened[-1], game.contests[opened[-1]]
    if _is_for_fun(game, contest, move.ruling):
        return
    attempt = _as_attempt(contest.before or game, contest, move)
    draft.change_contest(
        place, attempts=tuple(sorted([*contest.attempts, attempt], key=lambda each: each.id))
    )
    if contest.before is None:
        settle(draft)
    elif contest.standing is None:
        show(draft, attempt)


def _is_for_fun(game: Game, contest: Contest, ruling: Ruling) -> bool:
    """A singer goes on after scoring, and others join in."""
    onset_s = ruling.onset_s or 0.0
    if any(attempt.id == attempt_id(ruling) for each in game.contests for attempt in each.attempts):
        return True
    if contest.before and onset_s >= contest.buzzer_s + (0.0 if contest.standing else LATE_COMERS_S):
        return True
    echoed = [each.standing for each in game.contests if each.before and each.standing]
    return (contest.before is not None or onset_s < contest.starts_s) and any(
        same_singing(ruling.song, ruling.heard, each.song, each.ruling.heard) for each in echoed
    )


def _as_attempt(game: Game, contest: Contest, move: Sing) -> Attempt:
    ruling, song = move.ruling, move.ruling.song
    if ruling.ruling == "ask" and song and _first_use(game, ruling):  # the words fit an unused song too
        song = next((each for each in move.other_songs if each not in ledger_for(game)), song)
    repeats = _first_use(game, replace(ruling, song=song))
    if (late_s := (ruling.onset_s or 0.0) - contest.buzzer_s) >= 0:
        ruling, repeats = _rejected(ruling, "late", too_late(late_s)), None
    elif repeats and (ruling.ruling != "reject" or ruling.reason == "song_used"):
        ruling = _rejected(ruling, "song_used", _sung_before(repeats))
    else:
        repeats = repeats if ruling.ruling == "reject" else None
    is_alone = len(contest.singers) == 1 and (contest.kind != "race" or game.stage == "challenge")
    return Attempt(
        attempt_id(ruling),
        ruling,
        move.at_s,
        stands={"accept": True, "ask": None, "reject": False}[ruling.ruling],
        song=song,
        other_songs=move.other_songs,
        side=contest.singers[0] if is_alone else None,
        repeats=repeats,
    )


def _first_use(game: Game, ruling: Ruling) -> Used | None:
    return next(
        (used for used in game.ledger if same_singing(ruling.song, ruling.heard, used.song, used.words)), None
    )


def _sung_before(used: Used) -> str:
    song = f"“{used.song.title}”" if used.song else "That song"
    singer = f" by {used.side}" if used.side else ""
    return f"{song} was sung{singer} in round {used.round}. Find another song."


def _rejected(ruling: Ruling, reason: Reason, explanation: str) -> Ruling:
    return replace(ruling, ruling="reject", reason=reason, explanation=explanation, default=None)
