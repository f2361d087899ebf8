"""The DuckDB file that sources are copied into."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from qwen_assistant.files import readable_name
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.history import TableHistory, read_history
from qwen_assistant.ingest.options import DateOrder, ReadOptions

_MEMORY_LIMIT = "2GB"
# A table whose name is taken is copied under that name, this and a number.
_WAITING = "\t#"


class ImportDatabase:
    def __init__(
        self, connection: duckdb.DuckDBPyConnection, scratch: Path, options: ReadOptions, appends: bool
    ) -> None:
        self.connection = connection
        # A path for a reader's own use.
        self.scratch = scratch
        self.options = options
        # What a table that would be named after the file being read is called.
        self.file_stem = ""
        self.appends = appends
        self.history = read_history(connection)
        # What was skipped or changed, for the user to read.
        self.notes: list[str] = []
        # For TableHistory.origin, by table.
        self.origins: dict[str, str] = {}
        self._stored = {name.lower(): name for name in tables_in(connection)}
        self._waiting = 0
        self._first_claims: dict[str, tuple[str, Path]] = {}

    def claim(self, table: str, source: Path, suffix: str = "") -> str:
        """The name to copy a table under. `suffix` follows even a name that was asked for."""
        table = readable_name(self.options.table or table) + suffix
        claimed, rival = self._first_claims.get(table.lower(), (None, None))
        if rival and not (self.appends or self.options.table):
            raise SourceError(
                f"{rival} and {source} both give a table named '{table}'. "
                "Rename one of them, or make one table of both with --table."
            )
        taken = self.stored_name(table) or claimed
        self._first_claims.setdefault(table.lower(), (taken or table, source))
        return self.temporary_name(taken) if taken else table

    def temporary_name(self, likely: str = "") -> str:
        """For a table whose name is taken, or depends on what else its file holds."""
        self._waiting += 1
        return f"{likely}{_WAITING}{self._waiting}"

    def rename(self, table: TableDescription, name: str) -> None:
        self.run(f"ALTER TABLE {quoted(table.name)} RENAME TO {quoted(name)}")
        table.name = name

    def copy_of(self, table: TableDescription, first_columns: dict[str, str], where: str = "true") -> TableDescription:
        """Under a temporary name. `first_columns` gives the SQL of columns to put before its own."""
        copy = replace(deepcopy(table), name=self.temporary_name())
        added = "".join(f"{sql} AS {quoted(name)}, " for name, sql in first_columns.items())
        copy.types = self.create(copy.name, f"SELECT {added}* FROM {quoted(table.name)} WHERE {where}")
        return copy

    def is_claimed(self, table: str) -> bool:
        return table.lower() in self._first_claims

    def stored_name(self, table: str) -> str | None:
        """The table's stored spelling, if it existed before this import."""
        return self._stored.get(table.lower())

    def options_for(self, table: str) -> ReadOptions:
        """The options given now, with the table's remembered options filling the gaps."""
        remembered = self._history_of(table).options
        return replace(self.options, **{k: v for k, v in remembered.items() if getattr(self.options, k) is None})

    def date_order_of(self, table: str) -> DateOrder | None:
        """For rows that are added to it: the order of day and month, if its files have proved one and no other."""
        orders = self._history_of(table).date_orders
        return orders[0] if self.appends and len(orders) == 1 else None

    def _history_of(self, table: str) -> TableHistory:
        name = readable_name(self.options.table) if self.options.table else final_name(table)
        return self.history.of(self.stored_name(name) or name)

    def create(self, table: str, query: str) -> dict[str, str]:
        """Makes a table of the query's rows, and gives its columns' types."""
        self.connection.execute(f"CREATE TABLE {quoted(table)} AS {query}")
        return self.types_of(table)

    def run(self, query: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(query).fetchall()

    def types_of(self, table: str) -> dict[str, str]:
        columns = self.connection.execute(f"FROM {quoted(table)} LIMIT 0").description
        return {column[0]: str(column[1]) for column in columns}

    def types_appended_to(self, table: str) -> dict[str, str]:
        """By lower-case name. Empty unless the rows are for a table that was there before."""
        stored = self.stored_name(final_name(table)) if self.appends else None
        if not stored:
            return {}
        types = self.types_of(stored)
        renamed = {own: types[theirs] for own, theirs in self.history.of(stored).matches.items() if theirs in types}
        return {column.lower(): kind for column, kind in (renamed | types).items()}

    def count_rows(self, table: str) -> int:
        return int(self.run(f"SELECT count(*) FROM {quoted(table)}")[0][0])

    def holds(self, table: str, condition: str) -> bool:
        return bool(self.run(f"SELECT 1 FROM {quoted(table)} WHERE {condition} LIMIT 1"))

    def is_empty(self, table: str, column: str) -> bool:
        return not self.holds(table, f"{quoted(column)} IS NOT NULL")

    def retype(self, table: TableDescription, column: str, data_type: str) -> None:
        self.run(f"ALTER TABLE {quoted(table.name)} ALTER {quoted(column)} TYPE {data_type}")
        table.types[column] = data_type

    def spell_as(self, table: TableDescription, model: TableDescription) -> None:
        """Renames the columns that differ from the model's only in case, or in what is between their words."""
        for plain in (str.lower, _without_separators):
            own, theirs = ([plain(column) for column in one.types] for one in (table, model))
            spellings = {plain(c): c for c in model.types if own.count(plain(c)) == theirs.count(plain(c)) == 1}
            self.rename_columns(table, {column: spellings.get(plain(column), column) for column in table.types})

    def rename_columns(self, table: TableDescription, names: dict[str, str]) -> None:
        for old, new in names.items():
            if old != new:
                self.run(f"ALTER TABLE {quoted(table.name)} RENAME {quoted(old)} TO {quoted(new)}")
        table.types, table.units, table.misfits, table.column_comments = (
            {names.get(column, column): value for column, value in facts.items()}
            for facts in (table.types, table.units, table.misfits, table.column_comments)
        )


def _without_separators(column: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", column.lower())


def tables_in(connection: duckdb.DuckDBPyConnection, database: str | None = None) -> list[str]:
    wanted = literal(database) if database else "current_database()"
    listing = f"SELECT table_name FROM duckdb_tables() WHERE database_name = {wanted} AND schema_name = 'main'"
    return [name for (name,) in connection.execute(listing).fetchall()]


def final_name(table: str) -> str:
    return table.partition(_WAITING)[0]


@contextmanager
def writing(connection: duckdb.DuckDBPyConnection, time_zone: str) -> Iterator[duckdb.DuckDBPyConnection]:
    """Readies a connection for long statements, and closes it."""
    try:
        with connection:
            # Refused in Jupyter without ipywidgets, where there is no bar anyway.
            with suppress(duckdb.InvalidInputException):
                connection.execute("SET enable_progress_bar = false")
            connection.execute(f"SET TimeZone = {literal(time_zone)}")
            yield connection
    except (RuntimeError, duckdb.InterruptException) as error:
        if "interrupt" in str(error).lower():  # DuckDB's report of Ctrl-C
            raise KeyboardInterrupt from None
        raise


@contextmanager
def open_destination(
    path: Path, time_zone: str, options: ReadOptions, appends: bool = False
) -> Iterator[ImportDatabase]:
    config: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        "memory_limit": _MEMORY_LIMIT,
        "temp_directory": f"{path}.tmp",
        # After scattered corrections DuckDB would write the whole table anew. This reclaims a little each time.
        "max_vacuum_tasks": 1,
    }
    with writing(duckdb.connect(config=config), time_zone) as connection:
        # Under an alias that leaves each source its own name.
        connection.execute(f"ATTACH {literal(str(path))} AS project_being_built; USE project_being_built")
        yield ImportDatabase(connection, Path(f"{path}.text"), options, appends)
        connection.execute("CHECKPOINT project_being_built")


def file_literal(path: Path) -> str:
    """DuckDB's readers would take brackets and stars in a path for a pattern."""
    return literal(glob.escape(str(path.absolute())))
