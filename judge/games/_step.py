"""The frame of either game's step: what may be done in a pause, in a dispute and in play."""

from collections.abc import Callable
from typing import Any, TypeVar

from judge.games import _moves as moves
from judge.games._draft import BaseDraft
from judge.games._refusal import RefusedError

_Draft = TypeVar("_Draft", bound=BaseDraft[Any])


def make(
    draft: _Draft,
    move: moves.Move,
    at_any_time: Callable[[_Draft, moves.Move], bool],
    in_dispute: Callable[[_Draft, moves.Move], None],
    in_play: Callable[[_Draft, moves.Move], None],
) -> None:
    """`at_any_time` returns whether the move was one of its own."""
    game = draft.game
    draft.change(now_s=max(game.now_s, move.at_s))
    match move:
        case moves.Reopen(attended):
            _reopen(draft, game.now_s, attended=attended)
        case moves.ChangeRules(rules):
            draft.change(rules=rules)
        case moves.Pause():
            if game.is_paused:
                raise RefusedError("The game is paused already.")
            draft.change(is_paused=True, held_s=game.stopped_s(draft.game.now_s))
            draft.tell("news", "Paused.")
        case moves.Resume():
            if not game.is_paused:
                raise RefusedError("The game is not paused.")
            _resume(draft)
        case _ if not at_any_time(draft, move):
            if game.is_paused:
                raise RefusedError("The game is paused. Resume it first.")
            (in_dispute if game.dispute else in_play)(draft, move)


def _resume(draft: BaseDraft[Any]) -> None:
    draft.change(is_paused=False)
    if not draft.game.dispute:
        draft.release_clocks(draft.game.held_s)
    draft.tell("news", "Play on!")


def _reopen(draft: BaseDraft[Any], saved_s: float, *, attended: bool) -> None:
    draft.change(attended=attended)
    draft.ask_again()
    if draft.game.is_paused and not attended:
        _resume(draft)
    elif not draft.game.is_held:
        draft.restart_clocks(saved_s)
