"""Shared steps of every change to a project's data: take the lock, work on a copy, and commit all or nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from qwen_assistant.errors import ProjectError, UsageError, one_line
from qwen_assistant.files import FileInUse, exclusively
from qwen_assistant.ingest.dependents import DependentFinder, TableDependent
from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.history import HISTORY_SCHEMA, ImportHistory, read_history
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.project import samples
from qwen_assistant.project.creation import DATABASE_FILE, Location
from qwen_assistant.project.privacy import make_private, require_access
from qwen_assistant.project.settings import (
    SETTINGS_FILE,
    ProjectSecrets,
    ProjectSettings,
    load_settings,
    read_variables,
)
from qwen_assistant.project.store_manager import StoreManager
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, VerifiedQuery, read_catalog_file


def own_project(project: Location) -> Path:
    if isinstance(project, str) and project in samples.sample_names():
        raise UsageError(f"{project} is a sample, whose data is fixed. Name a project of your own with --project.")
    folder = Path(os.path.realpath(Path(project).expanduser()))
    require_access(folder)
    if not os.path.isfile(folder / SETTINGS_FILE):  # noqa: PTH113 - False for a name that is too long
        raise UsageError(f"No project at {one_line(folder)}. Make one with init.")
    return folder


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Holds the project's lock for a change, and turns file and DuckDB errors into ProjectError."""
    try:
        with exclusively(folder, "Waiting for another change to the project to end..."):
            make_private(folder, load_settings(folder, {}))
            yield
    except FileInUse as error:
        raise localized_error(ProjectError, "file_in_use", file=error.file) from None
    except (OSError, duckdb.Error) as error:
        raise ProjectError(f"{one_line(folder)} could not be changed: {one_line(error, limit=200)}") from None


def own_database(settings: ProjectSettings, folder: Path) -> Path:
    """The path of the project's DuckDB file, which may not exist yet. Raises if the project may not change it."""
    if settings.database is None:
        if os.path.lexists(folder / DATABASE_FILE):
            raise ProjectError(f"{folder / DATABASE_FILE} is in the way. Name it under [database], or move it.")
        return folder / DATABASE_FILE
    if settings.database.path is None:
        raise UsageError("This project's tables are on a server, which is only ever read. Change them there.")
    path = (folder / settings.database.path).resolve()
    if not path.is_relative_to(folder):
        raise UsageError(f"{path} lies outside the project, so it is not changed. Move it into {folder} first.")
    if not path.is_file():
        raise ProjectError(f"The database {path} is missing.")
    if Path(f"{path}.wal").exists():
        raise ProjectError(f"Another program is writing to {path}, or did not close it. Close it there first.")
    return path


def copy_database(settings: ProjectSettings, folder: Path, staged: Path) -> Path:
    """Copies the database under `staged` for writing, since open readers lock writers out of the original."""
    path = own_database(settings, folder)
    copy = staged / path.relative_to(folder)
    copy.parent.mkdir(parents=True, exist_ok=True)
    if settings.database:
        shutil.copy(path, copy)
    return copy


@contextmanager
def reading_database(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    # Attached, since DuckDB would hand a second `connect` the instance that it has for a file since replaced.
    try:
        with duckdb.connect() as connection:
            connection.execute(f"ATTACH {literal(str(path))} AS stored (TYPE duckdb, READ_ONLY); USE stored")
            yield connection
    except duckdb.Error as error:
        raise ProjectError(f"The database {path} cannot be read: {one_line(error, limit=200)}") from None


def stored_history(settings: ProjectSettings, folder: Path) -> ImportHistory:
    if settings.database is None or settings.database.path is None:
        return ImportHistory()
    with reading_database(folder / settings.database.path) as connection:
        return read_history(connection, f"stored.{HISTORY_SCHEMA}")


def uses_in(folder: Path) -> DependentFinder:
    variables = read_variables(Path.cwd(), folder)
    settings = load_settings(folder, variables)
    with closing(StoreManager(settings, folder, ProjectSecrets.read(variables).store)) as storage:
        approvals = [thumb.approval for thumb in storage.approvals[1] if thumb.approval]
    approved = [VerifiedQuery(questions=[approval.wording], sql=approval.sql) for approval in approvals]
    return DependentFinder(read_catalog_file(folder / CATALOG_FILE), settings.roles, approved)


def require_no_role(dependents: list[TableDependent], name: str) -> None:
    """Refuses if a role names the table.

    Code never edits a role's limits: without them, it would see all of a table that came back.
    """
    if roles := [dependent.name for dependent in dependents if dependent.kind == "role"]:
        raise ProjectError(
            f"The role {roles[0]} names {name} or its columns, so nothing was changed. "
            f"First take them out of [roles.{roles[0]}] in {SETTINGS_FILE}."
        )
