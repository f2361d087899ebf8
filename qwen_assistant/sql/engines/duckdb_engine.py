"""Reads a DuckDB file through worker processes.

DuckDB's own time and memory limits can be overrun by a single expression; a process can always be killed.
"""

import pickle
import re
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue
from typing import Any

import psutil

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import ProjectError, QueryRefused, QueryTooCostly, one_line
from qwen_assistant.files import stamp_of
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.processes import ChildProcess
from qwen_assistant.request_scope import on_cancel, stop_if_cancelled
from qwen_assistant.sql.engines.engine import MAX_CONCURRENT_QUERIES, StoredColumnType, StoredTables, too_slow

_WATCH_EVERY_SECONDS = 0.05
_START_SECONDS = 30
# Most queries end sooner than another worker could start.
_WAIT_FOR_IDLE_SECONDS = 0.1


def file_state(path: Path) -> tuple[int, ...]:
    """Changes whenever the database is written to or replaced."""
    return stamp_of(path) + stamp_of(f"{path}.wal")


class DuckDBEngine:
    dialect = "duckdb"
    default_schema = "main"
    is_live = False
    is_zone_unknown = False

    def __init__(
        self, path: Path, time_zone: str, timeout_seconds: float, memory_mb: int, pending: Path | None = None
    ) -> None:
        """While `pending` exists the file is about to be replaced, and idle workers let go of it."""
        self._path = path
        self._pending = pending and str(pending)
        self.time_zone = time_zone
        self._timeout_seconds = timeout_seconds
        self._memory_mb = memory_mb
        self._slots = threading.BoundedSemaphore(MAX_CONCURRENT_QUERIES)
        self._idle: LifoQueue[ChildProcess] = LifoQueue()
        self._has_started_one = False
        self._closed = False
        # Taken before any read. While it stays the same, so does the outcome of a query.
        self.state = (file_state(path), time_zone, timeout_seconds, memory_mb)

    def run(self, sql: str, max_rows: int) -> QueryResult:
        with self._slots:
            stop_if_cancelled()
            worker = self._take_worker()
            outcome, content = self._exchange(worker, sql, max_rows, self._timeout_seconds)
            self._idle.put(worker)
            if self._closed:
                self.close()
        if outcome == "rows":
            return QueryResult(*content)
        if outcome == "OutOfMemoryException":
            raise self._out_of_memory()
        if outcome in ("IOException", "FatalException", "SerializationException"):
            raise ProjectError(f"The database {self._path} cannot be read: {one_line(content)}")
        # The quoted statement holds the role's filters, and the suggestions name tables that it may not see.
        raise QueryRefused(one_line(re.split(r"\n\s*LINE \d+:|\nDid you mean", content)[0], limit=400))

    def columns(self) -> StoredTables:
        listing = self.run(
            "SELECT table_name, column_name, data_type FROM duckdb_columns() "
            "WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal "
            "ORDER BY table_name, column_index",
            max_rows=1_000_000,
        )
        tables: StoredTables = {}
        for table, column, data_type in listing.rows:
            tables.setdefault((self.default_schema, table), {})[column] = StoredColumnType(data_type)
        return tables

    def close(self) -> None:
        self._closed = True
        with suppress(Empty):
            while True:
                self._idle.get_nowait().close()

    def _take_worker(self) -> ChildProcess:
        with suppress(Empty):
            while not (worker := self._idle.get(timeout=_WAIT_FOR_IDLE_SECONDS * self._has_started_one)).alive:
                worker.close()
            return worker
        if not self._path.is_file():
            raise ProjectError(f"The database {self._path} is missing.")
        self._has_started_one = True
        worker = ChildProcess(Path(__file__).with_name("duckdb_worker.py"))
        outcome, content = self._exchange(worker, "SELECT 1", 1, _START_SECONDS)
        if outcome != "rows":
            worker.close()
            raise ProjectError(f"The database {self._path} cannot be opened: {one_line(content)}")
        return worker

    def _exchange(self, worker: ChildProcess, sql: str, max_rows: int, seconds: float) -> tuple[str, Any]:
        finished = threading.Event()
        overruns: list[QueryTooCostly] = []
        threading.Thread(target=self._watch, args=(worker, seconds, finished, overruns), daemon=True).start()
        try:
            with on_cancel(worker.process.kill):
                database = (str(self._path), self.time_zone, self._memory_mb)
                pickle.dump((database, self._pending, sql, max_rows), worker.input)
                worker.input.flush()
                outcome, content = pickle.load(worker.output)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.close()
            raise (overruns[0] if overruns else QueryRefused("The database engine stopped during the query.")) from None
        except BaseException:
            worker.close()
            raise
        finally:
            finished.set()
        return outcome, content

    def _watch(
        self, worker: ChildProcess, seconds: float, finished: threading.Event, overruns: list[QueryTooCostly]
    ) -> None:
        deadline = time.monotonic() + seconds
        with suppress(psutil.Error):
            while not finished.wait(_WATCH_EVERY_SECONDS):
                if time.monotonic() > deadline:
                    overruns.append(too_slow(seconds))
                # Twice DuckDB's own limit, so that its orderly refusal comes first where it can.
                elif psutil.Process(worker.process.pid).memory_info().rss > 2e6 * self._memory_mb:
                    overruns.append(self._out_of_memory())
                if overruns:
                    worker.process.kill()
                    return

    def _out_of_memory(self) -> QueryTooCostly:
        return localized_error(QueryTooCostly, "query_out_of_memory", plain="query_out_of_memory", size=self._memory_mb)
