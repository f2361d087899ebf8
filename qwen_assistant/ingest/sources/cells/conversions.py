"""Types a table's columns. A type is given only if every row keeps its value in it."""

import re
from dataclasses import replace

from qwen_assistant.ingest.drafting.months import are_months
from qwen_assistant.ingest.options import DateOrder, DecimalMark, ReadOptions
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, TextColumn, ValuePattern, is_truth, is_value
from qwen_assistant.ingest.sources.cells.date_columns import as_dates, as_zoned_times, may_be_dates
from qwen_assistant.ingest.sources.cells.dates import is_date, month_format_of
from qwen_assistant.ingest.sources.cells.grid import CellGrid, shown
from qwen_assistant.ingest.sources.cells.month_columns import as_months
from qwen_assistant.ingest.sources.cells.number_columns import ALWAYS_AMOUNTS, as_numbers, marks_that_fit
from qwen_assistant.ingest.sources.cells.numbers import is_code, is_number, read_number
from qwen_assistant.ingest.sources.cells.remarks import as_remarked_amounts

KEPT_AS_TEXT = "Kept as text"
_NOT_NUMBERS = f"{KEPT_AS_TEXT}: some values are not numbers, so a sum or an average would leave them out."
_NOT_DATES = f"{KEPT_AS_TEXT}: some values are not dates, so a period would leave them out."


def read_columns(
    columns: list[TextColumn], grid: CellGrid, options: ReadOptions, stored: dict[str, str], earlier: DateOrder | None
) -> list[ColumnConversion]:
    """`stored` has the types of the table that the rows will be appended to, by lower-case name.

    `earlier` is the order of day and month in that table's files.
    """
    settled = {marks[0] for marks in map(marks_that_fit, columns) if len(marks) == 1}
    usual = settled.pop() if len(settled) == 1 else None
    return [_read(column, grid, options, usual, stored.get(column.name.lower()), earlier) for column in columns]


def _read(
    column: TextColumn,
    grid: CellGrid,
    options: ReadOptions,
    usual: DecimalMark | None,
    stored: str | None,
    earlier: DateOrder | None,
) -> ColumnConversion:
    # A table that holds its months, offsets or remarks as written keeps them so until it is replaced.
    is_stored_as_text = stored == "VARCHAR"
    reading = (
        _as_truths(column)
        or as_dates(column, grid, options.date_order, earlier)
        or (as_months(column, stored == "DATE") if stored in (None, "DATE") else None)
        or (None if is_stored_as_text else as_zoned_times(column, grid, options.date_order, earlier))
        or as_numbers(column, grid, options.decimal, usual)
        or (None if is_stored_as_text else as_remarked_amounts(column, grid, options.decimal, usual))
    )
    if reading is None:
        return _left_as_text(column)
    if gaps := column.gaps:
        words = ", ".join(shown(gap.example) for gap in gaps)
        note = f"{words} is read as no value, in {_count(gaps):,} of its cells."
        return replace(reading, notes=(*reading.notes, note))
    return reading


def _as_truths(column: TextColumn) -> ColumnConversion | None:
    if column.spellings and all(is_truth(spelling.example) for spelling in column.spellings):
        return ColumnConversion(column.unless_missing(f"CAST({column.cell} AS BOOLEAN)"), "BOOLEAN")
    return None


def _left_as_text(column: TextColumn) -> ColumnConversion:
    """With the cause, where it is mostly numbers or dates."""
    values = [spelling for spelling in column.spellings if is_value(spelling.example)]
    strays = [spelling for spelling in column.spellings if not is_value(spelling.example)]
    if not values or _count(values) < _count(strays) or _are_labels(column, values, strays):
        return column.as_text()
    if strays:
        note = (
            f"It is kept as text and cannot be computed with, because of {shown(strays[0].example)}. "
            "Correct such values, or if one means no value, say so with --missing."
        )
    else:
        examples = " and ".join(dict.fromkeys(shown(s.example) for s in (values[0], values[-1])))
        note = f"It is kept as text and cannot be computed with: values such as {examples} are impossible or unlike."
    warning = _NOT_NUMBERS if is_number(values[0].example) else _NOT_DATES
    return replace(column.as_text(), notes=(note,), warning=warning)


def _are_labels(column: TextColumn, values: list[ValuePattern], strays: list[ValuePattern]) -> bool:
    if is_date(values[0].example):
        return not may_be_dates(column, [spelling.example for spelling in values], None)
    if not is_number(values[0].example):
        months = [spelling.example for spelling in values if month_format_of(spelling.example)]
        return not (strays and are_months(column.name, months))
    if column.is_named_as_an_amount:
        return False
    has_codes = any(is_code(s.example) or re.fullmatch(r"0\d+", s.example) for s in strays)
    units = (number and number.unit for number in (read_number(s.example, ".") for s in values))
    is_worded = all(unit and unit.dimension not in ALWAYS_AMOUNTS for unit in units)
    return has_codes or is_worded or column.is_named_as_a_label


def _count(spellings: list[ValuePattern]) -> int:
    return sum(spelling.count for spelling in spellings)
