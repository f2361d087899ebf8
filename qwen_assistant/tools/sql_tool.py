"""sql_tool: reviews and runs a query, or passes on what the data lacks or a clarifying question."""

from dataclasses import replace
from typing import get_args

from pydantic import Field, field_validator

from qwen_assistant.answer import ChartKind, ClarificationChoice, TableEvidence, ToolFailure, TraceStep
from qwen_assistant.answer.display.requested import ChartDeclined, requested_chart
from qwen_assistant.answer.display.sheets import sheet_of
from qwen_assistant.errors import QueryRefused, WriteRefused, one_line
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import quote, say
from qwen_assistant.language.words import Language, blank
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.extraction import extract
from qwen_assistant.sql.generation.failures import cannot_answer, failure_from, is_safe_to_show
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from qwen_assistant.tools.base import Arguments, Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

_MAX_CHOICES = 6


class SqlArguments(Arguments):
    sql: str = Field("", description="One read-only query that answers it.")
    all_rows: bool = Field(False, description="True only if cancelled and test rows are wanted in totals too.")
    missing: str = Field("", description="In place of sql: one sentence on what the tables lack.")
    ask_back: str = Field("", description="In place of sql: a question for the user.")
    choices: list[str] = Field(default_factory=list, description="With ask_back: two to four short answers.")
    chart: ChartKind | None = Field(
        None,
        description="Only if the user names a kind of chart (柱状图 is column); it is drawn for you. "
        "To redraw an earlier result, repeat its query.",
    )

    @field_validator("chart", mode="before")
    @classmethod
    def _known_or_other(cls, kind: object) -> object:
        """A chart that cannot be drawn is declined; its rows are wanted all the same."""
        return kind if kind in get_args(ChartKind) else "other"


class BuiltInSqlTool(Tool):
    name = TableEvidence.tool
    suits_small_models = True
    description = "Answers from the business's tables: counts, totals, rankings, trends and lists of records."
    arguments = SqlArguments

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        given = arguments_of(call, SqlArguments)
        if (database := context.project.database) is None:
            return ToolResult(call, ToolFailure(self.name, say("no_tables", context.language)))
        if given.sql:
            return self._reviewed(call, given, database, context)
        if given.ask_back:
            return ToolResult(call, self._question_back(given, database, context))
        return (
            ToolResult(call, cannot_answer(given.missing, context.hints, context.language)) if given.missing else None
        )

    def _reviewed(
        self, call: ToolCall, given: SqlArguments, database: Database, context: QuestionContext
    ) -> ToolResult:
        sql, writer = extract(given.sql) if given.sql.startswith("```") else given.sql, context.model("sql_writer")
        if not isinstance(sql, str):
            return ToolResult(call, cannot_answer(sql.reason, context.hints, context.language))
        written = TraceStep("write", {"sql": sql[:MAX_SQL_CHARACTERS]})
        try:
            is_small = writer is not None and writer.profile.weak
            review = ReviewingQueryRunner(
                database, context.hints_for(call.question), context.language, is_small, given.all_rows
            )
            reviewed = review.of(sql)
        except QueryRefused as error:
            trace = [written, TraceStep("error", {"error": cause_of(error, "en")})]
            # A write is what the user asked for, so another try would only find a way round the refusal.
            findings = (
                [] if isinstance(error, WriteRefused) else [ReviewFinding(type(error).__name__, True, str(error))]
            )
            return ToolResult(call, replace(failure_from(error, context.language), trace=trace), findings)
        return ToolResult(call, replace(reviewed.outcome, trace=[written, *reviewed.steps()]), reviewed.findings)

    def _question_back(self, given: SqlArguments, database: Database, context: QuestionContext) -> ToolFailure:
        def is_safe(text: str) -> bool:
            names = (hit.span for hit in database.values.find(text) if len(hit.value) < 20 and not hit.value.isdigit())
            return is_safe_to_show(blank(text, names), context.hints)

        labels = (one_line(label, limit=80) for label in given.choices[:_MAX_CHOICES])
        choices = list(dict.fromkeys(label for label in labels if label and is_safe(label)))
        question = one_line(given.ask_back)
        question = question if is_safe(question) else say("ask_back", context.language)
        if not all(label in question for label in choices):
            question += say("choices", context.language, choices=quote(choices, context.language))
        return ToolFailure(
            self.name, question, "clarify", can_be_followed=True, choices=tuple(map(ClarificationChoice, choices))
        )


def with_chart(table: TableEvidence, call: ToolCall, language: Language) -> TableEvidence:
    """Adds the chart that the call asked for, whoever wrote the query, or a note on why it is declined."""
    kind = arguments_of(call, SqlArguments).chart if call.tool == table.tool else None
    if kind is None or not table.rows or (sheet := sheet_of(table.to_dict(), language)) is None:
        return table
    try:
        requested_chart(sheet, kind, language)
    except ChartDeclined as declined:
        return replace(table, notes=[*table.notes, str(declined)])
    return replace(table, chart=kind)
