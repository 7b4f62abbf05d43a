"""What play and replay say of a game that cannot be had as it was asked for."""

from pathlib import Path

from judge._errors import InputError
from judge.games._sides import Side
from judge.games.songs._moves import Setup


def no_game_in(recording: Path | str) -> InputError:
    return InputError(f"{recording} has no game in it: nobody says “The trigger word is …”.")


def check_same_game(
    folder: Path, setup: Setup, sides: tuple[Side, ...] | None, seed: int | None, *, no_cards: bool
) -> None:
    if sides and sides != setup.sides:
        played = ",".join(map(str, setup.sides))
        raise InputError(f"The game in {folder} was played by {played}. Leave --players out.")
    if seed not in (None, setup.seed):
        raise InputError(f"The game in {folder} was played with seed {setup.seed}. Leave --seed out.")
    if no_cards and setup.deck:
        raise InputError(f"The game in {folder} was played with cards. Leave --no-cards out.")
