"""How fresh each table is: the days that it holds, and when and from where it was last imported."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.ingest.history import ImportHistory
from qwen_assistant.language.calendar import Days
from qwen_assistant.project.changing import stored_history
from qwen_assistant.project.project import Project


@dataclass
class TableStatus:
    name: str
    file: str
    imported_at: datetime | None
    # Without those that a standing filter hides. A server's are not counted.
    rows: int | None = None
    days: Days | None = None


def table_statuses(project: Project) -> list[TableStatus]:
    if (database := project.database) is None:
        return []
    history = ImportHistory() if project.is_sample else stored_history(project.settings, project.own_folder)
    statuses = []
    for name in database.catalog.tables:
        last = history.of(name)
        at = datetime.fromtimestamp(last.imported_at, project.clock.zone) if last.imported_at else None
        statuses.append(status := TableStatus(name, last.last_file or last.origin, at))
        with suppress(QueryRefused):
            status.days = database.extent(name)
            if not database.engine.is_live:
                status.rows = database.first_rows(exp.select("count(*)").from_(exp.table_(name, quoted=True)), 1).rows[
                    0
                ][0]
    return statuses
