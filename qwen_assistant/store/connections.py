"""Transactions on SQLite and on PostgreSQL. The store's SQL is what the two have in common, with `?` for values."""

import re
import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import tenacity

from qwen_assistant.errors import StoreError, one_line
from qwen_assistant.files import sqlite_uri
from qwen_assistant.store.sqlite_file import damaged, prepare_for_writing, unwritable

_WAIT_SECONDS = 10
_CONNECT_SECONDS = 3
_POOL_SIZE = 10
# The first with hashtextextended, which names the locks.
_OLDEST_POSTGRESQL = 11
# PostgreSQL cannot hold a NUL, and neither engine half a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# On a full disk, the -shm file cannot grow even for a read.
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_SHMOPEN)


class StoreTransaction:
    def __init__(self, connection: Any, placeholder: str) -> None:
        self._connection = connection
        self._placeholder = placeholder

    def run(self, sql: str, *values: object) -> list[Any]:
        storable = [UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value for value in values]
        cursor = self._connection.execute(sql.replace("?", self._placeholder), storable)
        return list(cursor.fetchall()) if cursor.description else []


class StoreConnections(ABC):
    """The store's database: opens transactions on SQLite or PostgreSQL."""

    # Holds no password.
    name: str
    # The type of a key that counts up, and never gives a number twice.
    serial: ClassVar[str]
    # Gives a row if there is a table of that name.
    table_exists: ClassVar[str]

    @abstractmethod
    def reading(self) -> AbstractContextManager[StoreTransaction]: ...

    @abstractmethod
    def writing(self, lock: str | None = None) -> AbstractContextManager[StoreTransaction]:
        """A write transaction. Those that name the same `lock` are serialized, across processes too."""

    @abstractmethod
    def close(self) -> None: ...

    def read(self, sql: str, *values: object) -> list[Any]:
        with self.reading() as transaction:
            return transaction.run(sql, *values)

    def write(self, sql: str, *values: object) -> list[Any]:
        with self.writing() as transaction:
            return transaction.run(sql, *values)

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Reports a record that cannot be parsed as damage. SQLite has no checksums, so it may return one."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
            raise damaged(self.name, "a record is damaged") from None


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    # SQLite's message may quote a damaged schema, which Python then fails to decode.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code in _UNWRITABLE:
            raise unwritable(name, "its disk is full") from None
        if isinstance(error, UnicodeDecodeError) or "decode to UTF-8" in str(error):
            raise damaged(name, "its text is damaged") from None
        if code and code & 0xFF in _DAMAGED:
            raise damaged(name, one_line(error)) from None
        raise StoreError(f"The store {name} cannot be used: {one_line(error)}.") from None


class SQLiteConnections(StoreConnections):
    serial = "INTEGER PRIMARY KEY AUTOINCREMENT"
    table_exists = "SELECT 1 FROM sqlite_master WHERE name = ?"

    def __init__(self, name: str, uri: str) -> None:
        self.name = name
        self._lock = threading.Lock()
        with _explaining(name):
            self._connection = sqlite3.connect(
                uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )

    @classmethod
    def for_writing(cls, file: Path) -> Self:
        """Raises StoreUnwritable where it can at most be read."""
        prepare_for_writing(file)
        connections = cls(str(file), sqlite_uri(file.absolute()))
        try:
            with _explaining(connections.name):
                connections._prepare()
        except StoreError:
            connections.close()
            raise
        return connections

    def temporary_copy(self) -> Self:
        """In a file with no name, which goes when it is closed."""
        copy = type(self)(self.name, "")
        with self.reading():
            self._connection.backup(copy._connection)
        return copy

    # The change to WAL does not wait for a process that is making the same change.
    @tenacity.retry(
        retry=tenacity.retry_if_exception_message(match="database is locked"),
        wait=tenacity.wait_random(0, 0.05),
        stop=tenacity.stop_after_delay(_WAIT_SECONDS),
        reraise=True,
    )
    def _prepare(self) -> None:
        # NORMAL: a commit outlives a killed process. A power cut may lose the last ones, but damages nothing.
        self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )

    @contextmanager
    def reading(self) -> Iterator[StoreTransaction]:
        with self._lock, _explaining(self.name):
            yield StoreTransaction(self._connection, "?")

    @contextmanager
    def writing(self, lock: str | None = None) -> Iterator[StoreTransaction]:
        with self.reading() as transaction, self._connection:
            transaction.run("BEGIN IMMEDIATE")
            yield transaction

    def close(self) -> None:
        with self._lock:
            self._connection.close()


class PostgreSQLConnections(StoreConnections):
    serial = "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"
    table_exists = "SELECT 1 WHERE to_regclass(?) IS NOT NULL"

    def __init__(self, name: str, parameters: dict[str, Any]) -> None:
        """`parameters` are libpq's."""
        import psycopg
        from sqlalchemy.pool import QueuePool

        self.name = name
        self._password = parameters.get("password")
        limits: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, "tcp_user_timeout": _WAIT_SECONDS * 1000}

        def connect() -> Any:
            connection = psycopg.connect(
                **limits | parameters, autocommit=True, prepare_threshold=None, client_encoding="UTF8"
            )
            if connection.info.server_version < _OLDEST_POSTGRESQL * 10_000:
                connection.close()
                raise StoreError(f"The store {name} needs PostgreSQL {_OLDEST_POSTGRESQL} or newer. Upgrade it.")
            return connection

        self._pool = QueuePool(
            connect, pool_size=_POOL_SIZE, max_overflow=0, timeout=_WAIT_SECONDS, reset_on_return=None, use_lifo=True
        )

    def reading(self) -> AbstractContextManager[StoreTransaction]:
        return self.writing()

    @contextmanager
    def writing(self, lock: str | None = None) -> Iterator[StoreTransaction]:
        import psycopg
        from sqlalchemy.exc import TimeoutError as PoolIsBusy

        try:
            with closing(self._begun()) as pooled:
                try:
                    transaction = StoreTransaction(pooled.dbapi_connection, "%s")
                    if lock:
                        transaction.run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", f"assistant {lock}")
                    yield transaction
                    transaction.run("COMMIT")
                except BaseException:
                    # Closing it rolls back.
                    pooled.invalidate()
                    raise
        except (psycopg.Error, PoolIsBusy) as error:
            raise StoreError(f"The store {self.name} cannot be used: {one_line(error, self._password)}") from None

    def close(self) -> None:
        self._pool.dispose()

    def _begun(self) -> Any:
        """A pooled connection in a new transaction. It retries, since a server's restart kills every pooled one."""
        import psycopg

        # A replica that vanishes in mid-transaction must not keep its locks.
        limits = ("statement_timeout", "idle_in_transaction_session_timeout")
        begin = "BEGIN" + "".join(f"; SET LOCAL {limit} = '{_WAIT_SECONDS}s'" for limit in limits)
        for tries_left in range(_POOL_SIZE, -1, -1):
            pooled: Any = self._pool.connect()
            try:
                pooled.dbapi_connection.execute(begin)
                break
            except psycopg.Error:
                pooled.invalidate()
                if not tries_left:
                    raise
        return pooled
