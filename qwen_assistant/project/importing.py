"""Adds files to a project's tables, or brings those up to date. Other processes may keep the project open meanwhile."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import duckdb

from qwen_assistant.errors import ProjectError, UsageError
from qwen_assistant.files import replacing_together
from qwen_assistant.ingest.catalog_update import CatalogUpdate, updated_catalog
from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.loading import Action, LoadedTable, load
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.ingest.options import ReadOptionKeywords, ReadOptions
from qwen_assistant.ingest.refusals import ImportRefused
from qwen_assistant.ingest.sources.copying import SourceFile, find_sources
from qwen_assistant.ingest.sources.destination import ImportDatabase, open_destination
from qwen_assistant.ingest.updating.overlap import RowChangeCounts
from qwen_assistant.project.catalog_staging import stage_backup, stage_edit
from qwen_assistant.project.changing import (
    changing,
    copy_database,
    own_database,
    reading_database,
    uses_in,
)
from qwen_assistant.project.creation import DATABASE_FILE, Location, as_locations, index_values
from qwen_assistant.project.settings import load_settings, stage_settings
from qwen_assistant.project.undo_log import TableChange, UndoLog
from qwen_assistant.sql.catalog.aggregation_rules import AggregationRule, rules_in
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, Catalog, read_catalog_file

ImportStep = Literal["read", "describe", "index"]

# A new table with this share of another's columns may be meant for that one.
_ALIKE_COLUMNS = 0.6


@dataclass(frozen=True)
class ImportedTable:
    name: str
    action: Action
    rows_read: int
    rows: int
    files: list[str]
    columns: list[str]
    counts: RowChangeCounts
    # The columns that an update matched rows by.
    key: list[str]
    # What a replacement has lost; or why a followed file's rows were left out.
    refusal: ImportRefused | None
    lost_columns: list[str]
    new_columns: list[str]
    # Of a new table: others with much the same columns.
    alike: list[str]

    def to_dict(self) -> dict[str, Any]:
        update = asdict(self.counts) | {"key": self.key} if self.action == "updated" else {}
        return {"name": self.name, "action": self.action, "rows_read": self.rows_read, "rows": self.rows} | update


@dataclass(frozen=True)
class ImportResult:
    tables: list[ImportedTable] = field(default_factory=list)
    inferred_joins: list[str] = field(default_factory=list)
    # Those of the tables that were added.
    standing_filters: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # What was newly found of how measures add up.
    totals: list[AggregationRule] = field(default_factory=list)

    def __add__(self, later: "ImportResult") -> "ImportResult":
        return ImportResult(
            self.tables + later.tables,
            self.inferred_joins + later.inferred_joins,
            self.standing_filters | later.standing_filters,
            self.notes + later.notes,
            self.totals + later.totals,
        )


@dataclass(frozen=True)
class TablePreview:
    # Each column's type.
    columns: dict[str, str]
    rows: list[tuple[str | None, ...]]


@dataclass(frozen=True)
class ImportRequest:
    sources: list[SourceFile]
    plan: ImportPlan
    # Whether the files stay where they are, as uploads do not.
    can_be_followed: bool = True


def sources_in(files: Sequence[Location] | Location, options: ReadOptionKeywords) -> list[SourceFile]:
    if sources := find_sources(as_locations(files), ReadOptions(**options)):
        return sources
    raise UsageError("Give a file to import.")


def import_into(
    folder: Path, request: ImportRequest, on_step: Callable[[ImportStep], object] = lambda _: None
) -> ImportResult:
    folder = folder.resolve()
    with changing(folder):
        imported = commit_import(folder, request, on_step)
    on_step("index")
    index_values(folder, sum(table.rows for table in imported.tables))
    return imported


def commit_import(
    folder: Path, request: ImportRequest, on_step: Callable[[ImportStep], object] = lambda _: None
) -> ImportResult:
    """Runs the import, and commits it with its undo step. Use within `changing`."""
    with replacing_together(folder) as staged:
        log = UndoLog(folder)
        imported = _stage(request, folder, staged, on_step)
        # A run of cron that finds nothing new must not push a real step out of the log.
        if changes := {t.name: _change(t) for t in imported.tables if request.plan.mode != "follow" or _differs(t)}:
            log.stage_tables("import", list(changes), own_database(load_settings(folder, {}), folder), staged, changes)
    log.clear_unused()
    return imported


def _change(table: ImportedTable) -> TableChange:
    counts = table.counts if table.action == "updated" else RowChangeCounts(added=table.rows_read)
    return TableChange(
        files=table.files,
        was_replaced=table.action == "replaced",
        added=counts.added,
        changed=counts.changed,
        removed=counts.removed,
    )


def _differs(table: ImportedTable) -> bool:
    return table.action == "added" or table.counts.differs or bool(table.new_columns)


def preview_import(folder: Path, request: ImportRequest, rows: int) -> tuple[ImportResult, dict[str, TablePreview]]:
    """The whole import, done on a copy: what it would do, and the first of the new rows in each table."""
    folder = folder.resolve()
    with changing(folder):
        return try_import(folder, request, rows)


def try_import(folder: Path, request: ImportRequest, rows: int) -> tuple[ImportResult, dict[str, TablePreview]]:
    """Runs the import on a scratch copy, and commits nothing. Use within `changing`."""
    with tempfile.TemporaryDirectory() as scratch:
        imported = _stage(request, folder, Path(scratch), lambda _: None)
        settings = load_settings(folder, {})
        with reading_database(Path(scratch) / own_database(settings, folder).relative_to(folder)) as connection:
            connection.execute("SET TimeZone = ?", [settings.time_zone])
            return imported, {table.name: _new_rows(connection, table, rows) for table in imported.tables}


def _new_rows(connection: duckdb.DuckDBPyConnection, table: ImportedTable, count: int) -> TablePreview:
    """The first `count` of the imported rows, which are at the table's end."""
    written = table.counts.added + table.counts.changed if table.action == "updated" else table.rows_read
    rows = connection.table(quoted(table.name)).limit(count, offset=max(0, table.rows - written))
    texts = rows.select("COLUMNS(*)::VARCHAR").fetchall()
    return TablePreview(dict(zip(rows.columns, map(str, rows.types), strict=True)), texts)


def _stage(request: ImportRequest, folder: Path, staged: Path, on_step: Callable[[ImportStep], object]) -> ImportResult:
    """Writes under `staged` each file that changes."""
    settings, plan = load_settings(folder, {}), request.plan
    catalog = read_catalog_file(folder / CATALOG_FILE)
    on_step("read")
    database = copy_database(settings, folder, staged)
    with open_destination(database, settings.time_zone, ReadOptions(), plan.keeps_rows) as destination:
        loaded = load(request.sources, destination, plan, catalog, folder if request.can_be_followed else None)
        on_step("describe")
        # Read again, since its owner may have edited it meanwhile.
        text, uses = (folder / CATALOG_FILE).read_bytes(), uses_in(folder)
        catalog = uses.catalog
        update = updated_catalog(uses, loaded, destination, plan.allow_repeats)
        if plan.mode == "refresh" and (loss := next((entry.refusal for entry in loaded if entry.refusal), None)):
            raise loss
        tables = [_outcome(entry, catalog, destination) for entry in loaded]
    notes = destination.notes + _stage_catalog(text, catalog, update, folder, staged)
    if settings.database is None:
        stage_settings(folder, staged, {"path": DATABASE_FILE}, "database")
    added = {name: table.standing_filter for name, table in update.catalog.tables.items() if name not in catalog.tables}
    filters = {name: sql for name, sql in added.items() if sql}
    return ImportResult(tables, list(map(str, update.joins)), filters, notes, rules_in(update.catalog, catalog))


def _outcome(entry: LoadedTable, catalog: Catalog, destination: ImportDatabase) -> ImportedTable:
    name, columns = entry.table.name, list(entry.table.types)
    earlier = list(entry.earlier.types) if entry.earlier else columns
    others = [other for other in catalog.tables if destination.stored_name(other)] if entry.action == "added" else []
    return ImportedTable(
        name,
        entry.action,
        entry.rows_read,
        destination.count_rows(name),
        entry.files,
        columns,
        entry.counts,
        entry.key,
        entry.refusal,
        lost_columns=[column for column in earlier if column not in columns],
        new_columns=[column for column in columns if column not in earlier],
        alike=[other for other in others if _are_alike(columns, list(destination.types_of(other)))],
    )


def _are_alike(first: list[str], second: list[str]) -> bool:
    shared = set(map(str.lower, first)) & set(map(str.lower, second))
    return len(shared) >= _ALIKE_COLUMNS * max(len(first), len(second))


def _stage_catalog(text: bytes, before: Catalog, update: CatalogUpdate, folder: Path, staged: Path) -> list[str]:
    current = folder / CATALOG_FILE
    if current.read_bytes() != text:
        raise ProjectError(f"{current} was edited during the import. Nothing was changed; import again.")
    if update.catalog == before:
        return []
    stage_edit(current, text, before, update.catalog, staged)
    return [f"The catalog as it was is kept in {stage_backup(current, staged)}."] if update.has_removals else []
