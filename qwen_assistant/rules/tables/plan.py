"""The typed query plan: what a question asks of the tables, with nothing left open."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from qwen_assistant.language.calendar import Days

GRAINS = ("day", "week", "month", "quarter", "year", "hour", "weekday")


class Unplannable(Exception):
    """The words, read this way, make no query. The message is for the trace."""


class NeedsMeasure(Unplannable):
    """The question ranks or compares, and does not say by what."""

    def __init__(self, tables: list[str]) -> None:
        super().__init__("no measure is named")
        self.tables = tables


@dataclass(frozen=True)
class PlanField:
    """A column or, with no column, a table's rows. Until a plan is assembled, the table may be left open too."""

    table: str = ""
    column: str = ""
    grain: str = ""
    # An earlier date of the same row. The field is then the days from that one to this.
    since: str = ""

    @property
    def is_rows(self) -> bool:
        return not self.column and not self.grain


@dataclass(frozen=True)
class RowCondition:
    field: PlanField
    # in, >, >=, <, <= or within.
    # A comparison is with a number or another column; with neither, it is with the column's average.
    test: str
    values: tuple[Any, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Aggregate:
    # sum, avg, median, min, max, count, distinct or metric; empty where the question does not say.
    function: str
    field: PlanField
    only: tuple[RowCondition, ...] = ()


@dataclass(frozen=True)
class DerivedMeasure:
    """A measure computed from others: a ratio, a difference, a share, an average per day, or a unit conversion."""

    # A share is of all the result's rows, and has no right side.
    operation: Literal["ratio", "per", "difference", "change", "percent", "share", "converted"]
    left: "Measure"
    right: "Measure | int | Decimal | None" = None
    # What an average is per.
    unit: PlanField | None = None
    # The unit of measurement that it is converted into.
    into: str = ""


Measure = Aggregate | DerivedMeasure


def aggregates_in(measure: Measure | PlanField | int | Decimal | None) -> Iterator[Aggregate]:
    if isinstance(measure, Aggregate):
        yield measure
    elif isinstance(measure, DerivedMeasure):
        yield from aggregates_in(measure.left)
        yield from aggregates_in(measure.right)


def is_restricted(measure: Measure) -> bool:
    """Whether it is of some of the rows only, as one side of a comparison is."""
    if isinstance(measure, Aggregate):
        return bool(measure.only)
    return measure.operation == "per" and is_restricted(measure.left)


@dataclass(frozen=True)
class GroupThreshold:
    """A condition on a group's figure, as in HAVING. With no value, it is against the average of the groups."""

    measure: Aggregate
    test: str
    values: tuple[Any, ...] = ()

    @property
    def on_each_row(self) -> RowCondition:
        return RowCondition(self.measure.field, self.test, self.values)


@dataclass(frozen=True)
class SortKey:
    key: Measure | PlanField
    descending: bool


@dataclass(frozen=True, kw_only=True)
class QueryPlan:
    """A query as fields, measures, conditions and order, ready to be compiled to SQL."""

    # The table whose rows are listed, where there is no measure.
    table: str = ""
    fields: tuple[PlanField, ...] = ()
    # Grouped by but not shown, so that two things of one name stay apart.
    keys: tuple[PlanField, ...] = ()
    measures: tuple[Measure, ...] = ()
    conditions: tuple[RowCondition, ...] = ()
    # A row must have no rows of this table that meet these conditions.
    lacking: str = ""
    lacked: tuple[RowCondition, ...] = ()
    thresholds: tuple[GroupThreshold, ...] = ()
    order: tuple[SortKey, ...] = ()
    limit: int | None = None
    # Only the row at `limit`: the second, rather than the first two.
    is_nth: bool = False
    # The limit holds within each of these.
    partition: tuple[PlanField, ...] = ()
    is_distinct: bool = False
    periods: tuple[Days, ...] = ()
    # The weeks or months that it leaves out, having only a part of them.
    cut_short: tuple[Days, ...] = ()
