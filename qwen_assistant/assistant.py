"""QwenAssistant, the Python API: a project opened directly, by someone who has its files."""

import os
from collections.abc import Generator
from datetime import date
from typing import Any, Self, cast

from qwen_assistant.answer import MAX_ANSWER_ROWS, Answer, DoneEvent, Event, Passage, QueryResult, StepEvent
from qwen_assistant.errors import NotFound, UsageError, one_line
from qwen_assistant.language.questions import checked_question
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode, checked_mode
from qwen_assistant.project.turn_recorder import TurnRecorder
from qwen_assistant.sql.behind.listing import RowsBehind, rows_behind
from qwen_assistant.store.conversations import Conversation, new_conversation_id
from qwen_assistant.store.owner import GUEST, UserInRole

MAX_SEARCH_RESULTS = 50
_MAX_COUNT = 1_000_000


class QwenAssistant:
    """Answers questions from one project, in one role.

    Thread-safe. Close it, or use `with`, to end the processes that it starts.
    """

    def __init__(self, project: Project, keeps_history: bool = True) -> None:
        self._project = project
        self._keeps_history = keeps_history
        self._owner = UserInRole(GUEST, project.role)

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
        """Yields events, ending with `done`. Invalid arguments raise here, before the first event."""
        mode = self._project.settings.routing_mode if routing_mode is None else checked_mode(routing_mode)
        return self._events(checked_question(question), conversation_id and str(conversation_id), mode, careful)

    def sql(self, query: str) -> QueryResult:
        """Every row of a query, through the guard. Raises QueryRefused."""
        return self._project.require_database().all_rows(query)

    def rows_behind(
        self, answer: Answer | dict[str, Any], figure: int | dict[str, Any], limit: int | None = MAX_ANSWER_ROWS
    ) -> RowsBehind:
        """The rows that make up a total: an index into `figures`, or a cell such as `{"row": 0, "column": 1}`."""
        _check_count(limit)
        content = answer.to_dict() if isinstance(answer, Answer) else answer
        return rows_behind(self._project.require_database(), content, figure, limit)

    def search(self, query: str, k: int = 5) -> list[Passage]:
        """The nearest passages, best first, whether or not they would be enough for an answer."""
        if not 1 <= k <= MAX_SEARCH_RESULTS:
            raise UsageError(f"The number of passages must be from 1 to {MAX_SEARCH_RESULTS}.")
        query, library = checked_question(query), self._project.library
        return [hit.passage for hit in library.search(query, k)] if library else []

    def conversations(self, search: str = "", limit: int | None = None) -> list[Conversation]:
        """This role's conversations, latest first.

        With `search`, only those whose title, a question or a reply holds all its words.
        """
        _check_count(limit)
        return self._project.storage.open().conversations.by_person(self._owner, limit, str(search))

    def turns(self, conversation_id: str, last: int | None = None) -> list[dict[str, Any]]:
        """Oldest first. Each has its `question` as it was typed, and its `answer` as `Answer.to_dict` gave it."""
        _check_count(last)
        turns = self._project.storage.open().conversations.turns(str(conversation_id), self._owner, last)
        if not turns:
            raise _no_such(conversation_id)
        return [{"question": turn.words, "answer": turn.answer} for turn in turns]

    def rename_conversation(self, conversation_id: str, title: str) -> None:
        if not self._project.storage.open().conversations.rename(str(conversation_id), self._owner, str(title)):
            raise _no_such(conversation_id)

    def delete_conversation(self, conversation_id: str) -> None:
        storage = self._project.storage
        storage.unkept.forget(str(conversation_id), self._owner)
        if not storage.open().conversations.delete(str(conversation_id), self._owner):
            raise _no_such(conversation_id)

    def _events(
        self, question: str, conversation_id: str | None, mode: RoutingMode, careful: bool
    ) -> Generator[Event, None, None]:
        # qwen-agent takes a second to import, which `sql` and `search` need not wait for.
        from qwen_assistant.pipeline import answer_events, context_for

        project = self._project
        project.models_by_job  # noqa: B018 - a wrong model setting is refused before any work is done
        yield StepEvent("pick_tools")
        keeper, wanted = TurnRecorder(project.storage, self._owner), conversation_id
        turns = keeper.recall(wanted)
        if wanted and keeper.attempt(lambda store: store.conversations.is_anothers(wanted, self._owner)):
            conversation_id = None
        context = context_for(project, question, turns, careful)
        outcome = yield from answer_events(context, mode, conversation_id or new_conversation_id())
        if self._keeps_history:
            yield DoneEvent(keeper.keep(question, outcome.turn, outcome.answer, context.language))
        else:
            keeper.hold(question, outcome.turn, outcome.answer)
            yield DoneEvent(outcome.answer)


def _check_count(count: int | None) -> None:
    if count is not None and not (isinstance(count, int) and 1 <= count <= _MAX_COUNT):
        raise UsageError(f"A limit must be a whole number from 1 to {_MAX_COUNT:,}, or None for all.")


def _no_such(conversation_id: str) -> NotFound:
    return NotFound(f"This role has no conversation '{one_line(conversation_id, limit=60)}'.")
