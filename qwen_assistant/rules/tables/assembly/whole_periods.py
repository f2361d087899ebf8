"""Keeps a week or a month that is cut short from being named as the worst."""

from dataclasses import replace

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.plan import Aggregate, Field, Plan
from qwen_assistant.rules.tables.schema import Schema

_GRAINS = ("week", "month", "quarter", "year")
# A month still counts with two of its days missing, and a week with none.
_WHOLE_ENOUGH = 0.92


def among_whole_periods(plan: Plan, schema: Schema) -> Plan:
    field = next((field for field in plan.fields if field.grain in _GRAINS), None)
    if (
        field is None
        or not _seeks_the_least(plan, field, schema)
        or (extent := schema.database.extent(field.table)) is None
    ):
        return plan
    asked = plan.periods[0] if plan.periods else extent
    start, end = max(asked[0], extent[0]), min(asked[1], extent[1])
    first, last = containing(start, field.grain), containing(end, field.grain)
    ends = (((start, first[1]), first), ((last[0], end), last))
    cut = tuple(part for part, whole in ends if _length(part) < _WHOLE_ENOUGH * _length(whole))
    has_others = start <= end and containing(start, field.grain, len(cut) + 1)[0] <= end
    if not (cut and has_others and schema.is_daily(field.table)):
        return plan
    condition = timing.within(schema, Field(field.table, field.column), [*cut], negated=True)
    return replace(plan, conditions=(*plan.conditions, condition), left_out=cut)


def _seeks_the_least(plan: Plan, field: Field, schema: Schema) -> bool:
    """Of a total, over one stretch of the table's own date."""
    key = plan.order[0].key if plan.limit and not plan.order[0].descending else None
    if not isinstance(key, Aggregate) or schema.time_of(field.table) != Field(field.table, field.column):
        return False
    adds_up = key.function in ("sum", "count", "distinct")
    adds_up |= key.function == "metric" and not schema.computes(key.field, "avg")
    is_of_dates = all(c.test != "within" or set(c.values) <= set(plan.periods) for c in plan.conditions)
    return adds_up and is_of_dates and len(plan.periods) <= 1


def _length(days: Days) -> int:
    return (days[1] - days[0]).days + 1
