"""Asks a model which tools to call. Its prose is never shown, and a call that cannot be used is dropped."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from qwen_agent.llm.schema import ASSISTANT, FUNCTION, USER, Message

from qwen_assistant.agent.calls import MAX_CALLS, Call
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.questions import checked_question
from qwen_assistant.models.chat_model import ChatModel, Need, conversation, function_call
from qwen_assistant.prompts import render
from qwen_assistant.tools.base import EvidenceTool, question_in
from qwen_assistant.tools.context import Context

_MAX_EARLIER_REPLY = 300
_MAX_OBSERVATION = 2_000
_MORE = "more_steps"

# A call, and its result as JSON.
Observed = tuple[Call, str]


@dataclass(frozen=True)
class Picks:
    calls: list[Call]
    # The model wants to see their results, and then call again.
    wants_more: bool = False


def pick(
    model: ChatModel, tools: dict[str, EvidenceTool], context: Context, need: Need, observed: Sequence[Observed] = ()
) -> Picks:
    """Raises ModelError if the model fails. Once it has observed something, it may call nothing."""
    functions = [_offered(tool, context) for tool in tools.values()]
    native = model.profile.tool_calls == "native"
    earlier = [text for turn in context.earlier for text in (turn.question, turn.reply[:_MAX_EARLIER_REPLY])]
    own_arguments = {name for name, tool in tools.items() if not tool.takes_question}
    system = render(
        "picker", business=context.project.settings.name, tools=[] if native else functions, own=own_arguments
    )
    messages = [*conversation(system, *earlier, context.question), *_history(observed, native)]
    options: dict[str, Any] = {"temperature": 0, "max_tokens": 500, "need": need}
    if native:
        options |= {"tool_choice": "auto" if observed else "required", "parallel_tool_calls": True}
        *_, reply = model.chat(messages, functions=functions, extra_generate_cfg=options)
        asked = [(m.function_call.name, _parsed(m.function_call.arguments)) for m in reply if m.function_call]
    else:
        schema = _schema(list(tools), bool(own_arguments), least=0 if observed else 1)
        asked = list(_calls_in(model.complete(messages, response_format=schema, **options), own_arguments))
    calls = [_call(tools[name], arguments, context) for name, arguments in asked if name in tools]
    wants_more = not model.profile.weak and any(arguments.get(_MORE) is True for _, arguments in asked)
    return Picks(list(dict.fromkeys(calls)), wants_more)


def arguments_of(call: Call) -> str:
    return call.arguments or json.dumps({"question": call.question}, ensure_ascii=False)


def _offered(tool: EvidenceTool, context: Context) -> dict[str, Any]:
    function = tool.function_for(context.project)
    if not tool.takes_question or tool.name == "chat_tool":
        return function
    parameters = function["parameters"]
    return function | {
        "parameters": parameters | {"properties": parameters["properties"] | {_MORE: {"type": "boolean"}}}
    }


def _history(observed: Sequence[Observed], native: bool) -> Iterator[Message]:
    for number, (call, result) in enumerate(observed):
        result = one_line(result, limit=_MAX_OBSERVATION)
        if native:
            yield function_call(call.tool, arguments_of(call), f"call_{number}")
            yield Message(FUNCTION, result, name=call.tool, extra={"function_id": f"call_{number}"})
        else:
            made = {"calls": [{"tool": call.tool, "question": call.question}]}
            yield Message(ASSISTANT, json.dumps(made, ensure_ascii=False))
            yield Message(USER, render("picker_result", result=result))


def _parsed(arguments: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(arguments), dict):
            return parsed
    return {}


def _call(tool: EvidenceTool, arguments: dict[str, Any], context: Context) -> Call:
    if not tool.takes_question:
        return Call(tool.name, context.question, json.dumps(arguments, ensure_ascii=False, sort_keys=True))
    try:
        return Call(tool.name, checked_question(question_in(arguments)))
    except UsageError:
        return Call(tool.name, context.question)


def _calls_in(reply: str, own_arguments: set[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    with suppress(LookupError, TypeError, ValueError):
        for call in _parsed(reply)["calls"]:
            name = str(call["tool"])
            own = call.get("arguments", {})
            yield name, call if name not in own_arguments else _parsed(own) if isinstance(own, str) else dict(own)


def _schema(names: list[str], has_arguments: bool, least: int) -> dict[str, Any]:
    def record(**properties: Any) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}

    # As text, since a strict schema admits no object with open keys.
    arguments = {"arguments": {"type": "string"}} if has_arguments else {}
    fields = {"question": {"type": "string"}, **arguments, _MORE: {"type": "boolean"}}
    call = record(tool={"type": "string", "enum": names}, **fields)
    calls = record(calls={"type": "array", "items": call, "minItems": least, "maxItems": MAX_CALLS})
    return {"type": "json_schema", "json_schema": {"name": "tool_calls", "schema": calls}}
