"""How much of a query's periods the data covers, and what a reply must say about the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlglot import exp

from qwen_assistant.answer import MAX_ANSWER_ROWS, Row, TableEvidence, ToolFailure
from qwen_assistant.answer.tables import PartialPeriod
from qwen_assistant.language.calendar import Days, containing, format_day, format_days, format_month_list, units_in
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.day_functions import day_tests
from qwen_assistant.sql.catalog.period_slots import UNITS
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.date_grouping import DateGrouping, date_groupings
from qwen_assistant.sql.review.gaps import empty_months, part_periods, skipped_months
from qwen_assistant.sql.review.periods import (
    ALWAYS,
    DateFilter,
    chooses_days,
    closed_periods,
    date_filters,
    is_event_table,
)
from qwen_assistant.sql.review.sources import entry_of
from qwen_assistant.sql.review.working_days import working_day_notes


@dataclass(frozen=True)
class QueryPeriods:
    """The periods that a query keeps, and the tables whose own dates they are tested on."""

    periods: list[Days]
    tables: list[str]


def query_periods(filters: list[DateFilter], database: Database) -> QueryPeriods:
    tables = database.catalog.tables
    own = (table for table, column in (found.place for found in filters) if tables[table].date_column == column)
    return QueryPeriods(
        closed_periods(filters), [table for table in dict.fromkeys(own) if is_event_table(table, database)]
    )


def coverage(
    query: exp.Query, dated: QueryPeriods, rows: list[Row], database: Database, hints: QuestionHints, language: Language
) -> tuple[list[Days], list[str], list[PartialPeriod]] | ToolFailure:
    """The periods to state, the notes, and the rows that are cut short. A period outside the data has no figure."""
    found = _CoverageChecker(query, dated, rows, database, hints, language)
    try:
        notes = list(dict.fromkeys(found.notes()))
    except _PeriodNotCovered as reason:
        return ToolFailure(TableEvidence.tool, str(reason), can_be_followed=True)
    counted = {tuple(database.days.stood_for(table, days) for days in dated.periods) for table in dated.tables}
    periods = list(dict.fromkeys(counted.pop())) if len(counted) == 1 else dated.periods
    return periods, [*working_day_notes(query, periods, database, language), *notes], list(dict.fromkeys(found.parts))


class _PeriodNotCovered(Exception):
    """The data does not cover the period, or not at that grain. The message is for the user."""


@dataclass
class _CoverageChecker:
    query: exp.Query
    dated: QueryPeriods
    rows: list[Row]
    database: Database
    hints: QuestionHints
    language: Language
    # Filled in along with the notes.
    parts: list[PartialPeriod] = field(default_factory=list)

    def notes(self) -> Iterator[str]:
        """The notes on what the data does not cover. Raises _PeriodNotCovered."""
        database, dated = self.database, self.dated
        for table in database.tables_in(self.query) if day_tests(self.query) else ():
            if is_event_table(table, database) and (unit := database.days.unit(table)) != "day":
                raise _PeriodNotCovered(self._say("no_single_days", unit))
        # For each table the outermost grouping, unless that is only by its date.
        groupings = sorted(date_groupings(self.query, database), key=lambda found: found.unit == "day")
        series = {found.table: found for found in reversed(groupings)}
        for table in dict.fromkeys([*dated.tables, *series]):
            if (extent := database.days.covered(table)) is None:
                continue
            kept = self._days_kept(table)
            if dated.periods and table in dated.tables:
                yield from self._too_fine(database.days.unit(table))
                yield from self._beyond(extent, kept)
            spans = [(max(start, extent[0]), min(end, extent[1])) for start, end in kept]
            spans = [(start, end) for start, end in spans if start <= end]
            if spans and self._records_events(table):
                yield from self._gaps(table, spans, series.get(table))
                yield from self._parts(series[table], spans) if table in series else ()

    @property
    def _is_empty(self) -> bool:
        return len(self.rows) < 2 and all(cell in (None, 0) for row in self.rows for cell in row)

    @property
    def _reads_an_amount(self) -> bool:
        """Whether it reads an amount that builds up over a month. A price or a balance holds for a day too."""
        entries = (entry_of(column, self.database) for column in self.query.find_all(exp.Column))
        return any(entry and entry.measure == "sum" and not entry.level for entry in entries)

    def _days_kept(self, table: str) -> list[Days]:
        """The spans of days that the query keeps of a table. Empty if they cannot be told."""
        database = self.database
        if self.dated.periods and table in self.dated.tables:
            return [database.days.stood_for(table, days) for days in self.dated.periods]
        if not chooses_days(self.query, database):
            return [ALWAYS]
        place = table, database.catalog.tables[table].date_column
        return [span for found in date_filters(self.query, database) if found.place == place for span in found.spans]

    def _records_events(self, table: str) -> bool:
        """Whether an empty month is a gap in this table. In a table of people, one with no hires is not."""
        name = self.database.catalog.tables[table].name_column
        return is_event_table(table, self.database) and not (name and self.database.is_unique(table, name))

    def _too_fine(self, unit: str) -> Iterator[str]:
        """Refuses a period finer than the table's grain. Only the question tells 1 March from all of March."""
        if unit == "day":
            return
        kept = self.dated.periods
        named = (each for each in self.hints.periods if any(a <= each.end and each.start <= b for a, b in kept))
        # The month to date is what such a table holds for this month.
        asked = [(each.start, each.end) for each in named if each.unit not in UNITS[UNITS.index(unit) :]]
        for start, end in asked if self._is_empty or self._reads_an_amount else ():
            if not any(start <= a and b <= end for a, b in units_in((start, end), unit)):
                raise _PeriodNotCovered(
                    self._say("period_too_short", unit, period=format_days(start, end, self.language))
                )
        spans = asked if self.hints.periods else kept
        if any((start, end) != (containing(start, unit)[0], containing(end, unit)[1]) for start, end in spans):
            yield self._say("data_is_by_unit", unit)

    def _beyond(self, extent: Days, periods: list[Days]) -> Iterator[str]:
        held = format_days(*extent, self.language)
        if missed := [days for days in periods if days[1] < extent[0] or days[0] > extent[1]]:
            reason = self._say("period_outside_data", period=format_days(*missed[0], self.language), held=held)
            if not self.rows or any(cell in (None, 0) for row in self.rows for cell in row):
                raise _PeriodNotCovered(reason)
            yield reason
        elif any(start < extent[0] for start, _ in periods):
            yield self._say("period_partly_held", held=held)
        elif any(end > extent[1] for _, end in periods):
            yield self._say("period_not_over", day=format_day(extent[1], self.language))

    def _gaps(self, table: str, spans: list[Days], series: DateGrouping | None) -> Iterator[str]:
        if empty := empty_months(table, spans, self._is_empty, self.database):
            note = self._say("months_without_rows", months=format_month_list(empty, self.language))
            if self._is_empty and all(month in empty for days in spans for month in units_in(days, "month")):
                raise _PeriodNotCovered(note)
            yield note
        # A result by month shows, with no probe, the months in which the query's own conditions leave no row.
        is_by_month = series and series.unit == "month" and self.database.days.unit(table) in ("day", "month")
        shown = series.starts_in(self.rows) if series and is_by_month and not (self._is_cut or spans[1:]) else set()
        if skipped := [month for month in skipped_months(shown) if month not in empty]:
            yield self._say("months_without_matches", months=format_month_list(skipped, self.language))

    @property
    def _is_cut(self) -> bool:
        return any(map(self.query.args.get, ("limit", "having", "qualify")))

    def _parts(self, series: DateGrouping, spans: list[Days]) -> Iterator[str]:
        """Notes on the partial periods of a grouping, since a month that is cut short looks like a bad one."""
        unit, own = series.unit, self.database.days.unit(series.table)
        if UNITS.index(unit) < UNITS.index(own) and (unit != "day" or self.hints.asks_by_day):
            # Divided, it may be an average for a day.
            if self._reads_an_amount and not self.query.find(exp.Div):
                raise _PeriodNotCovered(self._say("no_single_days", own))
            yield self._say("data_is_by_unit", own)
        if UNITS.index(unit) <= UNITS.index(own) or (series.is_cyclic and any(a.year < b.year for a, b in spans)):
            return
        self._mark_rows(series, spans)
        # Grouping two holidays by year only labels them, and the reply states their days.
        spans = [(a, b) for a, b in spans if not self.dated.periods or containing(a, unit) != containing(b, unit)]
        parts = [part for days in spans for part in part_periods(series.table, days, unit, self.database)]
        if self._is_cut:
            parts = [part for part in parts if containing(part[0], unit)[0] in series.starts_in(self.rows)]
        if parts:
            days = join((format_days(*part, self.language) for part in dict.fromkeys(parts)), self.language)
            yield self._say("part_periods", unit, days=days)

    def _mark_rows(self, series: DateGrouping, spans: list[Days]) -> None:
        unit, rows = series.unit, self.rows[:MAX_ANSWER_ROWS]
        days = (part for span in spans for part in part_periods(series.table, span, unit, self.database))
        parts = [PartialPeriod(*part, held) for part in days if (held := series.rows_of(part[0], rows))]
        # The same few days of each year are alike, and none of them is cut short.
        are_labels = self.dated.periods and all(containing(a, unit) == containing(b, unit) for a, b in spans)
        if not (are_labels and len({row for part in parts for row in part.rows}) == len(rows)):
            self.parts += parts

    def _say(self, key: str, unit: str = "day", **values: object) -> str:
        return say(key, self.language, grain=say(f"grain_{unit}", self.language), **values)
