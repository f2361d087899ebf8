"""The exact sums of a few segments and of their overlaps, in one query, so that no row is counted in two findings."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from sqlglot import exp

from qwen_assistant.analysis.cubes import TOP, which_period
from qwen_assistant.analysis.measure import FilteredMeasure
from qwen_assistant.analysis.rounding import exact
from qwen_assistant.forecast.model.history import Flags, Floats
from qwen_assistant.language.calendar import Days

_VOLUME = 4


class SegmentOverlaps:
    """Queries the sums for each combination of some segments' conditions.

    Its methods take a set of rows as flags, one for each group of rows that pass and fail the same tests.
    """

    def __init__(
        self, measure: FilteredMeasure, tests: Sequence[exp.Expr], base: Days, period: Days, volume: exp.Expr | None
    ) -> None:
        keys = [which_period(measure, period), *(exp.case().when(test, "1").else_("0") for test in tests)]
        results = [*measure.formula.sums(), exp.Count(this=exp.Star()), volume or exp.convert(0)]
        rows = measure.fetch(measure.select(results, [base, period], keys), 2 ** len(keys))
        self._periods = np.array([int(row[0]) for row in rows], dtype=int)
        self._passed = np.array([row[1 : len(keys)] for row in rows], dtype=bool).reshape(len(rows), len(tests))
        self._sums = [[_or_zero(cell) for cell in row[len(keys) :]] for row in rows]
        self.everything: Flags = np.ones(len(rows), dtype=bool)

    def passing(self, test: int) -> Flags:
        return self._passed[:, test]

    def sums(self, rows: Flags) -> Floats:
        """By period, and by TOP, BOTTOM, SQUARES and ROWS."""
        return np.array([[float(self._total(rows, period, n)) for n in range(_VOLUME)] for period in (0, 1)])

    def tops(self, rows: Flags) -> tuple[Decimal, Decimal]:
        """In the base period and in the period."""
        return self._total(rows, 0, TOP), self._total(rows, 1, TOP)

    def volumes(self) -> tuple[Decimal, Decimal]:
        return self._total(self.everything, 0, _VOLUME), self._total(self.everything, 1, _VOLUME)

    def _total(self, rows: Flags, period: int, column: int) -> Decimal:
        cells = [self._sums[n][column] for n in np.flatnonzero(rows & (self._periods == period))]
        return exact(sum(cells)) or Decimal(0)


def _or_zero(cell: object) -> int | float | Decimal:
    return cell if isinstance(cell, int | float | Decimal) else 0
