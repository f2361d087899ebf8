"""The Chinese calendar, from 1900 to 2100. Any other year, or a day that does not exist, is a ValueError."""

from datetime import date

from borax.calendars.lunardate import LunarDate, TermUtils

from qwen_assistant.language.calendar import Days

FIRST_YEAR, LAST_YEAR = 1900, 2100


def lunar_day(year: int, month: int, day: int, leap: bool = False) -> date:
    solar: date = LunarDate(year, month, day, int(leap)).to_solar_date()
    return solar


def lunar_month(year: int, month: int, leap: bool = False) -> Days:
    try:
        return lunar_day(year, month, 1, leap), lunar_day(year, month, 30, leap)
    except ValueError:
        return lunar_day(year, month, 1, leap), lunar_day(year, month, 29, leap)


def solar_term(year: int, name: str) -> date:
    """The day of 清明, 冬至 or another of the 24."""
    day: date = TermUtils.nth_term_day(year, term_name=name)
    return day
