"""A number that the evidence holds or that follows from its cells, and the error for a draft that fails the check."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from qwen_assistant.answer import EvidenceLocation
from qwen_assistant.language.units import Unit

# A row and a column of a grid.
Place = tuple[int, int]
# The row of a column's total.
TOTAL = -1
# `length` is a number of days. The last three compare a fact's first place with its second.
Kind = Literal["cell", "total", "average", "share", "count", "length", "computed", "difference", "change", "ratio"]


class DraftRejected(Exception):
    """A draft failed the check. The message tells the model why, and is never shown to the user."""

    sentence = ""


@dataclass(frozen=True)
class NumericFact:
    value: Decimal
    unit: Unit | None
    kind: Kind = "cell"
    places: tuple[Place, ...] = ()
    # Words that may say what unit a bare number has.
    hint: str = ""
    # "20% off", which is 八折.
    is_off: bool = False
    # Where it is in the answer, if its places do not say.
    cells: tuple[EvidenceLocation, ...] = ()
    expression: str = ""


def in_digits(value: Decimal) -> str:
    """The value as it is written in a figure's `expression`."""
    text = f"{round(value, 6):f}".rstrip("0").rstrip(".") if 1 <= abs(value) < 10**20 else f"{value.normalize():g}"
    return f"({text})" if value < 0 else text
