"""What the tools share: typed arguments in, typed evidence out."""

import json
from abc import abstractmethod
from datetime import date
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from qwen_agent.tools.base import BaseTool

from qwen_assistant.answer import Evidence
from qwen_assistant.errors import UsageError
from qwen_assistant.files import first_problem
from qwen_assistant.language.calendar import Days
from qwen_assistant.project.views import ProjectResources
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

_MAX_ITEMS_FOR_A_MODEL = 50


class Arguments(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    question: str = Field("", description="The question, or this tool's part of it, made to stand alone.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if not is_blank(value)}


class DatedArguments(Arguments):
    start: date | None = Field(None, description="The first day, as YYYY-MM-DD.")
    end: date | None = Field(None, description="The last day, included.")

    def days(self, today: date) -> Days:
        start = self.start or min(today, self.end or today)
        if (end := self.end or start) < start:
            raise UsageError(f"The end, {end}, is before the start, {start}.")
        return start, end


A = TypeVar("A", bound=Arguments)


class Tool(BaseTool):
    """The base of every tool. It is stateless: the question and the project come with each call.

    The package exports subclasses that each open a project of their own.
    """

    arguments: ClassVar[type[Arguments]] = Arguments
    # A small model writes no argument but SQL. It is offered only the tools whose arguments the rules can fill in.
    suits_small_models: ClassVar[bool] = False

    def __init__(self) -> None:
        # BaseTool's own constructor only validates the schema, which is too slow to do for every question.
        self.cfg: dict[str, Any] = {}

    @property
    def parameters(self) -> dict[str, Any]:
        return _schema_of(self.arguments)

    @abstractmethod
    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        """Runs a call. None if it has no arguments, so a reader must supply them. Raises UsageError for wrong ones."""

    def function_for(self, project: ProjectResources) -> dict[str, Any]:
        """The function schema that a model is shown."""
        return dict(self.function)

    def call(self, params: str | dict[str, Any], **kwargs: Any) -> str:
        raise UsageError(f"{self.name} needs a project: use the class that qwen_assistant exports.")


def is_blank(value: object) -> bool:
    """Whether an argument counts as left out. Models fill in even the arguments that they do not need."""
    return value is None or value is False or value in ("", [], {})


def arguments_of(call: ToolCall, kind: type[A]) -> A:
    try:
        return kind.model_validate(json.loads(call.arguments or "{}"))
    except ValidationError as error:
        raise UsageError(first_problem(error)) from None


def as_observation(evidence: Evidence) -> dict[str, Any]:
    """The evidence as JSON for a model, with long lists cut."""
    content = evidence.to_dict()
    if "days" in content:
        # Which day was picked comes first, where no cut can take it.
        content = {key: content[key] for key in ("tool", "derived") if key in content} | content
    for key in ("rows", "days"):
        if len(content.get(key, ())) > _MAX_ITEMS_FOR_A_MODEL:
            content |= {key: content[key][:_MAX_ITEMS_FOR_A_MODEL], "is_limited": True}
    return content


@cache
def _schema_of(kind: type[Arguments]) -> dict[str, Any]:
    """The JSON schema without titles, defaults and nulls, which cost tokens and which some servers refuse."""
    properties = {}
    for name, entry in kind.model_json_schema()["properties"].items():
        entry = entry | entry.get("anyOf", [{}])[0]
        properties[name] = {
            key: value for key, value in entry.items() if key not in ("title", "default", "anyOf", "format")
        }
    return {"type": "object", "properties": properties, "required": ["question"]}
