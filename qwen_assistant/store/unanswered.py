"""Questions that got no answer, kept for the owner to review."""

import time
from dataclasses import dataclass
from datetime import date

from qwen_assistant.store.connections import StoreConnections
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.settings import DAY_SECONDS

_MAX_REPLY = 500
_LATEST = (
    "SELECT max(id) AS id, count(*) AS times FROM assistant_unanswered WHERE created_at > ? GROUP BY role, question"
)


@dataclass(frozen=True)
class UnansweredQuestion:
    """A question that got no answer in one role: its latest occurrence, and how many `times` it was asked."""

    id: int
    owner: UserInRole
    # What "today" was, for the question's relative dates.
    day: date
    question: str
    reply: str
    times: int


class UnansweredQuestionStore:
    def __init__(self, connections: StoreConnections, days: float) -> None:
        self._connections = connections
        self._days = days

    def add(self, owner: UserInRole, day: date, question: str, reply: str) -> None:
        self._connections.write(
            "INSERT INTO assistant_unanswered (created_at, user_id, role, day, question, reply) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(time.time(), owner.user_id, owner.role, day.isoformat(), question, reply[:_MAX_REPLY]),
        )

    def find(self, limit: int, offset: int) -> tuple[list[UnansweredQuestion], int]:
        """A page, the most asked first, and how many there are in all."""
        page = f"""
            SELECT u.id, user_id, role, day, question, reply, times
            FROM assistant_unanswered u JOIN ({_LATEST}) latest ON latest.id = u.id
            ORDER BY times DESC, u.id DESC LIMIT ? OFFSET ?"""
        with self._connections.reading() as transaction:
            ((total,),) = transaction.run(f"SELECT count(*) FROM ({_LATEST}) latest", self._expiry)
            rows = transaction.run(page, self._expiry, limit, offset)
        return [
            UnansweredQuestion(n, UserInRole(user, role), date.fromisoformat(day), *rest)
            for n, user, role, day, *rest in rows
        ], total

    def dismiss(self, miss: UnansweredQuestion) -> None:
        sql = "DELETE FROM assistant_unanswered WHERE role = ? AND question = ?"
        self._connections.write(sql, miss.owner.role, miss.question)

    def delete_expired(self) -> None:
        self._connections.write("DELETE FROM assistant_unanswered WHERE created_at <= ?", self._expiry)

    @property
    def _expiry(self) -> float:
        return time.time() - self._days * DAY_SECONDS
