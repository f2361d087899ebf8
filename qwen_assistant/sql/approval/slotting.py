"""Makes a question's relative period a slot, for as wide a choice of periods as the SQL is sure to hold for."""

import re
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.language.periods import find_periods
from qwen_assistant.sql.approval.date_predicates import stored_place, written_date
from qwen_assistant.sql.approval.date_slots import DateParameterizer
from qwen_assistant.sql.approval.labels import LabelParameterizer, results_named
from qwen_assistant.sql.approval.numbers import DayCountParameterizer, number_in
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from qwen_assistant.sql.approval.relative_period import WRITTEN, PeriodValidity, RelativePeriod
from qwen_assistant.sql.catalog.day_functions import day_tests
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_NAMES_A_UNIT = re.compile(
    r"(?<![a-z])(?:(?:week|month|quarter|year)(?:ly|s)?|annual[a-z]*|[wmqy]td|wow|mom|qoq|yoy)(?![a-z])|[周月季年](?![末龄])",
    re.IGNORECASE,
)
_NAMES_A_COMPARISON = re.compile(
    r"(?<![a-z])(?:prev|previous|prior|before|earlier|wow|mom|qoq|yoy)(?![a-z])|环比|同比|[上同前]期|前一",
    re.IGNORECASE,
)
# Over a longer period these would put two Januaries, or two firsts of a month, in one row.
_DATE_PARTS = (exp.Day, exp.DayOfMonth, exp.Week, exp.WeekOfYear, exp.Month, exp.Quarter, exp.Extract, exp.TimeToStr)


def put_slots(query: exp.Query, asked: RelativePeriod, tables: DatabaseWithVocabulary) -> PeriodValidity:
    """Replaces the period with slots, in place. Raises PeriodUnclear if a date, number or label cannot follow it."""
    database, words = tables.database, asked.period.text
    if not asked.others_follow:
        raise PeriodUnclear("several_periods")
    # The SQL that is shown lists the period's own holidays, or has lost the test where there were none.
    hints = hints_in(tables.read(asked.question), database)
    if (function := next((word.function for word in hints.day_words if word.function), "")) and not day_tests(query):
        raise PeriodUnclear("holidays", function=function, words=words)
    names = results_named(query)
    dates = DateParameterizer(query, asked, tables)
    dates.put_in()
    scopes = [
        dates.scope,
        *(own(query, asked, database, dates.compares).settle() for own in (DayCountParameterizer, LabelParameterizer)),
    ]
    if not dates.uses_the_period:
        raise PeriodUnclear("no_dates", words=words)
    # January may be the month before, or a baseline that stays January.
    is_meant = (
        hints.comparison or len(asked.named) > 1 or any(map(_NAMES_A_COMPARISON.search, (asked.other_words, *names)))
    )
    if dates.compares and not is_meant:
        raise PeriodUnclear("comparison", words=words)
    if len(asked.named) > 1:
        return PeriodValidity.SAME_WORDS
    scope = max(
        *scopes,
        PeriodValidity.SAME_UNIT
        if _suits_one_unit(query, asked, dates.places, database)
        else PeriodValidity.ANY_PERIOD,
    )
    return PeriodValidity.SAME_WORDS if scope is PeriodValidity.SAME_UNIT and not asked.unit else scope


def holds_fixed_parts(query: exp.Query, asked: RelativePeriod) -> bool:
    """Whether SQL that counts from today also writes out a date, a length or a name of the period."""
    for literal in query.find_all(exp.Literal):
        number = number_in(literal) or Decimal(0)
        is_a_date = written_date(literal.name) is not None and (literal.is_string or asked.may_be_its_year(number))
        if is_a_date or (number > 1 and asked.is_about_its_length(number)):
            return True
    texts = [name.replace("_", " ") for name in results_named(query)]
    texts += [literal.name for literal in query.find_all(exp.Literal) if isinstance(literal.parent, exp.Alias)]
    named = (period for text in texts for period in find_periods(text, asked.asked_on))
    return any(period.repeats == "year" or re.search(r"\d{4}", period.text) for period in named)


def _suits_one_unit(query: exp.Query, asked: RelativePeriod, places: set[ColumnRef], database: Database) -> bool:
    """Whether anything but its dates ties the query to periods of one unit, such as months."""
    # One day's rows may be a stock or a headcount, which no sum over days gives.
    if asked.unit == "day" or any(map(_NAMES_A_UNIT.search, (asked.other_words, *results_named(query)))):
        return True
    nodes = [node for node in query.walk(prune=lambda node: WRITTEN in node.meta) if WRITTEN not in node.meta]
    if any(isinstance(node, (exp.Window, *_DATE_PARTS)) for node in nodes):
        return True
    dated = {table for table, _ in places}
    if any(database.days.unit(table) != "day" for table in dated):
        return True
    return any(_is_for_a_set_time(node, dated, database) for node in nodes if isinstance(node, exp.Column))


def _is_for_a_set_time(column: exp.Column, dated: set[str], database: Database) -> bool:
    """Whether the column's value does not scale with the period's length.

    That is a level; or a figure of a table with no dates, such as a shop's rent, that is not applied to each dated row.
    """
    if (place := stored_place(column, database)) is None:
        return False
    entry = database.catalog.tables[place[0]].columns[place[1]]
    is_a_figure = entry.measure or (entry.is_number and column.find_ancestor(exp.Sub, exp.Div, exp.Add, exp.Mul))
    if entry.level or place[0] in dated or not is_a_figure:
        return bool(entry.level)
    total = column.find_ancestor(exp.AggFunc)
    others = (stored_place(own, database) for own in total.find_all(exp.Column)) if total else ()
    return not any(other and other[0] in dated for other in others)
