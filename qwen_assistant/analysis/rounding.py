"""Figures as the evidence holds them: the same on every engine, and no finer than they mean."""

from decimal import Decimal
from typing import Any

from qwen_assistant.answer import as_decimal
from qwen_assistant.answer.analysis import Number


def exact(cell: Any) -> Decimal | None:
    """Engines add floats in different orders, so those are cut to the digits on which all agree."""
    return as_decimal(float(f"{cell:.12g}") if isinstance(cell, float) else cell)


def as_number(value: Decimal) -> Number:
    """Whole or a float, unless that would lose a digit."""
    if value == value.to_integral_value():
        return int(value)
    return float(value) if Decimal(str(float(value))) == value else value


def estimate(value: float | Decimal, size: float | Decimal) -> Decimal:
    """An expected figure, to the places that suit figures of that size."""
    size = abs(float(size))
    places = 0 if size >= 1_000 else 1 if size >= 100 else 2 if size >= 1 else 4
    return Decimal(f"{value:.{places}f}") + 0


def percent_of(difference: Decimal, base: Decimal) -> float | None:
    """None where the base is zero or less, of which a percentage would mislead."""
    return float(round(100 * difference / base, 2)) if base > 0 else None
