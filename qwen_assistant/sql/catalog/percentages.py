"""Tells a formula that gives 0.457 from one that gives 45.7."""

from collections.abc import Callable

import sqlglot
from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column, Metric, Table


def is_a_fraction(formula: exp.Expr, entry_of: Callable[[exp.Column], Column | None]) -> bool:
    """Whether it is a part over a whole, or the mean of a yes or no, with no factor and no percentage in it."""
    factors = (n for n in formula.find_all(exp.Literal) if isinstance(n.parent, exp.Mul | exp.Div | exp.Cast | exp.If))
    if any(factor.is_number and float(factor.name) not in (0, 1) for factor in factors):
        return False
    for column in formula.find_all(exp.Column):
        entry = entry_of(column)
        is_tested = column.find_ancestor(exp.Predicate) is not None
        if not is_tested and (entry is None or entry.unit == "%" or entry.ratio or _is_a_mean_of(column, entry)):
            return False
    is_a_mean = any(call.find(exp.Predicate) and not call.find(exp.Select) for call in formula.find_all(exp.Avg))
    return is_a_mean or any(division.right.find(exp.Column, exp.Count) for division in formula.find_all(exp.Div))


def _is_a_mean_of(column: exp.Column, entry: Column) -> bool:
    """Whether the column is divided by a count: sum(score) / count(*) is on the scores' scale, and no fraction."""
    division = column.find_ancestor(exp.Div)
    return bool(entry.measure and division and division.right.find(exp.Count))


def times_100(formula: exp.Expr) -> exp.Expr:
    """Multiplies the formula by 100, inside any ROUND, which would otherwise cut the digits first."""
    if isinstance(formula, exp.Round):
        return exp.Round(this=times_100(formula.this), decimals=formula.args.get("decimals"))
    return exp.Mul(this=exp.Literal.number("100.0"), expression=exp.paren(formula))


def as_a_percentage(metric: Metric, table: Table, dialect: str) -> Metric:
    """The metric, multiplied by 100 if its unit is % and its formula gives a fraction."""
    if metric.unit != "%":
        return metric
    try:
        formula = sqlglot.parse_one(metric.sql, dialect=dialect)
    except sqlglot.errors.SqlglotError:
        return metric
    columns = {name.lower(): entry for name, entry in table.columns.items()}
    if not is_a_fraction(formula, lambda column: columns.get(column.name.lower())):
        return metric
    return metric.model_copy(update={"sql": times_100(formula).sql(dialect)})
