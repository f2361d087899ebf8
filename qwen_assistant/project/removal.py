"""Takes a table or a document out of a project, and says beforehand what depends on it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.files import replacing_together
from qwen_assistant.ingest.catalog_removal import dependents_of, without
from qwen_assistant.ingest.dependents import TableDependent
from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.history import write_history
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.destination import open_destination, tables_in
from qwen_assistant.knowledge.visibility import DocumentVisibility
from qwen_assistant.project.catalog_staging import stage_edit
from qwen_assistant.project.changing import (
    changing,
    copy_database,
    own_database,
    reading_database,
    require_no_role,
    uses_in,
)
from qwen_assistant.project.document_files import document_files, is_uploaded, remove_file
from qwen_assistant.project.settings import ProjectSettings, load_settings
from qwen_assistant.project.undo_log import UndoLog
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, read_catalog_file

RemovalKind = Literal["table", "document"]


@dataclass(frozen=True)
class RemovalPlan:
    kind: RemovalKind
    name: str
    dependents: list[TableDependent]
    # Of a table.
    rows: int | None = None
    # Of a document in its owner's own folder, which is only left unread.
    keeps_file: bool = False


def plan_removal(folder: Path, name: str, kind: RemovalKind | None = None) -> RemovalPlan:
    """Finds what would be removed, and changes nothing. Without a `kind`, a table's name wins over a document's."""
    settings, wanted = load_settings(folder, {}), name.strip().casefold()
    tables = [] if kind == "document" else _table_names(settings, folder)
    if table := next((table for table in tables if table.casefold() == wanted), None):
        return _of_table(table, settings, folder)
    files = {} if kind == "table" else document_files(folder)
    spelt = [each for each in files if wanted in (part.casefold() for part in (each, Path(each).name, Path(each).stem))]
    if len(found := [name] if name in files else spelt) > 1:
        raise UsageError(f"'{one_line(name)}' fits several documents: {one_line(', '.join(found))}. Give one in full.")
    if found:
        return _of_document(found[0], files[found[0]], settings, folder)
    if table := next((table for table in tables if table.casefold() == Path(wanted).stem), None):
        return _of_table(table, settings, folder)
    known = one_line(", ".join([*tables, *files]), limit=200) or "nothing"
    raise UsageError(f"There is no table or document named '{one_line(name, limit=80)}'. The project has: {known}.")


def remove(folder: Path, removal: RemovalPlan) -> None:
    with changing(folder):
        # Another process may have removed it since.
        removal = plan_removal(folder, removal.name, removal.kind)
        if removal.kind == "document":
            remove_file(folder, removal.name, document_files(folder)[removal.name])
        else:
            require_no_role(removal.dependents, removal.name)
            _remove_table(removal.name, folder)


def _table_names(settings: ProjectSettings, folder: Path) -> list[str]:
    """The catalog's tables, and those that are still stored after being taken out of it by hand."""
    names = list(read_catalog_file(folder / CATALOG_FILE).tables)
    if settings.database and settings.database.path:
        with reading_database(folder / settings.database.path) as connection:
            names += tables_in(connection)
    return list(dict.fromkeys(names))


def _of_table(name: str, settings: ProjectSettings, folder: Path) -> RemovalPlan:
    with reading_database(own_database(settings, folder)) as connection:
        is_stored = name in tables_in(connection)
        rows = connection.execute(f"SELECT count(*) FROM {quoted(name)}").fetchall()[0][0] if is_stored else 0
    return RemovalPlan("table", name, dependents_of([(name, None)], uses_in(folder)), rows)


def _of_document(name: str, file: Path, settings: ProjectSettings, folder: Path) -> RemovalPlan:
    roles = [
        role
        for role, entry in settings.roles.items()
        if entry.documents and DocumentVisibility(entry.documents).allows(name)
    ]
    return RemovalPlan(
        "document", name, [TableDependent("role", role) for role in roles], keeps_file=not is_uploaded(folder, file)
    )


def _remove_table(name: str, folder: Path) -> None:
    with replacing_together(folder) as staged:
        log, settings = UndoLog(folder), load_settings(folder, {})
        with open_destination(copy_database(settings, folder, staged), settings.time_zone, ReadOptions()) as database:
            if database.stored_name(name):
                database.run(f"DROP TABLE {quoted(name)}")
            database.history.tables.pop(name, None)
            database.history.stop_following(name)
            write_history(database.connection, database.history)
        file = folder / CATALOG_FILE
        text, catalog = file.read_bytes(), read_catalog_file(file)
        stage_edit(file, text, catalog, without(catalog, [(name, None)]), staged)
        log.stage_tables("remove", [name], own_database(settings, folder), staged)
    log.clear_unused()
