"""What an analysis found: where a figure changed, which days are odd, or how the business is doing.

As JSON:

    {"tool": "analysis_tool", "kind": "change | anomalies | overview",
     "start": "2026-03-01", "end": "2026-03-31",        the period that was asked about
     "last_day": "2026-03-31", "is_stale": false,       of the measure whose data ends first
     "measures": [{"measure": "sales.amount", "label": "revenue", "unit": "yuan", "where": {},
                   "last_day": "2026-03-31", "is_stale": false,
                   "waterfall": [{"kind": "base", "label": "...", "value": 1000, "derived": 1},
                                 {"kind": "calendar", "label": "...", "value": 30, "derived": 3},
                                 {"kind": "finding", "label": "Leeds, web", "value": -120, "finding": 0},
                                 {"kind": "remainder", "label": "...", "value": 10, "derived": 4},
                                 {"kind": "total", "label": "...", "value": 920, "derived": 0}]}],
     "findings": [{"kind": "changed | new | lost | high | low | missing", "measure": 0,
                   "segment": {"city": "Leeds", "channel": "web"}, "label": "Leeds, web",
                   "value": 130, "expected": 250, "difference": -120, "percent": -48.0, "sql": "...",
                   "base": 243,                                                                  a change only
                   "date": "2026-03-12", "end": "2026-03-12", "low": 200, "high": 300,           an anomaly only
                   "series": [{"date": "2026-03-11", "value": 260, "expected": 250, "low": 200, "high": 300}]}],
     "derived": [{"kind": "total", "measure": 0, "value": 920, "start": "...", "end": "...", "sql": "..."},
                 {"kind": "difference", "measure": 0, "value": -80, "percent": -8.0}],
     "notes": ["..."]}

`measure` in a finding or a derived figure is an index into `measures`. A measure that is named has one entry there,
or one for each currency; otherwise the main measures have one each. A figure is a JSON number, or a string where a
float would lose a digit.
"""

from dataclasses import asdict, dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.cells import to_json_value
from qwen_assistant.answer.tables import ResultColumn

AnalysisKind = Literal["change", "anomalies", "overview"]
Number = int | float | Decimal


@dataclass(frozen=True)
class WaterfallBar:
    """One bar of a change's waterfall chart.

    The first is the base period's total and the last is the period's. Those between add up to their difference.
    """

    kind: Literal["base", "calendar", "finding", "new", "lost", "remainder", "total"]
    label: str
    value: Number
    # The finding or the derived figure that it shows.
    finding: int | None = None
    derived: int | None = None


@dataclass(frozen=True, kw_only=True)
class AnalysedMeasure:
    # `name` and `where` are as a call takes them.
    name: str
    where: dict[str, list[str]]
    column: ResultColumn
    # The last day that its table holds.
    last_day: date | None
    # Its data ends before the period does, today apart. Only days with data were analysed: it may have no figures.
    is_stale: bool
    # Of a change only.
    waterfall: list[WaterfallBar] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.name,
            "label": self.column.name,
            "unit": self.column.unit,
            "where": self.where,
            "last_day": self.last_day,
            "is_stale": self.is_stale,
            "waterfall": [_without_nulls(asdict(bar)) for bar in self.waterfall],
        }


@dataclass(frozen=True)
class AnomalyBandDay:
    """A day of an anomaly's series, with the band outside which it would be odd. `value` is None with no data."""

    date: date
    value: Number | None
    expected: Number
    low: Number
    high: Number


@dataclass(frozen=True, kw_only=True)
class AnalysisFinding:
    """A segment that explains a change, or a day that is anomalous."""

    # Of a change: a segment that moved, appeared or vanished. An anomaly: days outside the band, or with no data.
    kind: Literal["changed", "new", "lost", "high", "low", "missing"]
    measure: int = 0
    # Stored values by column. Empty for the whole measure.
    segment: dict[str, Any]
    # The segment in the reply's language.
    label: str
    # All that people call its values, in either language. Not in the JSON.
    member_names: tuple[str, ...] = ()
    # None where data is missing.
    value: Number | None
    expected: Number
    # The value less what was expected, and that as a percentage of it.
    difference: Number | None
    percent: float | None
    # Its first cell is `value`.
    sql: str
    # Of a change: the segment in the base period.
    base: Number | None = None
    # Of an anomaly: its first and last day, which differ for a run of odd days, and its band.
    days: tuple[date, date] | None = None
    low: Number | None = None
    high: Number | None = None
    series: list[AnomalyBandDay] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        content = asdict(self)
        del content["days"], content["member_names"]
        if self.days is None:
            return {key: value for key, value in content.items() if key not in ("low", "high", "series")}
        del content["base"]
        return {"date": self.days[0], "end": self.days[1], **content}


DerivedKind = Literal[
    # The period, the period before it and the same days a year ago. Each has its days and its SQL.
    "total",
    "base",
    "last_year",
    # The total less the base, and less last year's. Each has its `percent`.
    "difference",
    "year_difference",
    # With the findings, these add up to the difference. `new` and `lost` are the members that are no finding.
    "calendar",
    "new",
    "lost",
    "remainder",
    # The calendar's part, split: more or fewer days, other weekdays, other holidays.
    "days",
    "weekdays",
    "holidays",
    # The difference split in another way: how many were sold and for how much; for a ratio, shares and their own rates.
    "volume",
    "price",
    "mix",
    "rate",
]


@dataclass(frozen=True, kw_only=True)
class AnalysisFigure:
    """A total, a difference or one part of a change, computed by the analysis."""

    kind: DerivedKind
    measure: int = 0
    value: Number
    percent: float | None = None
    start: date | None = None
    end: date | None = None
    sql: str | None = None
    # What volume is counted in, or the dimension whose shares the mix is of.
    by: str | None = None


@dataclass(frozen=True, kw_only=True)
class AnalysisEvidence:
    tool: ClassVar[str] = "analysis_tool"

    kind: AnalysisKind
    start: date
    end: date
    measures: list[AnalysedMeasure]
    # The strongest first. Empty where nothing stands out.
    findings: list[AnalysisFinding] = field(default_factory=list)
    derived: list[AnalysisFigure] = field(default_factory=list)
    # Caveats that every reply carries, whoever writes it.
    notes: list[str] = field(default_factory=list)

    @property
    def last_day(self) -> date | None:
        return min((measure.last_day for measure in self.measures if measure.last_day), default=None)

    @property
    def is_stale(self) -> bool:
        return any(measure.is_stale for measure in self.measures)

    @property
    def queries(self) -> list[str]:
        """Those of its totals, and then those of its findings."""
        return [*(figure.sql for figure in self.derived if figure.sql), *(finding.sql for finding in self.findings)]

    def figure(self, kind: DerivedKind, measure: int = 0) -> AnalysisFigure | None:
        return next((figure for figure in self.derived if (figure.kind, figure.measure) == (kind, measure)), None)

    def to_dict(self) -> dict[str, Any]:
        content = {
            "tool": self.tool,
            "kind": self.kind,
            "start": self.start,
            "end": self.end,
            "last_day": self.last_day,
            "is_stale": self.is_stale,
            "measures": [measure.to_dict() for measure in self.measures],
            "findings": [finding.to_dict() for finding in self.findings],
            "derived": [_without_nulls(asdict(figure)) for figure in self.derived],
            "notes": self.notes,
        }
        return dict(to_json_value(content))


def _without_nulls(content: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in content.items() if value is not None}
