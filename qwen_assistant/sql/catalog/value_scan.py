"""Reads the values of the text columns that hold names, spending little on those that do not."""

import heapq
import logging
from collections.abc import Callable, Collection, Iterator
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryRefused, QueryTooCostly
from qwen_assistant.sql.catalog.entries import Catalog, Column, ColumnRef

log = logging.getLogger(__name__)

MAX_VALUES_PER_COLUMN = 50_000
# Past this, the columns with the most values are left out.
MAX_VALUES = 500_000
MAX_NAME_CHARACTERS = 80
# A column of names may hold a few longer values. They are listed with the rest, but not looked for in a text.
_MAX_LONG_SHARE = 0.1
_MAX_CHARACTERS = 1_000
_GLANCE_ROWS = 1_000
_HEAD_ROWS = 2 * MAX_VALUES_PER_COLUMN

# Runs a query through the guard, and gives at most so many rows.
FirstRows = Callable[[exp.Query, int], QueryResult]


class ColumnValueScanner:
    def __init__(self, catalog: Catalog, first_rows: FirstRows) -> None:
        self._catalog = catalog
        self._first_rows = first_rows
        # False once a query has failed for a reason that may pass.
        self.is_repeatable = True

    def run(self) -> dict[ColumnRef, list[str]]:
        """Each column's values, sorted. A column is there whole or not at all."""
        found: dict[ColumnRef, list[str]] = {}
        largest_first: list[tuple[int, ColumnRef]] = []
        total = 0
        for name, table in self._catalog.tables.items():
            columns = [column for column, entry in table.columns.items() if _may_hold_names(entry)]
            for column, values in self._table(name, columns):
                if len(values) <= MAX_VALUES_PER_COLUMN and not _is_free_text(values):
                    found[name, column] = sorted(values)
                    heapq.heappush(largest_first, (-len(values), (name, column)))
                    total += len(values)
                while total > MAX_VALUES:
                    total -= len(found.pop(heapq.heappop(largest_first)[1]))
        return found

    def _table(self, table: str, columns: list[str]) -> Iterator[tuple[str, set[str]]]:
        if not columns:
            return
        glance = self._rows(_select(table, *map(_column, columns)).limit(_GLANCE_ROWS + 1), _GLANCE_ROWS + 1)
        if glance is None:
            return
        seen = {column: {row[place] for row in glance if row[place]} for place, column in enumerate(columns)}
        if len(glance) <= _GLANCE_ROWS:
            yield from seen.items()
            return
        for column in self._with_few_values(table, [column for column in columns if not _is_free_text(seen[column])]):
            # With room for the null and the empty text, which are dropped.
            most = MAX_VALUES_PER_COLUMN + 3
            if (rows := self._rows(_select(table, _column(column)).distinct().limit(most), most)) is not None:
                yield column, {value for (value,) in rows if value}

    def _with_few_values(self, table: str, columns: list[str]) -> list[str]:
        """DISTINCT holds every value in memory before its LIMIT applies, so ids are ruled out first."""
        if not columns:
            return []
        head = _select(table, *map(_column, columns)).limit(_HEAD_ROWS).subquery("head")
        counts = [exp.Count(this=exp.Distinct(expressions=[_column(column)])) for column in columns]
        rows = self._rows(exp.select(exp.Count(this=exp.Star()), *counts).from_(head), 1)
        if rows is None:
            return []
        row_count, *distinct = rows[0]
        few = [column for column, count in zip(columns, distinct, strict=True) if count <= MAX_VALUES_PER_COLUMN + 1]
        # An id that a few neighbouring rows share passes that test.
        unsure = [column for column, count in zip(columns, distinct, strict=True) if count > 1_000 and column in few]
        if row_count < _HEAD_ROWS or not unsure:
            return few
        rows = self._rows(_select(table, *(exp.ApproxDistinct(this=_column(column)) for column in unsure)), 1)
        estimates = dict(zip(unsure, rows[0], strict=True)) if rows else {}
        return [column for column in few if estimates.get(column, 0) <= 2 * MAX_VALUES_PER_COLUMN]

    def _rows(self, query: exp.Select, count: int) -> list[tuple[Any, ...]] | None:
        try:
            return self._first_rows(query, count).rows
        except QueryRefused as error:
            log.info("Some stored values are left out of the index: %s", error)
            self.is_repeatable &= isinstance(error, QueryTooCostly)
            return None


def _may_hold_names(entry: Column) -> bool:
    # VARCHAR[] is a list.
    return entry.is_text and not entry.is_date and not entry.type.endswith("]")


def _is_free_text(values: Collection[str]) -> bool:
    long = [len(value) for value in values if len(value) > MAX_NAME_CHARACTERS]
    return len(long) > _MAX_LONG_SHARE * len(values) or max(long, default=0) > _MAX_CHARACTERS


def _column(name: str) -> exp.Column:
    return exp.column(name, quoted=True)


def _select(table: str, *expressions: exp.Expr) -> exp.Select:
    return exp.select(*expressions).from_(exp.table_(table, quoted=True), copy=False)
