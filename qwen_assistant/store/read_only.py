"""A SQLite store that cannot be written. Its conversations and approved queries can still be read."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from qwen_assistant.errors import StoreUnwritable
from qwen_assistant.files import sqlite_uri, stamp_of
from qwen_assistant.store.connections import SQLiteConnections, StoreConnections, StoreTransaction
from qwen_assistant.store.migrations import is_current, migrate
from qwen_assistant.store.sqlite_file import log_of, size_of


class ReadOnlyConnections(StoreConnections):
    serial = SQLiteConnections.serial
    table_exists = SQLiteConnections.table_exists

    def __init__(self, file: Path, why: StoreUnwritable) -> None:
        self.name = str(file)
        self._file = file.absolute()
        self._why = why
        self._lock = threading.Lock()
        self._opened: tuple[object, StoreConnections] | None = None

    @contextmanager
    def reading(self) -> Iterator[StoreTransaction]:
        with self._lock:
            # Whoever can write it may have revoked a key.
            stamps = (stamp_of(self._file), stamp_of(log_of(self._file)))
            if self._opened is None or self._opened[0] != stamps:
                self._close()
                self._opened = stamps, self._open()
            with self._opened[1].reading() as transaction:
                yield transaction

    def writing(self, lock: str | None = None) -> AbstractContextManager[StoreTransaction]:
        raise self._why.as_kind(StoreUnwritable)

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        if self._opened:
            self._opened[1].close()
        self._opened = None

    def _open(self) -> StoreConnections:
        """The file itself; or, if it is missing or of another version, a temporary copy that is brought up to date."""
        # Unless it is called immutable, SQLite must make files beside it even to read. But then it ignores the log.
        uri = f"{sqlite_uri(self._file)}?mode=ro&immutable={int(not size_of(log_of(self._file)))}"
        source = SQLiteConnections(self.name, uri if size_of(self._file) else ":memory:")
        if is_current(source):
            return source
        with closing(source):
            copy = source.temporary_copy()
        migrate(copy)
        return copy
