"""The audit records of a call: one for each query that it ran or was refused, or else one with no SQL."""

import json
from typing import Any

from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS
from qwen_assistant.project.project import Project
from qwen_assistant.project.turn_keeper import TurnKeeper
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.store.owner import Owner
from qwen_assistant.store.store import Store
from qwen_assistant.work import QueryOutcome, Work

# A client on standard input has no name that could be checked.
MCP_USER = "mcp"


def audit_call(project: Project, name: str, arguments: dict[str, Any], work: Work, outcome: QueryOutcome) -> None:
    """`name` and `arguments` are as the client sent them, valid or not."""
    if not work.queries:
        sql = str(arguments.get("query", "")) if name == "sql" else ""
        work.queries[sql[:MAX_SQL_CHARACTERS]] = outcome
    keeper = TurnKeeper(project.storage, Owner(MCP_USER, project.role))
    keeper.audit(_purpose(name, arguments)[:MAX_QUESTION_CHARACTERS], work)
    keeper.attempt(Store.tidy)


def _purpose(name: str, arguments: dict[str, Any]) -> str:
    """What stands in the place of a question."""
    if name == "ask" and isinstance(question := arguments.get("question"), str):
        return question
    return name if name == "sql" or not arguments else f"{name} {json.dumps(arguments, ensure_ascii=False)}"
