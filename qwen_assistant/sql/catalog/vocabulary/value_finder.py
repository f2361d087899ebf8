"""Finds the stretches of a question that may refer to a stored value."""

import re
from collections.abc import Iterator
from functools import cache

from qwen_assistant.language.glossary import MAX_WORD_CHARACTERS
from qwen_assistant.language.words import PhraseBook, Span, has_han
from qwen_assistant.sql.catalog.entries import Catalog
from qwen_assistant.sql.catalog.values import FuzzyValueMatch, ValueIndex
from qwen_assistant.sql.catalog.vocabulary.spelling import phrases_by_class
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenMeaning

COSTS = {"exact": 0, "short": 0.3, "pinyin": 0.4, "prefix": 1.0, "part": 1.2, "misspelt": 1.4}
_SYNONYM = 0.8
_FEW_VALUES = 60
_MAX_UNKNOWN = 3
_MAX_NEAR_CHARACTERS = 30
# 没发货 is stored as 未发货 or 待发货.
_NOT_YET = re.compile(r"(?:没有?|未|待)(\w\w)")


@cache
def _fellows() -> PhraseBook[tuple[str, ...]]:
    lines = phrases_by_class("value_synonyms").values()
    return PhraseBook((phrase, phrases) for phrases in lines for phrase in phrases)


class StoredValueFinder:
    def __init__(self, catalog: Catalog, values: ValueIndex) -> None:
        self._index = values
        self._tables = catalog.tables
        self._listed = PhraseBook(self._catalog_values())

    def spelt_in(self, question: str) -> Iterator[tuple[Span, TokenMeaning]]:
        for hit in self._index.find(question):
            text = question[slice(*hit.span)]
            if hit.how != "short" or (len(text) > 1 and (has_han(text) or text[0].isupper() or " " in text)):
                yield hit.span, TokenMeaning("value", hit.value, hit.table, hit.column, COSTS[hit.how])
        for match in _NOT_YET.finditer(question):
            yield from ((match.span(), meaning) for start in "未待" for meaning in self._synonyms(start + match[1]))
        for found in self._listed.find(question):
            yield from ((found.span, meaning) for meaning in found.meanings)

    def meant_in(self, question: str, unknown: list[Span]) -> Iterator[tuple[Span, TokenMeaning]]:
        """The stored values that unknown words are common synonyms of."""
        for found in _fellows().find(question):
            if any(start < found.span[1] and found.span[0] < end for start, end in unknown):
                phrases = {phrase for line in found.meanings for phrase in line}
                yield from ((found.span, meaning) for phrase in phrases for meaning in self._synonyms(phrase))

    def nearly_in(self, question: str, unknown: list[Span]) -> Iterator[tuple[Span, TokenMeaning]]:
        """The stored values that unknown words are a part or a misspelling of."""
        for start, end in unknown[:_MAX_UNKNOWN]:
            spans = [(start, end)]
            if has_han(question[start:end]) and end - start <= 2 * MAX_WORD_CHARACTERS:
                # Where Chinese words end is not known, and a name may start with a word of grammar.
                low, high = max(0, start - 1), min(len(question), end + 1)
                spans += [(a, b) for a in range(low, end) for b in range(a + 2, min(a + 5, high) + 1) if b > start]
            yield from ((span, meaning) for span in dict.fromkeys(spans) for meaning in self._near(question, span))

    def _synonyms(self, phrase: str) -> Iterator[TokenMeaning]:
        whole = (0, len(phrase))
        for hit in (hit for hit in self._index.find(phrase) if hit.span == whole and hit.how == "exact"):
            yield TokenMeaning("value", hit.value, hit.table, hit.column, _SYNONYM)
        yield from (m.at(_SYNONYM) for hit in self._listed.find(phrase) if hit.span == whole for m in hit.meanings)

    def _near(self, question: str, span: Span) -> Iterator[TokenMeaning]:
        word = question[slice(*span)]
        is_word = all(part.isalnum() for part in word.split()) and len(word) > (0 if has_han(word) else 3)
        hits = self._index.near(word) if is_word else []
        is_marked = has_han(word) or (span[0] > 0 and word != word.lower())
        for hit in (hit for hit in hits if self._is_meant(word, hit, hits, is_marked)):
            yield TokenMeaning("value", hit.value, hit.table, hit.column, COSTS[hit.how])

    def _is_meant(self, word: str, hit: FuzzyValueMatch, hits: list[FuzzyValueMatch], is_marked: bool) -> bool:
        """`is_marked`: it is written as a name would be."""
        is_name = hit.column == self._tables[hit.table].name_column
        if len(word) == 1:
            # One character is enough to ask about, not to answer on.
            return is_name and hit.how == "prefix" and sum(other.how == "prefix" for other in hits) > 1
        is_few = len(hit.value) <= _MAX_NEAR_CHARACTERS and len(self._index.of(hit.table, hit.column)) <= _FEW_VALUES
        if hit.how == "misspelt":
            return is_marked if is_name else is_few and not has_han(word)
        is_whole_word = has_han(word) or f" {word.lower()} " in f" {hit.value.lower()} "
        return is_whole_word and (is_marked or hit.how == "prefix") and (is_few or (is_name and is_marked))

    def _catalog_values(self) -> Iterator[tuple[str, TokenMeaning]]:
        for name, table in self._tables.items():
            for column, entry in table.columns.items():
                # A listed value may occur only in rows that this role cannot see.
                stored = self._index.of(name, column) if entry.values and entry.is_text else []
                for value, phrases in entry.values.items():
                    if not entry.is_text or value in stored or value.isdecimal():
                        yield from ((phrase, TokenMeaning("value", value, name, column)) for phrase in phrases)
