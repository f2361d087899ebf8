"""Fills the gaps in a question's clauses: whose rows, which date, whether to add up, and by what."""

from collections.abc import Iterator

from qwen_assistant.rules.tables.assembly.listing import listing, lists_rows
from qwen_assistant.rules.tables.assembly.scope import QuestionScope
from qwen_assistant.rules.tables.assembly.summary import summary
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.plan import QueryPlan, Unplannable, aggregates_in
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue


def assemble(clauses: QuestionClauses, schema: PlannerSchema) -> QueryPlan:
    """Turns parsed clauses into a complete plan. Raises Unplannable."""
    scope = QuestionScope(clauses, schema)
    plan = listing(scope) if lists_rows(scope) else summary(scope)
    for doubt in _doubts(scope, plan):
        raise Unplannable(doubt)
    return plan


def _doubts(scope: QuestionScope, plan: QueryPlan) -> Iterator[str]:
    """Why a plan that accounts for every word may still not be what was asked."""
    said, schema, words = scope.said, scope.schema, scope.words
    aggregates = [aggregate for measure in plan.measures for aggregate in aggregates_in(measure)]
    has_count = any(aggregate.function in ("count", "distinct") for aggregate in aggregates)
    amounts = [a.field for a in scope.aggregates if a.function not in ("count", "distinct")]
    amounts = amounts or [aggregate.field for aggregate in aggregates if aggregate.function == "sum"]
    # 电话是多少 asks what it is.
    is_a_lookup = said.is_chinese and any(field.column for field in said.outputs) and "choice" not in words
    if "counts" in words and not has_count and all(map(schema.is_money, amounts)):
        yield "how many is not answered with money or a list"
    if "counts" in words and plan.thresholds and not said.measures:
        yield "how many is not answered with the groups that pass a threshold"
    if "counts" in words and not (plan.measures or plan.limit or said.groups or scope.named_rows or "apart" in words):
        yield "how many is not answered with a list"
    is_given = amounts or ((has_count or is_a_lookup) and "how much" not in words)
    if (words & {"how many", "what is"} or ("total" in words and "choice" not in words)) and not is_given:
        yield "how much is not answered with a list or a count"
    is_one_row = scope.named_rows or plan.limit or said.groups or "apart" in words
    if "total" in words and amounts and not (plan.measures or is_one_row or "choice" in words):
        yield "a total is not answered with a list"
    if "which of them" in words:
        yield "which of what?"
    if "relation" in words and any(map(schema.holds_amounts, scope.tables)):
        yield "the verb may say which rows or which amount is meant"
    logs = [table for table in scope.tables if schema.is_log(table)]
    if "sell" in words and all(has_cue([log], "bought") or has_cue([log], "not revenue") for log in logs):
        yield "nothing is said of what was sold"
    if "running" in words and any(field.grain for field in plan.fields) and not plan.limit:
        yield "a running total"
    if plan.limit and any(scope.settles_the_subject(c) and len(c.values) <= plan.limit for c in said.conditions):
        yield "a ranking of those that are named"
