"""Reads the chip game's decks: the built-in one, and those that users write in a spreadsheet."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import get_args

from judge._errors import InputError
from judge.games.chips._deck import COLOURS, Category, Chip
from judge.table._deck_items import check_length, plain, read_item
from judge.table._deck_rows import EXPORT_IT, Cells, DeckRow, deck_rows
from lyric_corpus._cleaning import clean_name
from lyric_corpus._textfile import MEGABYTE, TooLargeError, UnreadableTextError, read_bytes
from lyric_corpus.formats._parts import letters
from lyric_corpus.importing._fields import listed

MOST_MEGABYTES = 1  # twenty times the built-in deck
_MOST_POINTS = 5
_MOST_FAULTS_SHOWN = 5
_CATEGORIES: dict[str, Category] = {letters(name).removesuffix("s"): name for name in get_args(Category)}
_CATEGORIES |= {"sevenword": "7 Words", "mime": "Panto-Mime"}
_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,](\d*))?(?: ?(?:points?|pts?))?", re.IGNORECASE)
_NEEDLESS_DECIMALS = re.compile(r"^(\d+)[.,]0{1,2}$")


@cache
def built_in_deck() -> tuple[Chip, ...]:
    return deck_from_bytes((files(__package__) / "deck.csv").read_bytes(), "the built-in deck")


def read_deck(path: Path) -> tuple[Chip, ...]:
    """The chips in the order of their first rows. An `InputError` has a line for each bad row."""
    try:
        if path.suffix.lower() == ".numbers" and path.is_dir():
            raise UnreadableTextError(f"is a Numbers document. {EXPORT_IT}")
        data = read_bytes(path, MOST_MEGABYTES)
    except UnreadableTextError as error:
        raise InputError(clean_name(f"{path} {error}.")) from None
    return deck_from_bytes(data, str(path))


def deck_from_bytes(data: bytes, name: str) -> tuple[Chip, ...]:
    """As `read_deck`, for a file that was sent. Its name serves only in messages."""
    deck = _Deck()
    faults: list[str] = []
    try:
        if len(data) > MOST_MEGABYTES * MEGABYTE:
            raise TooLargeError(MOST_MEGABYTES)
        for row in deck_rows(data):
            try:
                deck.add(row)
            except UnreadableTextError as error:
                if len(faults) == _MOST_FAULTS_SHOWN:
                    faults.append("More rows are at fault below those.")
                    break
                line = f" (line {row.line})" if row.line != row.number else ""
                faults.append(f"Row {row.number}{line} of {name} {error}.")
        if not faults and not deck.chips:
            raise UnreadableTextError("has no chips. Write a row for each item below the header")
    except UnreadableTextError as error:
        faults.append(f"{name} {error}.")
    if faults:
        raise InputError("\n".join(map(clean_name, faults)))
    return tuple(deck.chips.values())


class _Deck:
    """An empty Chip cell means the chip above, and an empty Category or Points cell means the chip's own.

    That is how merged cells are saved.
    """

    def __init__(self) -> None:
        self.chips: dict[str, Chip] = {}
        self._first_rows: dict[str, int] = {}
        self._name_above = ""

    def add(self, row: DeckRow) -> None:
        if isinstance(row.cells, UnreadableTextError):
            raise row.cells
        name = self._name_above = _NEEDLESS_DECIMALS.sub(r"\1", plain(row.cells.chip)) or self._name_above
        if not name:
            raise UnreadableTextError("names no chip. Write a number or a name under Chip")
        check_length(name, "a chip's name")
        key = name.casefold()
        if key in self.chips:
            self._check_agrees(row.cells, self.chips[key], self._first_rows[key])
        else:
            self.chips[key] = Chip(name, _category(row.cells.category), _points(row.cells.points), ())
            self._first_rows[key] = row.number
        chip = self.chips[key]
        if len(chip.items) == len(COLOURS):
            raise UnreadableTextError(
                f"is one item too many for chip {listed([name])}, which holds {len(COLOURS)}, one for each "
                "colour. Give the row to another chip"
            )
        item = read_item(chip.category, row.cells.prompt, row.cells.answers)
        self.chips[key] = replace(chip, items=(*chip.items, item))

    @staticmethod
    def _check_agrees(cells: Cells, chip: Chip, first_row: int) -> None:
        category = _category(cells.category) if plain(cells.category) else chip.category
        points = _points(cells.points) if plain(cells.points) else chip.points
        for column, here, there in (("Category", category, chip.category), ("Points", points, chip.points)):
            if here != there:
                raise UnreadableTextError(
                    f"has {here} under {column} for chip {listed([chip.name])}, but row {first_row} has "
                    f"{there}. Make them agree, or give the row to another chip"
                )


def _category(cell: str) -> Category:
    if category := _CATEGORIES.get(letters(cell).removesuffix("s")):
        return category
    fault = f"has the unknown category {listed([plain(cell)])}" if plain(cell) else "has no category"
    raise UnreadableTextError(f"{fault}. Use one of {listed(get_args(Category))}")


def _points(cell: str) -> int:
    text = plain(cell)
    number = _NUMBER.fullmatch(text)
    if number and 1 <= int(number[1]) <= _MOST_POINTS and not (number[2] or "").strip("0"):
        return int(number[1])
    fault = f"has {listed([text])} under Points" if text else "has no points"
    cause = ", which is not a number" if text and not number else ""
    raise UnreadableTextError(f"{fault}{cause}. A chip is worth a whole number from 1 to {_MOST_POINTS}")
