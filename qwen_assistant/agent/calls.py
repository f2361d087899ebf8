"""A call to a tool, and how one that waits for another's day is completed."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from qwen_assistant.answer import Evidence, ForecastEvidence, TableEvidence, WeatherEvidence
from qwen_assistant.rules.day_references import with_dates
from qwen_assistant.tools.base import Fit

MAX_CALLS = 6
MAX_STEPS = 4
_MAX_DAYS_FOUND = 10


@dataclass(frozen=True)
class Call:
    tool: str
    question: str
    # JSON, for a tool that has arguments of its own.
    arguments: str = ""
    # How well the classifier found it to fit.
    fit: Fit = field(default=Fit.NONE, compare=False)
    # The part of the question that it answers, in the user's own words.
    words: str = field(default="", compare=False)
    # The call that finds the day which this one is about.
    after: "Call | None" = None

    def on(self, days: list[date]) -> "Call":
        return replace(self, question=with_dates(self.question, days), after=None)


def days_found(evidence: Evidence) -> list[date]:
    """The days that "that day" means after this evidence."""
    match evidence:
        case ForecastEvidence():
            return evidence.picked or [day.date for day in evidence.days]
        case WeatherEvidence():
            return evidence.picked if evidence.pick else sorted({day.date for day in evidence.days})
        case TableEvidence() if 0 < evidence.total_rows <= _MAX_DAYS_FOUND:
            columns = [cells for cells in zip(*evidence.rows, strict=True) if all(isinstance(c, date) for c in cells)]
            if len(columns) == 1:
                return sorted({cell.date() if isinstance(cell, datetime) else cell for cell in columns[0]})
    return []
