"""A country's days off, as breaks: unbroken runs of days off that hold a public holiday."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby

import holidays
from holidays.countries.china import ChinaStaticHolidays

from qwen_assistant.errors import UsageError, one_line

SPRING_FESTIVAL = "Spring Festival"
_NATIONAL_DAY, _LABOUR_DAY, _MID_AUTUMN = "National Day", "Labour Day", "Mid-Autumn Festival"
# Our names, by the library's. A break that holds two of these is named after the first.
_CHINESE = {
    "Chinese New Year (Spring Festival)": (SPRING_FESTIVAL, "春节"),
    _NATIONAL_DAY: (_NATIONAL_DAY, "国庆节"),
    "Labor Day": (_LABOUR_DAY, "劳动节"),
    "New Year's Day": ("New Year's Day", "元旦"),
    "Tomb-Sweeping Day": ("Qingming Festival", "清明节"),
    "Dragon Boat Festival": ("Dragon Boat Festival", "端午节"),
    _MID_AUTUMN: (_MID_AUTUMN, "中秋节"),
}
# Marks of a name that a day off only borrows: "Christmas Day (observed)".
_BORROWED = ("observed", "substituted")


@dataclass(frozen=True)
class HolidayBreak:
    name: str
    local_name: str
    first: date
    last: date
    # The holiday itself, which for Spring Festival is not always at the same place in the break.
    feast: date

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1


@dataclass(frozen=True)
class HolidayYear:
    # Those whose feast is in this year.
    breaks: tuple[HolidayBreak, ...]
    days_off: frozenset[date]
    # Days that the law names, as against the weekends that join them.
    public: frozenset[date]
    make_up_days: frozenset[date]


def country_code(country: object) -> str:
    """The two-letter code, from a code of two or three letters in either case."""
    if isinstance(country, str) and country.isalpha() and len(country) in (2, 3):
        try:
            return str(holidays.country_holidays(country.upper()).country)
        except (NotImplementedError, AttributeError):
            pass
    raise UsageError(f"Unknown country {one_line(repr(country), limit=40)}. Give an ISO code, such as CN or US.")


def break_on(country: str, day: date) -> HolidayBreak | None:
    near = (each for year in range(day.year - 1, day.year + 2) for each in calendar(country, year).breaks)
    return next((each for each in near if each.first <= day <= each.last), None)


@lru_cache(maxsize=256)
def calendar(country: str, year: int) -> HolidayYear:
    years = range(year - 1, year + 2)
    english = holidays.country_holidays(country, years=years, language="en_US")
    local = holidays.country_holidays(country, years=years, language=english.default_language)
    # With a month either side, for the breaks that cross New Year.
    days = [date(year - 1, 12, 1) + timedelta(index) for index in range(31 + 366 + 31)]
    off = {day for day in days if not english.is_working_day(day)}
    festivals: dict[date, tuple[str, str]] = {}
    for each in years if country == "CN" else ():
        festivals |= {day: names for names, day in reversed(_feasts(each).items())}
        if each > max(ChinaStaticHolidays.special_public_holidays):
            off.update(_likely_days_off(each))
    breaks = []
    for is_off, group in groupby(days, off.__contains__):
        run = list(group)
        named = [day for day in run if day in english]
        if not is_off or not named:
            continue
        feast = min(named, key=lambda day: any(word in english[day] for word in _BORROWED))
        names = (english[feast], local[feast])
        if held := [day for day in named if day in festivals]:
            feast = min(held, key=lambda day: list(_CHINESE.values()).index(festivals[day]))
            names = festivals[feast]
        if feast.year == year:
            breaks.append(HolidayBreak(*names, run[0], run[-1], feast))
    return HolidayYear(tuple(breaks), frozenset(off), frozenset(english), frozenset(english.weekend_workdays))


def _feasts(year: int) -> dict[tuple[str, str], date]:
    """The date of each Chinese festival that has days off in the year."""
    china = holidays.country_holidays("CN", years=year, language="en_US")
    first = {
        name.removesuffix(" (estimated)"): day for day in sorted(china, reverse=True) for name in china.get_list(day)
    }
    return {names: first[name] for name, names in _CHINESE.items() if name in first}


def _likely_days_off(year: int) -> list[date]:
    """Estimates China's days off by the State Council's rules since 2025. Make-up days cannot be predicted."""
    feasts = {name: day for (name, _), day in _feasts(year).items()}
    joined = -1 <= (feasts[_MID_AUTUMN] - feasts[_NATIONAL_DAY]).days <= 7
    # Each break's first day, counted from the feast, and its length.
    spans = {
        SPRING_FESTIVAL: (-1, 8),
        _NATIONAL_DAY: (0, 8 if joined else 7),
        _LABOUR_DAY: ({6: -1, 0: -2, 1: -3}.get(feasts[_LABOUR_DAY].weekday(), 0), 5),
    }
    short = {1: (-2, 3), 3: (0, 3)}
    return [
        feast + timedelta(first + day)
        for key, feast in feasts.items()
        for first, length in [spans.get(key) or short.get(feast.weekday(), (0, 1))]
        for day in range(length)
    ]
