"""An answer, and the events on the way to it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from qwen_assistant.answer.evidence import Evidence

Status = Literal["answered", "partial", "clarify", "no_evidence", "refused", "failed"]
RoutingMethod = Literal[
    "rule_based_strong_business",
    "rule_based_medium_business",
    "rule_based_chat",
    "rule_based_uncertain",
    "enhanced_llm",
    "direct_database",
    "direct_chat",
]


@dataclass
class Usage:
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True)
class Routing:
    """How the tools were picked."""

    method: RoutingMethod
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    text: str
    conversation_id: str
    status: Status
    written_by: Literal["model", "plain"]
    usage: Usage
    evidence: list[Evidence]
    routing: Routing
    # What went wrong without stopping the reply, such as a model that is down.
    notices: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "conversation_id": self.conversation_id,
            "status": self.status,
            "written_by": self.written_by,
            "usage": asdict(self.usage),
            "evidence": [item.to_dict() for item in self.evidence],
            "notices": self.notices,
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)


@dataclass(frozen=True)
class StepEvent:
    name: str
    type: Literal["step"] = "step"


@dataclass(frozen=True)
class EvidenceEvent:
    evidence: Evidence
    type: Literal["evidence"] = "evidence"


@dataclass(frozen=True)
class TextEvent:
    """The next piece of the reply. The pieces, joined, are the answer's text."""

    text: str
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class DoneEvent:
    answer: Answer
    type: Literal["done"] = "done"


Event = StepEvent | EvidenceEvent | TextEvent | DoneEvent
