"""Answers many users' questions, each in their own role and their own conversations."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from qwen_assistant.answer import (
    AnalysisEvidence,
    Answer,
    Event,
    EvidenceEvent,
    ForecastEvidence,
    ModelUsage,
    PreparedToolCall,
    QueryResult,
    StepEvent,
    TableEvidence,
    TextEvent,
)
from qwen_assistant.language.questions import checked_question
from qwen_assistant.models.usage_tracker import ModelTimeouts
from qwen_assistant.pipeline import (
    PipelineResult,
    answer_events,
    context_for,
    offered_call,
    prepared_call_events,
    run_to_end,
)
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.project.turn_recorder import TurnRecorder
from qwen_assistant.request_scope import RequestScope, note_query
from qwen_assistant.service.answer_cache import AnswerCache
from qwen_assistant.service.identity import Authenticator
from qwen_assistant.sql.behind.listing import RowsBehind, rows_behind
from qwen_assistant.store.conversations import is_reachable, new_conversation_id
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.store import AssistantStore
from qwen_assistant.store.turns import ConversationTurn

ConversationStatus = Literal["new", "existing", "invalid_id_new"]
_UNANSWERED = ("no_evidence", "partial", "failed")


@dataclass(frozen=True)
class QuestionRequest:
    """One user's question, with its conversation and its options."""

    owner: UserInRole
    question: str
    mode: RoutingMode
    conversation_id: str | None = None
    # With no id, go on with the owner's latest conversation.
    continues_latest: bool = False
    is_careful: bool = False
    # False for the HTTP API, whose conversations are limited, and which fails when the store does.
    by_person: bool = True
    # Only the owner or an administrator is told the causes of failures, which name hosts and settings.
    by_admin: bool = False
    # Run in the place of reading the question, with no model. It is one that the service made, never a caller's.
    call: PreparedToolCall | None = None


@dataclass(frozen=True)
class QuestionResult:
    """An answer, with its conversation's status and whether it came from the cache."""

    answer: Answer
    conversation_status: ConversationStatus
    context_used: bool
    from_cache: bool


class AssistantService:
    """Runs the pipeline for many users, adding roles, conversations, the answer cache and the audit. Thread-safe."""

    def __init__(self, project: Project) -> None:
        """`project` is in the role of callers who have no token."""
        self.project = project
        self.settings = project.settings.server
        project.models_by_job  # noqa: B018 - a wrong model setting is refused at the start
        self.authenticator = Authenticator(project)
        if self.settings.authentication:
            # The keys and the audit are in it.
            self.store.check()
        self._views = {project.role: project}
        self._views_lock = threading.Lock()
        self._cache = AnswerCache(self.settings)
        self._model_timeouts = ModelTimeouts(self.settings.patience_seconds, self.settings.queue_seconds)

    @property
    def store(self) -> AssistantStore:
        """Raises StoreError for as long as it cannot be opened."""
        return self.project.storage.open()

    def view(self, role: str) -> Project:
        """The project as `role` may see it."""
        with self._views_lock:
            if role not in self._views:
                self._views[role] = self.project.for_role(role)
            return self._views[role]

    def ask(
        self, question_request: QuestionRequest, scope: RequestScope, on_event: Callable[[Event], None]
    ) -> QuestionResult:
        """Answers a question, passing every event but `done` to `on_event`.

        The turn and its audit records are then stored. If they cannot be, a notice says so.
        """
        owner, question = question_request.owner, checked_question(question_request.question)
        keeper = TurnRecorder(self.project.storage, owner, question_request.by_person)
        scope.is_a_visitors = not question_request.by_admin
        with scope.as_current():
            conversation_id, turns, status = _conversation(question_request, keeper)
            on_event(StepEvent("pick_tools"))
            context = context_for(self.view(owner.role), question, turns, question_request.is_careful)
            context.usage_tracker.model_timeouts = self._model_timeouts

            def compute() -> PipelineResult:
                return run_to_end(answer_events(context, question_request.mode, conversation_id), on_event)

            try:
                if call := question_request.call or offered_call(context, question_request.mode):
                    events = prepared_call_events(context.project, call, conversation_id)
                    outcome, from_cache = run_to_end(events, on_event), False
                else:
                    outcome, from_cache = self._cache.outcome(context, question_request.mode, scope, compute)
                if from_cache:
                    scope.queries |= dict.fromkeys(_queries_of(outcome.answer), "cached")
            finally:
                keeper.audit(question, scope)
            answer = _replayed(outcome.answer, conversation_id, on_event) if from_cache else outcome.answer
            answer = keeper.keep(question, outcome.turn, answer, context.language)
            if answer.status in _UNANSWERED:
                miss = (owner, self.project.today, answer.whole_question, answer.text)
                keeper.attempt(lambda store: store.unanswered.add(*miss))
            return QuestionResult(answer, status, context.has_history, from_cache)

    def run(self, owner: UserInRole, sql: str, purpose: str, limit: int | None = None) -> QueryResult:
        """A query's rows in the owner's role. The audit has `purpose` in the place of a question."""
        database, scope = self.view(owner.role).require_database(), RequestScope()
        with scope.as_current():
            note_query(sql, "failed")
            try:
                result = database.all_rows(sql) if limit is None else database.first_rows(database.parse(sql), limit)
                note_query(sql, "ran")
            finally:
                TurnRecorder(self.project.storage, owner).audit(purpose, scope)
        return result

    def rows_behind(
        self,
        owner: UserInRole,
        answer: dict[str, Any],
        figure: int | dict[str, Any],
        limit: int | None,
        scope: RequestScope | None = None,
    ) -> RowsBehind:
        """In the owner's role, and audited. `answer` is one that the service gave, never one that a caller sent."""
        database, scope = self.view(owner.role).require_database(), scope or RequestScope()
        with scope.as_current():
            try:
                return rows_behind(database, answer, figure, limit)
            finally:
                purpose = f"Rows behind a figure of: {answer.get('question', '')}"
                TurnRecorder(self.project.storage, owner).audit(purpose, scope)

    def close(self) -> None:
        for view in list(self._views.values()):
            view.close()


def _conversation(
    question_request: QuestionRequest, keeper: TurnRecorder
) -> tuple[str, list[ConversationTurn], ConversationStatus]:
    wanted = question_request.conversation_id
    if not wanted and question_request.continues_latest:
        latest = keeper.attempt(lambda store: store.conversations.of(question_request.owner, limit=1))
        wanted = latest[0].id if latest else None
    wanted = wanted if wanted and is_reachable(wanted) else None
    turns = keeper.recall(wanted)
    # While the store cannot be read, the id is kept, so that the conversation goes on afterwards.
    if wanted and (turns or keeper.has_failed):
        return wanted, turns, "existing"
    return new_conversation_id(), [], "invalid_id_new" if question_request.conversation_id else "new"


def _queries_of(answer: Answer) -> list[str]:
    analysed = [sql for item in answer.evidence if isinstance(item, AnalysisEvidence) for sql in item.queries]
    return [item.sql for item in answer.evidence if isinstance(item, TableEvidence | ForecastEvidence)] + analysed


def _replayed(answer: Answer, conversation_id: str, on_event: Callable[[Event], None]) -> Answer:
    """An answer from the cache, with the events that a new one would have had."""
    for item in answer.evidence:
        on_event(EvidenceEvent(item))
    on_event(TextEvent(answer.text))
    return replace(answer, conversation_id=conversation_id, usage=ModelUsage())
