"""A trace as plain text, for every front end."""

import textwrap
from typing import Any

from qwen_assistant.answer.cells import to_text

_MAX_INLINE = 60


def trace_text(trace: list[dict[str, Any]]) -> str:
    lines = []
    for number, step in enumerate(trace, 1):
        details = {key: to_text(value) for key, value in step.items() if key != "step" and value not in (None, "", [])}
        long = {key: text for key, text in details.items() if len(text) > _MAX_INLINE or "\n" in text or key == "sql"}
        short = (f"{key}={text}" for key, text in details.items() if key not in long)
        lines.append("  ".join([f"{number:>2}. {step['step']}", *short]))
        lines += [textwrap.indent(f"{key}: {text}", " " * 6) for key, text in long.items()]
    return "\n".join(lines)
