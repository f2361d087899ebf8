"""The [mcp] and [add_ons] sections of assistant.toml."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, StringConstraints, field_validator, model_validator

from qwen_assistant.add_ons.wordings import PLAIN_KINDS, WordingPattern
from qwen_assistant.files import ConfigSchema

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
_SOUNDS_SECRET = re.compile(r"(?:key|token|secret|password|passwd|authorization|cookie)$", re.IGNORECASE)

# With no hyphen, so that "server-tool" is never two tools' name.
ServerName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,23}$")]


class ToolSettings(ConfigSchema):
    description: str = ""
    wordings: list[str] = Field(default_factory=list)
    # Sent with every call. A model neither sees nor changes them.
    arguments: dict[str, Any] = Field(default_factory=dict)
    # The argument that is set to "zh" or "en".
    language_argument: str | None = None
    # Whether it changes nothing. Left out, the server's own annotation decides.
    read_only: bool | None = None


class ToolServerSettings(ConfigSchema):
    # No other is offered or called.
    tools: dict[str, ToolSettings] = Field(min_length=1)
    # Left out: every role.
    roles: list[str] | None = None
    timeout_seconds: float = Field(15, gt=0, le=3_600)
    start_seconds: float | None = Field(None, gt=0, le=3_600)
    env: dict[str, str] = Field(default_factory=dict)
    names: dict[str, str | list[str] | dict[str, list[str]]] = Field(default_factory=dict)
    phrases: dict[str, str] = Field(default_factory=dict)
    # Words that a question may hold anywhere, beside those of a wording.
    filler: list[str] = Field(default_factory=list)
    schemas: Literal["listed", "wordings"] = "listed"

    @field_validator("tools", mode="before")
    @classmethod
    def _from_a_list(cls, tools: object) -> object:
        return {str(name): {} for name in tools} if isinstance(tools, list) else tools

    @model_validator(mode="after")
    def _wordings_can_be_read(self) -> Self:
        for name, tool in self.tools.items():
            if self.schemas == "wordings" and not (tool.description and tool.wordings):
                raise ValueError(f'with schemas = "wordings", the tool {name} needs a description and wordings')
            for number, text in enumerate(tool.wordings, 1):
                try:
                    kinds = {slot.kind for slot in WordingPattern(text, self.phrases).slots}
                    if unknown := sorted(kinds - {*PLAIN_KINDS, *self.names}):
                        raise ValueError(f"'{unknown[0]}' is not {', '.join(PLAIN_KINDS)} or one of names")
                except ValueError as error:
                    raise ValueError(f"wording {number} of the tool {name} cannot be used: {error}") from None
        return self

    @model_validator(mode="after")
    def _env_holds_no_secret(self) -> Self:
        _refuse_secrets(list(self.env.items()))
        return self


class AddOnSettings(ToolServerSettings):
    file: str


class McpSettings(ToolServerSettings):
    command: str | None = None
    args: list[str] = Field(default_factory=list)
    url: str | None = None
    transport: Literal["streamable-http", "sse"] = "streamable-http"
    headers: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_reached_one_way(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        if (self.args or self.env) if self.url else self.headers:
            raise ValueError("args and env go with a command, and headers with a url")
        if self.url and not self.url.startswith(("http://", "https://", "${")):
            raise ValueError("its url must begin with http:// or https://")
        url = urlsplit(self.url or "")
        _refuse_secrets([*self.headers.items(), *parse_qsl(url.query), ("password", url.password or "")])
        return self


def _refuse_secrets(pairs: list[tuple[str, str]]) -> None:
    for name, value in pairs:
        if value and _SOUNDS_SECRET.search(name) and not VARIABLE.search(value):
            raise ValueError(f"{name} seems to hold a secret. Put that in a variable or .env, and write ${{NAME}} here")
