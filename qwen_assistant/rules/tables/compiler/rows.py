"""The rows that a plan's figures are made of, where the catalog says that not every stored row counts."""

from sqlglot import exp

from qwen_assistant.rules.tables.compiler.expressions import bare_column, condition_on, value_of
from qwen_assistant.rules.tables.plan import Aggregate, PlanField, QueryPlan, aggregates_in
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.running_levels import is_last_of_its_day


def rows_for(table: str, plan: QueryPlan, schema: PlannerSchema) -> exp.Expr:
    """The table, or a sub-query that keeps only each thing's last value or one line of each id.

    Where neither suits the plan, the table is read whole, and the review declines the query if that is wrong.
    """
    stored = exp.Table(this=exp.to_identifier(table))
    own = [a for measure in plan.measures for a in aggregates_in(measure) if a.field.table == table]
    rows = _last_values(table, own, plan, schema) if takes_last_values(plan, schema) else _one_line_each(own, schema)
    return stored if rows is None else rows.from_(stored).subquery(exp.TableAlias(this=stored.this.copy()))


def takes_last_values(plan: QueryPlan, schema: PlannerSchema) -> bool:
    aggregates = [aggregate for measure in plan.measures for aggregate in aggregates_in(measure)]
    is_plain = all(isinstance(m, Aggregate) or m.operation in ("share", "percent") for m in plan.measures)
    if not (is_plain and len({aggregate.field.table for aggregate in aggregates}) == 1):
        return False
    is_dated = schema.time_of(aggregates[0].field.table) is not None
    return is_dated and all(a.function == "sum" and schema.is_a_closing_level(a.field) for a in aggregates)


def _last_values(table: str, aggregates: list[Aggregate], plan: QueryPlan, schema: PlannerSchema) -> exp.Select | None:
    """Selects each thing's last row. RANK keeps rows that tie for last, which the review then finds."""
    entry = schema.tables[table]
    times = [field for field in plan.fields if field.table == table and field.column in entry.sequence]
    parts = [value_of(field, schema) for field in (*(PlanField(table, column) for column in entry.levels_of), *times)]
    order = [exp.Ordered(this=bare_column(PlanField(table, c)), desc=True, nulls_first=False) for c in entry.sequence]
    dated = (c for c in plan.conditions if c.field.table == table and c.field.column in entry.sequence)
    tests = [condition_on(condition, schema) for condition in dated]
    if schema.database.may_have_nulls(table, aggregates[0].field.column):
        tests.append(bare_column(aggregates[0].field).is_(exp.null()).not_())
    # Where a day ends at a balance that it had before, no row seems to be its last, and all then tie.
    if (is_last := is_last_of_its_day(table, entry, aggregates[0].field.column)) is not None:
        order.append(exp.Ordered(this=exp.case().when(is_last, "1").else_("0"), desc=True, nulls_first=False))
    place = exp.Window(this=exp.Rank(), partition_by=parts, order=exp.Order(expressions=order), over="OVER")
    return exp.select("*").where(*tests).qualify(place.eq(1))


def _one_line_each(aggregates: list[Aggregate], schema: PlannerSchema) -> exp.Select | None:
    amounts = [aggregate for aggregate in aggregates if aggregate.function != "distinct"]
    entries = [schema.entry(aggregate.field) for aggregate in amounts]
    if not entries or not (key := entries[0].once_per) or any(e.once_per != key or e.unsure for e in entries):
        return None
    if any(aggregate.field.column != key for aggregate in aggregates if aggregate not in amounts):
        return None
    order_id = bare_column(PlanField(amounts[0].field.table, key))
    first = exp.Order(expressions=[exp.Ordered(this=bare_column(amounts[0].field), nulls_first=False)])
    place = exp.Window(this=exp.RowNumber(), partition_by=[order_id], order=first, over="OVER").eq(1)
    has_no_id = schema.database.may_have_nulls(amounts[0].field.table, key)
    return exp.select("*").qualify(place.or_(order_id.is_(exp.null())) if has_no_id else place)
