"""Turns an MCP tool's result into evidence: cut to size, printable, and with secrets redacted."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from qwen_assistant.answer.cells import to_json_value, to_text
from qwen_assistant.errors import without_secrets

MAX_TEXT = 6_000
MAX_DATA = 20_000
# In an error result's _meta, "clarify" or "no_evidence" says that the tool works, and its text is for the user.
STATUS_KEY = "qwen-assistant/status"

_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MAX_DEPTH = 20


@dataclass(frozen=True)
class McpToolResult:
    status: Literal["answered", "clarify", "no_evidence", "failed"]
    text: str
    data: Any = None
    is_cut: bool = False


def read_result(result: dict[str, Any], secrets: list[str]) -> McpToolResult:
    """Reads the text and the structured content. Images and audio are left out."""
    blocks = (block.get("resource", block) for block in result["content"])
    texts = [block["text"] for block in blocks if block.get("text")]
    text = cleaned("\n".join(texts), secrets).strip()
    if result["isError"]:
        return _error_result(text, (result["_meta"] or {}).get(STATUS_KEY))
    parsed = [_parsed(each) for each in texts]
    is_json = bool(parsed) and None not in parsed
    written = cleaned_json(parsed[0] if len(parsed) == 1 else parsed, secrets) if is_json else None
    repeats_the_text = result["structuredContent"] == {"result": "\n".join(texts)}
    structured = None if repeats_the_text else cleaned_json(result["structuredContent"], secrets)
    if is_json or not text:
        shown = written if is_json else structured
        # The SDK wraps whatever is not an object.
        text = "\n".join(_lines(shown["result"] if isinstance(shown, dict) and list(shown) == ["result"] else shown))
    if not text:
        return McpToolResult("no_evidence", "")
    data, kept = structured or written or text, _whole_lines(text)
    if kept != text or len(json.dumps(data, ensure_ascii=False)) > MAX_DATA:
        data = {"text": kept, "is_limited": True}
    return McpToolResult("answered", kept, data, is_cut=kept != text)


def _error_result(text: str, status: Any) -> McpToolResult:
    if status in ("clarify", "no_evidence"):
        return McpToolResult(status, _whole_lines(text))
    return McpToolResult("failed", text.splitlines()[-1] if "Traceback (most recent call last)" in text else text)


def cleaned(text: str, secrets: list[str]) -> str:
    return without_secrets(_UNPRINTABLE.sub("", text), secrets)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None


def cleaned_json(value: Any, secrets: list[str], depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        return "…"
    if isinstance(value, dict):
        return {cleaned(key, secrets): cleaned_json(item, secrets, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [cleaned_json(item, secrets, depth + 1) for item in value]
    return cleaned(value, secrets) if isinstance(value, str) else to_json_value(value)


def _lines(value: Any) -> Iterator[str]:
    """Renders JSON as an indented outline, without empty values."""
    if isinstance(value, dict):
        for key, item in value.items():
            inner = list(_lines(item))
            if len(inner) == 1 and not isinstance(item, dict):
                yield f"{key}: {inner[0].removeprefix('- ') if isinstance(item, list) else inner[0]}"
            elif inner:
                yield f"{key}:"
                yield from (f"  {line}" for line in inner)
    elif isinstance(value, list):
        for item in value:
            yield from (f"{'  ' if n else '- '}{line}" for n, line in enumerate(_lines(item)))
    elif value is not None and value != "":
        yield to_text(value)


def _whole_lines(text: str) -> str:
    """Truncates the text, but never inside a number, which would then read as a different one."""
    if len(text) <= MAX_TEXT:
        return text
    start = text[:MAX_TEXT]
    end = start.rfind("\n")
    return start[:end] if end > MAX_TEXT // 2 else start.rstrip("0123456789.,:/-") + "…"
