"""The sentences that code writes, from messages.yaml."""

from collections.abc import Iterable
from pathlib import Path

from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import Language

_MESSAGES: dict[str, dict[str, str]] = read_packaged_yaml(Path(__file__).with_name("messages.yaml"))


def say(key: str, language: Language, /, **values: object) -> str:
    return _MESSAGES[key][language].format(**values)


def join(items: Iterable[str], language: Language) -> str:
    return ("、" if language == "zh" else ", ").join(items)


def quote(items: Iterable[str], language: Language) -> str:
    return join((f"“{item}”" for item in items), language)
