"""A tool call that is kept, to be run later with no model."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class StoredCall:
    tool: str
    # What it asks, in words that stand alone. The reply is in their language.
    question: str
    # The tool's typed arguments, as JSON values. With none, a verified query or the rules read the question.
    arguments: dict[str, Any] = field(default_factory=dict)
    # Where its `sql` came from, which the answer repeats.
    method: Literal["verified", "planned", "generated"] = "generated"

    def to_dict(self) -> dict[str, Any]:
        return {"question": self.question, "tool": self.tool, "arguments": self.arguments, "method": self.method}

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "StoredCall":
        return cls(content["tool"], content["question"], content["arguments"], content["method"])
