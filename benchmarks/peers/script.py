"""What the scripted model says to each request: always the right thing, at the first try."""

import json
from dataclasses import dataclass
from typing import Any

PEER_TOOL = "run_sql"
_OUR_PROMPTS = {"You read questions": "call", "Answer in ": "reply"}


@dataclass(frozen=True)
class Line:
    question: str
    purpose: str
    # The reply, or the arguments if there is a tool.
    text: str
    tool: str | None = None


class Script:
    def __init__(self) -> None:
        self._known: dict[str, tuple[str, str]] = {}

    def learn(self, question: str, sql: str, reply: str) -> None:
        self._known[question] = sql, reply

    def line_for(self, request: dict[str, Any]) -> Line:
        """Raises LookupError for a repair, a judge or a second draft, which a right reply should never bring about."""
        messages = request["messages"]
        asked = next(message["content"] for message in reversed(messages) if message["role"] == "user")
        question = asked.rpartition("Question: ")[2].strip()
        sql, reply = self._known[question]
        purpose = _purpose(request)
        if purpose == "reply":
            return Line(question, purpose, reply)
        tool, more = (PEER_TOOL, {}) if _is_a_peers(request) else ("sql_tool", {"question": question})
        return Line(question, purpose, json.dumps(more | {"sql": sql}, ensure_ascii=False), tool)


def _is_a_peers(request: dict[str, Any]) -> bool:
    return any(tool["function"]["name"] == PEER_TOOL for tool in request.get("tools", ()))


def _purpose(request: dict[str, Any]) -> str:
    messages = request["messages"]
    if _is_a_peers(request):
        return "reply" if messages[-1]["role"] == "tool" else "call"
    for opening, purpose in _OUR_PROMPTS.items():
        if messages[0]["content"].startswith(opening):
            return purpose
    raise LookupError(messages[0]["content"][:80])
