"""What the tools share: a project, one argument, and typed evidence."""

import json
import os
from abc import abstractmethod
from datetime import date
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar

from qwen_agent.tools.base import BaseTool

from qwen_assistant.answer import Evidence, Failure
from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.language.questions import checked_question
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.tools.context import Context

_MAX_ITEMS_FOR_A_MODEL = 50


class Fit(IntEnum):
    """How well a question suits a tool, judged without a model."""

    NONE = 0
    # It holds one of the tool's words.
    WEAK = 1
    # Most of it is the tool's.
    LIKELY = 2
    # Every word is known to the tool, though a model is needed to put them together.
    STRONG = 3
    # The whole question is understood.
    CERTAIN = 4


class EvidenceTool(BaseTool):
    """In any qwen-agent program: `SQLTool({"project": "path", "role": "...", "model": "...", "today": "..."})`."""

    parameters: ClassVar[dict[str, Any]] = {
        "type": "object",
        "properties": {"question": {"type": "string", "description": "The question, in the user's own words."}},
        "required": ["question"],
    }

    # False where a model fills in other arguments than `question`.
    takes_question = True

    def __init__(
        self,
        cfg: dict[str, Any] | None = None,
        *,
        project: str | os.PathLike[str] | None = None,
        model: str | None = None,
        today: date | str | None = None,
        role: str | None = None,
    ) -> None:
        options = {"project": project, "model": model, "today": today, "role": role}
        if unknown := sorted(set(cfg or {}) - {*options, "name", "name_for_human", "args_format"}):
            raise UsageError(f"Unknown option '{unknown[0]}'. A tool takes: {', '.join(options)}.")
        super().__init__(options | (cfg or {}))

    @cached_property
    def _project(self) -> Project:
        return Project(self.cfg["project"], self.cfg["model"], self.cfg["today"], self.cfg["role"])

    @abstractmethod
    def gather(self, question: str, context: Context) -> Evidence: ...

    @abstractmethod
    def fit(self, question: str, context: Context) -> Fit: ...

    def description_for(self, project: Project) -> str:
        """The description, with what this project holds."""
        return str(self.description)

    def function_for(self, project: Project) -> dict[str, Any]:
        """What a model is told of the tool."""
        return dict(self.function) | {"description": self.description_for(project)}

    def gather_with(self, arguments: dict[str, Any], question: str, context: Context) -> Evidence:
        """For a model's call to a tool that has arguments of its own."""
        return self.gather(question, context)

    def call(self, params: str | dict[str, Any], **kwargs: Any) -> str:
        """The evidence as JSON. A failure is evidence too: an exception would hand the model a traceback."""
        try:
            question = checked_question(question_in(params))
            evidence = self.gather(question, Context(self._project, question, language_of(question)))
        except AssistantError as error:
            evidence = Failure(self.name, str(error), "failed")
        return as_observation(evidence)

    def close(self) -> None:
        if "_project" in self.__dict__:
            self._project.close()


def question_in(params: str | dict[str, Any]) -> str:
    try:
        arguments = json.loads(params) if isinstance(params, str) else params
    except (ValueError, RecursionError):
        arguments = None
    question = (arguments.get("question") or arguments.get("query")) if isinstance(arguments, dict) else None
    if not isinstance(question, str):
        raise UsageError('The arguments must be JSON such as {"question": "..."}.')
    return question


def as_observation(evidence: Evidence) -> str:
    content = evidence.to_dict()
    if "days" in content:
        # Which day was picked comes first, where no cut can take it.
        content = {key: content[key] for key in ("tool", "derived") if key in content} | content
    for key in ("rows", "days"):
        if len(content.get(key, ())) > _MAX_ITEMS_FOR_A_MODEL:
            content |= {key: content[key][:_MAX_ITEMS_FOR_A_MODEL], "is_limited": True}
    return json.dumps(content, ensure_ascii=False)
