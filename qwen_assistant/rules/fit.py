"""How well a question suits a tool, and the part of a question that a tool is given."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum

from qwen_assistant.rules.day_references import with_dates
from qwen_assistant.tools.calls import ToolCall
from qwen_assistant.tools.context import QuestionContext


class ToolFit(IntEnum):
    """How well a question matches a tool, from not at all to fully understood."""

    NONE = 0
    # It holds one of the tool's words.
    WEAK = 1
    # Most of it is the tool's.
    LIKELY = 2
    # Every word is known to the tool, though a model is needed to put them together.
    STRONG = 3
    # The whole question is understood.
    CERTAIN = 4


# By tool name, the function that scores a question's fit.
Fits = dict[str, Callable[[str, QuestionContext], ToolFit]]


@dataclass(frozen=True)
class QuestionPart(ToolCall):
    """A tool call for one part of a question, with how well that part fits the tool."""

    fit: ToolFit = field(default=ToolFit.NONE, compare=False)
    # The part that finds the day which this one is about.
    after: "QuestionPart | None" = None

    def on(self, days: list[date]) -> "QuestionPart":
        return replace(self, question=with_dates(self.question, days), after=None)
