"""QwenAssistant: a project, opened by someone who has its files."""

import os
from collections.abc import Generator
from dataclasses import replace
from datetime import date
from typing import Self, cast

from qwen_assistant.answer import Answer, DoneEvent, Event, Passage, QueryResult, StepEvent
from qwen_assistant.errors import StoreError, UsageError
from qwen_assistant.language.questions import checked_question
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode, checked_mode
from qwen_assistant.store.conversations import new_conversation_id
from qwen_assistant.store.owner import GUEST, Owner

MAX_SEARCH_RESULTS = 50


class QwenAssistant:
    """Threads may share one. Close it, or use `with`, to end the processes that it starts."""

    def __init__(self, project: Project) -> None:
        self._project = project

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

    def ask(
        self, question: str, conversation_id: str | None = None, routing_mode: str | None = None, careful: bool = False
    ) -> Answer:
        """With `careful`, several writers and a judge settle a question to the tables."""
        *_, done = self.stream(question, conversation_id, routing_mode, careful)
        return cast(DoneEvent, done).answer

    def stream(
        self, question: str, conversation_id: str | None = None, routing_mode: str | None = None, careful: bool = False
    ) -> Generator[Event, None, None]:
        """Events, ending with `done`. A wrong call is refused here, before the first of them."""
        mode = self._project.settings.routing_mode if routing_mode is None else checked_mode(routing_mode)
        return self._events(checked_question(question), conversation_id and str(conversation_id), mode, careful)

    def sql(self, query: str) -> QueryResult:
        """Every row of a query, through the guard. Raises QueryRefused."""
        return self._project.require_database().all_rows(query)

    def search(self, query: str, k: int = 5) -> list[Passage]:
        """The nearest passages, best first, whether or not they would be enough for an answer."""
        if not 1 <= k <= MAX_SEARCH_RESULTS:
            raise UsageError(f"The number of passages must be from 1 to {MAX_SEARCH_RESULTS}.")
        query, library = checked_question(query), self._project.library
        return [hit.passage for hit in library.search(query, k)] if library else []

    def _events(
        self, question: str, conversation_id: str | None, mode: RoutingMode, careful: bool
    ) -> Generator[Event, None, None]:
        # qwen-agent takes a second to import, which `sql` and `search` need not wait for.
        from qwen_assistant.pipeline import answering, context_for

        project = self._project
        project.roster  # noqa: B018 - a wrong model setting is refused before any work is done
        store = project.storage.open(or_in_memory=True)
        yield StepEvent("pick_tools")
        project.storage.read_approvals()
        owner = Owner(GUEST, project.role)
        turns = store.conversations.turns(conversation_id, owner) if conversation_id else []
        if not conversation_id or (not turns and store.conversations.is_taken(conversation_id)):
            conversation_id = new_conversation_id()
        outcome = yield from answering(context_for(project, question, turns, careful), mode, conversation_id)
        answer = outcome.answer
        try:
            store.conversations.add(conversation_id, owner, question, outcome.turn, answer.to_json())
        except StoreError as error:
            answer = replace(answer, notices=[*answer.notices, f"This turn was not saved. {error}"])
        store.tidy()
        yield DoneEvent(answer)
