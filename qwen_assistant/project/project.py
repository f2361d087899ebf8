"""An open project. Each part is loaded when first needed, so a question pays only for what it uses."""

import copy
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote
from zoneinfo import ZoneInfo

from qwen_assistant.add_ons.server import Servers, Surroundings
from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused, UsageError, one_line
from qwen_assistant.files import PENDING, stamp_of
from qwen_assistant.project import samples
from qwen_assistant.project.live_services import LiveServices
from qwen_assistant.project.privacy import make_private, require_access
from qwen_assistant.project.service_variables import OWN_PROJECT, ServiceVariables
from qwen_assistant.project.settings import SETTINGS_FILE, Keys, follow_edits, read_variables
from qwen_assistant.project.storage import Storage
from qwen_assistant.sql.catalog.meanings import CATALOG_FILE, CATALOG_VERSION, ApprovedQuery, Catalog, read_catalog_file
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine, file_state
from qwen_assistant.sql.engines.engine import DatabaseSettings, Engine
from qwen_assistant.sql.engines.server import open_server
from qwen_assistant.sql.guard.access import Role

if TYPE_CHECKING:
    from qwen_assistant.knowledge.search import Library
    from qwen_assistant.models.roster import Roster
    from qwen_assistant.sql.database import Database
    from qwen_assistant.sql.tables import Tables
    from qwen_assistant.weather.report import WeatherDesk


class Project:
    def __init__(
        self,
        project: str | os.PathLike[str] | None = None,
        model: str | None = None,
        today: date | str | None = None,
        role: str | None = None,
        waits_for_model_choice: bool = False,
    ) -> None:
        """With `waits_for_model_choice`, the embedded model is not downloaded until someone has chosen it."""
        project = samples.DEFAULT_SAMPLE if project is None else project
        self._sample = project if isinstance(project, str) and project in samples.sample_names() else None
        self._source = samples.source_folder(self._sample) if self._sample else _project_folder(project)
        variables = read_variables(Path.cwd(), self._source)
        self._home = samples.home_folder(variables)
        saved_in = self._home / OWN_PROJECT if self._sample else self._source
        self.service_variables = ServiceVariables(self._source, saved_in, variables, model, waits_for_model_choice)
        configuration = self.service_variables.configuration()
        self.settings = configuration.settings
        self._services = LiveServices(self.service_variables, configuration)
        self._take_role(self.settings.local_role or self.settings.default_role if role is None else role)
        self.zone = ZoneInfo(self.settings.time_zone)
        self._fixed_today = _as_date(today)
        # Where what is said and changed is kept. A sample's own folder is never written to.
        self.own_folder = self._home / self._sample if self._sample else self._source
        make_private(self.own_folder, self.settings, self.is_sample)
        self._index_folder = self.own_folder if self._sample else self._source / "indexes"
        self._config_state: object = None
        self._read_edits()
        self._sample_builds: dict[date, Path] = {}
        self.storage = Storage(self.settings, self.own_folder, self.keys.store)
        surroundings = Surroundings(self._source, self._index_folder / "tools", variables, self._own_secrets)
        self.servers = Servers({**self.settings.mcp, **self.settings.add_ons}, surroundings)

    def _take_role(self, role: str) -> None:
        """Sets all that is one role's own."""
        if role not in self.settings.roles:
            raise UsageError(
                f"Unknown role '{one_line(role, limit=60)}'. The roles are: {', '.join(self.settings.roles)}."
            )
        self.role = role
        self._lock = threading.RLock()
        self._database: Database | None = None
        self._server: Engine | None = None
        self._database_state: object = None
        self._tables: Tables | None = None
        self._library: Library | None = None
        self._library_state: object = None

    def for_role(self, role: str) -> "Project":
        """Another role's view. It shares this one's models, store and servers, and closing either closes those."""
        other = copy.copy(self)
        other._take_role(role)
        return other

    def share_models(self, other: "Project") -> None:
        """Uses the models of `other` while both are set alike, so that the embedded one is not loaded twice."""
        self._services.lender = other._services

    @contextmanager
    def trying(self, catalog: Catalog, role: str) -> Iterator["Database | None"]:
        """The tables as `role` would see them under another catalog. Nothing in use is touched."""
        from qwen_assistant.sql.database import Database

        settings = self.settings.database
        if settings is None:
            yield None
            return
        with closing(self._new_engine(settings, self._data_folder())) as engine:
            rights, country = self.settings.roles[role], self.settings.country
            yield Database(engine, catalog, rights, settings.max_rows, self.now, country=country)

    @property
    def is_sample(self) -> bool:
        return self._sample is not None

    @property
    def catalog_file(self) -> Path:
        """A sample's own, until its owner has saved an edit."""
        edited = self.own_folder / CATALOG_FILE
        return edited if not self._sample or edited.exists() else self._source / CATALOG_FILE

    @property
    def keys(self) -> Keys:
        return self._services.keys

    @property
    def secrets(self) -> list[str]:
        return list(dict.fromkeys([*self._own_secrets, *self.servers.secrets]))

    @property
    def _own_secrets(self) -> list[str]:
        urls = (self.settings.store.url, self.settings.database and self.settings.database.url)
        passwords = (read_address(url).password for url in urls if url)
        return list(filter(None, (*astuple(self.keys), *passwords)))

    def path_of(self, name: str) -> Path:
        return self._source / name

    def now(self) -> datetime:
        now = datetime.now(self.zone)
        return datetime.combine(self._fixed_today, now.timetz()) if self._fixed_today else now

    @property
    def today(self) -> date:
        return self.now().date()

    def day_at(self, timestamp: float) -> date:
        """What "today" was then."""
        return self._fixed_today or datetime.fromtimestamp(timestamp, self.zone).date()

    @property
    def business_names(self) -> list[str]:
        return [self.settings.name, *self._catalog.business_names]

    @property
    def own_names(self) -> list[str]:
        """What people call the business and its place."""
        place = self.settings.weather.place
        return [*self.business_names, *(place.names if place else [])]

    @property
    def tables_version(self) -> tuple[object, ...]:
        """Changes with the day, the catalog, the approved queries and the database's file, but not a server's rows."""
        with self._lock:
            self._read_edits()
            file = self.settings.database and self.settings.database.path
            stored = file_state(self._data_folder() / file) if file else None
            return self.today, self._config_state, self.storage.approvals[0], stored

    @property
    def database(self) -> "Database | None":
        """Opened again when the day, the catalog or the file changes, or what is known of a server grows old."""
        with self._lock:
            state, settings = self.tables_version, self.settings.database
            if settings is None:
                return None
            if self._database is None or state != self._database_state or self._database.is_outdated:
                is_old = self._catalog.version < CATALOG_VERSION
                self._open_database(settings, self._data_folder())
                # Its upgrade has just changed the catalog's file.
                self._database_state = self.tables_version if is_old else state
            return self._database

    @property
    def tables(self) -> "Tables | None":
        from qwen_assistant.sql.tables import Tables

        with self._lock:
            if (database := self.database) and self._tables is None:
                self._tables = Tables(database, self.today)
            return self._tables

    def require_database(self) -> "Database":
        if (database := self.database) is None:
            raise QueryRefused("This project has no database.")
        return database

    @property
    def reachable_tables(self) -> "Tables | None":
        """For what can do without them, so that documents and weather still answer while a server is down."""
        try:
            return self.tables
        except DatabaseUnreachable:
            return None

    @property
    def library(self) -> "Library | None":
        from qwen_assistant.project.documents import open_library

        with self._lock:
            self._read_edits()
            # DashScope may be what embeds the passages.
            state = (self.keys.dashscope, self.settings.models.dashscope_host)
            if self._library is None or state != self._library_state:
                self._library_state = state
                self._library = open_library(self.settings, self.role, self._source, self._index_folder, self.keys)
            return self._library

    @property
    def weather(self) -> "WeatherDesk":
        return self._services.weather(self.zone)

    @property
    def roster(self) -> "Roster":
        return self._services.roster

    def follow_edits(self) -> None:
        """For whoever reads `settings` before anything else. Each part does this by itself."""
        with self._lock:
            self._read_edits()

    def close(self) -> None:
        with self._lock:
            self._close_database()
            self._services.close()
            self.storage.close()
        self.servers.close()

    def _read_edits(self) -> None:
        """The catalog may change while the project is open, and so may some of the settings."""
        self._services.follow_edits()
        catalog = self.catalog_file
        # Reading the catalog also completes a change that is pending.
        state = (stamp_of(catalog), *(stamp_of(f"{self._source}/{name}") for name in (SETTINGS_FILE, PENDING)))
        if state != self._config_state:
            self._catalog = read_catalog_file(catalog)
            if self._config_state:
                follow_edits(self.settings, self._source)
            if self.zone.key != self.settings.time_zone:
                self.zone = ZoneInfo(self.settings.time_zone)
                self._close_database()
            self._config_state = state

    def _new_engine(self, settings: DatabaseSettings, folder: Path) -> Engine:
        zone = self.settings.time_zone
        if settings.url:
            return open_server(settings, zone, self.keys.database)
        file = folder / str(settings.path)
        return DuckDBEngine(file, zone, settings.timeout_seconds, settings.memory_mb, folder / PENDING)

    def _open_database(self, settings: DatabaseSettings, folder: Path) -> None:
        from qwen_assistant.sql.database import Database

        if settings.url:
            # The pool outlives what is known of the tables, and a question under way may still be using that.
            self._server = engine = self._server or self._new_engine(settings, folder)
            self._database = self._tables = None
        else:
            self._close_database()
            engine = self._new_engine(settings, folder)
        role, index_folder = self.settings.roles[self.role], folder / "indexes" / f"values.{quote(self.role, safe='')}"
        try:
            if self._catalog.version < CATALOG_VERSION:
                from qwen_assistant.project.catalog_upgrade import upgraded_catalog

                whole = Database(engine, self._catalog, Role(), settings.max_rows, self.now)
                self._catalog = upgraded_catalog(self.catalog_file, self._catalog, whole)
            self._database = Database(
                engine,
                self._with_approvals(),
                role,
                settings.max_rows,
                self.now,
                index_folder,
                settings.refresh_seconds,
                self.settings.country,
            )
        except BaseException:
            engine.close()
            raise

    def _with_approvals(self) -> Catalog:
        """They come first, so that one can put right a query of the catalog's."""
        sees_all_rows = not self.settings.roles[self.role].row_filters
        approved = [
            ApprovedQuery(
                questions=[thumb.approval.wording],
                sql=thumb.approval.sql,
                may_be_quoted=sees_all_rows or thumb.owner.role == self.role,
            )
            for thumb in self.storage.approvals[1]
            if thumb.approval
        ]
        return self._catalog.model_copy(update={"verified": [*approved, *self._catalog.verified]})

    def _close_database(self) -> None:
        if opened := self._database or self._server:
            opened.close()
        self._database = self._tables = self._server = None

    def _data_folder(self) -> Path:
        if self._sample is None:
            return self._source
        # Finding the build means hashing the sample's files, which is too much for every question.
        today = self.today
        if (built := self._sample_builds.get(today)) and built.is_dir():
            return built
        try:
            built = samples.build_sample(self._sample, self.settings, today, self._home)
        except OSError as error:
            raise ProjectError(
                f"The sample cannot be built in {self._home} (QWEN_ASSISTANT_HOME): {one_line(error)}"
            ) from None
        self._sample_builds = {today: built}
        return built


def _project_folder(project: str | os.PathLike[str]) -> Path:
    folder = Path(project).expanduser().absolute()
    require_access(folder)
    if not os.path.isfile(folder / SETTINGS_FILE):  # noqa: PTH113 - False, not an error, for a name that is too long
        raise UsageError(
            f"No project at {one_line(folder)}: a project is a folder with {SETTINGS_FILE}, "
            f"or one of the samples ({', '.join(samples.sample_names())})."
        )
    return folder


def _as_date(today: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(today) if isinstance(today, str) else today
    except ValueError:
        raise UsageError(f"Today must be a date such as 2026-03-31, not '{one_line(today, limit=40)}'.") from None
    if day and not 1900 <= day.year <= 2999:
        raise UsageError(f"Today must lie between the years 1900 and 2999, not in {day.year}.")
    return day.date() if isinstance(day, datetime) else day
