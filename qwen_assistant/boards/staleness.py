"""Which tables' rows stop before a day that they should have reached."""

from collections.abc import Iterable
from datetime import date, timedelta

from qwen_assistant.language.calendar import containing
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import is_event_table

_RECENT_DAYS = 90


def stale_tables(database: Database, tables: Iterable[str], day: date) -> dict[str, date]:
    """The tables that stop before `day`, each with its last day. A usual pause, such as a weekend, does not count."""
    stale = {}
    for table in tables:
        held = database.days.covered(table) if is_event_table(table, database) else None
        if held and held[1] < day and _is_overdue(database, table, held[1], day):
            stale[table] = held[1]
    return stale


def _is_overdue(database: Database, table: str, last: date, day: date) -> bool:
    if (unit := database.days.unit(table)) != "day":
        # A table that is kept by month lacks nothing until the next month is over.
        return containing(last, unit, 1)[1] <= day
    months = database.days.months(table, (last - timedelta(_RECENT_DAYS), last))
    if months is None:
        return True
    pause = months.usual_pause
    # Rows that are days apart come unevenly, so their longest ordinary gap is more than the usual one.
    return not months.is_sparse and (day - last).days > (pause if pause <= 2 else 2 * pause)
