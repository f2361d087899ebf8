"""A question's relative period, with what its words will mean on later days."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import IntEnum
from functools import cached_property

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.sql.catalog.period_slots import SPANS, UNITS, day_count, days_of, is_whole

# Over four years, these steps meet every weekday, month and length of a month.
_STEP, _STEPS = timedelta(37), 40
# On a node that was written here, and needs no check.
WRITTEN = "written_for_a_slot"


class PeriodValidity(IntEnum):
    """The periods that a query with slots is valid for, from the widest."""

    ANY_PERIOD = 0
    # Such as any whole month.
    SAME_UNIT = 1
    # What the question's own words mean on the day of asking.
    SAME_WORDS = 2


def moves(text: str, day: date) -> bool:
    """Whether the text names a relative period: one that means other days in a later year."""
    now, later = ([(p.start, p.end) for p in find_periods(text, own)] for own in (day, day + _STEP * _STEPS))
    return now != later


def without(text: str, periods: Sequence[Period]) -> str:
    for period in reversed(periods):
        text = f"{text[: period.span[0]]} {text[period.span[1] :]}"
    return text


@dataclass(frozen=True)
class RelativePeriod:
    """A period such as "last month", parsed again on a sample of later days to see how it moves."""

    question: str
    asked_on: date
    period: Period
    # All that the question names.
    named: Sequence[Period]

    @cached_property
    def readings(self) -> list[tuple[date, list[Period]]]:
        """The sampled days of asking, the real one first, each with what the periods in `named` then mean."""
        spans = [period.span for period in self.named]
        days = [self.asked_on + _STEP * step for step in range(_STEPS + 1)]
        days += [self.asked_on + timedelta(step) for step in (1, 2)]
        found = ((day, [p for p in find_periods(self.question, day) if p.span in spans]) for day in days)
        return [(day, periods) for day, periods in found if len(periods) == len(spans)]

    @cached_property
    def meanings(self) -> list[Period]:
        return [periods[self.named.index(self.period)] for _, periods in self.readings]

    @cached_property
    def spans(self) -> dict[str, list[Days]]:
        """For each sampled day: the period, the one before it, and the same period a year earlier."""
        return {span: [days_of(span, period) for period in self.meanings] for span in SPANS}

    @cached_property
    def unit(self) -> str:
        """The calendar unit, such as "month", if the period is always exactly one. Else empty."""
        return next((unit for unit in UNITS if all(is_whole(period, unit) for period in self.meanings)), "")

    @property
    def length(self) -> int:
        return day_count(self.period)

    @property
    def has_one_length(self) -> bool:
        return self.unit not in ("month", "quarter", "year") and len(set(map(day_count, self.meanings))) == 1

    @property
    def is_running(self) -> bool:
        return self.period.start <= self.asked_on <= self.period.end

    @property
    def is_over(self) -> bool:
        return self.period.end < self.asked_on

    @cached_property
    def has_days_to_come(self) -> bool:
        """Whether it can end in the future: "this month" can, even if asked on its last day; "so far" cannot."""
        days = (day for day, _ in self.readings[: 1 if self.period.repeats else None])
        return any(period.end > day for day, period in zip(days, self.meanings, strict=False))

    @cached_property
    def other_words(self) -> str:
        return re.sub(r"\{\w+\}", " ", without(self.question, self.named))

    @cached_property
    def other_numbers(self) -> set[Decimal]:
        return {abs(quantity.value) for quantity in find_quantities(self.other_words)}

    @property
    def others_follow(self) -> bool:
        """Whether each other period of the question is always the one before this, or this a year earlier."""
        each = zip(*(periods for _, periods in self.readings), strict=True)
        return all([(period.start, period.end) for period in own] in self.spans.values() for own in each)

    def is_about_its_length(self, number: Decimal) -> bool:
        """Whether the number may count the period's days, or those gone by, and so differ in another period."""
        gone_by = (self.asked_on - self.period.start).days
        counts = {self.length} | ({gone_by, gone_by + 1} - {0, 1} if self.is_running else set())
        return not self.has_one_length and (number in counts or (self.length >= 28 and abs(number - self.length) <= 3))

    def may_be_a_part(self, number: Decimal) -> bool:
        """Whether the number is that of the period's year, quarter, month, week or day."""
        start = self.period.start
        own = {"quarter": (start.month + 2) // 3, "week": start.isocalendar().week, "day": start.day}.get(self.unit)
        return self.may_be_its_year(number) or number in (start.month, self.period.end.month, own, start.year % 100)

    def may_be_its_year(self, number: Decimal) -> bool:
        """Whether the number is a year in or next to the period, or starts with one, as 202602 does."""
        digits = str(int(number))
        is_a_date = number == int(number) and len(digits) in (4, 5, 6, 8, 10, 12, 14)
        return is_a_date and self.period.start.year - 1 <= int(digits[:4]) <= self.period.end.year + 1
