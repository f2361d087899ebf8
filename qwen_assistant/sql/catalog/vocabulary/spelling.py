"""Cuts names and questions into comparable words: `Num_of_Staff`, "staff count" and 员工数 are each two."""

import re
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

import rjieba

from qwen_assistant.language.words import HAN, Span, fold, has_han, lexicon, stem

Words = tuple[str, ...]

_LETTERS = rf"[^\W\d_{HAN}]+"
_UNIT = re.compile(rf"[{HAN}]|{_LETTERS}(?:'(?!s\b){_LETTERS})?|'s\b|\d+|[<>]=?|[%=+&,;?:!。、]|\.(?!\d)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_BRACKETED = re.compile(r"[(（\[][^)）\]]*[)）\]]|(?:/\S{1,3}|_[万亿]?元|_[吨升件天次]|_分钟|_公[斤里])$")
_JOINING_WORDS = frozenset(["of", "the", "in", "的"])
_IRREGULAR = {"people": "person", "men": "man", "women": "woman", "children": "child", "ids": "id"}


def units_in(text: str) -> dict[Span, str]:
    """Each Chinese character, word, run of digits and mark."""
    return {match.span(): match[0] for match in _UNIT.finditer(fold(text))}


def as_written(phrase: str) -> Words:
    return tuple(_UNIT.findall(fold(phrase)))


def stemmed(words: Words) -> Words:
    return tuple(stem(word) if word.isascii() else word for word in words)


@lru_cache(maxsize=16384)
def singular(word: str) -> str:
    """A rough singular, only for comparing: it need not be a real word."""
    return re.sub("(?:ies|ie|y)$", "i", re.sub("(?<=..[^s])s$|(?<=[sxh])es$", "", _IRREGULAR.get(word, word)))


def singulars(words: Words) -> Words:
    return tuple(singular(word).removesuffix("e") if word.isascii() else word for word in words)


@cache
def phrases_by_class(section: str) -> dict[str, tuple[str, ...]]:
    return {name: tuple(phrase for phrase, _ in own) for name, own in groupby(lexicon(section), itemgetter(1))}


@cache
def _generic() -> dict[str, str]:
    return {stem(phrase): name for phrase, name in lexicon("generic")}


@cache
def _abbreviations() -> dict[str, str]:
    return dict(lexicon("abbreviations"))


@lru_cache(maxsize=16384)
def canonical(word: str) -> str:
    """The word's stem; or, for one such as "qty" or 名称, the kind of column that it marks."""
    word = stem(_IRREGULAR.get(word, word)) if word.isascii() else word
    return _generic().get(word, word)


@lru_cache(maxsize=16384)
def plain_parts(name: str) -> Words:
    """A name's words, split at underscores and capitals, without a unit in brackets."""
    bare = _BRACKETED.sub("", name) or name
    return tuple(re.findall(rf"[{HAN}]+|{_LETTERS}|\d+", fold(_CAMEL_HUMP.sub(" ", bare))))


@lru_cache(maxsize=16384)
def name_words(name: str) -> Words:
    words: list[str] = []
    for part in plain_parts(re.sub(r"^([FL])Name$", r"\1name", name)):
        words += _chinese_words(part) if has_han(part) else _abbreviations().get(part, part).split()
    return tuple(canonical(word) for word in words if word not in _JOINING_WORDS) or tuple(words)


@lru_cache(maxsize=16384)
def _chinese_words(run: str) -> Words:
    *first, last = rjieba.cut(run) if len(run) > 3 else [run]
    # The dictionary cuts 停车时长 after 时, and 诊疗费用 after 费.
    if first and len(last) == 1 and last not in _generic() and (len(first[-1]) == 1 or run[-2:] in _generic()):
        return (*_chinese_words(run[:-2]), run[-2:])
    for length in (2, 1) if last not in _generic() else ():
        # The 量 of 重量 is no ending, so two characters must be left.
        if last[-length:] in _generic() and len(last) - length >= 2:
            return (*first, last[:-length], last[-length:])
    return (*first, last)
