"""Tries one query: mends it in code, vets it, and runs it."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlglot import exp

from qwen_assistant.answer import MAX_ANSWER_ROWS, Failure, TableEvidence
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused
from qwen_assistant.sql.dialects import from_engine, to_engine
from qwen_assistant.sql.generation.case import Case
from qwen_assistant.sql.generation.complaints import Complaint
from qwen_assistant.sql.generation.date_checks import date_complaints, periods_applied
from qwen_assistant.sql.generation.output_columns import sure_positions, with_columns
from qwen_assistant.sql.generation.written_dates import mend_dates
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.sql.review.fan_out import fan_out_complaints
from qwen_assistant.sql.review.labels import label_result
from qwen_assistant.sql.review.name_mending import in_other_dialects, mend_names
from qwen_assistant.sql.review.result_columns import describe
from qwen_assistant.sql.review.results import evidence_from
from qwen_assistant.sql.review.stored_values import UnknownValue, unstored_values
from qwen_assistant.sql.review.type_mending import mend_types


@dataclass(frozen=True)
class Trial:
    # A Failure where the query is sound but the data does not reach its period.
    outcome: TableEvidence | Failure
    mends: list[str] = field(default_factory=list)
    advice: list[Complaint] = field(default_factory=list)
    is_empty: bool = False
    # Its tables have no rows at all, so an empty result says nothing about it.
    had_no_rows_to_read: bool = False


class Trials:
    """One question's trials. Writers often write the same text, which is tried once."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._database = case.database
        self._request = case.request
        self._locks: dict[str, threading.Lock] = {}
        self._done: dict[str, Trial | QueryRefused] = {}

    def of_text(self, sql: str) -> Trial:
        """Raises QueryRefused with what the writer is to be told."""
        with self._locks.setdefault(sql, threading.Lock()):
            if sql not in self._done:
                try:
                    self._done[sql] = self._try(sql)
                except QueryRefused as error:
                    self._done[sql] = error
        if isinstance(trial := self._done[sql], QueryRefused):
            raise trial
        return trial

    def of_plan(self, query: exp.Query) -> Trial:
        """Code wrote it, so it is not vetted. Raises QueryRefused."""
        query, mends, complaints = self._with_output_columns(query.copy(), self._columns_of(query))
        return replace(self._run(query, None), mends=mends, advice=complaints)

    def _try(self, sql: str) -> Trial:
        request, database = self._request, self._database
        query, columns, mends = self._runnable(sql)
        if not database.tables_in(query) or not _selects_from_rows(query):
            raise QueryRefused("The query selects nothing from a table. Every figure must come from the tables.")
        complaints = list(self._mend_values(query, mends))
        # A caller who wants the SQL wants its "today" to move.
        dated = query.copy() if request.thorough or request.dialect else query
        mend_dates(dated, database)
        complaints += [*date_complaints(dated, self._case), *fan_out_complaints(query, database)]
        for complaint in complaints:
            if complaint.is_sure and not request.thorough:
                raise complaint.error
        query, renamed, unsure = self._with_output_columns(query, columns)
        if not (request.thorough or request.dialect or request.output_columns):
            label_result(query, database, request.language)
        mends += renamed
        return replace(self._run(query, None if mends else sql), mends=mends, advice=[*complaints, *unsure])

    def _runnable(self, sql: str) -> tuple[exp.Query, list[str], list[str]]:
        """The query as the engine accepts it, its columns, and what had to be mended."""
        dialect, database = self._request.dialect, self._database
        try:
            return self._bound(to_engine(sql, dialect, database) if dialect else database.parse(sql))
        except (WriteRefused, QueryTooCostly):
            raise
        except QueryRefused:
            for other, query in () if dialect else in_other_dialects(sql, database):
                with suppress(QueryRefused):
                    query, columns, mends = self._bound(query)
                    return query, columns, [f"translated from {other}", *mends]
            raise

    def _bound(self, query: exp.Query) -> tuple[exp.Query, list[str], list[str]]:
        # A dialect's translation has already converted as its own engine would.
        is_native = self._case.dialect == self._database.dialect
        mends = mend_types(query, self._database) if is_native else []
        try:
            return query, self._columns_of(query), mends
        except QueryRefused:
            if not (names := mend_names(query, self._database)):
                raise
        mends += [*names, *(mend_types(query, self._database) if is_native else [])]
        return query, self._columns_of(query), list(dict.fromkeys(mends))

    def _columns_of(self, query: exp.Query) -> list[str]:
        """The engine checks every name and type, and reads no row."""
        return self._database.first_rows(query.limit(0), 1).columns

    def _mend_values(self, query: exp.Query, mends: list[str]) -> Iterator[Complaint]:
        request = self._request
        for literal, stored in unstored_values(query, self._database):
            if isinstance(stored, UnknownValue):
                # Leaving out what is not there, or counting it beside the rest, does no harm.
                is_required = literal.find_ancestor(exp.NEQ, exp.Not, exp.Case, exp.If, exp.Filter) is None
                yield Complaint(stored, is_sure=is_required, leaves_doubt=not request.thorough)
            elif request.test_rows:
                # Test rows are no guide to the real table's names.
                remark = QueryRefused(f"The test rows hold {stored!r}, but not {literal.name!r}.")
                yield Complaint(remark, leaves_doubt=False)
            else:
                mends.append(f"{literal.name!r} read as {stored!r}")
                literal.replace(exp.Literal.string(stored))

    def _with_output_columns(
        self, query: exp.Query, columns: list[str]
    ) -> tuple[exp.Query, list[str], list[Complaint]]:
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
        return named, ["result columns named as asked"], [] if positions else [Complaint(error)]

    def _run(self, query: exp.Query, own_text: str | None) -> Trial:
        request, database = self._request, self._database
        if request.thorough:
            found: TableEvidence | Failure = self._as_written(query)
        else:
            periods = periods_applied(query, self._case)
            reading = self._case.reading
            found = evidence_from(query, database, reading, request.language, method="generated", periods=periods)
        if isinstance(found, Failure):
            return Trial(found)
        if request.dialect:
            found = replace(found, sql_in_dialect=own_text or _in_dialect(query, request.dialect))
        cells = [cell for row in found.rows[:2] for cell in row]
        # An aggregate over no rows gives one row of nulls and zeros. In a conversation, a count of 0 is an answer.
        is_blank = found.total_rows == 1 and all(cell in (None, 0) for cell in cells)
        is_empty = not found.total_rows or (is_blank and (request.thorough or None in cells))
        has_no_rows = (is_empty or request.thorough) and not any(map(self._has_rows, database.tables_in(query)))
        return Trial(found, is_empty=is_empty or has_no_rows, had_no_rows_to_read=has_no_rows)

    def _as_written(self, query: exp.Query) -> TableEvidence:
        """For a caller who wants the SQL: no ties are added, and a period beyond the data is not refused."""
        database = self._database
        guarded = database.guard(query)
        result = database.engine.run(guarded.sql, MAX_ANSWER_ROWS + 1)
        total_rows = len(result.rows)
        if total_rows > MAX_ANSWER_ROWS:
            ((total_rows,),) = database.engine.run(f"SELECT count(*) FROM ({guarded.sql}) AS result", 1).rows
        return TableEvidence(
            sql=guarded.shown,
            method="generated",
            fields=describe(query, result, database, {}),
            rows=result.rows[:MAX_ANSWER_ROWS],
            total_rows=total_rows,
            periods=periods_applied(query, self._case),
        )

    def _has_rows(self, table: str) -> bool:
        query = exp.select("1").from_(exp.table_(table, quoted=True)).limit(1)
        return bool(self._database.first_rows(query, 1).rows)


def _in_dialect(query: exp.Query, dialect: str) -> str:
    """Indentation alone can take a deeply nested query past the length that the guard reads."""
    text = from_engine(query, dialect)
    return text if len(text) <= MAX_SQL_CHARACTERS else "\n".join(map(str.lstrip, text.splitlines()))


def _selects_from_rows(query: exp.Query) -> bool:
    selects = [select for select in query.find_all(exp.Select) if not select.find_ancestor(exp.Select, exp.CTE)]
    return any(p.find(exp.Column, exp.Star, exp.AggFunc, exp.Exists) for select in selects for p in select.selects)
