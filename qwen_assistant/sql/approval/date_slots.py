"""Replaces a query's date literals with slots, where each follows from the question's period."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.language.calendar import Days, containing, months_from
from qwen_assistant.sql.approval.date_predicates import (
    COMPARISONS,
    DAY,
    MONTH_FORMATS,
    DateLiteral,
    DatePredicate,
    SqlDateFormat,
    is_text,
    read_test,
    sides_of,
    stored_entry,
    stored_place,
    work_out_dates,
    written_date,
)
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from qwen_assistant.sql.approval.relative_period import WRITTEN, PeriodValidity, RelativePeriod
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.period_slots import OWN, SPANS, UNITS
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_START, _END = 0, 1
# Dates in these years stand for "never" or "for ever".
_UNREAL_YEARS = ("0001", "1000", "1900", "2999", "9999")


@dataclass(frozen=True)
class _PeriodBound:
    """The first or last day of a span, or a day beside it."""

    span: str
    side: int
    shift: int = 0

    def days(self, asked: RelativePeriod) -> list[date]:
        """The date that this bound is on each of the sampled days of asking."""
        return [days[self.side] + timedelta(self.shift) for days in asked.spans[self.span]]

    def sql(self, form: SqlDateFormat) -> exp.Expr:
        day: exp.Expr = exp.Placeholder(this=self.span + ("start", "end")[self.side])
        if self.shift:
            step = exp.Interval(this=exp.Literal.string(1), unit=exp.var("DAY"))
            day = exp.cast(day + step if self.shift > 0 else day - step, "DATE")
        if form.format:
            day = exp.TimeToStr(this=day, format=exp.Literal.string(form.format))
        return exp.cast(day, "INT") if form.is_number else day


# The plainest first, since the day before a month is also the last of the one before.
_BOUNDS = [
    _PeriodBound(span, side, shift)
    for span in SPANS
    for side, shift in ((_START, 0), (_END, 0), (_END, 1), (_START, -1))
]


def unchecked_literals(query: exp.Query) -> Iterator[exp.Literal]:
    """The query's original literals, without those that were added along with a slot."""
    nodes = list(query.walk(prune=lambda node: WRITTEN in node.meta))
    return (node for node in nodes if isinstance(node, exp.Literal) and WRITTEN not in node.meta)


def compared_in(literal: exp.Expr) -> exp.Expr | None:
    """The comparison that the literal is an operand of, if any."""
    node = literal.parent
    while isinstance(node, exp.Cast | exp.Paren | exp.Neg | exp.Date | exp.TsOrDsToDate):
        node = node.parent
    return node if isinstance(node, COMPARISONS) else None


def stands_for_no_date(text: str) -> bool:
    digits = text.replace("-", "")[:8]
    return len(digits) in (6, 8) and digits.isdecimal() and digits[:4] in _UNREAL_YEARS


class DateParameterizer:
    """Replaces date literals with slots such as $start, in place. Raises PeriodUnclear for one that it cannot."""

    def __init__(self, query: exp.Query, asked: RelativePeriod, tables: DatabaseWithVocabulary) -> None:
        self._query = query
        self._asked = asked
        self._database = tables.database
        self._today = tables.today
        self._used: set[_PeriodBound] = set()
        # The stored columns that the period is applied to.
        self.places: set[ColumnRef] = set()
        self.scope = PeriodValidity.ANY_PERIOD

    @property
    def compares(self) -> bool:
        return any(bound.span != OWN for bound in self._used)

    @property
    def uses_the_period(self) -> bool:
        return any(bound.span == OWN for bound in self._used)

    def put_in(self) -> None:
        work_out_dates(self._query, self._database)
        groups: dict[tuple[int, str], list[DatePredicate]] = defaultdict(list)
        for node in list(self._query.find_all(*COMPARISONS)):
            if test := read_test(node, self._database):
                groups[id(_conjunction_of(node)), test.column.sql()].append(test)
        for tests in groups.values():
            self._replace_range(tests)
        self._replace_single_dates()
        if self.compares:
            self._narrow(PeriodValidity.SAME_UNIT if self._asked.is_over else PeriodValidity.SAME_WORDS)

    def _narrow(self, scope: PeriodValidity) -> None:
        self.scope = max(self.scope, scope)

    def _replace_range(self, tests: list[DatePredicate]) -> None:
        """Merges predicates that together keep whole spans into one range of slots, valid for any kind of period."""
        for side, open_end in ((_START, date.min), (_END, date.max)):
            # The period needs one of each. The other has a reason of its own, even if it is the same day.
            if len(bounds := [test.days[side] for test in tests if test.days[side] != open_end]) > 1:
                raise PeriodUnclear("other_date", date=bounds[-1], words=self._asked.period.text)
        if (days := _range_of(tests)) is None:
            return
        first, asked = tests[0], self._asked
        place, entry = stored_place(first.column, self._database), stored_entry(first.column, self._database)
        is_so_far = asked.is_running and days == (asked.period.start, asked.asked_on) != asked.spans[OWN][0]
        # "This month so far" as all of this month, or the reverse: the same rows, if none is dated ahead.
        is_so_far |= asked.period.end == asked.asked_on < days[1] and days == _whole_unit(asked)
        if is_so_far and not self._has_rows_ahead(place):
            days = asked.spans[OWN][0]
        low, high = (self._bound(days[side], [_PeriodBound(span, side) for span in SPANS]) for side in (_START, _END))
        if low is None or high is None:
            return
        test: exp.Expr
        if first.has_times:
            after = _PeriodBound(high.span, _END, 1)
            test = exp.paren(exp.and_(first.term >= low.sql(first.form), first.term < after.sql(first.form)))
        else:
            test = first.term.between(low.sql(first.form), high.sql(first.form))
        test.meta[WRITTEN] = True
        first.node.replace(test)
        for other in tests[1:]:
            _drop(other.node)
        self._used |= {low, high}
        self.places |= {place} if place else set()
        # A column that the query computes may hold only the first day of each month.
        if entry is None or entry.date_format in MONTH_FORMATS:
            self._narrow(PeriodValidity.SAME_UNIT)

    def _replace_single_dates(self) -> None:
        """Replaces the remaining dates one by one, and narrows the scope: a first of the month needs a month."""
        found = ((literal, written_date(literal.name)) for literal in unchecked_literals(self._query))
        dates = [(own, day) for own, day in found if day and day.unit != "year" and not self._is_no_date(own)]
        tests = [test for literal, _ in dates if (test := compared_in(literal))]
        has_ranges = bool(self._used) or any(not isinstance(test, exp.EQ | exp.In) for test in tests)
        is_open, in_ranges = False, set(self._used)
        for literal, written in dates:
            test = compared_in(literal)
            kind, term, _ = sides_of(test) if test else (None, None, None)
            bound = None if written.is_last_second else self._single_bound(written)
            repeats_a_range = bound in in_ranges and kind in (exp.GTE, exp.LTE) and stored_entry(term, self._database)
            if bound is None or repeats_a_range or (term and not self._is_the_periods_column(term, kind, has_ranges)):
                raise PeriodUnclear("other_date", date=literal.name, words=self._asked.period.text)
            is_formatted = written.unit == "month" or (term is not None and is_text(term, self._database))
            form = (
                SqlDateFormat(written.format, literal.is_number)
                if is_formatted or written.format == "%Y%m%d"
                else SqlDateFormat()
            )
            if not _is_only_shown(literal, self._query):
                self._used.add(bound)
                # Outside a comparison, as in a WITH query of settings, a first day may still serve as a lower bound.
                is_open |= kind in (exp.GT, exp.GTE, None)
            _replace(literal, bound.sql(form))
            self._narrow(PeriodValidity.SAME_UNIT if self._asked.is_over else PeriodValidity.SAME_WORDS)
        if is_open and not any(bound.span == OWN and bound.side == _END for bound in self._used):
            self._allow_no_end()

    def _is_no_date(self, literal: exp.Literal) -> bool:
        test = compared_in(literal)
        entry = stored_entry(sides_of(test)[1], self._database) if test else None
        is_an_amount = literal.is_number and bool(entry and entry.measure)
        is_far_off = literal.is_number and abs(int(literal.name[:4]) - self._asked.asked_on.year) > 50
        return is_an_amount or is_far_off or stands_for_no_date(literal.name)

    def _is_the_periods_column(self, term: exp.Expr, kind: type | None, has_ranges: bool) -> bool:
        """Whether `term` is the column that the period filters. If not, its date may match only by chance.

        It may be an opening day, or a holiday that is left out.
        """
        places = {place for column in term.find_all(exp.Column) if (place := stored_place(column, self._database))}
        tables = self._database.catalog.tables
        self.places |= places
        if not places:
            return True
        picks_days = kind in (exp.EQ, exp.NEQ, exp.In) and (has_ranges or kind is exp.NEQ)
        return len(self.places) == 1 and not picks_days and all(tables[t].columns[c].is_date for t, c in places)

    def _allow_no_end(self) -> None:
        """Accepts a range with no end only if the period reaches the present. Else raises PeriodUnclear."""
        asked = self._asked
        is_present = asked.is_running or (not asked.unit and asked.period.end + DAY == asked.asked_on)
        if not is_present or self._has_rows_ahead(next(iter(self.places), None)):
            raise PeriodUnclear("no_end", words=asked.period.text)
        self._narrow(PeriodValidity.SAME_WORDS)

    def _bound(self, day: date, bounds: list[_PeriodBound]) -> _PeriodBound | None:
        """The bound that `day` is. None if there is none, or if two different ones coincide on this day."""
        fitting = [bound for bound in bounds if bound.days(self._asked)[0] == day]
        return fitting[0] if len({tuple(bound.days(self._asked)) for bound in fitting}) == 1 else None

    def _single_bound(self, written: DateLiteral) -> _PeriodBound | None:
        def texts(days: list[date]) -> tuple[str, ...]:
            return tuple(day.strftime(written.format) for day in days)

        (text,) = texts([written.days[0]])
        fitting = [bound for bound in _BOUNDS if texts(bound.days(self._asked))[0] == text]
        rivals = [texts([day - DAY * back for day, _ in self._asked.readings]) for back in (0, 1)]
        rivals = rivals[: 2 if written.unit == "day" and self._asked.is_running else 1]
        courses = {texts(bound.days(self._asked)) for bound in fitting} | {own for own in rivals if own[0] == text}
        fitting.sort(key=lambda bound: written.unit == "month" and bound.shift != 0)
        return fitting[0] if fitting and len(courses) == 1 else None

    def _has_rows_ahead(self, place: ColumnRef | None) -> bool:
        database = self._database
        is_a_date = place and database.catalog.tables[place[0]].columns[place[1]].is_date
        extents = (
            [database.extent(*place)] if place and is_a_date else map(database.extent, database.tables_in(self._query))
        )
        return any(extent and extent[1] > self._today for extent in extents)


def _whole_unit(asked: RelativePeriod) -> Days | None:
    unit = asked.period.unit
    return containing(asked.period.start, unit) if unit and unit in UNITS else None


def _range_of(tests: list[DatePredicate]) -> Days | None:
    """The days that the predicates keep together, if that is one closed range."""
    ranges, months = [t.days for t in tests if not t.months], [t.months for t in tests if t.months]
    starts, ends = [start for start, _ in ranges if start > date.min], [end for _, end in ranges if end < date.max]
    if len(starts) != 1 or len(ends) != 1 or len(months) > 1:
        return None
    if not months:
        return starts[0], ends[0]
    ((first, last),) = months
    is_a_year = (starts[0], ends[0]) == containing(starts[0], "year")
    return months_from(starts[0].year, first, last - first + 1) if is_a_year else None


def _conjunction_of(test: exp.Expr) -> exp.Expr:
    while isinstance(test.parent, exp.And | exp.Paren):
        test = test.parent
    return test


def _drop(test: exp.Expr) -> None:
    """Removes a predicate from the AND that it is in."""
    while isinstance(test.parent, exp.Paren):
        test = test.parent
    joined = test.parent
    assert isinstance(joined, exp.And)
    joined.replace(joined.right if joined.left is test else joined.left)


def _replace(literal: exp.Literal, slot: exp.Expr) -> None:
    slot.meta[WRITTEN] = True
    cast = literal.parent
    is_cast_again = isinstance(cast, exp.Cast) and cast.is_type("date") and not slot.find(exp.TimeToStr)
    (cast if cast and is_cast_again else literal).replace(slot)


def _is_only_shown(literal: exp.Expr, query: exp.Query) -> bool:
    node = literal.parent
    while isinstance(node, exp.Cast | exp.Paren | exp.Alias):
        node = node.parent
    return node is query
