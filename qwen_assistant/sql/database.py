"""A database as one role sees it. Every query goes through the guard."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryRefused, QueryTooCostly
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.request_scope import current_request_scope
from qwen_assistant.sql.catalog.date_coverage import DateCoverageFinder
from qwen_assistant.sql.catalog.day_functions import day_tests, written_out
from qwen_assistant.sql.catalog.entries import Catalog, ColumnRef
from qwen_assistant.sql.catalog.freshness import CacheLease, ShortLivedFactCache
from qwen_assistant.sql.catalog.index_folder import IndexCacheFolder
from qwen_assistant.sql.catalog.personal import is_personal, looks_personal
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.stored_dates import extent_queries
from qwen_assistant.sql.catalog.value_scan import ColumnValueScanner
from qwen_assistant.sql.catalog.values import ValueIndex
from qwen_assistant.sql.engines.engine import DatabaseEngine
from qwen_assistant.sql.guard.access import Role, access_for
from qwen_assistant.sql.guard.confinement import use_catalog_names
from qwen_assistant.sql.guard.passes import GuardedQuery, guard, parse
from qwen_assistant.sql.translation import translate

_EARLY_ROWS = 100_000


class Database:
    """Runs one role's queries through the guard, and caches facts about its tables: date ranges, keys, nulls."""

    def __init__(
        self,
        engine: DatabaseEngine,
        catalog: Catalog,
        role: Role,
        max_rows: int,
        clock: Callable[[], datetime],
        index_folder: Path | None = None,
        refresh_seconds: float | None = None,
        country: str = "CN",
        learn_left_out: Callable[["Database", str], None] = lambda *_: None,
    ) -> None:
        """`index_folder` must be this role's alone: any other index in it is deleted.

        `learn_left_out` adds a table's new void statuses to this database's catalog.
        """
        self._learn_left_out = learn_left_out
        self.engine = engine
        self.dialect = engine.dialect
        self._lease = CacheLease(index_folder, refresh_seconds) if engine.is_live else None
        # Every process lists the tables. Counted each time, frequent commands would prolong the lease without end.
        with self._learning() if self._lease and self._lease.is_new else nullcontext():
            self._access = access_for(catalog, role, engine.columns(), engine.default_schema, engine.dialect)
        self.catalog = self._access.catalog
        self.unchecked = self._access.unchecked
        self.table_named = self._access.table_named
        self._max_rows = max_rows
        self._clock = clock
        self.country = country
        self._index = IndexCacheFolder(
            index_folder, (engine.state, self._lease and self._lease.began, self._access.outline())
        )
        # A server's last day and its nulls change with every insert, and they decide figures.
        self._row_facts = ShortLivedFactCache() if engine.is_live and refresh_seconds is None else self._index
        self.values = ValueIndex(self._index, lambda: ColumnValueScanner(self.catalog, self._learn))
        self.days = DateCoverageFinder(self.catalog, self.extent, self.first_rows, self._row_facts.fact, engine.is_live)
        self._personal: dict[tuple[str, str], bool] = {}
        self._lower_names: dict[str, dict[str, str]] = {}

    @property
    def is_outdated(self) -> bool:
        """Whether a server's tables and values should be read afresh, by a new Database."""
        return self._lease is not None and self._lease.has_ended

    @property
    def today(self) -> date:
        return self._clock().date()

    def parse(self, sql: str) -> exp.Query:
        query = parse(sql, self.dialect)
        use_catalog_names(query, self._access)
        return query

    def text(self, query: exp.Query, **options: Any) -> str:
        """The SQL text of a tree that code has built or edited, in the engine's dialect, which `parse` accepts."""
        return translate(query.copy(), self.catalog, self.dialect, self.engine.time_zone).sql(self.dialect, **options)

    def columns_by_lower_name(self, table: str) -> dict[str, str]:
        if table not in self._lower_names:
            self._lower_names[table] = {column.lower(): column for column in self.catalog.tables[table].columns}
        return self._lower_names[table]

    def filtered_columns(self, table: str) -> set[str]:
        """The columns that the table's standing filter tests."""
        standing = self._access.standing_filters.get(table)
        return {column.name for column in standing.find_all(exp.Column)} if standing else set()

    def standing_filter(self, table: str) -> exp.Expr | None:
        return self._access.standing_filters.get(table)

    def hides_deleted_rows(self, table: str) -> bool:
        return table in self._access.standing_filters

    def hides_rows_from_role(self, table: str) -> bool:
        return table in self._access.row_filters

    def guard(self, query: exp.Query, is_shown: bool = True) -> GuardedQuery:
        if day_tests(query):
            tables = {name: self.catalog.tables[name] for name in self.tables_in(query)}
            query = written_out(query, tables, self.extent, self.country)
        guarded = guard(query, self._access, self.engine, self._clock(), is_shown)
        if guarded.reads_the_clock and (scope := current_request_scope()):
            scope.reads_the_clock = True
        return guarded

    def first_rows(self, query: exp.Query, count: int) -> QueryResult:
        return self.engine.run(self.guard(query, is_shown=False).sql, count)

    def all_rows(self, sql: str) -> QueryResult:
        result = self.first_rows(self.parse(sql), self._max_rows + 1)
        if len(result.rows) > self._max_rows:
            raise localized_error(
                QueryTooCostly, "query_over_row_limit", plain="query_over_row_limit", limit=self._max_rows
            )
        return result

    def tables_in(self, query: exp.Expr) -> list[str]:
        names = (self.table_named(table.name) for table in query.find_all(exp.Table))
        return list(dict.fromkeys(filter(None, names)))

    def extent(self, table: str, column: str | None = None) -> Days | None:
        """The first and last day that a table holds, in its own date column unless another is named."""
        column = column or self.catalog.tables[table].date_column
        if column is None:
            return None
        entry = self.catalog.tables[table].columns[column]

        def find_out() -> list[str] | None:
            for query in extent_queries(exp.table_(table, quoted=True), exp.column(column, quoted=True), entry):
                days = self.first_rows(query, 1).rows[0]
                if all(isinstance(day, date) for day in days):
                    return [day.isoformat() for day in days]
            return None

        days = self._row_facts.fact(("extent", table, column), find_out)
        return (date.fromisoformat(days[0]), date.fromisoformat(days[1])) if days else None

    def is_personal(self, table: str, column: str) -> bool:
        if (table, column) not in self._personal:
            entry = self.catalog.tables[table].columns[column]
            values = self.values.of(table, column) if entry.personal is None else []
            self._personal[table, column] = is_personal(column, entry, values)
        return self._personal[table, column]

    def shareable_values(self, table: str, column: str) -> Iterator[str]:
        """The stored values that a model may be shown though no question names them."""
        values = [] if self.is_personal(table, column) else self.values.of(table, column)
        is_cleared = self.catalog.tables[table].columns[column].personal is False
        return (value for value in values if is_cleared or not looks_personal(value))

    def is_unique(self, table: str, column: str) -> bool:
        """Whether no value but null repeats. Also false if the check would exceed the engine's limits."""
        if self.catalog.tables[table].primary_key == [column]:
            return True

        def find_out() -> bool:
            # A column that repeats nearly always does so early, which spares counting it all.
            rows, filled, distinct = self._counts(table, column, _EARLY_ROWS)
            if rows == _EARLY_ROWS and filled == distinct:
                rows, filled, distinct = self._counts(table, column, None)
            return filled == distinct

        return bool(self._index.fact(("unique", table, column), lambda: _within_limits(find_out, False)))

    def has_nulls(self, table: str, column: str) -> bool:
        """Whether the column has a null. Also true if the check would exceed the engine's limits."""
        find_out = partial(self.has_rows, table, exp.column(column, quoted=True).is_(exp.null()))
        return bool(self._row_facts.fact(("nulls", table, column), lambda: _within_limits(find_out, True)))

    def left_out(self, table: str) -> dict[str, list[str]]:
        """The values whose rows count in no total, by column. A server may have gained some that no import saw."""
        if self.engine.is_live:
            self._learn_left_out(self, table)
        return {
            column: entry.left_out for column, entry in self.catalog.tables[table].columns.items() if entry.left_out
        }

    def present_values(self, table: str, column: str, most: int) -> list[str]:
        """A text column's distinct values. If reading them would exceed the engine's limits, those last indexed."""

        def find_out() -> list[str]:
            query = exp.select(exp.column(column, quoted=True)).from_(exp.table_(table, quoted=True)).distinct()
            try:
                return sorted(value for (value,) in self.first_rows(query.limit(most), most).rows if value)
            except QueryTooCostly:
                return self.values.of(table, column)[:most]

        return list(self._row_facts.fact(("values", table, column, str(most)), find_out))

    def has_one_value(self, table: str, column: str) -> bool:
        """Whether a text column has just one distinct value. False on a server, which may have gained another."""
        return not self.engine.is_live and len(self.values.of(table, column)) == 1

    def may_have_nulls(self, table: str, column: str) -> bool:
        """Always true on a server, where allowing for nulls costs less than looking for them."""
        return self.engine.is_live or self.has_nulls(table, column)

    def may_be_unmatched(self, place: ColumnRef, key: ColumnRef) -> bool:
        """Whether some value of `place` may have no match in `key`. Always true on a server, which is not queried."""

        def find_out() -> bool:
            own, theirs = exp.column(place[1], "own", quoted=True), exp.column(key[1], "theirs", quoted=True)
            sides: list[exp.Expr] = [own, theirs]
            if len({self.catalog.tables[table].columns[column].is_text for table, column in (place, key)}) > 1:
                sides = [exp.cast(side, "TEXT") for side in sides]
            rows = exp.select("1").from_(exp.table_(place[0], quoted=True, alias="own"))
            rows = rows.join(exp.table_(key[0], quoted=True, alias="theirs"), sides[0].eq(sides[1]), join_type="left")
            return bool(self.first_rows(rows.where(theirs.is_(exp.null())).limit(1), 1).rows)

        fact = ("unmatched", *place, *key)
        return self.engine.is_live or bool(self._index.fact(fact, lambda: _within_limits(find_out, True)))

    def may_differ(self, table: str, column: str, within: Sequence[str]) -> bool:
        """Whether two rows that agree in the columns `within` may differ in `column`. Always true on a server."""

        def find_out() -> bool:
            cell = exp.column(column, quoted=True)
            rows = exp.select("count(*)").from_(exp.table_(table, quoted=True))
            groups = rows.group_by(*(exp.column(key, quoted=True) for key in within))
            return bool(self.first_rows(groups.having(exp.Min(this=cell).neq(exp.Max(this=cell))).limit(1), 1).rows)

        fact = ("differs", table, column, *within)
        return self.engine.is_live or bool(self._index.fact(fact, lambda: _within_limits(find_out, True)))

    def has_rows(self, table: str, condition: exp.Expr | None = None) -> bool:
        query = exp.select("1").from_(exp.table_(table, quoted=True)).where(condition).limit(1)
        return bool(self.first_rows(query, 1).rows)

    def build_index(self) -> None:
        """Warms the caches for the first questions: stored values, date ranges, and which joins can fan out."""
        self.values.columns()
        for name, table in self.catalog.tables.items():
            # What fails here fails again, with its reason, for the question that needs it.
            with suppress(QueryRefused):
                if self.extent(name) and not self.engine.is_live:
                    self.days.months(name)
                for column, entry in table.columns.items():
                    target, key = target_of(entry, self.catalog)
                    if target in self.catalog.tables:
                        self.is_unique(target, key)
                        self.has_nulls(name, column)
                        self.may_be_unmatched((name, column), (target, key))
                if table.name_column:
                    self.is_unique(name, table.name_column)

    def close(self) -> None:
        self.engine.close()
        self.values.close()

    def _counts(self, table: str, column: str, limit: int | None) -> tuple[int, ...]:
        """Rows, cells that are not null, and distinct values."""
        cells = exp.select(exp.column(column, quoted=True).as_("cell")).from_(exp.table_(table, quoted=True))
        source = (cells.limit(limit) if limit else cells).subquery("cells")
        return self._learn(exp.select("count(*)", "count(cell)", "count(DISTINCT cell)").from_(source), 1).rows[0]

    def _learn(self, query: exp.Query, count: int) -> QueryResult:
        with self._learning():
            return self.first_rows(query, count)

    def _learning(self) -> AbstractContextManager[None]:
        return self._lease.reading() if self._lease else nullcontext()


def _within_limits(find_out: Callable[[], bool], cautious: bool) -> bool:
    try:
        return find_out()
    except QueryTooCostly:
        return cautious
