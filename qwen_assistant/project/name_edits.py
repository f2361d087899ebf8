"""Edits what a catalog's entries are called, so that a new synonym never changes the name in replies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.language.words import fold, has_han
from qwen_assistant.sql.catalog.entries import CatalogEntry, Column

MAX_NAME_CHARACTERS = 100
_SEPARATOR = re.compile("[,，、]")


@dataclass(frozen=True)
class DisplayNames:
    """An entry's Chinese and English names in replies ("" where the stored name is used), and its synonyms."""

    chinese: str
    english: str
    synonyms: list[str]

    @classmethod
    def of(cls, names: list[str], synonyms: list[str]) -> "DisplayNames":
        shown = CatalogEntry(names=names).name_in("zh", ""), CatalogEntry(names=names).name_in("en", "")
        return cls(*shown, [word for word in dict.fromkeys([*names, *synonyms]) if word not in shown])

    def as_lists(self, earlier: list[str]) -> tuple[list[str], list[str]]:
        """`names` and `synonyms`. The `earlier` names keep their places while they give the same names in replies."""
        shown = list(filter(None, (self.chinese, self.english)))
        names = [name for name in earlier if name in (*shown, *self.synonyms)]
        kept = DisplayNames.of(names, [])
        if (kept.chinese, kept.english) != (self.chinese, self.english):
            names = shown
        return names, [word for word in self.synonyms if word not in names]


def split_names(names: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(names)))))


def rename(entry: CatalogEntry, naming: DisplayNames, siblings: Mapping[str, CatalogEntry]) -> None:
    """Sets an entry's names.

    They must not clash with `siblings`, such as the table's other columns. Raises UsageError.
    """
    if naming.chinese and not has_han(naming.chinese):
        raise InvalidInput("name_not_chinese", name=one_line(naming.chinese, limit=40))
    if has_han(naming.english):
        raise InvalidInput("name_not_english", name=one_line(naming.english, limit=40))
    taken = {fold(word): key for key, other in siblings.items() for word in (key, *other.names, *other.synonyms)}
    for word in (naming.chinese, naming.english, *naming.synonyms):
        if not word or word in (*entry.names, *entry.synonyms):
            continue
        if len(word) > MAX_NAME_CHARACTERS:
            raise InvalidInput("name_too_long", name=one_line(word, limit=40), limit=MAX_NAME_CHARACTERS)
        if fold(word) in taken:
            raise InvalidInput("name_in_use", name=word, other=taken[fold(word)])
        # Someone who lists several here means all but the first as synonyms.
        if word not in naming.synonyms and _SEPARATOR.search(word):
            raise InvalidInput("name_is_a_list", name=word)
    entry.names, entry.synonyms = naming.as_lists(entry.names)


def value_lines(entry: Column, is_text: bool) -> tuple[str, str]:
    """Two texts with a line for each value: its names in replies (none for stored text), and its synonyms."""
    names, synonyms = {}, {}
    for value in {**entry.values, **entry.value_synonyms}:
        naming = DisplayNames.of(entry.values.get(value, []), entry.value_synonyms.get(value, []))
        shown = list(filter(None, (naming.chinese, naming.english)))
        names[value], synonyms[value] = ([], shown + naming.synonyms) if is_text else (shown, naming.synonyms)
    return _as_lines(names), _as_lines(synonyms)


def rename_values(entry: Column, name_lines: str, synonym_lines: str) -> None:
    """From lines like those of `value_lines`. Raises UsageError."""
    names, synonyms = _from_lines(name_lines), _from_lines(synonym_lines)
    lists = {
        value: DisplayNames.of(names.get(value, []), synonyms.get(value, [])).as_lists(entry.values.get(value, []))
        for value in {**names, **synonyms}
    }
    entry.values = {value: own for value, (own, _) in lists.items() if own}
    entry.value_synonyms = {value: others for value, (_, others) in lists.items() if others}


def _as_lines(words: Mapping[str, list[str]]) -> str:
    return "\n".join(f"{value} = {', '.join(own)}" for value, own in words.items() if own)


def _from_lines(lines: str) -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for line in filter(str.strip, lines.splitlines()):
        value, _, listed = line.replace("＝", "=").rpartition("=")
        if not value.strip():
            raise InvalidInput("bad_value_line", line=one_line(line, limit=80))
        words.setdefault(value.strip(), []).extend(split_names(listed))
    return words
