"""An analysis as a table, so that the summarizer can mark its figures like those of any other evidence.

A measure's totals, each finding and each part of a change are a row.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from qwen_assistant.answer import AnalysisEvidence, AnalysisFinding, EvidenceLocation, ResultColumn, TableEvidence
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, has_han

VALUE, BASE, LAST_YEAR, CHANGE, GAP = "this_period", "base_period", "a_year_earlier", "change", "gap_from_expected"
# Those whose sign is a direction.
SIGNED = (CHANGE, f"{CHANGE} %", "yoy", "yoy %", GAP, f"{GAP} %")
_COLUMNS = (VALUE, BASE, *SIGNED[:2], LAST_YEAR, *SIGNED[2:4], "expected", *SIGNED[4:], "band_from", "band_to")
_OF_TOTALS = {"total": VALUE, "base": BASE, "difference": CHANGE, "last_year": LAST_YEAR, "year_difference": "yoy"}
_OF_A_FINDING = {"value": VALUE, "base": BASE, "expected": "expected", "difference": GAP, "percent": f"{GAP} %"}
_OF_A_FINDING |= {"low": "band_from", "high": "band_to"}
WHOLE = "whole"


@dataclass
class AnalysisRow:
    """One row of an analysis's table: a measure's totals, a finding, or a part of a change."""

    label: str
    measure: int
    # WHOLE, or the kind of its derived figure; else it is a finding.
    part: str | None = None
    finding: AnalysisFinding | None = None
    # What a part is counted in or split by.
    by: str | None = None
    # By column: the figure, and where it is in the evidence.
    figures: dict[str, tuple[Any, EvidenceLocation]] = field(default_factory=dict)

    @property
    def member_names(self) -> list[str]:
        """The names by which a reply may refer to its segment."""
        stored = (value for value in self.finding.segment.values() if isinstance(value, str)) if self.finding else ()
        return [name for name in (*(self.finding.member_names if self.finding else ()), *stored) if name.strip()]

    @property
    def days(self) -> Days | None:
        return self.finding.days if self.finding else None


def analysis_rows(analysis: AnalysisEvidence) -> list[AnalysisRow]:
    language: Language = "zh" if has_han("".join(own.column.name for own in analysis.measures)) else "en"
    return [row for position in range(len(analysis.measures)) for row in _rows_of(analysis, position, language)]


def analysis_table(analysis: AnalysisEvidence, rows: list[AnalysisRow]) -> TableEvidence:
    names = [name for name in _COLUMNS if any(name in row.figures for row in rows)]
    labels = [ResultColumn("part"), *[ResultColumn("day")] * any(row.days for row in rows)]
    units = {own.column.unit for own in analysis.measures}
    spans = {_OF_TOTALS[kind]: _days_of(analysis, kind) for kind in ("total", "base", "last_year")}
    periods = {name: days[0] for name, days in spans.items() if len(days) == 1 and spans[BASE]}
    fields = [
        ResultColumn(
            name,
            "%" if name.endswith("%") else next(iter(units)) if len(units) == 1 else None,
            is_measure=True,
            additive=True,
            period=periods.get(name),
        )
        for name in names
    ]
    words = [name for own in analysis.measures for name in (own.column.name, *own.column.synonyms)]
    words += [name for row in rows for name in row.member_names]
    words += [say(f"analysis_nothing_in_{analysis.kind}", own) for own in ("zh", "en") if not analysis.findings]
    return TableEvidence(
        sql="",
        method="planned",
        # Words that a reply may use.
        title=" ".join(words),
        fields=[*labels, *fields],
        rows=[
            (*(row.label, row.days and row.days[0])[: len(labels)], *(row.figures.get(n, [None])[0] for n in names))
            for row in rows
        ],
        total_rows=len(rows),
        periods=[(analysis.start, analysis.end), *chain(*spans.values()), *(row.days for row in rows if row.days)],
        notes=analysis.notes,
        value_synonyms={row.label: row.member_names for row in rows},
    )


def _days_of(analysis: AnalysisEvidence, kind: str) -> list[Days]:
    return list(dict.fromkeys((f.start, f.end) for f in analysis.derived if f.kind == kind and f.start and f.end))


def _rows_of(analysis: AnalysisEvidence, measure: int, language: Language) -> Iterator[AnalysisRow]:
    name = analysis.measures[measure].column.name

    def labelled(part: str) -> str:
        return say("sql_only", language, name=name, part=part) if part and len(analysis.measures) > 1 else part or name

    whole, parts = AnalysisRow(name, measure, WHOLE), []
    for position, figure in ((n, own) for n, own in enumerate(analysis.derived) if own.measure == measure):
        row, column = whole, _OF_TOTALS.get(figure.kind, CHANGE)
        if figure.kind not in _OF_TOTALS:
            label = say(f"analysis_part_{figure.kind}", language)
            label = say("sql_only", language, name=label, part=figure.by) if figure.by else label
            parts.append(row := AnalysisRow(labelled(label), measure, figure.kind, by=figure.by))
        row.figures[column] = figure.value, EvidenceLocation(derived=position, field="value")
        if figure.percent is not None:
            row.figures[f"{column} %"] = figure.percent, EvidenceLocation(derived=position, field="percent")
    yield from [whole] * bool(whole.figures)
    for position, finding in ((n, own) for n, own in enumerate(analysis.findings) if own.measure == measure):
        figures = {
            column: (value, EvidenceLocation(finding=position, field=key))
            for key, column in _OF_A_FINDING.items()
            if (value := getattr(finding, key)) is not None
        }
        yield AnalysisRow(labelled(finding.label), measure, finding=finding, figures=figures)
    yield from parts
