"""Stored conversations. Every call names a user in a role, to whom anyone else's conversation does not exist.

One that a person has asked in or renamed is theirs (`by_person`). The rest are the API's, and only those are limited.
"""

import re
import secrets
import time
from dataclasses import dataclass, replace
from itertools import islice

from qwen_assistant.errors import UsageError
from qwen_assistant.store.connections import StoreConnections, StoreTransaction
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.search import ConversationSearch
from qwen_assistant.store.settings import DAY_SECONDS, ConversationSettings
from qwen_assistant.store.turns import UNANSWERED_PATTERN, ConversationTurn, reply_in

MAX_TITLE_CHARACTERS = 100
_ID_PATTERN = re.compile(r"conv_[0-9]+_[0-9a-f]{8}")
_NO_LIMIT = 2**62
_UNEXPIRED = "c.updated_at > CASE WHEN c.by_person THEN ? ELSE ? END"
_OWN = f"c.user_id = ? AND c.role = ? AND {_UNEXPIRED}"


@dataclass(frozen=True)
class Conversation:
    id: str
    # Its first question, unless it was renamed.
    title: str
    created_at: float
    updated_at: float
    turn_count: int
    # From a search: the words around the match, unless that is in the title.
    excerpt: str = ""


def new_conversation_id() -> str:
    return f"conv_{int(time.time())}_{secrets.token_hex(4)}"


def is_reachable(conversation_id: str) -> bool:
    """Whether an id may be used remotely. A Python program may choose its own, such as "test", which is guessable."""
    return _ID_PATTERN.fullmatch(conversation_id) is not None


class ConversationStore:
    def __init__(self, connections: StoreConnections, settings: ConversationSettings) -> None:
        self._connections = connections
        self._settings = settings

    def turns(
        self, conversation_id: str, owner: UserInRole, last: int | None = None, before: int | None = None
    ) -> list[ConversationTurn]:
        """Oldest first: all, or the `last` of those `before` a turn's id. None at all means no such conversation."""
        return self._turns(conversation_id, owner, last, "t.id < ?", before or _NO_LIMIT)

    def context(self, conversation_id: str, owner: UserInRole) -> list[ConversationTurn]:
        """Only the turns that the next question needs: the last few, and the latest that a tool answered."""
        count = self._settings.recent_turns
        turns = self.turns(conversation_id, owner, count)
        if len(turns) == count and not any(turn.answered_by for turn in turns):
            return self._turns(conversation_id, owner, 1, "t.context NOT LIKE ?", UNANSWERED_PATTERN) + turns
        return turns

    def is_anothers(self, conversation_id: str, owner: UserInRole) -> bool:
        sql = f"SELECT user_id, role FROM assistant_conversations c WHERE id = ? AND {_UNEXPIRED}"
        return any(UserInRole(*row) != owner for row in self._connections.read(sql, conversation_id, *self._expiries))

    def of(self, owner: UserInRole, limit: int | None = None, search: str = "") -> list[Conversation]:
        """Latest first. Guests have only their name in common, so they have no list."""
        return [] if owner.is_guest else self._find(owner, "TRUE", limit, search)

    def by_person(self, owner: UserInRole, limit: int | None = None, search: str = "") -> list[Conversation]:
        """The list without the API's conversations. It serves the terminal and Python, which ask as a guest."""
        return self._find(owner, "c.by_person", limit, search)

    def add(
        self,
        conversation_id: str,
        owner: UserInRole,
        question: str,
        turn: ConversationTurn,
        answer_json: str,
        by_person: bool = False,
    ) -> None:
        """Once this returns, the turn is stored. A conversation that is not there, or no longer, is begun."""
        with self._connections.writing(lock=conversation_id if owner.is_guest else repr(owner)) as transaction:
            now = time.time()
            going_on = transaction.run(
                "UPDATE assistant_conversations AS c SET updated_at = ?, by_person = by_person OR ? "
                f"WHERE id = ? AND {_OWN} RETURNING by_person",
                *(now, by_person, conversation_id, *self._own(owner)),
            )
            if not going_on:
                self._begin(transaction, conversation_id, owner, question[:MAX_TITLE_CHARACTERS], now, by_person)
            transaction.run(
                "INSERT INTO assistant_turns (conversation_id, created_at, question, context, answer) "
                "VALUES (?, ?, ?, ?, ?)",
                *(conversation_id, now, question, turn.to_json(), answer_json),
            )
            if going_on and not going_on[0][0]:
                transaction.run(
                    "DELETE FROM assistant_turns WHERE conversation_id = ? AND id NOT IN "
                    "(SELECT id FROM assistant_turns WHERE conversation_id = ? ORDER BY id DESC LIMIT ?)",
                    *(conversation_id, conversation_id, self._settings.max_length),
                )

    def rename(self, conversation_id: str, owner: UserInRole, title: str) -> bool:
        title = " ".join(re.sub("[\0-\x1f\x7f-\x9f]", " ", title).split())
        if not 1 <= len(title) <= MAX_TITLE_CHARACTERS:
            raise UsageError(f"A title must have 1 to {MAX_TITLE_CHARACTERS} characters.")
        sql = f"UPDATE assistant_conversations AS c SET title = ?, by_person = TRUE WHERE id = ? AND {_OWN} RETURNING 1"
        return bool(self._connections.write(sql, title, conversation_id, *self._own(owner)))

    def delete(self, conversation_id: str, owner: UserInRole) -> bool:
        sql = f"DELETE FROM assistant_conversations AS c WHERE id = ? AND {_OWN} RETURNING 1"
        return bool(self._connections.write(sql, conversation_id, *self._own(owner)))

    def delete_expired(self) -> None:
        # The first test is the one that an index serves.
        sql = f"DELETE FROM assistant_conversations AS c WHERE updated_at <= ? AND NOT {_UNEXPIRED}"
        self._connections.write(sql, max(self._expiries), *self._expiries)

    def _turns(
        self, conversation_id: str, owner: UserInRole, last: int | None, test: str, value: object
    ) -> list[ConversationTurn]:
        sql = f"""
            SELECT t.context, t.question, t.answer, t.created_at, t.id
            FROM assistant_turns t JOIN assistant_conversations c ON c.id = t.conversation_id
            WHERE t.conversation_id = ? AND {_OWN} AND {test} ORDER BY t.id DESC LIMIT ?"""
        rows = self._connections.read(sql, conversation_id, *self._own(owner), value, last or _NO_LIMIT)
        with self._connections.decoding():
            return [ConversationTurn.from_json(*row) for row in reversed(rows)]

    def _find(self, owner: UserInRole, test: str, limit: int | None, words: str) -> list[Conversation]:
        search = ConversationSearch(words)
        sql = f"""
            SELECT id, title, created_at, updated_at,
                (SELECT count(*) FROM assistant_turns WHERE conversation_id = c.id)
            FROM assistant_conversations c WHERE {_OWN} AND {test} ORDER BY updated_at DESC LIMIT ?"""
        rows = self._connections.read(sql, *self._own(owner), _NO_LIMIT if search.words else limit or _NO_LIMIT)
        with self._connections.decoding():
            return list(islice(filter(None, (self._matching(Conversation(*row), search) for row in rows)), limit))

    def _matching(self, conversation: Conversation, search: ConversationSearch) -> Conversation | None:
        """Searches in Python, not SQL: a reply is held in JSON, and the two engines disagree on letter case."""
        if search.matches(conversation.title):
            return conversation
        sql = "SELECT question, context FROM assistant_turns WHERE conversation_id = ? ORDER BY id DESC"
        for question, context in self._connections.read(sql, conversation.id):
            if text := next(filter(search.matches, (question, reply_in(context))), None):
                return replace(conversation, excerpt=search.excerpt(text))
        return None

    def _begin(
        self,
        transaction: StoreTransaction,
        conversation_id: str,
        owner: UserInRole,
        title: str,
        now: float,
        by_person: bool,
    ) -> None:
        who = (owner.user_id, owner.role)
        transaction.run(
            f"DELETE FROM assistant_conversations AS c WHERE id = ? AND NOT {_UNEXPIRED}",
            *(conversation_id, *self._expiries),
        )
        if not (by_person or owner.is_guest):
            limited = "assistant_conversations WHERE user_id = ? AND role = ? AND NOT by_person"
            transaction.run(
                f"DELETE FROM {limited} AND id NOT IN (SELECT id FROM {limited} ORDER BY updated_at DESC LIMIT ?)",
                *(*who, *who, self._settings.max_per_user - 1),
            )
        transaction.run(
            "INSERT INTO assistant_conversations (id, user_id, role, title, created_at, updated_at, by_person) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(conversation_id, *who, title, now, now, by_person),
        )

    def _own(self, owner: UserInRole) -> tuple[str, str, float, float]:
        return owner.user_id, owner.role, *self._expiries

    @property
    def _expiries(self) -> tuple[float, float]:
        """The expiry cutoffs: for a person's conversation, and for one of the API's."""
        cutoff = time.time() - self._settings.api_expiry_days * DAY_SECONDS
        return cutoff if self._settings.expiry_days else float("-inf"), cutoff
