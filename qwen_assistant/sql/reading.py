"""Accounts for each word of a question: a period, a number, something in the catalog, or unknown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import Literal

from qwen_assistant.language.names import short_names
from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import PhraseBook, Span, blank, lexicon, whole_words
from qwen_assistant.sql.catalog import Catalog

Kind = Literal["period", "number", "value", "metric", "table", "column", "word", "filler", "unknown"]
# Where a phrase has several meanings, the earlier kind is the one that counts.
_PRECEDENCE: tuple[Kind, ...] = ("metric", "table", "column", "word", "filler", "value")
TERMS = ("metric", "table", "column")


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    # A metric's, column's or word class's name, or a stored value.
    name: str = ""
    table: str = ""
    column: str = ""


@dataclass(frozen=True)
class Token:
    kind: Kind
    span: Span
    text: str
    meanings: tuple[Meaning, ...] = ()
    period: Period | None = None
    quantity: Quantity | None = None

    @property
    def number(self) -> Decimal | None:
        return self.quantity.value if self.quantity else None

    @property
    def is_count(self) -> bool:
        """A whole number of things: the 3 of "top 3", not of "top 3%"."""
        quantity = self.quantity
        if quantity is None or (quantity.unit and quantity.unit.dimension != "count"):
            return False
        return 0 < quantity.value < 10**9 and quantity.value == int(quantity.value)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(meaning.name for meaning in self.meanings if meaning.kind == self.kind))


@dataclass(frozen=True)
class Reading:
    question: str
    # Filler is left out.
    tokens: list[Token]

    def of_kind(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    @property
    def periods(self) -> list[Period]:
        return [token.period for token in self.tokens if token.period]

    @property
    def terms(self) -> list[Token]:
        return [token for token in self.tokens if token.kind in TERMS]

    @property
    def words(self) -> set[str]:
        return {name for token in self.of_kind("word") for name in token.names}

    @property
    def unknown_words(self) -> list[str]:
        return whole_words(self.question, (token.span for token in self.of_kind("unknown")))


class Vocabulary:
    def __init__(self, catalog: Catalog, stored_values: dict[tuple[str, str], list[str]]) -> None:
        self._phrases = PhraseBook(
            [
                *((phrase, Meaning("filler")) for phrase, _ in chain(lexicon("filler"), lexicon("chat"))),
                *((phrase, Meaning("filler")) for phrase in catalog.business_names),
                *((phrase, Meaning("word", name)) for phrase, name in lexicon("query")),
                *_own_phrases(catalog),
                *_terms(catalog),
                *_values(catalog, stored_values),
            ]
        )

    def read(self, question: str, today: date) -> Reading:
        # Names first: 三明 holds no number, and a shop called "May Flower" no month.
        names = [
            found.span
            for found in self._phrases.find(question)
            if found.span[1] - found.span[0] > 1
            and all(meaning.kind not in ("word", "filler") for meaning in found.meanings)
        ]
        tokens = [
            Token("period", period.span, period.text, period=period)
            for period in find_periods(question, today)
            if not _within(period.span, names)
        ]
        rest = blank(question, (token.span for token in tokens))
        phrases = [found.span for found in self._phrases.find(rest) if not rest[slice(*found.span)].isdecimal()]
        for quantity in find_quantities(blank(rest, (span for span in phrases if span in names))):
            # 一下 and 哪一天 are phrases, not numbers.
            if not _within((quantity.span[0], quantity.span[0] + 1), phrases):
                tokens.append(Token("number", quantity.span, question[slice(*quantity.span)], quantity=quantity))
        for found in self._phrases.read(blank(question, (token.span for token in tokens))):
            kinds = {meaning.kind for meaning in found.meanings}
            kind = min(kinds, key=_PRECEDENCE.index) if kinds else "unknown"
            if kind != "filler":
                tokens.append(Token(kind, found.span, question[slice(*found.span)], found.meanings))
        return Reading(question, sorted(tokens, key=lambda token: token.span))


def _within(span: Span, others: list[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def _own_phrases(catalog: Catalog) -> Iterator[tuple[str, Meaning]]:
    for name, phrases in catalog.phrases.items():
        meaning = Meaning("filler") if name == "filler" else Meaning("word", name)
        yield from ((phrase, meaning) for phrase in (name, *phrases))


def _terms(catalog: Catalog) -> Iterator[tuple[str, Meaning]]:
    for name, metric in catalog.metrics.items():
        yield from ((phrase, Meaning("metric", name, metric.table)) for phrase in (name, *metric.names))
    for name, table in catalog.tables.items():
        yield from ((phrase, Meaning("table", name, name)) for phrase in (name, *table.names))
        for column, entry in table.columns.items():
            yield from ((phrase, Meaning("column", column, name, column)) for phrase in (column, *entry.names))


def _values(catalog: Catalog, stored: dict[tuple[str, str], list[str]]) -> Iterator[tuple[str, Meaning]]:
    spellings: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    for place, values in stored.items():
        names = [value for value in values if len(value) <= 60 and not re.fullmatch(r"[\W\d]*", value)]
        spellings[place] = {value: [value, *others] for value, others in short_names(names).items()}
    for name, table in catalog.tables.items():
        for column, entry in table.columns.items():
            for value, synonyms in entry.values.items():
                # A listed value may occur only in rows that this role cannot see.
                if not entry.is_text or value in spellings[name, column]:
                    spellings[name, column].setdefault(value, []).extend(synonyms)
    for (name, column), values_spelled in spellings.items():
        for value, phrases in values_spelled.items():
            yield from ((phrase, Meaning("value", value, name, column)) for phrase in phrases)
