"""Answers one item of a batch, with its SQL and its rows."""

from dataclasses import dataclass, field

import sqlglot
from sqlglot import exp

from qwen_assistant.agent.readers import table_answer, why_passed_on
from qwen_assistant.answer import ModelUsage, QueryResult, TableEvidence, ToolFailure, TraceStep
from qwen_assistant.batch.inputs import BatchItem
from qwen_assistant.batch.output_columns import RequestedColumns, output_list, positions_of
from qwen_assistant.batch.scoring import is_right
from qwen_assistant.batch.workspace import BatchItemDatabase, BatchWorkspace
from qwen_assistant.errors import AssistantError, ModelError, QueryRefused, UsageError, one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import from_engine, to_engine
from qwen_assistant.sql.generation import pipeline
from qwen_assistant.sql.generation.output_columns import with_columns
from qwen_assistant.sql.generation.request import SqlExample, SqlGenerationRequest
from qwen_assistant.sql.tables import DatabaseWithVocabulary


@dataclass(kw_only=True)
class BatchItemResult:
    item: BatchItem
    sql: str = ""
    # None for an error, which `error` explains.
    result: QueryResult | None = None
    error: str = ""
    method: str | None = None
    selection_reason: str = ""
    is_uncertain: bool = False
    # A model failed, or this program did. It is no verdict on the item.
    was_cut_short: bool = False
    # Test rows that were left out, and models that failed.
    problems: list[str] = field(default_factory=list)
    usage: ModelUsage = field(default_factory=ModelUsage)
    trace: list[TraceStep] = field(default_factory=list)
    # What the item's own golden SQL gives, or why it gives nothing.
    golden: QueryResult | str | None = None
    # Whether the tables that gave `result` have any rows to tell a right query from a wrong one.
    had_rows: bool = True


class BatchAnswerer:
    """Answers a batch's items, each with the others' golden SQL as examples. Thread-safe."""

    def __init__(self, workspace: BatchWorkspace, items: list[BatchItem]) -> None:
        self._workspace = workspace
        self._models_by_job = workspace.project.models_by_job
        self._examples = {
            item.position: SqlExample(item.question, item.golden_sql, tuple(item.table_list))
            for item in items
            if item.golden_sql
        }

    def answer(self, item: BatchItem) -> BatchItemResult:
        """Never raises: whatever goes wrong is this item's error."""
        usage_tracker = QuestionUsageTracker()
        outcome = BatchItemResult(item=item, error=item.problem or "", usage=usage_tracker.usage)
        if item.problem:
            return outcome
        try:
            with self._workspace.bench(item) as bench:
                outcome.problems += bench.problems
                self._answer(item, bench, usage_tracker, outcome)
        except (UsageError, QueryRefused) as error:
            outcome.error = str(error)
        except Exception as error:
            is_ours = isinstance(error, AssistantError)
            outcome.error = str(error) if is_ours else f"{type(error).__name__}: {one_line(error)}"
            outcome.was_cut_short = True
        outcome.problems += usage_tracker.problems
        outcome.was_cut_short |= outcome.result is None and bool(usage_tracker.problems)
        return outcome

    def _answer(
        self, item: BatchItem, bench: BatchItemDatabase, usage_tracker: QuestionUsageTracker, outcome: BatchItemResult
    ) -> None:
        workspace = self._workspace
        # Test rows choose among candidates. Where there are real rows, the figures come from those.
        tables = workspace.tables if workspace.has_data else bench.tables
        outcome.had_rows = workspace.has_data or bool(bench.test_rows)
        if item.golden_sql:
            outcome.golden = gold_result(item.golden_sql, workspace.dialect, tables.database)
        request, listed = self._request_for(item, bench, tables.database)
        evidence, is_written = self._evidence(request, listed, tables, bench, usage_tracker)
        outcome.trace = evidence.trace
        if isinstance(evidence, ToolFailure):
            outcome.error = self._explained(evidence, item, request)
            return
        is_from_elsewhere = is_written and tables is not bench.tables
        remarks = ["Chosen on test rows; the result is the project's."] if is_from_elsewhere else [*evidence.notes]
        if not workspace.has_data:
            remarks.append("The result is of test rows." if bench.test_rows else "The tables hold no rows.")
        outcome.method, outcome.is_uncertain = evidence.method, evidence.is_uncertain
        outcome.sql = evidence.sql_in_dialect or evidence.sql
        is_renamed = request.output_columns not in (None, evidence.columns)
        if is_from_elsewhere or evidence.is_limited or is_renamed or request.dialect:
            outcome.sql, outcome.result = _run_again(evidence, request, tables, is_from_elsewhere, remarks)
        else:
            outcome.result = QueryResult(evidence.columns, evidence.rows)
        outcome.selection_reason = _selection_reason(evidence, remarks)

    def _request_for(
        self, item: BatchItem, bench: BatchItemDatabase, database: Database
    ) -> tuple[SqlGenerationRequest, RequestedColumns | None]:
        table_list, known = _known_tables(item.table_list, database), database.catalog.tables
        listed = output_list(item.question, (c for name in table_list or known for c in known[name].columns))
        request = SqlGenerationRequest(
            question=item.question,
            language=language_of(item.question),
            thorough=True,
            as_written=True,
            table_list=table_list,
            knowledge=item.knowledge,
            common_knowledge=self._workspace.common_knowledge,
            examples=[example for position, example in self._examples.items() if position != item.position],
            output_columns=listed.columns if listed else None,
            test_rows="\n".join(bench.test_rows),
            dialect=self._workspace.dialect,
        )
        return request, listed

    def _evidence(
        self,
        request: SqlGenerationRequest,
        listed: RequestedColumns | None,
        tables: DatabaseWithVocabulary,
        bench: BatchItemDatabase,
        usage_tracker: QuestionUsageTracker,
    ) -> tuple[TableEvidence | ToolFailure, bool]:
        """The evidence, and whether a model wrote it. The rules answer if the model is absent, down or small."""
        # An output list's words would keep a query back, and the asker's own notes may give any word another meaning.
        question = (
            "" if request.table_list or request.knowledge else listed.bare_question if listed else request.question
        )
        direct = table_answer(question, tables, request.language) if question else None
        if isinstance(direct, TableEvidence) and listed and not positions_of(listed.columns, direct, tables):
            direct = None
        writer = self._models_by_job.model("sql_writer", usage_tracker)
        if isinstance(direct, TableEvidence) and (direct.method == "verified" or not writer or writer.profile.weak):
            return direct, False
        if self._models_by_job.choices["sql_writer"] == "none":
            return direct or why_passed_on(request.question, tables, request.language), False
        try:
            return pipeline.generate(request, bench.tables, self._models_by_job, usage_tracker), True
        except ModelError:
            if not isinstance(direct, TableEvidence):
                raise
            return direct, False

    def _explained(self, failure: ToolFailure, item: BatchItem, request: SqlGenerationRequest) -> str:
        if self._models_by_job.choices["sql_writer"] != "none" or failure.status == "refused":
            return failure.reason
        # With no model, nothing has read the knowledge or the descriptions, so the data may well hold the answer.
        is_unread = item.knowledge or item.table_list or not self._workspace.has_data
        reason = say("needs_model", request.language) if is_unread else failure.reason
        return f"{reason} Its golden SQL is an example for other items, not an answer." if item.golden_sql else reason


def _selection_reason(evidence: TableEvidence, remarks: list[str]) -> str:
    """Why the query was chosen, and the remarks, for which an entry of OUT.json has no other field."""
    reason = ["Uncertain." * evidence.is_uncertain, evidence.selection_reason or f"A {evidence.method} query."]
    return " ".join(dict.fromkeys(filter(None, [*reason, *remarks])))


def _run_again(
    evidence: TableEvidence,
    request: SqlGenerationRequest,
    tables: DatabaseWithVocabulary,
    is_from_elsewhere: bool,
    remarks: list[str],
) -> tuple[str, QueryResult]:
    """Reruns the query with the column names and dialect asked for. Gives its SQL and rows; adds to `remarks`."""
    database, dialect, labels = tables.database, request.dialect, request.output_columns
    written = evidence.sql_in_dialect if dialect else None
    query = to_engine(written, dialect, database) if written and dialect else database.parse(evidence.sql)
    if labels and labels != evidence.columns:
        if (positions := positions_of(labels, evidence, tables)) is None:
            raise QueryRefused(f"The query gives the columns {', '.join(evidence.columns)}, not {', '.join(labels)}.")
        query, written = with_columns(query, evidence.columns, positions, labels), None
    result = _all_rows(query, database)
    if written:
        if _gets_standing_filters(query, database):
            remarks.append("The result has the project's standing filters, which this SQL does not show.")
        return written, result
    query = database.parse(database.guard(query).shown) if is_from_elsewhere else query
    if not dialect:
        return database.text(query, pretty=True), result
    translated = from_engine(query, dialect)
    rows_again = _all_rows(to_engine(translated, dialect, database), database).rows
    if not is_right(result.rows, rows_again, ordered=False, strict=True):
        raise QueryRefused(f"The {evidence.method} query gives other rows once it is translated to {dialect}.")
    return translated, result


def _gets_standing_filters(query: exp.Query, database: Database) -> bool:
    shown = sqlglot.parse_one(database.guard(query).shown, dialect=database.dialect)
    return len(list(shown.find_all(exp.Column))) > len(list(query.find_all(exp.Column)))


def gold_result(sql: str, dialect: str | None, database: Database) -> QueryResult | str:
    """The rows of a gold query, or why it does not run."""
    try:
        return _all_rows(to_engine(sql, dialect or database.dialect, database), database)
    except QueryRefused as error:
        return str(error)


def _all_rows(query: exp.Query, database: Database) -> QueryResult:
    return database.all_rows(database.text(query))


def _known_tables(names: list[str], database: Database) -> list[str]:
    known = {name.lower(): name for name in database.catalog.tables}
    if unknown := [name for name in names if name.lower() not in known]:
        raise UsageError(f"table_list names a table that is not known: {one_line(', '.join(unknown), limit=200)}.")
    return [known[name.lower()] for name in names]
