"""Reads a column of months as the first day of each."""

import re

from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.drafting.months import SIX_DIGITS, are_months
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, TextColumn
from qwen_assistant.ingest.sources.cells.dates import month_format_of
from qwen_assistant.ingest.sources.cells.grid import shown


def as_months(column: TextColumn, are_dates_already: bool) -> ColumnConversion | None:
    """`are_dates_already` where the rows go to a column of dates, which settles what 202603 is."""
    if not column.spellings or not all(month_format_of(spelling.example) for spelling in column.spellings):
        return None
    # A key keeps its digits, for what joins to it. The catalog can still date it.
    if column.kind == "key" and re.match(SIX_DIGITS, column.spellings[0].example):
        return None
    (values,) = column.over_values(f"list({column.cell})")
    found = set(map(month_format_of, values))
    if None in found or not (are_dates_already or are_months(column.name, values)):
        return None
    # %Y takes two digits as well, so it is tried last.
    formats = sorted(filter(None, found), key=lambda written: ("%y" not in written, written))
    first_day = f"CAST(strptime({column.cell}, [{', '.join(map(literal, formats))}]) AS DATE)"
    note = f"Months such as {shown(min(values))} are stored as their first day."
    return ColumnConversion(column.unless_missing(first_day), "DATE", notes=(note,))
