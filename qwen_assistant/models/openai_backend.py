"""Any server that speaks OpenAI's chat completions, DashScope's compatible mode among them.

The openai package takes five times as long over a call, and cannot drop one that has had no reply yet.
"""

import json
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import requests
import urllib3

from qwen_assistant.models.backend import Chunk, RemoteBackend, Request, Service
from qwen_assistant.models.event_streams import EventSource, events_of
from qwen_assistant.models.profiles import Profile
from qwen_assistant.work import stop_if_cancelled

_MAX_REFUSAL_BYTES = 10_000


class OpenAIBackend(RemoteBackend):
    def __init__(
        self,
        model: str,
        base_url: str,
        service: Service,
        profile: Profile,
        timeout_seconds: float,
        extra_body: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(model, service, profile, timeout_seconds)
        self._fixed = {"model": model, "stream": True, "stream_options": {"include_usage": True}, **(extra_body or {})}
        self._source = EventSource(f"{base_url}/chat/completions", {"Authorization": f"Bearer {service.key or 'none'}"})

    def stream(self, request: Request, timeout: float) -> Generator[Chunk, None, None]:
        body = json.dumps(self._fixed | request, ensure_ascii=False).encode(errors="replace")
        try:
            with self._source.post(body, timeout) as response:
                if response.status_code != 200:
                    said = response.raw.read(_MAX_REFUSAL_BYTES, decode_content=True).decode(errors="replace")
                    raise self.service.refusal(response.status_code, _detail(said), response.headers.get("Retry-After"))
                # Read to the end, past [DONE], so that the connection can serve again.
                for event in events_of(response):
                    if event != b"[DONE]":
                        yield self._as_chunk(event.decode())
        except (requests.Timeout, urllib3.exceptions.ReadTimeoutError):
            raise self.service.too_slow(timeout) from None
        except (OSError, urllib3.exceptions.HTTPError):
            stop_if_cancelled()
            raise self.service.unreachable() from None
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise self.service.garbled() from None

    def close(self) -> None:
        self._source.close()

    def _as_chunk(self, event: str) -> Chunk:
        body = json.loads(event)
        if body.get("error"):
            raise self.service.refusal(200, _detail(event))
        choice = (body.get("choices") or [{}])[0]
        tokens = (choice.get("logprobs") or {}).get("content")
        ending = {"usage": body.get("usage"), "finish_reason": choice.get("finish_reason"), "tokens": tokens}
        return (choice.get("delta") or {}) | ending


def _detail(said: str) -> str:
    with suppress(ValueError, AttributeError, RecursionError):
        body = json.loads(said)
        error = body.get("error", body)
        if isinstance(error, str):
            return error
        return ": ".join(str(error[key]) for key in ("code", "message") if error.get(key)) or said
    return said
