"""Fills the gaps in a question's clauses: whose rows, which date, whether to add up, and by what."""

from dataclasses import replace

from qwen_assistant.sql.planner.assembly.listing import listing, lists_rows
from qwen_assistant.sql.planner.assembly.scope import Scope
from qwen_assistant.sql.planner.assembly.summary import summary
from qwen_assistant.sql.planner.grammar.clauses import Clauses
from qwen_assistant.sql.planner.plan import Plan, Unplannable
from qwen_assistant.sql.planner.schema import Schema


def assemble(clauses: Clauses, schema: Schema) -> Plan:
    """Raises Unplannable."""
    scope = Scope(clauses, schema)
    plan = listing(scope) if lists_rows(scope) else summary(scope)
    if "sell" in clauses.words and not any(map(schema.is_log, scope.tables)) and schema.logs:
        raise Unplannable("nothing is said of what was sold")
    return replace(
        plan,
        via=frozenset(scope.tables),
        relating=frozenset(clauses.named if clauses.words & {"with", "that", "link", "not"} else ()),
        is_debatable=plan.is_debatable or scope.is_debatable,
    )
