"""Lays out a new game."""

import secrets
from collections.abc import Sequence

from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from judge.games.songs._moves import Setup


def new_game(
    sides: Sequence[Side],
    rules: HouseRules,
    *,
    seed: int | None = None,
    cards: bool = True,
    opening_roll: bool = False,
    attended: bool = True,
    practice: bool = False,
) -> Setup:
    cards = cards and rules.cards
    return Setup(
        sides=tuple(sides),
        seed=secrets.randbits(32) if seed is None else seed,
        rules=rules,
        board=Board.laid_out(len(sides), rules.board_steps, cards=cards),
        deck=deck() if cards else (),
        opening_roll=opening_roll,
        attended=attended,
        practice=practice,
    )
