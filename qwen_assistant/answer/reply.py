"""An answer, and the events on the way to it."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from qwen_assistant.answer.evidence import Evidence, ToolFailure
from qwen_assistant.answer.figures import TracedFigure
from qwen_assistant.answer.prepared_calls import SuggestedFollowUp
from qwen_assistant.answer.tables import ChartKind, TableEvidence
from qwen_assistant.language.words import language_of

if TYPE_CHECKING:
    import pandas as pd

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
class ModelUsage:
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True)
class RoutingExplanation:
    """How a question's tools were picked: by rules, by the model or by the routing mode."""

    method: RoutingMethod
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The reply to a question, with its evidence and the link from each figure to that evidence."""

    # As it was understood: a follow-up may have been made whole.
    question: str
    text: str
    conversation_id: str
    status: Status
    written_by: Literal["model", "plain"]
    usage: ModelUsage
    evidence: list[Evidence]
    routing: RoutingExplanation
    # What went wrong without stopping the reply, such as a model that is down.
    notices: list[str] = field(default_factory=list)
    # The numbers in `text` that state data, in order.
    figures: list[TracedFigure] = field(default_factory=list)
    follow_ups: list[SuggestedFollowUp] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.whole_question,
            "text": self.text,
            "conversation_id": self.conversation_id,
            "status": self.status,
            "written_by": self.written_by,
            "usage": asdict(self.usage),
            "evidence": [item.to_dict() for item in self.evidence],
            "figures": [figure.to_dict() for figure in self.figures],
            "notices": self.notices,
            "choices": self.choices,
            "follow_ups": [follow_up.to_dict() for follow_up in self.follow_ups],
        }

    @property
    def whole_question(self) -> str:
        """The question, after the earlier ones that it builds on if it cannot stand alone."""
        threads = [item.thread for item in self.evidence if isinstance(item, TableEvidence | ToolFailure)]
        earlier = [asked.question for asked in threads[0][:-1]] if len(threads) == 1 else []
        return " → ".join([*earlier, self.question])

    @property
    def choices(self) -> list[dict[str, str]]:
        """The options of a clarifying question, each a `label` and the `question` to ask next."""
        failures = (item for item in self.evidence if isinstance(item, ToolFailure) and not item.superseded)
        questions = {choice.label: choice.question_after(self.question) for item in failures for choice in item.choices}
        return [{"label": label, "question": question} for label, question in questions.items()]

    def to_dataframe(self) -> "pd.DataFrame":
        """The rows of its last query; with none, its findings, its days or its passages."""
        # Imported here, so that only a notebook waits for pandas.
        from qwen_assistant.answer.display.notebook import as_dataframe

        return as_dataframe(self.evidence)

    def save_chart(self, path: str | os.PathLike[str], kind: ChartKind | None = None) -> None:
        """As PNG or SVG, by the name's ending. Raises UsageError where there is none, or `kind` would mislead."""
        from qwen_assistant.answer.display.pictures import save_chart

        save_chart(self.to_dict(), Path(path), kind, language_of(self.question))

    def _repr_html_(self) -> str:
        from qwen_assistant.answer.display.notebook import as_html

        return as_html(self.to_dict(), self.question)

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
