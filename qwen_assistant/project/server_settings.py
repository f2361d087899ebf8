"""The [server] section of assistant.toml."""

import re

from pydantic import Field, field_validator

from qwen_assistant.files import Schema


class ServerSettings(Schema):
    authentication: bool = False
    # A PEM file, relative to the project.
    jwt_public_key: str | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    cors_origins: list[str] = Field(default_factory=list)
    cache_seconds: float = Field(600, ge=0, le=86_400)
    cache_live_seconds: float = Field(10, ge=0, le=86_400)
    max_body_bytes: int = Field(256_000, ge=1_000, le=10_000_000)
    requests_per_minute: int = Field(1_200, ge=0)
    max_questions: int = Field(256, ge=1, le=4_096)
    patience_seconds: float = Field(2, gt=0, le=3_600)
    queue_seconds: float = Field(10, ge=0, le=3_600)
    shutdown_seconds: float = Field(25, ge=0, le=3_600)

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _from_a_variable(cls, origins: object) -> object:
        return origins.replace(",", " ").split() if isinstance(origins, str) else origins

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: list[str]) -> list[str]:
        if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/*\s]+/?", origin) for origin in origins):
            raise ValueError("each must be * or an origin such as https://app.example.com, with no path")
        return [origin.rstrip("/").lower() for origin in origins]
