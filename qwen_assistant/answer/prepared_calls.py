"""A tool call that is kept, to be run later with no model."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class PreparedToolCall:
    tool: str
    # What it asks, in words that stand alone. The reply is in their language.
    question: str
    # The tool's typed arguments, as JSON values. With none, a verified query or the rules read the question.
    arguments: dict[str, Any] = field(default_factory=dict)
    # Where its `sql` came from, which the answer repeats.
    method: Literal["verified", "planned", "generated"] = "generated"
    # By the name of a result's column, where its query does not tell.
    units: dict[str, str] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "PreparedToolCall":
        return cls(
            content["tool"], content["question"], content["arguments"], content["method"], content.get("units", {})
        )


@dataclass(frozen=True)
class SuggestedFollowUp:
    """A question that an answer suggests. Asking it word for word, in the same conversation, runs its call."""

    # A few words, for a button.
    label: str
    call: PreparedToolCall

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, **self.call.to_dict()}
