"""Which language a text is in, and how it splits into words and sentences."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Generic, Literal, TypeVar

import rjieba
import snowballstemmer

from qwen_assistant.files import read_packaged_yaml

Language = Literal["zh", "en"]
Span = tuple[int, int]
T = TypeVar("T")

HAN = "\u3400-\u9fff"
_HAN_RUN = re.compile(f"[{HAN}]+")
_MAX_FOLDED = 16_384
_LATIN = re.compile("[a-z']")
_LETTER = rf"[^\W\d_{HAN}]"
_UNIT = re.compile(rf"[{HAN}]|{_LETTER}+(?:'{_LETTER}+)?|\d+|[%<>=+]")
_WIDE = f"[{HAN}\u3000-\u303f\uff00-\uffef]"
_SEAMLESS_WRAP = re.compile(rf"(?<={_WIDE})\n|\n(?={_WIDE})|(?<=\w-)\n|\xad\n")
_CHINESE_GRAMMAR = re.compile("[的了吗呢吧是哪么请几谁啥]|多少|如何|可以")
_ENGLISH_GRAMMAR = re.compile(
    r"\b(?:the|is|are|was|were|what|which|who|when|where|why|how|do|does|did|can|will|of|for|in|at|show|list)\b"
)
_SENTENCE_END = re.compile(
    r"(?:[。！？]|(?<!\be\.g)(?<!\bi\.e)(?<!\b[ap]\.m)(?<!\bvs)(?<!\b[Nn]o)(?<!\bapprox)(?<!^\d)(?<!^\d\d)"
    r"(?<!\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec))[.!?](?=[\s\"”]|\[\d))"
    r"[\"”）)]*(?: ?\[\d+\])*[。.]?\s*|\n\s*",
    re.MULTILINE,
)


class _CaseFoldTable(dict[int, str]):
    """The table for `fold`, filled in as characters are met."""

    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKC", chr(code)).lower().replace("’", "'").replace("−", "-")
        folded = folded if len(folded) == 1 else chr(code)
        if len(self) < _MAX_FOLDED:
            self[code] = folded
        return folded


_FOLDED = _CaseFoldTable()


def fold(text: str) -> str:
    """Lower case and half width, character for character, so that positions carry over."""
    return text.translate(_FOLDED)


def has_han(text: str) -> bool:
    return _HAN_RUN.search(text) is not None


def language_of(text: str) -> Language:
    """The text's language, judged by its grammar words, since names of either language turn up in both."""
    if not has_han(text):
        return "en"
    return "en" if len(_ENGLISH_GRAMMAR.findall(fold(text))) > len(_CHINESE_GRAMMAR.findall(text)) else "zh"


def blank(text: str, spans: Iterable[Span]) -> str:
    """`text` with those spans struck out and every position kept."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "█" * (end - start)
    return "".join(characters)


def split_sentences(text: str) -> list[str]:
    """Pieces that join back to `text`, each with its trailing citations and white space."""
    cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def rejoin(lines: Iterable[str]) -> str:
    """Wrapped lines as one. Chinese is wrapped anywhere, and English at a space or a hyphen."""
    text = "\n".join(lines)
    return _SEAMLESS_WRAP.sub("", re.sub(r"\s*\n\s*", "\n", text)).replace("\n", " ")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    if not _LATIN.search(word):
        return word
    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def units_of(text: str) -> list[tuple[str, Span]]:
    """Chinese characters and stemmed words, with where each stands."""
    return [(stem(match[0]), match.span()) for match in _UNIT.finditer(fold(text))]


@lru_cache(maxsize=8192)
def _key_of(phrase: str) -> tuple[str, ...]:
    return tuple(unit for unit, _ in units_of(phrase))


@dataclass(frozen=True)
class PhraseMatch(Generic[T]):
    """A piece of a text, with the meanings that a PhraseBook has for it."""

    span: Span
    # Empty for a word that the phrase book lacks.
    meanings: tuple[T, ...]


class PhraseBook(Generic[T]):
    """A dictionary of phrases in either language with their meanings, which can segment a text into them."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self._meanings: dict[tuple[str, ...], list[T]] = {}
        for phrase, meaning in entries:
            key = _key_of(phrase)
            if key and meaning not in self._meanings.setdefault(key, []):
                self._meanings[key].append(meaning)
        # By its first unit, the length of the longest phrase.
        self._reach = {key[0]: len(key) for key in sorted(self._meanings, key=len)}

    def read(self, text: str) -> list[PhraseMatch[T]]:
        """Segments the text so as to leave the fewest words unknown, and then into the fewest pieces."""
        found = units_of(text)
        units = tuple(unit for unit, _ in found)
        best = {len(units): (0, 0, 0)}
        for start in reversed(range(len(units))):
            options = [(best[start + 1][0] + 1, best[start + 1][1] + 1, -(start + 1))]
            reach = self._reach.get(units[start], 0)
            for end in range(start + 1, min(start + reach, len(units)) + 1):
                if end > start + 1 and "█" in text[found[end - 2][1][1] : found[end - 1][1][0]]:
                    break
                if units[start:end] in self._meanings:
                    options.append((best[end][0], best[end][1] + 1, -end))
            best[start] = min(options)
        pieces, start = [], 0
        while start < len(units):
            end = -best[start][2]
            span = (found[start][1][0], found[end - 1][1][1])
            pieces.append(PhraseMatch(span, tuple(self._meanings.get(units[start:end], ()))))
            start = end
        return pieces

    def covers(self, text: str) -> bool:
        """Whether every word of `text` is in the book."""
        return all(piece.meanings for piece in self.read(text))

    def find(self, text: str) -> list[PhraseMatch[T]]:
        return [piece for piece in self.read(text) if piece.meanings] if self._meanings else []


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    files = Path(__file__).with_name("lexicon").glob("*.yaml")
    return {section: classes for file in files for section, classes in read_packaged_yaml(file).items()}


def lexicon(section: str) -> Iterator[tuple[str, str]]:
    """Each phrase of a section of the files in lexicon/, with the name of its class."""
    for name, phrases in _lexicon()[section].items():
        for phrase in re.split(r",\s+", phrases):
            yield phrase.strip('"'), name


@cache
def phrase_book(*sections: str) -> PhraseBook[str]:
    return PhraseBook(entry for section in sections for entry in lexicon(section))


@lru_cache(maxsize=32)
def _book_of_names(*names: str) -> PhraseBook[str]:
    return PhraseBook((name, name) for name in names)


def names_in(text: str, names: Iterable[str]) -> list[PhraseMatch[str]]:
    """Finds the names in `text` without stemming, so that "the parking" does not match "the park"."""

    def letters(phrase: str) -> list[str]:
        return _UNIT.findall(fold(phrase))

    found = _book_of_names(*names).find(text)
    return [each for each in found if letters(text[slice(*each.span)]) in map(letters, each.meanings)]


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(phrase for section in ("filler", "stop") for phrase, _ in lexicon(section))


def content_words(text: str) -> list[str]:
    """Stemmed words, less those that carry no topic."""
    words: list[str] = []
    # Wi-Fi and e-mail are written without their hyphens too.
    joined = re.sub(r"\b([a-z]{1,2})-(?=[a-z])", r"\1", fold(text))
    for piece in re.findall(rf"[{HAN}]+|{_LETTER}+(?:'{_LETTER}+)?|\d+", joined):
        words += rjieba.cut(piece) if has_han(piece) else [piece]
    return [word if has_han(word) else stem(word) for word in words if word not in _stop_words()]


def search_terms(text: str) -> list[str]:
    """Words, plus pairs of characters, which still match where two texts were cut into different words."""
    return content_words(text) + character_pairs(text)


def character_pairs(text: str) -> list[str]:
    """The Chinese character bigrams, each with a # so that none is taken for a word."""
    pairs = [a + b for run in _HAN_RUN.findall(text) for a, b in pairwise(run)]
    return [f"#{pair}" for pair in pairs if pair not in _stop_words()]


def whole_spans(text: str, spans: Iterable[Span]) -> list[Span]:
    """The words that these spans touch; neighbouring Chinese words are given as one."""
    touched = {position for start, end in spans for position in range(start, end)}
    for _, start, end in rjieba.tokenize(text) if touched else ():
        if touched.intersection(range(start, end)):
            touched.update(range(start, end))
    kept = "".join(character if position in touched else " " for position, character in enumerate(text))
    return [word.span() for word in re.finditer(r"\S+", kept)]


def whole_words(text: str, spans: Iterable[Span]) -> list[str]:
    return list(dict.fromkeys(text[start:end] for start, end in whole_spans(text, spans)))
