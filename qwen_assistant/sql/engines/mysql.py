"""MySQL and MariaDB, which the server's version tells apart."""

import re
import time
from contextlib import ExitStack
from datetime import datetime
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

import pymysql
from pymysql.constants import ER, FIELD_TYPE
from pymysql.converters import conversions, convert_date, convert_datetime
from pymysql.cursors import SSCursor

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused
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

Connection = Any
_READ_ONLY_TRANSACTION, _OUT_OF_RANGE = 1792, 1690
# MySQL's and MariaDB's.
_TIMED_OUT = (3024, 1969)
_LIST_WAS_CUT = (ER.CUT_VALUE_GROUP_CONCAT, ER.WARN_ALLOWED_PACKET_OVERFLOWED)


def _or_null(convert: Any) -> Any:
    """Wraps a converter to give None for 0000-00-00, MySQL's "no date", which the client would return as text."""
    return lambda text: None if isinstance(value := convert(text), str) else value


_CONVERSIONS = conversions | {
    FIELD_TYPE.DATE: _or_null(convert_date),
    FIELD_TYPE.DATETIME: _or_null(convert_datetime),
    FIELD_TYPE.TIMESTAMP: _or_null(convert_datetime),
}


class MySQL(DatabaseDriver):
    dialect = "mysql"
    _is_mariadb = False

    def connect(self) -> Connection:
        address = self.address
        address.require_options("ssl_ca", "ssl_cert", "ssl_key", "charset")
        # The character set is always utf8mb4. The option is accepted because so many URLs carry it.
        tls: dict[str, Any] = {name: value for name, value in address.options.items() if name != "charset"}
        tls |= {"ssl_verify_cert": True, "ssl_verify_identity": True} if "ssl_ca" in tls else {}
        try:
            connection = pymysql.connect(
                host=address.host,
                port=address.port,
                database=address.database,
                user=address.user or None,
                password=(address.password or "").encode(),
                program_name=CLIENT_NAME,
                conv=_CONVERSIONS,
                autocommit=True,
                connect_timeout=CONNECT_SECONDS,
                read_timeout=self.timeout_seconds + GRACE_SECONDS,
                **tls,
            )
            with ExitStack() as on_failure, connection.cursor() as cursor:
                on_failure.callback(connection.close)
                self._prepare(cursor)
                on_failure.pop_all()
        except (pymysql.Error, OSError) as error:
            raise DatabaseTimedOut if "timed out" in str(error) else ConnectionLost(error.args[-1]) from None
        return connection

    def _prepare(self, cursor: Any) -> None:
        # A proxy greets with a version of its own, so the server is asked.
        cursor.execute("SELECT VERSION()")
        (version,) = cursor.fetchone()
        self._is_mariadb = is_mariadb = "mariadb" in version.lower()
        require_version("MariaDB" if is_mariadb else "MySQL", version, self.address)
        deadline = (
            f"max_statement_time = {self.timeout_ms / 1000}"
            if is_mariadb
            else f"max_execution_time = {self.timeout_ms}"
        )
        cursor.execute("SET SESSION TRANSACTION READ ONLY")
        # The server's own modes could change what quotes and backslashes mean, or let a loose GROUP BY pick any row.
        cursor.execute(
            "SET SESSION sql_mode = 'ONLY_FULL_GROUP_BY,NO_UNSIGNED_SUBTRACTION,NO_ZERO_IN_DATE,NO_ZERO_DATE', "
            f"{deadline}, div_precision_increment = 8, group_concat_max_len = 64000000"
        )
        try:
            cursor.execute("SET SESSION time_zone = %s", [self.time_zone])
        except pymysql.OperationalError as error:
            if error.args[0] != ER.UNKNOWN_TIME_ZONE:
                raise
            cursor.execute("SET SESSION time_zone = %s", [self._present_offset()])

    def _present_offset(self) -> str:
        """Today's UTC offset, for a server whose time zone tables were never loaded, as is usual."""
        now = datetime.now(ZoneInfo(self.time_zone))
        months = (
            datetime(year, month, 1, tzinfo=now.tzinfo) for year in range(2000, now.year + 2) for month in range(1, 13)
        )
        self.is_zone_unknown = len({moment.utcoffset() for moment in months}) > 1
        return f"{now:%z}"[:3] + ":" + f"{now:%z}"[3:5]

    def read(self, connection: Connection, sql: str, max_rows: int) -> QueryResult:
        started = time.monotonic()
        try:
            cursor = connection.cursor(SSCursor)
            cursor.execute(f"SET SESSION sql_select_limit = {max_rows}")
            if self._is_mariadb:
                _check_grouping(cursor, sql)
            with on_cancel(lambda: self._kill_query(connection)):
                cursor.execute(sql)
                columns = [column[0] for column in cursor.description or []]
                rows = list(islice(cursor.fetchall_unbuffered(), max_rows + 1))
            if len(rows) > max_rows:
                # A LIMIT of the query's own overrides ours. Hanging up is the only way not to be sent the rest.
                _hang_up(connection, cursor)
            elif cursor.warning_count and any(code in _LIST_WAS_CUT for _, code, _ in connection.show_warnings()):
                raise QueryTooCostly("A list in the result, or behind a median, is longer than the server allows.")
        except pymysql.Error as error:
            raise self._failure(error, connection, time.monotonic() - started) from None
        return QueryResult(columns, rows[:max_rows])

    def is_reusable(self, connection: Connection) -> bool:
        return bool(connection.open)

    def _kill_query(self, connection: Connection) -> None:
        with self.connect() as other, other.cursor() as cursor:
            cursor.execute("KILL QUERY %s", [connection.thread_id()])

    def _failure(self, error: pymysql.Error, connection: Connection, seconds: float) -> Exception:
        code, message = error.args[0], str(error.args[-1])
        if not connection.open or code == ER.SERVER_SHUTDOWN:
            return DatabaseTimedOut() if seconds > self.timeout_seconds else ConnectionLost(message)
        if code in _TIMED_OUT or seconds >= self.timeout_seconds:
            return too_slow(self.timeout_seconds)
        return self._refusal(code, message)

    def _refusal(self, code: int, message: str) -> QueryRefused:
        if code == _READ_ONLY_TRANSACTION:
            return WriteRefused(message)
        # These two quote the statement, with the role's filters.
        if code == ER.PARSE_ERROR:
            near = re.search(r"near '(\S*)", message)
            return QueryRefused(f"The query has a syntax error{f' near {near[1]}' if near else ''}.")
        return QueryRefused(message.partition(" is out of range in ")[0] + " is out of range" * (code == _OUT_OF_RANGE))

    def default_schema_query(self) -> str:
        return "SELECT DATABASE()"

    def columns_query(self) -> str:
        return """
            SELECT table_schema, table_name, column_name, CAST(column_type AS CHAR), CAST(column_comment AS CHAR)
            FROM information_schema.columns WHERE table_schema = DATABASE() ORDER BY table_name, ordinal_position"""

    def table_comments_query(self) -> str:
        # A view's "comment" is the word VIEW.
        return """
            SELECT table_schema, table_name, table_comment FROM information_schema.tables
            WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'"""

    def keys_query(self) -> str | None:
        return """
            SELECT table_schema, table_name, constraint_name, column_name,
                referenced_table_schema, referenced_table_name, referenced_column_name
            FROM information_schema.key_column_usage
            WHERE table_schema = DATABASE() AND (constraint_name = 'PRIMARY' OR referenced_table_name IS NOT NULL)
            ORDER BY table_name, constraint_name, ordinal_position"""

    def column_of(self, native_type: str) -> StoredColumnType:
        # BIT(1), the flag of many Java programs, would come as bytes.
        if native_type.startswith("bit("):
            return StoredColumnType("BIGINT", needs_cast=True)
        if self.is_zone_unknown and native_type.startswith("timestamp"):
            return StoredColumnType("TIMESTAMP", needs_zone=True)
        # Both kinds come in the session's time zone.
        return super().column_of(re.sub(r"^timestamp", "datetime", native_type))


def _check_grouping(cursor: Any, sql: str) -> None:
    """Has MariaDB refuse a loose GROUP BY, which would put any row's name beside a total.

    It skips that check on a sub-select that it merges, and the guard makes one of every table. To run unmerged would
    copy whole tables, so the query is only prepared that way.
    """
    cursor.execute("SET SESSION optimizer_switch = 'derived_merge=off'")
    cursor.execute("PREPARE checked FROM %s", [sql])
    cursor.execute("SET SESSION optimizer_switch = 'derived_merge=on'")


def _hang_up(connection: Connection, cursor: Any) -> None:
    # Otherwise the client, on closing, reads all the remaining rows.
    cursor._result.unbuffered_active = False
    # Not close(): the pool calls that, and a second call is an error.
    connection._force_close()
