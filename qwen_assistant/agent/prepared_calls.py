"""Collects the evidence of a call whose tool and arguments are known already."""

import json
from collections.abc import Iterator
from dataclasses import replace

from qwen_assistant.agent import routing
from qwen_assistant.agent.readers import ToolOrchestrator
from qwen_assistant.answer import PreparedToolCall, TableEvidence
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import McpTool


class PreparedCallOrchestrator(ToolOrchestrator):
    """Runs one stored call, such as a pin or a suggested follow-up, in place of reading a question."""

    def __init__(self, context: QuestionContext, stored: PreparedToolCall) -> None:
        super().__init__(context, "hybrid")
        # An added tool may change something, and must not do so whenever a page opens.
        if stored.tool not in self._tools or isinstance(self._tools[stored.tool], McpTool):
            raise UsageError(f"A stored call cannot run '{one_line(stored.tool, limit=60)}'.")
        self._stored = stored
        self.stands_alone = True

    def steps(self) -> Iterator[list[str]]:
        stored = self._stored
        call = ToolCall(stored.tool, stored.question, json.dumps(stored.arguments) if stored.arguments else "")
        self.routing = routing.by_code([call])
        yield from self._step([call], self._as_stored)

    def _as_stored(self, call: ToolCall) -> ToolResult:
        result, method = self.run(call), self._stored.method
        if not isinstance(found := result.evidence, TableEvidence) or "sql" not in self._stored.arguments:
            return result
        fields = [replace(own, unit=self._stored.units.get(own.name, own.unit)) for own in found.fields]
        # Unless a model wrote it, there is no writer's trace to show.
        trace = found.trace if method == "generated" else []
        return replace(result, evidence=replace(found, method=method, fields=fields, trace=trace))
