"""Reads CSV and TSV as spreadsheets and scripts write them, a row at a time."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lyric_corpus.importing._fields import find_fields
from lyric_corpus.importing._limits import MOST_RECORD_CHARACTERS
from lyric_corpus.importing._skipped import Skipped

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'\s*"?sep=([^\w\n"])', re.IGNORECASE)  # Excel's own first line
_QUOTATION = re.compile(r'(?<!\w)"(?=\S)[^"]*+(?<=\S)"(?!\w)')
_CODE_FENCE = ["```"]  # ends a table that was pasted from a chat or a web page
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 40

CountKnown = Callable[[tuple[str, ...]], int]  # how many of the wanted columns a row names


class Header(NamedTuple):
    names: tuple[str, ...]
    delimiter: str
    row: int  # counted from 1, as in a spreadsheet
    line: int  # the one that it ends on
    is_packed: bool  # no space follows a delimiter, which tells a program's table from verse with commas


class Row(NamedTuple):
    cells: list[str]
    number: int
    line: int  # the one that it starts on

    def where(self, file: str) -> str:
        if self.number == self.line:
            return f"Line {self.line} of {file}"
        return f"Row {self.number} (line {self.line}) of {file}"


def _count_song_fields(names: tuple[str, ...]) -> int:
    fields = find_fields(names)
    return sum(map(bool, (fields.title, fields.artist, fields.lyrics)))


def find_header(
    opening: str, *, is_named_table: bool, count_known: CountKnown = _count_song_fields
) -> Header | None:
    """None if the text is no table. Titles and notes may stand above the header."""
    declared = _DECLARED_DELIMITER.match(opening)
    lines = io.StringIO(opening[:_SAMPLE_CHARACTERS]).readlines()
    is_expected = is_named_table or bool(declared)
    candidates = [
        (evidence, -header.row, len(header.names), header)
        for delimiter in (declared[1] if declared else _DELIMITERS)
        for evidence, header in _possible_headers(lines, delimiter, is_expected, count_known)
    ]
    if not candidates:
        return None
    header = max(candidates)[-1]
    return header._replace(row=header.row - 1) if declared else header  # Excel does not show that line


def _possible_headers(
    lines: list[str], delimiter: str, is_expected: bool, count_known: CountKnown
) -> Iterator[tuple[int, Header]]:
    """Each with the number of wanted columns that it names."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[Header] = []
    with suppress(csv.Error):  # the rows before it are sample enough
        for number, cells in enumerate(islice(reader, _SAMPLE_ROWS), start=1):
            if any(map(str.strip, cells)):
                is_packed = f"{delimiter} " not in lines[reader.line_num - 1]
                rows.append(Header(tuple(cells), delimiter, number, reader.line_num, is_packed))
    for place, row in enumerate(rows):
        is_sheet_heading = (
            len(row.names) == 2 and row.names[0].endswith(":") and not row.names[1].endswith(":")
        )
        if is_sheet_heading or sum(bool(name.strip()) for name in row.names) < 2:
            continue
        evidence = count_known(row.names)
        widths = [len(below.names) for below in rows[place + 1 :]]
        is_even = widths.count(len(row.names)) >= max(len(widths) - 1, 1)  # the last may be cut
        if evidence >= 2:
            is_header = is_expected or row.is_packed or is_even
        else:
            is_first_wide_row = all(len(above.names) < len(row.names) for above in rows[:place])
            is_header = is_even and row.is_packed and is_first_wide_row and (is_expected or evidence > 0)
        if is_header:
            yield evidence, row


def read_rows(lines: Iterable[str], header: Header, where: str, *, needed: int) -> Iterator[Row | Skipped]:
    """The rows below the header. A row may leave off its last cells, but must have the first `needed`."""
    width = len(header.names)
    for (cells, number, line), fault in split_rows(lines, header, "song"):
        if not fault and (len(cells) < needed or any(map(str.strip, cells[width:]))):
            fault = wrong_width(len(cells), width)
        row = Row(cells + [""] * (width - len(cells)), number, line)
        yield Skipped(row.where(where), fault, is_fault=True) if fault else row


def split_rows(lines: Iterable[str], header: Header, subject: str) -> Iterator[tuple[Row, str]]:
    """The rows that hold something, with as many cells as were written, and each one's fault if any."""
    for number, (line, cells, fault) in enumerate(_Splitter(lines, header, subject), start=header.row + 1):
        # Files that were joined repeat their header.
        if fault or (any(map(str.strip, cells)) and tuple(cells) != header.names and cells != _CODE_FENCE):
            yield Row(cells, number, line), fault


def wrong_width(cells: int, width: int) -> str:
    return (
        f"has {cells} cell{'s' * (cells > 1)} where the header has {width}. "
        "Put quotation marks around any cell that holds a separator or a line break"
    )


class _Splitter:
    """Gives each row's first line number, and its cells or its fault. After a fault it finds the next row."""

    def __init__(self, lines: Iterable[str], header: Header, subject: str) -> None:
        self._header = header
        self._subject = subject  # what a row holds, for messages
        self._unread = islice(lines, header.line, None)
        self._put_back: deque[str] = deque()
        self._row: list[str] = []  # the lines of the row in hand
        self._line = header.line + 1  # the number of its first
        self._put_back_until = 0
        delimiter = re.escape(header.delimiter)
        self._space_after_quote = re.compile(rf'(?<=[^\s"]") +(?={delimiter}|$)')
        self._between_cells = re.compile(rf"{delimiter}\S" if header.is_packed else delimiter)
        self._end_of_cell = re.compile(rf'(?:[^"]|"")*+(?<!{delimiter})"(?:{delimiter}|$)')

    def __iter__(self) -> Iterator[tuple[int, list[str], str]]:
        while True:
            reader = csv.reader(
                self._feed(), delimiter=self._header.delimiter, skipinitialspace=True, strict=True
            )
            try:
                for cells in reader:
                    yield self._line, cells, ""
                    self._end_row()
                return
            except csv.Error as error:
                yield self._line, *_rescued(self._row[0], self._header, error, self._subject)
                self._find_next_row()

    def _feed(self) -> Iterator[str]:
        row, put_back, size = self._row, self._put_back, 0
        while (text := put_back.popleft() if put_back else next(self._unread, None)) is not None:
            size = len(text) + (size if row else 0)
            row.append(text)
            if size > MOST_RECORD_CHARACTERS:
                raise csv.Error("over the limit")
            yield self._space_after_quote.sub("", text) if '" ' in text else text

    def _end_row(self) -> None:
        self._line += len(self._row)
        self._row.clear()

    def _find_next_row(self) -> None:
        # An unclosed quotation mark swallows the start of the next row, so the lines are read again.
        # That happens once at most, which keeps the time linear.
        if self._line >= self._put_back_until:
            self._put_back_until = self._line + len(self._row)
            self._put_back.extendleft(reversed(self._row[1:]))
            del self._row[1:]
        self._end_row()
        while (text := self._put_back.popleft() if self._put_back else next(self._unread, None)) is not None:
            if self._between_cells.search(text) and not self._end_of_cell.match(text):
                self._put_back.appendleft(text)
                return
            self._line += 1  # what is left of the broken cell


def _rescued(first_line: str, header: Header, error: csv.Error, subject: str) -> tuple[list[str], str]:
    if "limit" in str(error):
        return [], f"is too long for one {subject}, or has a quotation mark that is never closed"
    # Scripts that quote nothing write cells such as: "Hello" she said
    cells = first_line.rstrip("\n").split(header.delimiter)
    if len(cells) == len(header.names) and not any('"' in _QUOTATION.sub("", cell) for cell in cells):
        return cells, ""
    return [], 'is cut short or has a stray quotation mark. Close each quoted cell, and write "" inside one'
