"""The period that 同比 or 环比 compares with."""

from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.dates.festivals import FESTIVALS, FIRST_YEAR, LAST_YEAR, days_off
from qwen_assistant.language.dates.mention import Period

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


def earlier_period(period: Period, how: Literal["year", "previous"], until: date | None = None) -> tuple[Days, Days]:
    """This period, and the one a year before it or just before it.

    If `until`, the last day with data, falls inside the period, both are cut to the same days.
    """
    is_cut = until is not None and period.start <= until < period.end
    this = (period.start, until if until and is_cut else period.end)
    if how == "year" and period.holiday and FIRST_YEAR + 1 < period.end.year < LAST_YEAR:
        start, end = _holiday_a_year_before(period, period.holiday)
        if not is_cut:
            return this, (start, end)
        length = min(this[1] - this[0], end - start)
        return (this[0], this[0] + length), (start, start + length)
    months = 12 if how == "year" else _months_back(period, until)
    if months:
        return this, months_before(this, months)
    days = (period.end - period.start).days + 1
    step = timedelta(-(-days // 7) * 7 if period.unit == "week" else days)
    return this, (this[0] - step, this[1] - step)


def _ends_month(day: date) -> bool:
    return day == day + relativedelta(day=31)


def _months_back(period: Period, until: date | None) -> int:
    """How many months before it the previous period starts, or 0 if it is counted in days."""
    months = (period.end.year - period.start.year) * 12 + period.end.month - period.start.month + 1
    if period.unit in _MONTHS_IN:
        return max(months, _MONTHS_IN[period.unit])
    if period.unit or period.holiday or period.start.day != 1:
        return 0
    is_month_so_far = months == 1 and until is not None and period.start < until <= period.end
    return months if _ends_month(period.end) or is_month_so_far else 0


def months_before(days: Days, months: int) -> Days:
    """Whole months stay whole, whatever their lengths."""
    start, end = days
    whole = start.day == 1 and _ends_month(end)
    return start - relativedelta(months=months), end + relativedelta(months=-months, day=31 if whole else None)


def _holiday_a_year_before(period: Period, holiday: str) -> Days:
    day_in = FESTIVALS[holiday].day_in
    # New Year's days off may start in December, and 腊八 may fall there.
    year = period.end.year + (day_in(period.end.year) < period.start - timedelta(180))
    official = days_off(holiday, year - 1) if period.is_days_off else None
    shift = day_in(year) - day_in(year - 1)
    return official or (period.start - shift, period.end - shift)
