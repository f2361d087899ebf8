"""The audit records of a call: one for each query that it ran or was refused, or else one with no SQL."""

import json
from typing import Any

from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS
from qwen_assistant.project.project import Project
from qwen_assistant.project.turn_recorder import TurnRecorder
from qwen_assistant.request_scope import QueryOutcome, RequestScope
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.store import AssistantStore

# A client on standard input has no name that could be checked.
MCP_USER = "mcp"


def audit_call(
    project: Project, name: str, arguments: dict[str, Any], scope: RequestScope, outcome: QueryOutcome
) -> None:
    """`name` and `arguments` are as the client sent them, valid or not."""
    if not scope.queries:
        sql = str(arguments.get("query", "")) if name == "sql" else ""
        scope.queries[sql[:MAX_SQL_CHARACTERS]] = outcome
    keeper = TurnRecorder(project.storage, UserInRole(MCP_USER, project.role))
    keeper.audit(_purpose(name, arguments)[:MAX_QUESTION_CHARACTERS], scope)
    keeper.attempt(AssistantStore.tidy)


def _purpose(name: str, arguments: dict[str, Any]) -> str:
    """What stands in the place of a question."""
    if name == "ask" and isinstance(question := arguments.get("question"), str):
        return question
    return name if name == "sql" or not arguments else f"{name} {json.dumps(arguments, ensure_ascii=False)}"
