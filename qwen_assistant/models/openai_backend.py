"""Any server that speaks OpenAI's chat completions, DashScope's compatible mode among them."""

from collections.abc import Generator
from typing import Any
from urllib.parse import urlsplit

import openai

from qwen_assistant.models.backend import Chunk, RemoteBackend, Request, Service
from qwen_assistant.models.profiles import Profile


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
        self._extra_body = extra_body
        # One client for every call: making one costs more than a call does.
        self._client = openai.OpenAI(
            base_url=base_url,
            api_key=service.key or "none",
            max_retries=0,
            # HTTP_PROXY must not carry off requests that are meant for this machine.
            http_client=openai.DefaultHttpxClient(trust_env=False) if _is_loopback(base_url) else None,
        )

    def stream(self, request: Request, timeout: float) -> Generator[Chunk, None, None]:
        try:
            with self._client.chat.completions.create(
                model=self.name,
                stream=True,
                stream_options={"include_usage": True},
                extra_body=self._extra_body,
                timeout=timeout,
                **request,
            ) as reply:
                for chunk in reply:
                    yield _as_chunk(chunk.to_dict(warnings=False))
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after")
            raise self.service.refusal(error.status_code, _detail(error), retry_after) from None
        except openai.APITimeoutError:
            raise self.service.too_slow(timeout) from None
        except openai.APIConnectionError:
            raise self.service.unreachable() from None
        except openai.APIError as error:  # sent in place of a chunk
            raise self.service.refusal(200, _detail(error)) from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise self.service.garbled() from None
        except Exception:  # the HTTP library's own errors escape once the stream is open
            raise self.service.unreachable() from None

    def close(self) -> None:
        self._client.close()


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def _as_chunk(body: dict[str, Any]) -> Chunk:
    choice = (body.get("choices") or [{}])[0]
    return (choice.get("delta") or {}) | {"usage": body.get("usage"), "finish_reason": choice.get("finish_reason")}


def _detail(error: openai.APIError) -> str:
    if isinstance(error.body, dict):
        return ": ".join(str(error.body[key]) for key in ("code", "message") if error.body.get(key))
    return error.message
