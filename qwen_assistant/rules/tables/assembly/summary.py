"""Questions that are answered with sums, counts and averages."""

import re
from dataclasses import replace

from qwen_assistant.rules.tables.assembly import figures, timing
from qwen_assistant.rules.tables.assembly.scope import QuestionScope
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    GroupThreshold,
    NeedsMeasure,
    PlanField,
    QueryPlan,
    SortKey,
    Unplannable,
)
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_RANGE = re.compile(r"[到至~～—–]|\bto\b")
# The finest first.
_UNITS_OF_A_RANGE = {"day": "[日号]|周[一二三四五六]", "month": "月", "quarter": r"季|q\d", "year": "年"}


def summary(scope: QuestionScope) -> QueryPlan:
    said, schema = scope.said, scope.schema
    by_row = [threshold for threshold in said.thresholds if _is_on_rows(scope, threshold)]
    thresholds = [replace(t, measure=_settled(scope, t.measure)) for t in said.thresholds if t not in by_row]
    order = said.ranking or said.sort
    keys = [_settled(scope, order.key)] if order and isinstance(order.key, Aggregate) else []
    measures = [*(_settled(scope, measure) for measure in said.measures), *keys, *(t.measure for t in thresholds)]
    measures = list(dict.fromkeys(measures or [_unsaid_measure(scope)]))
    sources = [measure.field.table for measure in measures]
    # In "revenue per vehicle last month" the period holds for the vehicles too.
    sources = list(dict.fromkeys([*sources, *([said.per.table] if said.per and said.per.column else [])]))
    plan = QueryPlan(measures=tuple(measures), thresholds=tuple(thresholds))
    plan = _grouped(scope, scope.restricted(plan, sources, [t.on_each_row for t in by_row]), measures)
    plan = figures.derive(plan, measures, said, schema, scope.placed(said.per, sources[0]) if said.per else None)
    if order and (not plan.fields or said.comparison or isinstance(order.key, PlanField) or "by date" in scope.words):
        raise Unplannable("a ranking of what?")
    # A share or an average per day stands in for the measure that it is made from.
    usual = plan.measures[-1] if said.wants_share or said.per else next(iter(keys), plan.measures[0])
    is_series = not order and any(field.grain or schema.entry(field).is_date for field in plan.fields)
    sorts = (
        [SortKey(f, False) for f in plan.fields] if is_series else [SortKey(usual, order.descending if order else True)]
    )
    return timing.among_whole_periods(scope.cut(replace(plan, order=tuple(sorts) if plan.fields else ())), schema)


def _settled(scope: QuestionScope, measure: Aggregate) -> Aggregate:
    """The measure with its table and its aggregate function filled in."""
    schema, field = scope.schema, measure.field if measure.field.table else scope.placed(measure.field)
    entry, is_log = schema.entry(field), schema.is_log(field.table)
    function = measure.function or ("avg" if entry.ratio else "sum" * (entry.measure == "sum"))
    if function == "count" and "rows" not in scope.words and (order_id := schema.order_id_of(field.table)):
        return Aggregate("distinct", order_id)
    if function == "avg" and entry.ratio:
        return Aggregate(function, field)
    if function == "count" and is_log and not schema.holds_events(field.table) and "rows" not in scope.words:
        raise Unplannable(f"a row of {field.table} is not one event")
    if not function or (function == "sum" and entry.measure == "value" and has_cue([field.column], "averaged")):
        raise Unplannable(f"{field.column} does not add up")
    is_a_mean = function in ("avg", "median")
    is_by_record = is_a_mean and (len(schema.key(field.table)) == 1 or timing.has_a_row_a_day(schema, field.table))
    is_by_record |= "single" in scope.words
    if function in ("avg", "median", "min", "max") and entry.measure == "sum" and is_log and not is_by_record:
        raise Unplannable(f"the {function} of a record, a day or a group?")
    return Aggregate(function, field)


def _is_on_rows(scope: QuestionScope, threshold: GroupThreshold) -> bool:
    """Whether "over 1,000" is said of each record, or of a group's total."""
    if threshold.measure.function:
        return False
    table = threshold.measure.field.table
    counted = [aggregate.field for aggregate in scope.aggregates if aggregate.function == "count"]
    is_of_records = any(field in (PlanField(), PlanField(table)) for field in (*counted, *scope.nouns))
    return is_of_records or "single" in scope.words or scope.schema.is_entity(table)


def _unsaid_measure(scope: QuestionScope) -> Aggregate:
    """ "How many are closed?" counts the rows that have that state."""
    said, (table, *others) = scope.said, scope.tables
    # Money in, where one column holds both that and money out.
    sides = {condition.field.column for condition in said.conditions if condition.test == "in"}
    columns = scope.schema.tables[table].columns
    amounts = [
        PlanField(table, c) for c in columns if sides & set(columns[c].apart_by or []) and columns[c].measure == "sum"
    ]
    if (
        len(amounts) == 1
        and not (others or said.outputs or "counts" in scope.words)
        and scope.words & {"how many", "how much"}
    ):
        return _settled(scope, Aggregate("sum", amounts[0]))
    is_of_kinds = scope.schema.is_entity(table) or any(map(scope.schema.is_a_state, said.conditions))
    if "counts" in scope.words and is_of_kinds and not (others or said.outputs or "sell" in scope.words):
        return _settled(scope, Aggregate("count", PlanField(table)))
    raise NeedsMeasure(scope.tables) if said.parts - {"name", "period"} else Unplannable("nothing is asked for")


def _nouns(scope: QuestionScope) -> list[PlanField]:
    """What to group by. 北京和上海的 are two figures unless a total is asked for, and 一到四季度分别 is by quarter."""
    said, words, nouns = scope.said, scope.words, list(scope.nouns)
    is_each = "apart" in words and not (said.groups or said.side_by_side)
    is_picked = said.ranking or said.sort or said.thresholds or is_each
    if not is_picked and any(PlanField(noun.table) not in said.groups for noun in said.outputs):
        raise Unplannable("a figure for each, or for them all?")
    is_summed = "total" in words and not words & {"apart", "against"}
    if said.side_by_side and not (is_summed or said.comparison == "values" or said.part or said.ranking):
        nouns.append(said.side_by_side)
    if "apart" in words and not (nouns or said.measures[1:] or said.comparison):
        text = said.periods[0].text.lower() if said.periods else ""
        grain = next((grain for grain, unit in _UNITS_OF_A_RANGE.items() if re.search(unit, text)), None)
        if not (grain and _RANGE.search(text)):
            raise Unplannable("each what?")
        nouns.append(PlanField(grain=grain))
    return nouns


def _grouped(scope: QuestionScope, plan: QueryPlan, measures: list[Aggregate]) -> QueryPlan:
    """Adds the GROUP BY: the columns to show, and the keys that keep two things of one name apart."""
    schema = scope.schema
    nouns = [scope.placed(noun, measures[0].field.table) for noun in _nouns(scope)]
    things = [noun.table for noun in nouns if schema.identifies(noun)]
    for measure in measures:
        is_single = measure.field.table in (*things, *scope.named_rows)
        if is_single and (measure.function != "sum" or schema.is_log(measure.field.table)):
            raise Unplannable("a figure for each single row")
    subject, *columns = scope.said.outputs or [PlanField()]
    if any(not (schema.identifies(subject) and schema.determines(subject.table, c.table)) for c in columns):
        raise Unplannable("a column differs within a group")
    if plan.thresholds and (not nouns or any(m.function in ("count", "distinct") for m in scope.said.measures)):
        raise Unplannable("a threshold on which groups?")
    fields = [column for noun in nouns for column in scope.names_of(noun)]
    said = scope.said
    if not (said.ranking or said.sort or said.comparison or said.wants_share or plan.thresholds):
        named = {
            condition.field for condition in plan.conditions if len(condition.values) == 1 and not condition.negated
        }
        fields += [unit for measure in measures for unit in schema.units_of(measure.field) if unit not in named]
    # Two of one name are told apart by their keys.
    twins = [f.table for f in fields if f == schema.label(f.table) and not schema.database.is_unique(f.table, f.column)]
    fields += [key for table in twins if table in things for key in schema.key(table)]
    keys = dict.fromkeys(key for table in things for key in schema.key(table) if key not in fields)
    return replace(plan, fields=tuple(dict.fromkeys(fields)), keys=tuple(keys))
