"""A column's numbers, all with one number of decimals."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from qwen_assistant.answer.cells import as_decimal
from qwen_assistant.language.numbers import format_number

# An amount with more is a quotient, whose decimals have no end.
_MAX_STORED_PLACES = 4
# A label, such as a latitude, keeps this many.
_MAX_LABEL_PLACES = 8
_FLOAT_ERROR = Decimal("1e-13")
_WIDE = Context(prec=100)


def figures(cells: Sequence[Any]) -> list[str | None]:
    """Formats a measure's cells, with thousands grouped. None for a cell that is no number."""
    numbers = list(map(_without_noise, cells))
    usual = _usual(numbers)
    places = max(map(_places, usual), default=0)
    if places > _MAX_STORED_PLACES:
        # Three digits of the largest at least, and one of the smallest, so that it does not show as 0.
        places = max(2, 2 - max(usual).adjusted() if max(usual) < 1 else 0, -min(usual).adjusted())
    return [_written(number, places, ",") for number in numbers]


def float_labels(cells: Sequence[Any]) -> list[str | None]:
    """Formats floats that are labels, such as years or ids, without grouping. None for any other cell."""
    numbers = [_without_noise(cell) if isinstance(cell, float) else None for cell in cells]
    places = min(max(map(_places, _usual(numbers)), default=0), _MAX_LABEL_PLACES)
    return [_written(number, places, "") for number in numbers]


def _without_noise(cell: Any) -> Decimal | None:
    """A float as the decimal that it stands for: 1639.0300000000025 is 1639.03."""
    number = as_decimal(cell)
    if number is None or not isinstance(cell, float) or (_is_extreme(number) and abs(number) > 1):
        return number
    # What is left of two equal sums is a few of their last bits. A tiny figure of its own fills all its bits.
    if abs(cell) < 1e-7 and abs(cell.as_integer_ratio()[0]) < 2**10:
        return Decimal(0)
    short = rounded(number, _MAX_STORED_PLACES)
    return short if abs(short - number) <= abs(number) * _FLOAT_ERROR else Decimal(f"{cell:.15g}")


def _is_extreme(number: Decimal) -> bool:
    """Fixed places would show a tiny figure as 0, or a huge one in hundreds of digits."""
    return "e" in format_number(number)


def _usual(numbers: Sequence[Decimal | None]) -> list[Decimal]:
    return [number.copy_abs() for number in numbers if number and not _is_extreme(number)]


def _places(number: Decimal) -> int:
    return len(f"{number:f}".partition(".")[2].rstrip("0"))


def rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _WIDE)


def _written(number: Decimal | None, places: int, separator: str) -> str | None:
    if number is None:
        return None
    return format_number(number) if _is_extreme(number) else f"{rounded(number, places):z{separator}f}"
