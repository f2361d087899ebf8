"""The allowed values of a wording's slot, and their synonyms."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from qwen_assistant.add_ons.wordings import tokens_of
from qwen_assistant.errors import ProjectError
from qwen_assistant.files import ConfigSchema, read_config
from qwen_assistant.language.words import has_han

NAMES_VERSION = 1

Listed = dict[str, list[str]] | list[str]
_LISTED: TypeAdapter[Listed] = TypeAdapter(Listed, config=ConfigDict(coerce_numbers_to_str=True))


class _NamesFile(ConfigSchema):
    # It may be the tool's own file, of which the names are one part.
    model_config = ConfigDict(extra="allow")


class SlotVocabulary:
    def __init__(self, source: Listed | str, folder: Path) -> None:
        """A string is a file in `folder` and a key of it, as in "map.yaml#places"."""
        listed = _read(source, folder) if isinstance(source, str) else source
        others = listed if isinstance(listed, dict) else {}
        self.values = {key_of(name): value for value in listed for name in (*others.get(value, ()), value)}

    def has_one_like(self, text: str) -> bool:
        """Whether `text` could be a typo of a known name."""
        written = "".join(key_of(text))
        known = ["".join(key) for key in self.values]
        if has_han(written) and len(written) > 2 and 1 in _differences(written, known):
            return True
        return bool(get_close_matches(written, known, 1, cutoff=0.8))


def key_of(name: str) -> tuple[str, ...]:
    tokens = tuple(token for token, _ in tokens_of(name))
    return tokens[1:] if len(tokens) > 1 and tokens[0] == "the" else tokens


def _differences(written: str, known: list[str]) -> Iterator[int]:
    return (sum(a != b for a, b in zip(written, name, strict=True)) for name in known if len(name) == len(written))


def _read(source: str, folder: Path) -> Listed:
    file, _, key = source.partition("#")
    content = read_config(folder / file, _NamesFile, NAMES_VERSION).model_dump()
    try:
        return _LISTED.validate_python(content.get(key or "names"))
    except ValidationError:
        raise ProjectError(
            f"{folder / file}: '{key or 'names'}' must be a list of names, or of other names under each value."
        ) from None
