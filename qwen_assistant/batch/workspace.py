"""Where a batch's items are asked: a project's tables, or scratch databases in a temporary folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import duckdb

from qwen_assistant.batch import inserts
from qwen_assistant.batch.inputs import BatchItem, read_text
from qwen_assistant.batch.schema import add_descriptions, read_schema
from qwen_assistant.errors import QueryRefused, UsageError, one_line
from qwen_assistant.ingest.description import quoted
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import SETTINGS_FILE, SETTINGS_VERSION
from qwen_assistant.sql.catalog.entries import CATALOG_VERSION, Catalog
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import dialect_named
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine
from qwen_assistant.sql.engines.engine import DatabaseSettings
from qwen_assistant.sql.guard.access import Role
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_NO_FILES = {"enable_external_access": False, "autoinstall_known_extensions": False, "autoload_known_extensions": False}


@dataclass(frozen=True, kw_only=True)
class BatchOptions:
    """The command-line flags that choose a batch's project, model, schema, test rows and dialect."""

    project: str | None = None
    model: str | None = None
    today: str | None = None
    role: str | None = None
    schema: Path | None = None
    knowledge: Path | None = None
    inserts: Path | None = None
    dialect: str | None = None


@dataclass(frozen=True)
class BatchItemDatabase:
    """The tables that one item's candidate queries run on."""

    tables: DatabaseWithVocabulary
    # The statements whose rows it holds, and why any others were left out.
    test_rows: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class BatchWorkspace:
    """Opens a batch's project and scratch databases. Use it in a `with`, which deletes the scratch ones."""

    def __init__(self, sources: BatchOptions) -> None:
        self.sources = sources
        self.dialect = None if sources.dialect is None else dialect_named(sources.dialect)
        self.common_knowledge = read_text(sources.knowledge) if sources.knowledge else ""
        self.inserts = inserts.read_inserts(sources.inserts) if sources.inserts else {}
        schema = read_schema(sources.schema, self.dialect) if sources.schema else None
        # Whether there are real rows, and not only test rows.
        self.has_data = schema is None or sources.project is not None
        with ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="qwen-assistant-batch-", ignore_cleanup_errors=True)
            self._folder = Path(stack.enter_context(scratch))
            where = sources.project if self.has_data else self._blank_project()
            self.project = stack.enter_context(closing(Project(where, sources.model, sources.today, sources.role)))
            if self.has_data:
                self.tables = self._project_tables(schema)
            self._catalog = self.tables.database.catalog if schema is None or self.has_data else schema
            if self.inserts or not self.has_data:
                self._create_tables(self._folder / "empty.duckdb")
                self._empty = stack.enter_context(self._opened(self._folder / "empty.duckdb"))
            if not self.has_data:
                self.tables = DatabaseWithVocabulary(self._empty, self.project.today)
            self._stack = stack.pop_all()
        self.dialect = self._dialect_to_write(self.dialect)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def outline(self) -> object:
        """What every answer depends on, for fingerprints. The model is left out: a finished answer is kept."""
        database, project = self.tables.database, self.project
        data = (database.engine.state, project.settings.roles[project.role]) if self.has_data else None
        return (database.catalog.model_dump_json(), data, self.sources.today, self.dialect, self.common_knowledge)

    @contextmanager
    def bench(self, item: BatchItem) -> Iterator[BatchItemDatabase]:
        """A database of the item's own if it has test rows, so that no item sees another's."""
        scripts = self.inserts.get(str(item.sql_id))
        if not scripts:
            yield BatchItemDatabase(self.tables)
            return
        loaded, problems = [], []
        with tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True) as folder:
            path = Path(shutil.copy(self._folder / "empty.duckdb", folder))
            with duckdb.connect(path, config={**_NO_FILES}) as connection:
                for script in scripts:
                    try:
                        inserts.load(script, self.dialect, self._empty, connection)
                        loaded.append(script)
                    except QueryRefused as error:
                        problems.append(f"Test rows were left out ({one_line(script, limit=50)}): {error}")
            if not loaded:
                yield BatchItemDatabase(self.tables, problems=problems)
                return
            with self._opened(path) as database:
                yield BatchItemDatabase(DatabaseWithVocabulary(database, self.project.today), loaded, problems)

    def _dialect_to_write(self, asked: str | None) -> str | None:
        """The dialect that writers must use. None if it is the engine's own, so that nothing is translated."""
        own = self.tables.database.dialect
        if self.inserts and own != "duckdb":
            # Test rows are tried in DuckDB, but the SQL is for the project's server.
            return asked or own
        return None if asked == own else asked

    def _blank_project(self) -> Path:
        """Makes a project with no tables, which supplies only the models, the keys and the clock."""
        (self._folder / SETTINGS_FILE).write_text(f'version = {SETTINGS_VERSION}\nname = "Batch"\n')
        (self._folder / "catalog.yaml").write_text(f"version: {CATALOG_VERSION}\n")
        return self._folder

    def _project_tables(self, schema: Catalog | None) -> DatabaseWithVocabulary:
        if schema and self.project.database:
            add_descriptions(self.project.database.catalog, schema)
        if (tables := self.project.tables) is None:
            raise UsageError("The project has no database. Name one that has, or give --schema without --project.")
        return tables

    def _create_tables(self, path: Path) -> None:
        with duckdb.connect(path, config={**_NO_FILES}) as connection:
            connection.begin()
            for name, table in self._catalog.tables.items():
                columns = ", ".join(f"{quoted(column)} {entry.type}" for column, entry in table.columns.items())
                try:
                    connection.execute(f"CREATE TABLE {quoted(name)} ({columns})")
                except (duckdb.Error, TypeError) as error:
                    raise UsageError(f"The table {one_line(name)} cannot be made: {one_line(error)}") from None
            connection.commit()

    def _opened(self, path: Path) -> closing[Database]:
        settings = self.project.settings
        limits = settings.database or DatabaseSettings.model_construct(path=path.name)
        engine = DuckDBEngine(path, settings.time_zone, limits.timeout_seconds, limits.memory_mb)
        try:
            now, country = self.project.clock.now, settings.country
            return closing(Database(engine, self._catalog, Role(), limits.max_rows, now, country=country))
        except BaseException:
            engine.close()
            raise
