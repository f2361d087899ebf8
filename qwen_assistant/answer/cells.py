"""Values as JSON and as text, with no digit lost."""

import json
import math
from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import count
from typing import Any

Row = tuple[Any, ...]


def to_json_value(value: Any) -> Any:
    """A cell as JSON holds it, with no digit lost."""
    match value:
        case None | bool() | str():
            return value
        case int():
            return value if abs(value) <= 2**53 else str(value)
        case float():
            return value if math.isfinite(value) else None
        case Decimal():
            return format(value, "f") if value.is_finite() else None
        case date() | time():
            return value.isoformat()
        case timedelta():
            return f"-{-value}" if value < timedelta(0) else str(value)
        case bytes():
            return value.hex()
        case list() | tuple():
            return [to_json_value(item) for item in value]
        case dict():
            return {str(key): to_json_value(item) for key, item in value.items()}
    return str(value)


def to_text(value: Any) -> str:
    """A cell as a table shows it, with no digit lost."""
    shown = to_json_value(value)
    if shown is None:
        return "NULL" if value is None else str(value)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)


def distinct_names(columns: Sequence[str]) -> list[str]:
    """A repeated name gets `_2`, or the next number that no other column has."""
    names: list[str] = []
    for column in columns:
        numbered = (name for n in count(2) if (name := f"{column}_{n}") not in names and name not in columns)
        names.append(next(numbered) if column in names else column)
    return names


def as_decimal(value: Any) -> Decimal | None:
    """A cell's exact value, if it is a finite number."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    number = Decimal(str(value))
    return number if number.is_finite() else None
