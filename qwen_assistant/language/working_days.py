"""A country's working days and public holidays, as the `holidays` package has them."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import groupby

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.words import Language


@dataclass(frozen=True)
class WorkingDayCalendar:
    """One country's working days and public holidays in one year."""

    # As ISO numbers: Monday is 1.
    usual_weekdays: tuple[int, ...]
    working_days: frozenset[date]
    # In China, each whole break, with the weekend that it takes in.
    holidays: frozenset[date]


def is_scheduled(country: str, year: int) -> bool:
    """Whether that year's days off are known. Only China's are announced anew each year."""
    from holidays.countries.china import ChinaStaticHolidays

    return country.upper() not in ("CN", "CHN") or year in ChinaStaticHolidays.special_public_holidays


def country_name(country: str, language: Language) -> str:
    from holidays.registry import COUNTRIES

    name = next((name for name, *codes in COUNTRIES.values() if country.upper() in codes), country)
    return "中国" if (name, language) == ("China", "zh") else _in_words(name)


def country_names() -> dict[str, str]:
    """In English, by code."""
    from holidays.registry import COUNTRIES

    return {code: _in_words(name) for name, code, *_ in COUNTRIES.values()}


def _in_words(class_name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", class_name)


@lru_cache(maxsize=256)
def working_year(country: str, year: int) -> WorkingDayCalendar:
    """A year that is not scheduled has only the holidays that the law fixes, and no make-up days."""
    # Imported late: it takes a tenth of a second, and few questions need it.
    import holidays

    try:
        calendar = holidays.country_holidays(country.upper(), years=range(year - 1, year + 2))
    except NotImplementedError:
        raise UsageError(
            f"Unknown country {one_line(repr(country), limit=40)}. Give an ISO code, such as CN or US."
        ) from None
    # With some days either side, for a break that crosses New Year.
    days = each_day(date(year - 1, 12, 25), date(year + 1, 1, 7))
    working = frozenset(filter(calendar.is_working_day, days))
    named = {day for day in days if day in calendar}
    if calendar.country == "CN":
        runs = (list(run) for is_worked, run in groupby(days, working.__contains__) if not is_worked)
        named = {day for run in runs if not named.isdisjoint(run) for day in run}
    return WorkingDayCalendar(
        tuple(day + 1 for day in range(7) if day not in calendar.weekend), working, frozenset(named)
    )


def is_working_day(country: str, day: date) -> bool:
    return day in working_year(country, day.year).working_days


def is_public_holiday(country: str, day: date) -> bool:
    return day in working_year(country, day.year).holidays


def exceptions_to(weekdays: tuple[int, ...], country: str, days: list[date]) -> tuple[list[date], list[date]]:
    """Of `days`, those on these weekdays that are not worked, and the others that are."""
    odd = [day for day in days if is_working_day(country, day) != (day.isoweekday() in weekdays)]
    return [day for day in odd if day.isoweekday() in weekdays], [d for d in odd if d.isoweekday() not in weekdays]
