"""PostgreSQL, through psycopg."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Any

import psycopg
from psycopg import errors
from psycopg.abc import Buffer
from psycopg.sql import Literal
from psycopg.types.datetime import DateLoader, TimestampLoader, TimestamptzLoader
from psycopg.types.string import TextLoader

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import DatabaseUnreachable, QueryRefused, QueryTooCostly, WriteRefused
from qwen_assistant.request_scope import on_cancel
from qwen_assistant.sql.engines.driver import (
    CLIENT_NAME,
    CONNECT_SECONDS,
    GRACE_SECONDS,
    ConnectionLost,
    DatabaseDriver,
    DatabaseTimedOut,
    require_version,
)
from qwen_assistant.sql.engines.engine import StoredColumnType, too_slow

_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey", "channel_binding", "target_session_attrs")
_RELATIONS = """
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace {joins}
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND has_schema_privilege(n.oid, 'USAGE')
    AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' {schemas} AND NOT EXISTS (
        SELECT FROM pg_catalog.pg_depend d WHERE d.classid = c.tableoid AND d.objid = c.oid AND d.deptype = 'e')"""


class _TrimmedCharLoader(TextLoader):
    def load(self, data: Buffer) -> Any:
        return super().load(bytes(data).rstrip(b" "))


def _with_infinity(loader: type[Any], kind: type[date]) -> type[Any]:
    class Loader(loader):
        def load(self, data: Buffer) -> Any:
            return {b"infinity": kind.max, b"-infinity": kind.min}.get(bytes(data)) or super().load(data)

    return Loader


_LOADERS: dict[str, type[Any]] = {
    "bpchar": _TrimmedCharLoader,
    "date": _with_infinity(DateLoader, date),
    "timestamp": _with_infinity(TimestampLoader, datetime),
    "timestamptz": _with_infinity(TimestamptzLoader, datetime),
}


class PostgreSQL(DatabaseDriver):
    dialect = "postgres"

    def connect(self) -> psycopg.Connection[Any]:
        address = self.address
        address.require_options("schema", *_OPTIONS)
        options: dict[str, Any] = {name: value for name, value in address.options.items() if name in _OPTIONS}
        try:
            connection = psycopg.connect(
                host=address.host,
                port=address.port,
                dbname=address.database,
                user=address.user or None,
                password=address.password,
                application_name=CLIENT_NAME,
                client_encoding="UTF8",
                connect_timeout=CONNECT_SECONDS,
                autocommit=True,
                prepare_threshold=None,
                **options,
            )
        except errors.ConnectionTimeout:
            raise DatabaseTimedOut from None
        except psycopg.Error as error:
            raise ConnectionLost(str(error).rpartition("failed:")[2].replace("FATAL:", "").partition("\n")[0]) from None
        try:
            require_version("PostgreSQL", connection.info.parameter_status("server_version") or "", address)
        except DatabaseUnreachable:
            connection.close()
            raise
        for name, loader in _LOADERS.items():
            connection.adapters.register_loader(name, loader)
        return connection

    def read(self, connection: psycopg.Connection[Any], sql: str, max_rows: int) -> QueryResult:
        # For the transaction only, so that they hold behind PgBouncer too.
        settings = {
            "statement_timeout": str(self.timeout_ms),
            "TimeZone": self.time_zone,
            "DateStyle": "ISO, YMD",
            # Before 12, a float would come rounded, a REAL to six digits.
            "extra_float_digits": "2",
            "standard_conforming_strings": "on",
            # Compiling takes seconds on the long expressions that read stored dates, and cannot be interrupted.
            "jit": "off",
        }
        local = "".join(f"; SET LOCAL {name} = {_text(value)}" for name, value in settings.items())
        with _cut_off_after(self.timeout_seconds + GRACE_SECONDS, connection) as was_cut_off:
            try:
                try:
                    connection.execute(f"BEGIN READ ONLY{local}")
                    # A pipeline uses the protocol that takes only one statement.
                    with on_cancel(lambda: connection.cancel_safe(timeout=GRACE_SECONDS)), connection.pipeline():
                        cursor = connection.execute(f"SELECT * FROM ({sql}\n) AS capped LIMIT {max_rows}")
                    return QueryResult([column.name for column in cursor.description or []], cursor.fetchall())
                finally:
                    if not connection.broken:
                        connection.execute("ROLLBACK")
            except psycopg.Error as error:
                raise DatabaseTimedOut if was_cut_off.is_set() else self._failure(error, connection) from None

    def _failure(self, error: psycopg.Error, connection: psycopg.Connection[Any]) -> Exception:
        # The rest of the message quotes the statement, with the role's filters.
        message = error.diag.message_primary or str(error)
        if connection.broken or connection.closed:
            return ConnectionLost(message)
        if isinstance(error, errors.QueryCanceled):
            return too_slow(self.timeout_seconds)
        if isinstance(error, errors.ReadOnlySqlTransaction):
            return WriteRefused(message)
        return QueryTooCostly(message) if (error.sqlstate or "").startswith(("53", "54")) else QueryRefused(message)

    def default_schema_query(self) -> str:
        return f"SELECT {_text(self._schemas[0])}" if self._schemas else "SELECT coalesce(current_schema(), 'public')"

    def columns_query(self) -> str:
        joins = """
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid JOIN pg_catalog.pg_type own ON own.oid = a.atttypid
            JOIN pg_catalog.pg_type t ON t.oid = coalesce(nullif(own.typbasetype, 0), own.oid)"""
        return f"""
            SELECT n.nspname, c.relname, a.attname,
                CASE WHEN t.typtype = 'e' THEN 'enum' WHEN t.typcategory = 'S' THEN 'text'
                ELSE format_type(t.oid, greatest(a.atttypmod, own.typtypmod)) END,
                col_description(c.oid, a.attnum)
            {self._relations(joins)} AND a.attnum > 0 AND NOT a.attisdropped
            AND has_column_privilege(c.oid, a.attnum, 'SELECT') ORDER BY 1, 2, a.attnum"""

    def table_comments_query(self) -> str:
        return f"SELECT n.nspname, c.relname, obj_description(c.oid, 'pg_class') {self._relations('')}"

    def keys_query(self) -> str:
        joins = """
            JOIN pg_catalog.pg_constraint k ON k.conrelid = c.oid AND k.contype IN ('p', 'f') AND k.conparentid = 0
            CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS part(own, target, place)
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = part.own
            LEFT JOIN pg_catalog.pg_class tc ON tc.oid = k.confrelid
            LEFT JOIN pg_catalog.pg_namespace tn ON tn.oid = tc.relnamespace
            LEFT JOIN pg_catalog.pg_attribute ta ON ta.attrelid = tc.oid AND ta.attnum = part.target"""
        return f"""
            SELECT n.nspname, c.relname, k.conname, a.attname, tn.nspname, tc.relname, ta.attname
            {self._relations(joins)} ORDER BY 1, 2, 3, part.place"""

    def column_of(self, native_type: str) -> StoredColumnType:
        # Money is printed with a currency sign, has no average, and cannot be compared with a number.
        special = {"enum": StoredColumnType("ENUM"), "money": StoredColumnType("DECIMAL(19,2)", needs_cast=True)}
        return special.get(native_type) or super().column_of(native_type)

    @property
    def _schemas(self) -> list[str]:
        return list(filter(None, self.address.options.get("schema", "").split(",")))

    def _relations(self, joins: str) -> str:
        chosen = f"AND n.nspname IN ({', '.join(map(_text, self._schemas))})" if self._schemas else ""
        return _RELATIONS.format(joins=joins, schemas=chosen)


def _text(value: str) -> str:
    return Literal(value).as_string()


@contextmanager
def _cut_off_after(seconds: float, connection: psycopg.Connection[Any]) -> Iterator[threading.Event]:
    """Shuts the socket after a timeout, since libpq would wait for ever for a frozen server."""
    was_cut_off = threading.Event()

    def cut_off() -> None:
        was_cut_off.set()
        # Not os.dup: on Windows a socket is no file descriptor.
        with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut_off)
    timer.daemon = True
    timer.start()
    try:
        yield was_cut_off
    finally:
        timer.cancel()
