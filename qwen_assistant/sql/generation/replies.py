"""Reads the JSON object in a model's reply."""

import json
from contextlib import suppress
from typing import Any

_MAX_TRIES = 50


def object_in(reply: str, *keys: str) -> dict[str, Any]:
    """The first object that has one of `keys`, whatever surrounds it; else an empty one."""
    starts = [position for position, character in enumerate(reply) if character == "{"]
    for start in starts[:_MAX_TRIES]:
        with suppress(ValueError, RecursionError):
            content: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(reply, start)[0]
            if any(key in content for key in keys):
                return content
    return {}


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
