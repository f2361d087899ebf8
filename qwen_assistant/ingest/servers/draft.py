"""The draft catalog of a server's tables. No row is kept."""

import logging
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import duckdb
import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.drafting.draft import CatalogDraft, draft_catalog
from qwen_assistant.ingest.drafting.profiler import RunQuery
from qwen_assistant.ingest.servers.listing import describe_tables
from qwen_assistant.ingest.servers.profiler import SAMPLE_ROWS, ServerTableProfiler, copy_sample
from qwen_assistant.sql.catalog.entries import Catalog, Table
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.engines.server import DatabaseServerEngine
from qwen_assistant.sql.guard.access import Role

log = logging.getLogger(__name__)

_PROGRESS_EVERY_TABLES = 25


def draft_server(engine: DatabaseServerEngine) -> tuple[CatalogDraft, list[str]]:
    """The draft, and notes on what was skipped."""
    notes: list[str] = []
    tables = describe_tables(engine, notes)
    locations = {t.name: None if place[0] == engine.default_schema else list(place) for place, t in tables.items()}
    bare = Catalog(tables={name: Table(location=location) for name, location in locations.items()})
    database = Database(engine, bare, Role(), SAMPLE_ROWS, lambda: datetime.now(ZoneInfo(engine.time_zone)))
    samples: dict[str, ServerTableProfiler] = {}

    def rows_of(table: TableDescription, run: RunQuery) -> ServerTableProfiler:
        return samples.setdefault(table.name, ServerTableProfiler(table, run, database))

    with duckdb.connect(config={"enable_external_access": False}) as connection:
        connection.execute("SET TimeZone = ?", [engine.time_zone])
        readable = _sampled(list(tables.values()), database, connection, notes)
        if not readable:
            cause = f" {notes[0]}" if notes else ""
            raise SourceError(f"{engine.driver.address} has no table that this account may read.{cause}")
        draft = draft_catalog(readable, lambda sql: connection.execute(sql).fetchall(), rows_of)
        counts = {name: rows.total or rows.count for name, rows in samples.items()}
    notes += [
        f"{name} took too long to count: it has more rows than shown." for name in counts if samples[name].total is None
    ]
    for name, table in draft.catalog.tables.items():
        table.location = locations[name]
        table.standing_filter = table.standing_filter and in_dialect(table.standing_filter, engine.dialect)
        for entry in table.columns.values():
            entry.ratio = entry.ratio and in_dialect(entry.ratio, engine.dialect)
    for metric in draft.catalog.metrics.values():
        metric.sql = in_dialect(metric.sql, engine.dialect)
    return replace(draft, row_counts=counts), notes


def _sampled(
    tables: list[TableDescription], database: Database, connection: duckdb.DuckDBPyConnection, notes: list[str]
) -> list[TableDescription]:
    readable = []
    for number, table in enumerate(tables, 1):
        try:
            copy_sample(table, database, connection)
            readable.append(table)
        except QueryRefused as error:
            notes.append(f"Skipped {table.name}: {one_line(error, limit=160)}")
        if number % _PROGRESS_EVERY_TABLES == 0:
            log.info("Looked at %d of %d tables.", number, len(tables))
    return readable


def in_dialect(condition: str, dialect: str) -> str:
    tree = sqlglot.condition(condition, dialect="duckdb")
    if dialect != "postgres" and (test := tree.find(exp.Is)) and isinstance(test.expression, exp.Boolean):
        # Trino and StarRocks have no IS NOT TRUE.
        return exp.Coalesce(this=test.this, expressions=[exp.false()]).not_().sql(dialect)
    return tree.sql(dialect)
