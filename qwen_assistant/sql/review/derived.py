"""Totals, shares and differences that a reply may want."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from qwen_assistant.answer import DerivedFigure, ResultColumn, Row, as_decimal

_MAX_ROWS_WITH_SHARES = 12
_MAX_ROWS_ALL_COMPARED = 4
_MAX_COLUMNS = 4


def derive(
    fields: list[ResultColumn], rows: list[Row], is_whole: bool, totals: dict[int, Decimal | None] | None = None
) -> list[DerivedFigure]:
    """The derived figures of a result.

    `is_whole`: no LIMIT cut the rows, so shares mean something. `totals` stand in where rows were left out.
    """
    if totals is not None:
        return [DerivedFigure("total", column, (), total) for column, total in totals.items()]
    if len(rows) < 2:
        return []
    figures: list[DerivedFigure] = []
    for column in [n for n, field in enumerate(fields) if field.is_measure and not field.in_several_units][
        :_MAX_COLUMNS
    ]:
        values = [as_decimal(row[column]) for row in rows]
        if fields[column].additive:
            figures += _sums(column, values, is_whole)
        figures += _comparisons(column, values)
    return figures


def _rounded(value: Decimal) -> Decimal:
    return Decimal(f"{value:.6f}")


def _sums(column: int, values: list[Decimal | None], is_whole: bool) -> Iterator[DerivedFigure]:
    known = {row: value for row, value in enumerate(values) if value is not None}
    if not known:
        return
    total = sum(known.values(), Decimal(0))
    yield DerivedFigure("total", column, (), total)
    yield DerivedFigure("average", column, (), _rounded(total / len(known)))
    if is_whole and len(values) <= _MAX_ROWS_WITH_SHARES and total > 0 and min(known.values()) >= 0:
        yield from (
            DerivedFigure("share", column, (row,), _rounded(100 * value / total)) for row, value in known.items()
        )


def _comparisons(column: int, values: list[Decimal | None]) -> Iterator[DerivedFigure]:
    if len(values) <= _MAX_ROWS_ALL_COMPARED:
        pairs = list(combinations(range(len(values)), 2))
    else:
        by_size = sorted((value, row) for row, value in enumerate(values) if value is not None)
        pairs = [(0, 1), (0, len(values) - 1)]
        if by_size:
            low, high = sorted((by_size[0][1], by_size[-1][1]))
            pairs += [(low, high)] * (low != high and (low, high) not in pairs)
    for pair in pairs:
        for first, second in (pair, pair[::-1]):
            value, base = values[first], values[second]
            if value is None or base is None:
                yield DerivedFigure("change", column, (first, second), None)
                continue
            if first < second:
                yield DerivedFigure("difference", column, pair, value - base)
            yield DerivedFigure(
                "change", column, (first, second), _rounded(100 * (value - base) / base) if base > 0 else None
            )
