"""The sentence that says how a question was read. The period is left to the reply, which always states it."""

from collections.abc import Iterator

from qwen_assistant.language.messages import join
from qwen_assistant.rules.tables.plan import Aggregate, DerivedMeasure, Measure, PlanField, QueryPlan, is_restricted
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.sql.review.result_names import sum_named


def title_of(plan: QueryPlan, schema: PlannerSchema, wording: PlanWording) -> str:
    if not plan.limit or plan.partition or plan.is_nth:
        return ""
    sort = plan.order[0]
    is_a_date = isinstance(sort.key, PlanField) and schema.entry(sort.key).is_date
    is_a_count = isinstance(sort.key, Aggregate) and sort.key.function in ("count", "distinct")
    ways = ("earliest", "latest") if is_a_date else ("fewest", "most") if is_a_count else ("lowest", "highest")
    return wording.say(f"title_{ways[sort.descending]}", name=wording.key(sort.key))


def explain(plan: QueryPlan, wording: PlanWording) -> str:
    parts = [*_subject(plan, wording), *_restrictions(plan, wording)]
    if plan.limit:
        key = f"read_{'nth' if plan.is_nth else 'top'}_{'highest' if plan.order[0].descending else 'lowest'}"
        within = join(map(wording.field, plan.partition), wording.language)
        cut = wording.say(key, count=plan.limit, name=wording.key(plan.order[0].key))
        parts.append(wording.say("read_within", cut=cut, names=within) if within else cut)
    return wording.say("read_as", reading=wording.say("read_and").join(parts))


def _subject(plan: QueryPlan, wording: PlanWording) -> Iterator[str]:
    if not plan.measures:
        yield wording.say("read_list", table=wording.table(plan.table))
        return
    formulas = [measure for measure in plan.measures if isinstance(measure, DerivedMeasure)]
    whole = [m for m in plan.measures if not any(m in (formula.left, formula.right) for formula in formulas)]
    yield join(dict.fromkeys(_measure(measure, wording) for measure in whole), wording.language)
    if plan.fields:
        yield wording.say("read_groups", names=join(map(wording.field, plan.fields), wording.language))


def _restrictions(plan: QueryPlan, wording: PlanWording) -> Iterator[str]:
    for condition in plan.conditions:
        if condition.test != "within" or not set(condition.values) <= {*plan.periods, *plan.cut_short}:
            yield wording.condition(condition)
    if plan.lacking:
        yield from map(wording.condition, plan.lacked)
        yield wording.say("read_without", table=wording.table(plan.lacking))
    for threshold in plan.thresholds:
        yield wording.bound(_measure(threshold.measure, wording), threshold.test, threshold.values)


def _measure(measure: Measure, wording: PlanWording) -> str:
    name = wording.measure(measure)
    if isinstance(measure, Aggregate):
        if measure.function in ("avg", "median", "min", "max") and not wording.is_a_ratio(measure):
            return wording.say("read_by_row", name=name, table=wording.table(measure.field.table))
        return sum_named(name, wording.language) if measure.function == "sum" else name
    left, right = measure.left, measure.right
    other = wording.measure(right) if isinstance(right, Aggregate | DerivedMeasure) else right
    if measure.operation in ("per", "converted"):
        total = sum_named(wording.measure(left), wording.language)
        return wording.say("read_divided", name=name, total=total, divisor=other)
    if measure.operation == "percent":
        return wording.say("read_percent", part=wording.measure(left), whole=other)
    return wording.say("read_against", first=wording.measure(left), second=other) if is_restricted(left) else name
