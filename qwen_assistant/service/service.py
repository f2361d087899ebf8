"""Answers many users' questions, each in their own role and their own conversations."""

import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, Literal

from qwen_assistant.answer import (
    AnalysisEvidence,
    Answer,
    Event,
    EvidenceEvent,
    ForecastEvidence,
    QueryResult,
    StepEvent,
    StoredCall,
    TableEvidence,
    TextEvent,
    Usage,
)
from qwen_assistant.language.questions import checked_question
from qwen_assistant.models.ledger import Haste
from qwen_assistant.pipeline import Outcome, answering, answering_call, context_for, offered_call
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.project.turn_keeper import TurnKeeper
from qwen_assistant.service.answer_cache import AnswerCache
from qwen_assistant.service.identity import Authenticator
from qwen_assistant.sql.behind.listing import RowsBehind, rows_behind
from qwen_assistant.store.conversations import is_reachable, new_conversation_id
from qwen_assistant.store.owner import Owner
from qwen_assistant.store.store import Store
from qwen_assistant.store.turns import Turn
from qwen_assistant.work import Work, note_query

ConversationStatus = Literal["new", "existing", "invalid_id_new"]
_UNANSWERED = ("no_evidence", "partial", "failed")


@dataclass(frozen=True)
class Inquiry:
    """One user's question, with its conversation and its options."""

    owner: Owner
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
    call: StoredCall | None = None


@dataclass(frozen=True)
class Exchange:
    """An answer, with its conversation's status and whether it came from the cache."""

    answer: Answer
    conversation_status: ConversationStatus
    context_used: bool
    from_cache: bool


class Service:
    """Runs the pipeline for many users, adding roles, conversations, the answer cache and the audit. Thread-safe."""

    def __init__(self, project: Project) -> None:
        """`project` is in the role of callers who have no token."""
        self.project = project
        self.settings = project.settings.server
        project.roster  # noqa: B018 - a wrong model setting is refused at the start
        self.authenticator = Authenticator(project)
        if self.settings.authentication:
            # The keys and the audit are in it.
            self.store.check()
        self._views = {project.role: project}
        self._views_lock = threading.Lock()
        self._cache = AnswerCache(self.settings)
        self._haste = Haste(self.settings.patience_seconds, self.settings.queue_seconds)

    @property
    def store(self) -> Store:
        """Raises StoreError for as long as it cannot be opened."""
        return self.project.storage.open()

    def view(self, role: str) -> Project:
        """The project as `role` may see it."""
        with self._views_lock:
            if role not in self._views:
                self._views[role] = self.project.for_role(role)
            return self._views[role]

    def ask(self, inquiry: Inquiry, work: Work, on_event: Callable[[Event], None]) -> Exchange:
        """Answers a question, passing every event but `done` to `on_event`.

        The turn and its audit records are then stored. If they cannot be, a notice says so.
        """
        owner, question = inquiry.owner, checked_question(inquiry.question)
        keeper = TurnKeeper(self.project.storage, owner, inquiry.by_person)
        work.is_a_visitors = not inquiry.by_admin
        with work.as_current():
            conversation_id, turns, status = _conversation(inquiry, keeper)
            on_event(StepEvent("pick_tools"))
            context = context_for(self.view(owner.role), question, turns, inquiry.is_careful)
            context.ledger.haste = self._haste

            def compute() -> Outcome:
                return _relayed(answering(context, inquiry.mode, conversation_id), on_event)

            try:
                if call := inquiry.call or offered_call(context, inquiry.mode):
                    events = answering_call(context.project, call, conversation_id)
                    outcome, from_cache = _relayed(events, on_event), False
                else:
                    outcome, from_cache = self._cache.outcome(context, inquiry.mode, work, compute)
                if from_cache:
                    work.queries |= dict.fromkeys(_queries_of(outcome.answer), "cached")
            finally:
                keeper.audit(question, work)
            answer = _replayed(outcome.answer, conversation_id, on_event) if from_cache else outcome.answer
            answer = keeper.keep(question, outcome.turn, answer, context.language)
            if answer.status in _UNANSWERED:
                miss = (owner, self.project.today, answer.whole_question, answer.text)
                keeper.attempt(lambda store: store.unanswered.add(*miss))
            return Exchange(answer, status, context.has_history, from_cache)

    def run(self, owner: Owner, sql: str, purpose: str, limit: int | None = None) -> QueryResult:
        """A query's rows in the owner's role. The audit has `purpose` in the place of a question."""
        database, work = self.view(owner.role).require_database(), Work()
        with work.as_current():
            note_query(sql, "failed")
            try:
                result = database.all_rows(sql) if limit is None else database.first_rows(database.parse(sql), limit)
                note_query(sql, "ran")
            finally:
                TurnKeeper(self.project.storage, owner).audit(purpose, work)
        return result

    def rows_behind(
        self,
        owner: Owner,
        answer: dict[str, Any],
        figure: int | dict[str, Any],
        limit: int | None,
        work: Work | None = None,
    ) -> RowsBehind:
        """In the owner's role, and audited. `answer` is one that the service gave, never one that a caller sent."""
        database, work = self.view(owner.role).require_database(), work or Work()
        with work.as_current():
            try:
                return rows_behind(database, answer, figure, limit)
            finally:
                purpose = f"Rows behind a figure of: {answer.get('question', '')}"
                TurnKeeper(self.project.storage, owner).audit(purpose, work)

    def close(self) -> None:
        for view in list(self._views.values()):
            view.close()


def _conversation(inquiry: Inquiry, keeper: TurnKeeper) -> tuple[str, list[Turn], ConversationStatus]:
    wanted = inquiry.conversation_id
    if not wanted and inquiry.continues_latest:
        latest = keeper.attempt(lambda store: store.conversations.of(inquiry.owner, limit=1))
        wanted = latest[0].id if latest else None
    wanted = wanted if wanted and is_reachable(wanted) else None
    turns = keeper.recall(wanted)
    # While the store cannot be read, the id is kept, so that the conversation goes on afterwards.
    if wanted and (turns or keeper.has_failed):
        return wanted, turns, "existing"
    return new_conversation_id(), [], "invalid_id_new" if inquiry.conversation_id else "new"


def _relayed(events: Generator[Event, None, Outcome], on_event: Callable[[Event], None]) -> Outcome:
    while True:
        try:
            on_event(next(events))
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome


def _queries_of(answer: Answer) -> list[str]:
    analysed = [sql for item in answer.evidence if isinstance(item, AnalysisEvidence) for sql in item.queries]
    return [item.sql for item in answer.evidence if isinstance(item, TableEvidence | ForecastEvidence)] + analysed


def _replayed(answer: Answer, conversation_id: str, on_event: Callable[[Event], None]) -> Answer:
    """An answer from the cache, with the events that a new one would have had."""
    for item in answer.evidence:
        on_event(EvidenceEvent(item))
    on_event(TextEvent(answer.text))
    return replace(answer, conversation_id=conversation_id, usage=Usage())
