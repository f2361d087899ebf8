"""The interface of a database engine, and the [database] settings that choose one."""

from dataclasses import dataclass
from typing import Protocol

from pydantic import Field, field_validator, model_validator

from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import QueryTooCostly
from qwen_assistant.files import ConfigSchema
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.sql.engines.address import read_address

MAX_CONCURRENT_QUERIES = 4


class DatabaseSettings(ConfigSchema):
    path: str | None = None
    url: str | None = Field(default=None, repr=False)
    timeout_seconds: float = Field(default=30, gt=0, le=3600)
    memory_mb: int = Field(default=2048, ge=128)
    max_rows: int = Field(default=2_000_000, ge=1)
    # How long what was learnt of a server's rows is trusted. Left out: the longer, the more it cost to learn.
    refresh_seconds: float | None = Field(default=None, ge=1)

    @field_validator("url")
    @classmethod
    def _is_a_server(cls, url: str | None) -> str | None:
        if url is not None:
            read_address(url)
        return url

    @model_validator(mode="after")
    def _has_one_source(self) -> "DatabaseSettings":
        if (self.path is None) == (self.url is None):
            raise ValueError("give either path or url")
        return self


@dataclass(frozen=True)
class StoredColumnType:
    # By DuckDB's name for it, whatever the engine.
    type: str
    # Whether it must be cast to that type before anything else can use it.
    needs_cast: bool = False
    # Whether the server would give its times in the wrong zone.
    needs_zone: bool = False


# A schema and a table.
TableLocation = tuple[str, str]
StoredTables = dict[TableLocation, dict[str, StoredColumnType]]


class DatabaseEngine(Protocol):
    """Runs read-only SQL that has passed the guard, on a DuckDB file or a server."""

    dialect: str
    time_zone: str
    # Whether rows may change without `state` changing.
    is_live: bool

    @property
    def is_zone_unknown(self) -> bool:
        """Whether it keeps one offset all year, for a zone that has several. Known once its tables are listed."""

    @property
    def state(self) -> object: ...

    @property
    def default_schema(self) -> str: ...

    def run(self, sql: str, max_rows: int) -> QueryResult:
        """At most the first `max_rows` rows. The query itself is left whole, so no aggregate changes."""

    def columns(self) -> StoredTables: ...

    def close(self) -> None: ...


def too_slow(seconds: float) -> QueryTooCostly:
    return localized_error(QueryTooCostly, "query_out_of_time", plain="query_out_of_time", seconds=seconds)
