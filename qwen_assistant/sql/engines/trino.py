"""Trino, through its own client. Statements go over HTTP, so a connection is only a session's settings."""

import logging
import re
import time
import warnings
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

import requests
from trino import constants, exceptions
from trino.auth import BasicAuthentication
from trino.client import ClientSession, TrinoQuery, TrinoRequest
from urllib3.exceptions import InsecureRequestWarning

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryRefused, QueryTooCostly, UsageError, WriteRefused, one_line
from qwen_assistant.request_scope import on_cancel
from qwen_assistant.sql.engines.driver import (
    CLIENT_NAME,
    CONNECT_SECONDS,
    GRACE_SECONDS,
    ConnectionLost,
    DatabaseDriver,
    DatabaseTimedOut,
)
from qwen_assistant.sql.engines.engine import too_slow

log = logging.getLogger(__name__)

_UNREACHABLE = (exceptions.TrinoConnectionError, exceptions.HttpError, requests.RequestException)
# A cluster that is starting, or has lost a worker.
_PASSING = ("SERVER_STARTING_UP", "SERVER_SHUTTING_DOWN", "NO_NODES_AVAILABLE", "REMOTE_HOST_GONE")


class Trino(DatabaseDriver):
    dialect = "trino"

    def connect(self) -> requests.Session:
        self.address.require_options("http_scheme", "verify")
        if self.address.password and self._scheme == "http":
            raise UsageError("Trino takes a password over HTTPS only. Leave out http_scheme=http.")
        session = requests.Session()
        if "verify" in self.address.options:
            # With each request, since REQUESTS_CA_BUNDLE would win over the session's own setting.
            session.request = partial(session.request, verify=self._verify)  # type: ignore[method-assign]
        return session

    @cached_property
    def _verify(self) -> bool | str:
        given = self.address.options["verify"]
        if given.lower() in ("true", "1"):
            return True
        if given.lower() in ("false", "0"):
            # urllib3 would repeat it in its own words, for this host.
            about_host = f".* to host '{re.escape(self.address.host)}'"
            warnings.filterwarnings("ignore", about_host, InsecureRequestWarning)
            _warn_of_unchecked(self.address.host)
            return False
        if not (authority := Path(given).expanduser()).exists():
            raise UsageError(f"Trino's verify takes true, false or a CA file, and there is no file {one_line(given)}.")
        return str(authority)

    def read(self, connection: requests.Session, sql: str, max_rows: int) -> QueryResult:
        started = time.monotonic()
        request = self._request(connection)
        try:
            _begin_read_only(request)
            try:
                return _first_rows(TrinoQuery(request, sql), max_rows)
            finally:
                # A transaction that is left open expires by itself.
                with suppress(exceptions.TrinoQueryError, *_UNREACHABLE):
                    list(TrinoQuery(request, "ROLLBACK").execute())
        except exceptions.TrinoQueryError as error:
            raise self._failure(error) from None
        except _UNREACHABLE as error:
            is_silent = time.monotonic() - started > min(CONNECT_SECONDS, self.timeout_seconds)
            raise DatabaseTimedOut if is_silent else ConnectionLost(_cause(error)) from None

    def _request(self, connection: requests.Session) -> TrinoRequest:
        address = self.address
        user = address.user or CLIENT_NAME
        catalog, schema = address.database.split("/")
        session = ClientSession(
            user,
            catalog=catalog,
            schema=schema,
            source=CLIENT_NAME,
            properties={"query_max_run_time": f"{self.timeout_ms}ms"},
            transaction_id="NONE",
            timezone=self.time_zone,
        )
        return TrinoRequest(
            f"[{address.host}]" if ":" in address.host else address.host,
            address.port,
            session,
            connection,
            self._scheme,
            BasicAuthentication(user, address.password) if address.password else None,
            max_attempts=2,
            request_timeout=(CONNECT_SECONDS, self.timeout_seconds + GRACE_SECONDS),
        )

    @property
    def _scheme(self) -> str:
        is_secure = self.address.password or self.address.port == 443
        return self.address.options.get("http_scheme", "https" if is_secure else "http")

    def _failure(self, error: exceptions.TrinoQueryError) -> Exception:
        # The place is in the guarded statement, which nobody sees.
        message = error.message.partition(": ")[2] if error.message.startswith("line ") else error.message
        if error.error_name == "EXCEEDED_TIME_LIMIT":
            return too_slow(self.timeout_seconds)
        if error.error_name == "READ_ONLY_VIOLATION":
            return WriteRefused(message)
        if error.error_name in _PASSING:
            return ConnectionLost(message)
        return QueryTooCostly(message) if error.error_type == "INSUFFICIENT_RESOURCES" else QueryRefused(message)

    def default_schema_query(self) -> str:
        return "SELECT lower(current_schema)"

    def columns_query(self) -> str:
        return """
            SELECT table_schema, table_name, column_name, data_type, comment FROM information_schema.columns
            WHERE table_schema = lower(current_schema) ORDER BY table_name, ordinal_position"""

    def table_comments_query(self) -> str:
        return """
            SELECT schema_name, table_name, comment FROM system.metadata.table_comments
            WHERE catalog_name = current_catalog AND schema_name = lower(current_schema)"""


@cache
def _warn_of_unchecked(host: str) -> None:
    log.warning("The certificate of %s is not checked (verify=false). Give verify a CA file to check it.", host)


def _begin_read_only(request: TrinoRequest) -> None:
    """The client's own transactions cannot be made read-only."""
    response = request.post("START TRANSACTION READ ONLY")
    while True:
        status = request.process(response)
        transaction = response.headers.get(constants.HEADER_STARTED_TRANSACTION)
        request.transaction_id = transaction or request.transaction_id
        if not status.next_uri:
            return
        response = request.get(status.next_uri)


def _first_rows(query: TrinoQuery, max_rows: int) -> QueryResult:
    try:
        with on_cancel(query.cancel):
            rows = list(islice(query.execute(), max_rows))
        columns = query.columns or []
    finally:
        if not query.finished:
            with suppress(*_UNREACHABLE):
                query.cancel()
    is_padded = [column["type"].startswith("char(") for column in columns]
    return QueryResult([column["name"] for column in columns], [_unpadded(row, is_padded) for row in rows])


def _unpadded(row: list[Any], is_padded: list[bool]) -> tuple[Any, ...]:
    return tuple(cell.rstrip(" ") if padded and cell else cell for cell, padded in zip(row, is_padded, strict=True))


def _cause(error: Exception) -> str:
    """The end of requests' long chain of wrapped errors."""
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate is not trusted. Add verify=FILE to the URL, with the file of its CA, or verify=false"
    return str(error).rpartition("] ")[2].strip("\"')")
