"""Rejects a drafted metric that goes against how its columns add up, does not run, or gives no sensible number."""

from collections.abc import Iterator
from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from qwen_assistant.answer import as_decimal, to_text
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.words import has_han
from qwen_assistant.project.catalog_saving import read_catalog
from qwen_assistant.project.describing.descriptions import RejectionReason, problem_with
from qwen_assistant.project.describing.facts import ColumnFacts
from qwen_assistant.project.describing.outcome import DescribeResult
from qwen_assistant.project.describing.synonyms import NameConflictChecker
from qwen_assistant.project.metric_check import metric_value
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Metric, Table

_MAX_PERCENTAGE = 1_000


def checked_metrics(
    proposed: list[Metric], project: Project, facts: ColumnFacts, register: NameConflictChecker, outcome: DescribeResult
) -> dict[str, Metric]:
    dialect = facts.database.dialect
    seen = {(m.table, _plain(m.sql, dialect)) for m in facts.catalog.metrics.values()}
    sound: dict[str, Metric] = {}
    for number, metric in enumerate(proposed):
        if metric.names and (own := (metric.table, _plain(metric.sql, dialect))) not in seen:
            seen.add(own)
            if problem := next(_problems_of_form(metric, facts), None):
                outcome.reject(metric.names[0], metric.sql, *problem)
            else:
                sound[f"{metric.names[0]} ({number})"] = metric
    kept = {}
    for metric in _running_in_every_role(sound, project, outcome):
        if names := register.checked_metric_names(metric.names):
            key = next((name for name in names if not has_han(name)), names[0])
            kept[key] = _finished(metric.model_copy(update={"names": names, "drafted": True}), facts, outcome)
    return kept


def _plain(sql: str, dialect: str) -> str:
    with suppress(SqlglotError):
        return sqlglot.parse_one(sql, dialect=dialect).sql(identify=True).lower()
    return sql


def _columns_in(node: exp.Expr, table: Table) -> list[str]:
    """The columns in an expression, as the catalog spells them. An unknown one is left for the guard to refuse."""
    spelt = {name.lower(): name for name in table.columns}
    return [spelt[column.name.lower()] for column in node.find_all(exp.Column) if column.name.lower() in spelt]


def _problems_of_form(metric: Metric, facts: ColumnFacts) -> Iterator[RejectionReason]:
    table = facts.catalog.tables[metric.table]
    try:
        formula = sqlglot.parse_one(metric.sql, dialect=facts.database.dialect)
    except SqlglotError as error:
        yield "does_not_run", one_line(error)
        return
    if formula.find(exp.Query, exp.Window, exp.Alias) or not formula.find(exp.AggFunc):
        yield "not_a_formula", ""
    tested = {column for test in formula.find_all(exp.EQ, exp.GT, exp.LT) for column in _columns_in(test, table)}
    for call in formula.find_all(exp.Sum, exp.Avg):
        yield from _problems_of_adding(call, table, tested)
    for count in formula.find_all(exp.Count) if table.counted_by else ():
        if not count.find(exp.Distinct):
            yield "counts_lines", str(table.counted_by)
    for test in formula.find_all(exp.EQ, exp.NEQ, exp.In, exp.Like):
        yield from _problems_of_values(test, metric.table, facts)


def _problems_of_adding(call: exp.Expr, table: Table, tested: set[str]) -> Iterator[RejectionReason]:
    if call.find(exp.Distinct):
        yield "not_a_formula", ""
    amounts = [c for c in call.find_all(exp.Column) if not c.find_ancestor(exp.Predicate)]
    if table.counted_by and not amounts:
        yield "counts_lines", table.counted_by
    for node in amounts:
        for column in _columns_in(node, table):
            entry, product = table.columns[column], node.find_ancestor(exp.Mul, exp.Div, exp.AggFunc)
            factors = _columns_in(_whole_product(product), table) if isinstance(product, exp.Mul | exp.Div) else []
            is_weighted = any(table.columns[factor].measure == "sum" for factor in factors)
            faults = {
                "adds_a_level": entry.level,
                "adds_repeats": entry.once_per,
                "adds_a_ratio": entry.ratio and not is_weighted,
                "adds_across": not tested.issuperset(entry.apart_by or ()),
                "adds_a_label": not (entry.measure or entry.is_date or entry.type == "BOOLEAN"),
                "adds_a_value": entry.measure == "value" and isinstance(call, exp.Sum) and not is_weighted,
            }
            yield from ((reason, column) for reason, holds in faults.items() if holds)


def _whole_product(node: exp.Expr) -> exp.Expr:
    """quantity * price * (1 - discount), from any of its parts."""
    outer = node.find_ancestor(exp.Mul, exp.Div, exp.AggFunc)
    return _whole_product(outer) if isinstance(outer, exp.Mul | exp.Div) else node


def _problems_of_values(test: exp.Expr, name: str, facts: ColumnFacts) -> Iterator[RejectionReason]:
    table = facts.catalog.tables[name]
    literals = [literal.name for literal in test.find_all(exp.Literal)]
    for column in _columns_in(test, table) if literals else ():
        entry = table.columns[column]
        if entry.is_text and not entry.is_date:
            stored = set(facts.database.shareable_values(name, column))
            yield from (("not_borne_out", literal) for literal in literals if literal not in stored)
            if facts.is_private(name, column):
                yield "private_value", column
        elif entry.is_number and not (entry.measure or entry.values or {"0", "1"} >= {*facts.values(name, column)[0]}):
            yield "guessed_code", column


def _running_in_every_role(metrics: dict[str, Metric], project: Project, outcome: DescribeResult) -> list[Metric]:
    """The metrics that run in every role that sees their columns.

    Only the current role must get a sensible value, since a role that sees few rows may get none.
    """
    left = dict(metrics)
    for role in project.settings.roles if metrics else ():
        with project.trying(read_catalog(project).model_copy(update={"metrics": left}), role) as database:
            for key in [key for key in left if database and (key in database.catalog.metrics or role == project.role)]:
                assert database
                problem: RejectionReason | None = None
                try:
                    value = metric_value(key, database) if key in database.catalog.metrics else None
                    if role == project.role and not _is_sensible(value, left[key]):
                        problem = "not_sensible", to_text(value)
                except UsageError as error:
                    problem = "does_not_run", str(error).partition("does not run: ")[2] or str(error)
                if problem:
                    outcome.reject(left[key].names[0], left.pop(key).sql, *problem)
    return list(left.values())


def _is_sensible(value: object, metric: Metric) -> bool:
    """Whether a metric's value is plausible. Zero usually means that no row matched, or integer division."""
    number = as_decimal(value)
    return number is not None and number != 0 and (metric.unit != "%" or abs(number) <= _MAX_PERCENTAGE)


def _finished(metric: Metric, facts: ColumnFacts, outcome: DescribeResult) -> Metric:
    """The metric, less a unit that none of its columns has, or a description that the rows do not support."""
    table = facts.catalog.tables[metric.table]
    columns = list(dict.fromkeys(_columns_in(sqlglot.parse_one(metric.sql, dialect=facts.database.dialect), table)))
    if metric.unit not in ("%", *(table.columns[column].unit for column in columns)):
        metric.unit = None
    if problem := problem_with(metric.description, metric.table, columns, facts, metric.sql):
        outcome.reject(metric.names[0], metric.description, *problem)
        metric.description = ""
    return metric
