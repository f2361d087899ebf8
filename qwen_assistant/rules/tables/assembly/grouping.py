"""The groups of a summary, and their order."""

import re
from dataclasses import replace

from qwen_assistant.rules.tables.assembly import figures
from qwen_assistant.rules.tables.assembly.scope import Scope
from qwen_assistant.rules.tables.grammar.clauses import Ordering, Ranking, When
from qwen_assistant.rules.tables.plan import Aggregate, Field, Measure, Plan, Sort, Unplannable

_MAX_DAYS_IN_A_TREND = 62
_RANGE = re.compile(r"[到至~～—–]|\d-q?\d+[月季日号]|q\d-|\bto\b")
# The finest first.
_UNITS_OF_A_RANGE = {"day": "[日号]|周[一二三四五六]", "month": "月", "quarter": r"季|q\d", "year": "年"}


def grouping(
    scope: Scope, nouns: list[Field], sources: list[str], is_picked: bool
) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """The columns to show, and the keys that keep two things of one name apart."""
    said, schema = scope.said, scope.schema
    # The records themselves are what is counted.
    nouns = [
        noun
        for noun in nouns
        if noun != Field() and not (noun.is_rows and schema.is_log(noun.table) and noun.table in sources)
    ]
    nouns = [scope.placed(noun, sources) for noun in [*nouns, *_implied(scope, nouns)]]
    owners = [noun.table for noun in nouns if schema.identifies(noun)]
    if is_picked:
        # "The cities of the shops with most orders" ranks shops, not cities.
        named = (table for table in said.loose if table not in sources and scope.subject in (None, Field(table)))
        owners += [table for table in named if any(noun.table == table for noun in nouns)]
    leading = [scope.placed(noun, sources) for noun in (*said.groups, *filter(None, [scope.subject]))]
    for noun in (noun for noun in nouns if leading and noun not in (*leading, *said.side_by_side)):
        is_fixed = any(
            schema.determines(owner, noun.table) for owner in owners if any(n.table == owner for n in leading)
        )
        if not is_fixed and (said.ranking or not said.is_choice) and not (noun.grain and "trend" in scope.words):
            raise Unplannable(f"{noun.column or noun.table} differs within a group")
    if any(noun.is_rows and noun.table in sources and not schema.is_entity(noun.table) for noun in nouns):
        raise Unplannable("a total for each single record")
    described = {noun.table for noun in nouns if not noun.is_rows}
    shown = [n for n in nouns if not n.is_rows or n in (*said.outputs, *said.groups) or n.table not in described]
    fields = tuple(dict.fromkeys(column for noun in shown for column in scope.names_of(noun)))
    # Two of one name are told apart by their keys.
    twins = [f.table for f in fields if f == schema.label(f.table) and not schema.database.is_unique(f.table, f.column)]
    fields = tuple(dict.fromkeys([*fields, *(key for table in twins if table in owners for key in schema.key(table))]))
    return fields, tuple(dict.fromkeys(key for owner in owners for key in schema.key(owner) if key not in fields))


def _implied(scope: Scope, nouns: list[Field]) -> list[Field]:
    """A trend is over time, and 北京和上海的 are two figures unless a total is asked for."""
    said, implied = scope.said, []
    if "trend" in scope.words and not any(noun.grain or scope.schema.entry(noun).is_date for noun in nouns):
        days = sum((when.period.end - when.period.start).days + 1 for when in said.whens)
        implied.append(Field(grain="day" if 0 < days <= _MAX_DAYS_IN_A_TREND else "month"))
        scope.is_debatable = True
    if "apart" in scope.words and not (nouns or implied or said.side_by_side or said.measures[1:] or said.comparison):
        implied += _steps_of(said.whens)
    is_summed = "total" in scope.words and not scope.words & {"apart", "against"} and not said.ranking
    is_taken = (said.comparison and said.comparison.against == "values") or (said.ranking and scope.subject)
    if not is_summed and not is_taken and not (said.part and "apart" not in scope.words):
        implied += said.side_by_side
    return implied


def _steps_of(whens: list[When]) -> list[Field]:
    """一到四季度分别 is by quarter."""
    text = whens[0].period.text.lower() if len(whens) == 1 else ""
    grain = next((grain for grain, unit in _UNITS_OF_A_RANGE.items() if re.search(unit, text)), None)
    return [Field(grain=grain)] if grain and _RANGE.search(text) else []


def ordered(
    scope: Scope, plan: Plan, ranking: Ranking | None, ranked: Measure | None, sorted_by: list[Measure]
) -> Plan:
    said, schema = scope.said, scope.schema
    # A share, a change or an average per day stands in for the measure that it is made from.
    derived = plan.measures[-1] if said.wants_share or said.comparison or said.per else None
    if (ranking or said.orderings) and not plan.fields:
        raise Unplannable("a ranking of what?")
    order = []
    if ranking:
        is_fall = said.comparison is not None and said.comparison.direction == "fall"
        key = figures.change_meant(plan, said) if said.comparison else derived or ranked or plan.measures[0]
        order.append(Sort(key, ranking.descending != is_fall))
    usual = derived or next(iter(sorted_by), plan.measures[0])
    order += [_sort(scope, plan, ordering, usual) for ordering in said.orderings if ordering.key or not ranking]
    if not order and not plan.counts_groups:
        is_series = any(f.grain or f.buckets or schema.entry(f).is_date or schema.is_year(f) for f in plan.fields)
        order = [Sort(field, False) for field in plan.fields] if is_series else [Sort(usual, True)] * bool(plan.fields)
    is_partitioned = ranking is not None and scope.subject not in (None, *said.groups)
    groups = [scope.placed(group, scope.tables) for group in said.groups] if is_partitioned else []
    if (
        ranking
        and not is_partitioned
        and (len(said.groups) > 1 or (said.groups and scope.words & {"who", "which"} and not ranking.count))
    ):
        raise Unplannable("the highest within each what?")
    return replace(
        plan,
        order=tuple(order),
        limit=(ranking.count or 1) if ranking else None,
        is_nth=bool(ranking and ranking.is_nth),
        partition=tuple(key for group in groups for key in scope.names_of(group)),
    )


def _sort(scope: Scope, plan: Plan, ordering: Ordering, usual: Measure) -> Sort:
    if ordering.key is None and "alphabetical" in scope.words:
        return Sort(plan.fields[0], bool(ordering.descending))
    key = ordering.key.field if isinstance(ordering.key, Aggregate) and not ordering.key.function else ordering.key
    if isinstance(key, Field):
        field = scope.placed(key, scope.tables)
        if field in (*plan.fields, *plan.keys):
            return Sort(field, bool(ordering.descending))
        if isinstance(ordering.key, Field):
            raise Unplannable("sorted by something that is not shown")
    return Sort(usual, scope.said.is_chinese if ordering.descending is None else ordering.descending)
