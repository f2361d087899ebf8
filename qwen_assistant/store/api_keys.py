"""API keys. Only their hashes are kept; a key is random and long, so the hash need not be a slow one."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from qwen_assistant.store.connections import StoreConnections

KEY_PREFIX = "qa_"
_SELECT = "SELECT id, created_at, user_id, role, is_admin FROM assistant_keys"


@dataclass(frozen=True)
class ApiKey:
    id: str
    created_at: float
    user_id: str
    role: str
    is_admin: bool


class ApiKeyStore:
    def __init__(self, connections: StoreConnections) -> None:
        self._connections = connections

    def add(self, user_id: str, role: str, is_admin: bool) -> tuple[ApiKey, str]:
        """Creates a key. Returns its record and the key itself, which cannot be read again."""
        entry = ApiKey(secrets.token_hex(4), time.time(), user_id, role, is_admin)
        key = f"{KEY_PREFIX}{entry.id}_{secrets.token_hex(24)}"
        self._connections.write(
            "INSERT INTO assistant_keys VALUES (?, ?, ?, ?, ?, ?)",
            *(entry.id, _hash(key), entry.created_at, user_id, role, is_admin),
        )
        return entry, key

    def find(self, key: str) -> ApiKey | None:
        return next(iter(self._select("WHERE hash = ?", _hash(key))), None)

    def all(self) -> list[ApiKey]:
        return self._select("ORDER BY created_at")

    def revoke(self, key_id: str) -> bool:
        return bool(self._connections.write("DELETE FROM assistant_keys WHERE id = ? RETURNING 1", key_id))

    def _select(self, rest: str, *values: object) -> list[ApiKey]:
        rows = self._connections.read(f"{_SELECT} {rest}", *values)
        return [ApiKey(key_id, at, user_id, role, bool(is_admin)) for key_id, at, user_id, role, is_admin in rows]


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
