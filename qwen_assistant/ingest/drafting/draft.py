"""Puts a draft catalog together."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from qwen_assistant.ingest.description import TableDescription
from qwen_assistant.ingest.drafting.comments import code_meanings, label_in, read_header, unit_in
from qwen_assistant.ingest.drafting.cues import listed
from qwen_assistant.ingest.drafting.dates import date_column_of, date_format_of
from qwen_assistant.ingest.drafting.identity import name_column_of, primary_key_of, soft_delete_filter
from qwen_assistant.ingest.drafting.joins import DraftedJoin, declared_joins, inferred_joins
from qwen_assistant.ingest.drafting.measures import measure_of
from qwen_assistant.ingest.drafting.metrics import metrics_of
from qwen_assistant.ingest.drafting.profiler import RunQuery, TableProfiler
from qwen_assistant.ingest.drafting.table_draft import TableDraft
from qwen_assistant.ingest.drafting.totals import draft_totals
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.catalog.personal import is_personal


@dataclass(frozen=True)
class CatalogDraft:
    catalog: Catalog
    row_counts: dict[str, int]
    inferred_joins: list[DraftedJoin]


def draft_catalog(
    descriptions: list[TableDescription],
    run: RunQuery,
    rows_of: Callable[[TableDescription, RunQuery], TableProfiler] = TableProfiler,
) -> CatalogDraft:
    tables = {description.name: _begin(description, rows_of(description, run)) for description in descriptions}
    declared = list(declared_joins(list(tables.values())))
    inferred = inferred_joins(list(tables.values()), declared)
    for join in (*declared, *inferred):
        tables[join.table].entry.columns[join.column].references = f"{join.target_table}.{join.target_column}"
    targets = {(join.target_table, join.target_column) for join in (*declared, *inferred)}
    for table in tables.values():
        for column, entry in table.entry.columns.items():
            entry.measure = None if (table.name, column) in targets else measure_of(table, column)
            entry.personal = is_personal(column, entry, table.rows.examples(column) if entry.is_text else []) or None
        table.entry.name_column = name_column_of(table)
        draft_totals(table.rows.sample(table.entry))
    catalog = Catalog(
        tables={name: table.entry for name, table in tables.items()}, metrics=metrics_of([*tables.values()])
    )
    return CatalogDraft(catalog, {name: table.rows.count for name, table in tables.items()}, inferred)


def _begin(source: TableDescription, rows: TableProfiler) -> TableDraft:
    """All that can be said of a table without looking at the others."""
    columns = {name: _described(name, source) for name in source.types}
    names = _names(source.name, label_in(source.comment) or _without_export(source.name))
    entry = Table(names=names, description=_table_description(source), columns=columns)
    table = TableDraft(source, rows, entry)
    uses = Counter(label for column in columns.values() for label in column.names)
    for name, column in entry.columns.items():
        # A label that several columns share is a heading or a placeholder, not a name.
        column.names = [label for label in column.names if uses[label] == 1]
        if column.values and table.rows.examples(name) and not table.rows.holds_any(name, column.values):
            column.values = {}
        column.date_format = date_format_of(table, name)
        if column.is_date:
            column.unit, column.values = None, {}
    entry.primary_key = primary_key_of(table)
    entry.date_column = date_column_of(table)
    entry.standing_filter = soft_delete_filter(table)
    return table


def _without_export(name: str) -> str | None:
    """The name without its export suffix: "orders" for orders_export_1."""
    start, *rest = re.split(f"(?i)[\\W_]*(?:{'|'.join(listed('export_words'))})(?![a-z])", name)
    return start.replace("_", " ") if rest else None


def _table_description(source: TableDescription) -> str:
    # `references` cannot hold a key of several columns, but a model that writes SQL can use it.
    joins = [
        f"({', '.join(key.columns)}) together refer to {key.target_table} {', '.join(key.target_columns)}".strip() + "."
        for key in source.foreign_keys
        if len(key.columns) > 1
    ]
    return " ".join([source.comment, *joins]).strip()


def _described(name: str, source: TableDescription) -> Column:
    comment = source.column_comments.get(name, "")
    header_label, header_unit = read_header(name)
    return Column(
        type=source.types[name],
        names=_names(name, label_in(comment), header_label),
        description=comment,
        unit=unit_in(comment) or header_unit or source.units.get(name),
        values=code_meanings(comment),
    )


def _names(identifier: str, *labels: str | None) -> list[str]:
    return list(dict.fromkeys(label for label in labels if label and label.lower() != identifier.lower()))
