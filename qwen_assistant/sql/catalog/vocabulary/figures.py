"""Puts a question's periods and numbers into its lattice."""

from dataclasses import replace
from datetime import date

from qwen_assistant.language.clock import hours_in
from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.units import COUNTABLE
from qwen_assistant.language.words import blank, has_han
from qwen_assistant.sql.catalog.vocabulary.lattice import Edge, Lattice, Stretch
from qwen_assistant.sql.catalog.vocabulary.reading import TERMS, WEEKDAY_WORDS, Meaning

_WEEKDAYS = [Meaning("word", name) for name in WEEKDAY_WORDS]
_PICKING = ("的", "哪", "top", "bottom", "best", "worst", "busiest", "quietest")
_HABITS = (Meaning("word", "average"), Meaning("word", "workdays"), Meaning("light", "usually"))


def add_periods_and_numbers(lattice: Lattice, today: date) -> None:
    hours = hours_in(lattice.question)
    lattice.place((span, Meaning("word", "clock")) for span in hours)
    periods = _periods(lattice, blank(lattice.question, hours), today)
    is_a_habit = any(word in edge.meanings for edge in lattice.edges.values() for word in _HABITS)
    for period in periods:
        edge = lattice.at(period.span)
        # Beside another period, an average or 工作日, 周末 means each weekend.
        if (len(periods) == 1 and not is_a_habit) or edge.meanings.keys().isdisjoint(_WEEKDAYS):
            edge.period = period
    # 2000 may be a year or an amount.
    rest = blank(lattice.question, (period.span for period in periods if not period.text.isdecimal()))
    for quantity in find_quantities(rest):
        if stretch := lattice.stretch_of(quantity.span):
            bare = _without_noun(lattice, stretch, quantity)
            lattice.at(bare.span).quantity = bare


def _periods(lattice: Lattice, text: str, today: date) -> list[Period]:
    """上月初诊 is not about the start of last month, nor 5月票房 about a 月票."""
    periods = find_periods(text, today)
    names = [lattice.span_of((a, b)) for (a, b), edge in lattice.edges.items() if b - a > 1 and edge.names("value")]
    names = [(a, b) for a, b in names if not any(period.span[0] <= a and b <= period.span[1] for period in periods)]
    is_touched = any(
        has_han(lattice.question[a:b]) and set(lattice.question[max(0, a - 1) : a + 1]) & set("年月季周日天号")
        for a, b in names
    )
    # 二线上月 holds no 线上.
    is_touched |= any(has_han(lattice.question[a:b]) and lattice.question[b : b + 1] in ("上", "下") for a, b in names)
    is_overlapped = any(a < period.span[1] and period.span[0] < b for a, b in names for period in periods)
    return find_periods(blank(text, names), today) if is_touched or is_overlapped else periods


def _without_noun(lattice: Lattice, stretch: Stretch, quantity: Quantity) -> Quantity:
    """The unit of "3 orders" may be a table, and that of 最高的三天 a time grain."""
    first, last = stretch
    is_picked = first > 0 and lattice.units[first - 1].text in _PICKING
    for end in range(first + 1, last) if quantity.unit else ():
        span = lattice.span_of((first, end))
        text, rest = lattice.question[slice(*span)], lattice.edges.get((end, last), Edge())
        is_grain = is_picked and any(meaning.name in ("day", "week", "month") for meaning in rest.meanings)
        for bare in find_quantities(text) if is_grain or _is_a_noun(rest, quantity, has_han(lattice.question)) else ():
            if bare.span == (0, len(text)) and bare.value == quantity.value:
                return replace(bare, span=span)
    return quantity


def _is_a_noun(edge: Edge, quantity: Quantity, is_chinese: bool) -> bool:
    dimension = quantity.unit.dimension if quantity.unit else ""
    if dimension in COUNTABLE:
        return bool(edge.meanings)
    # 平均一升
    return is_chinese and quantity.value == 1 and any(meaning.kind in TERMS for meaning in edge.meanings)
