"""Loads a question's earlier turns from the store, and saves its own turn and audit record."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from qwen_assistant.answer import Answer
from qwen_assistant.errors import StoreError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.project.store_manager import StoreManager
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.store.audit import log_instead
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.store import AssistantStore
from qwen_assistant.store.turns import ConversationTurn

T = TypeVar("T")


class TurnRecorder:
    """Reads and writes the store for one question. If the store fails, a person still gets the answer, with a notice.

    After one failure it stops using the store, so as not to write to a damaged one or wait again for a lock.
    """

    def __init__(self, storage: StoreManager, owner: UserInRole, by_person: bool = True) -> None:
        """Unless `by_person`, a failure is raised: the API promises that a turn it has answered is stored."""
        self._storage = storage
        self._owner = owner
        self._by_person = by_person
        self.has_failed = False
        self._could_read = True

    def attempt(self, action: Callable[[AssistantStore], T]) -> T | None:
        return self._guarded(lambda: action(self._storage.open()))

    def recall(self, conversation_id: str | None) -> list[ConversationTurn]:
        """The conversation's recent turns, oldest first. Also refreshes the approved queries."""
        self._guarded(self._storage.read_approvals)
        turns: list[ConversationTurn] = []
        if conversation_id:
            turns += self.attempt(lambda store: store.conversations.context(conversation_id, self._owner)) or []
            if unkept := self._storage.unkept.of(conversation_id, self._owner):
                turns = sorted(turns + unkept, key=lambda turn: turn.created_at)
        self._could_read = not self.has_failed
        return turns

    def audit(self, question: str, scope: RequestScope) -> None:
        self.attempt(lambda store: store.audit.add(self._owner, question, scope))
        if self.has_failed:
            log_instead(self._owner, scope)

    def keep(self, question: str, turn: ConversationTurn, answer: Answer, language: Language) -> Answer:
        """Saves the turn, and returns the answer, with a notice if the turn could not be stored."""
        entry = (answer.conversation_id, self._owner, question, turn, answer.to_json())
        self.attempt(lambda store: store.conversations.add(*entry, by_person=self._by_person))
        if not self.has_failed:
            self._storage.report(None)
            self.attempt(AssistantStore.tidy)
            return answer
        self.hold(question, turn, answer)
        notice = say("turn_not_kept" if self._could_read else "turn_not_kept_nor_read", language)
        return replace(answer, notices=[*answer.notices, notice])

    def hold(self, question: str, turn: ConversationTurn, answer: Answer) -> None:
        """Keeps the turn in memory only."""
        whole = replace(turn, words=question, answer_json=answer.to_json(), created_at=time.time())
        self._storage.unkept.add(answer.conversation_id, self._owner, whole)

    def _guarded(self, action: Callable[[], T]) -> T | None:
        try:
            return None if self.has_failed else action()
        except StoreError as error:
            if not self._by_person:
                raise
            self.has_failed = True
            self._storage.report(error)
            return None
