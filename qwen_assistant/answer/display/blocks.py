"""What is shown of each kind of evidence, and in what order. The app and notebooks only draw it."""

import json
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any

from qwen_assistant.answer.display import analysis_charts, markup
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.answer.display.charts import Chart, band_for, charts_for, has_large_figures
from qwen_assistant.answer.display.marks import EvidenceHighlights
from qwen_assistant.answer.display.requested import ChartDeclined, requested_chart
from qwen_assistant.answer.display.sheets import DisplayTable, Entry, sheet_of
from qwen_assistant.answer.display.traces import trace_text
from qwen_assistant.answer.evidence import ChatEvidence
from qwen_assistant.answer.forecast import ForecastEvidence
from qwen_assistant.answer.tables import ChartKind, TableEvidence
from qwen_assistant.answer.weather import WeatherEvidence
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language

# HTML, or a chart.
DisplayBlock = str | Chart


def has_evidence(entry: Entry) -> bool:
    """Whether it has any block."""
    return entry["tool"] != ChatEvidence.tool and ("reason" not in entry or _has_trace(entry))


def blocks_of(
    entry: Entry,
    answer: dict[str, Any],
    language: Language,
    listable: Collection[tuple[int, int]] = (),
    chart: ChartKind | None = None,
) -> Iterator[DisplayBlock]:
    """`chart` is the kind that the reader has switched a query's result to. A result's first block is its reading."""
    sheet, marks = sheet_of(entry, language), EvidenceHighlights(entry, answer, listable)
    if sheet and entry["tool"] == TableEvidence.tool:
        yield from _query(entry, sheet, answer["text"], language, marks, chart or entry.get("chart"))
    elif "findings" in entry:
        yield from _analysis(AnalysisView(entry, language), marks)
    elif sheet and entry["tool"] == ForecastEvidence.tool:
        yield from _forecast(entry, sheet, language, marks)
    elif sheet and entry["tool"] == WeatherEvidence.tool:
        yield markup.weather_days(entry["days"], language, marks)
        yield from map(markup.credit, entry["credits"])
    elif "passages" in entry:
        yield markup.passage_list(markup.cited_in([entry]), markup.cited_in(answer["evidence"]), marks)
        for total in entry.get("derived", ()):
            yield markup.note(say("worked_out", language, sum=f"{total['expression']} = {total['value']}"))
    elif "data" in entry and entry["tool"] != ChatEvidence.tool:
        content = json.dumps(entry["data"], ensure_ascii=False, indent=2)
        yield markup.folded(say("tool_output", language, tool=entry["tool"]), content)
    if _has_trace(entry):
        yield markup.folded(say("trace_title", language), trace_text(entry["trace"]))


def _has_trace(entry: Entry) -> bool:
    """A plan's one step is its reading, which is shown already."""
    return any(step["step"] != "plan" for step in entry.get("trace", ()))


def _query(
    entry: Entry,
    sheet: DisplayTable,
    reply: str,
    language: Language,
    marks: EvidenceHighlights,
    chart: ChartKind | None,
) -> Iterator[DisplayBlock]:
    yield markup.note(_reading(entry, reply, language), "reading")
    if has_large_figures(sheet):
        yield markup.figures(sheet, language, marks)
    try:
        yield from [requested_chart(sheet, chart, language)] if chart else charts_for(sheet, language)
    except ChartDeclined as declined:
        yield markup.note(str(declined), "notice")
        yield from charts_for(sheet, language)
    if sheet.rows:
        yield markup.table(sheet, language, marks)
    if sheet.total_rows > len(sheet.rows):
        yield markup.note(say("rows_shown", language, shown=f"{len(sheet.rows):,}", total=f"{sheet.total_rows:,}"))
    yield markup.folded("SQL", entry["sql"])


def _reading(entry: Entry, reply: str, language: Language) -> str:
    """Less what the reply above has just said."""
    sentences = [say(f"method_{entry['method']}", language)]
    sentences += [step["reading"] for step in entry["trace"] if "reading" in step]
    periods = [
        format_days(date.fromisoformat(p["start"]), date.fromisoformat(p["end"]), language) for p in entry["periods"]
    ]
    if periods:
        sentences.append(say("period_note", language, periods=join(periods, language)))
    return ("" if language == "zh" else " ").join(sentence for sentence in sentences if sentence not in reply)


def _forecast(
    entry: Entry, sheet: DisplayTable, language: Language, marks: EvidenceHighlights
) -> Iterator[DisplayBlock]:
    yield band_for(sheet, language) or markup.forecast_figure(sheet, language, marks)
    yield markup.table(sheet, language, marks)
    yield markup.folded(say("history_sql", language), entry["sql"])


def _analysis(view: AnalysisView, marks: EvidenceHighlights) -> Iterator[DisplayBlock]:
    yield from analysis_charts.waterfalls(view)
    bands = analysis_charts.bands(view)
    # An overview's figures come before what is odd in them.
    yield from () if view.entry["kind"] == "overview" else bands
    for table in view.tables():
        if table.title:
            yield markup.note(table.title)
        yield markup.table(table.sheet, view.language, marks.laid_out(table.places))
    yield from bands if view.entry["kind"] == "overview" else ()
    if queries := view.queries():
        yield "".join(markup.folded(say("shown_sql", view.language, name=name), sql) for name, sql in queries)
