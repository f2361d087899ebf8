"""Words an error in the asker's language. Hosts, variables, paths and settings are named only to the owner."""

import logging
import re
from functools import partial
from typing import TypeVar

from qwen_assistant.errors import (
    AssistantError,
    ModelError,
    QueryRefused,
    QueryTooCostly,
    ServerBusy,
    StoreError,
    UsageError,
)
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import current_request_scope

log = logging.getLogger(__name__)

E = TypeVar("E", bound=AssistantError)

# The narrower kinds first.
_KINDS: dict[type[AssistantError], str] = {
    ModelError: "model",
    QueryTooCostly: "query_too_costly",
    QueryRefused: "query_refused",
    StoreError: "store",
    ServerBusy: "busy",
    UsageError: "usage",
    AssistantError: "other",
}
_SETTING = re.compile(r"\b(?:QWEN_ASSISTANT|DASHSCOPE)_[A-Z_]+")


def localized_error(kind: type[E], key: str, /, plain: str = "", **values: object) -> E:
    """An error with the message `key`. `plain` is the key of one that visitors may read, which may be the same."""
    error = kind(say(key, "en", **values))
    error.wording = partial(say, key, **values)
    error.plain_wording = partial(say, plain, **values) if plain else None
    return error


def owner_asks() -> bool:
    """Whether the owner is asking. Whoever has the project's files is its owner; only the service has visitors."""
    scope = current_request_scope()
    return not (scope and scope.is_a_visitors)


def say_to_asker(key: str, language: Language, /, **values: object) -> str:
    """The message `key` for the owner, and `key_plain` for a visitor."""
    return say(key if owner_asks() else f"{key}_plain", language, **values)


def cause_of(error: AssistantError, language: Language) -> str:
    """The error's text for whoever asked the current question. What a visitor is not told goes to the log."""
    if owner_asks():
        return str(error) if language == "en" else for_the_owner(error, language) + _settings_in(error, language)
    if (scope := current_request_scope()) and str(error) not in scope.logged:
        scope.logged.add(str(error))
        log.warning("%s", error)
    return for_anybody(error, language)


def for_anybody(error: AssistantError, language: Language) -> str:
    if error.plain_wording:
        return error.plain_wording(language)
    return say(f"cause_{_kind_of(error)}", language)


def for_the_owner(error: AssistantError, language: Language) -> str:
    """The error's full text. One that is only in English, such as an engine's, follows a sentence on what failed."""
    words = error.in_plain_words(language)
    if language == "en" or words != str(error):
        return words
    return say("cause_quoted", language, cause=say(f"cause_{_kind_of(error)}", language), detail=words)


def _kind_of(error: AssistantError) -> str:
    return next(name for kind, name in _KINDS.items() if isinstance(error, kind))


def _settings_in(error: AssistantError, language: Language) -> str:
    """The variables that the English message names, and the translation does not."""
    names = [name for name in _SETTING.findall(str(error)) if name not in for_the_owner(error, language)]
    return say("cause_settings", language, names=join(names, language)) if names else ""
