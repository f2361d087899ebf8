"""The evidence from a query."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.cells import Row, to_json_value

MAX_ANSWER_ROWS = 1_000
# "other" is any kind that cannot be drawn.
ChartKind = Literal["line", "column", "bar", "pie", "stacked", "two_axes", "other"]
_JSON_TYPES = {int: "number", float: "number", Decimal: "number", date: "date", datetime: "datetime", bool: "boolean"}


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[Row]

    def to_dict(self) -> dict[str, Any]:
        return {"columns": self.columns, "rows": to_json_value(self.rows), "total_rows": len(self.rows)}


@dataclass(frozen=True)
class ResultColumn:
    """What is known about a result's column beyond its name."""

    name: str
    unit: str | None = None
    is_measure: bool = False
    additive: bool = False
    synonyms: tuple[str, ...] = ()
    # Its rows are in several currencies or the like, so they cannot be compared.
    in_several_units: bool = False
    # The days that it alone is of, where its own FILTER or CASE names them.
    period: tuple[date, date] | None = None
    # What the query calls it, where `name` has been made readable. Programs know the column by this.
    alias: str = ""


@dataclass(frozen=True)
class DerivedFigure:
    """A figure computed in code. For two `rows`, it is the first against the second."""

    kind: Literal["total", "average", "share", "difference", "change"]
    column: int
    rows: tuple[int, ...]
    value: Decimal | None


@dataclass(frozen=True)
class PartialPeriod:
    """A week, month, quarter or year that some `rows` cover only in part, from `start` to `end`."""

    start: date
    end: date
    rows: tuple[int, ...]


@dataclass(frozen=True)
class EarlierTableQuestion:
    """A question to the tables, kept so that a follow-up can build on it."""

    question: str
    # The names that its ranking or threshold picked, which a later "it" or "those" refers to.
    names: tuple[Any, ...] = ()


@dataclass(frozen=True)
class TraceStep:
    """One step on the way to a query. `details` holds JSON values only."""

    step: str
    details: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"step": self.step, **self.details}


@dataclass(frozen=True, kw_only=True)
class TableEvidence:
    """A query's SQL and rows, with what the reply must say about them."""

    tool: ClassVar[str] = "sql_tool"

    sql: str
    method: Literal["verified", "planned", "generated"]
    fields: list[ResultColumn]
    rows: list[Row]
    total_rows: int
    title: str = ""
    # What was counted, in words. Empty where the query is too involved for a line.
    reading: str = ""
    # More rows than were asked for, because some tie. A reply must name them all.
    has_ties: bool = False
    # The query kept only some groups or places, so the rows' highest, lowest and total are not those of the whole.
    is_excerpt: bool = False
    periods: list[tuple[date, date]] = field(default_factory=list)
    part_periods: list[PartialPeriod] = field(default_factory=list)
    # Its rows are neither groups nor a ranking.
    lists_records: bool = False
    derived: list[DerivedFigure] = field(default_factory=list)
    # Caveats that every reply carries, whoever writes it.
    notes: list[str] = field(default_factory=list)
    value_synonyms: dict[str, list[str]] = field(default_factory=dict)
    # A generated result that no other candidate confirmed, or that candidates disputed.
    is_uncertain: bool = False
    selection_reason: str = ""
    # The query in the dialect that was asked for, where that is not the engine's.
    sql_in_dialect: str | None = None
    # The query before rows were left out or kept for the sake of its totals, where any were.
    sql_as_meant: str = ""
    # This question, after those that it follows.
    thread: tuple[EarlierTableQuestion, ...] = ()
    trace: list[TraceStep] = field(default_factory=list)
    # The chart that was asked for, unless it was declined: then a note says why.
    chart: ChartKind | None = None

    @property
    def columns(self) -> list[str]:
        return [column.alias or column.name for column in self.fields]

    @property
    def is_limited(self) -> bool:
        return self.total_rows > len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {
            "tool": self.tool,
            "sql": self.sql,
            "method": self.method,
            "columns": self.columns,
            "fields": [self._described(position) for position in range(len(self.fields))],
            "rows": to_json_value(self.rows),
            "total_rows": self.total_rows,
            "is_limited": self.is_limited,
            "periods": [{"start": start.isoformat(), "end": end.isoformat()} for start, end in self.periods],
            "part_periods": [to_json_value(vars(part)) for part in self.part_periods],
            "lists_records": self.lists_records,
            "is_excerpt": self.is_excerpt,
            "chart": self.chart,
            "derived": [to_json_value(vars(d) | {"column": self.columns[d.column]}) for d in self.derived],
            "reading": self.reading,
            "notes": self.notes,
            "is_uncertain": self.is_uncertain,
            "trace": [step.to_dict() for step in self.trace],
        }

    def _described(self, position: int) -> dict[str, Any]:
        """`type` tells a number or a date that JSON holds as a string from text that looks like one."""
        column = self.fields[position]
        types = {_JSON_TYPES.get(type(row[position]), "text") for row in self.rows if row[position] is not None}
        kind = types.pop() if len(types) == 1 else "text"
        names = {"name": column.alias or column.name, "label": column.name}
        return {**names, "type": kind, "unit": column.unit, "is_measure": column.is_measure, "adds_up": column.additive}
