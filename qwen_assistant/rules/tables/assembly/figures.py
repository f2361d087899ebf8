"""Turns a plan's measure into what the question makes of it: an average per day, a share, a change."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.periods import earlier_period
from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.grammar.clauses import Clauses, Comparison
from qwen_assistant.rules.tables.grammar.times import base_of, present_after
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    Condition,
    Field,
    Formula,
    Measure,
    Plan,
    Threshold,
    Unplannable,
    aggregates_in,
)
from qwen_assistant.rules.tables.schema import Schema


def derive(plan: Plan, said: Clauses, schema: Schema, per: Field | None) -> Plan:
    if said.comparison and said.comparison.against == "weekdays":
        return _by_weekdays(plan, said, schema, per)
    if said.comparison and per and per.grain == "day" and said.comparison.against != "values":
        return _compared(plan, said, said.comparison, schema, per)
    if per:
        if said.comparison or said.wants_share:
            raise Unplannable("a share or a change of an average")
        averaged = {measure: _per(measure, per, plan, said, schema) for measure in plan.measures}
        thresholds = tuple(replace(threshold, measure=averaged[threshold.measure]) for threshold in plan.thresholds)
        is_debatable = not (schema.entry(per).measure or per.is_rows)
        plan = replace(plan, measures=tuple(averaged.values()), thresholds=thresholds, is_debatable=is_debatable)
    if said.comparison:
        return _compared(plan, said, said.comparison, schema)
    if said.wants_share:
        return _shared(plan, said, schema)
    return _by_period(plan, said)


def in_asked_unit(plan: Plan, said: Clauses, schema: Schema) -> Plan:
    """Hours are given beside the minutes that are stored."""
    measure, asked = plan.measures[0], unit_named(said.asked_unit)
    if len(plan.measures) > 1 or not isinstance(measure, Aggregate) or measure.function in ("count", "distinct"):
        return plan
    stored = unit_named(schema.entry(measure.field).unit)
    if not asked or not stored or asked.dimension != stored.dimension or asked.size == stored.size:
        return plan
    converted = Formula("converted", measure, asked.size / stored.size, into=said.asked_unit)
    return replace(plan, measures=(measure, converted))


def _per(measure: Measure, per: Field, plan: Plan, said: Clauses, schema: Schema) -> Measure:
    if isinstance(measure, Aggregate) and measure.function == "avg" and per == Field(measure.field.table):
        return measure
    if not isinstance(measure, Aggregate) or measure.function not in ("sum", "count", "metric"):
        raise Unplannable("an average of what does not add up")
    table = measure.field.table
    if per.grain:
        extent = schema.database.extent(per.table)
        if (
            extent is None
            or len(plan.periods) != len(said.whens)
            or len(plan.periods) > 1
            or per.grain in ("hour", "weekday")
        ):
            raise Unplannable("an average over which days?")
        if any(field.grain for field in plan.fields):
            return Formula("per", measure, Aggregate("distinct", per), per)
        return _over_days(measure, per, plan.periods[0] if plan.periods else extent, said.weekdays, schema)
    if per == Field(table):
        if not schema.holds_events(table) and "event word" in said.words:
            raise Unplannable(f"a row of {table} is not one event")
        return (
            Aggregate("avg", measure.field)
            if measure.function == "sum"
            else Formula("per", measure, Aggregate("count", per), per)
        )
    if schema.entry(per).measure == "sum":
        return Formula("per", measure, Aggregate("sum", per), per)
    if per.column in schema.catalog.metrics:
        return Formula("per", measure, Aggregate("metric", per), per)
    if not schema.determines(table, per.table):
        return Formula("per", measure, Aggregate("count" if per.is_rows else "distinct", per), per)
    # Only those with records count: a shop that has not opened would pull the average down.
    link = schema.path(table, per.table)[-1].source if per.is_rows else per
    return Formula("per", measure, Aggregate("distinct", link), per)


def _only(measure: Measure, condition: Condition) -> Measure:
    if isinstance(measure, Aggregate):
        return replace(measure, only=(*measure.only, condition))
    right = _only(measure.right, condition) if isinstance(measure.right, Aggregate | Formula) else measure.right
    return replace(measure, left=_only(measure.left, condition), right=right)


def _shared(plan: Plan, said: Clauses, schema: Schema) -> Plan:
    first = plan.measures[0]
    if any(a.function not in ("sum", "count", "metric", "distinct") for m in plan.measures for a in aggregates_in(m)):
        raise Unplannable("a share of what does not add up")
    if len(plan.measures) == 2 and not said.ranking:
        # 退款额占销售额的比例
        return replace(plan, measures=(*plan.measures, Formula("percent", first, plan.measures[1])))
    if len(plan.measures) > 1 or plan.thresholds:
        raise Unplannable("a share of which measure?")
    whole = schema.whole_of(first.field) if isinstance(first, Aggregate) else None
    if whole and (said.is_share_of_amount or not (said.part or plan.fields)):
        # 现金占比, where cash has a column of its own. Said of a shop, it could also be its part of all the cash.
        total = Aggregate("sum", whole)
        is_debatable = plan.is_debatable or bool(said.part or plan.fields)
        return replace(plan, measures=(first, total, Formula("percent", first, total)), is_debatable=is_debatable)
    if said.part and said.part.field not in plan.fields:
        part = _only(first, said.part)
        conditions = tuple(condition for condition in plan.conditions if condition != said.part)
        is_debatable = any(condition.test != "within" for condition in conditions)
        measures = (part, first, Formula("percent", part, first))
        return replace(plan, measures=measures, conditions=conditions, is_debatable=is_debatable)
    is_narrowed = any(condition.field in plan.fields for condition in plan.conditions if condition.test == "in")
    if len({field.table for field in plan.fields}) != 1 or (len(plan.fields) > 1 and not plan.keys) or is_narrowed:
        raise Unplannable("a share of what?")
    if any(aggregate.function == "distinct" for aggregate in aggregates_in(first)):
        raise Unplannable("a share of what does not add up")
    return replace(plan, measures=(first, Formula("share", first)))


def _compared(plan: Plan, said: Clauses, comparison: Comparison, schema: Schema, per: Field | None = None) -> Plan:
    """With `per`, it is the averages for a day that are compared."""
    if plan.thresholds or (any(field.grain for field in plan.fields) and (per or comparison.against == "values")):
        raise Unplannable("a change for each period")
    if comparison.against == "values":
        whole = next(c for c in plan.conditions if c.field == said.side_by_side[0])
        names = _each_name(whole)
        if len(names) != 2 or any(
            field.table == whole.field.table and schema.identifies(field) for field in plan.fields
        ):
            raise Unplannable("which two are compared?")
        this, other = names
    else:
        plan, this, other = _over_both_periods(plan, said, comparison, schema)
    measures: list[Measure] = []
    for measure in plan.measures:
        now, before = (
            _over_days(_only(measure, side), per, side.values[0], said.weekdays, schema)
            if per
            else _only(measure, side)
            for side in (this, other)
        )
        measures += _side_by_side(now, before, comparison.is_ratio)
    is_asking_which = said.outputs and comparison.direction and not said.ranking and not said.groups
    if is_asking_which and len(plan.measures) == 1 and not said.words & {"how many", "share"}:
        plan = replace(plan, thresholds=(Threshold(measures[2], ">" if comparison.direction == "rise" else "<", (0,)),))
    return replace(plan, measures=tuple(measures))


def _each_name(condition: Condition) -> list[Condition]:
    """One for each name, however many ways it is spelt."""
    spellings = defaultdict(list)
    for value in condition.values:
        spellings[str(value).strip().lower()].append(value)
    return [replace(condition, values=tuple(same)) for same in spellings.values()]


def _over_both_periods(
    plan: Plan, said: Clauses, comparison: Comparison, schema: Schema
) -> tuple[Plan, Condition, Condition]:
    """The plan that reads the rows of both, and the condition for each."""
    spans = [condition for condition in plan.conditions if condition.test == "within"]
    if len(spans) != 1 or spans[0].negated or any(when.relation != "within" for when in said.whens):
        raise Unplannable("which periods are compared?")
    if comparison.against == "previous" and any(field.grain for field in plan.fields):
        raise Unplannable("each period against the one before it")
    periods = _two_periods(said, comparison, schema.database.extent(spans[0].field.table))
    this, other, whole = (
        timing.within(schema, spans[0].field, [*days]) for days in (periods[:1], periods[1:], periods)
    )
    conditions = tuple(whole if condition is spans[0] else condition for condition in plan.conditions)
    fields = tuple(_in_either_year(field, periods) for field in plan.fields)
    plan = replace(plan, fields=fields, conditions=conditions, periods=tuple(periods) if plan.periods else ())
    return plan, this, other


def _in_either_year(field: Field, periods: list[Days]) -> Field:
    """Month by month against last year, one March stands beside the other."""
    if not field.grain:
        return field
    (start, end), (other_start, other_end) = periods
    is_a_year_apart = (start.month, start.day, end.month) == (other_start.month, other_start.day, other_end.month)
    if field.grain not in ("month", "quarter") or not is_a_year_apart or start.year != end.year:
        raise Unplannable("a change for each period")
    return replace(field, grain=f"{field.grain}_of_year")


def _side_by_side(now: Measure, before: Measure, is_ratio: bool = False) -> list[Measure]:
    return [now, before, Formula("difference", now, before), Formula("ratio" if is_ratio else "change", now, before)]


def _over_days(measure: Measure, day: Field, days: Days, weekdays: tuple[int, ...], schema: Schema) -> Measure:
    """Over the days of that period which the data covers."""
    extent = schema.database.extent(day.table)
    if extent is None or not isinstance(measure, Aggregate) or measure.function not in ("sum", "count", "metric"):
        raise Unplannable("an average of what does not add up")
    if measure.function == "metric" and schema.computes(measure.field, "avg"):
        raise Unplannable("an average of an average")
    count = timing.count_of(day.grain, (max(days[0], extent[0]), min(days[1], extent[1])), weekdays)
    return Formula("per", measure, count, day)


def _by_weekdays(plan: Plan, said: Clauses, schema: Schema, per: Field | None) -> Plan:
    """Two days are set against five, so each side is an average for a day."""
    time = timing.time_field(schema, [aggregate.field.table for aggregate in aggregates_in(plan.measures[0])])
    days = plan.periods[0] if plan.periods else schema.database.extent(time.table)
    is_simple = len(plan.measures) == 1 and len(said.whens) == len(plan.periods) <= 1 and not plan.thresholds
    if days is None or not is_simple or (per and per.grain != "day") or any(field.grain for field in plan.fields):
        raise Unplannable("which days are compared?")
    weekday, day = (timing.with_grain(schema, time, grain) for grain in ("weekday", "day"))
    first, second = (
        _over_days(_only(plan.measures[0], Condition(weekday, "in", side)), day, days, side, schema)
        for side in (said.weekdays, said.other_weekdays)
    )
    return replace(plan, measures=tuple(_side_by_side(first, second)))


def _two_periods(said: Clauses, comparison: Comparison, extent: Days | None) -> list[Days]:
    periods = [when.period for when in said.whens]
    until = extent[1] if extent else None
    if len(periods) == 1 and comparison.against != "periods":
        return list(base_of(periods[0], comparison.against, until))
    if len(periods) == 1 and comparison.names_only_the_base:
        return list(base_of(present_after(periods[0]), "previous", until))
    if len(periods) != 2:
        raise Unplannable("which periods are compared?")
    first, second = ((period.start, period.end) for period in periods)
    if first == second:
        raise Unplannable("a period is compared with itself")
    # 今年国庆和去年比, "March against last year": a whole year stands for the same days in it.
    is_last_year = second == containing(first[0], "year", -1) and first != containing(first[0], "year")
    is_year_before = second == earlier_period(periods[0], "year")[1]
    if is_last_year or is_year_before:
        return list(earlier_period(periods[0], "year", until))
    if second == earlier_period(periods[0], "previous")[1]:
        # Half of this month is compared with half of the last.
        return list(earlier_period(periods[0], "previous", until))
    is_from_to = "than" not in said.words and first < second
    return [second, first] if is_from_to else [first, second]


def change_meant(plan: Plan, said: Clauses) -> Measure:
    """ "Grew most" is by amount, and 增幅最大 by rate."""
    return plan.measures[3 if "rate" in said.words else 2]


def _by_period(plan: Plan, said: Clauses) -> Plan:
    """1月和2月的销售额 is two figures, unless a total is asked for."""
    spans = [c for c in plan.conditions if c.test == "within" and len(c.values) > 1]
    is_summed = "or" in said.words or ("total" in said.words and "apart" not in said.words)
    if (
        len(spans) != 1
        or (is_summed and not said.ranking)
        or (said.ranking and plan.fields)
        or any(f.grain for f in plan.fields)
    ):
        return plan
    if len(plan.periods) != len(spans[0].values) or plan.thresholds:
        raise Unplannable("each period, or all of them?")
    ordered = sorted(plan.periods)
    if any(first[1] >= second[0] for first, second in pairwise(ordered)):
        raise Unplannable("the periods overlap")
    return replace(plan, fields=(*plan.fields, replace(spans[0].field, buckets=plan.periods)))
