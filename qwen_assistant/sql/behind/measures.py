"""Finds the aggregate that a result's column computes, and which rows count towards it."""

from dataclasses import dataclass
from typing import Literal

from sqlglot import exp

from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.sql.database import Database

Kind = Literal["sum", "rows", "distinct", "average", "least", "greatest"]

_KINDS: dict[type[exp.Expr], Kind] = {exp.Sum: "sum", exp.Avg: "average", exp.Min: "least", exp.Max: "greatest"}
_UNREPEATABLE = (exp.TableSample, exp.Rand, exp.Uuid)
_SUBTOTALS = (exp.Rollup, exp.Cube, exp.GroupingSets)


@dataclass(frozen=True)
class DrillDownAggregate:
    kind: Kind
    # What each row gives. None where rows are only counted.
    value: exp.Expr | None
    # Which rows of the group give anything.
    conditions: list[exp.Expr]


def plain_select(sql: str, database: Database) -> exp.Select:
    """The query, with each of its own aliases written out in its columns and its WHERE."""
    query = database.parse(sql)
    if (
        not isinstance(query, exp.Select)
        or query.is_star
        or query.args.get("distinct")
        or query.find(*_UNREPEATABLE, *_SUBTOTALS, exp.Columns)
    ):
        raise InvalidInput("behind_too_involved")
    # A column of the sources comes before an alias of that name.
    stored = {name for table in database.tables_in(query) for name in database.columns_by_lower_name(table)}
    stored |= {alias.alias.lower() for alias in query.find_all(exp.Alias) if alias.parent is not query}
    stored |= {name.name.lower() for alias in query.find_all(exp.TableAlias) for name in alias.columns}
    aliases: dict[str, exp.Expr] = {}
    for part in filter(None, [*query.selects, query.args.get("where")]):
        for column in list(part.find_all(exp.Column)):
            if not column.table and column.name.lower() in aliases:
                column.replace(exp.paren(aliases[column.name.lower()]))
        if isinstance(part, exp.Alias) and part.alias.lower() not in stored:
            aliases[part.alias.lower()] = part.this
    return query


def measure_of(query: exp.Select, column: int) -> DrillDownAggregate:
    """Raises InvalidInput unless the column is one aggregate, at most rounded, cast or with 0 for null."""
    if column >= len(query.selects):
        raise InvalidInput("behind_too_involved")
    node = query.selects[column]
    while isinstance(node, exp.Alias | exp.Paren | exp.Round | exp.Cast) or _is_zero_for_null(node):
        node = node.this
    conditions: list[exp.Expr] = []
    if isinstance(node, exp.Filter):
        node, conditions = node.this, [node.expression.this]
    value = node.this
    if isinstance(node, exp.CountIf):
        return DrillDownAggregate("rows", None, [*conditions, value])
    if isinstance(node, exp.Count) and not node.expressions:
        if value is None or isinstance(value, exp.Star):
            return DrillDownAggregate("rows", None, conditions)
        if not isinstance(value, exp.Distinct):
            return DrillDownAggregate("rows", None, [*conditions, _is_known(value)])
        if len(value.expressions) == 1:
            return DrillDownAggregate("distinct", value.expressions[0], [*conditions, _is_known(value.expressions[0])])
    if type(node) not in _KINDS or node.expressions or isinstance(value, exp.Distinct | exp.Order):
        raise InvalidInput("behind_not_a_total")
    # In a sum, a CASE leaves a row out by giving it 0.
    is_chosen = isinstance(node, exp.Sum) and value.find(exp.Case, exp.If)
    return DrillDownAggregate(
        _KINDS[type(node)], value, [*conditions, exp.paren(value).neq(0) if is_chosen else _is_known(value)]
    )


def _is_zero_for_null(node: exp.Expr) -> bool:
    return isinstance(node, exp.Coalesce) and node.expressions == [exp.Literal.number(0)]


def _is_known(value: exp.Expr) -> exp.Expr:
    return exp.paren(value).is_(exp.null()).not_()
