"""Replacing a table with a file: keeping its columns as they were, and finding what rows it would lose."""

from collections import Counter
from dataclasses import replace
from datetime import date

from qwen_assistant.ingest.description import TableDescription, quoted
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.ingest.refusals import ImportRefused, PeriodsWouldBeLost
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.updating.groups import lacked_group
from qwen_assistant.ingest.updating.overlap import FileTableOverlap
from qwen_assistant.sql.catalog.entries import Table

# Between a file's first day and its last, so few days of a month may have lost their rows to corrections.
_MAX_EMPTIED_DAYS = 2


def keep_in_step(part: TableDescription, earlier: TableDescription, destination: ImportDatabase) -> None:
    """Keeps the earlier table's column spellings and types where the new file is ambiguous.

    Filters and joins rely on them.
    """
    destination.spell_as(part, earlier)
    for column, data_type in part.types.items():
        before = earlier.types.get(column, data_type)
        if before == data_type:
            continue
        were_codes = (before, data_type) == ("VARCHAR", "BIGINT") and destination.holds(
            earlier.name, f"regexp_full_match({quoted(column)}, '0\\d+|\\d{{16,}}')"
        )
        if were_codes or destination.is_empty(part.name, column):
            destination.retype(part, column, before)


def loss_by_replacing(
    part: TableDescription, table: TableDescription, entry: Table, destination: ImportDatabase
) -> ImportRefused | None:
    comparable = {column: kind for column, kind in part.types.items() if table.types.get(column) == kind}
    overlap = FileTableOverlap(replace(part, types=comparable), table, entry, destination)
    if not (rows := overlap.count(overlap.table)):
        return None
    if not overlap.count(overlap.file):
        return overlap.refusal(PeriodsWouldBeLost, "file_is_empty", rows=f"{rows:,}")
    if not (old := _rows_by_period(overlap)):
        return None
    if not set(overlap.period_columns) <= set(comparable):
        # Its date column has another name or type.
        entry = draft_catalog([part], destination.run).catalog.tables[part.name]
    new = _rows_by_period(FileTableOverlap(part, part, entry, destination))
    lacked = sorted(old.keys() - new.keys())
    if lacked and not (overlap.has_days and _are_corrections(lacked, new)):
        figures = {"rows": f"{sum(old[day] for day in lacked):,}", "first": lacked[0], "last": lacked[-1]}
        return overlap.refusal(PeriodsWouldBeLost, "days_lost" if len(lacked) > 1 else "day_lost", **figures)
    shrinks = any(new[day] < count for day, count in old.items())
    if group := lacked_group(overlap, overlap.table, overlap.file, shrinks):
        return overlap.refusal(PeriodsWouldBeLost, "table_holds_group", **group)
    before, after = (_by_month(days) if overlap.has_days else days for days in (old, new))
    if thin := next((month for month in sorted(before) if after[month] * 2 < before[month]), None):
        figures = {"day": thin, "old": f"{before[thin]:,}", "new": f"{after[thin]:,}"}
        return overlap.refusal(PeriodsWouldBeLost, "day_shrinks", **figures)
    return None


def _rows_by_period(overlap: FileTableOverlap) -> Counter[str]:
    counted = overlap.run(f"SELECT {overlap.period()}, count(*) FROM {overlap.table} GROUP BY 1")
    return Counter({day.isoformat() if isinstance(day, date) else day: count for day, count in counted if day})


def _are_corrections(lacked: list[str], new: Counter[str]) -> bool:
    is_within = bool(new) and min(new) < lacked[0] and lacked[-1] < max(new)
    return is_within and max(_by_month(Counter(lacked)).values()) <= _MAX_EMPTIED_DAYS


def _by_month(days: Counter[str]) -> Counter[str]:
    months: Counter[str] = Counter()
    for day, count in days.items():
        months[day[:7]] += count
    return months
