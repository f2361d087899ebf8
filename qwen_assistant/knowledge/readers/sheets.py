"""Excel and CSV files."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from qwen_assistant.knowledge.blocks import ENCRYPTED, Block, Heading, Unreadable
from qwen_assistant.knowledge.readers.decoding import decode
from qwen_assistant.knowledge.readers.office import require_openable
from qwen_assistant.knowledge.readers.tables import table_blocks

MAX_ROWS = 10_000
_UNNAMED_SHEET = re.compile(r"(?:sheet|工作表) ?\d*", re.IGNORECASE)
_SAMPLE_CHARACTERS = 20_000


def read_csv(content: bytes) -> Iterator[Block]:
    text = decode(content)
    if declared := re.match(r"sep=(.)\n", text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else max(",\t;|", key=lambda mark: _regularity(text, mark))
    rows = list(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True))
    _require_few(len(rows))
    return table_blocks(rows)


def _regularity(text: str, delimiter: str) -> int:
    """How many rows it splits into the same number of cells. csv.Sniffer is misled by titles and by prose."""
    rows = csv.reader(StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=delimiter)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def read_workbook(content: bytes) -> Iterator[Block]:
    require_openable(content)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    except PasswordError:
        raise Unreadable(ENCRYPTED) from None
    for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        _require_few(sheet.height)
        cells: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        for row, column in _percentages(content, name, cells):
            cells[row][column] = f"{_shown(cells[row][column] * 100)}%"
        rows = [[_shown(value) for value in row] for row in cells]
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            for covered in rows[top : bottom + 1]:
                covered[left : right + 1] = rows[top][left : left + 1] * len(covered[left : right + 1])
        if blocks := list(table_blocks(rows)):
            yield Heading("" if _UNNAMED_SHEET.fullmatch(name) else name, 1)
            yield from blocks


def _require_few(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Unreadable(f"it has more than the limit of {MAX_ROWS:,} rows; import it as a table instead.")


def _percentages(content: bytes, sheet: str, cells: list[list[Any]]) -> Iterator[tuple[int, int]]:
    """Where a sheet shows 0.15 as 15%. Calamine gives no formats, so an .xlsx with fractions is read again."""
    numbers = {(r, c): v for r, row in enumerate(cells) for c, v in enumerate(row) if isinstance(v, float)}
    if b"xl/workbook.xml" not in content or all(value.is_integer() for value in numbers.values()):
        return
    from openpyxl import load_workbook

    page = load_workbook(BytesIO(content), read_only=True, data_only=True)[sheet]
    for r, row in enumerate(page.iter_rows(max_row=len(cells), max_col=len(cells[0]))):
        formats = (re.sub(r'"[^"]*"|\\.', "", cell.number_format or "") for cell in row)
        yield from ((r, c) for c, written in enumerate(formats) if "%" in written and (r, c) in numbers)


def _shown(value: object) -> str:
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides the error of binary fractions.
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime | time):
        return str(value).removesuffix(":00")
    return str(value)
