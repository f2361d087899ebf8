"""The analysis tool's request: which kind of analysis, of which measure and days."""

from dataclasses import dataclass, field

from qwen_assistant.answer import AnalysisKind
from qwen_assistant.language.calendar import Days


@dataclass(frozen=True, kw_only=True)
class AnalysisRequest:
    kind: AnalysisKind
    # A metric's name, table.column, or a table's name for a count of its rows. Left out: the main measures.
    measure: str = ""
    # Maps table.column to the stored values to keep.
    where: dict[str, list[str]] = field(default_factory=dict)
    # Left out: the last 7 days of data, or 28 for anomalies.
    period: Days | None = None
    # What a change is measured from. Left out: the period before.
    base: Days | None = None
