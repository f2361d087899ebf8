"""Rows as a CSV or Excel file, in which no text can turn into a formula or a link."""

import csv
import io
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import xlsxwriter

from qwen_assistant.answer.cells import Row, as_decimal, to_text
from qwen_assistant.answer.display.characters import encodable
from qwen_assistant.errors import UsageError

# Excel's own limits.
MAX_EXCEL_ROWS = 1_048_575
MAX_EXCEL_CHARACTERS = 32_767
_EXCEL_DIGITS = 15
_FIRST_EXCEL_YEAR = 1901

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A spreadsheet may drop these before it looks for a formula.
_UNSEEN = "".join(letter for letter in map(chr, range(0x3001)) if letter < " " or letter.isspace())
_WIDTH_SAMPLE = 100


def as_csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """With a byte order mark, without which Excel misreads Chinese."""
    text = io.StringIO()
    # Quoted, so that a semicolon or tab starts no cell where that is the spreadsheet's separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)
    return encodable(text.getvalue()).encode("utf-8-sig")


def _csv_cell(value: Any) -> object:
    if isinstance(value, str):
        is_formula = value.lstrip(_UNSEEN).startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
        return f"'{value}" if is_formula else value
    if value is None or as_decimal(value) is not None:
        return value
    return value.isoformat(" ") if isinstance(value, datetime) else to_text(value)


def as_excel(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """Raises UsageError where Excel would lose rows or the end of a cell."""
    if len(rows) > MAX_EXCEL_ROWS:
        raise UsageError(f"Excel holds at most {MAX_EXCEL_ROWS:,} rows. Download the CSV file.")
    if has_overlong_cell(rows):
        raise UsageError(f"An Excel cell holds at most {MAX_EXCEL_CHARACTERS:,} characters. Download the CSV file.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        day, moment = (book.add_format({"num_format": shape}) for shape in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))
        sheet.freeze_panes(1, 0)
        for position, name in enumerate(columns):
            texts = [name, *(to_text(row[position]) for row in rows[:_WIDTH_SAMPLE])]
            # Two bytes, like two widths, for a Chinese character.
            sheet.set_column(position, position, min(60, 3 + max(len(t.encode("gbk", "replace")) for t in texts)))
            sheet.write_string(0, position, encodable(name), bold)
        for line, row in enumerate(rows, 1):
            for position, value in enumerate(row):
                if (number := as_decimal(value)) is not None and (isinstance(value, float) or _fits_excel(number)):
                    sheet.write_number(line, position, float(number))
                elif isinstance(value, date) and value.year >= _FIRST_EXCEL_YEAR:
                    sheet.write_datetime(line, position, value, moment if isinstance(value, datetime) else day)
                elif isinstance(value, bool):
                    sheet.write_boolean(line, position, value)
                elif value is not None:
                    sheet.write_string(line, position, encodable(to_text(value)))
    return file.getvalue()


def has_overlong_cell(rows: Sequence[Row]) -> bool:
    texts = (to_text(value) for row in rows for value in row if isinstance(value, str | bytes | list | dict))
    return any(len(text) > MAX_EXCEL_CHARACTERS for text in texts)


def _fits_excel(number: Decimal) -> bool:
    """A longer number is written as text, since Excel would round it."""
    whole, _, fraction = f"{abs(number):f}".partition(".")
    return len((whole + fraction.rstrip("0")).lstrip("0")) <= _EXCEL_DIGITS
