"""Amounts with a remark in brackets, such as 30.00(refund pending). The remarks get a column of their own."""

import re
from dataclasses import replace
from itertools import count

from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.options import DecimalMark
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, ColumnHeading, TextColumn
from qwen_assistant.ingest.sources.cells.grid import CellGrid, shown
from qwen_assistant.ingest.sources.cells.number_columns import as_numbers
from qwen_assistant.language.units import unit_named
from qwen_assistant.language.words import has_han

_REMARKED = r"^(.*?\d[^(（\[]*?) *[(（\[](.+)[)）\]]$"
# These say what the number is a number of, so that it cannot stand without them: 3 (k), 3 (CR), 3 (per day), 3(万).
_QUALIFIER = re.compile(
    r"[\d\W]*|.|[A-Z]{2,3}|(?i:(?:in )?(?:thousand|million|billion|mn|bn|credit|debit|each)s?|per .*)|.*/\D*|每.*"
    r"|[十百千万亿]+.{0,2}"
)


def as_remarked_amounts(
    column: TextColumn, grid: CellGrid, asked: DecimalMark | None, usual: DecimalMark | None
) -> ColumnConversion | None:
    remarked = [match for spelling in column.spellings if (match := re.match(_REMARKED, spelling.example))]
    # Under any other name, 101 (east wing) is a label.
    is_money = not column.is_named_as_a_label and all(re.search(r"[¥￥$€£元]|\d\.\d\d$", m[1]) for m in remarked)
    if not remarked or not (column.is_named_as_an_amount or column.stated_unit or is_money):
        return None
    reading = as_numbers(column.cut_to(_REMARKED), grid, asked, usual)
    if reading is None:
        return None
    remark = f"nullif(regexp_extract({column.cell}, {literal(_REMARKED)}, 2), '')"
    (remarks,) = column.over_values(f"list(DISTINCT {remark})")
    if any(unit_named(text) or _QUALIFIER.fullmatch(text) for text in remarks if text):
        return None
    note = (
        f"{shown(remarked[0][0])} is read as {shown(remarked[0][1])}. Such remarks are kept in a column of their own."
    )
    return replace(reading, notes=(*reading.notes, note), remark_sql=remark)


def remark_columns(columns: dict[ColumnHeading, ColumnConversion]) -> dict[ColumnHeading, ColumnConversion]:
    """One for each of the columns that has remarks, to go after them all."""
    taken, added = {heading.name.lower() for heading in columns}, {}
    for heading, reading in columns.items():
        if reading.remark_sql:
            name, suffix = re.sub(r" *[(（].*[)）]$", "", heading.name), "_备注" if has_han(heading.name) else "_remark"
            name = next(name + suffix * n for n in count(1) if (name + suffix * n).lower() not in taken)
            taken.add(name.lower())
            added[ColumnHeading(heading.position, name)] = ColumnConversion(reading.remark_sql)
    return added
