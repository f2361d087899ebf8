"""Finds gaps in a table's dates: months with no rows, and partial periods."""

from datetime import date, timedelta

from qwen_assistant.language.calendar import Days, containing, units_in
from qwen_assistant.sql.catalog.date_coverage import is_mostly_missing
from qwen_assistant.sql.database import Database

# The months this near to a period tell what is usual for the table.
_NEARBY = timedelta(59)
# A quarter is still whole with a day missing, and a year with a week.
_SLACK = 1 / 50


def empty_months(table: str, spans: list[Days], is_result_empty: bool, database: Database) -> list[Days]:
    """The past months that `spans` touch and in which the table has no rows, unless that is usual for it."""
    first, last = min(spans)[0], max(end for _, end in spans)
    if not is_result_empty and containing(first, "month") == containing(last, "month"):
        return []
    suspects = [month for days in spans for month in database.days.maybe_empty(table, days)]
    if not suspects:
        return []
    months = database.days.months(table, (min(suspects)[0] - _NEARBY, max(suspects)[1] + _NEARBY))
    if months is None or months.is_sparse:
        return []
    past = (month for days in months.missing if days[1] < database.today for month in units_in(days, "month"))
    return [month for month in past if month in suspects]


def skipped_months(shown: set[date]) -> list[Days]:
    """The months that a series lacks between its first and its last, unless it lacks most. `shown` are their firsts."""
    skipped = [days for days in units_in((min(shown), max(shown)), "month") if days[0] not in shown] if shown else []
    return [] if is_mostly_missing(len(shown), len(skipped)) else skipped


def part_periods(table: str, days: Days, unit: str, database: Database) -> list[Days]:
    """The first and the last week, month, quarter or year of `days`, where the rows are of only a part of it."""
    extent = database.days.covered(table) or days

    def is_only_part(part: Days, whole: Days) -> bool:
        if part[1] < whole[1] and database.today <= whole[1]:
            return True
        lacking = ((part[0] - whole[0], part[0] == extent[0]), (whole[1] - part[1], part[1] == extent[1]))
        return any(
            pause > (whole[1] - whole[0]) * _SLACK
            and (not is_the_datas_end or _is_unusual(pause, table, part, database))
            for pause, is_the_datas_end in lacking
        )

    wholes = dict.fromkeys(containing(day, unit) for day in days)
    parts = {whole: (max(whole[0], days[0]), min(whole[1], days[1])) for whole in wholes}
    return [part for whole, part in parts.items() if is_only_part(part, whole)]


def stops_short(table: str, period: Days, database: Database) -> bool:
    """Whether the data ends within the period, and not merely before a weekend or between one rare row and the next."""
    extent = database.days.covered(table)
    if extent is None or not period[0] <= extent[1] < period[1]:
        return False
    return database.today <= period[1] or _is_unusual(period[1] - extent[1], table, period, database)


def _is_unusual(pause: timedelta, table: str, near: Days, database: Database) -> bool:
    months = database.days.months(table, (near[0] - _NEARBY, near[1] + _NEARBY))
    return months is None or (not months.is_sparse and pause.days > months.usual_pause)
