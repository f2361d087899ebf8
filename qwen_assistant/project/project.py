"""An open project. Each part is loaded when first needed, so a question pays only for what it uses."""

import copy
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from qwen_assistant.add_ons.server import McpProjectContext, McpServerRegistry
from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused, UsageError, one_line
from qwen_assistant.files import PENDING, stamp_of
from qwen_assistant.project import samples
from qwen_assistant.project.clock import ProjectClock
from qwen_assistant.project.privacy import make_private, require_access
from qwen_assistant.project.reloading_services import ReloadingServices
from qwen_assistant.project.role_database import RoleDatabaseHolder
from qwen_assistant.project.service_variables import OWN_PROJECT, ServiceEnvironment
from qwen_assistant.project.settings import SETTINGS_FILE, ProjectSecrets, follow_edits, read_variables
from qwen_assistant.project.store_manager import StoreManager
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, CATALOG_VERSION, Catalog, read_catalog_file
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.sql.engines.duckdb_engine import file_state
from qwen_assistant.sql.guard.access import Role

if TYPE_CHECKING:
    from qwen_assistant.knowledge.search import DocumentLibrary
    from qwen_assistant.models.models_by_job import ModelsByJob
    from qwen_assistant.sql.database import Database
    from qwen_assistant.sql.tables import DatabaseWithVocabulary
    from qwen_assistant.weather.report import WeatherReporter


class Project:
    """An open project in one role. It opens each part; a stage of a question gets it as one of `views.py`."""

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
        self.service_variables = ServiceEnvironment(self._source, saved_in, variables, model, waits_for_model_choice)
        configuration = self.service_variables.configuration()
        self.settings = configuration.settings
        self._services = ReloadingServices(self.service_variables, configuration)
        self.clock = ProjectClock(self.settings.time_zone, today)
        self._take_role(self.settings.local_role or self.settings.default_role if role is None else role)
        # Where what is said and changed is kept. A sample's own folder is never written to.
        self.own_folder = self._home / self._sample if self._sample else self._source
        make_private(self.own_folder, self.settings, self.is_sample)
        self._index_folder = self.own_folder if self._sample else self._source / "indexes"
        self._config_state: object = None
        self._read_edits()
        self._sample_builds: dict[date, Path] = {}
        self.storage = StoreManager(self.settings, self.own_folder, self.keys.store)
        surroundings = McpProjectContext(self._source, self._index_folder / "tools", variables, self._own_secrets)
        self.servers = McpServerRegistry({**self.settings.mcp, **self.settings.add_ons}, surroundings)

    def _take_role(self, role: str) -> None:
        """Sets all that is one role's own."""
        if role not in self.settings.roles:
            raise UsageError(
                f"Unknown role '{one_line(role, limit=60)}'. The roles are: {', '.join(self.settings.roles)}."
            )
        self.role = role
        self._lock = threading.RLock()
        self._role_database = RoleDatabaseHolder(self.settings, role, self.clock)
        self._opened_version: object = None
        self._library: DocumentLibrary | None = None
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
        if self.settings.database is None:
            yield None
            return
        rights = self.settings.roles[role]
        with self._role_database.temporary(self._data_folder(), self.keys.database, catalog, rights) as database:
            yield database

    @property
    def is_sample(self) -> bool:
        return self._sample is not None

    @property
    def catalog_file(self) -> Path:
        """A sample's own, until its owner has saved an edit."""
        edited = self.own_folder / CATALOG_FILE
        return edited if not self._sample or edited.exists() else self._source / CATALOG_FILE

    @property
    def keys(self) -> ProjectSecrets:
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

    @property
    def today(self) -> date:
        return self.clock.now().date()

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
        with self._lock:
            return self._opened_database().database

    @property
    def tables(self) -> "DatabaseWithVocabulary | None":
        with self._lock:
            return self._opened_database().tables

    def require_database(self) -> "Database":
        if (database := self.database) is None:
            raise QueryRefused("This project has no database.")
        return database

    @property
    def reachable_tables(self) -> "DatabaseWithVocabulary | None":
        """For what can do without them, so that documents and weather still answer while a server is down."""
        try:
            return self.tables
        except DatabaseUnreachable:
            return None

    @property
    def library(self) -> "DocumentLibrary | None":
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
    def weather(self) -> "WeatherReporter":
        return self._services.weather(self.clock.zone)

    @property
    def models_by_job(self) -> "ModelsByJob":
        return self._services.models_by_job

    def follow_edits(self) -> None:
        """For whoever reads `settings` before anything else. Each part does this by itself."""
        with self._lock:
            self._read_edits()

    def close(self) -> None:
        with self._lock:
            self._role_database.close()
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
            self.clock.zone = ZoneInfo(self.settings.time_zone)
            self._config_state = state

    def _opened_database(self) -> RoleDatabaseHolder:
        """Opens it again when the day, the catalog or the file changes, or what is known of a server grows old."""
        version, own = self.tables_version, self._role_database
        is_current = own.database and version == self._opened_version and not own.database.is_outdated
        if self.settings.database is None or is_current:
            return own
        folder, password = self._data_folder(), self.keys.database
        if is_old := self._catalog.version < CATALOG_VERSION:
            from qwen_assistant.project.catalog_upgrade import upgraded_catalog

            with own.temporary(folder, password, self._catalog, Role()) as whole:
                self._catalog = upgraded_catalog(self.catalog_file, self._catalog, whole)
        own.open(folder, password, self._catalog, self.storage.approvals[1])
        # An upgrade has just changed the catalog's file.
        self._opened_version = self.tables_version if is_old else version
        return own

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
