"""Thumbs up and down, and the queries that an administrator has approved from them."""

import time
from dataclasses import dataclass
from datetime import date
from typing import Any

from qwen_assistant.errors import UsageError
from qwen_assistant.store.connections import StoreConnections
from qwen_assistant.store.owner import UserInRole

MAX_REPLY_CHARACTERS = 20_000
MAX_COMMENT_CHARACTERS = 2_000

_WITH_APPROVALS = "assistant_feedback f LEFT JOIN assistant_approvals a ON a.feedback_id = f.id"
_SELECT = (
    "SELECT f.id, f.created_at, f.user_id, f.role, f.day, f.question, f.sql, f.is_thumb_up, f.reply, f.comment, "
    f"a.wording, a.sql FROM {_WITH_APPROVALS}"
)


@dataclass(frozen=True)
class QueryApproval:
    """The wording and SQL of a verified query that was approved from feedback."""

    wording: str
    sql: str


@dataclass(frozen=True)
class ThumbRating:
    id: int
    created_at: float
    owner: UserInRole
    # What "today" was, for the question's relative dates.
    day: date
    question: str
    sql: str | None
    is_up: bool
    approval: QueryApproval | None
    # Both may hold figures that only the giver's role may see.
    reply: str | None = None
    comment: str | None = None


class FeedbackStore:
    def __init__(self, connections: StoreConnections) -> None:
        self._connections = connections

    def add(
        self,
        owner: UserInRole,
        day: date,
        question: str,
        sql: str | None,
        is_up: bool,
        reply: str | None = None,
        comment: str | None = None,
    ) -> int:
        reply, comment = (
            _checked(reply, "reply", MAX_REPLY_CHARACTERS),
            _checked(comment, "comment", MAX_COMMENT_CHARACTERS),
        )
        ((number,),) = self._connections.write(
            "INSERT INTO assistant_feedback "
            "(created_at, user_id, role, day, question, sql, is_thumb_up, reply, comment) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(time.time(), owner.user_id, owner.role, day.isoformat(), question, sql, is_up, reply, comment),
        )
        return int(number)

    def set_comment(self, number: int, comment: str) -> None:
        checked = _checked(comment, "comment", MAX_COMMENT_CHARACTERS)
        self._connections.write("UPDATE assistant_feedback SET comment = ? WHERE id = ?", checked, number)

    def dismiss(self, number: int) -> None:
        """Deletes it, unless it is approved."""
        self._connections.write(
            "DELETE FROM assistant_feedback WHERE id = ? AND id NOT IN (SELECT feedback_id FROM assistant_approvals)",
            number,
        )

    def get(self, number: int) -> ThumbRating | None:
        return next(map(_thumb, self._connections.read(f"{_SELECT} WHERE f.id = ?", number)), None)

    def find(
        self,
        *,
        user_id: str | None = None,
        role: str | None = None,
        is_up: bool | None = None,
        is_approved: bool | None = None,
        limit: int,
        offset: int = 0,
    ) -> tuple[list[ThumbRating], int]:
        """A page, latest first, and how many there are in all. None means any."""
        wanted = {"f.user_id": user_id, "f.role": role, "f.is_thumb_up": is_up, "(a.id IS NOT NULL)": is_approved}
        given = {column: value for column, value in wanted.items() if value is not None}
        where = " AND ".join(["TRUE", *(f"{column} = ?" for column in given)])
        with self._connections.reading() as transaction:
            ((total,),) = transaction.run(f"SELECT count(*) FROM {_WITH_APPROVALS} WHERE {where}", *given.values())
            page = f"{_SELECT} WHERE {where} ORDER BY f.id DESC LIMIT ? OFFSET ?"
            return list(map(_thumb, transaction.run(page, *given.values(), limit, offset))), total

    def approve(self, approvals: dict[int, QueryApproval], by: str) -> None:
        with self._connections.writing(lock="approvals") as transaction:
            for number, approval in approvals.items():
                # A new row, so that `approvals_version` changes.
                transaction.run("DELETE FROM assistant_approvals WHERE feedback_id = ?", number)
                transaction.run(
                    "INSERT INTO assistant_approvals (feedback_id, created_at, approved_by, wording, sql) "
                    "VALUES (?, ?, ?, ?, ?)",
                    *(number, time.time(), by, approval.wording, approval.sql),
                )

    def withdraw(self, numbers: list[int]) -> list[int]:
        """Withdraws approvals. Returns the numbers of those that had one."""
        sql = f"DELETE FROM assistant_approvals WHERE feedback_id IN ({', '.join('?' * len(numbers))})"
        return sorted(number for (number,) in self._connections.write(f"{sql} RETURNING feedback_id", *numbers))

    def approved(self) -> list[ThumbRating]:
        """Latest approval first."""
        return list(map(_thumb, self._connections.read(f"{_SELECT} WHERE a.id IS NOT NULL ORDER BY a.id DESC")))

    def approvals_version(self) -> tuple[int, int]:
        ((count, last),) = self._connections.read("SELECT count(*), coalesce(max(id), 0) FROM assistant_approvals")
        return count, last


def _checked(text: str | None, name: str, limit: int) -> str | None:
    if text and len(text) > limit:
        raise UsageError(f"The {name} has {len(text):,} characters; the limit is {limit:,}.")
    return (text or "").strip() or None


def _thumb(row: Any) -> ThumbRating:
    number, created_at, user_id, role, day, question, sql, is_up, reply, comment, wording, approved_sql = row
    approval = QueryApproval(wording, approved_sql) if wording else None
    return ThumbRating(
        number,
        created_at,
        UserInRole(user_id, role),
        date.fromisoformat(day),
        question,
        sql,
        bool(is_up),
        approval,
        reply,
        comment,
    )
