"""Whether a small model's query is sure enough to show its figures. If not, its reading is offered instead."""

from dataclasses import replace

from qwen_assistant.agent.tool_assistant import ToolAssistant
from qwen_assistant.answer import TableEvidence, TraceStep
from qwen_assistant.sql.generation.agreement import Agreement
from qwen_assistant.tools.calls import Result
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.sql_tool import SqlTool

LEAST_LOG_PROBABILITY = -1.0
_SECOND_TEMPERATURE = 0.8


def shown_if_sure(result: Result, assistant: ToolAssistant, context: Context) -> Result:
    table = result.evidence
    if not isinstance(table, TableEvidence):
        return result
    tokens = assistant.picks[-1].tokens
    signs = {
        "log_probability": round(sum(p for _, p in tokens), 3) if tokens else None,
        "tokens": [[t, round(p, 3)] for t, p in tokens],
        "doubts": [finding.key for finding in result.findings],
        "steps": len(assistant.picks),
        "agrees": _agrees(table, assistant, context),
    }
    trace = [*table.trace, TraceStep("sureness", signs)]
    return replace(result, evidence=replace(table, trace=trace, is_uncertain=True))


def _agrees(table: TableEvidence, assistant: ToolAssistant, context: Context) -> bool:
    calls = assistant.offer.pick(assistant.prompt, table.tool, temperature=_SECOND_TEMPERATURE).calls
    other = SqlTool().run(calls[0], context) if calls else None
    database = context.project.require_database()
    return bool(
        other and isinstance(other.evidence, TableEvidence) and Agreement(database).holds(table, other.evidence)
    )
