"""The log of briefings and alerts. A sender claims a message here, so it goes once across restarts and replicas."""

import json
import time
from dataclasses import dataclass
from typing import Literal

from qwen_assistant.language.words import Language
from qwen_assistant.store.connections import StoreConnections
from qwen_assistant.store.settings import DAY_SECONDS

# "unconfirmed": it may have arrived. "sending" becomes that if its process has not reported back in time.
DeliveryState = Literal["sending", "sent", "failed", "unconfirmed"]

_SENDING_SECONDS = 600
# Longer than any period that a pin or a briefing is of, or that period would be sent again.
_KEPT_DAYS = 800
_FIND = "SELECT recipient, key, state, cause, attempts, updated_at FROM assistant_deliveries"


@dataclass(frozen=True)
class DeliveryRecord:
    recipient: str
    # Names the message: day, week, month or alert; its period's first day; and for an alert, what was crossed.
    key: str
    state: DeliveryState
    # Why it failed, in each language.
    cause: dict[Language, str]
    attempts: int
    updated_at: float

    @property
    def kind(self) -> str:
        return self.key.split()[0]

    @property
    def start(self) -> str:
        return self.key.split()[1]


class DeliveryLog:
    def __init__(self, connections: StoreConnections) -> None:
        self._connections = connections

    def get(self, recipient: str, key: str) -> DeliveryRecord | None:
        return next(iter(self._read(f"{_FIND} WHERE recipient = ? AND key = ?", recipient, key)), None)

    def latest(self, recipient: str, count: int) -> list[DeliveryRecord]:
        return self._read(f"{_FIND} WHERE recipient = ? ORDER BY updated_at DESC LIMIT ?", recipient, count)

    def claim(self, recipient: str, key: str, attempts_seen: int) -> bool:
        """Whether the caller is to make the next attempt. Of all who saw the same count of attempts, one wins."""
        claimed = self._connections.write(
            "INSERT INTO assistant_deliveries (recipient, key, state, cause, attempts, updated_at) "
            "VALUES (?, ?, 'sending', '{}', ?, ?) ON CONFLICT (recipient, key) DO UPDATE SET state = 'sending', "
            "cause = '{}', attempts = excluded.attempts, updated_at = excluded.updated_at "
            "WHERE assistant_deliveries.attempts < excluded.attempts RETURNING 1",
            *(recipient, key, attempts_seen + 1, time.time()),
        )
        return bool(claimed)

    def finish(self, recipient: str, key: str, state: DeliveryState, cause: dict[Language, str]) -> None:
        self._connections.write(
            "UPDATE assistant_deliveries SET state = ?, cause = ?, updated_at = ? WHERE recipient = ? AND key = ?",
            *(state, json.dumps(cause), time.time(), recipient, key),
        )

    def delete_expired(self) -> None:
        expiry = time.time() - _KEPT_DAYS * DAY_SECONDS
        self._connections.write("DELETE FROM assistant_deliveries WHERE updated_at <= ?", expiry)

    def _read(self, sql: str, *values: object) -> list[DeliveryRecord]:
        found = []
        for recipient, key, state, cause, attempts, updated_at in self._connections.read(sql, *values):
            with self._connections.decoding():
                if state == "sending" and time.time() - updated_at > _SENDING_SECONDS:
                    state = "unconfirmed"
                found.append(DeliveryRecord(recipient, key, state, json.loads(cause), attempts, updated_at))
        return found
