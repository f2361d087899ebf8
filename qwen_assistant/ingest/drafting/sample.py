"""A table's first rows in memory, for inferring how its measures add up."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from qwen_assistant.ingest.drafting.cues import NameWords, cues, mentions, words_of
from qwen_assistant.sql.catalog.entries import Table

# More different values than this are no statuses or currencies.
MAX_KINDS = 40
_MAX_ROWS, _MIN_ROWS, _MAX_CELLS = 10_000, 200, 100_000


def sample_size(table: Table) -> int:
    return max(_MIN_ROWS, min(_MAX_ROWS, _MAX_CELLS // max(1, len(table.columns))))


def sampled_columns(table: Table) -> list[str]:
    columns = table.columns.items()
    known = (c for c, e in columns if e.is_text or e.is_number or e.is_date or e.type in ("BOOLEAN", "TIME", "UUID"))
    return [column for column in known if not table.columns[column].type.endswith("]")]


class TableSample:
    def __init__(
        self, name: str, table: Table, rows: Sequence[Sequence[Any]], distinct: Callable[[str], list[Any]]
    ) -> None:
        """`rows` hold the `sampled_columns`. `distinct` looks beyond them for a column's values."""
        self.name = name
        self.table = table
        self.count = len(rows)
        self.is_whole = self.count < sample_size(table)
        self.cells: dict[str, list[Any]] = {
            c: [None if row[n] == "" else row[n] for row in rows] for n, c in enumerate(sampled_columns(table))
        }
        self._distinct = distinct
        self._numbers: dict[str, list[float | None]] = {}

    @cached_property
    def measures(self) -> list[str]:
        return [column for column in self.cells if self.table.columns[column].measure]

    @property
    def amounts(self) -> list[str]:
        """The measures that add up, as far as is known yet."""
        entries = ((column, self.table.columns[column]) for column in self.measures)
        return [column for column, entry in entries if entry.measure == "sum" and not (entry.level or entry.ratio)]

    @cached_property
    def labels(self) -> list[str]:
        entries = ((column, self.table.columns[column]) for column in self.cells)
        return [column for column, entry in entries if not (entry.measure or entry.is_date or entry.type == "TIME")]

    def wordings(self, column: str) -> list[NameWords]:
        return [words_of(name) for name in (*self.table.columns[column].names, column)]

    def is_named(self, column: str, kind: str) -> bool:
        return any(mentions(words, kind) for words in self.wordings(column))

    def is_called(self, column: str, section: str, kind: str | None = None) -> bool:
        """Whether its whole name is one of those cues."""
        return any(words in cues(section, kind) for words in self.wordings(column))

    def table_is_named(self, kind: str) -> bool:
        return any(mentions(words_of(name), kind) for name in (self.name, *self.table.names))

    def numbers(self, column: str) -> list[float | None]:
        if column not in self._numbers:
            self._numbers[column] = list(map(_number, self.cells[column]))
        return self._numbers[column]

    def kinds(self, column: str) -> list[Any]:
        """A column's distinct values, including those outside the sample. Empty if there are more than MAX_KINDS."""
        found = dict.fromkeys(self.cells[column])
        if len(found) <= MAX_KINDS and not self.is_whole:
            found |= dict.fromkeys(self._distinct(column))
        return [value for value in found if value not in (None, "")] if len(found) <= MAX_KINDS else []

    def groups(self, columns: Sequence[str]) -> dict[tuple[Any, ...], list[int]]:
        """The numbers of the rows, by their values in `columns`."""
        found: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        keys = zip(*(self.cells[column] for column in columns), strict=True) if columns else [()] * self.count
        for row, key in enumerate(keys):
            found[key].append(row)
        return found

    def variety(self, columns: Sequence[str]) -> int:
        return len(set(zip(*(self.cells[column] for column in columns), strict=True))) if columns else 1


def is_close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-6, abs_tol=0.011)


def _number(cell: Any) -> float | None:
    try:
        number = float(cell)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) else None
