"""Assembles a reply from its streamed chunks, and converts qwen-agent's messages to the request's format."""

import json
from dataclasses import dataclass, field
from typing import Any

from qwen_agent.llm.schema import ASSISTANT, FUNCTION, FunctionCall, Message

from qwen_assistant.models.backend import Chunk

MAX_REPLY_CHARACTERS = 50_000
# A thought of up to this length costs less than asking again.
_SHORT_THOUGHT_CHARACTERS = 300


def without_reasoning(text: str) -> str:
    """What follows a model's thinking. Some templates open <think> themselves, so only its end shows."""
    return text.rpartition("</think>")[2].partition("<think>")[0].lstrip()


@dataclass
class StreamedReply:
    text: str = ""
    calls: list[dict[str, Any]] = field(default_factory=list)
    usage: dict[str, int] = field(default_factory=dict)
    finish_reason: str | None = None
    # Each token of the text with its log-probability, where those were asked for.
    tokens: list[tuple[str, float]] = field(default_factory=list)
    # The thinking that a server wants back with the results of this reply's calls.
    reasoning: dict[str, Any] = field(default_factory=dict)
    # Whether it may yet turn out that the server cut the prompt.
    is_in_doubt: bool = False
    # The length of the thinking: in characters, or in tokens where it is hidden.
    _reasoning_size: int = 0
    _calls_by_key: dict[object, dict[str, Any]] = field(default_factory=dict)

    def add(self, chunk: Chunk) -> None:
        """Raises TypeError, AttributeError or ValueError for what is not a chunk of a reply."""
        self.text += chunk.get("content") or ""
        self.finish_reason = chunk.get("finish_reason") or self.finish_reason
        self.usage |= {key: n for key, n in (chunk.get("usage") or {}).items() if isinstance(n, int)}
        self.tokens += [(t.get("token", ""), float(t.get("logprob"))) for t in chunk.get("tokens") or []]
        self.is_in_doubt |= bool(chunk.get("is_in_doubt"))
        self._reasoning_size += len((chunk.get("reasoning_content") or chunk.get("reasoning") or "").strip())
        details = (chunk.get("usage") or {}).get("completion_tokens_details") or {}
        self._reasoning_size = max(self._reasoning_size, details.get("reasoning_tokens") or 0)
        for key, kind in (("reasoning_content", str), ("reasoning_details", list)):
            if isinstance(chunk.get(key), kind):
                self.reasoning[key] = self.reasoning.get(key, kind()) + chunk[key]
        for piece in chunk.get("tool_calls") or []:
            self._add_to_call(piece)
        if len(self.text) > MAX_REPLY_CHARACTERS:
            raise ValueError("the reply does not end")

    def _add_to_call(self, piece: dict[str, Any]) -> None:
        # Parallel calls arrive interleaved. Some servers number them, others only give each an id.
        key, function = piece.get("index"), piece.get("function") or {}
        if key is None:
            key = piece.get("id") or next(reversed(self._calls_by_key), 0)
        call = self._calls_by_key.get(key)
        # Gemini sends each call whole, and gives them all one number.
        if call is None or (function.get("name") and function.get("arguments") and _is_json(call["arguments"])):
            call = self._calls_by_key[key] = {"id": f"call_{len(self.calls)}", "name": "", "arguments": ""}
            self.calls.append(call)
        call["id"] = piece.get("id") or call["id"]
        call["name"] = function.get("name") or call["name"]
        call["arguments"] += function.get("arguments") or ""
        call["signature"] = piece.get("extra_content") or call.get("signature")

    @property
    def answer(self) -> str:
        return without_reasoning(self.text)

    @property
    def is_lost_in_thought(self) -> bool:
        """Whether all that has come is reasoning, and it is long or has reached the reply's limit."""
        if self.calls or self.answer:
            return False
        size = self._reasoning_size + len(self.text) * self._has_inline_reasoning
        # Hidden reasoning leaves no text at all. A small model that runs on in white space needs no more room.
        return size > _SHORT_THOUGHT_CHARACTERS or (self.finish_reason == "length" and bool(size or not self.text))

    @property
    def has_thought(self) -> bool:
        return bool(self._reasoning_size) or self._has_inline_reasoning or self.is_lost_in_thought

    @property
    def _has_inline_reasoning(self) -> bool:
        """With thinking off, some models still write an empty pair of tags."""
        thought, end, _ = self.text.partition("</think>")
        is_marked = end or thought.lstrip().startswith("<think>")
        return bool(is_marked and not "</think>".startswith(thought.replace("<think>", "").strip()))

    @property
    def written(self) -> str:
        arguments = "".join(call["arguments"] for call in self.calls)
        return self.reasoning.get("reasoning_content", "") + self.text + arguments

    def messages(self) -> list[Message]:
        extra = {"was_cut_off": self.finish_reason == "length", "tokens": self.tokens}
        calls = (
            function_call(c["name"], c["arguments"], c["id"], signature=c["signature"], reasoning=self.reasoning)
            for c in self.calls
        )
        return [Message(ASSISTANT, self.answer, extra=extra), *calls]


def function_call(name: str, arguments: str, function_id: str, **sent_back: Any) -> Message:
    """`sent_back` is what the server gave with the call, and wants to see again: its `signature` and `reasoning`."""
    extra = {"function_id": function_id, **sent_back}
    return Message(ASSISTANT, "", function_call=FunctionCall(name, arguments), extra=extra)


def to_wire(messages: list[Message]) -> list[dict[str, Any]]:
    wire: list[dict[str, Any]] = []
    for message in messages:
        extra = message.extra or {}
        if message.role == FUNCTION:
            wire.append({"role": "tool", "tool_call_id": extra.get("function_id"), "content": message.content})
        elif message.function_call:
            if wire[-1]["role"] != ASSISTANT:
                wire.append({"role": ASSISTANT, "content": ""})
            call = {"id": extra.get("function_id"), "type": "function", "function": message.function_call.model_dump()}
            if extra.get("signature"):
                call["extra_content"] = extra["signature"]
            wire[-1].setdefault("tool_calls", []).append(call)
            wire[-1] |= extra.get("reasoning") or {}
        else:
            wire.append({"role": message.role, "content": message.content})
    return wire


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
