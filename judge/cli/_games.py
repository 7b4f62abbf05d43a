"""The game that the flags of play and replay ask for, and what is said where it cannot be had."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from judge._errors import InputError
from judge.games._house_rules import HouseRules
from judge.games._sides import Seats, Side, parse_sides
from judge.games.chips._deck import Chip
from judge.table._deck_file import read_deck
from judge.table._either_game import Setup
from judge.table._kinds import CHIPS, KINDS, SONGS, Kind, begin, kind_called, kind_of
from judge.table._new_game import new_game

_SIGNS_OF_PLAY = {"songs": "says “The trigger word is …”", "chips": "says “Judge, go”, or a clue or a guess"}
_ANY_SEATS = Seats(
    min(kind.seats.fewest for kind in KINDS), max(kind.seats.most for kind in KINDS), *SONGS.seats[2:]
)


@dataclass(frozen=True)
class Asked:
    game: Kind | None
    sides: tuple[Side, ...] | None
    seed: int | None
    no_cards: bool
    deck: tuple[Chip, ...] | None

    @classmethod
    def read(
        cls,
        game: str | None,
        players: str | None,
        seed: int | None,
        deck: Path | None,
        *,
        no_cards: bool,
        is_saved: bool,
    ) -> Self:
        """A game that is saved already knows which it is. Nothing here waits for a model."""
        named = None if game is None else kind_called(game)
        kind = named or (None if is_saved else SONGS)
        if deck and kind is SONGS:
            raise InputError("--deck is for the chip game. Give --game chips, or leave --deck out.")
        if no_cards and kind is CHIPS:
            raise InputError("The chip game has no cards. Leave --no-cards out.")
        chips = read_deck(deck) if deck else None
        if players is None:
            return cls(named, None, seed, no_cards, chips)
        sides = sides_for(kind, players) if kind else parse_sides(players, _ANY_SEATS)
        return cls(named, sides, seed, no_cards, chips)

    @property
    def kind(self) -> Kind:
        """Of a new game."""
        return self.game or SONGS

    @property
    def example(self) -> str:
        """Of --players."""
        return "Reds=Ann+Bo,Blues=Cy+Di" if self.game is CHIPS else "Ann,Bo,Cy"

    def check_against(self, folder: Path, setup: Setup) -> None:
        kind, it = kind_of(setup), f"The game in {folder}"
        if self.game not in (None, kind):
            raise InputError(f"{it} is {kind.title}. Leave --game out.")
        if self.sides and self.sides != setup.sides:
            raise InputError(f"{it} was played by {','.join(map(str, setup.sides))}. Leave --players out.")
        if self.seed not in (None, setup.seed):
            raise InputError(f"{it} was played with seed {setup.seed}. Leave --seed out.")
        if self.no_cards and setup.deck:
            how = "was played with cards" if kind is SONGS else f"is {kind.title}, which has no cards"
            raise InputError(f"{it} {how}. Leave --no-cards out.")
        if self.deck not in (None, setup.deck):
            how = "was played with another deck, which it holds" if kind is CHIPS else f"is {kind.title}"
            raise InputError(f"{it} {how}. Leave --deck out.")


def sides_for(kind: Kind, players: str) -> tuple[Side, ...]:
    sides = parse_sides(players, kind.seats)
    begin(new_game(sides, HouseRules(), kind.name))  # the rules may ask more of a team than a seat
    return sides


def no_game_in(recording: Path | str, kind: Kind) -> InputError:
    return InputError(f"{recording} has no game in it: nobody {_SIGNS_OF_PLAY[kind.name]}.")
