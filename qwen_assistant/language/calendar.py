"""Spans of days, and how replies write them."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.messages import join
from qwen_assistant.language.words import Language

Days = tuple[date, date]

# Spelled out, because the standard library's names follow the process's locale.
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CHINESE_WEEKDAYS = "一二三四五六日"
# As ISO numbers.
MONDAY_TO_FRIDAY = (1, 2, 3, 4, 5)
_MAX_RUNS = 6


def months_from(year: int, month: int, count: int = 1) -> Days:
    start = date(year, month, 1)
    return start, start + relativedelta(months=count, days=-1)


@lru_cache(maxsize=4096)
def containing(day: date, unit: str, shift: int = 0) -> Days:
    """The day, week, month, quarter or year that holds `day`, moved by `shift` of them. Weeks start on Monday."""
    if unit == "day":
        return day + timedelta(shift), day + timedelta(shift)
    if unit == "week":
        monday = day + timedelta(7 * shift - day.weekday())
        return monday, monday + timedelta(6)
    length = {"month": 1, "quarter": 3, "year": 12}[unit]
    start = date(day.year, (day.month - 1) // length * length + 1, 1) + relativedelta(months=length * shift)
    return months_from(start.year, start.month, length)


def length_of(count: int, unit: str) -> relativedelta:
    days, months = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "quarter": (0, 3), "year": (0, 12)}[unit]
    return relativedelta(days=days * count, months=months * count)


def each_day(start: date, end: date) -> list[date]:
    return [start + timedelta(offset) for offset in range((end - start).days + 1)]


def units_in(days: Days, unit: str) -> list[Days]:
    """Each whole week, month, quarter or year that `days` touch."""
    units = [containing(days[0], unit)] * (days[0] <= days[1])
    while units and units[-1][1] < days[1]:
        units.append(containing(units[-1][1] + timedelta(1), unit))
    return units


def format_month(month: int, language: Language) -> str:
    return f"{month}月" if language == "zh" else MONTHS[month - 1]


def format_day(day: date, language: Language, weekday: bool = False) -> str:
    if language == "zh":
        return f"{day.year}年{day.month}月{day.day}日" + (f"（周{CHINESE_WEEKDAYS[day.weekday()]}）" if weekday else "")
    return (f"{WEEKDAYS[day.weekday()]} " if weekday else "") + f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def format_days(start: date, end: date, language: Language) -> str:
    if start == end:
        return format_day(start, language)
    first, last = format_day(start, language), format_day(end, language)
    if language == "zh":
        return f"{first}至{last.removeprefix(f'{start.year}年')}"
    if (start.year, start.month) == (end.year, end.month):
        return f"{start.day} to {last}"
    return f"{first.removesuffix(f' {end.year}')} to {last}"


def format_month_list(months: Iterable[Days], language: Language) -> str:
    """Months that need not follow one another, with each run of them as one range. Only the first few are named."""

    def name(day: date) -> str:
        return f"{day.year}年{day.month}月" if language == "zh" else f"{MONTHS[day.month - 1]} {day.year}"

    runs = groupby(enumerate(sorted(months)), key=lambda item: item[1][0].year * 12 + item[1][0].month - item[0])
    in_runs = ([start for _, (start, _) in run] for _, run in runs)
    names = [("至" if language == "zh" else " to ").join(map(name, sorted({run[0], run[-1]}))) for run in in_runs]
    return join([*names[:_MAX_RUNS], *["…"] * (len(names) > _MAX_RUNS)], language)


def format_day_list(days: Iterable[date], language: Language) -> str:
    """Days that need not follow one another, with each run of them as one range."""
    runs = groupby(enumerate(sorted(set(days))), key=lambda item: item[1].toordinal() - item[0])
    in_runs = ([day for _, day in run] for _, run in runs)
    return join((format_days(run[0], run[-1], language) for run in in_runs), language)
