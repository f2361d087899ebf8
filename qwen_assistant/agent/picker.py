"""Asks a model which tools to call. Its prose is never shown, and a call that cannot be used is dropped."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from qwen_assistant.agent.classifier import Call
from qwen_assistant.errors import UsageError
from qwen_assistant.language.questions import checked_question
from qwen_assistant.models.chat_model import ChatModel, Need, conversation
from qwen_assistant.prompts import render
from qwen_assistant.tools.base import EvidenceTool, question_in
from qwen_assistant.tools.context import Context

MAX_CALLS = 4
_MAX_EARLIER_REPLY = 300


def pick(model: ChatModel, tools: dict[str, EvidenceTool], context: Context, need: Need = "needed") -> list[Call]:
    """Raises ModelError if the model fails."""
    functions = [tool.function | {"description": tool.description_for(context.project)} for tool in tools.values()]
    native = model.profile.tool_calls == "native"
    earlier = [text for turn in context.earlier for text in (turn.question, turn.reply[:_MAX_EARLIER_REPLY])]
    system = render("picker", business=context.project.settings.name, tools=[] if native else functions)
    messages = conversation(system, *earlier, context.question)
    options: dict[str, Any] = {"temperature": 0, "max_tokens": 500, "need": need}
    if native:
        options |= {"tool_choice": "required", "parallel_tool_calls": True}
        *_, reply = model.chat(messages, functions=functions, extra_generate_cfg=options)
        asked = [(m.function_call.name, m.function_call.arguments) for m in reply if m.function_call]
    else:
        asked = list(_calls_in(model.complete(messages, response_format=_schema(list(tools)), **options)))
    calls = [Call(name, _question(arguments, context)) for name, arguments in asked if name in tools]
    calls = list(dict.fromkeys(calls))[:MAX_CALLS]
    # With nothing to split or resolve, a model's rewording can only lose something.
    return [Call(calls[0].tool, context.question)] if len(calls) == 1 and not context.earlier else calls


def _question(arguments: str | dict[str, Any], context: Context) -> str:
    try:
        return checked_question(question_in(arguments))
    except UsageError:
        return context.question


def _calls_in(reply: str) -> Iterator[tuple[str, Any]]:
    with suppress(ValueError, LookupError, TypeError):
        for call in json.loads(reply)["calls"]:
            yield str(call["tool"]), call


def _schema(names: list[str]) -> dict[str, Any]:
    def record(**properties: Any) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}

    call = record(tool={"type": "string", "enum": names}, question={"type": "string"})
    calls = record(calls={"type": "array", "items": call, "minItems": 1, "maxItems": MAX_CALLS})
    return {"type": "json_schema", "json_schema": {"name": "tool_calls", "schema": calls}}
