"""The parts of an open project that each stage of a question may use. `Project` fits both protocols.

Neither reaches the store, the project's files or another role.
"""

from datetime import date
from typing import TYPE_CHECKING, Protocol

from qwen_assistant.project.settings import Settings

if TYPE_CHECKING:
    from qwen_assistant.add_ons.server import Servers
    from qwen_assistant.knowledge.search import Library
    from qwen_assistant.models.roster import Roster
    from qwen_assistant.sql.database import Database
    from qwen_assistant.sql.tables import Tables
    from qwen_assistant.weather.report import WeatherDesk


class ProjectData(Protocol):
    """The tables and documents that one role sees. Enough for the rules and for checking a reply."""

    settings: Settings

    @property
    def today(self) -> date: ...
    @property
    def business_names(self) -> list[str]: ...
    @property
    def own_names(self) -> list[str]: ...
    @property
    def database(self) -> "Database | None": ...
    @property
    def tables(self) -> "Tables | None": ...
    @property
    def tables_version(self) -> tuple[object, ...]: ...
    @property
    def reachable_tables(self) -> "Tables | None": ...
    @property
    def library(self) -> "Library | None": ...
    def require_database(self) -> "Database": ...


class ProjectDataAndServices(ProjectData, Protocol):
    """Adds the models, the weather and the added tools' servers, for the Assistant and its tools."""

    role: str
    servers: "Servers"

    @property
    def roster(self) -> "Roster": ...
    @property
    def weather(self) -> "WeatherDesk": ...
    @property
    def secrets(self) -> list[str]: ...
