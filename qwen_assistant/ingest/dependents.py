"""Finds the roles, filters, joins, metrics and saved queries that depend on a table or a column."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import sqlglot
from sqlglot import exp

from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Catalog, VerifiedQuery
from qwen_assistant.sql.guard.access import Role


@dataclass(frozen=True)
class TableDependent:
    kind: Literal["role", "filter", "join", "metric", "verified", "approved"]
    name: str

    def text(self, language: Language) -> str:
        return say(f"dependent_{self.kind}", language, name=self.name)


@dataclass(frozen=True)
class DependentFinder:
    catalog: Catalog = field(default_factory=Catalog)
    roles: Mapping[str, Role] = field(default_factory=dict)
    # From the store.
    approved: Sequence[VerifiedQuery] = ()

    def of(self, table: str, column: str | None = None) -> list[TableDependent]:
        return list(dict.fromkeys(self._found(table, column)))

    def _found(self, table: str, column: str | None) -> Iterator[TableDependent]:
        def uses(sql: str, own_table: str = "") -> bool:
            is_on_table = own_table == table or names_table(sql, table)
            return is_on_table and (column is None or names_column(sql, column))

        def is_it(place: str) -> bool:
            return place == f"{table}.{column}" if column else place.startswith(f"{table}.")

        for name, role in self.roles.items():
            is_listed = column is None and table in (role.tables or ())
            is_hidden = any(map(is_it, role.hidden_columns))
            if is_listed or is_hidden or any(uses(sql, own) for own, sql in role.row_filters.items()):
                yield TableDependent("role", name)
        for name, entry in self.catalog.tables.items():
            if column is None and name == table:
                continue
            if entry.standing_filter and uses(entry.standing_filter, name):
                yield TableDependent("filter", name)
            yield from (
                TableDependent("join", f"{name}.{c}") for c, e in entry.columns.items() if is_it(e.references or "")
            )
        yield from (TableDependent("metric", n) for n, m in self.catalog.metrics.items() if uses(m.sql, m.table))
        yield from (
            TableDependent("verified", query.questions[0]) for query in self.catalog.verified if uses(query.sql)
        )
        yield from (TableDependent("approved", query.questions[0]) for query in self.approved if uses(query.sql))


def names_table(sql: str, table: str) -> bool:
    return _names(sql, exp.Table, table)


def names_column(sql: str, column: str) -> bool:
    return _names(sql, exp.Identifier, column)


def _names(sql: str, kind: type[exp.Expr], name: str) -> bool:
    try:
        tree = sqlglot.parse_one(sql, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        return name.lower() in sql.lower()
    return any(node.name.lower() == name.lower() for node in tree.find_all(kind))
