"""Compares a result with the gold query's result."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from qwen_assistant.answer import to_text
from qwen_assistant.sql.generation.agreement import moment_text

Rows = Sequence[Sequence[Any]]
Cells = tuple[Hashable, ...]

_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_TWO_DECIMALS = Decimal("0.01")


def is_right(gold_rows: Rows, rows: Rows, ordered: bool, strict: bool = False, percentages: bool = False) -> bool:
    """Whether each gold column is matched by a column of `rows`, row for row, with numbers to two decimals.

    `strict` allows no extra column. With `percentages`, 12.5 matches 0.125.
    """
    if len(rows) != len(gold_rows):
        return False
    if not rows:
        return True
    gold_columns, columns = list(zip(*gold_rows, strict=True)), list(zip(*rows, strict=True))
    if strict and len(columns) != len(gold_columns):
        return False
    scales = [(1, 1), (100, 1), (1, 100)] if percentages else [(1, 1)]
    ours = {scale: [_comparable(column, scale) for column in columns] for _, scale in scales}
    options = []
    for gold_column in gold_columns:
        gold = {scale: _comparable(gold_column, scale) for scale, _ in scales}
        options.append(
            [
                (position, gold[gold_scale], cells)
                for gold_scale, scale in scales
                for position, cells in enumerate(ours[scale])
                if _same(gold[gold_scale], cells, ordered)
                and (gold_scale == scale or _may_be_fractions(columns[position] if scale > 1 else gold_column))
            ]
        )
    return all(options) and _can_pair(options, [], ordered)


def _may_be_fractions(column: Sequence[Any]) -> bool:
    """300 is no percentage of a count of 3."""
    return not all(isinstance(cell, int | None) for cell in column)


def _can_pair(
    options: list[list[tuple[int, Cells, Cells]]], chosen: list[tuple[int, Cells, Cells]], ordered: bool
) -> bool:
    """Columns that match one by one must also match as whole rows, each with a column of its own."""
    if len(chosen) > 1:
        _, gold, ours = zip(*chosen, strict=True)
        if not _same(list(zip(*gold, strict=True)), list(zip(*ours, strict=True)), ordered):
            return False
    if len(chosen) == len(options):
        return True
    taken = {position for position, _, _ in chosen}
    # Of equal columns one is enough to try.
    free = {option[1:]: option for option in options[len(chosen)] if option[0] not in taken}
    return any(_can_pair(options, [*chosen, option], ordered) for option in free.values())


def _same(gold: Sequence[Hashable], ours: Sequence[Hashable], ordered: bool) -> bool:
    return list(gold) == list(ours) if ordered else Counter(gold) == Counter(ours)


def _comparable(column: Sequence[Any], scale: int) -> Cells:
    return tuple(_cell(value, scale) for value in column)


def _cell(value: Any, scale: int) -> Hashable:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, datetime):
        return moment_text(value)
    # Twelve digits drop the noise of floating-point sums, which would tip a half the wrong way.
    text = f"{value:.{max(12, len(f'{value:.4f}'))}g}" if isinstance(value, float) else to_text(value)
    try:
        number = Decimal(int(value) if isinstance(value, bool) else text)
        # A code such as 00123 is not the number 123.
        if number.is_finite() and not (text[:1] == "0" and text[1:2].isdigit()):
            return _EXACT.quantize(_EXACT.multiply(number, scale), _TWO_DECIMALS)
    except ArithmeticError:
        pass
    return text.removesuffix(" 00:00:00")
