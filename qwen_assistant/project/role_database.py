"""Opens a project's tables as one role sees them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from qwen_assistant.errors import QueryRefused
from qwen_assistant.files import PENDING
from qwen_assistant.project.clock import ProjectClock
from qwen_assistant.project.settings import ProjectSettings
from qwen_assistant.sql.catalog.entries import ApprovedQuery, Catalog
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine
from qwen_assistant.sql.engines.engine import DatabaseEngine, DatabaseSettings
from qwen_assistant.sql.engines.server import open_server
from qwen_assistant.sql.guard.access import Role
from qwen_assistant.store.feedback import ThumbRating

if TYPE_CHECKING:
    from qwen_assistant.sql.database import Database
    from qwen_assistant.sql.tables import DatabaseWithVocabulary


class RoleDatabaseHolder:
    """Holds one role's engine, guarded database and vocabulary. Not thread-safe: the project's lock covers it."""

    def __init__(self, settings: ProjectSettings, role: str, clock: ProjectClock) -> None:
        self._settings, self._role, self._clock = settings, role, clock
        self.database: Database | None = None
        self._engine: DatabaseEngine | None = None
        self._time_zone = settings.time_zone
        self._tables: DatabaseWithVocabulary | None = None

    @property
    def tables(self) -> "DatabaseWithVocabulary | None":
        from qwen_assistant.sql.tables import DatabaseWithVocabulary

        if self.database and self._tables is None:
            self._tables = DatabaseWithVocabulary(self.database, self._clock.now().date())
        return self._tables

    def open(self, folder: Path, password: str | None, catalog: Catalog, approvals: list[ThumbRating]) -> None:
        from qwen_assistant.sql.database import Database

        # A server's pool is kept where it can be, since a question under way may still be using it.
        if not self._database_settings.url or self._time_zone != self._settings.time_zone:
            self.close()
        self._time_zone = self._settings.time_zone
        self.database = self._tables = None
        self._engine = self._engine or self._new_engine(folder, password)
        try:
            self.database = Database(
                self._engine,
                self._with_approvals(catalog, approvals),
                self._settings.roles[self._role],
                self._database_settings.max_rows,
                self._clock.now,
                folder / "indexes" / f"values.{quote(self._role, safe='')}",
                self._database_settings.refresh_seconds,
                self._settings.country,
                _learn_left_out,
            )
        except BaseException:
            self.close()
            raise

    @contextmanager
    def temporary(self, folder: Path, password: str | None, catalog: Catalog, role: Role) -> Iterator["Database"]:
        """The same tables under another catalog or role, on an engine of their own."""
        from qwen_assistant.sql.database import Database

        with closing(self._new_engine(folder, password)) as engine:
            max_rows, country = self._database_settings.max_rows, self._settings.country
            yield Database(engine, catalog, role, max_rows, self._clock.now, country=country)

    def close(self) -> None:
        if opened := self.database or self._engine:
            opened.close()
        self.database = self._tables = self._engine = None

    @property
    def _database_settings(self) -> DatabaseSettings:
        """Read each time, since a project may get its first tables while it is open."""
        if self._settings.database is None:
            raise QueryRefused("This project has no database.")
        return self._settings.database

    def _new_engine(self, folder: Path, password: str | None) -> DatabaseEngine:
        settings, zone = self._database_settings, self._settings.time_zone
        if settings.url:
            return open_server(settings, zone, password)
        file = folder / str(settings.path)
        return DuckDBEngine(file, zone, settings.timeout_seconds, settings.memory_mb, folder / PENDING)

    def _with_approvals(self, catalog: Catalog, approvals: list[ThumbRating]) -> Catalog:
        """Approved queries come first, so that one can correct a verified query of the catalog."""
        sees_all_rows = not self._settings.roles[self._role].row_filters
        approved = [
            ApprovedQuery(
                questions=[thumb.approval.wording],
                sql=thumb.approval.sql,
                may_be_quoted=sees_all_rows or thumb.owner.role == self._role,
            )
            for thumb in approvals
            if thumb.approval
        ]
        return catalog.model_copy(update={"verified": [*approved, *catalog.verified]})


def _learn_left_out(database: "Database", table: str) -> None:
    # Imported late, since only a server's tables need the drafting code to answer a question.
    from qwen_assistant.ingest.drafting.totals.left_out import learn_left_out

    learn_left_out(database, table)
