"""Adds files to a project's tables, or refreshes them. Other processes may keep the project open meanwhile."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Unpack

import duckdb

from qwen_assistant.errors import ProjectError, UsageError, one_line
from qwen_assistant.files import exclusively, replacing_together
from qwen_assistant.ingest.catalog_update import CatalogUpdate, updated_catalog
from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.options import Options, ReadOptions
from qwen_assistant.ingest.sources.copying import Source, find_sources
from qwen_assistant.ingest.sources.destination import open_destination
from qwen_assistant.project import samples
from qwen_assistant.project.catalog_staging import stage_backup, stage_edit
from qwen_assistant.project.creation import DATABASE_FILE, Location, as_locations, index_values
from qwen_assistant.project.settings import SETTINGS_FILE, Settings, load_settings, stage_settings
from qwen_assistant.sql.catalog.adding_up import Rule, rules_in
from qwen_assistant.sql.catalog.meanings import CATALOG_FILE, Catalog, read_catalog_file

Step = Literal["read", "describe", "index"]


@dataclass(frozen=True)
class ImportedTable:
    name: str
    # added, replaced or appended
    action: str
    rows_read: int
    rows: int


@dataclass(frozen=True)
class Imported:
    tables: list[ImportedTable]
    inferred_joins: list[str]
    # Those of the tables that were added.
    standing_filters: dict[str, str]
    notes: list[str]
    # What was newly found of how measures add up.
    totals: list[Rule]


@dataclass(frozen=True)
class Preview:
    # Each column's type.
    columns: dict[str, str]
    rows: list[tuple[str | None, ...]]


@dataclass(frozen=True)
class Request:
    sources: list[Source]
    options: ReadOptions
    append: bool
    allow_repeats: bool


def import_files(
    project: Location,
    files: Sequence[Location] | Location,
    *,
    append: bool = False,
    allow_repeats: bool = False,
    **options: Unpack[Options],
) -> Imported:
    """All of the files, or none. A table of the same name is replaced, unless `append` is set."""
    return import_into(_own_project(project), request_for(files, append, allow_repeats, options))


def request_for(files: Sequence[Location] | Location, append: bool, allow_repeats: bool, options: Options) -> Request:
    reading = ReadOptions(**options)
    sources = find_sources(as_locations(files), reading)
    if not sources:
        raise UsageError("Give a file to import.")
    return Request(sources, reading, append, allow_repeats)


def import_into(folder: Path, request: Request, on_step: Callable[[Step], object] = lambda _: None) -> Imported:
    folder = folder.resolve()
    with _importing(folder), replacing_together(folder) as staged:
        imported = _stage(request, folder, staged, on_step)
    on_step("index")
    index_values(folder, sum(table.rows for table in imported.tables))
    return imported


def preview_import(folder: Path, request: Request, rows: int) -> tuple[Imported, dict[str, Preview]]:
    """The whole import, done on a copy: what it would do, and the first of the new rows in each table."""
    folder = folder.resolve()
    with _importing(folder), tempfile.TemporaryDirectory() as scratch:
        imported = _stage(request, folder, Path(scratch), lambda _: None)
        settings = load_settings(folder, {})
        stored = (folder / str(settings.database.path if settings.database else DATABASE_FILE)).resolve()
        with duckdb.connect(Path(scratch) / stored.relative_to(folder), read_only=True) as connection:
            connection.execute("SET TimeZone = ?", [settings.time_zone])
            return imported, {table.name: _new_rows(connection, table, rows) for table in imported.tables}


def _new_rows(connection: duckdb.DuckDBPyConnection, table: ImportedTable, count: int) -> Preview:
    rows = connection.table(quoted(table.name)).limit(count, offset=table.rows - table.rows_read)
    texts = rows.select("COLUMNS(*)::VARCHAR").fetchall()
    return Preview(dict(zip(rows.columns, map(str, rows.types), strict=True)), texts)


@contextmanager
def _importing(folder: Path) -> Iterator[None]:
    try:
        with exclusively(folder, "Waiting for another import to end..."):
            yield
    except (OSError, duckdb.Error) as error:
        raise ProjectError(f"The import into {one_line(folder)} failed: {one_line(error, limit=200)}") from None


def _own_project(project: Location) -> Path:
    if isinstance(project, str) and project in samples.sample_names():
        raise UsageError(f"{project} is a sample, and takes no imports. Name a project of your own with --project.")
    folder = Path(os.path.realpath(Path(project).expanduser()))
    if not os.path.isfile(folder / SETTINGS_FILE):  # noqa: PTH113 - False for a name that is too long
        raise UsageError(f"No project at {one_line(folder)}. Make one with init.")
    return folder


def _stage(request: Request, folder: Path, staged: Path, on_step: Callable[[Step], object]) -> Imported:
    """Writes under `staged` each file that changes."""
    settings = load_settings(folder, {})
    # A catalog that cannot be read stops the import before the wait, not after it.
    read_catalog_file(folder / CATALOG_FILE)
    on_step("read")
    database = _copy_database(settings, folder, staged)
    with open_destination(database, settings.time_zone, request.options, request.append) as destination:
        loaded = load(request.sources, destination, request.allow_repeats)
        on_step("describe")
        # Read only now, since its owner may have edited it meanwhile.
        text = (folder / CATALOG_FILE).read_bytes()
        catalog = read_catalog_file(folder / CATALOG_FILE)
        update = updated_catalog(catalog, loaded, settings.roles, destination, request.allow_repeats)
        rows = {entry.table.name: destination.count_rows(entry.table.name) for entry in loaded}
    notes = destination.notes + _stage_catalog(text, catalog, update, folder, staged)
    if settings.database is None:
        stage_settings(folder, staged, {"path": DATABASE_FILE}, "database")
    tables = [ImportedTable(e.table.name, e.action, e.rows_read, rows[e.table.name]) for e in loaded]
    added = {name: table.standing_filter for name, table in update.catalog.tables.items() if name not in catalog.tables}
    filters = {name: sql for name, sql in added.items() if sql}
    return Imported(tables, list(map(str, update.joins)), filters, notes, rules_in(update.catalog, catalog))


def _copy_database(settings: Settings, folder: Path, staged: Path) -> Path:
    """Readers hold the file itself, and keep out any writer."""
    if settings.database is None:
        if os.path.lexists(folder / DATABASE_FILE):
            raise ProjectError(f"{folder / DATABASE_FILE} is in the way. Name it under [database], or move it.")
        return staged / DATABASE_FILE
    if settings.database.path is None:
        raise UsageError("This project's tables are on a server, which is only ever read. Load the files there.")
    path = (folder / settings.database.path).resolve()
    if not path.is_relative_to(folder):
        raise UsageError(f"{path} lies outside the project, so it is not changed. Move it into {folder} first.")
    if not path.is_file():
        raise ProjectError(f"The database {path} is missing.")
    if Path(f"{path}.wal").exists():
        raise ProjectError(f"Another program is writing to {path}, or did not close it. Close it there first.")
    copy = staged / path.relative_to(folder)
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, copy)
    return copy


def _stage_catalog(text: bytes, before: Catalog, update: CatalogUpdate, folder: Path, staged: Path) -> list[str]:
    current = folder / CATALOG_FILE
    if current.read_bytes() != text:
        raise ProjectError(f"{current} was edited during the import. Nothing was changed; import again.")
    if update.catalog == before:
        return []
    stage_edit(current, text, before, update.catalog, staged)
    return [f"The catalog as it was is kept in {stage_backup(current, staged)}."] if update.has_removals else []
