"""The evidence of a forecast of a daily measure."""

from dataclasses import asdict, dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.cells import to_json_value
from qwen_assistant.answer.tables import ResultColumn

Pick = Literal["lowest", "highest"]


@dataclass(frozen=True)
class ForecastEvidenceDay:
    date: date
    value: int | float
    # The 80% interval.
    low: int | float
    high: int | float
    level: Literal["quiet", "normal", "busy"]
    holiday: str | None = None


@dataclass(frozen=True)
class ForecastTotal:
    """The forecast of a period's sum. It includes `recorded`, the sum of its days that are on record already."""

    start: date
    end: date
    value: int | float
    low: int | float
    high: int | float
    recorded: int | float | None = None
    # How many days it is the sum of, and its mean a day where that was asked for.
    days: int = 0
    average: int | float | None = None


@dataclass(frozen=True)
class RecordedTotal:
    """The actual sum of a past period that the question compares the forecast with."""

    start: date
    end: date
    value: Decimal


@dataclass(frozen=True, kw_only=True)
class ForecastEvidence:
    tool: ClassVar[str] = "forecast_tool"

    days: list[ForecastEvidenceDay]
    measure: ResultColumn
    # The query that gave the history, and what is known of that history and of the method's errors on it.
    sql: str
    history: dict[str, Any]
    backtest: dict[str, Any] | None
    totals: list[ForecastTotal] = field(default_factory=list)
    recorded: list[RecordedTotal] = field(default_factory=list)
    pick: Pick | None = None
    # The days that answer "which day?", the best first.
    picked: list[date] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def difference(self) -> Decimal | None:
        """Of two periods, the later less the earlier."""
        sums: list[ForecastTotal | RecordedTotal] = [*self.recorded, *self.totals]
        figures = [(each.start, each.value) for each in sums]
        if len(self.days) == 1 and not self.totals:
            figures.append((self.days[0].date, self.days[0].value))
        if len(figures) != 2:
            return None
        (_, earlier), (_, later) = sorted(figures, key=lambda figure: figure[0])
        return Decimal(str(later)) - Decimal(str(earlier))

    def to_dict(self) -> dict[str, Any]:
        derived = [
            *([] if self.difference is None else [{"kind": "difference", "value": self.difference}]),
            *({"kind": "total", **asdict(total)} for total in self.totals),
            *({"kind": "recorded", **asdict(total)} for total in self.recorded),
            *({"kind": self.pick, "date": day} for day in self.picked),
        ]
        content = {
            "tool": self.tool,
            "days": [asdict(day) for day in self.days],
            "measure": self.measure.name,
            "unit": self.measure.unit,
            "sql": self.sql,
            "history": self.history,
            "backtest": self.backtest,
            "derived": derived,
            "notes": self.notes,
        }
        return dict(to_json_value(content))
