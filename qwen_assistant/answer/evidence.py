"""Every kind of evidence that a tool can give."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.analysis import AnalysisEvidence
from qwen_assistant.answer.forecast import ForecastEvidence
from qwen_assistant.answer.passages import Passage, PassageEvidence
from qwen_assistant.answer.tables import EarlierTableQuestion, TableEvidence, TraceStep
from qwen_assistant.answer.weather import WeatherEvidence


@dataclass(frozen=True)
class ChatEvidence:
    """Marks a reply that does not come from the user's data."""

    tool: ClassVar[str] = "chat_tool"

    topic: Literal["greeting", "thanks", "farewell", "general"]
    examples: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"tool": self.tool, "data": asdict(self)}


@dataclass(frozen=True)
class ToolOutputEvidence:
    """Free-form output: from an add-on, an MCP server's tool, or a description of the data itself."""

    tool: str
    # JSON values only.
    data: Any
    # The same in words or lines, as a reply written by code shows it.
    text: str

    def to_dict(self) -> dict[str, Any]:
        return {"tool": self.tool, "data": self.data}


@dataclass(frozen=True)
class ClarificationChoice:
    """One answer to a clarifying question, which a front end can offer as a button."""

    label: str
    # The words of the question that the label replaces.
    instead_of: str = ""
    # What to ask next where it replaces no words. By default, the label.
    reply: str = ""

    def question_after(self, question: str) -> str:
        if self.instead_of and self.instead_of in question:
            return question.replace(self.instead_of, self.label, 1)
        return self.reply or self.label


def choices_for(words: str, labels: Iterable[str]) -> tuple[ClarificationChoice, ...]:
    return tuple(ClarificationChoice(label, words) for label in labels)


@dataclass(frozen=True)
class ToolFailure:
    """A tool found nothing, or failed. `reason` is a sentence in the question's language."""

    tool: str
    reason: str
    status: Literal["clarify", "no_evidence", "refused", "failed"] = "no_evidence"
    # The question went on to another tool, so this is on record but not part of the reply.
    superseded: bool = False
    # The question was understood, so "and the day before?" makes sense after it.
    can_be_followed: bool = False
    thread: tuple[EarlierTableQuestion, ...] = ()
    trace: list[TraceStep] = field(default_factory=list)
    choices: tuple[ClarificationChoice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        trace = {"trace": [step.to_dict() for step in self.trace]} if self.trace else {}
        return {"tool": self.tool, "reason": self.reason, **trace}


Evidence = (
    TableEvidence
    | PassageEvidence
    | WeatherEvidence
    | ForecastEvidence
    | AnalysisEvidence
    | ChatEvidence
    | ToolOutputEvidence
    | ToolFailure
)
TABLE_TOOLS = (TableEvidence.tool, ForecastEvidence.tool, AnalysisEvidence.tool)


def passages_of(evidence: list[Evidence]) -> list[Passage]:
    """The passages in citation order: `[n]` is the nth."""
    return [passage for item in evidence if isinstance(item, PassageEvidence) for passage in item.passages]
