"""Puts a question's periods and numbers into its lattice."""

from dataclasses import replace
from datetime import date

from qwen_assistant.language.clock import hours_in
from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.units import COUNTABLE
from qwen_assistant.language.words import blank
from qwen_assistant.sql.catalog.vocabulary.lattice import LatticeEdge, Stretch, WordLattice
from qwen_assistant.sql.catalog.vocabulary.tokens import WEEKDAY_WORDS, TokenMeaning

_WEEKDAYS = [TokenMeaning("word", name) for name in WEEKDAY_WORDS]
_PICKING = ("的", "哪", "top", "bottom", "best", "worst", "busiest", "quietest")
_HABITS = (
    *(TokenMeaning("word", name) for name in ("average", "weekdays", "workdays")),
    TokenMeaning("light", "usually"),
)


def add_periods_and_numbers(lattice: WordLattice, today: date) -> None:
    hours = hours_in(lattice.question)
    lattice.place((span, TokenMeaning("word", "clock")) for span in hours)
    periods = find_periods(blank(lattice.question, hours), today)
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


def _without_noun(lattice: WordLattice, stretch: Stretch, quantity: Quantity) -> Quantity:
    """The quantity without its unit, where that is a token itself: a table in "3 orders", a grain in 最高的三天."""
    first, last = stretch
    is_picked = first > 0 and lattice.written[first - 1] in _PICKING
    for end in range(first + 1, last) if quantity.unit else ():
        span = lattice.span_of((first, end))
        text, rest = lattice.question[slice(*span)], lattice.edges.get((end, last), LatticeEdge())
        is_grain = is_picked and any(meaning.name in ("day", "week", "month") for meaning in rest.meanings)
        is_counted = quantity.unit is not None and quantity.unit.dimension in COUNTABLE and bool(rest.meanings)
        for bare in find_quantities(text) if is_grain or is_counted else ():
            if bare.span == (0, len(text)) and bare.value == quantity.value:
                return replace(bare, span=span)
    return quantity
