"""Fits a request to what one server takes, learning from its refusals and from a model that is seen to think.

A model's name gives only the first guess, since any server may have any model under any name. That rules out
LiteLLM, which tells providers apart by a model name's prefix. It is also 188 MB before dependencies such as boto3.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

# Each server's way to turn thinking off.
_SWITCHES: dict[str, Any] = {
    "reasoning_effort": "none",  # Ollama, OpenAI, Gemini
    "chat_template_kwargs": {"enable_thinking": False},  # vLLM, SGLang, llama.cpp
    "thinking": {"type": "disabled"},  # DeepSeek, Kimi, GLM
    "enable_thinking": False,  # DashScope
}
# What is tried in turn, where `reasoning_effort` is the only switch left.
_EFFORTS = ("none", "minimal", "low")
# Tokens added to a reply's limit for thinking, less each time that the server finds the sum too large.
_ROOMS = (8_000, 2_000)
# A reply is as good without these.
_OPTIONAL = ("tool_choice", "parallel_tool_calls", "temperature", "logprobs", "stream_options", "response_format")

_HIDES_ITS_THINKING = re.compile(r"gpt-[5-9]|(?:^|/)o\d|gemini")
_THINKS = re.compile(r"qwen3|qwq|gpt-oss|deepseek|kimi|glm")
_ON_ITS_MAKERS_API = re.compile(r"(?:deepseek|kimi|glm)[\w.-]*")
_ABOUT_THINKING = re.compile(r"thinking|reasoning(?!_content)")
_ABOUT_SIZE = re.compile(
    r"context (?:length|size|window)|range of max_tokens|max_\w*tokens.{,40}(?:too large|range|exceed|less than|<=)"
)
_NO_TOOLS = re.compile(
    r"tool-call-parser|enable-auto-tool-choice|not support (?:tools|tool (?:use|call)|function call)"
    r"|\b(?:tools|tool (?:use|call\w*)|function call\w*)\W* (?:is|are) not (?:supported|enabled)"
    r"|(?:unknown|unsupported|unrecognized) [a-z ]+\W+tools\b"
)
_CONTEXT = re.compile(r"maximum context length is (\d{3,8})\b")


@dataclass(frozen=True)
class RequestAdaptations:
    """The changes that one server needs in a request: parameters to drop, and switches that turn thinking off.

    It only grows, so what two threads have learned can be merged.
    """

    # The keys of _SWITCHES to send, and those that have been part of a request that was accepted.
    switches: frozenset[str] = frozenset()
    accepted: frozenset[str] = frozenset()
    # Parameters, or `parameter=value` where another value may do.
    refused: frozenset[str] = frozenset()
    leaves_room: bool = False
    # It was seen to think, whatever it was told.
    keeps_thinking: bool = False

    def merged(self, other: "RequestAdaptations") -> "RequestAdaptations":
        return RequestAdaptations(**{name: value | getattr(other, name) for name, value in vars(self).items()})

    def applied_to(self, request: dict[str, Any]) -> dict[str, Any]:
        body = {key: value for key, value in request.items() if key not in self.refused} | self._sent_switches
        if "stream_options" in self.refused:
            # The back end adds it, unless it is None.
            body["stream_options"] = None
        if "response_format" in body and "response_format=json_schema" in self.refused:
            body["response_format"] = {"type": "json_object"}
        if "max_tokens" in request:
            body["max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"] = (
                request["max_tokens"] + self._room
            )
        return body

    def after_acceptance(self) -> "RequestAdaptations":
        return replace(self, accepted=self.accepted.union(self._sent_switches))

    def after_thinking(self) -> "RequestAdaptations | None":
        """What to try after the model thought: every switch, and then extra tokens. None if both have been tried."""
        if self.leaves_room:
            return None
        if self.switches != _SWITCHES.keys() and "enable_thinking" not in self.switches:
            return replace(self, switches=frozenset(_SWITCHES))
        return replace(self, leaves_room=True)

    def after_refusal(self, body: dict[str, Any], refusal: str) -> "RequestAdaptations | None":
        """What to try next, after the server has refused `body` in these words. None where nothing would help."""
        said, sent = refusal.lower(), self._sent_switches
        if _ABOUT_SIZE.search(said):
            return self._without(f"room={self._room}") if self._room else None
        if "max_tokens" in body and "max_completion_tokens" in said:
            return self._without("max_tokens")
        if not self.switches and _ABOUT_THINKING.search(said):
            # As in "Thinking mode does not support this tool_choice".
            return replace(self, switches=frozenset(_SWITCHES))
        if named := _first_named([key for key in _OPTIONAL if key in {*body, "stream_options"} - self.refused], said):
            has_schema = named == "response_format" and body[named].get("type") == "json_schema"
            return self._without(f"{named}=json_schema" if has_schema else named)
        named = _first_named(list(sent), said)
        # Some servers refuse a switch in other words, or say only that the request is bad.
        untried = sent.keys() - self.accepted - {"enable_thinking"}
        blamed = {named} if named else set(sent) if _ABOUT_THINKING.search(said) else untried
        if sent.keys() == blamed == {"reasoning_effort"} and (named or _ABOUT_THINKING.search(said)):
            blamed = {f"reasoning_effort={sent['reasoning_effort']}"}
        return replace(self._without(*blamed), leaves_room=True) if blamed else None

    @property
    def refused_parameters(self) -> list[str]:
        """The parameters that the server refused, to show to the owner."""
        return sorted(name for name in self.refused if not name.startswith("room="))

    def _without(self, *names: str) -> "RequestAdaptations":
        return replace(self, refused=self.refused.union(names))

    @property
    def _sent_switches(self) -> dict[str, Any]:
        sent = {key: value for key, value in _SWITCHES.items() if key in self.switches - self.refused}
        if "reasoning_effort" in sent:
            sent["reasoning_effort"] = next((e for e in _EFFORTS if f"reasoning_effort={e}" not in self.refused), None)
        return {key: value for key, value in sent.items() if value is not None}

    @property
    def _room(self) -> int:
        return next((room for room in _ROOMS if self.leaves_room and f"room={room}" not in self.refused), 0)


FOR_DASHSCOPE = RequestAdaptations(frozenset({"enable_thinking"}))


def first_guess(model: str) -> RequestAdaptations:
    """The adaptations that a model's name suggests. None are made for a model that is not known to think."""
    name = model.lower()
    if _HIDES_ITS_THINKING.search(name):
        return RequestAdaptations(frozenset({"reasoning_effort"}), leaves_room=True)
    if not _THINKS.search(name):
        return RequestAdaptations()
    if _ON_ITS_MAKERS_API.fullmatch(name):
        return RequestAdaptations(frozenset({"thinking"}))
    # Ollama's names have a tag, as in qwen3:8b.
    return RequestAdaptations(frozenset({"reasoning_effort" if ":" in name else "chat_template_kwargs"}))


def refuses_tools(refusal: str) -> bool:
    return bool(_NO_TOOLS.search(refusal.lower()))


def context_named_in(refusal: str) -> int | None:
    named = _CONTEXT.search(refusal.lower())
    return int(named[1]) if named else None


def _first_named(parameters: list[str], said: str) -> str | None:
    """The first parameter that a refusal names, since some servers go on to quote the whole request."""
    named = parameters and re.search(rf"\b(?:{'|'.join(parameters)})\b", said)
    return named[0] if named else None
