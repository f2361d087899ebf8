"""Runs a query for an answer, and turns its rows into evidence."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from sqlglot import exp

from qwen_assistant.answer import MAX_ANSWER_ROWS, QueryResult, ResultColumn, TableEvidence, ToolFailure, as_decimal
from qwen_assistant.errors import AssistantError
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import RequestCancelled, note_query
from qwen_assistant.sql.catalog.vocabulary import spelling
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.guard.passes import GuardedQuery
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.coverage import QueryPeriods, coverage
from qwen_assistant.sql.review.derived import derive
from qwen_assistant.sql.review.periods import days_of_result
from qwen_assistant.sql.review.records import lists_records
from qwen_assistant.sql.review.result_columns import catalog_entry, result_columns
from qwen_assistant.sql.review.totals.result_sums import with_sound_sums


def evidence_from(
    query: exp.Query,
    database: Database,
    hints: QuestionHints,
    language: Language,
    *,
    method: Literal["verified", "planned", "generated"],
    dated: QueryPeriods,
    title: str = "",
    units: dict[str, str] | None = None,
    fields: list[ResultColumn] | None = None,
) -> TableEvidence | ToolFailure:
    """Runs a query and builds its evidence. Raises QueryRefused. Without `fields`, they are inferred."""
    query = query if method == "planned" else _by_whole_days(query, database)
    limit = _limit_of(query)
    # The audit hears of it, whatever its outcome.
    try:
        guarded, result, has_ties = _run_keeping_ties(query, limit, database)
    except (AssistantError, RequestCancelled) as error:
        note_query(query.sql(database.dialect), "cancelled" if isinstance(error, RequestCancelled) else "failed")
        raise
    note_query(guarded.shown, "ran")
    covered = coverage(query, dated, result.rows, database, hints, language)
    if isinstance(covered, ToolFailure):
        return covered
    periods, notes, parts = covered
    fields = fields or result_columns(query, result, database, units or {})
    fields = with_sound_sums(query, fields, result.rows, database)
    if len(query.selects) == len(fields):
        fields = [
            replace(own, period=days_of_result(node, database)) for own, node in zip(fields, query.selects, strict=True)
        ]
    rows, total_rows, totals = result.rows[:MAX_ANSWER_ROWS], len(result.rows), None
    if total_rows > MAX_ANSWER_ROWS:
        total_rows, totals = _count_and_sum(guarded.sql, fields, database)
    is_whole = limit is None and not query.find(exp.Qualify, exp.Having)
    if has_ties:
        notes.append(say("ties", language))
    # A model may have taken the value from elsewhere than the hint, and its reading names it.
    notes += _name_notes(query, hints, language) if method != "generated" else []
    return TableEvidence(
        sql=guarded.shown,
        method=method,
        fields=fields,
        rows=rows,
        total_rows=total_rows,
        title=title,
        has_ties=has_ties,
        is_excerpt=not is_whole or bool(query.find(exp.Limit, exp.Offset, exp.RowNumber, exp.Rank, exp.DenseRank)),
        periods=periods,
        derived=derive(fields, rows, is_whole, totals),
        part_periods=parts,
        lists_records=lists_records(query, fields),
        notes=notes,
        value_synonyms=_value_synonyms(query, result, database),
    )


def as_written(query: exp.Query, database: Database, periods: list[Days]) -> TableEvidence:
    """Runs a query unchanged, for a batch: no ties are added, and a period beyond the data is not refused."""
    guarded = database.guard(query)
    result = database.engine.run(guarded.sql, MAX_ANSWER_ROWS + 1)
    is_limited = len(result.rows) > MAX_ANSWER_ROWS
    return TableEvidence(
        sql=guarded.shown,
        method="generated",
        fields=result_columns(query, result, database, {}),
        rows=result.rows[:MAX_ANSWER_ROWS],
        total_rows=_count_and_sum(guarded.sql, [], database)[0] if is_limited else len(result.rows),
        periods=periods,
    )


def holds_nothing(found: TableEvidence) -> bool:
    """Whether a result is empty, or is the one row of nulls and zeros that an aggregate gives over no rows."""
    return found.total_rows < 2 and all(cell in (None, 0) for row in found.rows for cell in row)


def _run_keeping_ties(
    query: exp.Query, limit: int | None, database: Database
) -> tuple[GuardedQuery, QueryResult, bool]:
    """Runs the query, keeping rows that tie at its LIMIT. RANK does that but is slower, so it is a fallback."""
    keys = _ranking_keys(query, database) if limit else []
    if limit is None or not keys or not isinstance(query, exp.Select):
        guarded = database.guard(query)
        return guarded, database.engine.run(guarded.sql, MAX_ANSWER_ROWS + 1), False
    shown = [projection.unalias() for projection in query.selects]
    if keys[0].this in shown and not query.is_star and limit < MAX_ANSWER_ROWS:
        result = database.first_rows(query.limit(limit + 1), limit + 1)
        if len({row[shown.index(keys[0].this)] for row in result.rows[limit - 1 :]}) != 1 or len(result.rows) <= limit:
            return database.guard(query), QueryResult(result.columns, result.rows[:limit]), False
    ranked = query.qualify(exp.Window(this=exp.Rank(), order=exp.Order(expressions=keys), over="OVER") <= limit)
    ranked.set("limit", None)
    guarded = database.guard(ranked)
    result = database.engine.run(guarded.sql, MAX_ANSWER_ROWS + 1)
    # Rows that only repeat the last one add nothing.
    if len(result.rows) <= MAX_ANSWER_ROWS and all(row == result.rows[limit - 1] for row in result.rows[limit:]):
        return database.guard(query), QueryResult(result.columns, result.rows[:limit]), False
    return guarded, result, len(result.rows) > limit


def _by_whole_days(query: exp.Query, database: Database) -> exp.Query:
    """Compares timestamps by their day. Beside one, a date means midnight, so BETWEEN would lose the last day."""
    query = query.copy()
    for test in list(query.find_all(exp.Between, exp.LTE, exp.GT, exp.EQ)):
        column, bound = test.this, test.args.get("high") or test.expression
        day = bound.this if isinstance(bound, exp.Cast) and bound.is_type("date") else bound
        if day.is_string and re.fullmatch(r"\d{4}-\d\d-\d\d", day.name):
            entry = catalog_entry(column, query, database)
            if entry and entry.type.startswith("TIMESTAMP"):
                test.set("this", exp.cast(column, "DATE"))
            elif entry and entry.is_text and entry.date_format == "iso":
                test.set("this", exp.Substring(this=column, start=exp.convert(1), length=exp.convert(10)))
    return query


def _limit_of(query: exp.Query) -> int | None:
    limit = query.args.get("limit")
    if limit is None:
        return None
    return int(limit.expression.name) if isinstance(limit, exp.Limit) and limit.expression.is_int else 0


def _ranking_keys(query: exp.Query, database: Database) -> list[exp.Ordered]:
    """The figures or dates that a LIMIT cuts by. A name after them only breaks ties by chance."""
    order, group = query.args.get("order"), query.args.get("group")
    other_cuts = any(map(query.args.get, ("offset", "distinct", "qualify"))) or (group and group.args.get("all"))
    if not order or other_cuts or not isinstance(query, exp.Select) or query.find(exp.Window, exp.Rand):
        return []
    named = {projection.alias.lower(): projection.this for projection in query.selects if projection.alias}
    keys: list[exp.Ordered] = []
    for key in (key.copy() for key in order.expressions):
        if key.this.is_int and not query.is_star and 0 < int(key.this.name) <= len(query.selects):
            key.set("this", query.selects[int(key.this.name) - 1].unalias().copy())
        elif isinstance(key.this, exp.Column) and not key.this.table and key.this.name.lower() in named:
            key.set("this", named[key.this.name.lower()].copy())
        entry = catalog_entry(key.this, query, database)
        is_a_day = entry and (entry.type == "DATE" or entry.date_format == "yyyymmdd")
        is_computed = key.find(exp.AggFunc) if keys else key.find(exp.Column, exp.Count)
        if not ((entry.measure or (is_a_day and not keys)) if entry else is_computed):
            break
        keys.append(key)
    return keys


def _count_and_sum(sql: str, fields: list[ResultColumn], database: Database) -> tuple[int, dict[int, Decimal | None]]:
    """The row count and the column totals, computed in the database so that rows past the cap are never fetched."""
    additive = [position for position, field in enumerate(fields) if field.additive]
    sums = "".join(f", sum(c{position})" for position in additive)
    names = ", ".join(f"c{position}" for position in range(len(fields)))
    # MariaDB takes a list of names only in a WITH.
    result = f"counted({names})" if names else "counted"
    count, *totals = database.engine.run(f"WITH {result} AS ({sql}) SELECT count(*){sums} FROM counted", 1).rows[0]
    return count, dict(zip(additive, map(as_decimal, totals), strict=True))


def _name_notes(query: exp.Query, hints: QuestionHints, language: Language) -> list[str]:
    literals = {literal.name for literal in query.find_all(exp.Literal) if literal.is_string}
    plain = {name.written for name in hints.names if _is_plainly(name.written, name.value)}
    read = ((name.written, name.value) for name in hints.names if name.value in literals and name.written not in plain)
    return [say("name_read_as", language, written=written, stored=stored) for written, stored in dict.fromkeys(read)]


def _is_plainly(written: str, stored: str) -> bool:
    """A plural needs no remark, nor does a flag's yes or no, which the reading gives with its column."""
    is_same = spelling.singulars(spelling.as_written(written)) == spelling.singulars(spelling.as_written(stored))
    return is_same or stored.lower() in (*YES, *NO)


def _value_synonyms(query: exp.Query, result: QueryResult, database: Database) -> dict[str, list[str]]:
    cells = {cell for row in result.rows for cell in row if isinstance(cell, str)}
    return {
        value: synonyms
        for table in database.tables_in(query)
        for column in database.catalog.tables[table].columns.values()
        for value, synonyms in column.values.items()
        if value in cells and column.is_text
    }
