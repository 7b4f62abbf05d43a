"""Finds the table in a deck's file, and gives each row's cells by column."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from judge.table._workbook import is_workbook, sheets_as_csv
from lyric_corpus._cleaning import clean_name
from lyric_corpus._textfile import NotTextError, UnreadableTextError, decoded
from lyric_corpus.formats._parts import letters
from lyric_corpus.importing._archives import ZIP_MARKS
from lyric_corpus.importing._csv import Header, find_header, split_rows, wrong_width
from lyric_corpus.importing._fields import listed

MOST_ROWS = 20_000
EXPORT_IT = "Export it as CSV or .xlsx: in Numbers, File > Export To; in other spreadsheets, File > Save As"

_COLUMNS = ("Chip", "Category", "Points", "Prompt", "Answers")
_HEADINGS = {letters(column): column for column in _COLUMNS} | {
    **dict.fromkeys(("chips", "chipno", "chipnumber", "chipname"), "Chip"),
    "categories": "Category",
    "point": "Points",
    "prompts": "Prompt",
    "answer": "Answers",
}
_FIRST_ROW = f"Start it with the row {','.join(_COLUMNS)}"
_OTHER_FORMATS = (*ZIP_MARKS, b"\xd0\xcf\x11\xe0", b"%PDF-")  # Numbers and OpenDocument; old or locked Excel
_MOST_LOOSE_COMMAS = 100  # in a row
_LIST_MARK = re.compile("[;/]")


class Cells(NamedTuple):
    chip: str
    category: str
    points: str
    prompt: str
    answers: str


class DeckRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    line: int  # as a text editor shows it
    cells: Cells | UnreadableTextError


def deck_rows(data: bytes) -> Iterator[DeckRow]:
    is_sheet = is_workbook(data)
    text = _deck_sheet(data) if is_sheet else _plain_text(data)
    header = _header(text)
    if header is None:
        raise UnreadableTextError(f"has no row that names its columns. {_FIRST_ROW}")
    layout = _Layout(header)
    lines = list(layout.lines(text))
    for row, fault in split_rows(lines, header, "item"):
        cells: Cells | UnreadableTextError
        try:
            if fault:
                raise UnreadableTextError(fault)
            if _is_comment(row.cells):
                continue
            cells = layout.cells(row.cells, lines[row.line - 1])
        except UnreadableTextError as error:
            cells = error
        yield DeckRow(row.number, row.number if is_sheet else row.line, cells)


def _plain_text(data: bytes) -> str:
    if data.startswith(b"{\\rtf"):
        raise UnreadableTextError(
            "is rich text. Save it as plain text: in TextEdit, Format > Make Plain Text"
        )
    if not data.startswith(_OTHER_FORMATS):
        with suppress(NotTextError):
            text = decoded(data)
            if text.rstrip(",;\t\n ").count("\n") >= MOST_ROWS:
                raise UnreadableTextError(f"is over the limit of {MOST_ROWS:,} rows. Delete some")
            return "\n".join(text.split("\n", MOST_ROWS)[:MOST_ROWS])  # only empty rows are left out
    raise UnreadableTextError(f"is neither CSV nor an Excel workbook that can be read. {EXPORT_IT}")


def _deck_sheet(data: bytes) -> str:
    decks = {name: text for name, text in sheets_as_csv(data, MOST_ROWS).items() if _header(text)}
    if len(decks) > 1:
        raise UnreadableTextError(
            f"has a deck on each of the sheets {listed(list(decks))}. Put the chips on one, or hide the rest"
        )
    return next(iter(decks.values()), "")


def _header(text: str) -> Header | None:
    header = find_header(text, is_named_table=True, count_known=_count_columns)
    return header if header and _count_columns(header.names) else None


def _count_columns(names: tuple[str, ...]) -> int:
    return len(set(map(_column, names)) - {None})


def _column(heading: str) -> str | None:
    return _HEADINGS.get(letters(heading.partition("(")[0]))  # as in "Points (1 to 5)"


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") and not any(cell.strip().isdigit() for cell in cells[1:])


class _Layout:
    """Where the header puts each column. It mends rows that were typed without quotation marks."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._width = len(header.names)
        columns = [_column(name) for name in header.names]
        if missing := [column for column in _COLUMNS if column not in columns]:
            raise UnreadableTextError(
                f"has no {' or '.join(missing)} column: its header, row {header.row}, holds "
                f"{listed([clean_name(name) for name in header.names if name.strip()])}. "
                f"A deck needs {listed(_COLUMNS)}"
            )
        if doubled := [column for column in _COLUMNS if columns.count(column) > 1]:
            raise UnreadableTextError(
                f"has more than one {doubled[0]} column in its header, row {header.row}. Keep one"
            )
        self._places = [columns.index(column) for column in _COLUMNS]
        *_, self._prompt, self._answers = self._places
        self._last_named = max(place for place, name in enumerate(header.names) if name.strip())
        gap = re.escape(header.delimiter)
        self._curly_cell = re.compile(rf"(^|{gap}) *+[“”„]([^“”„]*+)[“”] *+(?={gap}|$)")

    def lines(self, text: str) -> Iterator[str]:
        """Some editors curl the quotation marks that were typed around a cell."""
        is_in_cell = False
        for line in io.StringIO(text):
            yield line if is_in_cell or '"' in line else self._curly_cell.sub(r'\1"\2"', line)
            is_in_cell ^= line.count('"') % 2 == 1

    def cells(self, written: list[str], line: str) -> Cells:
        cells = written
        if self._header.delimiter == ";":
            cells = self._with_answers_joined(written)
        elif self._header.delimiter == ",":
            cells = self._with_phrases_joined(written, line)
        if any(map(str.strip, cells[self._width :])):
            raise UnreadableTextError(wrong_width(len(written), self._width))
        if self._answers == self._last_named and any(map(str.strip, cells[self._answers + 1 :])):
            raise UnreadableTextError(
                "has text to the right of Answers. Put all the answers in one cell, with ; between them, "
                'or give that column a heading such as "Notes"'
            )
        return Cells(*(cells[place] if place < len(cells) else "" for place in self._places))

    def _with_answers_joined(self, cells: list[str]) -> list[str]:
        """Where semicolons divide the cells too, any that are left over are those between answers."""
        if len(cells) <= self._width:
            return cells
        end = self._answers + len(cells) - self._width + 1
        if self._answers == self._last_named:
            end = len(cells)
        return [*cells[: self._answers], ";".join(cells[self._answers : end]), *cells[end:]]

    def _with_phrases_joined(self, cells: list[str], line: str) -> list[str]:
        """Where no space follows the commas between cells, a comma with one belongs to a phrase."""
        if ", " not in line or not 0 <= len(cells) - self._width <= _MOST_LOOSE_COMMAS:
            return cells
        try:
            pieces = next(csv.reader([line]))  # with their spaces
        except csv.Error:
            return cells
        if len(pieces) != len(cells):
            return cells
        joined: list[str] = []
        for piece in pieces:
            place = len(joined) - 1
            is_spaced = bool(joined and piece.startswith(" ") and piece.strip())
            if is_spaced and place not in (self._prompt, self._answers):
                return cells  # this writer puts spaces between cells
            if is_spaced and (place == self._answers or not _LIST_MARK.search(piece)):
                joined[-1] += f",{piece}"
            else:
                joined.append(piece)
        if len(cells) > self._width:
            return joined
        if len(joined) < len(cells) and self._prompt + 1 == self._answers == len(joined):
            raise UnreadableTextError(
                "has a comma and a space that could be part of the prompt, or come before its answer. "
                "Put quotation marks around the prompt, or remove the space before the answer"
            )
        return cells
