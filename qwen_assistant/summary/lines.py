"""A line of the plain rendering."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    text: str
    # The row or day that it states, so that it can be left out if a model's draft has stated it already.
    row: int | None = None
