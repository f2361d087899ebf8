"""Runs a metric's formula, and says in an owner's words what is wrong with one that fails."""

import re
from collections.abc import Iterator

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.language.words import fold
from qwen_assistant.sql.catalog.entries import Table
from qwen_assistant.sql.database import Database

_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`""")
_WIDE_MARK = re.compile("[（），＋－＊／×÷＝“”‘’]")
_MAX_LISTED_COLUMNS = 12

# The key of a message, and what it names.
MetricProblem = tuple[str, dict[str, str]]


def metric_value(name: str, database: Database) -> object:
    """The metric's value over all the rows that the role sees. Raises UsageError."""
    metric = database.catalog.metrics[name]
    formula, fault = None, ("metric_not_a_total", dict[str, str]())
    try:
        formula = sqlglot.parse_one(metric.sql, dialect=database.dialect)
        if formula.find(exp.AggFunc) and not formula.find(exp.Window, exp.Alias):
            query = exp.select(formula).from_(exp.table_(metric.table, quoted=True))
            return database.first_rows(database.parse(query.sql(database.dialect)), 1).rows[0][0]
    except (SqlglotError, RecursionError):
        fault = "metric_syntax", {}
    except QueryRefused as error:
        fault = "metric_refused", {"detail": one_line(error, limit=200)}
    # The database judges the formula. These only explain a failure, so none can refuse a sound one.
    key, values = next(_faults(metric.sql, formula, database.catalog.tables[metric.table]), fault)
    raise InvalidInput(key, name=name, table=metric.table, formula=one_line(metric.sql, limit=80), **values)


def _faults(text: str, formula: exp.Expr | None, table: Table) -> Iterator[MetricProblem]:
    if mark := _WIDE_MARK.search(_QUOTED.sub("", text)):
        yield "metric_wide_mark", {"mark": mark[0]}
    if formula is None or formula.find(exp.Query, exp.Window, exp.Alias):
        return
    yield from (("metric_unknown_function", {"function": call.name}) for call in formula.find_all(exp.Anonymous))
    stored = {column.lower(): entry for column, entry in table.columns.items()}
    columns = list(formula.find_all(exp.Column))
    yield from (_unknown(column.name, table) for column in columns if column.name.lower() not in stored)
    for call in formula.find_all(exp.Sum, exp.Avg):
        for column in (c for c in call.find_all(exp.Column) if not c.find_ancestor(exp.Predicate)):
            entry = stored[column.name.lower()]
            if entry.is_text or entry.is_date:
                yield "metric_adds_dates" if entry.is_date else "metric_adds_text", {"column": column.name}
    if formula.find(exp.AggFunc):
        if any(total.find_ancestor(exp.AggFunc) for total in formula.find_all(exp.AggFunc)):
            yield "metric_nested_totals", {}
        loose = (column for column in columns if not column.find_ancestor(exp.AggFunc, exp.Filter))
        yield from (("metric_loose_column", {"column": column.name}) for column in loose)


def _unknown(name: str, table: Table) -> MetricProblem:
    if meant := next((c for c, entry in table.columns.items() if fold(name) in map(fold, entry.names)), None):
        return "metric_not_the_stored_name", {"column": name, "stored": meant}
    listed = [*table.columns][:_MAX_LISTED_COLUMNS] + ["…"] * (len(table.columns) > _MAX_LISTED_COLUMNS)
    return "metric_unknown_column", {"column": name, "columns": ", ".join(listed)}
