"""Follows a SELECT's columns down through sub-queries and WITH queries to the stored ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import FromClauseSource, sources_of

_MAX_DEPTH = 6
ADDING = (exp.Sum, exp.Count, exp.CountIf, exp.Avg)


@dataclass(frozen=True)
class FromSourcePath:
    """Locates a table or a sub-query under a SELECT, however deeply nested."""

    # Its position among that SELECT's sources, then among those of each sub-query on the way.
    path: tuple[int, ...]
    # None for a sub-query that is not looked into.
    table: str | None

    def under(self, position: int) -> "FromSourcePath":
        return FromSourcePath((position, *self.path), self.table)


@dataclass(frozen=True)
class ColumnLineage:
    """The source column that a value comes from, and the expressions that it passes through."""

    origin: FromSourcePath
    column: str
    entry: Column | None
    # The expressions that its value passes through, the outermost first.
    through: tuple[exp.Expr, ...] = ()

    @property
    def is_weighted(self) -> bool:
        """Whether it is multiplied or divided by another column, which makes it another figure."""
        steps = (node for step in self.through for node in step.find_all(exp.Mul, exp.Div))
        return any(node.left.find(exp.Column) and node.right.find(exp.Column) for node in steps)


def inner_select(source: FromClauseSource) -> exp.Select | None:
    body = None if source.table or source.renamed else source.body.unnest()
    return body if isinstance(body, exp.Select) else None


def own_nodes(expression: exp.Expr) -> Iterator[exp.Expr]:
    """The expression's nodes, without those inside its sub-queries."""
    return expression.walk(prune=lambda node: node is not expression and isinstance(node, exp.Query))


def aggregates_of(expression: exp.Expr) -> list[exp.AggFunc]:
    """The expression's aggregate calls, without window functions."""
    calls = (node for node in own_nodes(expression) if isinstance(node, exp.AggFunc))
    return [call for call in calls if not isinstance(with_filter(call).parent, exp.Window)]


def with_filter(call: exp.Expr) -> exp.Expr:
    return call.parent if isinstance(call.parent, exp.Filter) else call


def is_grouped(select: exp.Select) -> bool:
    return bool(select.args.get("group")) or any(map(aggregates_of, select.selects))


def value_columns(expression: exp.Expr) -> list[exp.Column]:
    """The columns that give an expression its value, not those that only decide which value is taken."""

    def is_aside(node: exp.Expr) -> bool:
        is_a_test = isinstance(node.parent, exp.If | exp.Case) and node.arg_key == "this"
        is_an_order = isinstance(node.parent, exp.ArgMax | exp.ArgMin | exp.Window) and node.arg_key != "this"
        return node is not expression and (
            is_a_test or is_an_order or isinstance(node, exp.Query | exp.Where | exp.Order)
        )

    found = (node for node in expression.walk(prune=is_aside) if not is_aside(node))
    return [node for node in found if isinstance(node, exp.Column) and not node.is_star]


def position_of(column: exp.Column, select: exp.Select, database: Database, depth: int = 0) -> int | None:
    """The position of the source that holds a column. A name that USING joins is the first source's."""
    name, alias = column.name.lower(), column.table.lower()
    for position, source in enumerate(sources_of(select, database)):
        if alias == source.alias.lower() != "" or (not alias and _holds(source, name, database, depth)):
            return position
    return None


def _holds(source: FromClauseSource, name: str, database: Database, depth: int) -> bool:
    inner = inner_select(source)
    if source.columns is not None or inner is None or depth > _MAX_DEPTH:
        return name in (source.columns or map(str.lower, source.renamed))
    return _projection(inner, name, database, depth + 1) is not None


def _projection(select: exp.Select, name: str, database: Database, depth: int) -> exp.Expr | None:
    for result in select.selects:
        if result.alias_or_name.lower() == name:
            return result.unalias()
    for star in (result for result in select.selects if result.is_star):
        column = exp.column(name, star.text("table") or None)
        if position_of(column, select, database, depth) is not None:
            return column
    return None


def traced(
    expression: exp.Expr, select: exp.Select, database: Database, through_sums: bool = True, depth: int = 0
) -> list[ColumnLineage]:
    """Where the values of an expression of `select` come from."""
    found = []
    for column in value_columns(expression):
        if (position := position_of(column, select, database)) is None:
            continue
        source, name = sources_of(select, database)[position], column.name.lower()
        inner = inner_select(source) if depth < _MAX_DEPTH else None
        result = _projection(inner, name, database, depth) if inner else None
        if inner and result and (through_sums or not any(isinstance(call, ADDING) for call in aggregates_of(result))):
            deeper = [] if result.find(exp.Count) else traced(result, inner, database, through_sums, depth + 1)
            found += [replace(t, origin=t.origin.under(position), through=(expression, *t.through)) for t in deeper]
        elif source.table and source.columns and name in source.columns:
            entry = database.catalog.tables[source.table].columns[source.columns[name]]
            found.append(
                ColumnLineage(FromSourcePath((position,), source.table), source.columns[name], entry, (expression,))
            )
        else:
            found.append(ColumnLineage(FromSourcePath((position,), None), column.name, None, (expression,)))
    return found


def tables_under(select: exp.Select, database: Database, depth: int = 0) -> Iterator[FromSourcePath]:
    """The tables whose rows reach the SELECT one by one, not aggregated by a sub-query."""
    for position, source in enumerate(sources_of(select, database)):
        inner = inner_select(source)
        if source.table:
            yield FromSourcePath((position,), source.table)
        elif inner and not is_grouped(inner) and depth < _MAX_DEPTH:
            yield from (origin.under(position) for origin in tables_under(inner, database, depth + 1))


def steps_to(
    origin: FromSourcePath, select: exp.Select, database: Database
) -> list[tuple[exp.Select, FromClauseSource]]:
    """Each SELECT on the path to `origin`, with its source that leads there."""
    steps: list[tuple[exp.Select, FromClauseSource]] = []
    for position in origin.path:
        inner = inner_select(steps[-1][1]) if steps else select
        assert inner is not None
        steps.append((inner, sources_of(inner, database)[position]))
    return steps


def resolved(key: exp.Expr, select: exp.Select, database: Database) -> exp.Expr:
    """The result that a number or an alias stands for, in a GROUP BY or an ORDER BY."""
    if key.is_int and 0 < int(key.name) <= len(select.selects):
        return select.selects[int(key.name) - 1].unalias()
    if isinstance(key, exp.Column) and not key.table:
        named = next((result.this for result in select.selects if result.alias.lower() == key.name.lower()), None)
        is_stored = key.find_ancestor(exp.Order) is None and position_of(key, select, database) is not None
        return key if named is None or is_stored else named
    return key


def group_keys(select: exp.Select, database: Database) -> list[exp.Expr]:
    """The GROUP BY expressions. Empty with a ROLLUP, since its last row covers all groups."""
    group = select.args.get("group")
    if group and group.args.get("all"):
        return [result.unalias() for result in select.selects if not result.find(exp.AggFunc, exp.Window)]
    keys = [] if group is None or has_subtotals(select) else group.expressions
    return [resolved(key, select, database) for key in keys]


def has_subtotals(select: exp.Select) -> bool:
    group = select.args.get("group")
    return group is not None and group.find(exp.Rollup, exp.Cube, exp.GroupingSets) is not None
