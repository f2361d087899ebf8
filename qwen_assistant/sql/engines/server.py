"""Reads a database server through a pool of connections."""

import re
import time
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from importlib import import_module
from typing import Any

from qwen_assistant.answer import QueryResult, Row
from qwen_assistant.errors import (
    DatabaseUnreachable,
    ProjectError,
    QueryRefused,
    QueryTooCostly,
    WriteRefused,
    one_line,
)
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.sql.engines.address import PASSWORD_VARIABLE, DatabaseUrl, read_address
from qwen_assistant.sql.engines.driver import ConnectionLost, DatabaseDriver, DatabaseTimedOut
from qwen_assistant.sql.engines.engine import MAX_CONCURRENT_QUERIES, DatabaseSettings, StoredTables

# Each client library is imported only where it is needed.
_DRIVERS = {
    "postgresql": ("postgresql", "PostgreSQL"),
    "mysql": ("mysql", "MySQL"),
    "starrocks": ("starrocks", "StarRocks"),
    "trino": ("trino", "Trino"),
}
_BEGINS_AS_A_READ = re.compile(r"[\s(]*(?:select|with)\b", re.IGNORECASE)
# Firewalls drop connections that are idle for long, without telling either side.
_RECYCLE_SECONDS = 240
# One question asks several times. It should wait for a silent server only once.
_OUTAGE_SECONDS = 2
_MAX_LISTED = 1_000_000
# Reading the list of tables is not a question, and a short deadline for those should not fail it.
_LISTING_SECONDS = 60


class DatabaseServerEngine:
    is_live = True

    def __init__(self, address: DatabaseUrl, time_zone: str, timeout_seconds: float) -> None:
        module, name = _DRIVERS[address.kind]
        kind: type[DatabaseDriver] = getattr(import_module(f"{__package__}.{module}"), name)
        self._questions = _PooledQueryRunner(kind(address, time_zone, timeout_seconds))
        self._listings = _PooledQueryRunner(kind(address, time_zone, max(timeout_seconds, _LISTING_SECONDS)))
        self.driver = self._listings.driver
        self.dialect = kind.dialect
        self.time_zone = time_zone
        self.state = (str(address), time_zone, timeout_seconds)

    @property
    def is_zone_unknown(self) -> bool:
        return self.driver.is_zone_unknown

    def run(self, sql: str, max_rows: int) -> QueryResult:
        if not _BEGINS_AS_A_READ.match(sql):
            raise WriteRefused("Only a SELECT may run.")
        result = self._questions.read(sql, max_rows)
        return QueryResult(result.columns, _with_whole_numbers(result.rows))

    def listing(self, sql: str) -> list[Row]:
        """Runs one of the driver's metadata queries, under a longer timeout."""
        try:
            return self._listings.read(sql, _MAX_LISTED).rows
        except QueryRefused as error:
            raise ProjectError(f"The tables of {self.driver.address} cannot be listed: {error}") from None

    @cached_property
    def default_schema(self) -> str:
        return str(self.listing(self.driver.default_schema_query())[0][0])

    def columns(self) -> StoredTables:
        tables: StoredTables = {}
        for schema, table, column, native_type, _ in self.listing(self.driver.columns_query()):
            tables.setdefault((schema, table), {})[column] = self.driver.column_of(native_type)
        return tables

    def close(self) -> None:
        self._questions.close()
        self._listings.close()


def open_server(settings: DatabaseSettings, time_zone: str, password: str | None) -> DatabaseServerEngine:
    """An engine that connects at its first query. A password in the URL overrides `password`."""
    address = read_address(str(settings.url))
    return DatabaseServerEngine(
        replace(address, password=address.password or password), time_zone, settings.timeout_seconds
    )


class _PooledQueryRunner:
    def __init__(self, driver: DatabaseDriver) -> None:
        from sqlalchemy.pool import QueuePool

        self.driver = driver
        self._outage: tuple[float, DatabaseUnreachable] | None = None
        self._pool = QueuePool(
            driver.connect,
            pool_size=MAX_CONCURRENT_QUERIES,
            max_overflow=0,
            timeout=max(driver.timeout_seconds, _LISTING_SECONDS),
            recycle=_RECYCLE_SECONDS,
            reset_on_return=None,
            use_lifo=True,
        )

    def read(self, sql: str, max_rows: int) -> QueryResult:
        if self._outage and time.monotonic() < self._outage[0]:
            raise self._outage[1]
        started = time.monotonic()
        try:
            return self._read(sql, max_rows)
        except DatabaseUnreachable as error:
            if time.monotonic() - started > _OUTAGE_SECONDS:
                self._outage = (time.monotonic() + _OUTAGE_SECONDS, error)
            raise

    def _read(self, sql: str, max_rows: int) -> QueryResult:
        from sqlalchemy.exc import TimeoutError as PoolIsBusy

        address = self.driver.address
        # After a restart every pooled connection is dead. A read can safely be sent again.
        for _ in range(MAX_CONCURRENT_QUERIES + 1):
            may_be_stale = False
            try:
                with closing(self._pool.connect()) as pooled:
                    may_be_stale = pooled.info.get("was_used", False)
                    return self._read_on(pooled, sql, max_rows)
            except PoolIsBusy:
                raise localized_error(QueryTooCostly, "query_no_connection", plain="query_no_connection") from None
            except QueryRefused as error:
                raise type(error)(one_line(error, limit=400)) from None
            except DatabaseTimedOut:
                raise DatabaseUnreachable(f"The database {address} does not answer.") from None
            except ConnectionLost as error:
                cause = one_line(error, address.password, limit=200).rstrip(".")
                if not may_be_stale:
                    break
        advice = f" Check {PASSWORD_VARIABLE}." if re.search("password|401", cause) else ""
        raise DatabaseUnreachable(f"The database {address} cannot be reached: {cause}.{advice}")

    def _read_on(self, pooled: Any, sql: str, max_rows: int) -> QueryResult:
        connection, is_sound = pooled.dbapi_connection, False
        pooled.info["was_used"] = True
        try:
            result = self.driver.read(connection, sql, max_rows)
            is_sound = True
            return result
        except QueryRefused:
            is_sound = True
            raise
        finally:
            if not (is_sound and self.driver.is_reusable(connection)):
                pooled.invalidate()

    def close(self) -> None:
        self._pool.dispose()


def _with_whole_numbers(rows: list[Row]) -> list[Row]:
    """Turns whole decimals into ints. PostgreSQL and MySQL sum integers to a decimal, which JSON shows as text."""

    def plain(cell: object) -> object:
        return int(cell) if isinstance(cell, Decimal) and cell.as_tuple().exponent == 0 else cell

    return [tuple(map(plain, row)) for row in rows]
