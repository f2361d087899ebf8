"""From one item of a batch to its outcome."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlglot import exp

from qwen_assistant.answer import Failure, QueryResult, TableEvidence, TraceStep, Usage
from qwen_assistant.batch.inputs import Item
from qwen_assistant.batch.output_columns import OutputList, output_list
from qwen_assistant.batch.renaming import positions_of, with_columns
from qwen_assistant.batch.scoring import is_right
from qwen_assistant.batch.workspace import Bench, Workspace
from qwen_assistant.errors import AssistantError, ModelError, QueryRefused, UsageError, one_line
from qwen_assistant.language.words import language_of
from qwen_assistant.models.ledger import Ledger
from qwen_assistant.models.roster import Roster
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.sql.answering import TableAnswers
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import from_engine, to_engine
from qwen_assistant.sql.request import Example, Request


@dataclass(kw_only=True)
class Outcome:
    item: Item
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
    usage: Usage = field(default_factory=Usage)
    trace: list[TraceStep] = field(default_factory=list)
    # What the item's own golden SQL gives, or why it gives nothing.
    golden: QueryResult | str | None = None
    # Whether the tables that gave `result` have any rows to tell a right query from a wrong one.
    had_rows: bool = True


class ItemAnswers:
    """Threads may share one."""

    def __init__(self, workspace: Workspace, items: list[Item]) -> None:
        self._workspace = workspace
        self._roster = workspace.project.roster
        self._examples = {
            item.position: Example(item.question, item.golden_sql, tuple(item.table_list))
            for item in items
            if item.golden_sql
        }

    def examples_for(self, item: Item) -> list[Example]:
        return [example for position, example in self._examples.items() if position != item.position]

    def answer(self, item: Item) -> Outcome:
        """Never raises: whatever goes wrong is this item's error."""
        ledger = Ledger()
        outcome = Outcome(item=item, error=item.problem or "", usage=ledger.usage)
        if item.problem:
            return outcome
        try:
            with self._workspace.bench(item) as bench:
                outcome.problems += bench.problems
                self._answer(item, bench, ledger, outcome)
        except (UsageError, QueryRefused) as error:
            outcome.error = str(error)
        except Exception as error:
            is_ours = isinstance(error, AssistantError)
            outcome.error = str(error) if is_ours else f"{type(error).__name__}: {one_line(error)}"
            outcome.trace = getattr(error, "trace", outcome.trace)
            outcome.was_cut_short = True
        outcome.problems += ledger.problems
        outcome.was_cut_short |= outcome.result is None and bool(ledger.problems)
        return outcome

    def _answer(self, item: Item, bench: Bench, ledger: Ledger, outcome: Outcome) -> None:
        workspace = self._workspace
        # Test rows choose among candidates. Where there are real rows, the figures come from those.
        database = workspace.tables.database if workspace.has_data else bench.tables.database
        outcome.had_rows = workspace.has_data or bool(bench.test_rows)
        if item.golden_sql:
            outcome.golden = gold_result(item.golden_sql, workspace.dialect, database)
        table_list = _known_tables(item.table_list, database)
        tables = database.catalog.tables
        listed = output_list(item.question, (c for name in table_list or tables for c in tables[name].columns))
        request = Request(
            question=item.question,
            language=language_of(item.question),
            thorough=True,
            table_list=table_list,
            knowledge=item.knowledge,
            common_knowledge=workspace.common_knowledge,
            examples=self.examples_for(item),
            output_columns=listed.columns if listed else None,
            test_rows="\n".join(bench.test_rows),
            dialect=workspace.dialect,
        )
        evidence = self._without_a_model(request, listed) or bench.tables.answer(request, self._roster, ledger)
        outcome.trace = evidence.trace
        if isinstance(evidence, Failure):
            outcome.error = evidence.reason
            return
        outcome.method, outcome.is_uncertain = evidence.method, evidence.is_uncertain
        outcome.selection_reason = _reason(evidence, workspace.has_data, bool(bench.test_rows))
        outcome.sql = evidence.sql_in_dialect or evidence.sql
        is_final = not (bench.test_rows and workspace.has_data) and not evidence.is_limited
        if (
            is_final
            and request.output_columns in (None, evidence.columns)
            and (evidence.sql_in_dialect or not workspace.dialect)
        ):
            outcome.result = QueryResult(evidence.columns, evidence.rows)
        else:
            outcome.sql, outcome.result = self._run_again(evidence, request, bench.tables, database)

    @cached_property
    def _no_models(self) -> Roster:
        return Roster(ModelSettings(default="none"), None, None)

    def _without_a_model(self, request: Request, listed: OutputList | None) -> TableEvidence | None:
        """The words of an output list would keep a verified or planned query from answering."""
        if not listed or not listed.bare_question or request.table_list or request.knowledge:
            return None
        tables = self._workspace.tables
        with suppress(ModelError):
            bare = replace(request, question=listed.bare_question, output_columns=None, dialect=None)
            evidence = tables.answer(bare, self._no_models, Ledger())
            if isinstance(evidence, TableEvidence) and _positions(listed.columns, evidence, tables):
                return evidence
        return None

    def _run_again(
        self, evidence: TableEvidence, request: Request, tables: TableAnswers, database: Database
    ) -> tuple[str, QueryResult]:
        """For every row, from the real tables, under the names and in the dialect that were asked for."""
        dialect, labels = request.dialect, request.output_columns
        written = evidence.sql_in_dialect if dialect else None
        query = to_engine(written, dialect, database) if written and dialect else database.parse(evidence.sql)
        if labels and labels != evidence.columns:
            if (positions := _positions(labels, evidence, tables)) is None:
                raise QueryRefused(
                    f"The query gives the columns {', '.join(evidence.columns)}, and not {', '.join(labels)}."
                )
            query, written = with_columns(query, labels, positions, len(evidence.columns)), None
        result = _all_rows(query, database)
        if written:
            return written, result
        if not dialect:
            was_tried_here = tables.database is database
            return query.sql(database.dialect, pretty=True) if was_tried_here else database.guard(query).shown, result
        translated = from_engine(query, dialect)
        if not is_right(result.rows, _all_rows(to_engine(translated, dialect, database), database).rows, False, True):
            raise QueryRefused(f"The {evidence.method} query gives other rows once it is translated to {dialect}.")
        return translated, result


def gold_result(sql: str, dialect: str | None, database: Database) -> QueryResult | str:
    """Its rows, or why it does not run."""
    try:
        return _all_rows(to_engine(sql, dialect or database.dialect, database), database)
    except QueryRefused as error:
        return str(error)


def _all_rows(query: exp.Query, database: Database) -> QueryResult:
    return database.all_rows(query.sql(database.dialect))


def _known_tables(names: list[str], database: Database) -> list[str]:
    known = {name.lower(): name for name in database.catalog.tables}
    if unknown := [name for name in names if name.lower() not in known]:
        raise UsageError(f"table_list names a table that is not known: {one_line(', '.join(unknown), limit=200)}.")
    return [known[name.lower()] for name in names]


def _positions(labels: list[str], evidence: TableEvidence, tables: TableAnswers) -> list[int] | None:
    return positions_of(labels, evidence.fields, is_known=lambda label: bool(tables.read(label).terms))


def _reason(evidence: TableEvidence, has_data: bool, has_test_rows: bool) -> str:
    """The entry's one place for what its reader should know."""
    parts = ["Uncertain." if evidence.is_uncertain else "", evidence.selection_reason or f"A {evidence.method} query."]
    if not (has_data and has_test_rows):
        parts += evidence.notes
    if has_test_rows:
        parts.append("Chosen on test rows; the result is the project's." if has_data else "The result is of test rows.")
    elif not has_data:
        parts.append("The tables hold no rows, so the query is only known to run.")
    return " ".join(dict.fromkeys(filter(None, parts)))
