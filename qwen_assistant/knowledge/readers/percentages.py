"""Finds the cells that show 0.15 as 15%. Calamine gives no formats, so the workbook is read again."""

import re
from collections.abc import Iterator
from io import BytesIO, StringIO

from qwen_assistant.knowledge.readers.ods import is_ods, ods_percentages
from qwen_assistant.knowledge.readers.office import OLD_FORMAT

Positions = Iterator[tuple[int, int]]


def percent_cells(content: bytes, sheet: str, height: int, width: int) -> Positions:
    """Rows and columns from 0, within `height` and `width`."""
    if content.startswith(OLD_FORMAT):
        yield from _in_xls(content, sheet, height, width)
    elif b"xl/workbook.xml" in content:
        yield from _in_xlsx(content, sheet, height, width)
    elif is_ods(content):
        yield from ods_percentages(content, sheet, height, width)


def _is_percent(number_format: str | None) -> bool:
    """A sign that is quoted or escaped is only text, and does not scale the value."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format or "")


def _in_xlsx(content: bytes, sheet: str, height: int, width: int) -> Positions:
    from openpyxl import load_workbook

    page = load_workbook(BytesIO(content), read_only=True, data_only=True)[sheet]
    for r, row in enumerate(page.iter_rows(max_row=height, max_col=width)):
        yield from ((r, c) for c, cell in enumerate(row) if _is_percent(cell.number_format))


def _in_xls(content: bytes, sheet: str, height: int, width: int) -> Positions:
    from xlrd import open_workbook

    book = open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, ignore_workbook_corruption=True, logfile=StringIO()
    )
    formats = {key for key, entry in book.format_map.items() if _is_percent(entry.format_str)}
    styles = {index for index, style in enumerate(book.xf_list) if style.format_key in formats}
    page = book.sheet_by_name(sheet)
    for r in range(min(height, page.nrows)):
        yield from ((r, c) for c, cell in enumerate(page.row(r)[:width]) if cell.xf_index in styles)
