"""DashScope: its wording of failures, and chat on its native API."""

import logging
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

import dashscope
import requests

from qwen_assistant.errors import ModelError, UsageError
from qwen_assistant.models.backend import Chunk, RemoteBackend, Request, Service
from qwen_assistant.models.profiles import Profile
from qwen_assistant.models.settings import ModelSettings, host_of

# The SDK logs each failure itself; without a handler Python would print that beside our one line.
logging.getLogger("dashscope").addHandler(logging.NullHandler())


def dashscope_service(settings: ModelSettings, key: str | None) -> Service:
    if not key:
        raise UsageError("DashScope needs a key: set DASHSCOPE_API_KEY.")
    return Service(
        f"DashScope (region {settings.dashscope_region}, {host_of(settings.dashscope_host)})",
        key,
        key_advice="Check DASHSCOPE_API_KEY. A key works in one region only: set DASHSCOPE_REGION to "
        "beijing, singapore or us.",
        address_advice="Check the network and DASHSCOPE_REGION.",
    )


@contextmanager
def native_call(settings: ModelSettings, service: Service, timeout: float) -> Iterator[dict[str, Any]]:
    """Arguments that keep the SDK off its process-wide key and address; its exceptions become ours."""
    try:
        yield {"api_key": service.key, "base_address": f"{settings.dashscope_host}/api/v1", "request_timeout": timeout}
    except ModelError:
        raise
    except requests.Timeout:
        raise service.too_slow(timeout) from None
    except requests.RequestException:
        raise service.unreachable() from None
    except Exception:
        raise service.garbled() from None


def require_success(reply: Any, service: Service) -> None:
    """The SDK returns failures instead of raising them."""
    if reply.status_code != 200:
        raise service.refusal(int(reply.status_code), f"{reply.code}: {reply.message}")


class NativeBackend(RemoteBackend):
    def __init__(
        self, model: str, settings: ModelSettings, service: Service, profile: Profile, timeout_seconds: float
    ) -> None:
        super().__init__(model, service, profile, timeout_seconds)
        self._settings = settings

    def stream(self, request: Request, timeout: float) -> Generator[Chunk, None, None]:
        with native_call(self._settings, self.service, timeout) as connection:
            options: dict[str, Any] = {
                "result_format": "message",
                "stream": True,
                "incremental_output": True,
                "enable_thinking": False,
            }
            replies: Any = dashscope.Generation.call(self.name, **request, **options, **connection)
            for reply in replies:
                require_success(reply, self.service)
                choice, usage = reply.output.choices[0], reply.usage or {}
                yield dict(choice.message) | {
                    "usage": {
                        "prompt_tokens": usage.get("input_tokens"),
                        "completion_tokens": usage.get("output_tokens"),
                    },
                    "finish_reason": None if choice.finish_reason == "null" else choice.finish_reason,
                }
