"""An analysis as a table, so that the summarizer and the check read it like any other evidence.

A measure's totals, each finding and each part of a change are a row.
"""

from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any

from qwen_assistant.answer import AnalysisEvidence, AnalysisFinding, Cell, ResultColumn, TableEvidence
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.sql.catalog.vocabulary.spelling import phrases_by_class
from qwen_assistant.summary.figures.facts import Place

_VALUE, _BASE, _EXPECTED = "this_period", "base_period", "expected"
_CHANGE, _GAP = "change", "gap_from_expected"
_COLUMNS = (
    *(_VALUE, _BASE, _CHANGE, f"{_CHANGE} %", "a_year_earlier", "yoy", "yoy %"),
    *(_EXPECTED, _GAP, f"{_GAP} %", "band_from", "band_to"),
)
_OF_TOTALS = {
    "total": _VALUE,
    "base": _BASE,
    "difference": _CHANGE,
    "last_year": "a_year_earlier",
    "year_difference": "yoy",
}
_OF_A_FINDING = {"value": _VALUE, "base": _BASE, "expected": _EXPECTED, "difference": _GAP, "percent": f"{_GAP} %"}
_OF_A_FINDING |= {"low": "band_from", "high": "band_to"}


@dataclass(frozen=True)
class Origin:
    """Where a table's cell is in the evidence that it was made of, and its unit, which may differ from row to row."""

    cell: Cell
    unit: str | None


@dataclass
class _Row:
    label: str
    # Any of them names it.
    words: list[str]
    unit: str | None
    day: date | None = None
    figures: dict[str, tuple[Any, Cell]] = field(default_factory=dict)


def analysis_table(analysis: AnalysisEvidence) -> tuple[TableEvidence, dict[Place, Origin]]:
    language: Language = "zh" if has_han("".join(own.column.name for own in analysis.measures)) else "en"
    rows = [row for position in range(len(analysis.measures)) for row in _rows_of(analysis, position, language)]
    names = [name for name in _COLUMNS if any(name in row.figures for row in rows)]
    labels = [ResultColumn("part"), *[ResultColumn("day")] * any(row.day for row in rows)]
    units = {row.unit for row in rows}
    spans = {kind: _days_of(analysis, kind) for kind in ("total", "base", "last_year")}
    periods = {_OF_TOTALS[kind]: days[0] for kind, days in spans.items() if len(days) == 1 and spans["base"]}
    fields = [
        ResultColumn(
            name,
            "%" if name.endswith("%") else next(iter(units)) if len(units) == 1 else None,
            is_measure=True,
            additive=len(analysis.measures) == 1,
            period=periods.get(name),
        )
        for name in names
    ]
    table = TableEvidence(
        sql="",
        method="planned",
        fields=[*labels, *fields],
        rows=[(*(row.label, row.day)[: len(labels)], *(row.figures.get(n, [None])[0] for n in names)) for row in rows],
        total_rows=len(rows),
        is_excerpt=True,
        periods=[
            (analysis.start, analysis.end),
            *chain(*spans.values()),
            *(f.days for f in analysis.findings if f.days),
        ],
        notes=analysis.notes,
        value_synonyms={row.label: row.words for row in rows},
    )
    origins = {
        (number, len(labels) + names.index(name)): Origin(cell, "%" if name.endswith("%") else row.unit)
        for number, row in enumerate(rows)
        for name, (_, cell) in row.figures.items()
    }
    return table, origins


def _days_of(analysis: AnalysisEvidence, kind: str) -> list[Days]:
    return list(dict.fromkeys((f.start, f.end) for f in analysis.derived if f.kind == kind and f.start and f.end))


def _rows_of(analysis: AnalysisEvidence, measure: int, language: Language) -> list[_Row]:
    column, words = analysis.measures[measure].column, phrases_by_class("parts_of_a_change")
    # The measure's name may be said of any of its rows.
    own = [column.name, *column.synonyms]
    whole, parts = _Row(column.name, [*own, *words["whole"]], column.unit), []
    for position, figure in ((n, f) for n, f in enumerate(analysis.derived) if f.measure == measure):
        row, name = whole, _OF_TOTALS.get(figure.kind, _CHANGE)
        if figure.kind not in _OF_TOTALS:
            label = say(f"analysis_part_{figure.kind}", language)
            label = say("sql_only", language, name=label, part=figure.by) if figure.by else label
            label = say("sql_only", language, name=column.name, part=label) if len(analysis.measures) > 1 else label
            parts.append(row := _Row(label, [*own, *words[figure.kind]], column.unit))
        row.figures[name] = figure.value, Cell(derived=position, field="value")
        if figure.percent is not None:
            row.figures[f"{name} %"] = figure.percent, Cell(derived=position, field="percent")
    found = [_finding_row(n, f, analysis, language) for n, f in enumerate(analysis.findings) if f.measure == measure]
    return [*[whole] * bool(whole.figures), *found, *parts]


def _finding_row(position: int, finding: AnalysisFinding, analysis: AnalysisEvidence, language: Language) -> _Row:
    column = analysis.measures[finding.measure].column
    members = [*finding.member_names, *(value for value in finding.segment.values() if isinstance(value, str))]
    label = finding.label or column.name
    if finding.label and len(analysis.measures) > 1:
        label = say("sql_only", language, name=column.name, part=label)
    words = [column.name, *column.synonyms, *(members or phrases_by_class("parts_of_a_change")["whole"])]
    row = _Row(label, words, column.unit, finding.days and finding.days[0])
    for key, name in _OF_A_FINDING.items():
        if (value := getattr(finding, key)) is not None:
            row.figures[name] = value, Cell(finding=position, field=key)
    return row
