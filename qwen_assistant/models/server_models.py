"""Asks an OpenAI-compatible server, such as Ollama, which models it has."""

import json
from urllib.parse import urlsplit

import urllib3

from qwen_assistant.models.backend import ModelService
from qwen_assistant.models.settings import host_of
from qwen_assistant.network import network_fault, new_session
from qwen_assistant.request_scope import in_background

_SECONDS = 10
_MAX_BYTES = 5_000_000
_MAX_MODELS, _MAX_NAME_CHARACTERS = 500, 200


def with_api_path(address: str) -> str:
    """People name an Ollama by its host and port alone."""
    return address if urlsplit(address).path.strip("/") else f"{address.rstrip('/')}/v1"


def models_at(base_url: str, key: str | None) -> list[str]:
    """Raises ModelError."""
    server = ModelService(f"The model server at {host_of(base_url)}", key, "", "")

    def fetch() -> bytes:
        headers = {"Authorization": f"Bearer {key or 'none'}"}
        with (
            new_session() as session,
            session.get(f"{base_url}/models", headers=headers, timeout=_SECONDS, stream=True) as response,
        ):
            if not response.ok:
                raise server.refusal(response.status_code, response.reason)
            return response.raw.read(_MAX_BYTES, decode_content=True)

    try:
        # An Ollama with no models sends null.
        names = [model["id"] for model in json.loads(in_background(fetch).result(_SECONDS))["data"] or []]
        usable = {name for name in names if name.isprintable() and len(name) <= _MAX_NAME_CHARACTERS}
        return sorted(usable)[:_MAX_MODELS]
    except (OSError, urllib3.exceptions.HTTPError) as error:
        raise server.unreachable(network_fault(error, base_url)) from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise server.garbled() from None
