"""Failures, typed by what the caller should do next. Each message is one line and holds no secret."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

# A terminal's colour and cursor codes, its links and titles, and any other control character but white space.
_TERMINAL_CODES = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"
)

E = TypeVar("E", bound="AssistantError")
Wording = Callable[[Literal["zh", "en"]], str]


class AssistantError(Exception):
    """Something failed for a reason that the user can read and act on."""

    # Optional: the message in either language, and a version without private details that a visitor may read.
    wording: Wording | None = None
    plain_wording: Wording | None = None

    def in_plain_words(self, language: Literal["zh", "en"]) -> str:
        """The message for the app. Errors that an owner often meets have it in both languages, naming no CLI flag."""
        return self.wording(language) if self.wording else str(self)

    def as_kind(self, kind: type[E]) -> E:
        """A new error of type `kind` with the same messages."""
        error = kind(str(self))
        error.wording, error.plain_wording = self.in_plain_words, self.plain_wording
        return error


class UsageError(AssistantError, ValueError):
    """The call itself is wrong: an empty question, an unknown role, a project that is not there."""


class ProjectError(AssistantError):
    """A project's files are damaged or contradict each other."""


class DatabaseUnreachable(ProjectError):
    """The database server is down, or will not let us in."""


class DocumentsUnreachable(ProjectError):
    """The documents folder is missing or cannot be read. The tables can still answer."""


class QueryRefused(AssistantError):
    """A query gave no result. Nothing was changed."""


class WriteRefused(QueryRefused):
    """The statement is not a read."""


class QueryTooCostly(QueryRefused):
    """The query went past its time, memory or row limit."""


class ModelError(AssistantError):
    """A model is missing, unreachable, too slow, or refused the request."""


class UnknownCaller(AssistantError):
    """The token is missing, wrong or out of date."""


class NotAllowed(AssistantError):
    """The caller is known, and may not do this."""


class NotFound(AssistantError):
    """The thing does not exist, or it belongs to another user."""


class ServerBusy(AssistantError):
    """A concurrency limit is reached. The same call may succeed shortly."""


class StoreError(AssistantError):
    """Conversations and feedback cannot be read or saved."""


class StoreUnwritable(StoreError):
    """The store is read-only, or its disk is full. It may still be read."""


class DeliveryError(AssistantError):
    """A mail server or a webhook did not take a message. It can be sent again."""


class DeliveryUnconfirmed(DeliveryError):
    """The message, or part of it, may have arrived, so sending it again could repeat it."""


class WeatherError(AssistantError):
    """The weather service gave no usable reply."""


def one_line(message: object, *secrets: str | None, limit: int = 300) -> str:
    """Another library's message as one short line, without terminal codes or `secrets`."""
    text = " ".join(without_secrets(_TERMINAL_CODES.sub("", str(message)), filter(None, secrets)).split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    # The longest first, or one that holds another would be left half shown.
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return text
