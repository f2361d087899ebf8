"""Takes tables and columns out of a catalog, with whatever could no longer run; or takes an import's edits back."""

from collections.abc import Iterable, Mapping
from typing import Any

from qwen_assistant.ingest.catalog_edits import outline
from qwen_assistant.ingest.dependents import DependentFinder, TableDependent
from qwen_assistant.ingest.drafting.totals.adopting import forget_columns
from qwen_assistant.sql.catalog.entries import Catalog

# A table, and one of its columns or None for all of it.
Lost = tuple[str, str | None]

_ABSENT: Any = object()


def dependents_of(lost: Iterable[Lost], uses: DependentFinder) -> list[TableDependent]:
    """What depends on the lost tables and columns, apart from the lost tables' own entries."""
    lost = list(lost)
    gone = {table for table, column in lost if column is None}
    tables = {name: entry for name, entry in uses.catalog.tables.items() if name not in gone}
    remaining = DependentFinder(uses.catalog.model_copy(update={"tables": tables}), uses.roles, uses.approved)
    return list(dict.fromkeys(dependent for table, column in lost for dependent in remaining.of(table, column)))


def without(catalog: Catalog, lost: list[Lost]) -> Catalog:
    gone = set(dependents_of(lost, DependentFinder(catalog)))
    catalog = catalog.model_copy(deep=True)
    for table, column in lost:
        if column is None:
            catalog.tables.pop(table, None)
        elif entry := catalog.tables.get(table):
            entry.columns.pop(column, None)
            forget_columns(entry, {column})
            entry.primary_key = [] if column in entry.primary_key else entry.primary_key
            entry.date_column = None if entry.date_column == column else entry.date_column
            entry.name_column = None if entry.name_column == column else entry.name_column
    for name, entry in catalog.tables.items():
        if TableDependent("filter", name) in gone:
            entry.standing_filter = None
        for column, described in entry.columns.items():
            if TableDependent("join", f"{name}.{column}") in gone:
                described.references = None
    catalog.metrics = {name: m for name, m in catalog.metrics.items() if TableDependent("metric", name) not in gone}
    catalog.verified = [
        query for query in catalog.verified if TableDependent("verified", query.questions[0]) not in gone
    ]
    return catalog


def reverted(current: Catalog, before: Catalog, after: Catalog) -> Catalog:
    """`current` without the change from `before` to `after`. A key that its owner has since edited stays."""
    merged = _reverted(outline(current), outline(before), outline(after))
    # A list, of which a removal took only some.
    restored = [query for query in before.verified if query not in after.verified and query not in current.verified]
    return Catalog.model_validate(merged | {"version": current.version, "verified": [*current.verified, *restored]})


def _reverted(current: Any, before: Any, after: Any) -> Any:
    if current == after:
        return before
    if not isinstance(current, Mapping) or before == after:
        return current
    before, after = (side if isinstance(side, Mapping) else {} for side in (before, after))
    found = {
        key: _reverted(current.get(key, _ABSENT), before.get(key, _ABSENT), after.get(key, _ABSENT))
        for key in (*current, *before)
    }
    return {key: value for key, value in found.items() if value is not _ABSENT}
