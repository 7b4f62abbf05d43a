"""The dice: the opening roll, moving forward and moving back."""

from collections.abc import Sequence
from dataclasses import replace

from judge.games._chance import FACES, dice
from judge.games._refusal import RefusedError
from judge.games._sides import listed
from judge.games.songs._card_play import draw_card
from judge.games.songs._draft import Draft
from judge.games.songs._state import Rolling
from judge.games.songs._turns import begin_turn, end_round


def roll_to_start(draft: Draft, among: Sequence[str]) -> None:
    call_for_roll(draft, Rolling(among[0], "opening", still_to_roll=tuple(among[1:])))


def call_for_roll(draft: Draft, rolling: Rolling) -> None:
    if draft.game.rules.real_dice:
        draft.wait_for(rolling)
        draft.tell("news", f"{rolling.side}, roll {'both dice' if rolling.count > 1 else 'one die'}.")
    else:
        roll(draft, rolling, None)


def roll(draft: Draft, rolling: Rolling, total: int | None) -> None:
    """Without a total, the judge rolls."""
    game, side = draft.game, rolling.side
    faces = dice(game.setup.seed, game.rolls, rolling.count) if total is None else ()
    if total is None:
        total = sum(faces)
    elif not rolling.count <= total <= rolling.count * FACES:
        raise RefusedError(f"The total must be from {rolling.count} to {rolling.count * FACES}.")
    draft.change(rolls=game.rolls + 1)
    doubled = ", and it counts twice" if rolling.factor > 1 else ""
    draft.tell("rolled", f"{side} rolls {total}{doubled}.", side=side, dice=faces)
    if rolling.purpose == "opening":
        _go_on_opening(draft, replace(rolling, totals=(*rolling.totals, (side, total))))
        return
    draft.move(side, total * rolling.factor * (1 if rolling.purpose == "forward" else -1))
    is_on_clef = draft.game.pawn(side).position in game.setup.board.clefs
    if rolling.purpose == "forward" and is_on_clef and game.rules.cards:
        draw_card(draft, side)
    else:
        end_round(draft)


def _go_on_opening(draft: Draft, rolling: Rolling) -> None:
    if waiting := rolling.still_to_roll:
        call_for_roll(draft, replace(rolling, side=waiting[0], still_to_roll=waiting[1:]))
        return
    highest = max(total for _, total in rolling.totals)
    best = [side for side, total in rolling.totals if total == highest]
    if len(best) == 1:
        begin_turn(draft, best[0])
    else:
        draft.tell("news", f"{listed(best)} are tied, and roll again.")
        roll_to_start(draft, best)
