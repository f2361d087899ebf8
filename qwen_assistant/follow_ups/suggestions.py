"""Chooses the few follow-ups that an answer offers."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from sqlglot import exp

from qwen_assistant.answer import SuggestedFollowUp, TableEvidence
from qwen_assistant.errors import AssistantError
from qwen_assistant.follow_ups.groupings import groupings_for
from qwen_assistant.follow_ups.queries import FollowUpBuilder
from qwen_assistant.follow_ups.topic import QueryTopic, as_written, place_in, topic_of
from qwen_assistant.follow_ups.why import why_for
from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.messages import say
from qwen_assistant.language.periods import Period, earlier_period
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.period_slots import UNITS
from qwen_assistant.sql.database import Database

log = logging.getLogger(__name__)

MAX_FOLLOW_UPS = 3
_MAX_DAYS_BY_DAY = 92
_DAYS_AROUND_ONE = 14
# The likeliest first, where one day begins several.
_UNITS_SO_FAR = ("month", "week", "year", "quarter")


def follow_ups_for(
    table: TableEvidence, database: Database, language: Language, all_rows: bool
) -> list[SuggestedFollowUp]:
    """Follow-ups from the role's own catalog. `all_rows`: the table's query kept cancelled and test rows."""
    try:
        query = as_written(table.sql_as_meant or table.sql, database)
        return list(islice(_suggestions(table, query, database, language, all_rows), MAX_FOLLOW_UPS))
    except AssistantError as error:
        # The answer stands without them.
        log.info("No follow-ups: %s", type(error).__name__)
        return []


def _suggestions(
    table: TableEvidence, query: exp.Query, database: Database, language: Language, all_rows: bool
) -> Iterator[SuggestedFollowUp]:
    """The most useful first. Each is only built if there is still room for it."""
    if why := why_for(table, query, database, language):
        yield why
    topic = topic_of(query, database)
    if topic is None or len(topic.periods) > 2 or _needs_care(topic, database):
        return
    ask, periods = FollowUpBuilder(topic, database, language, all_rows), topic.periods
    groups, held = groupings_for(topic, database), _held(topic, database)
    # A ranking's groups are only some, and would be other ones in another period.
    kept = topic.groups[0] if len(topic.groups) == 1 and not (table.is_excerpt or table.total_rows < 2) else None
    earlier = list(_earlier(periods[0], held, language)) if held and len(periods) == 1 else []
    yield from (ask.compared(period, base, kept, label) for period, base, label in earlier[:1])
    yield from (ask.by_group(group, periods) for group in islice(groups, 1))
    if held and (trend := _trend(topic, held, database)):
        yield ask.over_time(*trend)
    yield from (ask.compared(period, base, kept, label) for period, base, label in earlier[1:])
    yield from (ask.by_group(group, periods) for group in groups)


def _needs_care(topic: QueryTopic, database: Database) -> bool:
    """Whether a plain total of its measure would be refused: a level, an order's amount on its lines, mixed units."""
    own = database.catalog.tables[topic.table]
    entries = [own.columns[place_in(column)[1]] for column in topic.formula.find_all(exp.Column)]
    apart = {label for entry in entries for label in entry.apart_by or ()}
    is_mixed = any((topic.table, label) not in topic.fixed for label in apart)
    return is_mixed or any(entry.level or entry.once_per or entry.ratio for entry in entries)


def _held(topic: QueryTopic, database: Database) -> Days | None:
    """The days that its table has data for."""
    if topic.dated_by is None:
        return None
    table, column = topic.dated_by
    is_its_own = database.catalog.tables[table].date_column == column
    return database.days.covered(table) if is_its_own else database.extent(table, column)


def _earlier(days: Days, held: Days, language: Language) -> Iterator[tuple[Days, Days, str]]:
    """The period as far as the data goes, the like days before it and a year before, and what each is called."""
    unit = next((unit for unit in UNITS if containing(days[0], unit) == days), None)
    if unit is None and days[1] >= held[1]:
        # "So far this year" is set against the same days of last year.
        unit = next((unit for unit in _UNITS_SO_FAR if containing(days[1], unit)[0] == days[0]), None)
        days = containing(days[0], unit) if unit else days
    period = Period(*days, "", (0, 0), unit=unit)
    before, last_year = earlier_period(period, "previous", held[1]), earlier_period(period, "year", held[1])
    # A year back, a day or a week falls on other weekdays; and a longer period would overlap itself.
    is_comparable = timedelta(27) <= days[1] - days[0] <= timedelta(366) and last_year != before
    options = [(before, f"next_before_{unit or 'period'}"), *[(last_year, "next_last_year")] * is_comparable]
    yield from (
        (this, base, say(key, language)) for (this, base), key in options if held[0] <= base[0] <= this[0] <= held[1]
    )


def _trend(topic: QueryTopic, held: Days, database: Database) -> tuple[str, list[Days]] | None:
    """The unit and the period that show a total's course."""
    start, end = topic.periods[0] if topic.periods else held
    start, end = max(start, held[0]), min(end, held[1])
    if topic.time_unit or topic.dated_by is None or end < start:
        return None
    if (end - start).days >= _MAX_DAYS_BY_DAY:
        return "month", topic.periods[:1]
    if database.days.unit(topic.dated_by[0]) != "day":
        return None
    return "day", topic.periods[:1] if start < end else [(max(held[0], end - timedelta(_DAYS_AROUND_ONE - 1)), end)]
