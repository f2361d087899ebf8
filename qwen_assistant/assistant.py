"""QwenAssistant: the one way from a question to an answer."""

import os
from collections.abc import Generator
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Self, cast, get_args

from qwen_assistant.answer import (
    Answer,
    DoneEvent,
    Event,
    EvidenceEvent,
    Passage,
    QueryResult,
    StepEvent,
    TextEvent,
)
from qwen_assistant.errors import QueryRefused, UsageError, one_line
from qwen_assistant.language.questions import checked_question
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.store.conversations import Conversations, new_conversation_id

if TYPE_CHECKING:
    from qwen_assistant.tools.base import EvidenceTool

MAX_SEARCH_RESULTS = 50


class QwenAssistant:
    """Threads may share one. Close it, or use `with`, to end the processes that it starts."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._conversations = Conversations(project.settings.conversation.max_length)

    @classmethod
    def open(
        cls,
        project: str | os.PathLike[str] | None = None,
        model: str | None = None,
        today: date | str | None = None,
        role: str | None = None,
    ) -> Self:
        """`project` is a folder or a sample's name."""
        return cls(Project(project, model, today, role))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._project.close()

    def ask(self, question: str, conversation_id: str | None = None, routing_mode: str | None = None) -> Answer:
        *_, done = self.stream(question, conversation_id, routing_mode)
        return cast(DoneEvent, done).answer

    def stream(
        self, question: str, conversation_id: str | None = None, routing_mode: str | None = None
    ) -> Generator[Event, None, None]:
        """Events, ending with `done`. A wrong call is refused here, before the first of them."""
        mode = self._project.settings.routing_mode if routing_mode is None else routing_mode
        if mode not in get_args(RoutingMode):
            modes = ", ".join(get_args(RoutingMode))
            raise UsageError(f"Unknown routing mode '{one_line(mode, limit=40)}'. The modes are: {modes}.")
        return self._events(
            checked_question(question), conversation_id or new_conversation_id(), cast(RoutingMode, mode)
        )

    def sql(self, query: str) -> QueryResult:
        """Every row of a query, through the guard. Raises QueryRefused."""
        database = self._project.database
        if database is None:
            raise QueryRefused("This project has no database.")
        return database.all_rows(query)

    def search(self, query: str, k: int = 5) -> list[Passage]:
        """The nearest passages, best first, whether or not they would be enough for an answer."""
        if not 1 <= k <= MAX_SEARCH_RESULTS:
            raise UsageError(f"The number of passages must be from 1 to {MAX_SEARCH_RESULTS}.")
        query, library = checked_question(query), self._project.library
        return [hit.passage for hit in library.search(query, k)] if library else []

    # qwen-agent takes a second to import, which `sql` and `search` need not wait for.

    @cached_property
    def _tools(self) -> "list[EvidenceTool]":
        from qwen_assistant.tools import ChatTool, RAGTool, SQLTool, WeatherTool

        return [ChatTool(), SQLTool(), WeatherTool(), RAGTool()]

    def _events(self, question: str, conversation_id: str, mode: RoutingMode) -> Generator[Event, None, None]:
        from qwen_assistant.agent.follow_up import standalone
        from qwen_assistant.agent.tool_assistant import ToolAssistant
        from qwen_assistant.summary.summarizer import Summarizer
        from qwen_assistant.tools.context import Context

        project = self._project
        project.roster  # noqa: B018 - a wrong model setting is refused before any work is done
        yield StepEvent("pick_tools")
        turns = self._conversations.turns(conversation_id)
        thread = next((turn for turn in reversed(turns) if turn.answered_by), None)
        whole_question = standalone(question, thread, project)
        earlier = turns[max(0, len(turns) - project.settings.conversation.context_count) :]
        context = Context(project, whole_question, language_of(whole_question), earlier, thread)
        agent = ToolAssistant(self._tools, context, mode)
        reported = 0
        for pending in agent.steps():
            yield from map(EvidenceEvent, agent.evidence[reported:])
            reported = len(agent.evidence)
            yield from map(StepEvent, pending[:1])

        yield StepEvent("write_reply")
        summarizer = Summarizer(context, agent.evidence)
        text = ""
        for piece in summarizer.write():
            text += piece
            yield TextEvent(piece)
        self._conversations.add(conversation_id, agent.as_turn(text))
        yield DoneEvent(
            Answer(
                text=text,
                conversation_id=conversation_id,
                status=summarizer.status,
                written_by=summarizer.written_by,
                usage=context.ledger.usage,
                evidence=summarizer.evidence,
                notices=[notice for notice in (*context.ledger.problems, *context.notices) if notice not in text],
            )
        )
