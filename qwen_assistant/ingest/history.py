"""The record of past imports. It is stored in the database itself, so that both change atomically."""

from typing import Any

import duckdb
from pydantic import Field

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import ConfigSchema
from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.options import DateOrder

HISTORY_VERSION = 2
# Outside `main`, where no query can reach it.
HISTORY_SCHEMA = "qwen_assistant"
# The options that hold for the next export from the same program. Which rows are totals may not.
REMEMBERED = ("encoding", "header_row", "date_order", "decimal", "missing", "blanks", "layout")


class Correction(ConfigSchema):
    """What one file changed in rows that the table had."""

    file: str
    # The columns that name those rows; none for their day.
    key: list[str] = Field(default_factory=list)
    # By that name, a digest of the rows' `columns` as they were. Empty if there are too many to keep.
    before: dict[str, str] = Field(default_factory=dict)
    columns: list[str] = Field(default_factory=list)
    # Rows were appended to those days. Only an update that replaces days can lose them.
    only_adds: bool = False


class TableHistory(ConfigSchema):
    # The file's name and the sheet's, so that a sheet keeps its table's name.
    origin: str = ""
    options: dict[str, Any] = Field(default_factory=dict)
    # Those that the cells were written with.
    units: dict[str, str] = Field(default_factory=dict)
    # The orders of day and month that the values of its files have proved.
    date_orders: list[DateOrder] = Field(default_factory=list)
    # As its owner named them for an earlier import.
    key: list[str] = Field(default_factory=list)
    matches: dict[str, str] = Field(default_factory=dict)
    last_file: str = ""
    # Marks of the contents that its rows came from, the oldest first.
    contents: list[str] = Field(default_factory=list)
    # The oldest first. Kept only while another file of the table is followed.
    corrections: list[Correction] = Field(default_factory=list)
    # Seconds since 1970. Version 1 kept none.
    imported_at: float | None = None


class FollowedFile(ConfigSchema):
    fingerprint: str
    tables: list[str] = Field(default_factory=list)
    # Its tables that have since been removed, or replaced from another file.
    dropped: list[str] = Field(default_factory=list)
    # By table, how many of its corrections the file is known not to undo.
    known_corrections: dict[str, int] = Field(default_factory=dict)


class FollowedSource(ConfigSchema):
    """A file or folder that `init` or `import` was given."""

    path: str
    # From the project, so that the two can be moved together.
    relative_path: str
    options: dict[str, Any] = Field(default_factory=dict)
    # By name.
    files: dict[str, FollowedFile] = Field(default_factory=dict)


class ImportHistory(ConfigSchema):
    tables: dict[str, TableHistory] = Field(default_factory=dict)
    sources: list[FollowedSource] = Field(default_factory=list)

    def of(self, table: str) -> TableHistory:
        return self.tables.get(table) or TableHistory()

    def files_of(self, table: str) -> list[FollowedFile]:
        return [file for source in self.sources for file in source.files.values() if table in file.tables]

    def stop_following(self, table: str) -> None:
        self.sources = [source for source in self.sources if source.options.get("table", "").lower() != table.lower()]
        for file in self.files_of(table):
            file.tables.remove(table)
            file.dropped.append(table)


def read_history(connection: duckdb.DuckDBPyConnection, schema: str = HISTORY_SCHEMA) -> ImportHistory:
    try:
        version, content = connection.execute(f"FROM {schema}.imports").fetchall()[0]
    except duckdb.CatalogException:
        return ImportHistory()
    if version not in (1, HISTORY_VERSION):
        raise ProjectError(f"The record of imports is of version {version}; this release reads {HISTORY_VERSION}.")
    return ImportHistory.model_validate_json(f'{{"tables": {content}}}' if version == 1 else content)


def write_history(connection: duckdb.DuckDBPyConnection, history: ImportHistory) -> None:
    content = history.model_dump_json(exclude_defaults=True)
    connection.execute(
        f"CREATE SCHEMA IF NOT EXISTS {HISTORY_SCHEMA}; CREATE OR REPLACE TABLE {HISTORY_SCHEMA}.imports AS "
        f"SELECT {HISTORY_VERSION} AS version, {literal(content)} AS content"
    )
