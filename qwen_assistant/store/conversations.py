"""Conversations. Every call names an owner, to whom another's conversation is the same as none."""

import re
import secrets
import time
from dataclasses import dataclass

from qwen_assistant.store.connections import Connections, Transaction
from qwen_assistant.store.owner import Owner
from qwen_assistant.store.settings import DAY_SECONDS, ConversationSettings
from qwen_assistant.store.turns import Turn

_ID_PATTERN = re.compile(r"conv_[0-9]+_[0-9a-f]{8}")
_MAX_TITLE = 100
_OWN = "c.user_id = ? AND c.role = ? AND c.updated_at > ?"


@dataclass(frozen=True)
class Conversation:
    id: str
    # Its first question.
    title: str
    created_at: float
    updated_at: float
    turn_count: int


def new_conversation_id() -> str:
    return f"conv_{int(time.time())}_{secrets.token_hex(4)}"


def is_reachable(conversation_id: str) -> bool:
    """A Python program may choose its own ids, such as "test", which a guest or another agent could guess."""
    return _ID_PATTERN.fullmatch(conversation_id) is not None


class Conversations:
    def __init__(self, connections: Connections, settings: ConversationSettings) -> None:
        self._connections = connections
        self._settings = settings

    def turns(self, conversation_id: str, owner: Owner) -> list[Turn]:
        """Oldest first. None at all means that there is no such conversation."""
        sql = f"""
            SELECT t.context, t.question, t.answer, t.created_at
            FROM assistant_turns t JOIN assistant_conversations c ON c.id = t.conversation_id
            WHERE c.id = ? AND {_OWN} ORDER BY t.id DESC LIMIT ?"""
        rows = self._connections.read(sql, conversation_id, *self._own(owner), self._settings.max_length)
        return [Turn.from_json(*row) for row in reversed(rows)]

    def is_taken(self, conversation_id: str) -> bool:
        sql = "SELECT 1 FROM assistant_conversations WHERE id = ? AND updated_at > ?"
        return bool(self._connections.read(sql, conversation_id, self._expiry))

    def of(self, owner: Owner) -> list[Conversation]:
        """Latest first. Guests have only their name in common, so they have no list."""
        sql = f"""
            SELECT id, title, created_at, updated_at,
                (SELECT count(*) FROM assistant_turns WHERE conversation_id = c.id)
            FROM assistant_conversations c WHERE {_OWN} ORDER BY updated_at DESC"""
        return [] if owner.is_guest else [Conversation(*row) for row in self._connections.read(sql, *self._own(owner))]

    def add(self, conversation_id: str, owner: Owner, question: str, turn: Turn, answer_json: str) -> None:
        """Once this returns, the turn is stored. A conversation that is not there, or no longer, is begun."""
        with self._connections.writing(lock=conversation_id if owner.is_guest else repr(owner)) as transaction:
            now = time.time()
            goes_on = transaction.run(
                f"UPDATE assistant_conversations AS c SET updated_at = ? WHERE id = ? AND {_OWN} RETURNING 1",
                *(now, conversation_id, *self._own(owner)),
            )
            if not goes_on:
                self._begin(transaction, conversation_id, owner, question[:_MAX_TITLE], now)
            transaction.run(
                "INSERT INTO assistant_turns (conversation_id, created_at, question, context, answer) "
                "VALUES (?, ?, ?, ?, ?)",
                *(conversation_id, now, question, turn.to_json(), answer_json),
            )
            if goes_on:
                transaction.run(
                    "DELETE FROM assistant_turns WHERE conversation_id = ? AND id NOT IN "
                    "(SELECT id FROM assistant_turns WHERE conversation_id = ? ORDER BY id DESC LIMIT ?)",
                    *(conversation_id, conversation_id, self._settings.max_length),
                )

    def delete(self, conversation_id: str, owner: Owner) -> bool:
        sql = f"DELETE FROM assistant_conversations AS c WHERE id = ? AND {_OWN} RETURNING 1"
        return bool(self._connections.write(sql, conversation_id, *self._own(owner)))

    def delete_expired(self) -> None:
        self._connections.write("DELETE FROM assistant_conversations WHERE updated_at <= ?", self._expiry)

    def _begin(self, transaction: Transaction, conversation_id: str, owner: Owner, title: str, now: float) -> None:
        who = (owner.user_id, owner.role)
        transaction.run(
            "DELETE FROM assistant_conversations WHERE id = ? AND updated_at <= ?", conversation_id, self._expiry
        )
        if not owner.is_guest:
            transaction.run(
                "DELETE FROM assistant_conversations WHERE user_id = ? AND role = ? AND id NOT IN (SELECT id "
                "FROM assistant_conversations WHERE user_id = ? AND role = ? ORDER BY updated_at DESC LIMIT ?)",
                *(*who, *who, self._settings.max_per_user - 1),
            )
        transaction.run(
            "INSERT INTO assistant_conversations VALUES (?, ?, ?, ?, ?, ?)", conversation_id, *who, title, now, now
        )

    def _own(self, owner: Owner) -> tuple[str, str, float]:
        return owner.user_id, owner.role, self._expiry

    @property
    def _expiry(self) -> float:
        return time.time() - self._settings.expiry_days * DAY_SECONDS
