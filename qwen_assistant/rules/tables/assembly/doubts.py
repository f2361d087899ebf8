"""Why a plan that accounts for every word may still not be what was asked."""

from collections.abc import Iterator

from qwen_assistant.rules.tables.assembly.scope import Scope, is_a_count
from qwen_assistant.rules.tables.plan import Aggregate, Field, Formula, Plan, Unplannable, aggregates_in
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, hints_in


def refuse(doubts: Iterator[str]) -> None:
    for doubt in doubts:
        raise Unplannable(doubt)


def doubts_of_summary(scope: Scope, plan: Plan) -> Iterator[str]:
    said = scope.said
    aggregates = [aggregate for measure in plan.measures for aggregate in aggregates_in(measure)]
    functions = {aggregate.function for aggregate in aggregates}
    if plan.thresholds and not plan.fields:
        yield "a threshold on which groups?"
    # "The highest price and its maker" asks for a row, not for each maker's highest price.
    is_each = said.groups or said.ranking or said.thresholds or "for each" in scope.words
    if functions & {"min", "max"} and plan.fields and not is_each and not said.side_by_side:
        yield "whether the extreme is of each or of all"
    yield from _doubts_of_counts(scope, plan, aggregates)
    if "sell" in scope.words and all(has_cue([a.field.table, a.field.column], "bought") for a in aggregates):
        yield "what was bought is not what was sold"
    if "sell" in scope.words and _is_sold_elsewhere(scope, aggregates):
        yield "what was sold is in another table"
    is_of_one = any(scope.schema.is_entity(table) for table in said.loose) and not said.conditions
    is_of_one &= not (said.is_chinese and "which" in scope.words)
    if is_of_one and scope.subject == Field(grain="day") and all(field.grain for field in plan.fields):
        yield "whether it is one shop's day, or the day of them all"
    if "by price" in scope.words and "sum" in functions and not said.per:
        yield "a total is not a price"
    formulas = (m for m in plan.measures if isinstance(m, Formula) and m.operation in ("sum", "difference"))
    if said.thresholds and any(isinstance(f.left, Aggregate) and not f.left.only for f in formulas):
        yield "whether the threshold is on a part or on the whole"
    if said.is_chinese:
        yield from _doubts_of_chinese_groups(scope, plan)
    if "when" in scope.words:
        yield "by day or by month?"


def _is_sold_elsewhere(scope: Scope, aggregates: list[Aggregate]) -> bool:
    schema = scope.schema
    selling = [log for log in schema.logs if any(hint == "#sold" for hint, *_ in hints_in(log, schema.tables[log]))]
    return bool(selling) and all(schema.distance(a.field.table, log) is None for a in aggregates for log in selling)


def _doubts_of_chinese_groups(scope: Scope, plan: Plan) -> Iterator[str]:
    said, schema, words = scope.said, scope.schema, scope.words
    is_picked = said.ranking or said.orderings or plan.thresholds or plan.conditions or plan.related or said.comparison
    if "which" in words and not (is_picked or said.groups or "how many" in words or len(plan.measures) > 1):
        yield "which of them are meant"
    is_extreme = any(a.function in ("min", "max") for measure in plan.measures for a in aggregates_in(measure))
    if words >= {"which", "kinds"} and is_extreme and not plan.fields:
        yield "which kind of what"
    # 单班最高 is one shift, not one kind of shift.
    kinds = [f for f in plan.fields if schema.is_log(f.table) and schema.entry(f).is_text and not schema.target_of(f)]
    if kinds and said.ranking and not said.ranking.is_most and words & {"event word", "single"}:
        yield "whether it asks for one record's figure"
    is_derived = said.per or said.comparison or said.wants_share
    if "apart" in words and not plan.fields and len(plan.measures) == 1 and not is_derived:
        yield "each what?"
    # 损耗 is part of one stored reason, but 损耗分原因 is about them all.
    fixed = {c.field for c in said.conditions if c.test == "in" and len(c.values) == 1 and not c.negated}
    if fixed.intersection(said.groups, kinds) and not words & {"only", "follow"}:
        yield "a grouping that leaves one group"


def _doubts_of_counts(scope: Scope, plan: Plan, aggregates: list[Aggregate]) -> Iterator[str]:
    said, schema = scope.said, scope.schema
    # 不同的车 are not the visits that the log holds.
    counts_a_log = said.is_chinese and any(a.function == "count" and schema.is_log(a.field.table) for a in aggregates)
    has_things = any(is_a_count(a) and (a.field.column or a.field.table in said.named) for a in scope.aggregates)
    if "distinct" in scope.words and not plan.fields and (counts_a_log or not has_things):
        yield "distinct what?"
    named = (c.field for c in said.conditions if c.test == "in" and schema.identifies(c.field) and not c.negated)
    counted = (field for field in named if plan.measures == (Aggregate("count", Field(field.table)),))
    if any(schema.database.is_unique(field.table, field.column) for field in counted):
        yield "it would only count the names in the question"
    identified = {field.table for field in (*plan.fields, *plan.keys) if schema.identifies(field)}
    if any(a.function == "distinct" and a.field.table in identified for a in aggregates):
        yield "each row has only one such value"
    if any(a.field.is_rows and a.field.table in identified for a in aggregates) and (plan.keys or plan.counts_groups):
        yield "a count of each one itself"


def doubts_of_listing(scope: Scope, table: str, asked: list[Field], shown: list[Field]) -> Iterator[str]:
    said, schema = scope.said, scope.schema
    fixed = {c.field for c in said.conditions if c.test == "in" and not c.negated}
    is_asked_which = said.is_choice and len(said.conditions) > 1
    if fixed & set(shown) and all(f in fixed or schema.identifies(f) for f in shown) and not is_asked_which:
        yield "it would only repeat the question"
    yield from _doubts_of_rows(scope, table, asked)
    is_of_text = bool(shown) and all(
        f.column and schema.entry(f).is_text and has_cue([f.column], "money") for f in shown
    )
    if "total" in scope.words and is_of_text:
        yield "what is stored as text cannot be added up"
    is_other_time = any(
        (schema.entry(f).is_date or schema.is_year(f)) and f.column != said.time.column for f in asked if said.time
    )
    if is_other_time and not said.whens:
        yield "which date is asked for"
    is_one = said.ranking or any(schema.identifies(field) for field in fixed) or asked
    if "how many" in scope.words and not said.is_chinese and not is_one:
        yield "whether the figures add up"


def _doubts_of_rows(scope: Scope, table: str, asked: list[Field]) -> Iterator[str]:
    said, schema = scope.said, scope.schema
    if Field(table) in asked and schema.has_twin_links(table) and not schema.label(table) and not schema.is_log(table):
        yield f"which end of {table} is meant"
    is_of_owners = bool(asked) and all(field.table != table or schema.target_of(field) for field in asked)
    has_pair = any(field.table == table for field in said.side_by_side)
    if has_pair and (is_of_owners or not schema.is_entity(table)) and not said.is_chinese:
        yield "whether both are wanted, or either"
    names_one = any(
        schema.identifies(c.field) and len(c.values) == 1 for c in said.conditions if c.field.table == table
    )
    if (said.orderings or said.ranking) and names_one:
        yield "one row needs no sorting"
    is_of_days = Field(table) in asked and schema.is_log(table) and not schema.holds_events(table)
    if is_of_days and (said.groups or (said.is_chinese and not scope.words & {"rows", "row word", "details"})):
        yield f"a row of {table} is not one thing"
    is_of_kinds = not any(schema.identifies(field) for field in asked if field.table == table)
    lacks = "lacking" in scope.words and any(c.negated and c.field.table == table for c in said.conditions)
    if lacks and is_of_kinds and table in said.loose:
        # "Zones with no indoor enclosure" are not the zones of the outdoor ones.
        yield "whether none of them may match, or just some"
    if Field(table) in asked and schema.is_log(table) and said.groups and "how many" in scope.words:
        yield "a count for each group, or its records"
    is_one_record = said.ranking is not None and scope.subject is not None and scope.subject.is_rows
    if (
        "who" in scope.words
        and not is_one_record
        and any(field.is_rows and schema.is_log(field.table) for field in asked)
    ):
        yield "who?"
