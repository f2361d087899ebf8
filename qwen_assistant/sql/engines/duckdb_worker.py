"""The process that holds a DuckDB file. It runs one read at a time, until standard input closes."""

import os
import pickle
import sys
import threading
from queue import Empty, SimpleQueue
from typing import IO, Any

import duckdb

_BATCH = 10_000
_LOOK_EVERY_SECONDS = 0.25


def connect(path: str, time_zone: str, memory_mb: int) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        path,
        read_only=True,
        config={
            "enable_external_access": False,
            "python_enable_replacements": False,
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": "",
            "memory_limit": f"{memory_mb}MB",
        },
    )
    connection.execute("SET GLOBAL TimeZone = ?", [time_zone])
    # Without this, read_blob could still read the database file itself.
    connection.execute("SET GLOBAL disabled_filesystems = 'LocalFileSystem'")
    connection.execute("SET GLOBAL lock_configuration = true")
    return connection


def run(connection: duckdb.DuckDBPyConnection, sql: str, max_rows: int) -> tuple[list[str], list[Any]]:
    # A fresh cursor, so that nothing one query sets up is there for the next.
    with connection.cursor() as cursor:
        statements = cursor.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise duckdb.PermissionException("Permission Error: only one SELECT may run.")
        cursor.execute(statements[0])
        rows: list[Any] = []
        while len(rows) < max_rows and (batch := cursor.fetchmany(min(_BATCH, max_rows - len(rows)))):
            rows += batch
        return [column[0] for column in cursor.description], rows


def _read_requests(source: IO[bytes], requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)


def main() -> None:
    # Anything DuckDB prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, importing numpy hangs while a thread waits on standard input.
    source = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(source, requests), daemon=True).start()
    connection: duckdb.DuckDBPyConnection | None = None
    pending = None
    while True:
        # Windows would not let an import replace the file while it is open.
        if connection and pending and os.path.exists(pending):  # noqa: PTH110
            connection.close()
            connection = None
        try:
            database, pending, sql, max_rows = requests.get(timeout=_LOOK_EVERY_SECONDS if connection else None)
        except Empty:
            continue
        try:
            connection = connection or connect(*database)
            reply: tuple[str, Any] = ("rows", run(connection, sql, max_rows))
        except Exception as error:
            reply = (type(error).__name__, str(error))
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
