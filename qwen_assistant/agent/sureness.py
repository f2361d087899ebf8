"""Whether a small model's query is sure enough to show its figures. If not, its reading is offered instead."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.agent.tool_assistant import ToolAssistant
from qwen_assistant.answer import TableEvidence, TraceStep
from qwen_assistant.sql.generation.agreement import Agreement
from qwen_assistant.sql.review.periods import date_filters
from qwen_assistant.tools.calls import Result
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.sql_tool import SqlTool

# Of the whole query. docs/benchmarks.md says how it was chosen.
LEAST_LOG_PROBABILITY = -1.5
_SECOND_TEMPERATURE = 0.8


def shown_if_sure(result: Result, assistant: ToolAssistant, context: Context) -> Result:
    table = result.evidence
    if not isinstance(table, TableEvidence):
        return result
    signs = {
        "log_probability": _log_probability(assistant.picks[-1].tokens),
        "tokens": [[t, round(p, 3)] for t, p in assistant.picks[-1].tokens],
        "doubts": [*(finding.key for finding in result.findings), *_mismatches(table.sql, context)],
        "steps": len(assistant.picks),
        "agrees": _agrees(table, assistant, context),
    }
    trace = [*table.trace, TraceStep("sureness", signs)]
    return replace(result, evidence=replace(table, trace=trace, is_uncertain=True))


def _log_probability(tokens: list[tuple[str, float]]) -> float | None:
    """Of the query, without the JSON around it. None if the server gives no probabilities."""
    first = next((n for n, (text, _) in enumerate(tokens) if text.strip('" ').upper() in ("SELECT", "WITH")), 0)
    return round(sum(chance for text, chance in tokens[first:] if "}" not in text), 2) if tokens else None


def _mismatches(sql: str, context: Context) -> Iterator[str]:
    """What the question names and the query leaves out, or the other way round."""
    tables, hints = context.project.tables, context.hints
    query = tables.database.parse(sql)
    literals = {literal.name for literal in query.find_all(exp.Literal)}
    used = {name.written for name in hints.names if name.value in literals}
    yield from (f"leaves out {name.written}" for name in hints.names if name.is_sure and name.written not in used)
    columns = {column.name for column in query.find_all(exp.Column)}
    for term in tables.read(context.question).terms:
        if all(m.column and not m.cost for m in term.meanings[:1]) and not any(
            m.column in columns or not m.column for m in term.meanings
        ):
            yield f"column {term.text}"
    earlier = " ".join(entry["sql"] for turn in context.earlier for entry in turn.queries)
    filters = date_filters(query, tables.database)
    dates = {id(literal) for found in filters for test in found.tests for literal in test.find_all(exp.Literal)}
    known = {name.value for name in hints.names}
    for literal in query.find_all(exp.Literal):
        if literal.find_ancestor(exp.Where, exp.Having) and literal.name not in earlier:
            if id(literal) in dates:
                is_asked = bool(hints.periods)
            else:
                is_asked = literal.name in known or literal.name.strip("%") in context.question
                is_asked |= literal.is_number and Decimal(literal.name) in hints.numbers
            yield from [f"adds {literal.name}"] * (not is_asked)


def _agrees(table: TableEvidence, assistant: ToolAssistant, context: Context) -> bool:
    calls = assistant.offer.pick(assistant.prompt, table.tool, temperature=_SECOND_TEMPERATURE).calls
    other = SqlTool().run(calls[0], context) if calls else None
    database = context.project.require_database()
    return bool(
        other and isinstance(other.evidence, TableEvidence) and Agreement(database).holds(table, other.evidence)
    )
