"""Reads a column as numbers, if every one of its values keeps its meaning that way."""

import re
from dataclasses import replace

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.options import DecimalMark
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, TextColumn
from qwen_assistant.ingest.sources.cells.grid import STORED, CellGrid, shown
from qwen_assistant.ingest.sources.cells.numbers import ParsedNumber, number_sql, read_number, type_for
from qwen_assistant.language.units import CURRENCIES, Unit, spell_unit, unit_named
from qwen_assistant.language.words import has_han

# Other units make an amount only under a name that says so.
ALWAYS_AMOUNTS = (*CURRENCIES, "ratio")
_LABEL = re.compile(r".*[ (].*|(?:19|20)\d\d\.(?:0?[1-9]|1[0-2])")
_MARKS: tuple[DecimalMark, ...] = (".", ",")


def marks_that_fit(column: TextColumn) -> list[DecimalMark]:
    spellings = column.spellings
    return [mark for mark in _MARKS if spellings and all(read_number(s.example, mark) for s in spellings)]


def as_numbers(
    column: TextColumn, grid: CellGrid, asked: DecimalMark | None, usual: DecimalMark | None
) -> ColumnConversion | None:
    """`usual` is the decimal mark of the table's other columns."""
    fitting = marks_that_fit(column)
    # 12.5 is a number, whatever mark was asked for.
    marks = [mark for mark in fitting if asked in (None, mark)] or [mark for mark in fitting if mark == "."]
    if not marks:
        return None
    mark, notes = (marks[0], ()) if len(marks) == 1 else _either_mark(column, grid, usual)
    numbers = [number for s in column.spellings if (number := read_number(s.example, mark))]
    unit = next((number.unit for number in numbers if number.unit), None)
    if not _are_quantities(column, numbers, unit) or not _share_a_unit(column, numbers, unit):
        return None
    if mark == "," and not asked and grid.delimiter != ";" and (example := _with_a_comma(column)):
        notes = (f"The comma of {shown(example)} is read as a decimal mark. --decimal . says otherwise.",)
    data_type = type_for(numbers)
    value = f"CAST({number_sql(column.cell, numbers, mark)} AS {data_type})"
    reading = ColumnConversion(column.unless_missing(value), data_type, notes=notes + _rounded_codes(column))
    return replace(reading, unit=_spelled(unit, column.name)) if unit and not column.stated_unit else reading


def _with_a_comma(column: TextColumn) -> str | None:
    return next((s.example for s in column.spellings if "," in s.example), None)


def _either_mark(column: TextColumn, grid: CellGrid, usual: DecimalMark | None) -> tuple[DecimalMark, tuple[str, ...]]:
    examples = (s.example for s in column.spellings if STORED not in s.example)
    doubtful = next((text for text in examples if set(text) & set(".,．，")), None)
    if doubtful is None:
        return ".", ()
    # Where commas part the fields, the point is the decimal mark. Semicolons are written where it often is not.
    if usual or grid.delimiter == ",":
        return usual or ".", ()
    if grid.delimiter == ";":
        raise SourceError(
            f"{grid.label}: {shown(doubtful)} in '{column.name}' may be thousands or a decimal. "
            "Say which mark is the decimal one, with --decimal . or --decimal ,"
        )
    return ".", (f"{shown(doubtful)} is read with the point as the decimal mark. --decimal , says otherwise.",)


def _are_quantities(column: TextColumn, numbers: list[ParsedNumber], unit: Unit | None) -> bool:
    """Not 2024年, the month 2025.10, or the telephone number 139 123 456."""
    if unit and unit.dimension in ALWAYS_AMOUNTS:
        return True
    if unit:
        return column.is_named_as_an_amount
    return not column.is_named_as_a_label or not all(_LABEL.fullmatch(s.example) for s in column.spellings)


def _share_a_unit(column: TextColumn, numbers: list[ParsedNumber], unit: Unit | None) -> bool:
    stated = column.stated_unit
    if any(number.unit not in (None, unit) for number in numbers):
        return False
    # Under 收入(万元), 1.2万 may or may not repeat the header.
    if stated and any(number.is_scaled for number in numbers) and set(stated) & set("千万亿"):
        return False
    if unit and (named := unit_named(stated)) and named != unit:
        # A currency sign says nothing of the header's 万.
        return unit.dimension == named.dimension and not any(s.example[-1].isalpha() for s in column.spellings)
    # Beside 12%, a bare 0.5 may be a half or a half of a percent.
    return not (unit and unit.dimension == "ratio" and any(n.value and not n.unit for n in numbers))


def _rounded_codes(column: TextColumn) -> tuple[str, ...]:
    rounded = next((s.example for s in column.spellings if "E+1" in s.example.upper()), None)
    if rounded and column.is_named_as_a_label:
        return (f"A spreadsheet has rounded codes such as {shown(rounded)}. Their last digits are not in the file.",)
    return ()


def _spelled(unit: Unit, name: str) -> str:
    return spell_unit(unit.spellings[0], "zh" if has_han(name) else "en").strip() or unit.spellings[0]
