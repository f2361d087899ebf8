"""The audit log: who ran which SQL. A record outlives its conversation."""

import logging
import time
from dataclasses import dataclass

from qwen_assistant.request_scope import RequestScope
from qwen_assistant.store.connections import StoreConnections
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.settings import DAY_SECONDS

log = logging.getLogger(__name__)

_COLUMNS = "created_at, request_id, user_id, role, question, sql, outcome"


@dataclass(frozen=True)
class AuditRecord:
    created_at: float
    request_id: str
    user_id: str
    role: str
    question: str
    # Empty for a call through `mcp` that ran none.
    sql: str
    outcome: str


def log_instead(owner: UserInRole, scope: RequestScope) -> None:
    """Logs the audit records that the store cannot take, without their questions."""
    for sql, outcome in scope.queries.copy().items():
        heading = f"{owner.user_id} ({owner.role}) {outcome}, request {scope.request_id}"
        log.warning("Not in the audit: %s. %r", heading, sql)


class AuditLog:
    def __init__(self, connections: StoreConnections, days: float) -> None:
        self._connections = connections
        self._days = days

    def add(self, owner: UserInRole, question: str, scope: RequestScope) -> None:
        if not scope.queries:
            return
        with self._connections.writing() as transaction:
            # Copied, since an abandoned writer's thread may still add to them.
            for sql, outcome in scope.queries.copy().items():
                transaction.run(
                    f"INSERT INTO assistant_audit ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(time.time(), scope.request_id, owner.user_id, owner.role, question, sql, outcome),
                )

    def latest(self, count: int, user_id: str | None = None) -> list[AuditRecord]:
        """Oldest first."""
        where, values = ("WHERE user_id = ?", [user_id]) if user_id else ("", [])
        sql = f"SELECT {_COLUMNS} FROM assistant_audit {where} ORDER BY id DESC LIMIT ?"
        return [AuditRecord(*row) for row in reversed(self._connections.read(sql, *values, count))]

    def delete_expired(self) -> None:
        oldest = time.time() - self._days * DAY_SECONDS
        self._connections.write("DELETE FROM assistant_audit WHERE created_at <= ?", oldest)
