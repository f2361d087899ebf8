"""The key by which a value is looked up: its letters and digits, and only the signs that change its meaning."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from qwen_assistant.language.words import HAN, fold

MIN_MISSPELT_LETTERS = 5

_UNSPACED = f"{HAN}\u3040-\u30ff"
_WORD_CHARACTER = rf"[^\W_{_UNSPACED}]"
_PIECE = re.compile(
    rf"(?P<word>[{_UNSPACED}]|{_WORD_CHARACTER}+)"
    # 1.5 is not 15, nor is 1-2 12; but 1,000 is 1000.
    r"|(?<=\d)(?:(?P<point>\.)|(?!,\d{3}(?!\d))(?P<gap>[^\w█<>+%]+))(?=\d)"
    # A+, A- and A are three grades; but between a longer word and a Chinese one, a dash only joins them.
    r"|(?P<suffix>(?<=[a-z0-9])\++|(?<=[a-z])#|(?<=[a-z])(?<![a-z]{3})-|(?<=[a-z])-(?!\w))(?![a-z0-9+-])"
    r"|(?P<sign>[<>≤≥%█]|(?<=[<>])=|(?<![\w-])-(?=\d))"
)
_CONTRACTION = re.compile(r"(?<=[a-z]')(?:s|t|d|m|re|ve|ll)\b")
# Bands such as 18-25 and 60+ are labels, not numbers.
_NUMBER_OR_DATE = re.compile(
    r"[-+$¥€£]*\s*\.?\d[\d,]*(?:\.\d*)?(?:e[-+]\d+)?\s*%?"
    r"|(?:\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?:[ t]\d\d?:[\d:.+z -]+)?|\d\d?:[\d:.]+"
    r"|\d+年(?:\d+月(?:\d+[日号])?)?|\d+月(?:\d+[日号])?"
)
_PLURAL_ENDINGS = [
    (re.compile(ending), singular)
    for ending, singular in [
        (r"(?<=[a-z][a-rt-z])s$", ""),
        (r"(?<=..[sxzo])es$|(?<=.[cs]h)es$", ""),
        (r"(?<=..)ies$", "y"),
        (r"(?<=..)ves$", "f"),
        (r"(?<=..)ves$", "fe"),
        (r"men$", "man"),
        (r"children$", "child"),
        (r"people$", "person"),
        (r"^mice$", "mouse"),
    ]
]
_NOT_PLURALS = frozenset(["has", "was", "his", "its", "yes", "this", "does", "plus", "thus", "news", "gas", "bus"])


@dataclass(frozen=True, slots=True)
class ValueKeyToken:
    key: str
    start: int
    end: int
    # Whether a name may begin here, and whether one may end just before: neither, inside 1.5 or "don't".
    may_begin: bool
    may_end_before: bool


@lru_cache(maxsize=8192)
def _without_accent(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else character


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_without_accent, fold(text))).lower()


def pieces_of(text: str) -> list[ValueKeyToken]:
    """Splits a text into words, Chinese characters and significant signs, each with its position."""
    plain = _plain(text)
    pieces = []
    for match in _PIECE.finditer(plain):
        start, kind = match.start(), match.lastgroup
        is_contraction = _CONTRACTION.match(plain, start) is not None
        is_in_number = kind == "point" or bool(re.fullmatch(r"\d[.,]\d{3}|\d\.\d+", _around(plain, start, match[0])))
        may_begin = kind in ("word", "sign") and not is_contraction and not is_in_number
        may_end_before = not (is_in_number or kind == "suffix" or (is_contraction and match[0] == "t"))
        pieces.append(ValueKeyToken("-" if kind == "gap" else match[0], *match.span(), may_begin, may_end_before))
    return pieces


def _around(plain: str, start: int, word: str) -> str:
    """The digits that open a word, with the two characters before them."""
    return plain[max(start - 2, 0) : start + len(word) - len(word.lstrip("0123456789"))]


def words_of(text: str) -> list[str]:
    """The keys of `pieces_of`, at a fraction of the cost."""
    return ["-" if match.lastgroup == "gap" else match[0] for match in _PIECE.finditer(_plain(text))]


def key_of(text: str) -> str:
    return "".join(words_of(text))


def is_number_or_date(value: str) -> bool:
    return _NUMBER_OR_DATE.fullmatch(_plain(value)) is not None


def singulars(word: str) -> set[str]:
    if word in _NOT_PLURALS or not word.endswith(("s", "n", "e")):
        return set()
    return {ending.sub(singular, word) for ending, singular in _PLURAL_ENDINGS} - {word}


def one_slip_away(words: list[str]) -> set[str]:
    """The keys that these words would have with one typo corrected. A digit is never taken for a typo."""
    return {
        "".join([*words[:place], meant, *words[place + 1 :]])
        for place, word in enumerate(words)
        if word.isascii() and word.isalpha()
        for meant in _edits(word)
        if len(meant) >= MIN_MISSPELT_LETTERS and meant != word
    }


def _edits(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
