"""A database as one role sees it. Every query goes through the guard."""

from collections.abc import Callable
from datetime import date, datetime
from functools import cached_property

from pydantic import Field
from sqlglot import exp

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryTooCostly
from qwen_assistant.files import Schema
from qwen_assistant.language.calendar import Days
from qwen_assistant.sql.access import Role, access_for
from qwen_assistant.sql.catalog import Catalog
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine
from qwen_assistant.sql.guard import GuardedQuery, guard, parse

# A column with more distinct values than this holds free text or ids, not names.
MAX_VALUES_PER_COLUMN = 2_000


class DatabaseSettings(Schema):
    path: str
    timeout_seconds: float = Field(30, gt=0, le=3600)
    memory_mb: int = Field(2048, ge=128)
    max_rows: int = Field(2_000_000, ge=1)


class Database:
    def __init__(
        self, engine: DuckDBEngine, catalog: Catalog, role: Role, max_rows: int, clock: Callable[[], datetime]
    ) -> None:
        self.engine = engine
        self.dialect = engine.dialect
        self._access = access_for(catalog, role, engine.columns(), engine.dialect)
        self.catalog = self._access.catalog
        self._max_rows = max_rows
        self._clock = clock
        self._extents: dict[str, Days | None] = {}

    def parse(self, sql: str) -> exp.Query:
        return parse(sql, self.dialect)

    def guard(self, query: exp.Query) -> GuardedQuery:
        return guard(query, self._access, self.dialect, self._clock())

    def all_rows(self, sql: str) -> QueryResult:
        result = self._first_rows(self.parse(sql), self._max_rows + 1)
        if len(result.rows) > self._max_rows:
            raise QueryTooCostly(
                f"The result has more than the limit of {self._max_rows:,} rows. Add a filter or a LIMIT."
            )
        return result

    def tables_in(self, query: exp.Expr) -> list[str]:
        names = (self._access.table_named(table.name) for table in query.find_all(exp.Table))
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def stored_values(self) -> dict[tuple[str, str], list[str]]:
        """The values of each table's text columns, where they are few enough to be names."""
        found = {}
        for name, table in self.catalog.tables.items():
            for column in (column for column, entry in table.columns.items() if entry.is_text):
                query = exp.select(exp.column(column, quoted=True)).distinct().from_(exp.table_(name, quoted=True))
                try:
                    rows = self._first_rows(query.limit(MAX_VALUES_PER_COLUMN + 1), MAX_VALUES_PER_COLUMN + 1).rows
                except QueryTooCostly:
                    continue
                if len(rows) <= MAX_VALUES_PER_COLUMN:
                    found[name, column] = sorted(value for (value,) in rows if value)
        return found

    def extent(self, table: str) -> Days | None:
        """The first and last day that a table holds."""
        column = self.catalog.tables[table].date_column
        if column and table not in self._extents:
            day = exp.cast(exp.column(column, quoted=True), "DATE")
            query = exp.select(exp.Min(this=day), exp.Max(this=day.copy())).from_(exp.table_(table, quoted=True))
            first, last = self._first_rows(query, 1).rows[0]
            self._extents[table] = (first, last) if isinstance(first, date) else None
        return self._extents.get(table)

    def _first_rows(self, query: exp.Query, count: int) -> QueryResult:
        return self.engine.run(self.guard(query).sql, count)
