"""Finds, in a header, the columns that are one series of days, months, quarters or years."""

import re
from calendar import monthrange
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from qwen_assistant.ingest.drafting.months import spans_two_years
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.ingest.sources.cells.periods import GRAINS, Grain, PeriodLabel, split_period, year_in

# Words over the periods that say nothing of what their cells hold.
_AXIS = re.compile(
    r"(?i)(?:months?|quarters?|years?|dates?|periods?|column labels)|月份?|月度|季度|年[份度]|日期|时间|期间|列标签"
)
_MONTHS = re.compile(r"(?i)months?|月份?")
_PER_YEAR: dict[Grain, int] = {"month": 12, "quarter": 4}
# Two columns such as Q1 and Q2 are as likely a comparison as a series.
_MIN_WITHOUT_A_YEAR = 3
_MAX_YEARS_APART = 10
_LONG_WEEKEND = 3


@dataclass(frozen=True)
class PeriodColumns:
    grain: Grain
    periods: list[PeriodLabel]
    # By what they measure, the position of each period's column. The measure is "" where the header names none.
    columns: dict[str, dict[PeriodLabel, int]]

    @property
    def positions(self) -> set[int]:
        return {position for columns in self.columns.values() for position in columns.values()}


def find_series(header: TableHeader, sheet_name: str) -> PeriodColumns | None:
    read = [_read(stack) for stack in header.stacks]
    # Among its like, 2011-12 is no December.
    years = [period for period, _ in read if period and spans_two_years(period.text)]
    if len(years) > 1:
        read = [(PeriodLabel("year", p.text) if p and p in years else p, measure) for p, measure in read]
    for grain in GRAINS:
        found = [(n, period, measure) for n, (period, measure) in enumerate(read) if period and period.grain == grain]
        uses = Counter(measure.lower() for *_, measure in found)
        found = [column for column in found if uses[column[2].lower()] > 1]
        if found:
            return _series(found, header, [*header.topics, sheet_name])
    return None


def _read(stack: list[str]) -> tuple[PeriodLabel | None, str]:
    """The finest period in the cells over a column, with the year of any other, and their other words."""
    if len(stack) > 1 and stack[-1].isdigit() and _MONTHS.fullmatch(stack[-2]):
        stack = [*stack[:-2], f"{stack[-1]}月"]
    parts = list(map(split_period, stack))
    measure = "_".join(rest for _, rest in parts if rest and not _AXIS.fullmatch(rest))
    periods = sorted((period for period, _ in parts if period), key=lambda period: list(GRAINS).index(period.grain))
    if not periods:
        return None, measure
    period = periods[0]
    for wider in periods[1:]:
        if wider.grain == "year" and not wider.year:
            period = replace(period, text=f"{wider.text} {period.text}")
        elif period.grain == "day" and wider.grain == "month" and not period.number:
            period = replace(period, text=wider.text + period.text, number=wider.number)
        period = replace(period, year=period.year or wider.year)
    return period, measure


def _series(found: list[tuple[int, PeriodLabel, str]], header: TableHeader, titles: list[str]) -> PeriodColumns | None:
    written = list(dict.fromkeys(period for _, period, _ in found))
    periods = _as_months(_with_years(written, titles))
    if not _are_in_sequence(periods) or _are_questions(periods, header):
        return None
    dated = dict(zip(written, periods, strict=True))
    spellings = {measure.lower(): measure for *_, measure in reversed(found)}
    columns: dict[str, dict[PeriodLabel, int]] = {}
    for position, period, measure in found:
        if columns.setdefault(spellings[measure.lower()], {}).setdefault(dated[period], position) != position:
            return None
    return PeriodColumns(periods[0].grain, periods, columns)


def _with_years(periods: list[PeriodLabel], titles: list[str]) -> list[PeriodLabel]:
    """Gives all of them a year, if the header or the titles leave no doubt of any."""
    first = periods[0]
    if first.grain == "day" and not first.number:
        months = {p.number for p in (split_period(title)[0] for title in titles) if p and p.grain == "month"}
        if len(months) == 1:
            first = replace(first, number=months.pop())
            periods = [replace(period, number=period.number or first.number) for period in periods]
    numbers = [period.number or 0 for period in periods]
    if not all(numbers) or all(period.year for period in periods):
        return periods
    turns = [False, *(later < earlier for earlier, later in pairwise(numbers))]
    if first.year:
        # 2025年11月, 12月, 1月
        year = first.year
    elif any(period.year for period in periods):
        return periods
    elif sum(turns) == 1:
        # From April to March, a title's one year may be that of either end.
        year = spans_two_years(" | ".join(titles)) or 0
    else:
        year = year_in(titles) or 0
    if sum(turns) == len(periods) - 1 > 1:
        turns = [False] * len(periods)
    dated = []
    for period, has_turned in zip(periods, turns, strict=True) if year else ():
        year = period.year or year + has_turned
        dated.append(replace(period, year=year))
    return dated or periods


def _as_months(periods: list[PeriodLabel]) -> list[PeriodLabel]:
    """A cell that shows Jan-26 holds the month's first day, or its last."""
    days = [(p.day, monthrange(p.year, p.number)[1]) for p in periods if p.year and p.number and p.day]
    if len(days) == len(periods) and (all(day == 1 for day, _ in days) or all(day == last for day, last in days)):
        return [replace(period, grain="month", day=None) for period in periods]
    return periods


def _are_in_sequence(periods: list[PeriodLabel]) -> bool:
    """Not people called Jan, May and April, nor the days Jan 12 and Jan 19."""
    grain, years = periods[0].grain, [period.year for period in periods if period.year]
    if 0 < len(years) < len(periods) and grain != "year":
        return False
    if grain == "day":
        # 1日, 7日 and 30日 are spans.
        days = [period.day or 0 for period in periods if not period.number]
        return len(periods) >= _MIN_WITHOUT_A_YEAR and all(b - a <= _LONG_WEEKEND for a, b in pairwise(days))
    if grain == "year":
        return all(b - a <= _MAX_YEARS_APART for a, b in pairwise(sorted(years)))
    if years:
        is_one_month = len({period.number for period in periods}) == 1 < len(periods) - 1
        is_short = not any(re.search(r"\d{4}|年", period.text) for period in periods)
        return not (is_short and (is_one_month or any(b - a > 1 for a, b in pairwise(sorted(years)))))
    steps = [(b.number or 0) - (a.number or 0) for a, b in pairwise(periods)]
    cycle = _PER_YEAR[grain]
    is_even = len({step % cycle for step in steps}) == 1
    is_within_a_year = sum(step % cycle for step in steps) < cycle or max(steps) < 0
    return len(periods) >= _MIN_WITHOUT_A_YEAR and (is_even or is_within_a_year)


def _are_questions(periods: list[PeriodLabel], header: TableHeader) -> bool:
    """A survey's Q1 to Q4 are followed by a Q5."""
    return periods[0].grain == "quarter" and any(re.match(r"(?i)q5(?!\d)", h.name) for h in header.headings)
