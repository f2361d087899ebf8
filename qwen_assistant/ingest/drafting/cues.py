"""Reads identifiers and labels as words, and looks them up in cues.yaml."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import HAN

NameWords = tuple[str, ...]

_WORD = re.compile(rf"[{HAN}]|[A-Z]{{2,}}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z{HAN}]+|\d+")
_BRACKETS = re.compile(r"[(（\[].*?[)）\]]")
_ENDS_IN_ID = re.compile(r"(?:pa|val|^gr|^b|liqu|^flu|^ac|rap|^sol|hybr|^hum|^vo|andro|pyram|^uu|^gu)id$")
_MIN_GLUED_CUE = 4
_MAX_CUE_WORDS = 6


@lru_cache(maxsize=65536)
def spelled_words(name: str) -> NameWords:
    """Splits snake_case and camelCase into words, and Chinese into characters. A note in brackets is left out."""
    return tuple(word.lower() for word in _WORD.findall(_BRACKETS.sub(" ", name) or name))


@lru_cache(maxsize=65536)
def words_of(name: str) -> NameWords:
    """A name's words in the singular, with a trailing "id" split off, as in "userid"."""
    words = tuple(map(singular, spelled_words(name)))
    if words and len(words[-1]) > 2 and words[-1].endswith("id"):
        return words if _ENDS_IN_ID.search(words[-1]) else (*words[:-1], singular(words[-1][:-2]), "id")
    return words


def singular(word: str) -> str:
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    return re.sub(r"(?<=ss|ch|sh|us)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", word))


@cache
def _file() -> Any:
    return read_packaged_yaml(Path(__file__).with_name("cues.yaml"))


@cache
def cues(section: str, kind: str | None = None) -> tuple[NameWords, ...]:
    return tuple(tuple(map(singular, spelled_words(phrase))) for phrase in listed(section, kind))


def listed(section: str, kind: str | None = None) -> list[str]:
    return [phrase.strip() for phrase in (_file()[section][kind] if kind else _file()[section]).split(",")]


@cache
def _head_kinds() -> dict[NameWords, str]:
    return {phrase: kind for kind in _file()["head"] for phrase in cues("head", kind)}


@cache
def _phrases(kind: str) -> frozenset[NameWords]:
    return frozenset(cues("anywhere", kind))


@lru_cache(maxsize=65536)
def _runs_of(words: NameWords) -> frozenset[NameWords]:
    sizes = range(1, _MAX_CUE_WORDS + 1)
    return frozenset(words[start : start + size] for start in range(len(words)) for size in sizes)


def mentions(words: NameWords, kind: str) -> bool:
    return not _phrases(kind).isdisjoint(_runs_of(words))


def ending(words: NameWords) -> tuple[NameWords, str | None]:
    """The longest head cue that the words end in, and its kind."""
    kinds = _head_kinds()
    last = words[-1] if words else ""
    whole = (words[start:] for start in range(len(words)))
    glued = ((last[start:],) for start in range(1, len(last) - _MIN_GLUED_CUE + 1))
    return next(((cue, kinds[cue]) for cue in (*whole, *glued) if cue in kinds), ((), None))


def key_stem(words: NameWords) -> NameWords | None:
    """What a key's name says before "id" or 编号; None for a name that is not a key's."""
    cue, kind = ending(words)
    if kind != "key":
        return None
    rest_of_word = words[-1].removesuffix(cue[-1])
    return (*words[: -len(cue)], rest_of_word) if rest_of_word else words[: -len(cue)]


def table_words(name: str) -> NameWords:
    words = words_of(name)
    for affix in cues("table_affixes"):
        if len(words) > len(affix) and words[-len(affix) :] == affix:
            words = words[: -len(affix)]
        elif len(words) > len(affix) and words[: len(affix)] == affix and affix[0].isascii():
            words = words[len(affix) :]
    return words
