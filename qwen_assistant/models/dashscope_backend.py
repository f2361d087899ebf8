"""DashScope: its error messages, and chat on its native API."""

import logging
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

import dashscope
import requests

from qwen_assistant.errors import ModelError, UsageError, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.models.adaptations import FOR_DASHSCOPE
from qwen_assistant.models.backend import ChatRequest, Chunk, ModelService, RemoteModelBackend
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.models.settings import DASHSCOPE_REGIONS, ModelSettings, host_of
from qwen_assistant.network import network_fault, new_session

# The SDK logs each failure itself; without a handler Python would print that beside our one line.
logging.getLogger("dashscope").addHandler(logging.NullHandler())


def dashscope_service(settings: ModelSettings, key: str | None) -> ModelService:
    if not key:
        raise UsageError("DashScope needs a key: set DASHSCOPE_API_KEY.")
    if not settings.dashscope_host:
        region, workspace = (
            one_line(name, limit=40) for name in (settings.dashscope_region, settings.dashscope_workspace)
        )
        message = "dashscope_bad_workspace" if settings.dashscope_workspace else "dashscope_unknown_region"
        raise localized_error(
            UsageError, message, region=region, workspace=workspace, regions=", ".join(DASHSCOPE_REGIONS)
        )
    return ModelService(
        f"DashScope (region {settings.dashscope_region}, {host_of(settings.dashscope_host)})",
        key,
        key_advice="Check DASHSCOPE_API_KEY. A key works in one region only: set DASHSCOPE_REGION to "
        "beijing, singapore, us, or a code such as cn-hongkong.",
        address_advice="Check the network and DASHSCOPE_REGION.",
    )


@contextmanager
def native_call(
    settings: ModelSettings, service: ModelService, timeout: float, session: requests.Session
) -> Iterator[dict[str, Any]]:
    """Arguments that keep the SDK off its process-wide key and address; its exceptions become ours."""
    address = f"{settings.dashscope_host}/api/v1"
    try:
        yield {"api_key": service.key, "base_address": address, "request_timeout": timeout, "session": session}
    except ModelError:
        raise
    except requests.RequestException as error:
        fault = network_fault(error, address)
        is_slow = isinstance(error, requests.Timeout) and not fault
        raise (service.too_slow(timeout) if is_slow else service.unreachable(fault)) from None
    except Exception:
        raise service.garbled() from None


def require_success(reply: Any, service: ModelService) -> None:
    """The SDK returns failures instead of raising them."""
    if reply.status_code != 200:
        status = 429 if str(reply.code).startswith("Throttling") else int(reply.status_code)
        raise service.refusal(status, f"{reply.code}: {reply.message}")


class DashScopeNativeBackend(RemoteModelBackend):
    def __init__(
        self, model: str, settings: ModelSettings, service: ModelService, profile: ModelProfile, timeout_seconds: float
    ) -> None:
        super().__init__(model, service, profile, timeout_seconds)
        self.adaptations = FOR_DASHSCOPE
        self._settings = settings
        self._session = new_session()

    def close(self) -> None:
        self._session.close()

    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        with native_call(self._settings, self.service, timeout, self._session) as connection:
            options: dict[str, Any] = {"result_format": "message", "stream": True, "incremental_output": True}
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
