"""Reads an Excel workbook by what its cells store, not by what they show."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import chain, islice, repeat
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from qwen_assistant.errors import one_line
from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.sources.cells.grid import CellGrid, MergedRange, NumberedRow, hidden_notes, stored_number
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.limits import MAX_WORKBOOK_BYTES, require_within
from qwen_assistant.ingest.sources.sheets import SourceSheet, copy_sheets
from qwen_assistant.ingest.sources.workbook_details import (
    DATE_FORMAT,
    SheetDetails,
    XlsDetailsReader,
    XlsxDetailsReader,
)

# All that a spreadsheet itself keeps. Beyond them is the noise of binary fractions.
_SIGNIFICANT_DIGITS = 15
_LITERALS = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')


def copy_workbook(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    require_within(path.stat().st_size, MAX_WORKBOOK_BYTES, "bytes", path, "Save its sheets as CSV.")
    try:
        with path.open("rb") as file:
            is_zipped = file.read(2) == b"PK"
        details = XlsxDetailsReader(path) if is_zipped else XlsDetailsReader(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            return copy_sheets(path, list(_sheets(book, details)), destination)
    except PasswordError:
        raise SourceError(f"{path} is protected by a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError) as error:
        raise SourceError(f"{path} is damaged, or is not an Excel workbook: {one_line(error, limit=100)}") from None


def _sheets(book: CalamineWorkbook, details: XlsxDetailsReader | XlsDetailsReader) -> Iterator[SourceSheet]:
    @cache
    def load(name: str) -> tuple[SheetDetails, list[MergedRange], CalamineSheet]:
        # First, since it refuses a sheet that is too large to load.
        found = details.of_sheet(name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = [
            MergedRange(top + 1, left, bottom + 1, right)
            for (top, left), (bottom, right) in sheet.merged_cell_ranges or []
        ]
        return found, merges, sheet

    def grid(name: str, label: str) -> CellGrid:
        found, merges, sheet = load(name)
        return CellGrid(
            label,
            _rows(sheet, found, details.epoch),
            merges,
            epoch=details.epoch,
            notes=hidden_notes(found.hidden_rows, found.hidden_columns),
        )

    for entry in book.sheets_metadata:
        if entry.typ == SheetTypeEnum.WorkSheet:
            yield SourceSheet(entry.name, partial(grid, entry.name), entry.visible != SheetVisibleEnum.Visible)


def _rows(sheet: CalamineSheet, details: SheetDetails, epoch: date) -> Iterator[NumberedRow]:
    # The rows come from the sheet's first, but the columns only from the first that is used.
    left = [""] * (sheet.start[1] if sheet.start else 0)
    rows = chain(sheet.iter_rows() if sheet.start else (), repeat([]))
    for index, values in enumerate(islice(rows, max(details.height, sheet.end[0] + 1 if sheet.end else 0))):
        values = left + values
        cells = [value if isinstance(value, str) else _text(value) for value in values]
        cells += [""] * (details.width - len(cells))
        for position, code in details.formats.get(index, {}).items():
            value = values[position] if position < len(values) else None
            if isinstance(value, int | float) and not isinstance(value, bool):
                cells[position] = _formatted(value, code, epoch)
        for position, text in details.texts.get(index, {}).items():
            cells[position] = text
        yield index + 1, cells


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return stored_number(_exact(value))
    if isinstance(value, datetime):
        # Times are fractions of a day, and seldom fall on the second.
        return (value + timedelta(microseconds=500)).isoformat(" ", "milliseconds").removesuffix(".000")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value < timedelta() else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.isoformat("seconds") if isinstance(value, time) else str(value)


def _exact(value: float) -> Decimal:
    if abs(value) < 2**53 and value == int(value):
        return Decimal(int(value))
    return Decimal(f"{value:.{_SIGNIFICANT_DIGITS}g}")


def _formatted(value: float, code: str, epoch: date) -> str:
    """As a CSV file would have it, but unrounded."""
    if code == DATE_FORMAT and 0 < value < 1_000_000:
        return _text(datetime.combine(epoch, time()) + timedelta(days=value))
    power, width, unit = _meaning_of(code)
    text = stored_number(_exact(value).scaleb(power))
    return (text.zfill(width) if text.isdigit() else text) + unit


@lru_cache(maxsize=256)
def _meaning_of(code: str) -> tuple[int, int, str]:
    """The power of ten that the format multiplies by, the width that it pads to with zeros, and its unit."""
    # _€ only leaves room for the sign.
    positive = re.sub("_.", "", code.split(";")[0])
    if "%" in _LITERALS.sub("", positive):
        return 2, 0, "%"
    if re.fullmatch("00+", positive):
        return 0, len(positive), ""
    # [$-804] is a locale, and [$€-407] a currency with one. With 万, the unit is of another size.
    unit = re.search(r'%|[¥￥€£]|(?<![A-Z])\$|(?<=")元', positive.replace("[$", "["))
    return 0, 0, unit[0] if unit and not re.search("[万亿]", positive) else ""
