"""A qwen-agent Assistant that always calls a tool, and never writes the reply."""

import json
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from qwen_agent.agents import Assistant
from qwen_agent.llm.schema import ASSISTANT, Message

from qwen_assistant.agent.execution import Runner, start_calls
from qwen_assistant.agent.prompt import prompt_for
from qwen_assistant.agent.tool_calls import PickedToolCalls, ToolCallPicker
from qwen_assistant.answer import PassageEvidence, TableEvidence, ToolFailure
from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.models.chat_model import CallPriority, ChatModel, ModelProfileChanged
from qwen_assistant.tools.base import Tool, as_observation
from qwen_assistant.tools.calls import MAX_STEPS, ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

_MAX_OBSERVATION = 3_000
# Shown its query again, a small model mostly repeats it.
_MAX_SMALL_STEPS = 2
_FOR_PEOPLE = ("trace", "fields", "sql", "method", "is_uncertain", "backtest", "history")


class ToolCallingAgent(Assistant):
    """The tool-calling loop for one question, run by qwen-agent.

    A tool's findings against a call go back to the model as that call's result, so that it can retry.
    """

    # Keeps qwen-agent from building a Memory, and with it a workspace folder in the current directory.
    mem = None

    def __init__(
        self,
        model: ChatModel,
        tools: dict[str, Tool],
        run: Runner,
        context: QuestionContext,
        writes_sql: bool,
        only: str | None = None,
    ) -> None:
        """`run` makes a call. With `only`, the prompt names every tool, but the model may call just that one."""
        super().__init__(function_list=list(tools.values()), llm=model, system_message=None)
        self._context = context
        self._writes_sql = writes_sql
        self._make_prompt()
        # What the model called at each step.
        self.picks: list[PickedToolCalls] = []
        # The final results. One that still has a fault among its findings was not fixed by a retry.
        self.results: list[ToolResult] = []
        self._run_call = run
        self._only = only
        self._need: CallPriority = "wanted"
        self._sent_back: list[ToolResult] = []
        self._doubts_raised: set[tuple[str, str]] = set()
        self._under_way: deque[tuple[ToolResult | None, Callable[[], ToolResult]]] = deque()

    def _make_prompt(self) -> None:
        self.offer = ToolCallPicker(self.llm, dict(self.function_map), self._context, self._writes_sql)
        self.prompt = prompt_for(self._context, self.offer.profile, self.offer.in_words, self._writes_sql)

    def _pick(self, messages: list[Message], only: str | None, need: CallPriority) -> None:
        """A server that turns out to take no tools, or less text, is asked again with a prompt that suits it."""
        steps = messages[len(self.prompt) :]
        while True:
            try:
                self.picks.append(self.offer.pick([*self.prompt, *steps], only, need=need, made_for=self.offer.profile))
                return
            except ModelProfileChanged:
                self._make_prompt()

    def steps(self, need: CallPriority = "wanted") -> Iterator[list[str]]:
        """Runs the loop, pausing after each pick and each call with the tools that are still to be called.

        Raises ModelError if the model fails before it has called anything.
        """
        self._need = need
        for messages in self.run(self.prompt):
            picked = [message.function_call.name for message in messages if message.function_call]
            yield picked[len(picked) - len(self._under_way) :]

    def _prepend_knowledge_prompt(self, messages: list[Message], **_: Any) -> list[Message]:
        return messages

    def _call_llm(self, messages: list[Message], **_: Any) -> Iterator[list[Message]]:
        calls = self._next_calls(messages)
        replaced = self._replaced_by(calls)
        calls = [call for call in calls if call in replaced]
        # qwen-agent calls its tools one after another, so they are started here, and it only collects them.
        waits = start_calls(calls, len(self.results), self._run_call, self._context)
        self._under_way.extend(zip(replaced.values(), waits, strict=True))
        # A turn with no call in it ends qwen-agent's loop.
        yield self.picks[-1].replayed(calls, self.function_map, messages) or [Message(ASSISTANT, "")]

    def _next_calls(self, messages: list[Message]) -> list[ToolCall]:
        if not self.picks:
            self._pick(messages, self._only, self._need)
            default = self._only or (
                PassageEvidence.tool if len(self.function_map) > 1 else next(iter(self.function_map))
            )
            return self.picks[0].calls or [ToolCall(default, self._context.question)]
        most = _MAX_SMALL_STEPS if self.llm.profile.weak else MAX_STEPS
        if not (self.picks[0].calls and (self._sent_back or self.picks[-1].wants_more)) or len(self.picks) >= most:
            return []
        try:
            self._pick(messages, self._only or ("sql_tool" if self.llm.profile.weak else None), "wanted")
        except ModelError:
            return []
        # Once it has seen data, it may not turn to a reply that no evidence backs.
        has_seen_data = any(not isinstance(result.evidence, ToolFailure) for result in self.results)
        return [call for call in self.picks[-1].calls if call.tool != "chat_tool" or not has_seen_data]

    def _replaced_by(self, calls: list[ToolCall]) -> dict[ToolCall, ToolResult | None]:
        """Maps each new call to the rejected result that it retries, if any. Those not retried become final."""
        waiting, self._sent_back = self._sent_back, []
        made = [result.call for result in (*self.results, *waiting)]
        replaced: dict[ToolCall, ToolResult | None] = {
            c: None for c in calls if not any(_is_same(c, old) for old in made)
        }
        insisted = [result for result in waiting if any(_is_same(result.call, call) for call in calls)]
        waiting = [result for result in waiting if result not in insisted]
        for is_a_retry in _RETRIES:
            for call in (call for call, old in replaced.items() if old is None):
                if old := next((result for result in waiting if is_a_retry(call, result)), None):
                    replaced[call] = old
                    waiting.remove(old)
        self.results += [*insisted, *waiting]
        return replaced

    def _call_tool(self, tool_name: str, tool_args: str = "{}", **_: Any) -> str:
        earlier, wait = self._under_way.popleft()
        result = self._after(earlier, wait()) if earlier else wait()
        findings = [f for f in result.findings if f.is_fault or (f.key, tool_name) not in self._doubts_raised]
        # A small model's doubts are put to the user instead.
        findings = [f for f in findings if f.is_fault or not self.llm.profile.weak]
        (self._sent_back if findings else self.results).append(result)
        content = {key: value for key, value in as_observation(result.evidence).items() if key not in _FOR_PEOPLE}
        if "findings" in content:
            content["findings"] = [
                {k: v for k, v in own.items() if k not in ("series", "sql")} for own in content["findings"]
            ]
        if faults := [finding.advice for finding in findings if finding.is_fault]:
            content = {"not_accepted": faults, "next": "Correct the call."}
        elif findings:
            advice = (
                "If the call is right as it is, make it again. If not, correct it; drop nothing that was asked for."
            )
            content = (
                {"doubts": [f.advice for f in findings]}
                | ({"next": advice} if tool_name == "sql_tool" else {})
                | content
            )
        return one_line(json.dumps(content, ensure_ascii=False), limit=_MAX_OBSERVATION)

    def _after(self, earlier: ToolResult, result: ToolResult) -> ToolResult:
        """Merges a retry with the earlier try: an empty search stays on record, and a query goes into the trace."""
        self._doubts_raised |= {(f.key, earlier.call.tool) for f in earlier.findings if f.key != "no passages"}
        before, now = earlier.evidence, result.evidence
        if isinstance(before, ToolFailure) and before.tool == PassageEvidence.tool:
            self.results.append(ToolResult(earlier.call, replace(before, superseded=True)))
        elif isinstance(before, TableEvidence | ToolFailure) and isinstance(now, TableEvidence | ToolFailure):
            return replace(result, evidence=replace(now, trace=[*before.trace, *now.trace]))
        return result


def _is_same(first: ToolCall, second: ToolCall) -> bool:
    """A query is the same however its question is worded."""
    is_typed = first.tool == "sql_tool" and json.loads(first.arguments or "{}").keys() - {"chart"}
    return (first.tool, first.arguments) == (second.tool, second.arguments) and bool(is_typed or first == second)


# Tests for whether a new call retries an earlier one, the surest first.
_RETRIES: tuple[Callable[[ToolCall, ToolResult], bool], ...] = (
    lambda call, old: (call.tool, call.question) == (old.call.tool, old.call.question),
    lambda call, old: call.tool == old.call.tool,
    lambda call, old: isinstance(old.evidence, ToolFailure),
)
