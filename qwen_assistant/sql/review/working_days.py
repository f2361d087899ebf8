"""Holds a query to the country's calendar where the question says 工作日, and says which days were counted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.calendar import MONDAY_TO_FRIDAY, Days, each_day, format_day_list
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.language.working_days import country_name, exceptions_to, is_public_holiday, is_scheduled
from qwen_assistant.sql.catalog.day_functions import (
    KEPT_DAYS,
    PUBLIC_HOLIDAY,
    WORKING_DAY,
    day_function,
    day_tests,
    days_tested,
    usual_weekdays,
    working_day_test,
)
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.periods import date_unit, days_kept, is_event_table
from qwen_assistant.sql.templates import date_literal

_A_WEEK = each_day(date(2024, 1, 1), date(2024, 1, 7))
_WEEKDAY_PARTS = ("dow", "isodow", "dayofweek", "weekday", "dayname", "day_of_week", "dayofweek_iso")
# sqlglot reads the D of PostgreSQL's 'Day', 'Dy' and 'ID' as %u.
_WEEKDAY_FORMAT = re.compile(r"%[waA]|(?:FM|I)?%u(?i:a?y)?")
_NAMES_A_WEEKDAY = re.compile(r"^dow$|week_?day|day_?of_?week|day_?name|星期|周几", re.IGNORECASE)
_MARKS_DAYS = re.compile(r"work|holiday|business|day_?(?:type|kind)|工作日|假|休|日期?类型", re.IGNORECASE)
# More days than this are counted in a reply, not listed.
_MAX_LISTED_DAYS = 12


@dataclass(frozen=True)
class _WeekdayPredicate:
    """Conditions that together keep Monday to Friday, or else Saturday and Sunday."""

    parts: list[exp.Expr]
    day: exp.Expr
    keeps_weekdays: bool


def mend_working_days(query: exp.Query, database: Database, hints: QuestionHints) -> list[str]:
    """Monday to Friday becomes the working days, where the question means nothing else. Mends the query in place."""
    kinds = {word.kind for word in hints.day_words}
    is_meant = kinds & {"working", "not working"} and "monday to friday" not in kinds
    tests = list(_week_tests(query, database)) if is_meant else []
    if "weekend" in kinds or "holiday" in kinds:
        # The other branch of a CASE may be what stands for the weekend.
        tests = [test for test in tests if test.keeps_weekdays and not _has_another_branch(test.parts[0])]
    for test in tests:
        call, (first, *others) = working_day_test(test.day.copy()), test.parts
        first.replace(call if test.keeps_weekdays else exp.paren(exp.not_(call)))
        for part in others:
            if isinstance(joined := part.parent, exp.Connector):
                joined.replace(joined.right if joined.left is part else joined.left)
    narrow_day_tests(query, database)
    return ["working days follow the holidays"] * bool(tests)


def narrow_day_tests(query: exp.Query, database: Database) -> None:
    """Marks each day function with the query's period, so that the SQL lists only that period's holidays."""
    for call in day_tests(query):
        column = call.find(exp.Column)
        if column and date_unit(call.expressions[0]) == "day" and (spans := days_kept(column, database)):
            call.meta[KEPT_DAYS] = spans


def working_day_doubts(
    query: exp.Query, database: Database, hints: QuestionHints, language: Language
) -> Iterator[ReviewFinding]:
    """Doubts for what could not be mended: the query tells working days apart in another way, or not at all."""
    words = [word for word in hints.day_words if word.function]
    if not words or day_tests(query) or any(word.kind == "monday to friday" for word in hints.day_words):
        return
    names = [column.name for column in query.find_all(exp.Column)]
    if any(map(_MARKS_DAYS.search, names)) or not any(is_event_table(t, database) for t in database.tables_in(query)):
        return
    advice = f"'{words[0].written}' follows public holidays and make-up working days. Test {words[0].function}(date)"
    day = next(filter(None, map(_day_in, query.walk())), None)
    if day or any(map(_NAMES_A_WEEKDAY.search, names)):
        if _has_exceptions(day, query, database):
            advice += ", not the day of the week. It works on any engine here."
            yield ReviewFinding("working days", False, advice, say("counted_by_weekday", language))
    elif words[0].is_in_question:
        yield ReviewFinding("working days", False, f"{advice}, if only such days are meant. The query keeps every day.")


def working_day_notes(query: exp.Query, periods: list[Days], database: Database, language: Language) -> list[str]:
    """Which days the query took for working days and for holidays."""
    tested: dict[str, set[date]] = defaultdict(set)
    for call in day_tests(query):
        days = _days_of(call, query, database)
        tested[day_function(call)].update(d for d in days if not periods or any(a <= d <= b for a, b in periods))
    country, notes = database.country, []

    def listed(days: list[date]) -> str:
        is_long = len(days) > _MAX_LISTED_DAYS
        return say("count_of_days", language, count=len(days)) if is_long else format_day_list(days, language)

    def note(key: str, details: list[str]) -> str:
        text = say("details", language, details=say("sql_and", language).join(details)) if details else ""
        return say(key, language, country=country_name(country, language), details=text)

    if days := sorted(tested[WORKING_DAY]):
        odd = exceptions_to(usual_weekdays(country, days), country, days)
        named = zip(("holidays_left_out", "make_up_days_added"), odd, strict=True)
        notes.append(note("working_days_counted", [say(key, language, days=listed(own)) for key, own in named if own]))
    if days := sorted(tested[PUBLIC_HOLIDAY]):
        holidays = [day for day in days if is_public_holiday(country, day)]
        notes.append(note("holidays_counted", [listed(holidays)] * bool(holidays)))
    years = sorted({day.year for own in tested.values() for day in own})
    if unknown := [str(year) for year in years if not is_scheduled(country, year)]:
        notes.append(say("year_not_scheduled", language, years=join(unknown, language)))
    return notes


def _days_of(call: exp.Anonymous, query: exp.Query, database: Database) -> list[date]:
    return days_tested(call, {t: database.catalog.tables[t] for t in database.tables_in(query)}, database.extent)


def _has_exceptions(day: exp.Expr | None, query: exp.Query, database: Database) -> bool:
    """Whether Monday to Friday differs from the working days, among those that the query reads."""
    tables = database.catalog.tables
    own = {tables[table].date_column for table in database.tables_in(query)}
    columns = (day or query).find_all(exp.Column)
    column = next((column for column in columns if day or column.name in own), None)
    call = working_day_test(column.copy() if column else exp.null())
    if column and (spans := days_kept(column, database)):
        call.meta[KEPT_DAYS] = spans
    return any(exceptions_to(MONDAY_TO_FRIDAY, database.country, _days_of(call, query, database)))


def _day_in(node: exp.Expr) -> exp.Expr | None:
    """The date whose day of the week `node` gives, by number or by name."""
    day: exp.Expr | None = None
    match node:
        case exp.DayOfWeek() | exp.DayOfWeekIso() | exp.Dayname():
            day = node.this
        case exp.Extract() if node.name.lower() in _WEEKDAY_PARTS:
            day = node.expression
        case exp.TimeToStr() if _WEEKDAY_FORMAT.fullmatch(node.text("format")):
            day = node.this
        case exp.Anonymous(expressions=[*parts, last]) if (parts or [node])[0].name.lower() in _WEEKDAY_PARTS:
            day = last
    return day


def _week_tests(query: exp.Query, database: Database) -> Iterator[_WeekdayPredicate]:
    """Finds predicates for Monday to Friday or the weekend. Engines number days differently, so each is run."""
    groups: dict[tuple[int, exp.Expr], list[exp.Expr]] = defaultdict(list)
    for node in query.walk():
        if (day := _day_in(node)) and (test := _test_around(node)):
            joined = test
            while isinstance(joined.parent, exp.Connector) and (joined is test or type(joined) is type(joined.parent)):
                joined = joined.parent
            groups[id(joined), day].append(test)
    for (_, day), parts in groups.items():
        whole = (exp.or_ if isinstance(parts[0].parent, exp.Or) else exp.and_)(*parts)
        trials = [_on_day(whole, each) for each in _A_WEEK]
        if trials[0].find(exp.Column, exp.Select):
            continue
        with suppress(QueryRefused):
            kept = list(map(bool, database.first_rows(exp.select(*trials), 1).rows[0]))
            if kept == [kept[0]] * 5 + [not kept[0]] * 2:
                yield _WeekdayPredicate(parts, day, kept[0])


def _test_around(node: exp.Expr) -> exp.Expr | None:
    """The comparison that it stands in, with any NOT and brackets."""
    test: exp.Expr | None = node.find_ancestor(exp.Predicate, exp.Select, exp.AggFunc)
    if not isinstance(test, exp.Predicate):
        return None
    while isinstance(test.parent, exp.Not | exp.Paren):
        test = test.parent
    return test


def _on_day(test: exp.Expr, day: date) -> exp.Expr:
    trial = test.copy()
    for argument in list(filter(None, map(_day_in, trial.walk()))):
        argument.replace(date_literal(day))
    return trial


def _has_another_branch(test: exp.Expr) -> bool:
    """Whether the rows that fail it are kept too, under another label."""
    place = test.find_ancestor(exp.Where, exp.AggFunc, exp.Select)
    return isinstance(place, exp.Select)
