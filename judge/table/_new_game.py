"""Lays out a new game."""

import secrets
from collections.abc import Sequence

from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.games.chips._deck import Chip
from judge.games.chips._moves import Timers
from judge.games.songs import _cards
from judge.games.songs._board import Board
from judge.table._deck_file import built_in_deck
from judge.table._either_game import ChipSetup, GameName, Setup, SongSetup


def new_game(
    sides: Sequence[Side],
    rules: HouseRules,
    game: GameName = "songs",
    *,
    seed: int | None = None,
    attended: bool = True,
    cards: bool = True,
    opening_roll: bool = False,
    practice: bool = False,
    timers: Timers | None = None,
    deck: tuple[Chip, ...] | None = None,
) -> Setup:
    """`cards`, `opening_roll` and `practice` are the song game's, and the last two the chip game's."""
    seed = secrets.randbits(32) if seed is None else seed
    if game == "chips":
        deck, timers = deck or built_in_deck(), timers or Timers()
        return ChipSetup(
            sides=tuple(sides), seed=seed, rules=rules, deck=deck, timers=timers, attended=attended
        )
    cards = cards and rules.cards
    return SongSetup(
        sides=tuple(sides),
        seed=seed,
        rules=rules,
        board=Board.laid_out(len(sides), rules.board_steps, cards=cards),
        deck=_cards.deck() if cards else (),
        opening_roll=opening_roll,
        attended=attended,
        practice=practice,
    )
