"""Finds the words in a name such as surfacearea: Trino and PostgreSQL store SurfaceArea in lower case."""

import re
from collections import Counter
from functools import cache

from qwen_assistant.language import glossary
from qwen_assistant.language.words import stem

_SHORT_WORDS = ("id", "is", "of", "no", "by", "at")
_MIN_LETTERS, _MAX_LETTERS = 3, 40
# The dictionary's rarer "words" are mostly pinyin and abbreviations.
_MIN_MENTIONS = 3


@cache
def _mentions() -> Counter[str]:
    return Counter(re.findall(r"\b[a-z]+\b(?!\d)", " ".join(glossary.entries().values())))


def spelt_out(name: str) -> str:
    """The name's words, or nothing if it is one word already or has a part that is none."""
    if not re.fullmatch(f"[a-z]{{{_MIN_LETTERS + 2},{_MAX_LETTERS}}}", name):
        return ""
    if any(_mentions()[form] for form in (name, name.removesuffix("s"), stem(name))):
        return ""
    words = _words_in(name) or ((name.removesuffix("id"), "id") if name.endswith("id") else ())
    return " ".join(words)


@cache
def _words_in(text: str) -> tuple[str, ...]:
    readings: list[tuple[str, ...]] = [(text,)] if _is_word(text) else []
    readings += [
        (text[:cut], *rest)
        for cut in range(2, len(text) - 1)
        if _is_word(text[:cut]) and (rest := _words_in(text[cut:]))
    ]
    return min(readings, key=_unlikeliness, default=())


def _unlikeliness(words: tuple[str, ...]) -> tuple[int, bool, int]:
    """The fewest words, and of those the commonest; but "user id" before "use rid"."""
    return len(words), words[-1] != "id", -min(_mentions()[word] for word in words)


def _is_word(text: str) -> bool:
    return text in _SHORT_WORDS or (len(text) >= _MIN_LETTERS and _mentions()[text] >= _MIN_MENTIONS)
