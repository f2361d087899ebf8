"""Merges drafted rules on totals into a table's catalog entry, without overwriting what its owner has set."""

from typing import Any

from qwen_assistant.sql.catalog.aggregation_rules import COLUMN_KEYS, ratio_parts
from qwen_assistant.sql.catalog.entries import Column, Table


def adopt_totals(entry: Table, drafted: Table) -> None:
    had_levels = any(column.level is not None for column in entry.columns.values())
    for name, found in drafted.columns.items():
        own = entry.columns.get(name, Column())
        # No draft says that stock or a rate adds up, so its owner did.
        if own.measure == "sum" and found.measure == "value":
            continue
        for key in COLUMN_KEYS:
            if getattr(own, key) is None and (value := _wanted(key, found, own)):
                setattr(own, key, value)
                own.unsure, own.moved_by = found.unsure, own.moved_by or found.moved_by
                entry.columns[name] = own
        if own.left_out:
            own.left_out = list(dict.fromkeys([*own.left_out, *(_wanted("left_out", found, own) or [])]))
    if entry.counted_by is None:
        entry.counted_by = drafted.counted_by
    if not had_levels and any(column.level for column in entry.columns.values()):
        entry.levels_of, entry.ordered_by = entry.levels_of or drafted.levels_of, entry.ordered_by or drafted.ordered_by


def forget_columns(entry: Table, lost: set[str]) -> None:
    """Drops what is said of totals in terms of columns that are gone, so that it is drafted anew."""
    if entry.counted_by in lost:
        entry.counted_by = None
    are_levels_lost = not lost.isdisjoint([*entry.levels_of, *entry.ordered_by])
    if are_levels_lost:
        entry.levels_of, entry.ordered_by = [], []
    for column in entry.columns.values():
        if column.once_per in lost:
            column.once_per = None
        if column.level and are_levels_lost:
            column.level = None
        if not lost.isdisjoint(column.moved_by or ()):
            column.moved_by = None
        if column.ratio and not lost.isdisjoint(ratio_parts(column.ratio, "duckdb")):
            column.ratio = None
        if column.apart_by:
            column.apart_by = [other for other in column.apart_by if other not in lost] or None


def _wanted(key: str, found: Column, own: Column) -> Any:
    value = getattr(found, key)
    return [stored for stored in value or [] if stored not in own.kept] if key == "left_out" else value
