"""Sides that join late, or leave."""

from judge._errors import InputError
from judge.games._refusal import RefusedError
from judge.games._sides import FEWEST_SIDES, Side, check_sides
from judge.games.songs._board import START
from judge.games.songs._draft import Draft
from judge.games.songs._state import Calling, Pawn
from judge.games.songs._turns import end_round


def join(draft: Draft, side: Side) -> None:
    game = draft.game
    try:
        check_sides([*(pawn.side for pawn in game.playing), side])
    except InputError as error:
        raise RefusedError(str(error)) from None
    if any(pawn.name == side.name for pawn in game.pawns):
        _check_between_rounds(draft)
        draft.change_pawn(side.name, side=side, has_left=False, sitting_out=False)
        draft.change(contests=())
        draft.move(side.name, START - game.pawn(side.name).position)
    else:
        draft.change(pawns=(*game.pawns, Pawn(side)))
    draft.tell("news", f"{side.name} joins, at Start.", side=side.name)


def leave(draft: Draft, name: str) -> None:
    game = draft.game
    _check_between_rounds(draft)
    if len(game.playing) <= FEWEST_SIDES:
        raise RefusedError(
            f"The game needs {FEWEST_SIDES} sides. End it instead, and the side in front wins."
        )
    draft.change_pawn(name, has_left=True, kept=())
    draft.change(contests=())  # a dispute could otherwise hand the dice to an empty chair
    draft.tell("news", f"{name} leaves the game.", side=name)
    if name == game.tunesmith or (game.stage != "round" and name in game.leaders):
        draft.change(challenge_earned=game.stage != "round")
        end_round(draft)
    if draft.game.tunesmith == name:  # the next Challenger is still to be picked
        draft.change(tunesmith=draft.game.after(name)[0].name)


def _check_between_rounds(draft: Draft) -> None:
    if draft.game.dispute or not isinstance(draft.game.phase, Calling):
        raise RefusedError("Finish this round first.")
