"""Which dates a table covers: its grain (day, month, quarter or year), and the months that have rows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryTooCostly
from qwen_assistant.language.calendar import Days, containing, units_in
from qwen_assistant.sql.catalog.entries import Catalog, Column
from qwen_assistant.sql.catalog.stored_dates import as_day, within

_MAX_DAYS, _MAX_SAMPLED_MONTHS = 200_000, 60
# A table is sparse if it has rows in fewer of its months than this, and in those on fewer days than this.
_REGULAR_SHARE, _REGULAR_DAYS = 0.6, 4


@dataclass(frozen=True)
class MonthCoverage:
    """The months within `span` in which a table has rows."""

    span: Days
    # The table's own: day, month, quarter or year.
    unit: str
    # By the first of each month that has rows: on how many days.
    days: dict[date, int]

    @property
    def missing(self) -> list[Days]:
        """The months with no rows; or the quarters or years, for a table of that grain."""
        unit = "month" if self.unit == "day" else self.unit
        held = {containing(month, unit) for month in self.days}
        return [days for days in units_in(self.span, unit) if days not in held]

    @property
    def is_sparse(self) -> bool:
        """Whether a month with no rows is usual, as with three orders a year."""
        is_thin = sum(self.days.values()) < _REGULAR_DAYS * len(self.days)
        return not self.days or (is_thin and is_mostly_missing(len(self.days), len(self.missing)))

    @property
    def usual_pause(self) -> int:
        """How many days may pass with no row: 0 with rows every day, 2 with none at weekends, 7 with weekly ones."""
        months = (containing(month, "month") for month in self.days)
        length = sum((min(end, self.span[1]) - max(start, self.span[0])).days + 1 for start, end in months)
        spacing = length / max(sum(self.days.values()), 1)
        return ceil(spacing) if spacing > 1.1 else 0


def is_mostly_missing(held: int, missing: int) -> bool:
    return held < _REGULAR_SHARE * (held + missing)


class DateCoverageFinder:
    """Finds each table's time grain and the dates that it covers.

    `run` queries in the caller's role, and `fact` caches a result for as long as the rows stay the same.
    """

    def __init__(
        self,
        catalog: Catalog,
        extent: Callable[[str], Days | None],
        run: Callable[[exp.Query, int], QueryResult],
        fact: Callable[[tuple[str, ...], Callable[[], Any]], Any],
        is_live: bool,
    ) -> None:
        self._tables = catalog.tables
        self._extent = extent
        self._run = run
        self._fact = fact
        self._is_live = is_live

    def unit(self, table: str) -> str:
        """The table's grain: month, quarter or year if all rows are dated on its first day, or its last. Else day."""
        extent = self._extent(table)
        if extent is None or extent[0] == extent[1]:
            return "day"
        # The two ends settle it for nearly every table, with no probe.
        if (side := next((side for side in (0, 1) if _all_at(side, "month", list(extent))), None)) is None:
            return "day"

        def find_out() -> str:
            column, entry = self._date(table)
            in_mid_month = exp.Day(this=as_day(column, entry)).between(2, 27)
            probe = exp.select("1").from_(exp.table_(table, quoted=True)).where(in_mid_month).limit(1)
            days = [] if self._run(probe, 1).rows else self._days(table, extent)
            return next((unit for unit in ("year", "quarter", "month") if days and _all_at(side, unit, days)), "day")

        return str(self._remembered("unit", table, extent, find_out) or "day")

    def covered(self, table: str) -> Days | None:
        """The first and last day that its rows stand for: a row for March covers all of March."""
        extent, unit = self._extent(table), self.unit(table)
        return extent and (containing(extent[0], unit)[0], containing(extent[1], unit)[1])

    def stood_for(self, table: str, days: Days) -> Days:
        """The days that the rows dated within `days` stand for: all of March, for a monthly table's 1 March."""
        unit, extent = self.unit(table), self._extent(table)
        if unit == "day" or extent is None:
            return days
        inside = units_in((max(days[0], extent[0]), min(days[1], extent[1])), unit)
        kept = [own for own in inside if days[0] <= own[extent[0].day != 1] <= days[1]]
        if not kept:
            return days
        # What lies beyond the data stays, so that the reply can say so.
        first, last = containing(extent[0], unit)[0], containing(extent[1], unit)[1]
        return days[0] if days[0] < first else kept[0][0], days[1] if days[1] > last else kept[-1][1]

    def months(self, table: str, around: Days | None = None) -> MonthCoverage | None:
        """Which months have rows. A server is asked only about those `around` some days. None if too costly."""
        span, unit = self.covered(table), self.unit(table)
        if span and around and self._is_live:
            whole = "month" if unit == "day" else unit
            span = max(span[0], containing(around[0], whole)[0]), min(span[1], containing(around[1], whole)[1])
        if span is None or span[0] > span[1]:
            return None

        def find_out() -> dict[str, int]:
            return Counter(day.replace(day=1).isoformat() for day in self._days(table, span))

        counts = self._remembered("months", table, span, find_out)
        return (
            None if counts is None else MonthCoverage(span, unit, {date.fromisoformat(m): n for m, n in counts.items()})
        )

    def maybe_empty(self, table: str, span: Days) -> list[Days]:
        """The months of `span` that may have no rows. A server is asked about three days of each, which is cheap."""
        months, extent = units_in(span, "month"), self._extent(table) or span
        if not self._is_live or len(months) > _MAX_SAMPLED_MONTHS:
            return months

        def find_out() -> list[str]:
            samples = [(start.replace(day=14), start.replace(day=16)) for start, _ in months]
            return [day.isoformat() for day in self._days(table, *samples)]

        seen = [*extent, *map(date.fromisoformat, self._remembered("sampled days", table, span, find_out) or ())]
        held = {containing(day, "month") for day in seen}
        return [month for month in months if month not in held]

    def _remembered(self, what: str, table: str, span: Days, find_out: Callable[[], Any]) -> Any:
        def within_limits() -> Any:
            try:
                return find_out()
            except QueryTooCostly:
                return None

        return self._fact((what, table, self._date(table)[0].name, *map(str, span)), within_limits)

    def _days(self, table: str, *spans: Days) -> list[date]:
        column, entry = self._date(table)
        rows = exp.select(as_day(column, entry).as_("day")).from_(exp.table_(table, quoted=True))
        rows = rows.where(exp.or_(*(within(column, entry, *span) for span in spans)))
        query = exp.select("day").distinct().from_(rows.subquery("days"))
        return [day for (day,) in self._run(query, _MAX_DAYS).rows if isinstance(day, date)]

    def _date(self, table: str) -> tuple[exp.Column, Column]:
        name = self._tables[table].date_column or ""
        return exp.column(name, quoted=True), self._tables[table].columns[name]


def _all_at(side: int, unit: str, days: list[date]) -> bool:
    """Whether each is the first (0) or the last (1) day of its unit."""
    return all(day == containing(day, unit)[side] for day in days)
