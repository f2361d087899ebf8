"""Clauses that DuckDB has and a server lacks: QUALIFY, FILTER, and its leniency over DISTINCT and GROUP BY."""

from collections.abc import Iterable

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.entries import Catalog
from qwen_assistant.sql.translation.expressions import MYSQL_FAMILY

_ROWS = "ranked"


def rewrite(select: exp.Select, catalog: Catalog, dialect: str) -> None:
    for call in [call for call in select.find_all(exp.Filter) if call.parent_select is select]:
        # A median's template repeats its argument in several aggregates, so it needs the condition inside.
        if dialect in MYSQL_FAMILY or isinstance(call.this, exp.Median):
            call.replace(_with_condition_inside(call))
    if dialect != "trino":
        _name_sources(select)
    if dialect == "mysql":
        _rollup_as_modifier(select)
        _shield_group_keys(select)
    if dialect in ("postgres", "mysql"):
        _group_by_dependents(select, catalog)
    if select.args.get("qualify") or _sorts_distinct_by_other(select):
        _nest(select, catalog)


def _with_condition_inside(call: exp.Filter) -> exp.Expr:
    aggregate: exp.Expr = call.this.copy()
    argument = aggregate.this.this if isinstance(aggregate.this, exp.Order) else aggregate.this
    for value in list(argument.expressions) if isinstance(argument, exp.Distinct) else [argument]:
        kept = exp.Literal.number(1) if isinstance(value, exp.Star) else value.copy()
        value.replace(exp.case().when(call.expression.this.copy(), kept))
    return aggregate


def _is_aggregate(node: exp.Expr) -> bool:
    return isinstance(node, exp.AggFunc | exp.Filter | exp.WithinGroup) and not isinstance(node.parent, exp.Window)


def _after_grouping(select: exp.Select) -> list[exp.Expr]:
    return [*select.selects, *filter(None, map(select.args.get, ("having", "qualify", "order")))]


def _sources(select: exp.Select) -> list[exp.Expr]:
    return [clause.this for clause in filter(None, (select.args.get("from_"), *(select.args.get("joins") or [])))]


def _name_sources(select: exp.Select) -> None:
    """A sub-select needs an alias in MySQL's family, and in PostgreSQL before 16."""
    for number, source in enumerate(_sources(select), 1):
        if isinstance(source, exp.Subquery) and isinstance(source.unnest(), exp.Query) and not source.alias:
            source.set("alias", exp.TableAlias(this=exp.to_identifier(f"unnamed_{number}")))


def _group_by_dependents(select: exp.Select, catalog: Catalog) -> None:
    """PostgreSQL lets a query grouped by a table's key show its other columns, but not through a sub-select.

    MySQL always does, and MariaDB never.
    """
    if not (group := select.args.get("group")) or group.args.get("rollup"):
        return
    tables = {name.lower(): table for name, table in catalog.tables.items()}
    for source in _sources(select):
        table = tables.get(source.name.lower()) if isinstance(source, exp.Table) else None
        if table is None or not table.primary_key:
            continue
        alias, own = source.alias_or_name, {name.lower() for name in table.columns}
        grouped = _names_of(alias, group.expressions)
        if grouped.issuperset(map(str.lower, table.primary_key)):
            used = (
                node
                for part in _after_grouping(select)
                for node in part.walk(prune=lambda node: _is_aggregate(node) or isinstance(node, exp.Query))
            )
            for name in sorted(_names_of(alias, used) & own - grouped):
                group.append("expressions", exp.column(name, alias))


def _names_of(alias: str, nodes: Iterable[exp.Expr]) -> set[str]:
    return {n.name.lower() for n in nodes if isinstance(n, exp.Column) and n.table.lower() in ("", alias.lower())}


def _rollup_as_modifier(select: exp.Select) -> None:
    """MariaDB and MySQL 8.0 know GROUP BY ROLLUP (a, b) only as GROUP BY a, b WITH ROLLUP."""
    group = select.args.get("group")
    parts = list(group.iter_expressions()) if group else []
    if len(parts) == 1 and isinstance(parts[0], exp.Rollup) and not parts[0].find(exp.Tuple):
        select.set("group", exp.Group(expressions=parts[0].expressions, rollup=[exp.Rollup()]))


def _shield_group_keys(select: exp.Select) -> None:
    """MySQL knows a computed group key only as a whole result column. Elsewhere its MIN is the same value."""
    group = select.args.get("group")
    keys = [key for key in group.expressions if key.find(exp.Column) not in (None, key)] if group else []
    if not group or not keys or group.args.get("rollup"):
        return

    def is_done(node: exp.Expr) -> bool:
        return _is_aggregate(node) or isinstance(node, exp.Query) or node in keys

    parts = [part for part in _after_grouping(select) if part.unalias() not in keys]
    for node in [node for part in parts for node in part.walk(prune=is_done) if node in keys]:
        node.replace(exp.Min(this=node.copy()))


def _sorts_distinct_by_other(select: exp.Select) -> bool:
    distinct, order = select.args.get("distinct"), select.args.get("order")
    if not distinct or distinct.args.get("on") or not order or select.is_star:
        return False
    return any(_position_of(key.this, select.selects) is None for key in order.expressions)


def _position_of(key: exp.Expr, results: list[exp.Expr]) -> int | None:
    """Which result column an ORDER BY key is."""
    if key.is_int:
        return key.to_py() - 1
    is_name = _is_bare_name(key)
    named = [n for n, result in enumerate(results) if is_name and result.output_name.lower() == key.name.lower()]
    return next(iter(named + [n for n, result in enumerate(results) if result.unalias() == key]), None)


def _nest(select: exp.Select, catalog: Catalog) -> None:
    """Computes the rows in a sub-query, and then filters, de-duplicates, sorts and cuts them."""
    results = [column for result in select.selects for column in _without_star(result, select, catalog)]
    qualify, distinct = select.args.get("qualify"), select.args.get("distinct")
    keys, values = _outer_sort_keys(select, results)
    inner = _inner_rows(select, results, values)
    outputs = [_value(n) for n in range(len(results))]
    for clause in ("joins", "where", "group", "having", "windows", "qualify", "distinct"):
        select.set(clause, None)
    select.set("from_", exp.From(this=inner.subquery(_ROWS, copy=False)))
    select.set("expressions", [exp.alias_(o, _name_of(r), copy=False) for o, r in zip(outputs, results, strict=True)])
    select.set("where", exp.Where(this=exp.column("is_kept", _ROWS)) if qualify else None)
    select.set("group", exp.Group(expressions=[output.copy() for output in outputs]) if distinct else None)
    select.set("order", exp.Order(expressions=keys) if keys else None)


def _outer_sort_keys(select: exp.Select, results: list[exp.Expr]) -> tuple[list[exp.Ordered], list[exp.Expr]]:
    """The keys, turned to the sub-query's columns, and all that the sub-query must compute: the results first."""
    order, distinct = select.args.get("order"), select.args.get("distinct")
    keys, values = list(order.expressions) if order else [], [result.unalias().copy() for result in results]
    for key in keys:
        position = _position_of(key.this, results)
        if position is None:
            values.append(key.this.copy())
        value: exp.Expr = _value(len(values) - 1 if position is None else position)
        # Of the rows that DISTINCT makes one, the first in order decides.
        key.set("this", (exp.Max if key.args.get("desc") else exp.Min)(this=value) if distinct else value)
    return keys, values


def _inner_rows(select: exp.Select, results: list[exp.Expr], values: list[exp.Expr]) -> exp.Select:
    clauses = ("from_", "joins", "where", "group", "having", "windows")
    inner = exp.Select(**{key: select.args.get(key) for key in clauses})
    projections: list[exp.Expr] = [exp.alias_(value, f"value_{n}", copy=False) for n, value in enumerate(values, 1)]
    if qualify := select.args.get("qualify"):
        projections.append(exp.alias_(_with_aliases_resolved(qualify.this, results), "is_kept"))
    inner.set("expressions", projections)
    _resolve_group_aliases(inner, results)
    return inner


def _value(position: int) -> exp.Column:
    return exp.column(f"value_{position + 1}", _ROWS)


def _name_of(result: exp.Expr) -> exp.Identifier:
    name = result.args.get("alias") or (result.this if isinstance(result, exp.Column) else None)
    return name.copy() if name else exp.to_identifier(result.sql(normalize_functions="lower"), quoted=True)


def _with_aliases_resolved(condition: exp.Expr, results: list[exp.Expr]) -> exp.Expr:
    windows = {result.alias.lower(): result.this for result in results if result.alias and result.find(exp.Window)}
    return condition.transform(
        lambda node: windows[node.name.lower()].copy() if _is_bare_name(node) and node.name.lower() in windows else node
    )


def _resolve_group_aliases(inner: exp.Select, results: list[exp.Expr]) -> None:
    """GROUP BY and HAVING may name a result column, which no longer has that name."""
    aliases = {
        result.alias.lower(): result.this
        for result in results
        if result.alias and all(c.name.lower() != result.alias.lower() for c in result.find_all(exp.Column))
    }
    for clause in filter(None, map(inner.args.get, ("group", "having"))):
        for column in list(clause.find_all(exp.Column)):
            if _is_bare_name(column) and column.name.lower() in aliases and not column.find_ancestor(exp.AggFunc):
                column.replace(aliases[column.name.lower()].copy())


def _is_bare_name(node: exp.Expr) -> bool:
    return isinstance(node, exp.Column) and not node.table


def _without_star(result: exp.Expr, select: exp.Select, catalog: Catalog) -> list[exp.Expr]:
    if not (isinstance(result, exp.Star | exp.Column) and result.is_star):
        return [result]
    tables = {name.lower(): list(table.columns) for name, table in catalog.tables.items()}
    tables |= {
        cte.alias.lower(): cte.alias_column_names or cte.named_selects for cte in select.root().find_all(exp.CTE)
    }
    columns: list[exp.Expr] = []
    for source in _sources(select):
        if result.text("table").lower() in ("", source.alias_or_name.lower()):
            names = source.named_selects if isinstance(source, exp.Subquery) else tables.get(source.name.lower())
            if not names or "*" in names:
                raise QueryRefused("Name the result's columns instead of *.")
            columns += [exp.column(name, source.alias_or_name) for name in names]
    return columns
