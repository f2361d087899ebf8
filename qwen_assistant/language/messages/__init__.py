"""The sentences that code writes, from the YAML files beside this one."""

from collections.abc import Iterable
from pathlib import Path

from qwen_assistant.errors import UsageError
from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import Language

_MESSAGES: dict[str, dict[str, str]] = {
    key: message for file in Path(__file__).parent.glob("*.yaml") for key, message in read_packaged_yaml(file).items()
}


def say(key: str, language: Language, /, **values: object) -> str:
    return _MESSAGES[key][language].format(**values)


class InvalidInput(UsageError):
    """Refuses the owner's input with one of the messages. A terminal and a log show it in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(say(key, "en", **values))
        self._key, self._values = key, values

    def in_plain_words(self, language: Language) -> str:
        return say(self._key, language, **self._values)


def join(items: Iterable[str], language: Language) -> str:
    return ("、" if language == "zh" else ", ").join(items)


def quote(items: Iterable[str], language: Language) -> str:
    return join((f"“{item}”" for item in items), language)
