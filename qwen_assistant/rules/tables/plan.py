"""What a question asks of the tables, with nothing left open."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from qwen_assistant.language.calendar import Days

GRAINS = ("day", "week", "month", "quarter", "year", "hour", "weekday")


class Unplannable(Exception):
    """This reading of the words makes no query. The message is for the trace."""


class NeedsMeasure(Unplannable):
    """The question ranks or compares, and does not say by what."""

    def __init__(self, tables: list[str]) -> None:
        super().__init__("no measure is named")
        self.tables = tables


@dataclass(frozen=True)
class Field:
    """A column; without one, the table's rows. Until a plan is assembled, the table may be left open too."""

    table: str = ""
    column: str = ""
    grain: str = ""
    # Sorts the dates into these periods.
    buckets: tuple[Days, ...] = ()
    # An earlier date of the same row. The field is then the days from that one to this.
    since: str = ""

    @property
    def is_rows(self) -> bool:
        return not self.column and not self.grain


@dataclass(frozen=True)
class Condition:
    field: Field
    # in, between, >, >=, <, <=, within, weekdays, contains, starts with, ends with, blank, highest or lowest.
    # A comparison is with a number or another column; with neither, it is with the column's average.
    test: str
    values: tuple[Any, ...] = ()
    negated: bool = False
    # Any of these will do instead.
    alternatives: tuple["Condition", ...] = ()


@dataclass(frozen=True)
class Related:
    """A row must have, or must not have, rows of another table that meet the conditions."""

    table: str
    conditions: tuple[Condition, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Aggregate:
    # sum, avg, median, min, max, count, distinct or metric; empty where the question does not say.
    function: str
    field: Field
    only: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Formula:
    # A share is of all the result's rows, and has no right side.
    operation: Literal["ratio", "per", "sum", "difference", "change", "percent", "share", "converted"]
    left: "Measure"
    right: "Measure | int | Decimal | None" = None
    # What an average is per.
    unit: Field | None = None
    # The unit of measurement that it is converted into.
    into: str = ""


Measure = Aggregate | Formula


def aggregates_in(measure: Measure | Field | int | Decimal | None) -> Iterator[Aggregate]:
    if isinstance(measure, Aggregate):
        yield measure
    elif isinstance(measure, Formula):
        yield from aggregates_in(measure.left)
        yield from aggregates_in(measure.right)


def is_restricted(measure: Measure) -> bool:
    """Whether it is of some of the rows only, as one side of a comparison is."""
    return (
        bool(measure.only)
        if isinstance(measure, Aggregate)
        else measure.operation == "per" and is_restricted(measure.left)
    )


@dataclass(frozen=True)
class Threshold:
    """A condition on a group's figure. With no value, it is against the average of the groups."""

    measure: Measure
    test: str
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Sort:
    key: Measure | Field
    descending: bool


@dataclass(frozen=True, kw_only=True)
class Plan:
    # The table whose rows are listed, where there is no measure.
    table: str = ""
    fields: tuple[Field, ...] = ()
    # Grouped by but not shown, so that two things of one name stay apart.
    keys: tuple[Field, ...] = ()
    measures: tuple[Measure, ...] = ()
    conditions: tuple[Condition, ...] = ()
    related: tuple[Related, ...] = ()
    thresholds: tuple[Threshold, ...] = ()
    order: tuple[Sort, ...] = ()
    limit: int | None = None
    # Only the row at `limit`: the second, rather than the first two.
    is_nth: bool = False
    # The limit holds within each of these.
    partition: tuple[Field, ...] = ()
    is_distinct: bool = False
    # The answer is how many groups pass the thresholds.
    counts_groups: bool = False
    # The tables that the question names, which joins go through if they can.
    via: frozenset[str] = frozenset()
    # Those that a condition is said of, as shops are in "shops that have a café".
    relating: frozenset[str] = frozenset()
    periods: tuple[Days, ...] = ()
    # Parts of a week or month, which a condition keeps out of a search for the lowest.
    left_out: tuple[Days, ...] = ()
    # "Our two shops": a result with another number of rows was misread.
    expected_rows: int | None = None
    # Another reading is plausible, so a capable model should have its say.
    is_debatable: bool = False
