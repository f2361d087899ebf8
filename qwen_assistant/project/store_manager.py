"""Opens a project's store when first needed, and caches the approved queries in it."""

import logging
import threading
import time
from pathlib import Path

from qwen_assistant.errors import StoreError, StoreUnwritable
from qwen_assistant.files import stamp_of
from qwen_assistant.project.settings import ProjectSettings
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.sql.engines.driver import CLIENT_NAME
from qwen_assistant.store.connections import PostgreSQLConnections, SQLiteConnections, StoreConnections
from qwen_assistant.store.feedback import ThumbRating
from qwen_assistant.store.in_memory_turns import InMemoryTurns
from qwen_assistant.store.read_only import ReadOnlyConnections
from qwen_assistant.store.store import AssistantStore

log = logging.getLogger(__name__)

STORE_FILE = "store.sqlite"
_TRUSTED_SECONDS = 5
# The pause after a failed read, since each try may block on a lock or a server. A new question still retries at once.
_RETRY_SECONDS = 60


class StoreManager:
    """Owns the project's store, its read-only fallback, the cached approved queries, and turns that were not saved."""

    def __init__(self, settings: ProjectSettings, folder: Path, password: str | None) -> None:
        self._settings = settings
        self._file = folder / STORE_FILE
        self._password = password
        self._store: AssistantStore | None = None
        self._read_only: AssistantStore | None = None
        self._lock = threading.Lock()
        self._approvals: tuple[tuple[int, int], list[ThumbRating]] = ((0, 0), [])
        self._trusted_until = 0.0
        self._reported = ""
        self.unkept = InMemoryTurns(settings.conversation.recent_turns)

    def open(self) -> AssistantStore:
        """Opens the store. While it cannot be written, it is opened read-only; `AssistantStore.check` tells which."""
        with self._lock:
            try:
                self._store = self._store or self._store_on(self._connect())
            except StoreUnwritable as error:
                self._read_only = self._read_only or self._store_on(ReadOnlyConnections(self._file, error))
                return self._read_only
            return self._store

    def report(self, error: StoreError | None) -> None:
        """Logs a failure once, until the store works again. It names files and hosts, so it never goes into a reply."""
        cause = str(error or "")
        if cause and cause != self._reported:
            log.warning("New turns are not kept. %s", cause)
        self._reported = cause

    @property
    def approvals(self) -> tuple[tuple[int, int], list[ThumbRating]]:
        """The approved feedback and its version, cached briefly, or as last read if the store is down.

        Creates no store.
        """
        if time.monotonic() >= self._trusted_until:
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            try:
                if self._store or self._settings.store.url or stamp_of(self._file):
                    self.read_approvals()
            except StoreError as error:
                if str(error) != self._reported:
                    log.warning("Approved queries may be missing. %s", error)
        return self._approvals

    def read_approvals(self) -> None:
        try:
            store = self.open()
            if (version := store.feedback.approvals_version()) != self._approvals[0]:
                self._approvals = (version, store.approved())
        except StoreError:
            self._trusted_until = time.monotonic() + _RETRY_SECONDS
            raise
        self._trusted_until = time.monotonic() + _TRUSTED_SECONDS

    def close(self) -> None:
        with self._lock:
            for store in filter(None, (self._read_only, self._store)):
                store.close()
            self._store = self._read_only = None

    def _store_on(self, connections: StoreConnections) -> AssistantStore:
        return AssistantStore(connections, self._settings.store, self._settings.conversation)

    def _connect(self) -> StoreConnections:
        if url := self._settings.store.url:
            address = read_address(url)
            account = {"user": address.user or None, "password": address.password or self._password}
            place = {"host": address.host, "port": address.port, "dbname": address.database}
            return PostgreSQLConnections(
                str(address), {"application_name": f"{CLIENT_NAME} store"} | address.options | account | place
            )
        return SQLiteConnections.for_writing(self._file)
