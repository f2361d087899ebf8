"""The user's own OpenAI-compatible server, which may be an Ollama, and so may silently truncate a long prompt.

Ollama first leaves out the oldest messages but the system's, then cuts the start of what is left, and later forgets
that start if the reply fills the context. Each time it answers as usual.
"""

import json
import re
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any

import requests
from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.models.adaptations import first_guess
from qwen_assistant.models.backend import ChatRequest, Chunk, ModelService, PromptTruncated
from qwen_assistant.models.openai_backend import OpenAIBackend
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.network import new_session

_PARTS = ("prompt", "completion")
_LOOK_UP_SECONDS = 3
# No server has less by default.
_LEAST_USUAL_CONTEXT = 2_048
# Another tokenizer and a chat template may need up to this many times `least_tokens`.
_MOST_TIMES_THE_LEAST = 2
_TOKENS_AROUND_A_MESSAGE = 32


class CustomServerBackend(OpenAIBackend):
    """The back end for `openai:NAME`. It detects a truncated prompt, and learns the server's context size."""

    def __init__(
        self, model: str, base_url: str, service: ModelService, profile: ModelProfile, timeout_seconds: float
    ) -> None:
        super().__init__(model, base_url, service, profile, timeout_seconds)
        self.adaptations = first_guess(model)
        # Whether a reply has said so.
        self.is_ollama = False
        self._ollama_api = f"{base_url.removesuffix('/v1')}/api"
        self._session = new_session()
        self._session.headers["Authorization"] = f"Bearer {service.key or 'none'}"

    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        """Raises PromptTruncated at the end. Until then, chunks are marked `is_in_doubt` if that may happen."""
        usage: Any = None
        is_in_doubt, context = None, None
        with closing(super().stream(request, timeout)) as chunks:
            for chunk in chunks:
                if is_in_doubt is None:
                    # By now the model is loaded. It is asked each time, since a restart may have changed its context.
                    context = self._ollamas_context() if self.is_ollama else None
                    if context:
                        self.learn_context(context)
                        if least_tokens(request) > context:
                            raise PromptTruncated(self.service.name, context, self.wanted_context)
                    is_in_doubt = self._may_be_cut(request)
                usage = chunk.get("usage") or usage
                yield chunk | {"is_in_doubt": is_in_doubt} if chunk.get("content") else chunk
        read, written = (usage.get(f"{part}_tokens") if isinstance(usage, dict) else 0 for part in _PARTS)
        if isinstance(read, int) and read > 0 and self._was_cut(request, read, written, context, timeout):
            if not context and _is_a_usual_context(read):
                self.learn_context(read)
            raise PromptTruncated(self.service.name, context or read, self.wanted_context)

    def close(self) -> None:
        super().close()
        self._session.close()

    def _as_chunk(self, body: dict[str, Any]) -> Chunk:
        self.is_ollama = body.get("system_fingerprint") == "fp_ollama"
        return super()._as_chunk(body)

    def _may_be_cut(self, request: ChatRequest) -> bool:
        if not (self.is_ollama or self.server_context):
            return False
        return _MOST_TIMES_THE_LEAST * least_tokens(request) > (self.server_context or _LEAST_USUAL_CONTEXT)

    def _was_cut(self, request: ChatRequest, read: int, written: object, context: int | None, timeout: float) -> bool:
        if context is None:
            if _is_a_usual_context(read):
                return read < least_tokens(request)
            return self.is_ollama and read < 0.7 * least_tokens(request) and self._may_be_cut(request)
        if read + (written if isinstance(written, int) else 1) > context:
            return True
        # Counts cannot show that a short message is missing, so Ollama is asked wherever one would not have fitted.
        earlier = [least_tokens(message) for message in request["messages"][:-1] if message["role"] != "system"]
        is_full = earlier and read + _MOST_TIMES_THE_LEAST * max(earlier) + _TOKENS_AROUND_A_MESSAGE > context
        is_short = read < least_tokens(request) and self._may_be_cut(request)
        return bool(is_full or is_short) and self._is_refused_whole(request, timeout)

    def _ollamas_context(self) -> int | None:
        with suppress(requests.RequestException, ValueError, LookupError, TypeError, AttributeError):
            loaded = self._session.get(f"{self._ollama_api}/ps", timeout=_LOOK_UP_SECONDS).json()["models"]
            names = (self.name.lower(), f"{self.name.lower()}:latest")
            return next((int(model["context_length"]) for model in loaded if model["name"].lower() in names), None)
        return None

    def _is_refused_whole(self, request: ChatRequest, timeout: float) -> bool:
        """Ollama's own API can be told not to cut. A prompt that fits is in its cache, so this costs one token."""
        body = {"model": self.name, "messages": list(map(_for_ollama, request["messages"])), "stream": False}
        body |= {"tools": request.get("tools"), "truncate": False, "options": {"num_predict": 1}}
        if request.get("reasoning_effort") == "none":
            body["think"] = False
        try:
            reply = self._session.post(f"{self._ollama_api}/chat", json=body, timeout=timeout)
        except requests.RequestException:
            raise self.service.unreachable() from None
        return reply.status_code != 200 and "context" in reply.text


def least_tokens(part: object) -> int:
    """A lower bound on the tokens of a request or a message, for nearly any tokenizer and chat template."""
    # Qwen's tokenizer takes a digit at a time, and others three. Its time grows with the square of an unbroken run.
    text = re.sub(r"\d{1,3}", "0", " ".join(_texts(part)))
    return sum(int(count_tokens(text[start : start + 4_000])) for start in range(0, len(text), 4_000))


def _texts(part: object) -> list[str]:
    if isinstance(part, dict):
        keys = ("messages", "tools", "tool_calls", "function", "content", "name", "description", "arguments")
        return [text for key in keys for text in _texts(part.get(key))]
    if isinstance(part, list):
        return [text for item in part for text in _texts(item)]
    return [part] if isinstance(part, str) else []


def _is_a_usual_context(tokens: int) -> bool:
    """A power of two, give or take the tokens that a cut keeps or leaves free."""
    return any(-1 <= tokens - 2**power <= 2 for power in range(9, 19))


def _for_ollama(message: dict[str, Any]) -> dict[str, Any]:
    calls = [call["function"] for call in message.get("tool_calls", [])]
    as_objects = [{"function": call | {"arguments": json.loads(call["arguments"])}} for call in calls]
    return {"role": message["role"], "content": message["content"], "tool_calls": as_objects}
