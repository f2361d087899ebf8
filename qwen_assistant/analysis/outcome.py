"""What the analysis of one measure gives, before it takes its place among the others in the evidence."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from qwen_assistant.analysis.dimensions import Segment
from qwen_assistant.analysis.rounding import as_number, percent_of
from qwen_assistant.answer import AnalysisFigure, AnalysisFinding
from qwen_assistant.answer.analysis import DerivedKind
from qwen_assistant.language.words import Language


@dataclass(frozen=True)
class RankedFinding:
    finding: AnalysisFinding
    # Its departure, as a multiple of the least that would stand out.
    strength: float
    # What it adds to the whole's change.
    part: Decimal = Decimal(0)


@dataclass
class AnalysisOutcome:
    """The findings, derived figures and notes for one measure."""

    findings: list[RankedFinding] = field(default_factory=list)
    derived: list[AnalysisFigure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What was searched, which an overview of several measures leaves out.
    method_notes: list[str] = field(default_factory=list)

    def add(self, kind: DerivedKind, value: Decimal, **details: Any) -> None:
        self.derived.append(AnalysisFigure(kind=kind, value=as_number(value), **details))


def finding_of(
    segment: Segment, language: Language, value: Decimal | None, expected: Decimal, **details: Any
) -> AnalysisFinding:
    return AnalysisFinding(
        segment=segment.to_dict(),
        label=segment.label(language),
        member_names=segment.member_names,
        value=None if value is None else as_number(value),
        expected=as_number(expected),
        difference=None if value is None else as_number(value - expected),
        percent=None if value is None else percent_of(value - expected, expected),
        **details,
    )
