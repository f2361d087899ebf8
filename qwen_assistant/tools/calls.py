"""A tool call, and its result."""

from dataclasses import dataclass, field
from datetime import date, datetime

from qwen_assistant.answer import AnalysisEvidence, Evidence, ForecastEvidence, TableEvidence, WeatherEvidence
from qwen_assistant.sql.review.findings import ReviewFinding

MAX_CALLS = 6
MAX_STEPS = 4
_MAX_DAYS_FOUND = 10


@dataclass(frozen=True)
class ToolCall:
    """A request to one tool: its name, a question and any typed arguments."""

    tool: str
    question: str
    # The other arguments, as JSON. If empty, a reader must still derive them from the question.
    arguments: str = ""
    # The part of the question that it answers, in the user's own words.
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class ToolResult:
    """What a tool call gave: evidence for the reply, and findings for the model."""

    call: ToolCall
    # Used in the reply, unless the model retries with a better call.
    evidence: Evidence
    # Faults and doubts that go back to the model, for a retry.
    findings: list[ReviewFinding] = field(default_factory=list)
    # A call that is held back until the user agrees to it.
    offer: ToolCall | None = None


def days_found(evidence: Evidence) -> list[date]:
    """The days that "that day" means after this evidence."""
    match evidence:
        case ForecastEvidence():
            return evidence.picked or [day.date for day in evidence.days]
        case AnalysisEvidence():
            return sorted({finding.days[0] for finding in evidence.findings if finding.days})
        case WeatherEvidence():
            return evidence.picked if evidence.pick else sorted({day.date for day in evidence.days})
        case TableEvidence() if 0 < evidence.total_rows <= _MAX_DAYS_FOUND:
            columns = [cells for cells in zip(*evidence.rows, strict=True) if all(isinstance(c, date) for c in cells)]
            if len(columns) == 1:
                return sorted({cell.date() if isinstance(cell, datetime) else cell for cell in columns[0]})
    return []
