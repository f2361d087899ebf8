"""Fills the gaps in a question's clauses: whose rows, which date, whether to add up, and by what."""

from dataclasses import replace

from qwen_assistant.rules.tables.assembly.listing import listing, lists_rows
from qwen_assistant.rules.tables.assembly.scope import Scope, field_of
from qwen_assistant.rules.tables.assembly.summary import summary
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.plan import Aggregate, Field, Plan, Unplannable
from qwen_assistant.rules.tables.schema import Schema


def assemble(clauses: Clauses, schema: Schema) -> Plan:
    """Raises Unplannable."""
    scope = Scope(clauses, schema)
    scope = _as_extreme(scope) or _as_one_average(scope) or scope
    plan = listing(scope) if lists_rows(scope) else summary(scope)
    if "sell" in clauses.words and not any(map(schema.is_log, scope.tables)) and schema.logs:
        raise Unplannable("nothing is said of what was sold")
    if any(schema.entry(field).measure for field in plan.partition):
        raise Unplannable("the most for each amount, or the most per unit of it?")
    return replace(
        plan,
        via=frozenset(scope.tables),
        relating=frozenset(clauses.named if clauses.words & {"with", "that", "link", "not"} else ()),
        is_debatable=plan.is_debatable or scope.is_debatable,
    )


def _as_one_average(scope: Scope) -> Scope | None:
    """各机构平均多少人 is one figure: each has only one number to average."""
    said = scope.said
    is_own = all(a.function == "avg" and [Field(a.field.table)] == said.groups for a in scope.aggregates)
    as_one = replace(said, groups=[], words=said.words - {"apart"})
    return Scope(as_one, scope.schema) if scope.aggregates and is_own and not said.outputs else None


def _as_extreme(scope: Scope) -> Scope | None:
    """最大的一笔是多少 asks for the amount, however many records have it."""
    said, ranking = scope.said, scope.said.ranking
    if (
        ranking is None
        or ranking.subject != Field()
        or (ranking.count or 1) > 1
        or "how many" not in said.words
        or any(f != Field() for f in said.outputs)
    ):
        return None
    key = field_of(ranking.key) if ranking.key else scope.schema.revenue_of([scope.main_table])
    if key is None or not key.column or "which" in said.words:
        return None
    extreme = Aggregate("max" if ranking.descending else "min", key)
    return Scope(
        replace(said, ranking=None, outputs=[], measures=[extreme], words=said.words | {"single"}), scope.schema
    )
