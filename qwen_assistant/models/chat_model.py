"""A back end as a qwen-agent model, with one question's accounts.

qwen-agent's own clients make a connection per call, drop token counts, retry a wrong key, and send tool results
without `tool_call_id`. This class takes their place under the same `chat` interface.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from qwen_agent.llm.function_calling import BaseFnCallModel
from qwen_agent.llm.schema import ASSISTANT, FUNCTION, SYSTEM, USER, FunctionCall, Message
from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.answer import Usage
from qwen_assistant.errors import ModelError
from qwen_assistant.models.backend import Backend, Chunk, Request, ServiceError
from qwen_assistant.models.delivery import deliver

# A question may wait on models for this many of one call's timeouts, all calls together.
TIMEOUTS_PER_QUESTION = 3
MAX_REPLY_CHARACTERS = 50_000


@dataclass
class Ledger:
    """What one question has spent on models, and which of them failed it."""

    usage: Usage = field(default_factory=Usage)
    seconds: float = 0
    problems: list[str] = field(default_factory=list)
    down: set[Backend] = field(default_factory=set)

    def report(self, backend: Backend, error: ModelError) -> None:
        if str(error) not in self.problems:
            self.problems.append(str(error))
        # A 400 is about that one request: a model without tool calls can still write.
        if not (isinstance(error, ServiceError) and error.status == 400):
            self.down.add(backend)


def without_reasoning(text: str) -> str:
    """What follows a model's thinking. Some templates open <think> themselves, so only its end shows."""
    return text.rpartition("</think>")[2].partition("<think>")[0].lstrip()


def conversation(system: str, *turns: str) -> list[Message]:
    """A system message, then the user and the assistant by turns."""
    return [Message(SYSTEM, system), *(Message((USER, ASSISTANT)[n % 2], text) for n, text in enumerate(turns))]


class ChatModel(BaseFnCallModel):
    def __init__(self, backend: Backend, ledger: Ledger) -> None:
        super().__init__({"model": backend.name, "generate_cfg": {"use_raw_api": True, "max_input_tokens": 0}})
        self.profile = backend.profile
        self._backend = backend
        self._ledger = ledger
        # Whether the last reply was cut short by `max_tokens`.
        self.was_cut_off = False

    def write(self, messages: list[Message], **options: Any) -> Generator[str, None, None]:
        """The reply's text so far, each time it grows."""
        with closing(self.chat(messages, extra_generate_cfg=options)) as replies:
            for reply in replies:
                yield reply[0].content

    def complete(self, messages: list[Message], **options: Any) -> str:
        return ["", *self.write(messages, **options)][-1]

    def _chat_no_stream(self, messages: list[Message], generate_cfg: dict[str, Any]) -> list[Message]:
        return list(self._chat_stream(messages, False, generate_cfg))[-1]

    def _chat_stream(
        self, messages: list[Message], delta_stream: bool, generate_cfg: dict[str, Any]
    ) -> Iterator[list[Message]]:
        # qwen-agent adds a random seed, which some servers refuse.
        request = {key: value for key, value in generate_cfg.items() if key != "seed"}
        request["messages"] = _to_wire(messages)
        try:
            self._backend.start()
            try:
                yield from self._call(request)
            except ServiceError as error:
                # Models that always think refuse to be forced; asked freely, they still pick a tool.
                if error.status != 400 or "tool_choice" not in str(error) or not request.pop("tool_choice", None):
                    raise
                yield from self._call(request)
        except ModelError as error:
            self._ledger.report(self._backend, error)
            raise

    def _call(self, request: Request) -> Iterator[list[Message]]:
        backend, ledger = self._backend, self._ledger
        allowance = backend.timeout_seconds * TIMEOUTS_PER_QUESTION
        if ledger.seconds >= allowance:
            raise backend.service.too_slow(allowance)
        reply, started = _Reply(), time.monotonic()
        ledger.usage.model_calls += 1
        try:
            for batch in deliver(backend, request, min(backend.timeout_seconds, allowance - ledger.seconds)):
                try:
                    reply.add(batch)
                except (TypeError, AttributeError, ValueError):
                    raise backend.service.garbled() from None
                self.was_cut_off = reply.finish_reason == "length"
                yield reply.messages()
            if not (reply.finish_reason or reply.usage):
                raise backend.service.unreachable()
        finally:
            ledger.seconds += time.monotonic() - started
            if reply.text or reply.calls or reply.usage:
                # Counts come last, so an abandoned reply has none and is counted here.
                written = reply.text + "".join(call["arguments"] for call in reply.calls.values())
                ledger.usage.prompt_tokens += reply.usage.get("prompt_tokens") or count_tokens(str(request))
                ledger.usage.completion_tokens += reply.usage.get("completion_tokens") or count_tokens(written)


@dataclass
class _Reply:
    text: str = ""
    calls: dict[object, dict[str, str]] = field(default_factory=dict)
    usage: dict[str, int] = field(default_factory=dict)
    finish_reason: str | None = None

    def add(self, chunks: list[Chunk]) -> None:
        for chunk in chunks:
            self.text += chunk.get("content") or ""
            self.finish_reason = chunk.get("finish_reason") or self.finish_reason
            self.usage |= {key: n for key, n in (chunk.get("usage") or {}).items() if isinstance(n, int)}
            for piece in chunk.get("tool_calls") or []:
                self._add_to_call(piece)
        if len(self.text) > MAX_REPLY_CHARACTERS:
            raise ValueError("the reply does not end")

    def _add_to_call(self, piece: dict[str, Any]) -> None:
        # Parallel calls arrive interleaved. Some servers number them, others only give each an id.
        key = piece.get("index")
        if key is None:
            key = piece.get("id") or next(reversed(self.calls), 0)
        call = self.calls.setdefault(key, {"id": f"call_{len(self.calls)}", "name": "", "arguments": ""})
        function = piece.get("function") or {}
        call["id"] = piece.get("id") or call["id"]
        call["name"] = function.get("name") or call["name"]
        call["arguments"] += function.get("arguments") or ""

    def messages(self) -> list[Message]:
        return [
            Message(ASSISTANT, without_reasoning(self.text)),
            *(function_call(call["name"], call["arguments"], call["id"]) for call in self.calls.values()),
        ]


def function_call(name: str, arguments: str, call_id: str) -> Message:
    return Message(ASSISTANT, "", function_call=FunctionCall(name, arguments), extra={"function_id": call_id})


def _to_wire(messages: list[Message]) -> list[dict[str, Any]]:
    wire: list[dict[str, Any]] = []
    for message in messages:
        call_id = (message.extra or {}).get("function_id")
        if message.role == FUNCTION:
            wire.append({"role": "tool", "tool_call_id": call_id, "content": message.content})
        elif message.function_call:
            if wire[-1]["role"] != ASSISTANT:
                wire.append({"role": ASSISTANT, "content": ""})
            call = {"id": call_id, "type": "function", "function": message.function_call.model_dump()}
            wire[-1].setdefault("tool_calls", []).append(call)
        else:
            wire.append({"role": message.role, "content": message.content})
    return wire
