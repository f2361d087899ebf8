"""analysis_tool: explains a change, finds anomalies, or gives an overview."""

from datetime import date

from pydantic import Field

from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.answer import AnalysisEvidence, AnalysisKind, ToolFailure
from qwen_assistant.errors import UsageError
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.project.views import ProjectData
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.tools.base import Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.forecast_tool import MeasureArguments


class AnalysisArguments(MeasureArguments):
    kind: AnalysisKind | None = Field(
        None,
        description="change: why, or where, a figure rose or fell. anomalies: anything odd or missing. "
        "overview: how the business is doing.",
    )
    base_start: date | None = Field(None, description="For a change: the first day of the period to compare with.")
    base_end: date | None = Field(None, description="Its last day. Left out: the period just before.")

    def request(self, today: date) -> AnalysisRequest:
        return AnalysisRequest(
            kind=self.kind or ("change" if self.measure else "overview"),
            measure=self.measure,
            where=self.where,
            period=self.days(today) if self.start or self.end else None,
            base=self._base(),
        )

    def _base(self) -> Days | None:
        if not (self.base_start or self.base_end):
            return None
        if not (self.base_start and self.base_end) or self.base_end < self.base_start:
            raise UsageError("Give both `base_start` and `base_end`, in that order, or neither.")
        return self.base_start, self.base_end


class BuiltInAnalysisTool(Tool):
    name = AnalysisEvidence.tool
    description = (
        "Searches the business's past figures: which segments explain a change between two periods, which days are "
        "odd or missing, or an overview of the main measures. Not for a plain total, ranking or comparison. "
        "Leave out `measure` for the main measures, and the days for the latest."
    )
    arguments = AnalysisArguments

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        given = arguments_of(call, AnalysisArguments)
        if not call.arguments:
            return None
        return ToolResult(call, analysis_for(given.request(context.project.today), context.project, context.language))


def overview_for(question: str, context: QuestionContext) -> AnalysisEvidence | ToolFailure:
    """An overview, for a question that no model has read. It holds both a change's findings and the odd days.

    It is kept to the measure, the stored names and the period that the hints find, and its reply says which.
    """
    if (tables := context.project.tables) is None:
        return ToolFailure(AnalysisEvidence.tool, say("no_tables", context.language))
    reading = tables.read(question)
    hints = hints_in(reading, tables.database)
    meant = next((term.meanings[0] for term in reading.terms if tables.is_a_figure(term.meanings[0])), None)
    measure = "" if meant is None else meant.name if meant.kind == "metric" else f"{meant.table}.{meant.column}"
    where: dict[str, list[str]] = {}
    for written in dict.fromkeys(name.written for name in hints.names if name.is_sure):
        places = (name for name in hints.names if name.written == written)
        name = min(places, key=lambda own: meant is None or own.table != meant.table)
        where.setdefault(f"{name.table}.{name.column}", []).append(name.value)
    spans = sorted(((period.start, period.end) for period in hints.periods), reverse=True)
    spans = list((hints.comparison.spans(None) if hints.comparison else None) or spans)
    period, base = (spans[n] if n < len(spans) else None for n in (0, 1))
    request = AnalysisRequest(kind="overview", measure=measure, where=where, period=period, base=base)
    return analysis_for(request, context.project, context.language)


def analysis_for(request: AnalysisRequest, project: ProjectData, language: Language) -> AnalysisEvidence | ToolFailure:
    """Needs no model. Raises UsageError for a measure or a filter that the role's catalog lacks."""
    # Only a question that needs them waits for the statistics to be imported.
    from qwen_assistant.analysis.report import analysis_report

    if (database := project.database) is None:
        return ToolFailure(AnalysisEvidence.tool, say("no_tables", language))
    return analysis_report(request, database, language)
