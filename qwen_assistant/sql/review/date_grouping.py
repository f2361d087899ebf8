"""Finds where a query groups a table's rows by day, week, month, quarter or year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from qwen_assistant.answer import Row, to_text
from qwen_assistant.language.calendar import containing
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import date_unit, days_written
from qwen_assistant.sql.review.sources import source_of

_FINEST_FIRST = ("day", "week", "month", "nth month", "quarter", "nth quarter", "year")
_QUARTER = re.compile(r"(\d{4})\W?Q([1-4])")


@dataclass(frozen=True)
class DateGrouping:
    """A GROUP BY on one table's date, at some grain."""

    table: str
    unit: str
    # Whether the years are merged, so that one row holds every March.
    is_cyclic: bool
    # The result's column that names each period, where the outermost SELECT groups and shows it.
    position: int | None

    def starts_in(self, rows: list[Row]) -> set[date]:
        """The first day of each period that the rows name, as far as their labels can be read."""
        labels = [] if self.position is None else [to_text(row[self.position])[:10] for row in rows]
        return {containing(days[0], self.unit)[0] for days in map(days_written, labels) if days}

    def rows_of(self, day: date, rows: list[Row]) -> tuple[int, ...]:
        """The numbers of the rows for the period that holds `day`."""
        return tuple(number for number, row in enumerate(rows) if self._is_of(day, row))

    def _is_of(self, day: date, row: Row) -> bool:
        texts = list(map(to_text, row))
        if self.position is None:
            # A number in any other column may be a figure.
            labels = [text for text, cell in zip(texts, row, strict=True) if isinstance(cell, str | date)]
        else:
            labels = [texts[self.position]]
            nth = {"month": day.month, "quarter": (day.month + 2) // 3}.get(self.unit)
            if labels[0].lstrip("Q0") == str(nth):
                return self.is_cyclic or str(day.year) in texts
        return containing(day, self.unit) in (containing(start, self.unit) for start in map(_start, labels) if start)


def _start(label: str) -> date | None:
    if quarter := _QUARTER.fullmatch(label):
        label = f"{quarter[1]}-{int(quarter[2]) * 3:02}"
    days = days_written(label[:10])
    return days[0] if days else None


def date_groupings(query: exp.Query, database: Database) -> Iterator[DateGrouping]:
    for select in query.find_all(exp.Select):
        if not (group := select.args.get("group")):
            continue
        # A result that is not aggregated is a key too, whatever GROUP BY calls it.
        shown = [result for result in select.selects if not result.find(exp.AggFunc, exp.Window)]
        units = [(key, *found) for key in (*shown, *group.expressions) for found in _units_of(key.unalias(), database)]
        if units:
            key, table, unit = min(units, key=lambda each: _FINEST_FIRST.index(each[2]))
            is_cyclic = unit.startswith("nth") and all(other != "year" for *_, other in units)
            position = next((n for n, result in enumerate(query.selects) if result is key and select is query), None)
            yield DateGrouping(table, unit.removeprefix("nth "), is_cyclic, position)


def _units_of(key: exp.Expr, database: Database) -> Iterator[tuple[str, str]]:
    """Each table whose own date the key is made from, and what it makes of that date."""
    for node in key.walk(prune=lambda node: isinstance(node, exp.Predicate) or bool(date_unit(node))):
        unit = date_unit(node)
        column = node.find(exp.Column) if unit and (unit != "day" or node is key) else None
        if column and (source := source_of(column, database)):
            # A sub-query may pass the date on under its own name.
            tables = [source.table] if source.table else database.tables_in(source.body)
            dates = {table: (database.catalog.tables[table].date_column or "").lower() for table in tables}
            yield from ((table, unit) for table, name in dates.items() if name == column.name.lower())
