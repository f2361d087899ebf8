"""Differences, ratios, sums and shares of a few cells. A number with no mark may be one of these."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from qwen_assistant.language.units import unit_named
from qwen_assistant.summary.figures.facts import TOTAL, NumericFact, Place, in_digits
from qwen_assistant.summary.figures.grids import EvidenceGrid

_PERCENT = unit_named("%")


def comparisons(grid: EvidenceGrid, first: Place, second: Place) -> Iterator[NumericFact]:
    now, base = grid.numbers_at.get(first), grid.numbers_at.get(second)
    if not (now and base and now.value and base.value) or (
        first[0] != second[0] and grid.fields[first[1]].in_several_units
    ):
        return
    a, b, places = in_digits(now.value), in_digits(base.value), (first, second)
    if now.unit != base.unit:
        if base.value > 0:
            yield NumericFact(now.value / base.value, now.unit, "computed", places, now.hint, expression=f"{a} / {b}")
        return
    sum_ = f"{a} - {b}" if now.value >= base.value else f"{b} - {a}"
    yield NumericFact(now.value - base.value, now.unit, "difference", places, now.hint, expression=sum_)
    if base.value > 0:
        ratio = now.value / base.value
        yield NumericFact(100 * (ratio - 1), _PERCENT, "change", places, expression=f"({sum_}) / {b}")
        yield NumericFact(ratio, unit_named("倍"), "ratio", places, expression=f"{a} / {b}")


def sums(grid: EvidenceGrid, rows: Collection[int], column: int) -> Iterator[NumericFact]:
    """What these rows come to, and their share of the column."""
    places = tuple((row, column) for row in sorted(rows))
    parts = [grid.numbers_at[place] for place in places if place in grid.numbers_at]
    whole = grid.numbers_at.get((TOTAL, column))
    if not whole or not parts or len(parts) < len(places):
        return
    value, terms = sum((part.value for part in parts), Decimal(0)), " + ".join(in_digits(p.value) for p in parts)
    if len(parts) > 1:
        yield NumericFact(value, whole.unit, "computed", places, whole.hint, expression=terms)
    if whole.value > 0:
        expression = f"{f'({terms})' if len(parts) > 1 else terms} / {in_digits(whole.value)}"
        yield NumericFact(
            100 * value / whole.value, _PERCENT, "share", (*places, (TOTAL, column)), expression=expression
        )
