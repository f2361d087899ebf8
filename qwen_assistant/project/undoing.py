"""Takes back the last import or removal. What has been changed in other ways since then stays."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from zoneinfo import ZoneInfo

from qwen_assistant.errors import UsageError
from qwen_assistant.files import replacing_together
from qwen_assistant.ingest.catalog_removal import Lost, dependents_of, reverted, without
from qwen_assistant.ingest.dependents import TableDependent
from qwen_assistant.ingest.description import literal, quoted
from qwen_assistant.ingest.history import HISTORY_SCHEMA, ImportHistory, read_history, write_history
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.destination import open_destination, tables_in
from qwen_assistant.project.catalog_staging import stage_backup, stage_edit
from qwen_assistant.project.changing import (
    changing,
    copy_database,
    own_database,
    reading_database,
    require_no_role,
    uses_in,
)
from qwen_assistant.project.document_files import take_back_files
from qwen_assistant.project.settings import load_settings
from qwen_assistant.project.undo_log import UndoLog, UndoStep
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, read_catalog_file


@dataclass(frozen=True)
class UndoPlan:
    step: UndoStep
    # The project's, for the step's time.
    zone: ZoneInfo
    # Each table's rows now and afterwards. None where it is not there.
    rows: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    # The tables and columns that the step brought, and what has come to rely on them.
    lost: list[Lost] = field(default_factory=list)
    dependents: list[TableDependent] = field(default_factory=list)


def undo_steps(folder: Path) -> list[UndoStep]:
    """Latest first."""
    # Reading the settings completes a commit that was killed.
    load_settings(folder, {})
    return UndoLog(folder).steps[::-1]


def plan_undo(folder: Path) -> UndoPlan:
    """Works out what undoing the last step would do. Changes nothing."""
    if not (steps := undo_steps(folder)):
        raise UsageError("There is no import or removal to take back.")
    step, settings = steps[0], load_settings(folder, {})
    zone = ZoneInfo(settings.time_zone)
    if not step.tables:
        return UndoPlan(step, zone)
    now = _shapes(own_database(settings, folder), step.tables)
    before = _shapes(step.file(folder, "duckdb"), step.tables) if step.has_database else {}
    lost: list[Lost] = [(name, None) for name in now if name not in before]
    lost += [(name, column) for name in now.keys() & before for column in now[name][1] if column not in before[name][1]]
    rows = {n: (now[n][0] if n in now else None, before[n][0] if n in before else None) for n in step.tables}
    return UndoPlan(step, zone, rows, lost, dependents_of(lost, uses_in(folder)))


def undo(folder: Path, planned: UndoPlan) -> list[str]:
    """Undoes the planned step. Returns notes on what it left alone, or kept a copy of."""
    with changing(folder):
        plan = plan_undo(folder)
        if plan.step != planned.step:
            raise UsageError("The project has been changed since you looked. Nothing was taken back.")
        require_no_role(plan.dependents, ", ".join(plan.step.tables))
        with replacing_together(folder) as staged:
            log = UndoLog(folder)
            log.stage_without_last(staged)
            if plan.step.tables:
                _stage_tables(plan.step, folder, staged)
                notes = _stage_catalog(plan, folder, staged)
            else:
                edited = take_back_files(folder, plan.step, staged)
                notes = [f"{name} has been edited since, so it stays as it is." for name in edited]
        log.clear_unused()
    return notes


def _shapes(database: Path, tables: list[str]) -> dict[str, tuple[int, list[str]]]:
    """The number of rows and the columns, of those tables that it has."""
    with reading_database(database) as connection:
        stored = {name: connection.table(quoted(name)) for name in tables_in(connection) if name in tables}
        return {name: (len(rows), rows.columns) for name, rows in stored.items()}


def _stage_tables(step: UndoStep, folder: Path, staged: Path) -> None:
    """Restores only the step's own tables, since another program may have written others."""
    settings = load_settings(folder, {})
    with open_destination(copy_database(settings, folder, staged), settings.time_zone, ReadOptions()) as database:
        for name in step.tables:
            database.run(f"DROP TABLE IF EXISTS {quoted(name)}")
        history = ImportHistory()
        if step.has_database:
            database.run(f"ATTACH {literal(str(step.file(folder, 'duckdb')))} AS earlier (TYPE duckdb, READ_ONLY)")
            history = read_history(database.connection, f"earlier.{HISTORY_SCHEMA}")
            for name in set(step.tables) & set(tables_in(database.connection, "earlier")):
                database.create(name, f"FROM {quoted('earlier', 'main', name)}")
        write_history(database.connection, history)


def _stage_catalog(plan: UndoPlan, folder: Path, staged: Path) -> list[str]:
    file, before, after = folder / CATALOG_FILE, *(plan.step.file(folder, f"{n}.yaml") for n in ("before", "after"))
    text, current = file.read_bytes(), read_catalog_file(file)
    if after.exists() and text == after.read_bytes():
        shutil.copy(before, staged / CATALOG_FILE)
        return []
    earlier = reverted(current, read_catalog_file(before), read_catalog_file(after)) if after.exists() else current
    if (earlier := without(earlier, plan.lost)) == current:
        return []
    stage_edit(file, text, current, earlier, staged)
    return [f"The catalog as it was is kept in {stage_backup(file, staged)}."] if plan.lost else []
