"""Questions that are answered with sums, counts and averages."""

from dataclasses import replace

from qwen_assistant.rules.tables.assembly import figures
from qwen_assistant.rules.tables.assembly.doubts import doubts_of_summary, refuse
from qwen_assistant.rules.tables.assembly.grouping import grouping, ordered
from qwen_assistant.rules.tables.assembly.scope import Scope, field_of, is_a_count, on_each_row
from qwen_assistant.rules.tables.assembly.whole_periods import among_whole_periods
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    Condition,
    Field,
    Formula,
    Measure,
    NeedsMeasure,
    Plan,
    Threshold,
    Unplannable,
    aggregates_in,
)
from qwen_assistant.sql.catalog.vocabulary.aliases import amount_named_by, has_cue


def summary(scope: Scope) -> Plan:
    said = scope.said
    by_row = [threshold for threshold in said.thresholds if _is_on_rows(scope, threshold)]
    thresholds = [replace(t, measure=_settled(scope, t.measure)) for t in said.thresholds if t not in by_row]
    extreme = _extreme(scope)
    ranking = None if extreme else said.ranking
    nouns, measures = _nouns_and_measures(scope, scope.subject if extreme else None)
    ranked = _settled(scope, ranking.key) if ranking and isinstance(ranking.key, Aggregate) else None
    keys = [o.key for o in said.orderings if isinstance(o.key, Aggregate) and o.key.field not in nouns]
    sorted_by = [_settled(scope, key) for key in keys]
    counted = _counted_groups(scope, measures) if thresholds and not nouns else []
    asked = [*([] if counted else measures), *filter(None, [ranked]), *sorted_by, *(t.measure for t in thresholds)]
    plan = Plan(
        measures=tuple(dict.fromkeys(asked)) or (_unsaid_measure(scope),),
        thresholds=tuple(thresholds),
        counts_groups=bool(counted),
        expected_rows=said.expected_rows,
    )
    conditions = [*map(on_each_row, by_row), *extreme]
    plan = _over_its_rows(scope, plan, counted or nouns, conditions, is_picked=bool(thresholds or ranking))
    plan = among_whole_periods(ordered(scope, plan, ranking, ranked, sorted_by), scope.schema)
    return figures.in_asked_unit(plan, said, scope.schema)


def _nouns_and_measures(scope: Scope, picked: Field | None) -> tuple[list[Field], list[Measure]]:
    """What to group by, and what to work out. `picked` is a noun that a superlative has made a condition of."""
    said = scope.said
    labels = [measure for measure in said.measures if _is_a_label(scope, measure)]
    tested = {condition.field for condition in said.conditions}
    nouns = [noun for noun in scope.nouns if noun != picked]
    nouns += [a.field for measure in labels for a in aggregates_in(measure) if a.field not in (*tested, *nouns)]
    return nouns, [_settled(scope, measure) for measure in said.measures if measure not in labels]


def _counted_groups(scope: Scope, measures: list[Measure]) -> list[Field]:
    """The shops of "How many shops sold over a million?" """
    is_one_count = len(measures) == 1 and is_a_count(measures[0])
    fields = [aggregate.field for aggregate in aggregates_in(measures[0])] if is_one_count else []
    if any(scope.schema.is_log(field.table) and field.is_rows for field in fields):
        raise Unplannable("a threshold on single records")
    return fields


def _over_its_rows(scope: Scope, plan: Plan, nouns: list[Field], more: list[Condition], is_picked: bool) -> Plan:
    """With its conditions and groups, and with the shares, changes and averages that depend on them."""
    said = scope.said
    sources = list(dict.fromkeys(a.field.table for measure in plan.measures for a in aggregates_in(measure)))
    kept = scope.restrictions([*sources, *_divisor_logs(scope, sources)], more)
    fields, keys = grouping(scope, nouns, sources, is_picked)
    plan = replace(
        plan, fields=fields, keys=keys, conditions=kept.conditions, related=kept.related, periods=kept.periods
    )
    refuse(doubts_of_summary(scope, plan))
    return figures.derive(plan, said, scope.schema, scope.placed(said.per, sources) if said.per else None)


def _divisor_logs(scope: Scope, sources: list[str]) -> list[str]:
    """In "revenue per vehicle last month" the period holds for the vehicles too."""
    table = scope.said.per.table if scope.said.per else ""
    is_apart = table and scope.schema.is_log(table) and not any(scope.schema.determines(s, table) for s in sources)
    return [table] if is_apart else []


def _is_a_label(scope: Scope, measure: Measure) -> bool:
    """Beside a count, an age or a grade is something to group by."""
    if not isinstance(measure, Aggregate) or measure.function or scope.said.per:
        return False
    is_alone = not any(aggregate.function for aggregate in scope.aggregates)
    is_averaged = is_alone or (scope.schema.is_log(measure.field.table) and scope.said.groups)
    return scope.schema.entry(measure.field).measure != "sum" and not is_averaged


def _settled(scope: Scope, measure: Measure) -> Measure:
    """With its table and its function."""
    schema = scope.schema
    if isinstance(measure, Formula):
        right = _settled(scope, measure.right) if isinstance(measure.right, Aggregate) else measure.right
        return replace(measure, left=_settled(scope, measure.left), right=right)
    others = [aggregate.field.table for aggregate in scope.aggregates if aggregate.field.table]
    field = measure.field if measure.field.table else scope.placed(measure.field, others or [scope.main_table])
    is_of_days = schema.is_log(field.table) and not schema.holds_events(field.table)
    if measure.function == "count" and is_of_days and scope.said.is_chinese and not scope.words & {"rows", "row word"}:
        raise Unplannable(f"a row of {field.table} is not one event")
    adds_up = schema.entry(field).measure == "sum"
    is_total = "total" in scope.words and len(scope.aggregates) == 1 and not schema.is_log(field.table)
    function = measure.function or ("sum" if adds_up or is_total else "")
    if (
        not function
        and schema.is_log(field.table)
        and schema.entry(field).measure
        and has_cue([field.column], "averaged")
    ):
        # 各店评分: one figure for each is wanted, and scores do not add up.
        function, scope.is_debatable = "avg", True
    is_price = schema.entry(field).measure == "value" and has_cue([field.column], "price")
    if not function or (function == "sum" and is_price):
        raise Unplannable(f"{field.column} does not add up")
    # An average of daily takings may be by row, by day or by shop.
    is_by_what = function in ("avg", "median", "min", "max") and schema.is_log(field.table) and adds_up
    scope.is_debatable |= is_by_what and "single" not in scope.words
    return Aggregate(function, field)


def _is_on_rows(scope: Scope, threshold: Threshold) -> bool:
    """Whether "over 1,000" is said of each record, or of a total."""
    measure = threshold.measure
    if not isinstance(measure, Aggregate) or measure.function:
        return False
    table = measure.field.table
    counted = [aggregate.field for aggregate in scope.aggregates if is_a_count(aggregate)]
    is_of_records = any(field in (Field(), Field(table)) for field in (*counted, *scope.nouns))
    if "single" in scope.words or is_of_records or table in scope.said.loose or scope.schema.is_entity(table):
        return True
    scope.is_debatable = True
    return not (scope.nouns or counted)


def _extreme(scope: Scope) -> list[Condition]:
    """In "the sales of the largest shop" the superlative is a condition."""
    ranking, subject, schema = scope.said.ranking, scope.subject, scope.schema
    key = ranking.key if ranking else None
    if ranking is None or key is None or (isinstance(key, Aggregate) and key.function):
        return []
    field = field_of(key)
    is_own = subject is not None and subject.table == field.table and schema.identifies(subject)
    is_own = is_own and not (ranking.is_most and schema.is_log(field.table))
    if not is_own and (schema.entry(field).measure == "sum" or (schema.is_log(field.table) and key != field)):
        return []
    is_narrowed = scope.said.groups or any(c.field.table == field.table for c in scope.said.conditions)
    is_in_a_formula = any(
        a.field == field for m in scope.said.measures if isinstance(m, Formula) for a in aggregates_in(m)
    )
    if (
        not is_own
        or is_in_a_formula
        or ranking.count
        or is_narrowed
        or scope.said.thresholds
        or (scope.said.whens and schema.time_of(field.table))
    ):
        raise Unplannable("a ranking of rows beside a total")
    return [Condition(field, "highest" if ranking.descending else "lowest")]


def _unsaid_measure(scope: Scope) -> Measure:
    """Records that are named are counted, and the only amount there is goes without saying."""
    said, schema = scope.said, scope.schema
    records = _named_records(scope)
    scope.is_debatable = True
    if not records and (tally := _compared_tally(scope)):
        return tally
    amounts = [a for a in schema.amounts_for(scope.tables) if schema.entry(a).measure or not schema.computes(a, "avg")]
    if not records and len(amounts) == 1 and schema.is_log(amounts[0].table):
        return _settled(scope, Aggregate("" if schema.entry(amounts[0]).measure else "metric", amounts[0]))
    is_by_size = said.ranking is not None and not (said.ranking.is_most or said.comparison or said.wants_share)
    if len(set(records)) != 1 or is_by_size or (schema.is_log(records[0]) and not schema.holds_events(records[0])):
        raise NeedsMeasure(scope.tables)
    if amount := amount_named_by(records[0], schema.tables[records[0]]):
        return Aggregate("sum", Field(records[0], amount))
    return Aggregate("count", Field(records[0]))


def _named_records(scope: Scope) -> list[str]:
    said, schema, subject = scope.said, scope.schema, scope.subject
    records = [table for table in said.loose if not any(noun == Field(table) for noun in scope.nouns)]
    records += [noun.table for noun in said.outputs if noun.is_rows and noun.table and schema.is_log(noun.table)]
    records += [said.time.table] if said.time else []
    if not records and said.ranking and said.ranking.is_most and subject and subject.is_rows:
        # "Which owner has the most dogs?"
        below = [c.field.table for c in said.conditions if not schema.determines(subject.table, c.field.table)]
        records = [table for table in below if not schema.is_log(table)]
    return records or ([scope.main_table] if Field() in scope.nouns else [])


def _compared_tally(scope: Scope) -> Aggregate | None:
    """ "Cash vs card" compares records, and "are hats growing?" pieces."""
    said = scope.said
    logs = scope.schema.logs_below(scope.tables)
    tally = scope.schema.tally_of(logs[0]) if len(logs) == 1 and not said.ranking else None
    if tally and tally.function == "count":
        is_of_kinds = said.side_by_side and said.side_by_side[0].table == tally.field.table
        return tally if is_of_kinds and "against" in scope.words else None
    return tally if said.comparison and said.conditions and not said.is_chinese else None
