"""Finds the rates and averages whose parts are stored beside them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, permutations

from qwen_assistant.ingest.drafting.identity import identifier
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.drafting.sample import TableSample

_SIGN = re.compile("%| / ")
_ROWS_TRIED = 200
_MAX_PARTS, _MAX_PARTS_IN_THREES = 30, 10
# Without a name that says so, it takes this many different values to rule out chance.
_MIN_UNNAMED_VALUES = 5


def draft_ratios(sample: TableSample) -> None:
    columns = sample.table.columns
    named = [c for c in sample.measures if sample.is_named(c, "ratio") or _SIGN.search(f"{c}{columns[c].unit}")]
    parts = [column for column in sample.amounts if column not in named and columns[column].is_number]
    # Whole numbers are taken to add up where nothing says otherwise. Of two such, either might be the quotient.
    unexplained = [c for c in parts if kind_by_name(c) is None and not (columns[c].unit or c.lower().endswith("s"))]
    for position, column in enumerate(sample.measures):
        entry = columns[column]
        # A price is what was charged, and the amount follows from it.
        is_an_amount = entry.measure == "sum" and [column] != unexplained
        if column not in named and (is_an_amount or sample.is_named(column, "unit_price")):
            continue
        rates = list(islice(((row, v) for row, v in enumerate(sample.numbers(column)) if v), _ROWS_TRIED))
        if len({rate for _, rate in rates}) < (2 if column in named else _MIN_UNNAMED_VALUES):
            continue
        nearest = sorted(set(parts) - {column}, key=lambda part: (abs(sample.measures.index(part) - position), part))
        places = max(0, *(-int(Decimal(repr(rate)).normalize().as_tuple().exponent) for _, rate in rates))
        for top, less, bottom in _formulas(nearest[: _MAX_PARTS if column in named else _MAX_PARTS_IN_THREES]):
            if scale := _scale(sample, rates, top, less, bottom, 0.51 * 10 ** -min(places, 6)):
                numerator = f"({_sum(top)} - {_sum(less)})" if less else _sum(top)
                entry.ratio = f"{scale}.0 * {numerator} / nullif({_sum(bottom)}, 0)"
                entry.measure = "value"
                entry.unit = entry.unit or ("%" if scale == 100 and not sample.is_named(column, "average") else None)
                break


def _formulas(parts: list[str]) -> Iterator[tuple[str, str, str]]:
    """a / b; then (a - b) / a as of a margin, (a - b) / b as of growth, and (a - b) / c."""
    pairs = list(permutations(parts, 2))
    yield from ((top, "", bottom) for top, bottom in pairs)
    yield from ((top, less, bottom) for top, less in pairs for bottom in (top, less))
    yield from permutations(parts[:_MAX_PARTS_IN_THREES], 3)


def _scale(
    sample: TableSample, rates: list[tuple[int, float]], top: str, less: str, bottom: str, rounding: float
) -> int:
    """What the quotient is multiplied by to give every rate, or 0."""
    tops, bottoms = sample.numbers(top), sample.numbers(bottom)
    scales, tried = [1, 100, 1000], set()
    for row, rate in rates:
        above, below = tops[row], bottoms[row]
        if above is None or not below:
            continue
        quotient = (above - ((sample.numbers(less)[row] or 0) if less else 0)) / below
        scales = [scale for scale in scales if abs(scale * quotient - rate) <= min(rounding, abs(rate) * 0.51)]
        if not scales:
            return 0
        tried.add(rate)
    return scales[0] if len(tried) > 1 else 0


def _sum(column: str) -> str:
    return f"sum({identifier(column)})"
