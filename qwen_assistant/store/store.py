"""The store: conversations, feedback, unanswered questions, pins, deliveries, API keys and the audit."""

import logging
import time

from qwen_assistant.errors import StoreError
from qwen_assistant.store.api_keys import ApiKeyStore
from qwen_assistant.store.audit import AuditLog
from qwen_assistant.store.connections import StoreConnections
from qwen_assistant.store.conversations import ConversationStore
from qwen_assistant.store.deliveries import DeliveryLog
from qwen_assistant.store.feedback import FeedbackStore, ThumbRating
from qwen_assistant.store.migrations import migrate
from qwen_assistant.store.pins import PinStore
from qwen_assistant.store.settings import ConversationSettings, StoreSettings
from qwen_assistant.store.unanswered import UnansweredQuestionStore

log = logging.getLogger(__name__)

_TIDY_EVERY_SECONDS = 60


class AssistantStore:
    """Migrates the store's database and holds its parts. Its methods and theirs raise StoreError."""

    def __init__(
        self, connections: StoreConnections, settings: StoreSettings, conversation: ConversationSettings
    ) -> None:
        try:
            migrate(connections)
        except BaseException:
            connections.close()
            raise
        self._connections = connections
        self.name = connections.name
        self._tidy_at = 0.0
        self.conversations = ConversationStore(connections, conversation)
        self.feedback = FeedbackStore(connections)
        self.unanswered = UnansweredQuestionStore(connections, conversation.api_expiry_days)
        self.pins = PinStore(connections)
        self.deliveries = DeliveryLog(connections)
        self.api_keys = ApiKeyStore(connections)
        self.audit = AuditLog(connections, settings.audit_days)

    def approved(self) -> list[ThumbRating]:
        with self._connections.decoding():
            return self.feedback.approved()

    def check(self) -> None:
        """Tests the store with a write that changes nothing, since one that can only be read is of no use."""
        self._connections.write("DELETE FROM assistant_schema WHERE version < 0")

    def tidy(self) -> None:
        """Deletes what has expired, unless that was done lately."""
        if time.monotonic() < self._tidy_at:
            return
        self._tidy_at = time.monotonic() + _TIDY_EVERY_SECONDS
        try:
            self.conversations.delete_expired()
            self.unanswered.delete_expired()
            self.deliveries.delete_expired()
            self.audit.delete_expired()
        except StoreError as error:
            log.warning("%s", error)

    def close(self) -> None:
        self._connections.close()
