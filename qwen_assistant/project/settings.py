"""assistant.toml, and the variables that override it."""

import logging
import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, ValidationError, field_validator, model_validator

from qwen_assistant.add_ons.settings import AddOnSettings, McpSettings, ServerName
from qwen_assistant.delivery.settings import SMTP_PASSWORD_VARIABLE, Recipient, RecipientName, SmtpSettings
from qwen_assistant.errors import ProjectError, UsageError, one_line
from qwen_assistant.files import ConfigSchema, first_problem, read_config
from qwen_assistant.knowledge.settings import DocumentSettings
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.project.documents_location import locate_documents
from qwen_assistant.project.env_file import ENV_FILE, read_env_file
from qwen_assistant.sql.engines.address import PASSWORD_VARIABLE, read_address
from qwen_assistant.sql.engines.engine import DatabaseSettings
from qwen_assistant.sql.guard.access import Role
from qwen_assistant.store.settings import ConversationSettings, StoreSettings
from qwen_assistant.weather.settings import WeatherSettings

log = logging.getLogger(__name__)

SETTINGS_VERSION = 1
SETTINGS_FILE = "assistant.toml"

RoutingMode = Literal["hybrid", "llm_only", "database_direct", "chat_direct"]

# Each variable, and the key of assistant.toml that it overrides.
VARIABLES = {
    "QWEN_ASSISTANT_MODEL": "models.default",
    "QWEN_ASSISTANT_BASE_URL": "models.base_url",
    "QWEN_ASSISTANT_MODEL_TIMEOUT": "models.timeout_seconds",
    "DASHSCOPE_REGION": "models.dashscope_region",
    "DASHSCOPE_WORKSPACE": "models.dashscope_workspace",
    # The SDK's two names for it. The later one wins.
    "DASHSCOPE_BASE_URL": "models.dashscope_url",
    "DASHSCOPE_HTTP_BASE_URL": "models.dashscope_url",
    "QWEN_ASSISTANT_DOWNLOAD_FROM": "models.download_from",
    "QWEN_ASSISTANT_EMBEDDING": "documents.embedding",
    "QWEN_ASSISTANT_WEATHER": "weather.service",
    "OPENWEATHER_BASE_URL": "weather.openweather_url",
    "OPEN_METEO_BASE_URL": "weather.open_meteo_url",
    "QUESTION_ROUTING_MODE": "routing_mode",
    "CONVERSATION_CONTEXT_COUNT": "conversation.context_count",
    "CONVERSATION_MAX_LENGTH": "conversation.max_length",
    "USER_MAX_CONVERSATIONS": "conversation.max_per_user",
    "QWEN_ASSISTANT_STORE_URL": "store.url",
    "QWEN_ASSISTANT_AUTHENTICATION": "server.authentication",
    "QWEN_ASSISTANT_ALLOWED_HOSTS": "server.allowed_hosts",
    "QWEN_ASSISTANT_CORS_ORIGINS": "server.cors_origins",
    "QWEN_ASSISTANT_CACHE_SECONDS": "server.cache_seconds",
    "QWEN_ASSISTANT_REQUESTS_PER_MINUTE": "server.requests_per_minute",
    "QWEN_ASSISTANT_MAX_MODEL_CALLS": "models.max_concurrent_requests",
}
JWT_SECRET_VARIABLE = "QWEN_ASSISTANT_JWT_SECRET"
# Any character may be in these, a space at either end too.
_PASSWORD_VARIABLES = (PASSWORD_VARIABLE, "QWEN_ASSISTANT_STORE_PASSWORD", JWT_SECRET_VARIABLE)


def checked_mode(mode: str) -> RoutingMode:
    if mode not in get_args(RoutingMode):
        modes = ", ".join(get_args(RoutingMode))
        raise UsageError(f"Unknown routing mode '{one_line(mode, limit=40)}'. The modes are: {modes}.")
    return cast(RoutingMode, mode)


def host_name(text: str) -> str:
    """As a browser sends it, less the port and a last dot. Raises ValueError."""
    return re.sub(r"(?<!:):\d+$", "", text.strip()).removesuffix(".").encode("idna").decode().lower()


class ServerSettings(ConfigSchema):
    authentication: bool = False
    # A PEM file, relative to the project.
    jwt_public_key: str | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    # Besides localhost and IP addresses, while authentication is off.
    allowed_hosts: list[str] = Field(default_factory=list)
    cors_origins: list[str] = Field(default_factory=list)
    cache_seconds: float = Field(600, ge=0, le=86_400)
    cache_live_seconds: float = Field(10, ge=0, le=86_400)
    max_body_bytes: int = Field(256_000, ge=1_000, le=10_000_000)
    requests_per_minute: int = Field(1_200, ge=0)
    max_questions: int = Field(256, ge=1, le=4_096)
    patience_seconds: float = Field(2, gt=0, le=3_600)
    queue_seconds: float = Field(10, ge=0, le=3_600)
    shutdown_seconds: float = Field(25, ge=0, le=3_600)

    @field_validator("allowed_hosts", "cors_origins", mode="before")
    @classmethod
    def _from_a_variable(cls, items: object) -> object:
        return items.replace(",", " ").split() if isinstance(items, str) else items

    @field_validator("allowed_hosts")
    @classmethod
    def _are_hosts(cls, hosts: list[str]) -> list[str]:
        names = list(map(host_name, hosts))
        if not all(re.fullmatch(r"\*|(\*\.)?[\w-]+(\.[\w-]+)*|\[?[\da-f]*:[\da-f:.]*\]?", name) for name in names):
            raise ValueError("each must be a name such as data.example.com or *.example.com, with no scheme or path")
        return names

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: list[str]) -> list[str]:
        if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/*\s]+/?", origin) for origin in origins):
            raise ValueError("each must be * or an origin such as https://app.example.com, with no path")
        return [origin.rstrip("/").lower() for origin in origins]


class ProjectSettings(ConfigSchema):
    name: str
    time_zone: str = "Asia/Shanghai"
    # Whose public holidays and working days apply.
    country: str = "CN"
    routing_mode: RoutingMode = "hybrid"
    # The role of callers from elsewhere, and that of whoever opens the project's files directly.
    default_role: str = "user"
    local_role: str | None = None
    roles: dict[str, Role] = Field(default_factory=lambda: {"user": Role()})
    database: DatabaseSettings | None = None
    documents: DocumentSettings = Field(default_factory=DocumentSettings)
    weather: WeatherSettings = Field(default_factory=WeatherSettings.model_construct)
    models: ModelSettings = Field(default_factory=ModelSettings.model_construct)
    conversation: ConversationSettings = Field(default_factory=ConversationSettings.model_construct)
    store: StoreSettings = Field(default_factory=StoreSettings.model_construct)
    server: ServerSettings = Field(default_factory=ServerSettings.model_construct)
    mcp: dict[ServerName, McpSettings] = Field(default_factory=dict)
    add_ons: dict[ServerName, AddOnSettings] = Field(default_factory=dict)
    briefings: dict[RecipientName, Recipient] = Field(default_factory=dict)
    smtp: SmtpSettings | None = None

    def take_flags(self, routing_mode: str | None, auth: bool = False) -> None:
        self.server.authentication |= auth
        if routing_mode is not None:
            self.routing_mode = checked_mode(routing_mode)

    @field_validator("store")
    @classmethod
    def _store_is_postgresql(cls, store: StoreSettings) -> StoreSettings:
        if store.url and not (store.url.startswith("postgres") and read_address(store.url)):
            raise ValueError("its url must begin with postgresql://. Leave it out for SQLite")
        return store

    @field_validator("time_zone")
    @classmethod
    def _zone_exists(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError("must be a time zone such as Asia/Shanghai") from None
        return name

    @model_validator(mode="after")
    def _roles_exist(self) -> "ProjectSettings":
        for role in filter(None, (self.default_role, self.local_role)):
            if role not in self.roles:
                raise ValueError(f"the role '{role}' is not among [roles]; add [roles.{role}], or set default_role")
        return self

    @model_validator(mode="after")
    def _added_tools_fit(self) -> "ProjectSettings":
        if twice := sorted(self.mcp.keys() & self.add_ons.keys()):
            raise ValueError(f"'{twice[0]}' names both an MCP server and an add-on")
        for name, source in (*self.mcp.items(), *self.add_ons.items()):
            if unknown := sorted(set(source.roles or ()) - set(self.roles)):
                raise ValueError(f"'{name}' is for the role '{unknown[0]}', which is not among [roles]")
        return self

    @model_validator(mode="after")
    def _briefings_fit(self) -> "ProjectSettings":
        for name, recipient in self.briefings.items():
            # What leaves the project must not be in a wider role by an oversight.
            if recipient.role is None and len(self.roles) > 1:
                raise ValueError(f"[briefings.{name}] needs a role, whose view it gives: {', '.join(self.roles)}")
            if recipient.role and recipient.role not in self.roles:
                raise ValueError(f"[briefings.{name}] is for the role '{recipient.role}', which is not among [roles]")
            if recipient.by == "email" and self.smtp is None:
                raise ValueError(f"[briefings.{name}] goes by email, which needs an [smtp] section")
        return self


@dataclass(frozen=True, repr=False)
class ProjectSecrets:
    """API keys and passwords. They come from variables only, so that a project's folder can be shared."""

    dashscope: str | None
    model_server: str | None
    openweather: str | None
    open_meteo: str | None
    database: str | None
    store: str | None
    jwt: str | None

    @classmethod
    def read(cls, variables: dict[str, str]) -> "ProjectSecrets":
        names = ("DASHSCOPE_API_KEY", "QWEN_ASSISTANT_API_KEY", "OPENWEATHER_API_KEY", "OPEN_METEO_API_KEY")
        for name in names:
            if not all("!" <= character <= "~" for character in variables.get(name, "")):
                raise UsageError(f"{name} holds a space or a character that no key has.")
        return cls(*map(variables.get, (*names, *_PASSWORD_VARIABLES)))


def read_variables(*folders: Path) -> dict[str, str]:
    """The environment, over the .env file of each folder in turn. A blank value counts as not set."""
    found = {name: value for folder in folders for name, value in read_env_file(folder / ENV_FILE).items()}
    found |= {name: value for name, value in os.environ.items() if value.strip()}
    verbatim = (*_PASSWORD_VARIABLES, SMTP_PASSWORD_VARIABLE)
    return {name: value if name in verbatim else value.strip() for name, value in found.items()}


def load_settings(folder: Path, variables: dict[str, str]) -> ProjectSettings:
    settings = read_config(folder / SETTINGS_FILE, ProjectSettings, SETTINGS_VERSION)
    for variable in filter(variables.__contains__, VARIABLES):
        content = settings.model_dump()
        section, _, key = VARIABLES[variable].rpartition(".")
        (content[section] if section else content)[key] = variables[variable]
        if variable == "QWEN_ASSISTANT_MODEL":
            content["models"] |= {"picker": None, "sql_writer": None, "judge": None, "summarizer": None}
        try:
            settings = ProjectSettings.model_validate(content)
        except ValidationError as error:
            raise UsageError(one_line(f"{variable} is not valid. {first_problem(error)}")) from None
    if settings.documents.folder:
        settings.documents.folder = locate_documents(folder, settings.documents.folder)
    return settings


def follow_edits(settings: ProjectSettings, folder: Path) -> None:
    """Reloads what may change while a project is open: its region, first tables, documents and briefings."""
    try:
        written = load_settings(folder, {})
    except ProjectError as error:
        log.warning("The settings stay as they were. %s", error)
        return
    settings.country, settings.time_zone = written.country, written.time_zone
    settings.database = settings.database or written.database
    settings.documents.folder = settings.documents.folder or written.documents.folder
    settings.documents.removed = written.documents.removed
    settings.briefings, settings.smtp = written.briefings, written.smtp


def stage_settings(
    folder: Path, staged: Path, values: Mapping[str, str | list[str]], section: str | None = None
) -> None:
    """Writes under `staged` the settings of `folder` with those keys set, and their comments kept."""
    import tomlkit

    settings = tomlkit.parse((folder / SETTINGS_FILE).read_bytes().decode("utf-8-sig"))
    (settings.setdefault(section, tomlkit.table()) if section else settings).update(values)
    (staged / SETTINGS_FILE).write_bytes(tomlkit.dumps(settings).encode())
    shutil.copymode(folder / SETTINGS_FILE, staged / SETTINGS_FILE)
