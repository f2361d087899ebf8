"""Cuts a question into tokens: the cut that leaves the fewest words unknown, and then has the fewest pieces."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, lru_cache

import rjieba

from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.periods import Period, find_periods, unread_dates
from qwen_assistant.language.words import Span, blank, has_han, lexicon
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.reading import TERMS, Meaning, Reading, Token
from qwen_assistant.sql.vocabulary.mentions import Stretch, mentions_in
from qwen_assistant.sql.vocabulary.spelling import Unit, Words, as_written, stemmed, units_in
from qwen_assistant.sql.vocabulary.stored_names import StoredNames
from qwen_assistant.sql.vocabulary.terms import Terms

_QUOTED = re.compile(r"""(?<![A-Za-z\d])'([^']+)'(?![A-Za-z])|"([^"]+)"|“([^”]+)”|‘([^’]+)’|「([^」]+)」""")
_MAX_PHRASE_UNITS = 8
# Past this the question is prose, and only a model can read it.
_MAX_UNITS_TO_GUESS_AT = 120
_OPEN_CLASSES = ("someone", "name ending", "details")
_SEARCHES = frozenset(["contains", "starts with", "ends with", "with"])
_PIECE, _UNKNOWN = 1.5, 100


@dataclass
class _Edge:
    meanings: dict[Meaning, float] = field(default_factory=dict)
    period: Period | None = None
    quantity: Quantity | None = None
    is_quoted: bool = False
    stands_for: str = ""

    def add(self, meaning: Meaning) -> None:
        self.meanings[meaning] = min(meaning.cost, self.meanings.get(meaning, meaning.cost))

    @property
    def is_name(self) -> bool:
        return any(meaning.kind in (*TERMS, "value") and cost <= 0.3 for meaning, cost in self.meanings.items())

    @property
    def cost(self) -> float:
        is_sure = self.period or self.quantity or self.stands_for
        return _PIECE + min(1.4, 0.1 if is_sure else 9, *self.meanings.values())


Lattice = dict[Stretch, _Edge]


@cache
def _shorthand() -> dict[Words, str]:
    return {as_written(phrase): longer for phrase, longer in lexicon("shorthand")}


@cache
def _general_words() -> dict[Words, list[Meaning]]:
    words: dict[Words, list[Meaning]] = defaultdict(list)
    for phrase, name in lexicon("grammar"):
        words[as_written(phrase)].append(Meaning("word", name))
    for phrase, name in lexicon("light"):
        words[as_written(phrase)].append(Meaning("light", name))
    for phrase, _ in (*lexicon("filler"), *lexicon("chat")):
        words[as_written(phrase)].append(Meaning("light", "filler"))
    return dict(words)


class Reader:
    def __init__(self, database: Database, today: date) -> None:
        self._catalog = catalog = database.catalog
        self._today = today
        self._terms = Terms(database)
        self._stored = StoredNames(database)
        self._own_words: dict[Words, list[Meaning]] = defaultdict(list)
        for name, phrases in (*catalog.phrases.items(), ("filler", catalog.business_names)):
            meaning = Meaning("light", name) if name == "filler" else Meaning("word", name)
            for phrase in phrases if name == "filler" else (name, *phrases):
                self._own_words[stemmed(as_written(phrase))].append(meaning)
        self.read = lru_cache(maxsize=256)(self._read)

    def _read(self, question: str) -> Reading:
        """Looser ways to link a word are tried only while some are unknown."""
        units = units_in(question)
        lattice = self._lattice(question, units)
        reading = self._best(question, units, lattice)
        for widen in (self._add_translations, self._add_other_names, self._add_near_names):
            if reading.unknown_spans and len(units) <= _MAX_UNITS_TO_GUESS_AT:
                widen(reading, units, lattice)
                reading = self._best(question, units, lattice)
        return reading

    def _add_translations(self, _: Reading, units: list[Unit], lattice: Lattice) -> None:
        for stretch, meaning in mentions_in(units, self._terms, self._catalog, translate=True):
            # A word of grammar or a stored name gains no second sense from a dictionary.
            if all(m.kind in TERMS or m.name in _OPEN_CLASSES for m in lattice[stretch].meanings):
                lattice[stretch].add(meaning)

    def _add_other_names(self, reading: Reading, units: list[Unit], lattice: Lattice) -> None:
        _place(lattice, units, self._stored.meant_in(reading.question, units, reading.unknown_spans))

    def _add_near_names(self, reading: Reading, units: list[Unit], lattice: Lattice) -> None:
        # What is quoted beside "contains" is text to search for.
        if not (reading.classes & _SEARCHES and any(token.is_quoted for token in reading.tokens)):
            _place(lattice, units, self._stored.nearly_in(reading.question, reading.unknown_spans))

    def _lattice(self, question: str, units: list[Unit]) -> Lattice:
        lattice: Lattice = defaultdict(_Edge)
        written = tuple(unit.text for unit in units)
        stems = stemmed(written)
        for start in range(len(units)):
            for end in range(start + 1, min(start + _MAX_PHRASE_UNITS, len(units)) + 1):
                for meaning in (*_general_words().get(written[start:end], ()), *self._own_words.get(stems[start:end], ())):
                    lattice[start, end].add(meaning)
                if written[start:end] in _shorthand():
                    lattice[start, end].stands_for = _shorthand()[written[start:end]]
        for stretch, meaning in mentions_in(units, self._terms, self._catalog, translate=False):
            lattice[stretch].add(meaning)
        quoted = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(question)]
        for stretch in filter(None, (_stretch_of(span, units) for span in quoted)):
            lattice[stretch].is_quoted = True
        found = self._stored.spelt_in(question)
        _place(lattice, units, (hit for hit in found if _may_be_value(*hit, question, units, lattice)))
        self._add_periods_and_numbers(question, units, lattice)
        return lattice

    def _add_periods_and_numbers(self, question: str, units: list[Unit], lattice: Lattice) -> None:
        periods = find_periods(question, self._today)
        names = [(units[a].span[0], units[b - 1].span[1]) for (a, b), edge in lattice.items() if b - a > 1 and edge.is_name]
        if names and unread_dates(question, periods):
            # 上月初诊 is not about the start of last month.
            periods = find_periods(blank(question, names), self._today)
        for period in periods:
            stretch = _stretch_of(period.span, units)
            # Beside another period, 周末 means each of its weekends.
            if stretch and not (len(periods) > 1 and Meaning("word", "weekends") in lattice[stretch].meanings):
                lattice[stretch].period = period
        spans = [period.span for period in periods if not period.text.isdecimal()]
        for quantity in find_quantities(blank(question, spans)):
            if not (stretch := _stretch_of(quantity.span, units)):
                continue
            # The unit of "3 orders" may be a table, and that of 4个季度 a time grain.
            for end in range(stretch[0] + 1, stretch[1]) if quantity.unit else ():
                text = question[quantity.span[0] : units[end - 1].span[1]]
                rest = lattice.get((end, stretch[1]))
                bare = [q for q in find_quantities(text) if q.span == (0, len(text)) and q.value == quantity.value]
                if bare and rest and _is_a_noun(rest, quantity):
                    stretch, quantity = (stretch[0], end), replace(bare[0], span=(quantity.span[0], units[end - 1].span[1]))
                    break
            lattice[stretch].quantity = quantity

    def _best(self, question: str, units: list[Unit], lattice: Lattice) -> Reading:
        ends: dict[int, list[int]] = defaultdict(list)
        sealed = [stretch for stretch, edge in lattice.items() if edge.is_quoted]
        for (start, end), edge in lattice.items():
            is_cut = any(start < last and first < end and (start > first or end < last) for first, last in sealed)
            if (edge.meanings or edge.period or edge.quantity or edge.is_quoted or edge.stands_for) and not is_cut:
                ends[start].append(end)
        best: dict[int, tuple[float, int]] = {len(units): (0, 0)}
        for start in reversed(range(len(units))):
            options = [(best[end][0] + lattice[start, end].cost, -end) for end in ends[start]]
            best[start] = min([(best[start + 1][0] + _UNKNOWN, -start - 1), *options])
        tokens, start = [], 0
        while start < len(units):
            end = -best[start][1]
            span = (units[start].span[0], units[end - 1].span[1])
            tokens += self._tokens(span, question[slice(*span)], lattice[start, end] if end in ends[start] else _Edge())
            start = end
        return Reading(question, _with_words_whole(question, tokens))

    def _tokens(self, span: Span, text: str, edge: _Edge) -> list[Token]:
        is_named = any(meaning.kind != "light" and cost <= 0.4 for meaning, cost in edge.meanings.items())
        if edge.stands_for and not is_named:
            parts = self.read(edge.stands_for).all_tokens
            return [replace(token, span=span, text=text, is_implied=True) for token in parts]
        meanings = tuple(replace(m, cost=cost) for m, cost in sorted(edge.meanings.items(), key=lambda item: item[1]))
        is_value = any(meaning.kind == "value" and not meaning.cost for meaning in meanings)
        if is_value or (edge.period is None and any(meaning.kind == "word" for meaning in meanings)):
            return [Token(span, text, meanings, is_quoted=edge.is_quoted)]
        return [Token(span, text, meanings, edge.period, edge.quantity, edge.is_quoted)]


def _is_a_noun(edge: _Edge, quantity: Quantity) -> bool:
    if quantity.unit and quantity.unit.dimension == "count":
        return any(meaning.kind == "light" for meaning in edge.meanings)
    is_counted = quantity.unit is not None and quantity.unit.dimension in ("people", "vehicles", "orders")
    return is_counted and bool(edge.meanings)


def _stretch_of(span: Span, units: list[Unit]) -> Stretch | None:
    inside = [n for n, unit in enumerate(units) if span[0] <= unit.span[0] and unit.span[1] <= span[1]]
    return (inside[0], inside[-1] + 1) if inside else None


def _place(lattice: Lattice, units: list[Unit], found: Iterable[tuple[Span, Meaning]]) -> None:
    for span, meaning in list(found):
        if stretch := _stretch_of(span, units):
            lattice[stretch].add(meaning)


def _may_be_value(span: Span, meaning: Meaning, question: str, units: list[Unit], lattice: Lattice) -> bool:
    """A state called OR, a song called "You" or a cell holding 是 is meant only where it is marked as a name."""
    text, edge = question[slice(*span)], lattice.get(_stretch_of(span, units) or (0, 0), _Edge())
    if edge.is_quoted:
        return True
    is_marked = span[0] > 0 and text == meaning.name.strip() and text != text.lower() and text != "I"
    if len(text) == 1 and text.isascii():
        return is_marked
    words = as_written(text)
    is_everyday = all((word,) in _general_words() for word in words) if text.isascii() else words in _general_words()
    is_term = any(m.kind in TERMS and cost <= 0.3 for m, cost in edge.meanings.items())
    is_verb = Meaning("light", "link") in edge.meanings and len(text) > (1 if has_han(text) else 3)
    return is_marked or not ((is_everyday and not is_verb) or (is_term and text.isascii()))


def _with_words_whole(question: str, tokens: list[Token]) -> list[Token]:
    """会员 is not the filler 会 and the 员 of 员工: a noun or verb cut into loose characters is unknown."""
    unknown: set[int] = set()
    for span, tag in _chinese_words(question):
        inside = [n for n, token in enumerate(tokens) if token.span[0] < span[1] and span[0] < token.span[1]]
        if len(inside) < 2 or any(tokens[n].kind in ("word", "number", "period") for n in inside):
            continue
        loose = [n for n in inside if len(tokens[n].text) == 1]
        is_verb_and_object = tag.startswith("v") and ("link" in tokens[inside[0]].classes or tokens[inside[0]].kind == "column") and (tokens[inside[-1]].kind in TERMS or bool(tokens[inside[-1]].classes & {"event word", "aside"}))
        has_frame = any(tokens[n].classes & {"total", "which", "all", "of", "name ending", "pronoun"} for n in loose)
        has_frame = has_frame or bool(set.intersection(*(set(tokens[n].meanings) for n in inside)) - {Meaning("light", "filler")}) and tokens[inside[0]].kind in TERMS
        has_loose_term = any(tokens[n].kind in TERMS for n in loose)
        if not (is_verb_and_object or has_frame) and (has_loose_term or (loose == inside and tag[0] in "nv")):
            unknown.update(loose)
    return [Token(token.span, token.text) if n in unknown else token for n, token in enumerate(tokens)]


def _chinese_words(question: str) -> Iterator[tuple[Span, str]]:
    position = 0
    for word, tag in rjieba.tag(question, hmm=False) if has_han(question) else ():
        if len(word) > 1 and has_han(word):
            yield (position, position + len(word)), tag
        position += len(word)
