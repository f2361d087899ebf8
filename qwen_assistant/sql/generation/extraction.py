"""Finds the SQL or the JSON object in whatever a model wrapped around it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

_MAX_TRIES = 50
_FENCE = re.compile(r"```[a-zA-Z]*[ \t]*\n?(.*?)(?:```|\Z)", re.DOTALL)
_KEYWORDS = r"(?:select\b|with\s+(?:recursive\s+)?\S+?\s*(?:\([^)]*\)\s*)?as\s*\(|insert\s+into\b|update\s+\S+\s+set\b"
_KEYWORDS += r"|delete\s+from\b|(?:drop|create|alter|truncate)\s+table\b)"
_STATEMENT = re.compile(rf"(?:^|(?<=[:：]))[ \t]*(\(*\s*{_KEYWORDS})", re.IGNORECASE | re.MULTILINE)
_CANNOT = re.compile(r"^\W*CANNOT\b[\s:：*]*(.*)", re.MULTILINE)


@dataclass(frozen=True)
class WriterDeclined:
    """The writer says that the tables do not hold the answer."""

    reason: str


def extract(reply: str) -> str | WriterDeclined:
    blocks = [block.strip() for block in _FENCE.findall(reply) if block.strip()]
    # A model that revises itself puts its final SQL last; a block after that may only show the result.
    text = next((b for b in reversed(blocks) if _STATEMENT.search(b) or b.startswith("{")), reply).strip()
    with suppress(ValueError, RecursionError):
        content = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
        for key in ("sql", "query", "candidate"):
            if isinstance(content.get(key), str) and content[key].strip():
                return extract(content[key])
        if "cannot" in content:
            return WriterDeclined(str(content["cannot"]))
    if cannot := _CANNOT.search(text):
        return WriterDeclined(cannot[1].strip())
    start = _STATEMENT.search(text)
    if text in blocks or not start:
        return text
    # Prose may follow bare SQL, after its semicolon or an empty line.
    return re.split(
        rf"(?<=;)\s+(?!\s|{_KEYWORDS})|\n\s*\n(?=(?-i:[A-Z][a-z]+ [a-z])|[\u4e00-\u9fff])",
        text[start.start(1) :],
        flags=re.I,
    )[0]


def is_statement(text: str) -> bool:
    """Whether what `extract` gave is SQL at all, rather than prose."""
    return _STATEMENT.search(text) is not None or text.lower().startswith(("from ", "with "))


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
