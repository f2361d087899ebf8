"""A project's store, opened when first needed, and the approved queries in it."""

import logging
import threading
import time
from pathlib import Path

from qwen_assistant.errors import StoreError, one_line
from qwen_assistant.project.settings import Settings
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.sql.engines.driver import CLIENT_NAME
from qwen_assistant.store.connections import Connections, PostgreSQLConnections, SQLiteConnections
from qwen_assistant.store.feedback import Thumb
from qwen_assistant.store.store import Store

log = logging.getLogger(__name__)

STORE_FILE = "store.sqlite"
_TRUSTED_SECONDS = 5


class Storage:
    def __init__(self, settings: Settings, folder: Path, password: str | None) -> None:
        self._settings = settings
        self._file = folder / STORE_FILE
        self._password = password
        self._store: Store | None = None
        self._lock = threading.Lock()
        self._approvals: tuple[tuple[int, int], list[Thumb]] = ((0, 0), [])
        self._trusted_until = 0.0

    def open(self, or_in_memory: bool = False) -> Store:
        """`or_in_memory` serves one process, where the project's folder cannot be written."""
        with self._lock:
            if self._store is None:
                self._store = Store(self._connect(or_in_memory), self._settings.store, self._settings.conversation)
            return self._store

    @property
    def approvals(self) -> tuple[tuple[int, int], list[Thumb]]:
        """Their version and the approved feedback, as last read if the store is down. Makes no store."""
        if time.monotonic() >= self._trusted_until:
            try:
                if self._store or self._settings.store.url or self._file.exists():
                    self.read_approvals()
            except StoreError as error:
                log.warning("Approved queries may be missing. %s", error)
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
        return self._approvals

    def read_approvals(self) -> None:
        feedback = self.open().feedback
        if (version := feedback.approvals_version()) != self._approvals[0]:
            self._approvals = (version, feedback.approved())
        self._trusted_until = time.monotonic() + _TRUSTED_SECONDS

    def close(self) -> None:
        with self._lock:
            if self._store:
                self._store.close()
            self._store = None

    def _connect(self, or_in_memory: bool) -> Connections:
        if url := self._settings.store.url:
            address = read_address(url)
            account = {"user": address.user or None, "password": address.password or self._password}
            place = {"host": address.host, "port": address.port, "dbname": address.database}
            return PostgreSQLConnections(
                str(address), {"application_name": f"{CLIENT_NAME} store"} | address.options | account | place
            )
        try:
            return SQLiteConnections(self._file)
        except OSError as error:
            problem = f"The store {self._file} cannot be made ({one_line(error.strerror)})"
            if not or_in_memory:
                raise StoreError(f"{problem}. Make its folder writable, or set QWEN_ASSISTANT_STORE_URL.") from None
            log.warning("%s, so conversations last only this run.", problem)
            return SQLiteConnections(None)
