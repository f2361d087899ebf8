"""The days that a comparison sets side by side: for 同比, for 环比, and for two periods that are both named."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.dates.festivals import FESTIVALS, FIRST_YEAR, LAST_YEAR, days_off
from qwen_assistant.language.dates.mention import Period

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_WEEK = timedelta(7)
_JUST_BEFORE = re.compile("上一?个?(?:月|周|季度)|(?:the )?(?:previous|prior) (?:day|week|month|quarter|year)")
_LAST = re.compile(
    "(?P<year>去年|last year)|(?P<quarter>上一?个?季度|last quarter)|(?P<month>上一?个?月|last month)"
    "|(?P<week>上一?个?(?:周|星期)|last week)|(?P<day>昨天|yesterday)"
)


def like_spans(periods: Sequence[Period], how: str, until: date | None) -> tuple[Days, Days] | None:
    """The later days, as far as `until`, and the like days before them. None if the periods make no such pair.

    `how` is "periods" for two that are named. For one, it is "year", "previous" or "week" for what that one is
    compared with, or "base" if it is itself what the present is compared with, as in "up on last month".
    """
    if len(periods) != 1 + (how == "periods"):
        return None
    if how == "periods":
        return _like_pair(periods[0], periods[1], until)
    period = _present_after(periods[0]) if how == "base" else periods[0]
    if period is None or (how == "week" and period.end - period.start >= _WEEK):
        return None
    this, before = earlier_period(period, "year" if how == "year" else "previous", until)
    return this, ((this[0] - _WEEK, this[1] - _WEEK) if how == "week" else before)


def _like_pair(first: Period, second: Period, until: date | None) -> tuple[Days, Days] | None:
    later, earlier = (second, first) if first.start < second.start else (first, second)
    now, then = (later.start, later.end), (earlier.start, earlier.end)
    # 今年国庆和去年比, "March against last year": a whole year stands for the same days in it.
    is_last_year = later is first and then == containing(now[0], "year", -1) and now != containing(now[0], "year")
    if is_last_year or then == earlier_period(later, "year")[1]:
        return earlier_period(later, "year", until)
    before = earlier_period(first, "previous")[1]
    # 5月较上月 is against April; and half of this month is compared with half of the last.
    is_as_long = abs((before[1] - before[0]) - (second.end - second.start)).days <= 3
    if is_as_long and _JUST_BEFORE.fullmatch(second.text.lower()):
        return earlier_period(first, "previous", until)
    if then == earlier_period(later, "previous")[1]:
        return earlier_period(later, "previous", until)
    lengths = [(end - start).days for start, end in (now, then)]
    if now[0] <= then[1] or max(lengths) > 1.5 * min(lengths) + 2:
        return None
    if until is None or not now[0] <= until < now[1]:
        return now, then
    if now[0].day == then[0].day == 1:
        end = months_before((now[0], until), (now[0].year - then[0].year) * 12 + now[0].month - then[0].month)[1]
    else:
        end = then[0] + (until - now[0])
    return (now[0], until), (then[0], min(end, then[1]))


def _present_after(last: Period) -> Period | None:
    """This year, for "last year"."""
    if (match := _LAST.fullmatch(last.text.lower())) is None:
        return None
    start, end = containing(last.start, str(match.lastgroup), 1)
    return replace(last, start=start, end=end, unit=match.lastgroup)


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
