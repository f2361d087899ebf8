"""Runs a writer's query: through the full review or, for a batch, as written."""

import threading
from dataclasses import replace

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.dialects import from_engine
from qwen_assistant.sql.generation.output_columns import sure_positions, with_columns
from qwen_assistant.sql.generation.request import SqlGenerationContext
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.passes import EMPTY, ReviewedQueryOutcome, ReviewingQueryRunner
from qwen_assistant.sql.review.periods import closed_periods, date_filters
from qwen_assistant.sql.review.results import as_written, holds_nothing
from qwen_assistant.sql.review.totals import total_findings


class CandidateQueryRunner:
    """Runs one question's candidate queries. Results are cached, since writers often write the same text."""

    def __init__(self, case: SqlGenerationContext) -> None:
        self._database = case.database
        self._request = case.request
        self._review = ReviewingQueryRunner(
            case.database, case.hints, case.request.language, all_rows=case.request.all_rows
        )
        self._locks: dict[str, threading.Lock] = {}
        self._done: dict[str, ReviewedQueryOutcome | QueryRefused] = {}

    def of_text(self, sql: str) -> ReviewedQueryOutcome:
        """Reviews and runs a query. Raises QueryRefused with what the writer is to be told."""
        with self._locks.setdefault(sql, threading.Lock()):
            if sql not in self._done:
                try:
                    self._done[sql] = self._as_written(sql) if self._request.as_written else self._review.of(sql)
                except QueryRefused as error:
                    self._done[sql] = self._review.without_personal_values(error, sql)
        if isinstance(trial := self._done[sql], QueryRefused):
            raise trial
        return trial

    def _as_written(self, sql: str) -> ReviewedQueryOutcome:
        request, database = self._request, self._database
        # Test rows are no guide to the real table's names.
        mended = self._review.mended(sql, request.dialect, keeps_values=bool(request.test_rows))
        if not database.tables_in(mended.query):
            raise QueryRefused("The query selects nothing from a table. Every figure must come from the tables.")
        filters = date_filters(mended.query, database)
        raised = (
            *self._review.findings(mended.query, filters),
            *total_findings(mended.query, database, request.language),
        )
        findings = [replace(finding, is_fault=False) for finding in raised]
        query, renamed, unsure = self._with_output_columns(mended.query, mended.columns)
        found, mends = as_written(query, database, closed_periods(filters)), [*mended.mends, *renamed]
        if request.dialect:
            found = replace(found, sql_in_dialect=_in_dialect(query, request.dialect) if mends else sql)
        is_empty = holds_nothing(found)
        # With no rows to read, an empty result says nothing about the query.
        has_rows = any(map(database.has_rows, database.tables_in(query)))
        findings += [*unsure, *[EMPTY] * (is_empty and has_rows)]
        return ReviewedQueryOutcome(found, findings, mends, is_empty or not has_rows)

    def _with_output_columns(
        self, query: exp.Query, columns: list[str]
    ) -> tuple[exp.Query, list[str], list[ReviewFinding]]:
        wanted = self._request.output_columns
        if not wanted or columns == wanted:
            return query, [], []
        error = QueryRefused(f"The result's columns are {columns}. They must be exactly {wanted}, in that order.")
        positions = sure_positions(columns, wanted)
        is_in_order = all(name not in wanted or wanted.index(name) == n for n, name in enumerate(columns))
        if positions is None and (len(columns) != len(wanted) or not is_in_order):
            raise error
        # A writer that is told the order again and keeps its own is taken to have followed it.
        named = with_columns(query, columns, positions or list(range(len(wanted))), wanted)
        unsure = [] if positions else [ReviewFinding("output columns", False, str(error))]
        return named, ["result columns named as asked"], unsure


def _in_dialect(query: exp.Query, dialect: str) -> str:
    """The query in `dialect`, unindented if it would otherwise pass the guard's limit on length."""
    text = from_engine(query, dialect)
    return text if len(text) <= MAX_SQL_CHARACTERS else "\n".join(map(str.lstrip, text.splitlines()))
