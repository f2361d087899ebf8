"""Gets tool calls from a model: natively, or as JSON held to a schema. Its prose is never used."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import Any

from qwen_agent.llm.schema import ASSISTANT, FUNCTION, USER, Message

from qwen_assistant.errors import UsageError
from qwen_assistant.language.questions import checked_question
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.models.streamed_reply import function_call
from qwen_assistant.sql.generation.extraction import object_in
from qwen_assistant.sql.generation.prompt_builder import reply_tokens
from qwen_assistant.tools.base import Tool, is_blank
from qwen_assistant.tools.calls import MAX_CALLS, ToolCall
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import McpTool

_MORE = "more_steps"
_WRITING = ("sql", "all_rows")
_MAX_SMALL_REPLY_TOKENS = 250

Function = dict[str, Any]


@dataclass(frozen=True)
class PickedToolCalls:
    """The tool calls in one reply of the model."""

    calls: list[ToolCall]
    # The model wants to see their results, and then call again.
    wants_more: bool = False
    # Each token of the reply, with its log-probability. Only a small model is asked for these.
    tokens: list[tuple[str, float]] = field(default_factory=list)
    # What the server gave with each native call: its id, and the thinking or signature that it wants back.
    extras: dict[ToolCall, dict[str, Any]] = field(default_factory=dict)

    def replayed(self, calls: list[ToolCall], tools: dict[str, Tool], earlier: list[Message]) -> list[Message]:
        """`calls`, which may be a subset of those picked, as the model's turn after the `earlier` messages."""
        taken = {(message.extra or {}).get("function_id") for message in earlier}
        # Gemini signs only a turn's first call, and wants that signature on whichever comes first.
        signature = next(filter(None, (extra["signature"] for extra in self.extras.values())), None)
        messages: list[Message] = []
        for call in calls:
            extra: dict[str, Any] = {"function_id": None} | self.extras.get(call, {})
            if not messages and not extra.get("signature"):
                extra["signature"] = signature
            if extra["function_id"] in taken | {None}:
                extra["function_id"] = next(name for n in count() if (name := f"call_{n}") not in taken)
            taken.add(extra["function_id"])
            messages.append(function_call(call.tool, wire_arguments(call, tools[call.tool]), **extra))
        return messages


class ToolCallPicker:
    """Shows one model the tools' schemas, fitted to its profile, and parses its reply into calls."""

    def __init__(
        self, model: ChatModel, tools: dict[str, Tool], context: QuestionContext, writes_sql: bool = False
    ) -> None:
        self.model = model
        self.tools = tools
        self._question = context.question
        self._withheld = () if writes_sql else _WRITING
        self.profile = model.profile
        self._is_native = self.profile.tool_calls == "native"
        self._functions = {
            name: self._offered(tool, tool.function_for(context.project)) for name, tool in tools.items()
        }

    @property
    def in_words(self) -> list[dict[str, Any]]:
        """The tools' descriptions for the prompt. Empty with native tool calls, where the request carries them."""
        return [
            {
                "name": name,
                "description": function["description"],
                "arguments": json.dumps(function["parameters"].get("properties", {}), ensure_ascii=False),
                "is_added": isinstance(self.tools[name], McpTool),
            }
            for name, function in self._functions.items()
            if not self._is_native
        ]

    def pick(self, messages: list[Message], only: str | None = None, **options: Any) -> PickedToolCalls:
        """Asks the model for its calls. Raises ModelError.

        After a tool's result the model may call nothing. `only` narrows a JSON reply to one tool.
        """
        profile, is_first = self.profile, messages[-1].role != FUNCTION
        length = _MAX_SMALL_REPLY_TOKENS if profile.weak else reply_tokens(profile)
        options = {"temperature": 0, "max_tokens": length} | ({"logprobs": True} if profile.weak else {}) | options
        functions = [function for name, function in self._functions.items() if only in (None, name)]
        if self._is_native:
            options |= {"tool_choice": "required" if is_first else "auto", "parallel_tool_calls": True}
            *_, reply = self.model.chat(messages, functions=functions, extra_generate_cfg=options)
            native = [m for m in reply if m.function_call and m.function_call.name in self.tools]
            asked = [(m.function_call.name, _parsed(m.function_call.arguments)) for m in native]
        else:
            options["response_format"] = self._schema(functions, is_first)
            *_, reply = self.model.chat(list(self._as_text(messages)), extra_generate_cfg=options)
            native, asked = [], list(_calls_in(reply[0].content))
        calls = [self._call(self.tools[name], arguments) for name, arguments in asked if name in self.tools]
        wants_more = not profile.weak and any(arguments.get(_MORE) is True for _, arguments in asked)
        extras: dict[ToolCall, dict[str, Any]] = {}
        for call, message in zip(calls, native, strict=False):
            extras.setdefault(call, message.extra)
        return PickedToolCalls(list(dict.fromkeys(calls)), wants_more, (reply[0].extra or {}).get("tokens", []), extras)

    def _offered(self, tool: Tool, function: Function) -> Function:
        parameters = function["parameters"]
        properties = dict(parameters.get("properties", {}))
        if not isinstance(tool, McpTool):
            properties = {key: value for key, value in properties.items() if key not in self._withheld}
            if self.model.profile.weak:
                # Offered `missing` or `ask_back`, it mostly takes them. The rules read the other tools' arguments.
                kept = {"sql": {"type": "string"}} if "sql" in properties else {}
                return function | {"parameters": {"type": "object", "properties": kept, "required": list(kept)}}
        if tool.name != "chat_tool" and not self.model.profile.weak:
            properties[_MORE] = {"type": "boolean"}
        return function | {"parameters": parameters | {"properties": properties}}

    def _call(self, tool: Tool, arguments: dict[str, Any]) -> ToolCall:
        given = {key: value for key, value in arguments.items() if key != _MORE}
        if isinstance(tool, McpTool):
            return ToolCall(tool.name, self._question, _as_json(given))
        try:
            question = checked_question(given.pop("question", None))
        except UsageError:
            question = self._question
        known = tool.arguments.model_fields.keys() - set(self._withheld)
        given = {key: value for key, value in given.items() if key in known and not is_blank(value)}
        return ToolCall(tool.name, question, _as_json(given) if given else "")

    def _schema(self, functions: list[Function], is_first: bool) -> dict[str, Any]:
        def record(**properties: Any) -> dict[str, Any]:
            return {
                "type": "object",
                "properties": properties,
                "required": list(properties),
                "additionalProperties": False,
            }

        def call(function: Function) -> dict[str, Any]:
            name, parameters = {"enum": [function["name"]]}, function["parameters"]
            is_flat = self.model.profile.weak and not isinstance(self.tools[function["name"]], McpTool)
            return record(tool=name, **parameters["properties"]) if is_flat else record(tool=name, arguments=parameters)

        schema: dict[str, Any] = {"anyOf": list(map(call, functions))}
        if not self.model.profile.weak:
            schema = record(calls={"type": "array", "items": schema, "minItems": int(is_first), "maxItems": MAX_CALLS})
        return {"type": "json_schema", "json_schema": {"name": "tool_calls", "schema": schema}}

    def _as_text(self, messages: list[Message]) -> Iterator[Message]:
        """Each step's calls as the JSON that was written, and their results as the user's."""
        for (role, is_a_call), group in groupby(messages, key=lambda m: (m.role, bool(m.function_call))):
            if is_a_call:
                made = [(m.function_call.name, _parsed(m.function_call.arguments)) for m in group]
                calls = {"calls": [{"tool": name, "arguments": arguments} for name, arguments in made]}
                flat = {"tool": made[0][0]} | {key: value for key, value in made[0][1].items() if key == "sql"}
                yield Message(ASSISTANT, json.dumps(flat if self.model.profile.weak else calls, ensure_ascii=False))
            elif role == FUNCTION:
                ending = "" if self.model.profile.weak else '\nCall what is still needed, or reply {"calls": []}.'
                yield Message(USER, "\n".join(f"Result: {message.content}" for message in group) + ending)
            else:
                yield from group


def wire_arguments(call: ToolCall, tool: Tool) -> str:
    own = {} if isinstance(tool, McpTool) else {"question": call.question}
    return json.dumps(own | _parsed(call.arguments), ensure_ascii=False)


def _as_json(arguments: dict[str, Any]) -> str:
    return json.dumps(arguments, ensure_ascii=False, sort_keys=True)


def _parsed(arguments: object) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        parsed = json.loads(arguments, strict=False) if isinstance(arguments, str) else arguments
        if isinstance(parsed, dict):
            return parsed
    return {}


def _calls_in(reply: str) -> Iterator[tuple[str, dict[str, Any]]]:
    content = _parsed(reply) or object_in(reply, "calls", "tool")
    calls = content.get("calls", [content])
    for call in map(_parsed, calls if isinstance(calls, list) else []):
        arguments = _parsed(call.get("arguments")) or {k: v for k, v in call.items() if k not in ("tool", "arguments")}
        yield str(call.get("tool")), arguments
