"""The process that holds a DuckDB file. It runs one read at a time, until standard input closes."""

import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any

import duckdb

_BATCH = 10_000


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


def _read_requests(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    # Anything DuckDB prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    connection = None
    while True:
        database, sql, max_rows = requests.get()
        try:
            connection = connection or connect(*database)
            reply: tuple[str, Any] = ("rows", run(connection, sql, max_rows))
        except Exception as error:
            reply = (type(error).__name__, str(error))
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
