"""Which cells of a result a figure stands for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from qwen_assistant.answer import TableEvidence
from qwen_assistant.language.messages import InvalidInput

_ADDITION = re.compile(r"[\d.,]+(?: ?\+ ?\(?-?[\d.,]+\)?)+")


@dataclass(frozen=True)
class DrillDownTarget:
    """The figure to drill into: one cell of a result, or the sum of several in a column."""

    # Of `Answer.to_dict()["evidence"]`.
    entry: dict[str, Any]
    column: int
    # None for every row of the result, even those that the answer does not hold.
    rows: tuple[int, ...] | None
    value: Decimal


def figure_of(answer: dict[str, Any], figure: int | dict[str, Any]) -> dict[str, Any]:
    """`figure` is an index into the answer's figures, or any cell of its evidence."""
    if isinstance(figure, dict):
        return {"cells": [{"evidence": 0} | figure]}
    found: dict[str, Any] = _at(answer.get("figures", []), figure)
    return found


def total_of(answer: dict[str, Any], figure: dict[str, Any]) -> DrillDownTarget:
    """The cells that a figure adds up. Raises InvalidInput, with the reason, if it is no cell or sum of cells."""
    cells, expression = figure["cells"], figure.get("expression", "")
    if len({(cell["evidence"], cell.get("column")) for cell in cells}) != 1:
        raise InvalidInput("behind_not_a_total")
    first, entry = cells[0], _at(answer["evidence"], cells[0]["evidence"])
    if entry["tool"] != TableEvidence.tool or "rows" not in entry or "fields" not in entry:
        raise InvalidInput("behind_not_a_total")
    if len(cells) == 1 and "derived" in first:
        return _derived(entry, _at(entry["derived"], first["derived"]), expression)
    rows = tuple(cell.get("row") for cell in cells)
    is_their_sum = _adds(expression, len(cells)) if expression else len(cells) == 1
    if None in rows or len(set(rows)) < len(rows) or not is_their_sum:
        raise InvalidInput("behind_not_a_total")
    column = first.get("column")
    if _at(entry["fields"], column)["type"] != "number":
        raise InvalidInput("behind_not_a_total")
    values = (Decimal(str(_at(entry["rows"], row)[column] or 0)) for row in rows)
    return DrillDownTarget(entry, column, rows, sum(values, Decimal(0)))


def _derived(entry: dict[str, Any], derived: dict[str, Any], expression: str) -> DrillDownTarget:
    # It names its column, and two may have one name.
    is_plain = entry["columns"].count(derived["column"]) == 1 and (not expression or _ADDITION.fullmatch(expression))
    if derived["kind"] != "total" or not is_plain:
        raise InvalidInput("behind_not_a_total")
    return DrillDownTarget(entry, entry["columns"].index(derived["column"]), None, Decimal(str(derived["value"] or 0)))


def _adds(expression: str, count: int) -> bool:
    return _ADDITION.fullmatch(expression) is not None and expression.count("+") == count - 1


def _at(items: list[Any], index: object) -> Any:
    if type(index) is not int or not 0 <= index < len(items):
        raise InvalidInput("behind_no_such")
    return items[index]
