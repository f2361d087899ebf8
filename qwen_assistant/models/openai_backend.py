"""Any server that speaks OpenAI's chat completions, DashScope's compatible mode among them.

The openai package takes five times as long over a call, and cannot drop one that has had no reply yet.
"""

import json
import re
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import requests
import urllib3

from qwen_assistant.models.backend import ChatRequest, Chunk, ModelService, RemoteModelBackend
from qwen_assistant.models.event_streams import ModelSseClient, events_of
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.network import network_fault, proxy_fault
from qwen_assistant.request_scope import stop_if_cancelled

_MAX_REFUSAL_BYTES = 10_000
_PROXY_WANTS_LOGIN = 407
# An error in mid-stream comes after the status 200, so its words have to say what kind it is.
_STATUSES = {
    429: re.compile(r"throttl|rate.?limit|limit_requests|limit_burst|too many requests|exhausted|quota", re.I),
    503: re.compile(r"overloaded|unavailable|server.?error|internal.?(?:server.?)?error(?!\.algo)", re.I),
}


class OpenAIBackend(RemoteModelBackend):
    def __init__(
        self,
        model: str,
        base_url: str,
        service: ModelService,
        profile: ModelProfile,
        timeout_seconds: float,
        extra_body: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(model, service, profile, timeout_seconds)
        self._fixed = {"model": model, "stream": True, "stream_options": {"include_usage": True}, **(extra_body or {})}
        self._source = ModelSseClient(
            f"{base_url}/chat/completions", {"Authorization": f"Bearer {service.key or 'none'}"}
        )

    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        sent = {key: value for key, value in (self._fixed | request).items() if value is not None}
        body = json.dumps(sent, ensure_ascii=False).encode(errors="replace")
        try:
            with self._source.post(body, timeout) as response:
                if response.status_code == _PROXY_WANTS_LOGIN:
                    raise self.service.unreachable(proxy_fault(self._source.url, wants_login=True))
                if response.status_code != 200:
                    said = response.raw.read(_MAX_REFUSAL_BYTES, decode_content=True).decode(errors="replace")
                    raise self.service.refusal(response.status_code, _detail(said), response.headers.get("Retry-After"))
                # Read to the end, past [DONE], so that the connection can serve again.
                for event in events_of(response):
                    if event != b"[DONE]":
                        yield self._read_event(event.decode())
        except (OSError, urllib3.exceptions.HTTPError) as error:
            stop_if_cancelled()
            fault = network_fault(error, self._source.url)
            is_slow = isinstance(error, requests.Timeout | urllib3.exceptions.ReadTimeoutError) and not fault
            raise (self.service.too_slow(timeout) if is_slow else self.service.unreachable(fault)) from None
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise self.service.garbled() from None

    def close(self) -> None:
        self._source.close()

    def _read_event(self, event: str) -> Chunk:
        body = json.loads(event)
        if isinstance(body, list) or body.get("error") or (body.get("message") and "choices" not in body):
            raise self.service.refusal(_status_in(event), _detail(event))
        return self._as_chunk(body)

    def _as_chunk(self, body: dict[str, Any]) -> Chunk:
        choice = (body.get("choices") or [{}])[0]
        if choice.get("finish_reason") == "insufficient_system_resource":  # DeepSeek, when it is overloaded
            raise self.service.refusal(503, choice["finish_reason"])
        tokens = (choice.get("logprobs") or {}).get("content")
        ending = {"usage": body.get("usage"), "finish_reason": choice.get("finish_reason"), "tokens": tokens}
        return (choice.get("delta") or {}) | ending


def _error_in(said: str) -> dict[str, Any]:
    with suppress(ValueError, AttributeError, LookupError, RecursionError):
        body = json.loads(said)
        # Gemini's is a list of one.
        body = body[0] if isinstance(body, list) else body
        error = body.get("error") or body
        return error if isinstance(error, dict) else {"message": error}
    return {}


def _detail(said: str) -> str:
    error = _error_in(said)
    words = ": ".join(str(error[key]) for key in ("code", "message") if error.get(key)) or said
    parameter = str(error.get("param") or "")
    return words if parameter in words else f"{words} ({parameter})"


def _status_in(event: str) -> int:
    error = _error_in(event)
    if status := re.fullmatch(r"[45]\d\d", str(error.get("code"))):
        return int(status[0])
    return next((status for status, words in _STATUSES.items() if words.search(str(error))), 400)
