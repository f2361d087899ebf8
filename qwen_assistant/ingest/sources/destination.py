"""The DuckDB file that sources are copied into."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from qwen_assistant.ingest.description import SourceError, literal, quoted

_MEMORY_LIMIT = "2GB"


class Destination:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        # What was skipped or changed, for the user to read.
        self.notes: list[str] = []
        self._origins: dict[str, Path] = {}

    def claim(self, table: str, source: Path) -> None:
        if earlier := self._origins.get(table.lower()):
            raise SourceError(f"{earlier} and {source} both give a table named '{table}'. Rename one of them.")
        self._origins[table.lower()] = source

    def create(self, table: str, query: str) -> dict[str, str]:
        """Makes a table of the query's rows, and gives its columns' types."""
        self.connection.execute(f"CREATE TABLE {quoted(table)} AS {query}")
        columns = self.connection.execute(f"FROM {quoted(table)} LIMIT 0").description
        return {column[0]: str(column[1]) for column in columns}


@contextmanager
def new_destination(path: Path, time_zone: str) -> Iterator[Destination]:
    config: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        "memory_limit": _MEMORY_LIMIT,
        "temp_directory": f"{path}.tmp",
    }
    with duckdb.connect(config=config) as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.execute("SET TimeZone = ?", [time_zone])
        # Under an alias that leaves each source its own name.
        connection.execute(f"ATTACH {literal(str(path))} AS project_being_built; USE project_being_built")
        try:
            yield Destination(connection)
            connection.execute("CHECKPOINT project_being_built")
        except (RuntimeError, duckdb.InterruptException) as error:
            if "interrupt" in str(error).lower():  # DuckDB's report of Ctrl-C
                raise KeyboardInterrupt from None
            raise


def file_literal(path: Path) -> str:
    """DuckDB's readers would take brackets and stars in a path for a pattern."""
    return literal(glob.escape(str(path.absolute())))
