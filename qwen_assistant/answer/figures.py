"""The link from a number in a reply to its evidence."""

from dataclasses import asdict, dataclass, replace
from typing import Any


@dataclass(frozen=True)
class EvidenceLocation:
    """A place in `Answer.to_dict()["evidence"]`. Indexes count from 0, and within that entry."""

    evidence: int = 0
    row: int | None = None
    column: int | None = None
    passage: int | None = None
    day: int | None = None
    derived: int | None = None
    finding: int | None = None
    note: int | None = None
    # A key of the day, the derived figure or the finding; with none, of the entry itself, such as `total_rows`.
    field: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class TracedFigure:
    """A number in the reply's text, linked to the cells that it came from.

    `text[start:end]` is the number, with its sign, its 万 or million and its %, but no other unit.
    """

    start: int
    end: int
    cells: tuple[EvidenceLocation, ...]
    # How code worked it out, in the cells' values: "(120 - 100) / 100".
    expression: str = ""

    def moved(self, by: int) -> "TracedFigure":
        return replace(self, start=self.start + by, end=self.end + by)

    def to_dict(self) -> dict[str, Any]:
        computed = {"expression": self.expression} if self.expression else {}
        return {"start": self.start, "end": self.end, "cells": [cell.to_dict() for cell in self.cells], **computed}
