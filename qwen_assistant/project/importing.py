"""Adds files to a project's tables, or refreshes them. Other processes may keep the project open meanwhile."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Unpack

import duckdb
import tomlkit

from qwen_assistant.errors import ProjectError, UsageError, one_line
from qwen_assistant.files import exclusively, read_config, replacing_together
from qwen_assistant.ingest.catalog_edits import edited_text, outline
from qwen_assistant.ingest.catalog_update import CatalogUpdate, updated_catalog
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.options import Options, ReadOptions
from qwen_assistant.ingest.sources.copying import Source, find_sources
from qwen_assistant.ingest.sources.destination import open_destination
from qwen_assistant.project import samples
from qwen_assistant.project.creation import DATABASE_FILE, Location, as_locations, index_values, write_catalog
from qwen_assistant.project.settings import SETTINGS_FILE, Settings, load_settings
from qwen_assistant.sql.catalog import CATALOG_FILE, CATALOG_VERSION, Catalog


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


@dataclass(frozen=True)
class _Request:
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
    folder, reading = _own_project(project), ReadOptions(**options)
    sources = find_sources(as_locations(files), reading)
    if not sources:
        raise UsageError("Give a file to import.")
    try:
        with exclusively(folder, "Waiting for another import to end..."), replacing_together(folder) as staged:
            imported = _stage(_Request(sources, reading, append, allow_repeats), folder, staged)
    except (OSError, duckdb.Error) as error:
        raise ProjectError(f"The import into {one_line(folder)} failed: {one_line(error, limit=200)}") from None
    index_values(folder, sum(table.rows for table in imported.tables))
    return imported


def _own_project(project: Location) -> Path:
    if isinstance(project, str) and project in samples.sample_names():
        raise UsageError(f"{project} is a sample, and takes no imports. Name a project of your own with --project.")
    folder = Path(os.path.realpath(Path(project).expanduser()))
    if not os.path.isfile(folder / SETTINGS_FILE):  # noqa: PTH113 - False for a name that is too long
        raise UsageError(f"No project at {one_line(folder)}. Make one with init.")
    return folder


def _stage(request: _Request, folder: Path, staged: Path) -> Imported:
    """Writes under `staged` each file that changes."""
    settings = load_settings(folder, {})
    # A catalog that cannot be read stops the import before the wait, not after it.
    read_config(folder / CATALOG_FILE, Catalog, CATALOG_VERSION)
    database = _copy_database(settings, folder, staged)
    with open_destination(database, settings.time_zone, request.options, request.append) as destination:
        loaded = load(request.sources, destination, request.allow_repeats)
        # Read only now, since its owner may have edited it meanwhile.
        text = (folder / CATALOG_FILE).read_bytes()
        catalog = read_config(folder / CATALOG_FILE, Catalog, CATALOG_VERSION)
        update = updated_catalog(catalog, loaded, settings.roles, destination, request.allow_repeats)
        rows = {entry.table.name: destination.count_rows(entry.table.name) for entry in loaded}
    notes = destination.notes + _stage_catalog(text, catalog, update, folder, staged)
    if settings.database is None:
        _stage_database_setting(folder, staged)
    tables = [ImportedTable(e.table.name, e.action, e.rows_read, rows[e.table.name]) for e in loaded]
    added = {name: table.standing_filter for name, table in update.catalog.tables.items() if name not in catalog.tables}
    return Imported(tables, list(map(str, update.joins)), {name: sql for name, sql in added.items() if sql}, notes)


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
    current, draft = folder / CATALOG_FILE, staged / CATALOG_FILE
    if current.read_bytes() != text:
        raise ProjectError(f"{current} was edited during the import. Nothing was changed; import again.")
    if update.catalog == before:
        return []
    write_catalog(edited_text(text.decode("utf-8-sig"), before, update.catalog), draft)
    shutil.copymode(current, draft)
    if outline(read_config(draft, Catalog, CATALOG_VERSION)) != outline(update.catalog):
        raise ProjectError(f"{current} cannot be edited safely. Write out the entries that its YAML anchors share.")
    if not update.has_removals:
        return []
    kept = next(name for n in count(1) if not (folder / (name := f"{CATALOG_FILE}.{n}.bak")).exists())
    shutil.copy(current, staged / kept)
    return [f"The catalog as it was is kept in {kept}."]


def _stage_database_setting(folder: Path, staged: Path) -> None:
    settings = tomlkit.parse((folder / SETTINGS_FILE).read_bytes().decode("utf-8-sig"))
    settings["database"] = {"path": DATABASE_FILE}
    (staged / SETTINGS_FILE).write_bytes(tomlkit.dumps(settings).encode())
    shutil.copymode(folder / SETTINGS_FILE, staged / SETTINGS_FILE)
