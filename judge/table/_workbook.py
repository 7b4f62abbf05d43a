"""Reads the sheets of an Excel workbook as CSV text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing

from lyric_corpus._textfile import MEGABYTE, UnreadableTextError

_MOST_UNPACKED_MEGABYTES = 10
_MOST_SHEETS = 20
_COLUMNS_READ = 52  # A to AZ
_WORKBOOK_PART = b"xl/workbook.xml"  # a zip file lists its members' names in plain text
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack with no bound on memory


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK") and _WORKBOOK_PART in data


def sheets_as_csv(data: bytes, most_rows: int) -> dict[str, str]:
    """Each visible sheet by its name. A formula gives its saved value."""
    import openpyxl  # slow to import, and seldom needed

    try:
        _check_size(data)
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and other parts that it leaves out
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(sheets) > _MOST_SHEETS:
                raise UnreadableTextError(f"is over the limit of {_MOST_SHEETS} sheets. Export one as CSV")
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs state them wrongly
            return {
                sheet.title: _as_csv(sheet.iter_rows(max_col=_COLUMNS_READ, values_only=True), most_rows)
                for sheet in sheets
            }
    except UnreadableTextError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise UnreadableTextError("is a workbook that is cut short or damaged. Save it again") from error


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if any(part.compress_type not in _SAFE_METHODS for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > _MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise _too_large()


def _too_large() -> UnreadableTextError:
    return UnreadableTextError(
        f"unpacks to over the limit of {_MOST_UNPACKED_MEGABYTES} MB. Export the one sheet as CSV"
    )


def _as_csv(rows: Iterable[tuple[object, ...]], most_rows: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for number, values in enumerate(rows, start=1):
        if number > most_rows:
            raise UnreadableTextError(f"is over the limit of {most_rows:,} rows. Delete some")
        writer.writerow(values if any(value is not None for value in values) else ())
        if text.tell() > _MOST_UNPACKED_MEGABYTES * MEGABYTE:  # many cells can share one long text
            raise _too_large()
    return text.getvalue()
