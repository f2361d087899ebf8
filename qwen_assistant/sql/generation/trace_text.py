"""A trace as plain text, for every front end."""

import textwrap

from qwen_assistant.answer import TraceStep, to_text

_MAX_INLINE = 60


def trace_text(trace: list[TraceStep]) -> str:
    lines = []
    for number, step in enumerate(trace, 1):
        details = {key: to_text(value) for key, value in step.details.items() if value not in (None, "", [])}
        long = {key: text for key, text in details.items() if len(text) > _MAX_INLINE or "\n" in text or key == "sql"}
        short = (f"{key}={text}" for key, text in details.items() if key not in long)
        lines.append("  ".join([f"{number:>2}. {step.step}", *short]))
        lines += [textwrap.indent(f"{key}: {text}", " " * 6) for key, text in long.items()]
    return "\n".join(lines)
