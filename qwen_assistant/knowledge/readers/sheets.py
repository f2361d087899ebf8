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

from qwen_assistant.knowledge.blocks import ENCRYPTED, Block, HeadingBlock, UnreadableDocument
from qwen_assistant.knowledge.readers.decoding import decode
from qwen_assistant.knowledge.readers.ods import is_ods, ods_merges
from qwen_assistant.knowledge.readers.office import require_openable
from qwen_assistant.knowledge.readers.percentages import percent_cells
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
        raise UnreadableDocument(ENCRYPTED) from None
    for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods(content))
        _require_few(sheet.height)
        cells: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        for row, column in _percentages(content, name, cells):
            cells[row][column] = f"{_shown(cells[row][column] * 100)}%"
        rows = [[_shown(value) for value in row] for row in cells]
        width = max(map(len, rows), default=0)
        merges = ods_merges(content, name, len(rows), width) if is_ods(content) else sheet.merged_cell_ranges
        for (top, left), (bottom, right) in merges or ():
            for covered in rows[top : bottom + 1]:
                covered[left : right + 1] = rows[top][left : left + 1] * len(covered[left : right + 1])
        if blocks := list(table_blocks(rows)):
            yield HeadingBlock("" if _UNNAMED_SHEET.fullmatch(name) else name, 1)
            yield from blocks


def _require_few(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableDocument(f"it has more than the limit of {MAX_ROWS:,} rows; import it as a table instead.")


def _percentages(content: bytes, sheet: str, cells: list[list[Any]]) -> set[tuple[int, int]]:
    numbers = {(r, c) for r, row in enumerate(cells) for c, value in enumerate(row) if type(value) in (int, float)}
    return numbers.intersection(percent_cells(content, sheet, len(cells), len(cells[0]))) if numbers else numbers


def _shown(value: object) -> str:
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides the error of binary fractions.
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime | time):
        return str(value).removesuffix(":00")
    return str(value)
