"""Turns a plan's measures into what the question makes of them: an average per day, a share, a change."""

from dataclasses import replace

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    DerivedMeasure,
    Measure,
    PlanField,
    QueryPlan,
    RowCondition,
    Unplannable,
)
from qwen_assistant.rules.tables.schema import PlannerSchema


def derive(
    plan: QueryPlan, measures: list[Aggregate], said: QuestionClauses, schema: PlannerSchema, per: PlanField | None
) -> QueryPlan:
    first, *others = measures
    is_a_ratio = "divided by" in said.words
    asked = [said.comparison, said.wants_share, is_a_ratio, per and not (said.comparison and per.grain == "day")]
    if sum(map(bool, asked)) + bool(any(asked) and plan.thresholds) > 1 or (is_a_ratio and len(others) != 1):
        raise Unplannable("one figure is made from another")
    is_a_total = all(m.function in ("sum", "count", "metric") for m in measures)
    is_a_total &= not any(m.function == "metric" and schema.is_an_average(m.field) for m in measures)
    if (per or said.wants_share or said.comparison == "weekdays") and not is_a_total:
        raise Unplannable("an average or a share of what does not add up")
    if said.comparison:
        return _compared(plan, measures, said, schema, per)
    if said.wants_share:
        return _shared(plan, measures, said, schema)
    if per:
        return replace(plan, measures=tuple(_per(measure, per, plan, said, schema) for measure in measures))
    if is_a_ratio:
        return replace(plan, measures=(DerivedMeasure("ratio", first, others[0]),))
    unit, stored = unit_named(said.asked_unit), unit_named(schema.entry(first.field).unit)
    if unit and stored and unit.dimension == stored.dimension and unit.size != stored.size and not others:
        # Hours are given beside the minutes that are stored.
        converted = DerivedMeasure("converted", first, unit.size / stored.size, into=said.asked_unit)
        return replace(plan, measures=(first, converted))
    return plan


def _per(total: Aggregate, per: PlanField, plan: QueryPlan, said: QuestionClauses, schema: PlannerSchema) -> Measure:
    if per.grain and not any(field.grain for field in plan.fields):
        return _over_days(total, per, next(iter(plan.periods), None), next(iter(said.weekdays), ()), schema)
    if per.column and not per.grain and per != total.field:
        return DerivedMeasure("per", total, Aggregate("sum" if schema.entry(per).measure else "metric", per), per)
    is_a_record = per == PlanField(total.field.table) and (schema.holds_events(per.table) or "rows" in said.words)
    if not is_a_record or total.function != "sum":
        raise Unplannable("an average over what?")
    return Aggregate("avg", total.field)


def _over_days(
    total: Aggregate, unit: PlanField, days: Days | None, weekdays: tuple[int, ...], schema: PlannerSchema
) -> Measure:
    """The total averaged per day, week or month, over the part of `days` that the data covers."""
    extent = schema.database.days.covered(unit.table)
    if extent is None or unit.grain in ("hour", "weekday"):
        raise Unplannable("an average over which days?")
    start, end = days or extent
    count = timing.count_of(unit.grain, (max(start, extent[0]), min(end, extent[1])), weekdays, schema.database.country)
    if _has_an_empty_month(unit.table, (start, end), schema):
        raise Unplannable("whether a month with no rows counts as 0")
    if count < 2:
        raise Unplannable(f"an average over one {unit.grain}")
    return DerivedMeasure("per", total, count, unit)


def _has_an_empty_month(table: str, days: Days, schema: PlannerSchema) -> bool:
    months = schema.database.days.months(table, days)
    gaps = months.missing if months and not months.is_sparse else []
    return any(start <= days[1] and days[0] <= end for start, end in gaps)


def _shared(plan: QueryPlan, measures: list[Aggregate], said: QuestionClauses, schema: PlannerSchema) -> QueryPlan:
    first, *others = measures
    if others[1:] or (others and said.part and said.words & {"total", "all"}) or said.ranking:
        raise Unplannable("a share of which measure?")
    whole = schema.whole_of(first.field)
    if others or (whole and ("share of an amount" in said.words or not (said.part or plan.fields))):
        # 退款额占销售额的比例; and 现金占比, where cash has a column of its own.
        total = others[0] if others else Aggregate("sum", whole or first.field)
        return replace(plan, measures=(first, total, DerivedMeasure("percent", first, total)))
    if part := next((c for c in plan.conditions if c.field == said.part and c.field not in plan.fields), None):
        own, conditions = replace(first, only=(part,)), tuple(c for c in plan.conditions if c != part)
        return replace(plan, measures=(own, first, DerivedMeasure("percent", own, first)), conditions=conditions)
    if len(said.groups or said.outputs) != 1 or any(c.field in plan.fields for c in said.conditions):
        raise Unplannable("a share of what?")
    return replace(plan, measures=(first, DerivedMeasure("share", first)))


def _compared(
    plan: QueryPlan, measures: list[Aggregate], said: QuestionClauses, schema: PlannerSchema, per: PlanField | None
) -> QueryPlan:
    """With `per`, and for days of the week, it is the averages for a day that are compared."""
    days: list[Days | None] = [next(iter(plan.periods), None)] * 2
    if said.comparison == "weekdays":
        weekday, per = (timing.with_grain(schema, measures[0].field.table, grain) for grain in ("weekday", "day"))
        sides = [RowCondition(weekday, "in", side) for side in said.weekdays]
    elif said.comparison == "values":
        sides = [replace(c, values=(v,)) for c in plan.conditions if c.field == said.side_by_side for v in c.values]
    else:
        plan, sides = _over_both_periods(plan, said, schema)
        days = [side.values[0] for side in sides]
    grains = [field.grain for field in plan.fields if field.grain and (per or "_of_year" not in field.grain)]
    if len(sides) != 2 or grains or len({measure.field.table for measure in measures}) > 1:
        raise Unplannable("which two are compared?")
    figures: list[Measure] = []
    for measure in measures:
        parts = zip((replace(measure, only=(side,)) for side in sides), days, (said.weekdays or [()]) * 2, strict=False)
        now, before = (_over_days(part, per, span, among, schema) if per else part for part, span, among in parts)
        figures += [now, before, DerivedMeasure("difference", now, before), DerivedMeasure("change", now, before)]
    return replace(plan, measures=tuple(figures))


def _over_both_periods(
    plan: QueryPlan, said: QuestionClauses, schema: PlannerSchema
) -> tuple[QueryPlan, list[RowCondition]]:
    """The plan that reads the rows of both, and the condition for each."""
    times = {condition.field for condition in plan.conditions if condition.test == "within"}
    if len(times) != 1:
        raise Unplannable("which periods are compared?")
    time = times.pop()
    now, then = timing.compared_days(said, schema.database.days.covered(time.table))
    if any(
        (end - start).days < 31 and _has_an_empty_month(time.table, (start, end), schema) for start, end in (now, then)
    ):
        raise Unplannable("a month with no rows is compared")
    conditions = (*(c for c in plan.conditions if c.test != "within"), timing.within(time, now, then))
    # Month by month against last year, one March stands beside the other.
    is_a_year_apart = (now[0].month, now[0].day, now[1].month) == (then[0].month, then[0].day, then[1].month)
    grains = ("month", "quarter") * (is_a_year_apart and now[0].year == now[1].year and said.comparison != "previous")
    fields = tuple(replace(f, grain=f"{f.grain}_of_year") if f.grain in grains else f for f in plan.fields)
    plan = replace(plan, fields=fields, conditions=conditions, periods=(now, then))
    return plan, [timing.within(time, days) for days in (now, then)]
