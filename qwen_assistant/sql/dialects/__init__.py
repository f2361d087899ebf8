"""SQL in a warehouse's dialect, tried on the engine at hand."""

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, UsageError, one_line
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.guard import parse

DIALECTS = (
    *("bigquery", "clickhouse", "databricks", "doris", "duckdb", "hive", "mysql", "oracle", "postgres", "presto"),
    *("redshift", "snowflake", "spark", "sqlite", "starrocks", "trino", "tsql"),
)
_OTHER_NAMES = {"postgresql": "postgres", "mariadb": "mysql", "sqlserver": "tsql"}
_UNTRANSLATABLE = (sqlglot.errors.SqlglotError, ValueError, LookupError, AttributeError, TypeError, RecursionError)


def dialect_named(name: str) -> str:
    dialect = _OTHER_NAMES.get(name.lower(), name.lower())
    if dialect not in DIALECTS:
        raise UsageError(f"Unknown dialect '{one_line(name, limit=40)}'. The dialects are: {', '.join(DIALECTS)}.")
    return dialect


def to_engine(sql: str, dialect: str, database: Database) -> exp.Query:
    """The query as the engine must be given it. It has still to pass the guard. Raises QueryRefused."""
    query = parse(sql, dialect)
    if dialect == database.dialect:
        return query
    try:
        return database.parse(query.sql(database.dialect, comments=False))
    except _UNTRANSLATABLE as error:
        raise QueryRefused(f"The query cannot be translated from {dialect}: {one_line(error, limit=120)}") from None


def from_engine(query: exp.Query, dialect: str) -> str:
    return query.sql(dialect, pretty=True, comments=False)
