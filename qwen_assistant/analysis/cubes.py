"""A measure's sums, grouped in the engine by a few dimensions at a time, from which every pair can be added up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from math import inf, prod
from operator import itemgetter
from typing import Any

import numpy as np
from sqlglot import exp

from qwen_assistant.analysis.dimensions import Dimension, Segment
from qwen_assistant.analysis.measure import FilteredMeasure, column_at
from qwen_assistant.errors import QueryRefused
from qwen_assistant.forecast.model.history import Floats, Ints
from qwen_assistant.language.calendar import Days

# The last axis of an array of sums.
TOP, BOTTOM, SQUARES, ROWS = range(4)
# No query's result is longer, which bounds the memory used whatever the table's size.
MAX_GROUPS = 400_000
_CELLS = "cells_of_all_dimensions"


@dataclass(frozen=True)
class MeasureCube:
    """A measure's sums for each combination of some dimensions' values, by period or by day."""

    dimensions: tuple[Dimension, ...]
    # For each dimension, its values, sorted.
    values: tuple[list[Any], ...]
    # A row for each cell, and a column for each dimension: the position of the cell's value.
    codes: Ints
    # By cell, by period or day, and by TOP, BOTTOM, SQUARES and ROWS.
    sums: Floats

    def by(self, *dimensions: Dimension) -> "MeasureCube":
        """Rolls it up to these dimensions, summing over the others."""
        axes = [self.dimensions.index(own) for own in dimensions]
        values = tuple(self.values[axis] for axis in axes)
        codes, position = _distinct_rows(self.codes[:, axes])
        order = np.argsort(position, kind="stable")
        starts = np.searchsorted(position[order], np.arange(len(codes)))
        return MeasureCube(dimensions, values, codes, np.add.reduceat(self.sums[order], starts))

    def segment(self, cell: int) -> Segment:
        values = (own[code] for own, code in zip(self.values, self.codes[cell], strict=True))
        return Segment(tuple(zip(self.dimensions, values, strict=True)))

    def cells_of(self, segment: Segment) -> Ints:
        """The indexes of the cells that agree with the segment in the dimensions that both have."""
        agree = np.ones(len(self.codes), dtype=bool)
        for dimension, value in (member for member in segment.members if member[0] in self.dimensions):
            axis = self.dimensions.index(dimension)
            agree &= self.codes[:, axis] == (self.values[axis].index(value) if value in self.values[axis] else -1)
        return np.flatnonzero(agree)


def covering(dimensions: Sequence[Dimension], max_cells: int, max_segments: float = inf) -> list[tuple[Dimension, ...]]:
    """Few sets of at most `max_cells` cells, which hold every dimension and pair of at most `max_segments`."""

    def fits(*own: int, limit: float = inf) -> bool:
        return prod(dimensions[n].size for n in own) <= min(max_cells, limit)

    every = range(len(dimensions))
    lacking = {pair for pair in combinations(every, 2) if fits(*pair, limit=max_segments)}
    sets: list[list[int]] = []
    while lacking:
        own = list(max(sorted(lacking), key=lambda pair: prod(dimensions[n].size for n in pair)))
        while gains := {
            n: gain / np.log(dimensions[n].size)
            for n in every
            if n not in own and fits(n, *own) and (gain := sum((min(n, m), max(n, m)) in lacking for m in own))
        }:
            own.append(max(gains, key=gains.__getitem__))
        lacking -= set(combinations(sorted(own), 2))
        sets.append(sorted(own))
    sets += [[n] for n in every if fits(n, limit=max_segments) and not any(n in own for own in sets)]
    return [tuple(dimensions[n] for n in own) for own in sets]


def which_period(measure: FilteredMeasure, period: Days) -> exp.Expr:
    """1 in the period, and 0 in the one that it is compared with."""
    return exp.case().when(measure.within(period), "1").else_("0")


def cube_of_periods(
    measure: FilteredMeasure, dimensions: Sequence[Dimension], base: Days, period: Days
) -> MeasureCube | None:
    """Queries the cube for the two periods. None if it has no rows, or more groups than the limit."""
    rows = _fetched(measure, _groups(measure, dimensions, which_period(measure, period), [base, period]))
    return _cube(dimensions, rows, [int(row[0]) for row in rows], 2)


def cubes_in_one_scan(
    measure: FilteredMeasure,
    dimensions: Sequence[Dimension],
    sets: Sequence[Sequence[Dimension]],
    base: Days,
    period: Days,
) -> list[MeasureCube | None]:
    """The engine groups the rows by all the dimensions once, and adds those groups up by each set."""
    cells = _groups(measure, dimensions, which_period(measure, period), [base, period])
    bucket, *columns = (exp.column(own.alias) for own in cells.selects)
    branches = []
    for number, own in enumerate(sets):
        # A bare NULL has no type, which PostgreSQL needs in a UNION.
        keys = [c if d in own else exp.case().when("1 = 0", c) for d, c in zip(dimensions, columns, strict=False)]
        sums = (exp.Sum(this=column.copy()) for column in columns[len(dimensions) :])
        results = (exp.alias_(part, f"part_{n}") for n, part in enumerate((bucket, *keys, *sums, exp.convert(number))))
        branches.append(exp.select(*results).from_(_CELLS).group_by(*map(exp.Literal.number, range(1, len(keys) + 2))))
    query = exp.union(*branches, distinct=False) if len(branches) > 1 else branches[0]
    rows, cubes = _fetched(measure, query.with_(_CELLS, cells)), []
    for number, own in enumerate(sets):
        taken = itemgetter(0, *(1 + dimensions.index(d) for d in own), -5, -4, -3, -2)
        found = [taken(row) for row in rows if row[-1] == number]
        cubes.append(_cube(own, found, [int(row[0]) for row in found], 2))
    return cubes


def cube_of_days(measure: FilteredMeasure, dimensions: Sequence[Dimension], days: Days) -> MeasureCube | None:
    rows = _fetched(measure, _groups(measure, dimensions, measure.day, [days]))
    return _cube(dimensions, rows, _offsets(rows, days[0]), (days[1] - days[0]).days + 1)


def days_of_segments(measure: FilteredMeasure, tests: Sequence[exp.Expr], days: Days) -> Floats:
    """The sums of the rows that pass each test: by test, by day, and by TOP, BOTTOM, SQUARES and ROWS."""
    keys = [measure.day, *(exp.case().when(test, "1").else_("0") for test in tests)]
    rows = _fetched(measure, measure.select(_sums(measure), [days], keys, exp.or_(*tests)))
    sums = np.zeros((len(tests), (days[1] - days[0]).days + 1, 4))
    for row, day in zip(rows, _offsets(rows, days[0]), strict=True):
        sums[np.array(row[1:-4], dtype=bool), day] += np.nan_to_num(np.array(row[-4:], dtype=float), posinf=0, neginf=0)
    return sums


def _offsets(rows: list[Any], start: date) -> list[int]:
    try:
        offsets = {day: (date.fromisoformat(str(day)[:10]) - start).days for day in {row[0] for row in rows}}
    except ValueError:
        raise QueryRefused("The dates cannot be read.") from None
    return [offsets[row[0]] for row in rows]


def _groups(
    measure: FilteredMeasure, dimensions: Sequence[Dimension], bucket: exp.Expr, periods: list[Days]
) -> exp.Select:
    keys = [bucket, *(column_at(own.place) for own in dimensions)]
    return measure.select(_sums(measure), periods, keys)


def _sums(measure: FilteredMeasure) -> list[exp.Expr]:
    return [*(exp.cast(own, "DOUBLE") for own in measure.formula.sums()), exp.Count(this=exp.Star())]


def _fetched(measure: FilteredMeasure, query: exp.Query) -> list[Any]:
    rows = measure.fetch(query, MAX_GROUPS + 1)
    return rows if len(rows) <= MAX_GROUPS else []


def _cube(dimensions: Sequence[Dimension], rows: list[Any], buckets: list[int], length: int) -> MeasureCube | None:
    if not rows:
        return None
    _, *columns = zip(*rows, strict=True)
    values = tuple(sorted(set(own), key=str) for own in columns[: len(dimensions)])
    coded = np.zeros((len(rows), len(dimensions)), dtype=np.int64)
    for axis, own in enumerate(values):
        coded[:, axis] = list(map({value: code for code, value in enumerate(own)}.__getitem__, columns[axis]))
    codes, position = _distinct_rows(coded)
    if len(codes) * length > 4 * MAX_GROUPS:
        return None
    sums = np.zeros((len(codes), length, 4))
    sums[position, buckets] = np.nan_to_num(np.array(columns[len(dimensions) :], dtype=float).T, posinf=0, neginf=0)
    return MeasureCube(tuple(dimensions), values, codes, sums)


def _distinct_rows(codes: Ints) -> tuple[Ints, Ints]:
    """Sorted, with the position among them of each row given."""
    position = np.zeros(len(codes), dtype=np.int64)
    first = position[:1]
    for column in codes.T:
        _, first, position = np.unique(position * (column.max() + 1) + column, return_index=True, return_inverse=True)
    return codes[first], position


def singles_and_pairs(cubes: Sequence[MeasureCube]) -> list[MeasureCube]:
    """Rolls the cubes up to one cube for each dimension, and then one for each pair."""
    found: dict[tuple[str, ...], MeasureCube] = {}
    for size in (1, 2):
        for cube in cubes:
            for own in combinations(cube.dimensions, size):
                if (key := tuple(dimension.key for dimension in own)) not in found:
                    found[key] = cube.by(*own)
    return list(found.values())
