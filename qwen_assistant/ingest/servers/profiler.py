"""Copies a server table's first rows into DuckDB, so that profiling them puts no load on the server."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any

import duckdb
import pyarrow
import sqlglot
from sqlglot import exp

from qwen_assistant.answer import to_text
from qwen_assistant.errors import QueryRefused
from qwen_assistant.ingest.description import TableDescription, quoted
from qwen_assistant.ingest.drafting.profiler import RunQuery, TableProfiler
from qwen_assistant.ingest.drafting.sample import MAX_KINDS
from qwen_assistant.sql.database import Database

SAMPLE_ROWS = 10_000
_MAX_CELL_CHARACTERS = 200
_SAMPLED_TYPE = re.compile(r"(?!BLOB|JSON|INTERVAL)")
_VALUES_TRIED = 500


def copy_sample(table: TableDescription, database: Database, connection: duckdb.DuckDBPyConnection) -> None:
    """Raises QueryRefused for a table that cannot be read."""
    cells = [_cell(column, kind) for column, kind in table.types.items()]
    query = exp.select(*cells).from_(exp.table_(table.name, quoted=True)).limit(SAMPLE_ROWS)
    rows = database.first_rows(query, SAMPLE_ROWS).rows
    texts = {
        f"c{n}": pyarrow.array([None if row[n] is None else to_text(row[n]) for row in rows], pyarrow.string())
        for n in range(len(cells))
    }
    typed = [
        f"TRY_CAST(c{n} AS {'VARCHAR' if kind == 'ENUM' else kind}) AS {quoted(column)}"
        for n, (column, kind) in enumerate(table.types.items())
    ]
    connection.from_arrow(pyarrow.table(texts)).project(", ".join(typed)).create(quoted(table.name))


def _cell(column: str, kind: str) -> exp.Expr:
    cell = exp.column(column, quoted=True)
    if kind == "VARCHAR":
        return exp.Substring(this=cell, start=exp.convert(1), length=exp.convert(_MAX_CELL_CHARACTERS))
    return cell if _SAMPLED_TYPE.match(kind) else exp.null()


class ServerTableProfiler(TableProfiler):
    """Profiles a server's table from a local sample.

    What a sample cannot show, such as uniqueness, the server is asked.
    """

    def __init__(self, table: TableDescription, run: RunQuery, database: Database) -> None:
        super().__init__(table, run)
        self._database = database

    @cached_property
    def total(self) -> int | None:
        """The table's row count. None where counting takes too long."""
        if self._is_whole:
            return self.count
        with suppress(QueryRefused):
            return int(self._database.first_rows(self._select(exp.Count(this=exp.Star())), 1).rows[0][0])
        return None

    def is_unique(self, column: str) -> bool:
        return super().is_unique(column) and (self._is_whole or self._database.is_unique(self._name, column))

    def is_key(self, column: str) -> bool:
        return super().is_key(column) and (self._is_whole or not self._database.has_nulls(self._name, column))

    def any_meet(self, condition: str) -> bool:
        if (is_met := super().any_meet(condition)) or self._is_whole:
            return is_met
        with suppress(QueryRefused):
            query = self._select(exp.convert(1)).where(sqlglot.condition(condition, dialect="duckdb")).limit(1)
            return bool(self._database.first_rows(query, 1).rows)
        return False

    def share_found_in(self, column: str, other: TableProfiler, other_column: str) -> float:
        if not isinstance(other, ServerTableProfiler) or other._is_whole:
            return super().share_found_in(column, other, other_column)
        values = [value for (value,) in self._run(f"{self._values(column)} LIMIT {_VALUES_TRIED}")]
        target = exp.column(other_column, quoted=True)
        is_number = self._database.catalog.tables[other._name].columns[other_column].is_number
        sought = [exp.Literal(this=v, is_string=not is_number) for v in set(values) if not is_number or _is_numeral(v)]
        with suppress(QueryRefused):
            query = other._select(target).where(target.isin(*sought)).distinct()
            found = (
                {to_text(value) for (value,) in self._database.first_rows(query, len(sought)).rows} if sought else ()
            )
            return sum(value in found for value in values) / max(len(values), 1)
        return 0

    def _distinct(self, column: str) -> list[Any]:
        with suppress(QueryRefused):
            query = self._select(exp.column(column, quoted=True)).distinct().limit(MAX_KINDS + 1)
            return [value for (value,) in self._database.first_rows(query, MAX_KINDS + 1).rows]
        return super()._distinct(column)

    @property
    def _is_whole(self) -> bool:
        return self.count < SAMPLE_ROWS

    def _select(self, value: exp.Expr) -> exp.Select:
        return exp.select(value).from_(exp.table_(self._name, quoted=True))


def _is_numeral(text: str) -> bool:
    return re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) is not None
