"""The [briefings.NAME] and [smtp] sections of assistant.toml. Passwords and webhook addresses are variables."""

import re
from datetime import time
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from qwen_assistant.files import ConfigSchema
from qwen_assistant.language.words import Language
from qwen_assistant.loopback import is_loopback

SMTP_PASSWORD_VARIABLE = "QWEN_ASSISTANT_SMTP_PASSWORD"
MAX_ADDRESSES = 50

BriefingPeriod = Literal["day", "week", "month"]
Chat = Literal["dingtalk", "feishu", "wecom", "slack"]
# It becomes part of a variable's name.
RecipientName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


def _checked_address(address: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)*", address, re.ASCII):
        raise ValueError("must be one address, such as ann@example.com")
    return address


MailAddress = Annotated[str, AfterValidator(_checked_address)]


class Recipient(ConfigSchema):
    by: Literal["email"] | Chat
    to: list[MailAddress] = Field(default_factory=list, max_length=MAX_ADDRESSES)
    # Whose view of the data it gets. It may be left out where the project has one role.
    role: str | None = None
    # Left out, that of the tables' names.
    language: Language | None = None
    # The briefings that a running server sends. With none, only `brief --send` sends any.
    every: list[BriefingPeriod] = Field(default_factory=list)
    # In the project's time zone.
    at: time = time(8)
    # Whether it is told when a pin crosses its threshold.
    alerts: bool = True

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.by == "email") != bool(self.to):
            raise ValueError("`to` lists the addresses for email, and is left out for a webhook")
        if self.at.tzinfo:
            raise ValueError("`at` is a time such as 08:00, in the project's time zone")
        return self


class SmtpSettings(ConfigSchema):
    host: str = Field(pattern=r"^[A-Za-z0-9:][A-Za-z0-9.:_-]*$")
    sender: MailAddress
    security: Literal["starttls", "tls", "none"] = "starttls"
    # Left out, the usual one for `security`.
    port: int | None = Field(None, ge=1, le=65_535)
    user: str | None = None

    @model_validator(mode="after")
    def _password_is_protected(self) -> Self:
        if self.user and self.security == "none" and not is_loopback(self.host):
            raise ValueError("with a user, security must be starttls or tls, or the password would travel in the clear")
        return self


def webhook_variables(name: str) -> tuple[str, str]:
    """Those that hold a recipient's address and its signing secret."""
    return f"QWEN_ASSISTANT_WEBHOOK_URL_{name.upper()}", f"QWEN_ASSISTANT_WEBHOOK_SECRET_{name.upper()}"
