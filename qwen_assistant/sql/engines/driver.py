"""What differs between servers: how to connect, read, and list tables."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import DatabaseUnreachable
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.sql.engines.address import DatabaseUrl
from qwen_assistant.sql.engines.engine import StoredColumnType
from qwen_assistant.sql.engines.stored_types import portable_type

CONNECT_SECONDS = 10
# How long past its deadline a silent server is waited for.
GRACE_SECONDS = 5
CLIENT_NAME = "qwen-assistant"
# Earlier ones lack window functions, a cast to DOUBLE, or settings and system columns that the drivers use.
OLDEST_VERSIONS = {"PostgreSQL": "11", "MySQL": "8.0.19", "MariaDB": "10.5"}


class ConnectionLost(Exception):
    """The server could not be reached, would not let us in, or went away. Another try may work."""


class DatabaseTimedOut(ConnectionLost):
    """The server did not answer within the timeout, so the query is not retried."""


def require_version(product: str, reported: str, address: object) -> None:
    """`reported` is the server's own text, such as 10.11.6-MariaDB-log."""
    found, needed = re.match(r"[\d.]*", reported), OLDEST_VERSIONS[product]
    if found and found[0] and _numbers(found[0]) < _numbers(needed):
        raise localized_error(
            DatabaseUnreachable, "database_too_old", address=address, product=product, found=found[0], needed=needed
        )


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part]


class DatabaseDriver(ABC):
    """The base class for a kind of database server.

    Its methods raise ConnectionLost, or QueryRefused for a query that failed on a connection that is still usable.
    """

    dialect: ClassVar[str]
    is_zone_unknown = False

    def __init__(self, address: DatabaseUrl, time_zone: str, timeout_seconds: float) -> None:
        self.address = address
        self.time_zone = time_zone
        self.timeout_seconds = timeout_seconds
        # Never 0, which servers take for no limit.
        self.timeout_ms = max(1, round(timeout_seconds * 1000))

    @abstractmethod
    def connect(self) -> Any: ...

    @abstractmethod
    def read(self, connection: Any, sql: str, max_rows: int) -> QueryResult: ...

    @abstractmethod
    def default_schema_query(self) -> str: ...

    @abstractmethod
    def columns_query(self) -> str:
        """Schema, table, column, type and comment, in the tables' own order of columns."""

    @abstractmethod
    def table_comments_query(self) -> str:
        """Schema, table and comment."""

    def keys_query(self) -> str | None:
        """Schema, table, the key's name, a column, and that column's target as schema, table and column, or nulls."""
        return None

    def is_reusable(self, connection: Any) -> bool:
        return True

    def column_of(self, native_type: str) -> StoredColumnType:
        return StoredColumnType(portable_type(native_type, self.dialect))
