"""Builds the query. Each table of measures is aggregated by itself, and only then set beside another."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from sqlglot import exp, parse_one

from qwen_assistant.rules.tables.compiler.expressions import COMPARISONS, as_number, literal, shown
from qwen_assistant.rules.tables.compiler.from_clause import FromClauseBuilder
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    Measure,
    PlanField,
    QueryPlan,
    RowCondition,
    Unplannable,
    aggregates_in,
)
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.review.working_days import narrow_day_tests
from qwen_assistant.sql.translation.expressions import FLOATING

_FUNCTIONS = {"sum": exp.Sum, "avg": exp.Avg, "median": exp.Median, "min": exp.Min, "max": exp.Max}

Columns = Callable[[PlanField], exp.Expr]
Totals = Callable[[Aggregate], exp.Expr]


def compile_plan(plan: QueryPlan, schema: PlannerSchema, names: list[str]) -> exp.Select:
    """The plan as SQL, with `names` for the result's columns. Raises Unplannable."""
    tables = list(dict.fromkeys(a.field.table for measure in plan.measures for a in aggregates_in(measure)))
    if len(tables) > 1:
        query = _over_several(plan, tables, schema, names)
    else:
        source = FromClauseBuilder(tables[0] if tables else plan.table, plan, schema)
        source.restrict(plan.conditions)
        totals = partial(_aggregate, source=source, schema=schema)
        query = _shaped(plan, schema, names, source.column, totals, source.select, is_grouped=True)
    for average in query.find_all(exp.Avg):
        average.meta[FLOATING] = True
    columns = list(query.find_all(exp.Column))
    # On a server, ORDER BY SUM(x) may take x for the result's column of that name.
    is_shadowed = schema.database.dialect != "duckdb" and not {c.name.lower() for c in columns}.isdisjoint(
        result.alias.lower() for result in query.selects
    )
    if len({table.alias_or_name for table in query.find_all(exp.Table)}) == 1 and not is_shadowed:
        for column in columns:
            column.set("table", None)
    narrow_day_tests(query, schema.database)
    return query


def _aggregate(aggregate: Aggregate, source: FromClauseBuilder, schema: PlannerSchema) -> exp.Expr:
    field = aggregate.field
    call: exp.Expr = exp.Count(this=exp.Star())
    ratio = schema.entry(field).ratio if aggregate.function == "avg" else None
    if ratio or aggregate.function == "metric":
        call = parse_one(ratio, dialect=schema.database.dialect) if ratio else schema.formula_of(field.column)
        # Whatever the engine, a metric's 7 / 2 is 3.5.
        for division in call.find_all(exp.Div):
            division.set("typed", None)
        for column in (column for column in call.find_all(exp.Column) if not column.table):
            column.set("table", exp.to_identifier(field.table))
    elif aggregate.function == "distinct":
        call = exp.Count(this=exp.Distinct(expressions=[source.column(field)]))
    elif aggregate.function == "median" and schema.entry(field).type.startswith("DECIMAL"):
        # DuckDB would cut the mean of the two middle values to the column's places.
        call = exp.Median(this=exp.cast(source.column(field), "DOUBLE"))
    elif aggregate.function != "count":
        call = _FUNCTIONS[aggregate.function](this=as_number(source.column(field), field, schema))
    whole = exp.Paren(this=call)
    for part in list(whole.find_all(exp.AggFunc)) if aggregate.only else ():
        tests = [source.test(condition) for condition in aggregate.only]
        if isinstance(part.parent, exp.Filter):
            tests.append(part.parent.expression.this)
            part = part.parent.replace(part)
        part.replace(exp.Filter(this=part.copy(), expression=exp.Where(this=exp.and_(*tests, copy=False))))
    return whole if isinstance(whole.this, exp.Binary) else whole.this.pop()


def _figure(measure: Measure | int | Decimal | None, totals: Totals) -> exp.Expr:
    if measure is None or isinstance(measure, int | Decimal):
        return literal(measure or 0)
    if isinstance(measure, Aggregate):
        return totals(measure)
    left, right = (_figure(side, totals) for side in (measure.left, measure.right))
    left, right = (exp.Paren(this=side) if isinstance(side, exp.Binary) else side for side in (left, right))
    zero, hundred = exp.Literal.number(0), exp.Literal.number(100)
    if measure.operation == "difference":
        return exp.Sub(this=_or_zero(left, measure.left), expression=_or_zero(right, measure.right))
    if measure.operation == "change":
        # Against nothing, or against a loss, there is no rate.
        base = exp.Case(ifs=[exp.If(this=exp.GT(this=right, expression=zero), true=right.copy())])
        gain = exp.Paren(this=exp.Sub(this=_or_zero(left, measure.left), expression=right.copy()))
        return exp.Div(this=exp.Mul(this=hundred, expression=gain), expression=base)
    if measure.operation == "share":
        right = exp.Window(this=exp.Sum(this=left.copy()), over="OVER")
    if measure.operation in ("share", "percent"):
        left = exp.Mul(this=hundred, expression=_or_zero(left, measure.left))
    return exp.Div(
        this=left, expression=right if right.is_number and measure.right else exp.Nullif(this=right, expression=zero)
    )


def _or_zero(figure: exp.Expr, measure: Measure | int | Decimal | None) -> exp.Expr:
    """The sum of no rows is NULL."""
    is_part = isinstance(measure, Aggregate) and measure.function == "sum" and measure.only
    return exp.Coalesce(this=figure, expressions=[exp.Literal.number(0)]) if is_part else figure


def _shaped(
    plan: QueryPlan,
    schema: PlannerSchema,
    names: list[str],
    column: Columns,
    totals: Totals,
    select: Callable[[list[exp.Expr]], exp.Select],
    is_grouped: bool,
) -> exp.Select:
    def value(key: Measure | PlanField) -> exp.Expr:
        return as_number(column(key), key, schema) if isinstance(key, PlanField) else _figure(key, totals)

    outputs = [*(shown(column(field), field) for field in plan.fields), *map(value, plan.measures)]
    groups = [column(field) for field in (*plan.keys, *plan.fields)] if plan.measures and is_grouped else []
    order = [exp.Ordered(this=value(sort.key), desc=sort.descending or None, nulls_first=False) for sort in plan.order]
    partition = [column(field) for field in plan.partition]
    query = select([_named(output, name) for output, name in zip(outputs, names, strict=True)])
    if groups:
        query.set("group", exp.Group(expressions=groups))
    for threshold in plan.thresholds:
        clause = query.qualify if not threshold.values else query.having if is_grouped else query.where
        figure = value(threshold.measure)
        average = exp.Window(this=exp.Avg(this=figure.copy()), over="OVER")
        bound = literal(*threshold.values) if threshold.values else average
        clause(COMPARISONS[threshold.test](this=figure, expression=bound), copy=False)
    if plan.limit and (plan.is_nth or partition):
        window = exp.Window(
            this=exp.Rank(), partition_by=partition, order=exp.Order(expressions=[order[0].copy()]), over="OVER"
        )
        query.qualify(window.eq(plan.limit) if plan.is_nth else window <= plan.limit, copy=False)
        order = [*(exp.Ordered(this=key.copy(), nulls_first=False) for key in partition), *order]
    elif plan.limit:
        query.limit(plan.limit, copy=False)
    if order:
        query.set("order", exp.Order(expressions=order))
    return query.distinct(copy=False) if plan.is_distinct else query


def _named(output: exp.Expr, name: str) -> exp.Expr:
    is_named = isinstance(output, exp.Column) and output.name == name
    return output if is_named else exp.Alias(this=output, alias=exp.to_identifier(name))


def _over_several(plan: QueryPlan, tables: list[str], schema: PlannerSchema, names: list[str]) -> exp.Select:
    groups = [*plan.keys, *plan.fields]
    aggregates = list(dict.fromkeys(a for measure in plan.measures for a in aggregates_in(measure)))
    keys = [f"group_{n}" for n in range(1, len(groups) + 1)]
    parts: list[exp.Select] = []
    for table in tables:
        source = FromClauseBuilder(table, plan, schema)
        own = [_in_own_time(field, table, schema) for field in groups]
        source.restrict(_conditions_for(source, table, plan, schema))
        projections: list[exp.Expr] = [
            exp.alias_(source.column(field), key) for field, key in zip(own, keys, strict=True)
        ]
        projections += [
            exp.alias_(_aggregate(aggregate, source, schema), f"figure_{place}")
            for place, aggregate in enumerate(aggregates, 1)
            if aggregate.field.table == table
        ]
        parts.append(source.select(projections).group_by(*map(source.column, own), copy=False))
    rows = _side_by_side(parts, keys).subquery("figures", copy=False)
    return _shaped(
        plan,
        schema,
        names,
        lambda field: exp.column(keys[groups.index(field)]),
        lambda aggregate: exp.column(f"figure_{aggregates.index(aggregate) + 1}"),
        lambda projections: exp.Select(expressions=projections, from_=exp.From(this=rows)),
        is_grouped=False,
    )


def _side_by_side(parts: list[exp.Select], keys: list[str]) -> exp.Select:
    """One row for each group, with every part's figures. A FULL JOIN would split a null group, and MySQL has none."""
    rows: exp.Query = parts[0]
    figures = parts[0].named_selects[len(keys) :]
    # Two at a time: PostgreSQL takes the union of two bare NULLs for text.
    for n, part in enumerate(parts[1:], 1):
        left = rows if isinstance(rows, exp.Select) else exp.select("*").from_(rows.subquery(f"parts_{n}", copy=False))
        added = part.named_selects[len(keys) :]
        left.select(*(exp.alias_(exp.null(), name) for name in added), copy=False)
        part.set(
            "expressions", [*part.selects[: len(keys)], *(exp.null() for _ in figures), *part.selects[len(keys) :]]
        )
        rows, figures = exp.Union(this=left, expression=part, distinct=False), [*figures, *added]
    merged = [exp.alias_(exp.Max(this=exp.column(name)), name) for name in figures]
    return exp.select(*keys, *merged).from_(rows.subquery("parts", copy=False), copy=False).group_by(*keys, copy=False)


def _in_own_time(field: PlanField, table: str, schema: PlannerSchema) -> PlanField:
    """Moves a time grain onto `table`'s own date column, so that each table is grouped by its own dates."""
    time, is_usual = schema.time_of(table), schema.time_of(field.table) == replace(field, grain="")
    return replace(time, grain=field.grain) if time and is_usual and field.grain else field


def _conditions_for(
    source: FromClauseBuilder, table: str, plan: QueryPlan, schema: PlannerSchema
) -> Iterator[RowCondition]:
    """Each table has the period on its own date. Any other condition must hold for all of them."""
    dated = {condition.field.table for condition in plan.conditions if condition.test == "within"}
    for condition in plan.conditions:
        owner = condition.field.table
        if condition.test == "within" and table in dated and owner != table and schema.is_log(owner):
            continue
        if not source.reaches(owner):
            raise Unplannable(f"{condition.field.column} does not apply to {table}")
        yield condition
