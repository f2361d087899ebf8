"""A qwen-agent Assistant that always calls a tool, and never writes the reply."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from qwen_agent.agents import Assistant
from qwen_agent.llm.schema import ASSISTANT, USER, Message

from qwen_assistant.agent.calls import Call
from qwen_assistant.agent.execution import named, started
from qwen_assistant.agent.picker import arguments_of
from qwen_assistant.agent.plan import Plan
from qwen_assistant.answer import TABLE_TOOLS, Evidence, Failure
from qwen_assistant.language.messages import say
from qwen_assistant.models.chat_model import function_call
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.rules.classifier import (
    DEFAULT_TOOL,
)
from qwen_assistant.tools.base import EvidenceTool, as_observation
from qwen_assistant.tools.context import Context


class ToolAssistant(Assistant):
    """Serves one question. qwen-agent runs the loop; each of its model turns is a step of the plan."""

    # Keeps qwen-agent from building a Memory, and with it a workspace folder in the current directory.
    mem = None

    def __init__(self, tools: list[EvidenceTool], context: Context, mode: RoutingMode) -> None:
        offered = [tool for tool in tools if not (mode == "chat_direct" and tool.name in TABLE_TOOLS)]
        super().__init__(function_list=offered, llm=None, system_message=None)
        self._context = context
        self.plan = Plan(self.function_map, context, mode)
        self._picks = self.plan.steps()
        self._under_way: deque[tuple[Call, Callable[[], Evidence]]] = deque()

    def steps(self) -> Iterator[list[str]]:
        """Runs the loop, pausing after each pick and each call with the tools that are still to be called."""
        for messages in self.run([Message(USER, self._context.question)]):
            picked = [message.function_call.name for message in messages if message.function_call]
            yield picked[len(self.plan.calls) :]

    def _prepend_knowledge_prompt(self, messages: list[Message], **_: Any) -> list[Message]:
        return messages

    def _call_llm(self, messages: list[Message], **_: Any) -> Iterator[list[Message]]:
        calls = next(self._picks, [])
        # qwen-agent calls its tools one after another, so they are started here, and it only collects them.
        self._under_way.extend(
            zip(calls, started(calls, len(self.plan.calls), self.function_map, self._context), strict=True)
        )
        # A turn with no call in it ends qwen-agent's loop.
        yield [
            function_call(call.tool, arguments_of(call), f"call_{len(self.plan.calls) + n}")
            for n, call in enumerate(calls)
        ] or [Message(ASSISTANT, "")]

    def _call_tool(self, tool_name: str, tool_args: str = "{}", **_: Any) -> str:
        call, wait = self._under_way.popleft()
        evidence = wait()
        # The classifier's guess found nothing, where the model might have: that is the model's failure, not a "no".
        if (
            isinstance(evidence, Failure)
            and tool_name == DEFAULT_TOOL
            and self._context.ledger.down
            and not self.plan.calls
        ):
            cause = self._context.ledger.problems[-1]
            evidence = Failure(tool_name, say("model_failed", self._context.language, cause=cause), "failed")
        self.plan.calls.append(call)
        self.plan.evidence.append(named(evidence, call, self._context) if isinstance(evidence, Failure) else evidence)
        return as_observation(evidence)
