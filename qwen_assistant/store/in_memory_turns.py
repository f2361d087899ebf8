"""Turns that are not in the store, held in memory so that a follow-up is still understood."""

import threading

from cachetools import LRUCache

from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.turns import ConversationTurn

_MAX_CONVERSATIONS = 500


class InMemoryTurns:
    def __init__(self, recent_turns: int) -> None:
        self._recent = recent_turns
        self._turns: LRUCache[tuple[str, UserInRole], list[ConversationTurn]] = LRUCache(_MAX_CONVERSATIONS)
        self._lock = threading.Lock()

    def of(self, conversation_id: str, owner: UserInRole) -> list[ConversationTurn]:
        with self._lock:
            return self._turns.get((conversation_id, owner), [])

    def add(self, conversation_id: str, owner: UserInRole, turn: ConversationTurn) -> None:
        """Holds what `ConversationStore.context` would give, and no more."""
        with self._lock:
            turns = [*self._turns.get((conversation_id, owner), []), turn]
            answered = [each for each in turns[: -self._recent] if each.answered_by]
            self._turns[conversation_id, owner] = answered[-1:] + turns[-self._recent :]

    def forget(self, conversation_id: str, owner: UserInRole) -> None:
        with self._lock:
            self._turns.pop((conversation_id, owner), None)
