"""The days that a query keeps, read from its conditions. What cannot be read for certain is left unsaid."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.answer import to_text
from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.calendar import Days, containing, months_from
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.period_slots import UNITS
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import conjuncts, entry_of, place_of, source_of, sources_of

ALWAYS: Days = (date.min, date.max)

_DAY = timedelta(1)
_WRITTEN = re.compile(r"([12]\d{3})(?:[-/]?(\d\d)(?:[-/]?(\d\d)(?:[ T](00:00|23:59:59)[:.\d]*)?)?)?[-/]?%?")
_SAME_DAY: tuple[type[exp.Expr], ...] = (exp.Paren, exp.Cast, exp.Date, exp.TsOrDsToDate, exp.TsOrDsToTimestamp)
_SAME_DAY += (exp.StrToTime, exp.UnixToTime, exp.TimeStrToTime)
_FORMATS = {"%Y-%m-%d": "day", "%Y%m%d": "day", "%Y-%m": "month", "%Y%m": "month", "%Y": "year", "%m": "nth month"}
_PARTS = {"year": "year", "month": "nth month", "quarter": "nth quarter"}
_PREFIXES = {"4": "year", "7": "month", "10": "day"}
_WITHIN_A_WEEK = re.compile(r"dow\b|dayofweek|weekday|dayname|hour|%[wuaAH]|AS TIME\)", re.IGNORECASE)
FLIPPED: dict[type, type] = {exp.GT: exp.LT, exp.GTE: exp.LTE, exp.LT: exp.GT, exp.LTE: exp.GTE, exp.EQ: exp.EQ}


@dataclass(frozen=True)
class DateFilter:
    place: ColumnRef
    # An open end is date.min or date.max.
    spans: list[Days]
    # The conditions that say it.
    tests: list[exp.Expr]

    @property
    def is_closed(self) -> bool:
        return all(ALWAYS[0] < start and end < ALWAYS[1] for start, end in self.spans)


def days_written(text: str) -> Days | None:
    """The year, month or day that a literal spells."""
    if found := _WRITTEN.fullmatch(text):
        year, month, day = (int(part or 1) for part in found.groups()[:3])
        with suppress(ValueError):
            return containing(date(year, month, day), "day" if found[3] else "month" if found[2] else "year")
    return None


def date_filters(query: exp.Query, database: Database) -> list[DateFilter]:
    """The date filters that decide which rows each figure covers. Empty if a figure may cover other days too."""
    filters: list[DateFilter] = []
    is_any_unfiltered = False
    for select in query.find_all(exp.Select):
        own = _filters_of(select, database)
        if own is None or (own and select.find_ancestor(exp.Not, exp.Except)):
            return []
        filters += own
        tables = [source.table for source in sources_of(select, database) if source.table]
        is_a_test = select.find_ancestor(exp.Predicate) is not None
        is_any_unfiltered |= not (own or is_a_test) and any(is_event_table(table, database) for table in tables)
    return [] if is_any_unfiltered else filters


def days_kept(column: exp.Expr, database: Database) -> list[Days] | None:
    """The days that the WHERE of its own SELECT lets through for a date column. None where it does not tell."""
    where = column.parent_select and column.parent_select.args.get("where")
    if not (where and isinstance(column, exp.Column) and (source := source_of(column, database))):
        return None

    def is_own(other: exp.Column) -> bool:
        found = source_of(other, database)
        return found is not None and found.node is source.node and other.name.lower() == column.name.lower()

    tests = [test for test in conjuncts(where.this.unnest()) if all(map(is_own, test.find_all(exp.Column)))]
    filters = _read(tests, database)
    return filters[0].spans if filters else None


def days_of_result(result: exp.Expr, database: Database) -> Days | None:
    """The one span that a result's own FILTER or CASE keeps."""
    conditions = [condition for call in result.find_all(exp.AggFunc) for condition in _conditions_of(call)]
    if len(set(conditions)) != 1 or not all(map(_conditions_of, result.find_all(exp.AggFunc))):
        return None
    own, where = conjuncts(conditions[0].unnest()), result.parent_select and result.parent_select.args.get("where")
    filters = _read(own, database) and _read([*own, *conjuncts(where.this.unnest() if where else None)], database)
    return (
        filters[0].spans[0] if filters and len(filters) == len(filters[0].spans) == 1 and filters[0].is_closed else None
    )


def is_event_table(table: str, database: Database) -> bool:
    """Whether the table's rows are dated events, rather than dated things that others refer to, such as staff."""
    tables = database.catalog.tables
    references = (entry.references or "" for other in tables.values() for entry in other.columns.values())
    is_of_things = tables[table].name_column and any(own.startswith(f"{table}.") for own in references)
    return tables[table].date_column is not None and not is_of_things


def _filters_of(select: exp.Select, database: Database) -> list[DateFilter] | None:
    """One SELECT's date filters. None if it has a condition on dates that cannot be read."""
    clauses = [select.args.get(key) for key in ("where", "having", "qualify")]
    tests = [test for clause in clauses if clause for test in conjuncts(clause.this.unnest())]
    tests += [test for join in select.args.get("joins") or [] for test in conjuncts(join.args.get("on"))]
    common = _read(tests, database)
    calls = [call for result in select.selects for call in result.find_all(exp.AggFunc) if call.parent_select is select]
    filters = []
    for call in calls if common is not None else ():
        conditions = _conditions_of(call)
        narrower = _read([*tests, *conjuncts(conditions[0].unnest())], database) if len(conditions) == 1 else common
        if not narrower:
            return narrower
        filters += narrower
    return filters or common


def _conditions_of(call: exp.AggFunc) -> list[exp.Expr]:
    conditions = [case.this for case in call.find_all(exp.If)] or [call.this] * isinstance(call, exp.CountIf)
    return conditions + ([call.parent.expression.this] if isinstance(call.parent, exp.Filter) else [])


def _read(tests: list[exp.Expr], database: Database) -> list[DateFilter] | None:
    by_place: dict[ColumnRef, list[exp.Expr]] = defaultdict(list)
    for test in tests:
        own = [column for column in test.find_all(exp.Column) if column.parent_select is test.parent_select]
        dated = {
            place_of(column, database) for column in own if (entry := entry_of(column, database)) and entry.is_date
        }
        values = [n for n in test.find_all(exp.Literal, exp.CurrentDate) if n.parent_select is test.parent_select]
        if not dated and any(not place_of(c, database) for c in own) and any(days_written(n.name) for n in values):
            # It narrows a sub-query's days further.
            return None
        if len(dated) == 1 and (values or test.find(exp.Select)) and not _WITHIN_A_WEEK.search(test.sql("duckdb")):
            by_place[next(filter(None, dated))].append(test)
    found = [(place, _all_of(own, database), own) for place, own in by_place.items()]
    return [DateFilter(place, spans, own) for place, spans, own in found if spans] if all(f[1] for f in found) else None


def _all_of(tests: list[exp.Expr], database: Database) -> list[Days] | None:
    spans = [ALWAYS]
    # "March" needs its year first.
    for test in sorted((test.unnest() for test in tests), key=lambda t: date_unit(t.this).startswith("nth")):
        if isinstance(test, exp.Connector):
            groups = [[part] for part in test.flatten()] if isinstance(test, exp.Or) else [list(test.flatten())]
            parts = [_all_of(group, database) for group in groups]
            own = None if None in parts else [span for part in parts for span in part or ()]
        else:
            own = _spans_of(test, spans, database)
        if own is None:
            return None
        spans = [(max(a, c), min(b, d)) for a, b in spans for c, d in own if max(a, c) <= min(b, d)]
    return sorted(set(spans))


def _spans_of(test: exp.Expr, so_far: list[Days], database: Database) -> list[Days] | None:
    kind, term, others = type(test), test.this, [*test.expressions, *filter(None, [test.args.get("expression")])]
    if isinstance(test, exp.Between):
        others = [test.args["low"], test.args["high"]]
    elif kind in FLIPPED and not term.find(exp.Column):
        kind, term, others = FLIPPED[kind], others[0], [term]
    unit, values = date_unit(term), [_text_of(other, database) for other in others]
    if not (unit and values):
        return None
    if unit.startswith("nth"):
        return _in_each_year(kind, values, 3 if unit == "nth quarter" else 1, so_far)
    written = [days_written(value) for value in values]
    is_last_second = values[-1].partition(".")[0].endswith("23:59:59")
    if None in written or (is_last_second and kind not in (exp.Between, exp.LTE, exp.LT, exp.GT)):
        return None
    spans = [(days[0], max(days[1], containing(days[0], unit)[1])) for days in filter(None, written)]
    (start, _), (last_start, end) = spans[0], spans[-1]
    ranges: dict[type, Days] = {
        exp.Between: (start, end),
        exp.GTE: (start, date.max),
        exp.GT: (end + _DAY, date.max),
        exp.LTE: (date.min, end),
        exp.LT: (date.min, end if is_last_second else last_start - _DAY),
    }
    return [ranges[kind]] if kind in ranges else spans if kind in (exp.EQ, exp.In, exp.Like) else None


def _in_each_year(kind: type, values: list[str], months: int, so_far: list[Days]) -> list[Days] | None:
    if ALWAYS[0] in so_far[0] or ALWAYS[1] in so_far[-1] if so_far else True:
        return None
    numbers = [int(value) for value in values if value.isdecimal() and 0 < int(value) * months <= 12]
    if len(numbers) < len(values) or kind not in (exp.EQ, exp.In, exp.Between):
        return None
    runs = [(numbers[0], numbers[1])] if kind is exp.Between else [(number, number) for number in numbers]
    years = range(so_far[0][0].year, so_far[-1][1].year + 1)
    return [months_from(year, (a - 1) * months + 1, (b - a + 1) * months) for year in years for a, b in runs]


def date_unit(term: object) -> str:
    """The grain that an expression cuts its date to: day, week, month, quarter, year, or nth month or quarter."""
    while isinstance(term, _SAME_DAY):
        term = term.this
    match term:
        case exp.Column():
            return "day"
        case exp.Case() if term.meta.get("is_a_date"):
            return "day"
        case exp.DateTrunc() | exp.TimestampTrunc() if date_unit(term.this) == "day":
            unit = term.text("unit").lower()
            return unit if unit in UNITS else ""
        case exp.TimeToStr() if date_unit(term.this) == "day":
            return _FORMATS.get(term.text("format"), "")
        case exp.Year() | exp.Month() | exp.Quarter() if date_unit(term.this) == "day":
            return _PARTS[term.key]
        case exp.Extract() if date_unit(term.expression) == "day":
            return _PARTS.get(term.name.lower(), "")
        case exp.Left() | exp.Substring() if date_unit(term.this) == "day" and term.text("start") in ("", "1"):
            return _PREFIXES.get(term.text("length") or term.text("expression"), "")
    return ""


def _text_of(value: exp.Expr, database: Database) -> str:
    """A constant as text; nothing for what depends on rows."""
    if value.find(exp.Column, exp.Select):
        return ""
    literals = [literal for literal in value.find_all(exp.Literal) if literal.arg_key != "scale"]
    is_computed = value.find(exp.Binary, exp.CurrentDate, exp.CurrentTimestamp, exp.LastDay, exp.DateTrunc)
    if len(literals) == 1 and not (is_computed or value.find(exp.TimestampTrunc)):
        return str(literals[0].name)
    with suppress(QueryRefused):
        return to_text(database.first_rows(exp.select(value.copy()), 1).rows[0][0])
    return ""


def closed_periods(filters: list[DateFilter]) -> list[Days]:
    """The periods that a reply may state. Empty unless all are closed, and on one column in each table."""
    columns = {found.place for found in filters}
    is_clear = all(found.is_closed for found in filters) and len({table for table, _ in columns}) == len(columns)
    return list(dict.fromkeys(span for found in filters for span in found.spans)) if is_clear else []


def chooses_days(query: exp.Query, database: Database) -> bool:
    """Whether it has any condition on dates, readable or not."""
    if any(days_written(literal.name) for literal in query.find_all(exp.Literal)):
        return True
    # Neither `deleted_at IS NULL` nor a join on the day chooses any days.
    tests = (test for test in query.find_all(exp.Predicate) if test.find(exp.Literal, exp.Select, exp.CurrentDate))
    entries = (entry_of(column, database) for test in tests for column in test.find_all(exp.Column))
    return any(entry and entry.is_date for entry in entries)
