"""The parts of an open project that each stage of a question may use. `Project` fits both protocols.

Neither reaches the store, the project's files or another role.
"""

from datetime import date
from typing import TYPE_CHECKING, Protocol

from qwen_assistant.project.settings import ProjectSettings

if TYPE_CHECKING:
    from qwen_assistant.add_ons.server import McpServerRegistry
    from qwen_assistant.knowledge.search import DocumentLibrary
    from qwen_assistant.models.models_by_job import ModelsByJob
    from qwen_assistant.sql.database import Database
    from qwen_assistant.sql.tables import DatabaseWithVocabulary
    from qwen_assistant.weather.report import WeatherReporter


class ProjectData(Protocol):
    """The tables and documents that one role sees. Enough for the rules and for checking a reply."""

    settings: ProjectSettings

    @property
    def today(self) -> date: ...
    @property
    def business_names(self) -> list[str]: ...
    @property
    def own_names(self) -> list[str]: ...
    @property
    def database(self) -> "Database | None": ...
    @property
    def tables(self) -> "DatabaseWithVocabulary | None": ...
    @property
    def tables_version(self) -> tuple[object, ...]: ...
    @property
    def reachable_tables(self) -> "DatabaseWithVocabulary | None": ...
    @property
    def library(self) -> "DocumentLibrary | None": ...
    def require_database(self) -> "Database": ...


class ProjectResources(ProjectData, Protocol):
    """Adds the models, the weather and the added tools' servers, for the Assistant and its tools."""

    role: str
    servers: "McpServerRegistry"

    @property
    def models_by_job(self) -> "ModelsByJob": ...
    @property
    def weather(self) -> "WeatherReporter": ...
    @property
    def secrets(self) -> list[str]: ...
