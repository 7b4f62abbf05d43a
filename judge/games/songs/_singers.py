"""Whose an attempt is: by its voice, by default, or because the table says so."""

from judge.games._refusal import RefusedError
from judge.games.songs._contests import settle, tell_of_voice
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Recognise
from judge.games.songs._state import Attempt, Game, Named, Naming


def name_singer(draft: Draft, name: str) -> None:
    """The table answers "Who sang?", before it is asked, when it is, or to correct the answer."""
    side, game = draft.side_called(name).side, draft.game
    if (attempt := attempt_to_name(game)) is None:
        raise RefusedError("There is no song to give to anyone just now.")
    singer = side.person_called(name)
    if attempt.side != side.name:
        give_to(draft, attempt, side.name)
    elif not attempt.is_by_voice and singer in (None, attempt.singer):
        raise RefusedError(f"Yes, I have that as {side.name}'s.")
    note_name(draft, attempt, singer)


def note_name(draft: Draft, attempt: Attempt, singer: str | None) -> None:
    """The latest word counts. It names nobody if it is only a team's name, or if two were singing."""
    named = [each for each in draft.game.named if each.attempt != attempt.id]
    is_one_voice = attempt.ruling.reason != "no_voice" and not attempt.is_shared
    draft.change(named=(*named, *([Named(attempt.id, singer)] if singer and is_one_voice else [])))
    if any(each.id == attempt.id for each in draft.game.shown_attempts):
        draft.change_attempt(attempt.id, singer=singer, is_by_voice=False)


def give_to(draft: Draft, attempt: Attempt, side: str) -> None:
    game = draft.game
    is_asked = isinstance(game.phase, Naming)
    if side in game.contest_of(attempt.id).singers:
        stands = attempt.as_ruled if attempt.fell_by_voice else attempt.stands
        draft.change_attempt(attempt.id, side=side, stands=stands, fell_by_voice=False)
        if not is_asked:
            draft.tell("news", f"That was {side}.")
    elif is_asked or game.question or attempt.is_by_voice:
        draft.change_attempt(attempt.id, side=side, stands=False)
        if is_asked or game.question:
            draft.change(due_s=None)
        draft.tell("news", f"{side} cannot score now, so it does not count.", attempt=attempt.id)
    else:
        raise RefusedError(f"{side} could not score then. To dispute the song, challenge it.")
    settle(draft)


def attempt_to_name(game: Game) -> Attempt | None:
    """The last that stands, or that would if the judge had not taken it for the Tunesmith's."""
    for contest in reversed(game.contests):
        fallen = (each for each in reversed(contest.attempts) if each.fell_by_voice)
        if attempt := contest.standing or next(fallen, None):
            return attempt
    return None


def awaits_its_singer(game: Game, attempt: int) -> bool:
    asked = game.contest.standing if isinstance(game.phase, Naming) else game.question
    is_open = asked is not None and asked.id == attempt and asked.side is None and not asked.is_shared
    return is_open and not game.dispute


def recognise(draft: Draft, move: Recognise) -> None:
    if not awaits_its_singer(draft.game, move.attempt):
        return  # the table was quicker
    contest = draft.game.contest
    assert contest.standing
    attempt = contest.standing.by_voice(draft.side_called(move.singer).name, move.singer, contest.singers)
    draft.change_contest(
        attempts=tuple(attempt if each.id == attempt.id else each for each in contest.attempts)
    )
    if attempt.fell_by_voice:
        draft.change(due_s=None)
    tell_of_voice(draft, attempt)
    settle(draft)
