"""Reads the period that a column, a sheet or a title is named for: 3月, Jan-26, 2026 Q1, FY25."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from qwen_assistant.ingest.drafting.months import MONTH_NAME, TWO_YEARS, spans_two_years
from qwen_assistant.ingest.sources.cells.dates import format_of
from qwen_assistant.ingest.sources.cells.grid import STORED

Grain = Literal["day", "month", "quarter", "year"]
# From the finest, each with its column's name in English and in Chinese.
GRAINS: dict[Grain, tuple[str, str]] = {
    "day": ("date", "日期"),
    "month": ("month", "月份"),
    "quarter": ("quarter", "季度"),
    "year": ("year", "年份"),
}

_ENGLISH = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CHINESE = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_NUMBERS = {word: n for words in (_ENGLISH, _CHINESE) for n, word in enumerate(words, 1)}
_YEAR = r"(?P<year>19[5-9]\d|20\d\d)"
_ANY_YEAR = r"(?P<year>19[5-9]\d|20\d\d|\d\d)"
_MONTH = r"(?P<number>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_NAMED_MONTH = rf"(?P<number>{MONTH_NAME})\.?"
# The first that fits decides.
_FORMS: tuple[tuple[Grain, str], ...] = (
    ("day", rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}(?: 0?0:00(?::00)?)?"),
    ("day", rf"(?:(?:{_YEAR}年)?{_MONTH}月)?{_DAY}日"),
    ("day", rf"{_MONTH}月{_DAY}号"),
    ("month", rf"(?:{_ANY_YEAR} ?年 ?)?(?P<number>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月份?"),
    ("month", rf"{_YEAR}[-_ ]?{_NAMED_MONTH}"),
    ("month", rf"{_NAMED_MONTH}(?:[-_/,'’ ]{{0,2}}{_ANY_YEAR})?"),
    ("month", rf"{_YEAR}(?:[-/._m]|(?=\d\d)){_MONTH}"),
    ("month", rf"{_MONTH}[-/.]{_YEAR}"),
    ("quarter", rf"(?:{_ANY_YEAR} ?年 ?)?第?(?P<number>[1-4一二三四])季度?"),
    ("quarter", rf"{_ANY_YEAR}[-_年 ]?q(?P<number>[1-4])"),
    ("quarter", rf"(?:q|qtr ?|quarter )(?P<number>[1-4])(?:[-_/'’ ]{{1,2}}{_ANY_YEAR})?"),
    # A financial year, or an estimate for one, is known by its text alone.
    ("year", rf"(?:fy ?)?{TWO_YEARS}(?:[财学]?年度?)?|fy ?\d\d(?:\d\d|/\d\d)?|20\d\d(?:[财学]年|[aefb])"),
    ("year", rf"{_YEAR}(?: ?年度?)?"),
)
_PATTERNS = [(grain, re.compile(rf"(?i)(?<![a-z\d近前满第十])(?:{form})(?![a-z\d])")) for grain, form in _FORMS]
_BRACKETED = re.compile(r"[(（].*?[)）]")
_FULL_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}年\d\d?月\d\d?日|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d? [A-Za-z]+ \d{4}|\d\d?, \d{4}"
)
_YEAR_IN_TITLE = re.compile(r"(?<![\dA-Za-z#.])(199\d|20[0-4]\d)(?:0[1-9]|1[0-2])?(?![\d号店])")
_FINANCIAL_YEAR = re.compile(r"(?i)\bfy|fiscal|financial year|[财学]年")


@dataclass(frozen=True)
class PeriodLabel:
    grain: Grain
    # As it is written.
    text: str
    year: int | None = None
    # Of the month or the quarter.
    number: int | None = None
    day: int | None = None


@lru_cache(maxsize=4096)
def split_period(name: str) -> tuple[PeriodLabel | None, str]:
    """The one period in a name, and its other words: 3月销量 gives March and 销量. A range such as 1-3月 is none."""
    name = name.replace(STORED, "")
    for grain, pattern in _PATTERNS:
        if found := pattern.search(name):
            rest = re.sub(r"[(（] *[)）]", "", f"{name[: found.start()]} {name[found.end() :]}")
            rest = " ".join(rest.split()).strip("-_/,:： ")
            plain = _BRACKETED.sub("", rest)
            if re.search(r"\d", plain) or any(other.search(plain) for _, other in _PATTERNS):
                break
            year, number, day = (_number(found.groupdict().get(part)) for part in ("year", "number", "day"))
            return PeriodLabel(grain, found[0], year + 2000 if year and year < 100 else year, number, day), rest
    # The order of 03/04/2026 is for its column to settle.
    return (PeriodLabel("day", name), "") if format_of(name, "dmy") else (None, name)


def _number(text: str | None) -> int | None:
    return None if text is None else int(text) if text.isdigit() else _NUMBERS[text[:3].lower()]


def is_period(cell: str) -> bool:
    period, rest = split_period(cell)
    return period is not None and not rest


def year_in(titles: Iterable[str]) -> int | None:
    """The one calendar year that they name. A full date is more likely the day of printing."""
    text = _FULL_DATE.sub("", " | ".join(titles))
    years = set(_YEAR_IN_TITLE.findall(text))
    is_plain = len(years) == 1 and not _FINANCIAL_YEAR.search(text) and not spans_two_years(text)
    return int(years.pop()) if is_plain else None
