"""What is remembered of each table's last import. It lies in the database, so the two change together."""

from typing import Any

import duckdb
from pydantic import Field, TypeAdapter

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import Schema
from qwen_assistant.ingest.description import literal

HISTORY_VERSION = 1
# Outside `main`, where no query can reach it.
HISTORY_SCHEMA = "qwen_assistant"
# The options that hold for the next export from the same program. Which rows are totals may not.
REMEMBERED = ("encoding", "header_row", "date_order", "decimal", "missing", "blanks", "layout")


class TableHistory(Schema):
    # The file's name and the sheet's, so that a sheet keeps its table's name.
    origin: str = ""
    options: dict[str, Any] = Field(default_factory=dict)
    # Those that the cells were written with.
    units: dict[str, str] = Field(default_factory=dict)


# By the table's name.
History = dict[str, TableHistory]
_AS_JSON = TypeAdapter(History)


def read_history(connection: duckdb.DuckDBPyConnection) -> History:
    try:
        version, content = connection.execute(f"FROM {HISTORY_SCHEMA}.imports").fetchall()[0]
    except duckdb.CatalogException:
        return {}
    if version != HISTORY_VERSION:
        raise ProjectError(f"The record of imports is of version {version}; this release reads {HISTORY_VERSION}.")
    return _AS_JSON.validate_json(content)


def write_history(connection: duckdb.DuckDBPyConnection, history: History) -> None:
    content = _AS_JSON.dump_json(history, exclude_defaults=True).decode()
    connection.execute(
        f"CREATE SCHEMA IF NOT EXISTS {HISTORY_SCHEMA}; CREATE OR REPLACE TABLE {HISTORY_SCHEMA}.imports AS "
        f"SELECT {HISTORY_VERSION} AS version, {literal(content)} AS content"
    )
