"""Cuts a question into tokens. Looser ways to link a word are tried only while some word is unknown."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache

from qwen_assistant.language.words import Span, has_han, lexicon
from qwen_assistant.sql.catalog.entries import Catalog
from qwen_assistant.sql.catalog.values import ValueIndex
from qwen_assistant.sql.catalog.vocabulary.lattice import LatticeEdge, WordLattice
from qwen_assistant.sql.catalog.vocabulary.mentions import mentions_in
from qwen_assistant.sql.catalog.vocabulary.periods_and_numbers import add_periods_and_numbers
from qwen_assistant.sql.catalog.vocabulary.spelling import Words, as_written, stemmed
from qwen_assistant.sql.catalog.vocabulary.terms import CatalogTermIndex
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS, QuestionToken, TokenizedQuestion, TokenMeaning
from qwen_assistant.sql.catalog.vocabulary.value_finder import StoredValueFinder
from qwen_assistant.sql.catalog.vocabulary.whole_words import with_words_whole

_MAX_PHRASE_UNITS = 8
# Past this the question is prose, and only a model can read it.
_MAX_UNITS_TO_GUESS_AT = 120


@cache
def _shorthand() -> dict[Words, str]:
    return {as_written(phrase): longer for phrase, longer in lexicon("shorthand")}


@cache
def _general_words() -> dict[Words, list[TokenMeaning]]:
    words: dict[Words, list[TokenMeaning]] = defaultdict(list)
    for phrase, name in lexicon("grammar"):
        words[as_written(phrase)].append(TokenMeaning("word", name))
    for phrase, name in lexicon("light"):
        words[as_written(phrase)].append(TokenMeaning("light", name))
    for phrase, _ in (*lexicon("filler"), *lexicon("chat")):
        words[as_written(phrase)].append(TokenMeaning("light", "filler"))
    return dict(words)


class QuestionTokenizer:
    """Splits a question into tokens, each with what it may mean in one catalog. Results are cached."""

    def __init__(self, catalog: Catalog, values: ValueIndex, today: date) -> None:
        self._catalog = catalog
        self._today = today
        self._terms = CatalogTermIndex(catalog, values)
        self._stored = StoredValueFinder(catalog, values)
        self._own_words: dict[Words, list[TokenMeaning]] = defaultdict(list)
        for name, phrases in catalog.phrases.items():
            meaning = TokenMeaning("light", name) if name == "filler" else TokenMeaning("word", name)
            for phrase in phrases if name == "filler" else (name, *phrases):
                self._own_words[stemmed(as_written(phrase))].append(meaning)
        # As written, since the stem of a name may be that of another word: "the park", "the parking".
        self._own_names = set(map(as_written, catalog.business_names))
        self._cached = lru_cache(maxsize=256)(self._read)

    def read(self, question: str) -> TokenizedQuestion:
        return self._cached(question, True)

    def read_plainly(self, question: str) -> TokenizedQuestion:
        """Tokenizes without the catalog's own `phrases`, which mean something only to its verified queries."""
        reading = self.read(question)
        has_own_phrase = not reading.words.isdisjoint(self._catalog.phrases)
        return self._cached(question, False) if has_own_phrase else reading

    def _read(self, question: str, with_own_phrases: bool) -> TokenizedQuestion:
        lattice = WordLattice(question)
        self._add_words(lattice, with_own_phrases)
        self._add_names(lattice)
        add_periods_and_numbers(lattice, self._today)
        reading = self._best(lattice)
        for find_more in (self._stored.meant_in, self._stored.nearly_in):
            if reading.unknown_spans and len(lattice.written) <= _MAX_UNITS_TO_GUESS_AT:
                lattice.place(find_more(question, reading.unknown_spans))
                reading = self._best(lattice)
        return reading

    def _add_words(self, lattice: WordLattice, with_own_phrases: bool) -> None:
        written, stems = lattice.written, stemmed(lattice.written)
        for start in range(len(written)):
            for end in range(start + 1, min(start + _MAX_PHRASE_UNITS, len(written)) + 1):
                words = written[start:end]
                own = [m for m in self._own_words.get(stems[start:end], ()) if with_own_phrases or m.kind == "light"]
                own += [TokenMeaning("light", "filler")] * (words in self._own_names)
                for meaning in (*_general_words().get(words, ()), *own):
                    lattice.edges[start, end].add(meaning)
                if words in _shorthand():
                    lattice.edges[start, end].stands_for = _shorthand()[words]

    def _add_names(self, lattice: WordLattice) -> None:
        for stretch, meaning in mentions_in(lattice.written, self._terms):
            lattice.edges[stretch].add(meaning)
        lattice.prefer_columns()
        found = self._stored.spelt_in(lattice.question)
        lattice.place((span, meaning) for span, meaning in found if _may_be_value(lattice, span, meaning))

    def _best(self, lattice: WordLattice) -> TokenizedQuestion:
        question = lattice.question
        lattice.share_characters()
        tokens = [t for span, edge in lattice.best_path() for t in self._tokens(span, question[slice(*span)], edge)]
        return TokenizedQuestion(question, with_words_whole(question, tokens))

    def _tokens(self, span: Span, text: str, edge: LatticeEdge) -> list[QuestionToken]:
        if edge.stands_for and not edge.names("value", "word"):
            parts = self.read_plainly(edge.stands_for).all_tokens
            if not edge.meanings or all(token.kind != "unknown" for token in parts):
                return [replace(token, span=span, text=text, is_implied=True) for token in parts]
        meanings = sorted(edge.meanings.values(), key=lambda meaning: meaning.cost)
        is_value = any(meaning.kind == "value" and not meaning.cost for meaning in meanings)
        if is_value:
            meanings = [m for m in meanings if m.kind not in TERMS or m.cost < 0.9]
        if is_value or (edge.period is None and any(meaning.kind == "word" for meaning in meanings)):
            return [QuestionToken(span, text, tuple(meanings))]
        return [QuestionToken(span, text, tuple(meanings), edge.period, edge.quantity)]


def _may_be_value(lattice: WordLattice, span: Span, meaning: TokenMeaning) -> bool:
    """A state called OR, a title such as "You" or a cell holding 是 is meant only where it is marked as a name."""
    text, edge = lattice.question[slice(*span)], lattice.at(span)
    is_capitalised = text == meaning.name.strip() and text != text.lower() and text != "I"
    if is_capitalised and (has_han(lattice.question) or (span[0] > 0 and not lattice.question.isupper())):
        return True
    words = as_written(text)
    if not text.isascii():
        return words not in _general_words()
    # "On hold", "no-show", and a verb that is also a status: "attended", "sold".
    is_ordinary = all((word,) in _general_words() for word in words) and (len(words) == 1 or len(text) < 7)
    is_ordinary &= not any(own.name in ("relation", "sell") for own in edge.meanings.values())
    return len(text) > 1 and not edge.names() and not is_ordinary
