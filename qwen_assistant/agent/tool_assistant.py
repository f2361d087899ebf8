"""A qwen-agent Assistant that always calls a tool, and never writes the reply."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from qwen_agent.agents import Assistant
from qwen_agent.llm.schema import ASSISTANT, USER, Message

from qwen_assistant.agent import routing
from qwen_assistant.agent.classifier import DEFAULT_TOOL, Call, classify, ranked, runner_up, shortcut
from qwen_assistant.agent.picker import MAX_CALLS, pick
from qwen_assistant.answer import Evidence, Failure, Routing, TableEvidence
from qwen_assistant.errors import ModelError
from qwen_assistant.language.messages import say
from qwen_assistant.models.chat_model import function_call
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.store.turns import Turn
from qwen_assistant.tools.base import EvidenceTool, Fit, as_observation, question_in
from qwen_assistant.tools.context import Context


class ToolAssistant(Assistant):
    """Serves one question. qwen-agent runs the loop; each of its model turns is a pick, made here."""

    # Keeps qwen-agent from building a Memory, and with it a workspace folder in the current directory.
    mem = None
    # Set with the first pick.
    _routing: Routing

    def __init__(self, tools: list[EvidenceTool], context: Context, mode: RoutingMode) -> None:
        offered = [tool for tool in tools if not (mode == "chat_direct" and tool.name == "sql_tool")]
        super().__init__(function_list=offered, llm=None, system_message=None)
        self._context = context
        self._mode = mode
        self._picks = self._plan()
        self.calls: list[Call] = []
        self.evidence: list[Evidence] = []

    def steps(self) -> Iterator[list[str]]:
        """Runs the loop, pausing after each pick and each call with the tools that are still to be called."""
        for messages in self.run([Message(USER, self._context.question)]):
            picked = [message.function_call.name for message in messages if message.function_call]
            yield picked[len(self.calls) :]

    @property
    def routing(self) -> Routing:
        is_direct = self._mode in ("database_direct", "chat_direct")
        return routing.direct(self._mode, self.calls) if is_direct else self._routing

    def as_turn(self, reply: str) -> Turn:
        answered = [
            call
            for call, item in zip(self.calls, self.evidence, strict=True)
            if call.tool != "chat_tool" and (not isinstance(item, Failure) or item.can_be_followed)
        ]
        is_alone = len(answered) == 1 or len(self.calls) == 1
        question = (answered or self.calls)[0].question if is_alone else self._context.question
        threads = [item.thread for item in self.evidence if isinstance(item, TableEvidence | Failure) and item.thread]
        return Turn(question, reply, answered[-1].tool if answered else None, threads[-1] if threads else ())

    def _prepend_knowledge_prompt(self, messages: list[Message], **_: Any) -> list[Message]:
        return messages

    def _call_llm(self, messages: list[Message], **_: Any) -> Iterator[list[Message]]:
        calls = next(self._picks, [])
        # A turn with no call in it ends qwen-agent's loop.
        yield [
            function_call(call.tool, json.dumps({"question": call.question}), f"call_{len(self.calls) + n}")
            for n, call in enumerate(calls)
        ] or [Message(ASSISTANT, "")]

    def _call_tool(self, tool_name: str, tool_args: str = "{}", **_: Any) -> str:
        question = question_in(tool_args)
        evidence = self.function_map[tool_name].gather(question, self._context)
        # The classifier's guess found nothing, where the model might have: that is the model's failure, not a "no".
        if isinstance(evidence, Failure) and tool_name == DEFAULT_TOOL and self._context.ledger.down and not self.calls:
            cause = self._context.ledger.problems[-1]
            evidence = Failure(tool_name, say("model_failed", self._context.language, cause=cause), "failed")
        # A failed part is named, but only in the user's own words.
        if isinstance(evidence, Failure) and question != self._context.question and question in self._context.question:
            evidence = replace(
                evidence, reason=say("failed_part", self._context.language, part=question, reason=evidence.reason)
            )
        self.calls.append(Call(tool_name, question))
        self.evidence.append(evidence)
        return as_observation(evidence)

    def _plan(self) -> Iterator[list[Call]]:
        """Each step's calls. It resumes once they have run."""
        question, tools = self._context.question, self.function_map
        if self._mode == "database_direct":
            yield [Call("sql_tool", question)]
            return
        if self._mode != "llm_only" and (call := shortcut(question, tools, self._context)):
            self._routing = routing.by_rules([call], Fit.CERTAIN)
            yield [call]
            if self._found_nothing():
                others = self._vetted(self._ask_model())
                yield from self._second_try([c for c in others if c.tool not in (call.tool, "chat_tool")])
            return
        if (picked := self._ask_model()) is not None:
            calls = self._vetted(picked)
            self._routing = routing.by_model(calls, picked)
            yield calls
            return
        calls = classify(question, tools, self._context)[:MAX_CALLS]
        self._routing = routing.by_rules(calls, min(call.fit for call in calls))
        yield calls
        if self._found_nothing():
            yield from self._second_try(runner_up(self.calls[0], tools, self._context))

    def _found_nothing(self) -> bool:
        return [item.status if isinstance(item, Failure) else None for item in self.evidence] == ["no_evidence"]

    def _second_try(self, calls: list[Call]) -> Iterator[list[Call]]:
        """If it finds something, the first failure is left out of the reply; if not, the second is."""
        if calls:
            self._routing = routing.then(self._routing, calls)
            yield calls
            found = any(not isinstance(item, Failure) for item in self.evidence)
            for n, item in enumerate(self.evidence):
                if isinstance(item, Failure) and (n == 0) == found:
                    self.evidence[n] = replace(item, superseded=True)

    def _ask_model(self) -> list[Call] | None:
        """None when no model is able to pick."""
        context = self._context
        model = context.model("picker")
        if model is None:
            return None
        able = model.profile.tool_calls != "none" and context.language in model.profile.languages
        if not able and self._mode != "llm_only":
            return None
        try:
            return pick(model, self.function_map, context, "needed" if self._mode == "llm_only" else "wanted")
        except ModelError:
            return None

    def _vetted(self, picked: list[Call] | None) -> list[Call]:
        if picked is None:
            return []
        calls = list(dict.fromkeys(map(self._kept_from_invention, picked)))
        return calls or [Call(DEFAULT_TOOL, self._context.question)]

    def _kept_from_invention(self, call: Call) -> Call:
        """A question about the business must find evidence or fail; chat_tool would make up a policy."""
        if call.tool != "chat_tool":
            return call
        question, context = call.question, self._context
        fits = dict(ranked(question, self.function_map, context))
        tables = context.project.reachable_tables
        about_business = (
            fits.get(DEFAULT_TOOL, Fit.NONE) >= Fit.LIKELY
            or (tables is not None and bool(tables.read(question).terms))
            or any(name.lower() in question.lower() for name in context.project.business_names)
        )
        return Call(DEFAULT_TOOL, question) if about_business and "chat_tool" not in fits else call
