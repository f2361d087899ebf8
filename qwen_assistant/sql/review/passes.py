"""The passes that a model's query takes: mend, review, guard and run, describe."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlglot import exp

from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import one_thread_at_a_time
from qwen_assistant.sql.catalog.verified import VerifiedQueryMatch
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import to_engine
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.constants import constant_faults
from qwen_assistant.sql.review.coverage import QueryPeriods, query_periods
from qwen_assistant.sql.review.description import describe_query, tables_read
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.join_mending import mend_date_columns, mend_groups, mend_joins
from qwen_assistant.sql.review.like_spans import like_span_doubts
from qwen_assistant.sql.review.name_mending import in_other_dialects, mend_names, with_spaces
from qwen_assistant.sql.review.period_doubts import period_doubts
from qwen_assistant.sql.review.periods import DateFilter, date_filters, is_event_table
from qwen_assistant.sql.review.result_names import label_result
from qwen_assistant.sql.review.results import evidence_from, holds_nothing
from qwen_assistant.sql.review.stored_values import mend_values, unfilled_doubts, value_doubts
from qwen_assistant.sql.review.totals import checked_totals
from qwen_assistant.sql.review.type_mending import mend_types
from qwen_assistant.sql.review.working_days import mend_working_days, narrow_day_tests, working_day_doubts

EMPTY = ReviewFinding(
    "empty", False, "It finds no rows. Check each value's spelling, each date's format, and the joins."
)

_TOOL = TableEvidence.tool
_QUOTED = re.compile(r"""(['"])(.+?)\1""", re.DOTALL)


@dataclass(frozen=True)
class RepairedQuery:
    """A query that the engine accepts, with its result's columns and the repairs that were made."""

    query: exp.Query
    columns: list[str]
    mends: list[str]


@dataclass(frozen=True)
class ReviewedQueryOutcome:
    """A reviewed query's result or failure, with the findings to tell its writer."""

    # What stands if the writer changes nothing. With a fault, it is a ToolFailure that names the cause.
    outcome: TableEvidence | ToolFailure
    findings: list[ReviewFinding] = field(default_factory=list)
    mends: list[str] = field(default_factory=list)
    is_empty: bool = False

    def steps(self, **about: str) -> list[TraceStep]:
        outcome = self.outcome
        found = {"reason": outcome.reason} if isinstance(outcome, ToolFailure) else {"rows": outcome.total_rows}
        steps = [TraceStep("mend", {**about, "mends": self.mends})] * bool(self.mends)
        steps += [TraceStep("fault" if f.is_fault else "doubt", {**about, "advice": f.advice}) for f in self.findings]
        return [*steps, TraceStep("execute", {**about, **found})]


@dataclass(frozen=True)
class ReviewingQueryRunner:
    """Repairs, checks, runs and describes the queries written for one question."""

    database: Database
    hints: QuestionHints
    language: Language
    # A small model's query is also mended where more than one fix is thinkable.
    mends_more: bool = False
    # Cancelled and test rows stay in its totals.
    all_rows: bool = False

    def of(self, sql: str) -> ReviewedQueryOutcome:
        """Reviews a model's query. Raises QueryRefused, with what the writer is to be told, if it does not run."""
        try:
            with one_thread_at_a_time():
                mended = self.mended(with_spaces(sql) if self.mends_more else sql)
            return self._reviewed(mended.query, mended.mends)
        except QueryRefused as error:
            raise self.without_personal_values(error, sql) from None

    def of_verified(self, match: VerifiedQueryMatch) -> TableEvidence | ToolFailure:
        """Runs a verified query. A person approved it, so it is only guarded and described."""
        entry, query, database, language = match.entry, match.query, self.database, self.language
        filters = date_filters(query, database)
        slots = [(token.period.start, token.period.end) for token in match.fillings.values() if token.period]
        dated = (
            query_periods(filters, database) if filters else QueryPeriods(slots, self._logs(database.tables_in(query)))
        )
        narrow_day_tests(query, database)
        units = {entry.labels.get(name, {}).get(language, name): unit for name, unit in entry.units.items()}
        try:
            found = evidence_from(query, database, self.hints, language, method="verified", dated=dated, units=units)
        except QueryRefused as error:
            return ToolFailure(_TOOL, say("query_failed", language, cause=cause_of(error, language)), "failed")
        if isinstance(found, ToolFailure):
            return found
        notes = [*found.notes, *(doubt.remark for doubt in self._calendar_doubts(query, filters) if doubt.remark)]
        reading = describe_query(query, filters, database, language)
        return replace(found, title=match.title(language), reading=reading, notes=notes)

    def mended(self, sql: str, dialect: str | None = None, keeps_values: bool = False) -> RepairedQuery:
        """The query as the engine accepts it. `dialect` is the text's, where that is not the engine's."""
        mended = self._runnable(sql, dialect)
        values = [] if keeps_values else list(mend_values(mended.query, self.database))
        return replace(mended, mends=list(dict.fromkeys([*mended.mends, *values])))

    def findings(self, query: exp.Query, filters: list[DateFilter]) -> list[ReviewFinding]:
        database, hints, language = self.database, self.hints, self.language
        found = (
            *constant_faults(query, database, hints, language),
            *value_doubts(query, database, language),
            *period_doubts(query, filters, database, hints),
        )
        return list({finding.key: finding for finding in found}.values())

    def without_personal_values(self, error: QueryRefused, sql: str) -> QueryRefused:
        """Masks the cells that an engine's error quotes from tables with personal data, since it goes to a model."""
        database, written = self.database, sql.lower()
        tables = [name for name in database.catalog.tables if name.lower() in written]
        names = {name: database.catalog.tables[name].columns for name in tables}
        if error.wording or not any(database.is_personal(table, column) for table in tables for column in names[table]):
            return error
        known = {name.lower() for table in tables for name in (table, *names[table])}
        return type(error)(
            _QUOTED.sub(lambda m: m[0] if m[2].lower() in written or m[2].lower() in known else "'…'", str(error))
        )

    def _columns_of(self, query: exp.Query) -> list[str]:
        """The result's column names, by a LIMIT 0 run in which the engine checks every name and type."""
        return self.database.first_rows(query.limit(0), 1).columns

    def _reviewed(self, query: exp.Query, mends: list[str]) -> ReviewedQueryOutcome:
        database, language = self.database, self.language
        mends = [*mends, *mend_working_days(query, database, self.hints)]
        label_result(query, database, language)
        filters = date_filters(query, database)
        totals = checked_totals(query, database, language, self.all_rows)
        findings = list({own.key: own for own in (*self.findings(query, filters), *totals.findings)}.values())
        findings += self._calendar_doubts(query, filters)
        mends = [*mends, *totals.mends]
        if faults := [finding for finding in findings if finding.is_fault]:
            return ReviewedQueryOutcome(ToolFailure(_TOOL, faults[0].remark), findings, mends)
        dated = query_periods(filters, database)
        found = evidence_from(totals.query, database, self.hints, language, method="generated", dated=dated)
        if isinstance(found, ToolFailure):
            return ReviewedQueryOutcome(found, findings, mends)
        is_empty = holds_nothing(found)
        if is_empty and (unfilled := next(unfilled_doubts(query, database, language), None)):
            return ReviewedQueryOutcome(ToolFailure(_TOOL, unfilled.remark), [*findings, unfilled], mends, is_empty)
        # A count of 0 is an answer.
        is_empty &= not found.rows or None in found.rows[0]
        if is_empty and (unknown := next((finding for finding in findings if finding.choices), None)):
            is_ambiguous = unknown.key.startswith("which_name")
            failure = ToolFailure(
                _TOOL, unknown.remark, "clarify" if is_ambiguous else "no_evidence", choices=unknown.choices
            )
            return ReviewedQueryOutcome(failure, findings, mends, is_empty)
        reading = describe_query(query, filters, database, language)
        tables = tables_read(query, database, language)
        line = say("sql_read_as" if reading else "sql_read_from", language, reading=reading, tables=tables)
        notes = [line, *totals.notes, *found.notes, *(finding.remark for finding in findings if finding.remark)]
        as_meant = database.guard(query).shown if totals.mends else ""
        found = replace(found, reading=reading, notes=notes, sql_as_meant=as_meant)
        return ReviewedQueryOutcome(found, findings + [EMPTY] * is_empty, mends, is_empty)

    def _calendar_doubts(self, query: exp.Query, filters: list[DateFilter]) -> list[ReviewFinding]:
        known = self.database, self.hints, self.language
        return [*working_day_doubts(query, *known), *like_span_doubts(query, filters, *known)]

    def _logs(self, tables: list[str]) -> list[str]:
        return [table for table in tables if is_event_table(table, self.database)]

    def _runnable(self, sql: str, dialect: str | None) -> RepairedQuery:
        database = self.database
        try:
            return self._bound(to_engine(sql, dialect or database.dialect, database), dialect)
        except (WriteRefused, QueryTooCostly):
            raise
        except QueryRefused:
            for other, query in () if dialect else in_other_dialects(sql, database):
                with suppress(QueryRefused):
                    mended = self._bound(query, None)
                    return replace(mended, mends=[f"translated from {other}", *mended.mends])
            raise

    def _bound(self, query: exp.Query, dialect: str | None) -> RepairedQuery:
        database = self.database
        # A dialect's translation has already converted as its own engine would.
        is_native = dialect in (None, database.dialect)
        mends = mend_types(query, database) if is_native else []
        try:
            return RepairedQuery(query, self._columns_of(query), mends)
        except QueryRefused:
            more = [*mend_names(query, database), *mend_joins(query, database)]
            more += [*mend_date_columns(query, database), *mend_groups(query, database)] if self.mends_more else []
            if not more:
                raise
        mends += [*more, *(mend_types(query, database) if is_native else [])]
        return RepairedQuery(query, self._columns_of(query), mends)
