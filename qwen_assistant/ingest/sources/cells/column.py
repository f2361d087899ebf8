"""A column of text cells, summarised by the few patterns in which its values are written."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import duckdb

from qwen_assistant.ingest.description import literal, quoted
from qwen_assistant.ingest.drafting.comments import read_header, unit_in
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.options import DateOrder
from qwen_assistant.ingest.sources.cells.dates import is_date, month_format_of
from qwen_assistant.ingest.sources.cells.grid import STORED, UNSAVED
from qwen_assistant.ingest.sources.cells.numbers import is_number

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", UNSAVED)
# Among numbers or dates, these mean that there is no value. In text they stay: NA is also Namibia.
MISSING = (
    *("NULL", "null", "Null", "NA", "N/A", "n/a", "NaN", "nan", "NaT", "None", r"\N", "无"),
    *("-", "--", "–", "—", "——", "－", "/", "0000-00-00", "0000-00-00 00:00:00"),
    # An accounting format's zero.
    *(f"{sign}{space}-" for sign in "¥￥$€£" for space in ("", " ")),
    *_ERRORS,
)
_GLANCE_ROWS = 1_000
_MAX_SPELLINGS = 5_000
# Values that agree in these are read alike: the text with its digits masked, a leading zero, being zero,
# a fraction of zeros, and the exponent.
_ALIKE = (
    r"translate(v, '012345678', '999999999'), regexp_matches(v, '^\D*0'), regexp_matches(v, '[1-9]'), "
    r"regexp_matches(v, '[.,]\d*[1-9]\d*\D*$'), regexp_extract(v, '[eE][-+]?\d+')"
)


@dataclass(frozen=True)
class ColumnHeading:
    position: int
    name: str
    # The group or unit that other rows of the header give.
    comment: str = ""
    # False where the name is made up.
    is_written: bool = True

    @property
    def cell(self) -> str:
        """The column's name while it is being copied, which no header can give."""
        return quoted(f"cell\t{self.position}")


@dataclass(frozen=True)
class ValuePattern:
    """A group of values that are written alike, with an example and a count."""

    example: str
    count: int
    is_missing: bool


@dataclass(frozen=True)
class ColumnConversion:
    """The SQL that converts a column's text to typed values, with the type, the unit and notes for the user."""

    sql: str
    type: str = "VARCHAR"
    unit: str | None = None
    notes: tuple[str, ...] = ()
    # For the catalog, so that no one computes with numbers that are kept as text.
    warning: str = ""
    # For the words that stood beside its numbers.
    remark_sql: str = ""
    # The order of day and month, where its values prove one.
    date_order: DateOrder | None = None

    @property
    def is_text(self) -> bool:
        return self.type == "VARCHAR"

    @property
    def is_number(self) -> bool:
        return self.type.startswith(("BIGINT", "DECIMAL", "DOUBLE"))


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell) or bool(month_format_of(cell))


def is_truth(cell: str) -> bool:
    return cell.lower() in ("true", "false")


class TextColumn:
    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        rows: str,
        heading: ColumnHeading,
        missing: list[str],
        cell: str = "",
    ) -> None:
        """`rows` is the relation that holds the column. `cell` is an expression to read in place of its whole text."""
        cell, name = cell or heading.cell, heading.name
        self._connection, self._heading, self._own_missing = connection, heading, missing
        # A bare FROM would bind every column, for each column.
        self._rows = rows = re.sub(r"^\(FROM ", f"(SELECT {heading.cell} FROM ", rows)
        self._values = f"(SELECT {cell} AS v FROM {rows} WHERE {heading.cell} IS NOT NULL)"
        self._missing = ", ".join(map(literal, (*MISSING, *missing)))
        self.cell = cell
        self.name = name
        # What its name says that it holds: key, label, time, value or sum.
        self.kind = kind_by_name(name)
        self.stated_unit = unit_in(heading.comment) or read_header(name)[1]

    @property
    def is_named_as_a_label(self) -> bool:
        return self.kind in ("key", "label")

    @property
    def is_named_as_an_amount(self) -> bool:
        return self.kind in ("sum", "value")

    @cached_property
    def _all_spellings(self) -> list[ValuePattern]:
        """Only those of its first rows, if these already show that it stays text."""
        glance = self._survey(f"(FROM {self._values} LIMIT {_GLANCE_ROWS})")
        is_all = sum(spelling.count for spelling in glance) < _GLANCE_ROWS
        if is_all or not all(s.is_missing or is_value(s.example) or is_truth(s.example) for s in glance):
            return glance
        found = self._survey(self._values)
        return found if len(found) <= _MAX_SPELLINGS else []

    @property
    def spellings(self) -> list[ValuePattern]:
        return [spelling for spelling in self._all_spellings if not spelling.is_missing]

    @property
    def gaps(self) -> list[ValuePattern]:
        return [spelling for spelling in self._all_spellings if spelling.is_missing]

    def cut_to(self, pattern: str) -> "TextColumn":
        """The column with each cell that matches the pattern cut down to its first group."""
        cell = rf"regexp_replace({self.cell}, {literal(pattern)}, '\1')"
        return TextColumn(self._connection, self._rows, self._heading, self._own_missing, cell)

    def as_text(self) -> ColumnConversion:
        return ColumnConversion(f"replace({self.cell}, {literal(STORED)}, '')")

    def unless_missing(self, value: str) -> str:
        # Only the gaps that it has: DuckDB plans a long IN as a join, which for hundreds of columns takes minutes.
        tests = " OR ".join(f"{self.cell} = {literal(gap.example)}" for gap in self.gaps)
        return f"CASE WHEN {tests} THEN NULL ELSE {value} END" if tests else value

    def over_values(self, *aggregates: str) -> tuple[Any, ...]:
        """Aggregates of `cell` over its distinct values."""
        distinct = f"SELECT DISTINCT {self._heading.cell} FROM {self._rows} WHERE {self.cell} NOT IN ({self._missing})"
        return self._connection.execute(f"SELECT {', '.join(aggregates)} FROM ({distinct})").fetchall()[0]

    def _survey(self, values: str) -> list[ValuePattern]:
        found = self._connection.execute(
            f"SELECT min(v), sum(n), gap IS NOT NULL FROM (SELECT v, count(*) AS n, "
            f"CASE WHEN v IN ({self._missing}) THEN v END AS gap FROM {values} GROUP BY v) "
            f"GROUP BY gap, {_ALIKE} ORDER BY 2 DESC, 1 LIMIT {_MAX_SPELLINGS + 1}"
        )
        return [ValuePattern(*row) for row in found.fetchall()]
