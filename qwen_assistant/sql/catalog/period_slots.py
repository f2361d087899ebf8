"""The slots that a period fills in a verified query's SQL: $start, $end, $day_count and the like."""

from collections.abc import Collection
from datetime import date

from sqlglot import exp

from qwen_assistant.language.calendar import Days, containing, format_days
from qwen_assistant.language.periods import Period, earlier_period
from qwen_assistant.language.words import Language
from qwen_assistant.sql.templates import date_literal

# As in {period:month}.
UNITS = ("day", "week", "month", "quarter", "year")
# Each starts the names of one span's slots: the period itself, the one before it, and its like a year before.
OWN, PREVIOUS, LAST_YEAR = SPANS = ("", "previous_", "last_year_")
DAY_COUNT = "day_count"
DAY_SLOTS = frozenset(f"{span}{side}" for span in SPANS for side in ("start", "end"))
PERIOD_SLOTS = DAY_SLOTS | {DAY_COUNT}


def days_of(span: str, period: Period) -> Days:
    if span == OWN:
        return period.start, period.end
    return earlier_period(period, "previous" if span == PREVIOUS else "year")[1]


def day_count(period: Period) -> int:
    return (period.end - period.start).days + 1


def is_whole(period: Period, unit: str) -> bool:
    return (period.start, period.end) == containing(period.start, unit)


def can_fill(slots: Collection[str], period: Period, today: date) -> bool:
    """Whether the period may fill these slots. An unfinished one may fill only $start and $end.

    It has fewer days of rows than it has days, or than the period that it is compared with.
    """
    return period.end < today or set(slots) <= {"start", "end"}


def slot_values(slots: Collection[str], period: Period) -> dict[str, exp.Expr]:
    values: dict[str, exp.Expr] = {DAY_COUNT: exp.Literal.number(day_count(period))}
    for span in SPANS:
        names = f"{span}start", f"{span}end"
        if not set(names).isdisjoint(slots):
            values |= dict(zip(names, map(date_literal, days_of(span, period)), strict=True))
    return {name: value for name, value in values.items() if name in slots}


def label_slot(span: str) -> str:
    """The slot that stands for the span's days in a result column's name or in a text."""
    return f"{{{span}period}}"


def fill_labels(query: exp.Query, period: Period, language: Language) -> None:
    for node in query.find_all(exp.Identifier, exp.Literal):
        for span in SPANS:
            if label_slot(span) in node.name:
                node.set("this", node.name.replace(label_slot(span), format_days(*days_of(span, period), language)))
