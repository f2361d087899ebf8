"""Fits a catalog to its database, and cuts it down to what one role may see."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

import sqlglot
from pydantic import Field
from sqlglot import exp

from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.files import ConfigSchema
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.catalog.percentages import as_a_percentage
from qwen_assistant.sql.engines.engine import StoredColumnType, StoredTables, TableLocation
from qwen_assistant.sql.guard.total_keys import fit_total_keys
from qwen_assistant.sql.translation.spelling import spell_as_stored

CLOCK_CALL = re.compile(r"current_(?:date|time)|localtime|\b(?:now|today)\(", re.IGNORECASE)


class UnknownTableOrColumn(ProjectError):
    """The catalog or a role names a table or a column that is not there."""

    def __init__(self, complaint: str, name: str) -> None:
        super().__init__(f"{complaint} '{name}', which does not exist.")
        self.name = name


class Role(ConfigSchema):
    # Left out: every table of the catalog.
    tables: list[str] | None = None
    # "table.column"
    hidden_columns: list[str] = Field(default_factory=list)
    # A table, and the condition that its rows must meet.
    row_filters: dict[str, str] = Field(default_factory=dict)
    # Folders, files or patterns, relative to the documents folder. Left out: every document.
    documents: list[str] | None = None
    hidden_documents: list[str] = Field(default_factory=list)


@dataclass(frozen=True)
class RoleAccess:
    """The catalog and filters of one role. Nothing hidden is in `catalog`, so nothing built from it can leak."""

    catalog: Catalog
    standing_filters: dict[str, exp.Expr]
    row_filters: dict[str, exp.Expr]
    locations: dict[str, TableLocation]
    # Each table and column that is read through a cast to its type in the catalog.
    casts: set[tuple[str, str]]
    # For each table, what `fit_total_keys` gave.
    unchecked: dict[str, set[str]]
    # Each table and column whose times must be moved into the project's zone.
    zoned: set[tuple[str, str]]

    def table_named(self, name: str) -> str | None:
        return self._by_lower_name.get(name.lower())

    def table_at(self, schema: str, stored_name: str) -> str | None:
        return self._by_lower_location.get((schema.lower(), stored_name.lower()))

    def outline(self) -> object:
        """A cache key: all that decides which cells the role sees and how they are read, without descriptions."""
        columns = {
            name: [
                table.location,
                *((column, entry.type, entry.date_format) for column, entry in table.columns.items()),
            ]
            for name, table in self.catalog.tables.items()
        }
        filters = repr([{name: c.sql() for name, c in f.items()} for f in (self.standing_filters, self.row_filters)])
        # A filter on the clock lets other rows through as time passes.
        return columns, filters, f"{datetime.now(UTC):%F %H}" if CLOCK_CALL.search(filters) else None

    @cached_property
    def _by_lower_name(self) -> dict[str, str]:
        return {table.lower(): table for table in self.catalog.tables}

    @cached_property
    def _by_lower_location(self) -> dict[TableLocation, str]:
        return {(schema.lower(), stored.lower()): name for name, (schema, stored) in self.locations.items()}


def access_for(catalog: Catalog, role: Role, listing: StoredTables, default_schema: str, dialect: str) -> RoleAccess:
    catalog = catalog.with_synonyms_merged()
    locations = {
        name: (table.location[0], table.location[1]) if table.location else (default_schema, name)
        for name, table in catalog.tables.items()
    }
    stored = {name: listing[location] for name, location in locations.items() if location in listing}
    tables = {name: _with_stored_columns(name, table, stored) for name, table in catalog.tables.items()}
    columns = {f"{name}.{column}" for name, table in tables.items() for column in table.columns}
    references = [c.references for table in tables.values() for c in table.columns.values() if c.references]
    # A misspelt name would otherwise leave the real thing in view.
    _require_known([*(role.tables or []), *role.row_filters], tables, "A role names the table")
    _require_known(role.hidden_columns, columns, "A role hides the column")
    _require_known(references, columns, "catalog.yaml refers to the column")
    _require_known((metric.table for metric in catalog.metrics.values()), tables, "A metric names the table")

    allowed = tables if role.tables is None else role.tables
    shown = {f"{name}.{column}" for name in allowed for column in tables[name].columns} - set(role.hidden_columns)
    visible = _restricted(catalog, tables, shown)
    unchecked = {name: fit_total_keys(name, tables[name], table, dialect) for name, table in visible.tables.items()}
    visible.metrics = {n: as_a_percentage(m, tables[m.table], dialect) for n, m in visible.metrics.items()}
    standing = {name: table.standing_filter for name, table in tables.items() if table.standing_filter}
    return RoleAccess(
        visible,
        {name: _condition(text, name, tables[name], dialect) for name, text in standing.items()},
        {name: _condition(text, name, tables[name], dialect) for name, text in role.row_filters.items()},
        {name: locations[name] for name in visible.tables},
        {(name, column) for name in stored for column, entry in stored[name].items() if entry.needs_cast},
        unchecked,
        {(name, column) for name in stored for column, entry in stored[name].items() if entry.needs_zone},
    )


def _require_known(names: Iterable[str], known: Container[str], complaint: str) -> None:
    if unknown := sorted(name for name in names if name not in known):
        raise UnknownTableOrColumn(complaint, unknown[0])


def _with_stored_columns(name: str, table: Table, stored: dict[str, dict[str, StoredColumnType]]) -> Table:
    _require_known([name], stored, "catalog.yaml describes the table")
    described = [*table.columns, *table.primary_key, *table.levels_of, *table.ordered_by]
    described += filter(None, [table.date_column, table.name_column, table.counted_by])
    _require_known(described, stored[name], f"catalog.yaml gives {name} the column")
    columns = {
        column: table.columns.get(column, Column()).model_copy(update={"type": found.type})
        for column, found in stored[name].items()
    }
    return table.model_copy(update={"columns": columns})


def _condition(text: str, name: str, table: Table, dialect: str) -> exp.Expr:
    try:
        condition = sqlglot.condition(text, dialect=dialect)
    except sqlglot.errors.SqlglotError as error:
        raise ProjectError(f"The filter on {name} is not a condition: {one_line(error, limit=120)}") from None
    # An unknown name could be bound to a column of the query around it, which the caller writes.
    own = [column.name.lower() for column in condition.find_all(exp.Column) if not column.find_ancestor(exp.Select)]
    _require_known(own, set(map(str.lower, table.columns)), f"The filter on {name} names the column")
    spell_as_stored(condition, list(table.columns))
    return condition


def _restricted(catalog: Catalog, tables: dict[str, Table], shown: set[str]) -> Catalog:
    kept = {name: [c for c in table.columns if f"{name}.{c}" in shown] for name, table in tables.items()}
    is_safe = _safety_test(tables, kept)
    metrics = catalog.metrics.items()
    return catalog.model_copy(
        update={
            "tables": {
                n: _restricted_table(tables[n], columns, shown, is_safe) for n, columns in kept.items() if columns
            },
            "metrics": {n: m for n, m in metrics if is_safe(f"{m.table} {m.sql} {m.description}")},
            "knowledge": [line for line in catalog.knowledge if is_safe(line)],
            "verified": [query for query in catalog.verified if is_safe(query.sql)],
        }
    )


def _safety_test(tables: dict[str, Table], kept: dict[str, list[str]]) -> Callable[[str], bool]:
    """A test of whether a text names no table or column but the `kept` ones."""
    seen_names = {word for name, columns in kept.items() if columns for word in (name, *columns)}
    secret = _name_finder({word for name, table in tables.items() for word in (name, *table.columns)} - seen_names)
    # A name that is hidden in one table and shown in another gives something away only beside its table.
    partly_hidden = [
        (_name_finder({name}), _name_finder(set(table.columns) - set(kept[name])))
        for name, table in tables.items()
        if 0 < len(kept[name]) < len(table.columns)
    ]
    return lambda text: not secret.search(text) and not any(t.search(text) and c.search(text) for t, c in partly_hidden)


def _restricted_table(table: Table, kept: list[str], shown: set[str], is_safe: Callable[[str], bool]) -> Table:
    def described(item: Column | Table) -> dict[str, object]:
        return {"description": item.description if is_safe(item.description) else ""}

    columns = {column: table.columns[column] for column in kept}
    for column, entry in columns.items():
        references = entry.references if entry.references in shown else None
        if references != entry.references or not is_safe(entry.description):
            columns[column] = entry.model_copy(update=described(entry) | {"references": references})
    changes = {
        "columns": columns,
        "date_column": table.date_column if table.date_column in columns else None,
        "name_column": table.name_column if table.name_column in columns else None,
        # Part of a key is no key.
        "primary_key": table.primary_key if set(table.primary_key) <= set(columns) else [],
        "standing_filter": None,
    }
    return table.model_copy(update=described(table) | changes)


def _name_finder(names: set[str]) -> re.Pattern[str]:
    alternatives = "|".join(map(re.escape, sorted(names))) or "(?!)"
    return re.compile(rf"(?<![a-z0-9_])(?:{alternatives})(?![a-z0-9_])", re.IGNORECASE)
