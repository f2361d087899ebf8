"""Cuts a question into tokens: the cut that leaves the fewest words unknown, and then has the fewest pieces."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, lru_cache
from itertools import pairwise

import rjieba

from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.periods import Period, find_periods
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
_OPEN_CLASSES = ("echo", "aside", "someone", "name ending", "details")
_SEARCHES = frozenset(["contains", "starts with", "ends with", "with"])
_FRAMES = frozenset(["total", "which", "all", "of", "pronoun"])
_PARTICLES = "的了吗呢吧啊是有和各每几哪比按个家"
_MAX_LOOSE_PAIRS = 4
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
        words[as_written(phrase)].append(Meaning("light", name, cost=0.6 * (name == "name ending")))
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
        if pairs := _loose_pairs(reading):
            _place(lattice, units, self._stored.nearly_at(question, pairs))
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
                for meaning in (
                    *_general_words().get(written[start:end], ()),
                    *self._own_words.get(stems[start:end], ()),
                ):
                    lattice[start, end].add(meaning)
                if written[start:end] in _shorthand():
                    lattice[start, end].stands_for = _shorthand()[written[start:end]]
        for stretch, meaning in mentions_in(units, self._terms, self._catalog, translate=False):
            lattice[stretch].add(meaning)
        quoted = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(question)]
        for stretch in filter(None, (_stretch_of(span, units) for span in quoted)):
            lattice[stretch].is_quoted = True
        for place, end in ((place, end) for place in range(len(units)) for end in (place + 1, place + 2)):
            if "".join(written[place:end]) in self._terms.echoes and end <= len(units):
                lattice[place, end].add(Meaning("light", "echo", cost=1.38))
        found = [*self._stored.spelt_in(question), *self._stored.numbered_in(question)]
        _place(lattice, units, (hit for hit in found if _may_be_value(*hit, question, units, lattice)))
        self._add_periods_and_numbers(question, units, lattice)
        return lattice

    def _add_periods_and_numbers(self, question: str, units: list[Unit], lattice: Lattice) -> None:
        periods = find_periods(question, self._today)
        names = [
            (units[a].span[0], units[b - 1].span[1]) for (a, b), edge in lattice.items() if b - a > 1 and edge.is_name
        ]
        # 上月初诊 is not about the start of last month, nor 5月票房 about a 月票.
        names = [(a, b) for a, b in names if not any(p.span[0] <= a and b <= p.span[1] for p in periods)]
        if names and has_han(question):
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
                is_picked = stretch[0] > 0 and units[stretch[0] - 1].text in "的哪"
                is_grain = rest is not None and is_picked and any(m.name in ("day", "month") for m in rest.meanings)
                if bare and rest and (is_grain or _is_a_noun(rest, quantity)):
                    stretch, quantity = (
                        (stretch[0], end),
                        replace(bare[0], span=(quantity.span[0], units[end - 1].span[1])),
                    )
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
        if edge.is_quoted:
            meanings = tuple(
                meaning
                for meaning in meanings
                if meaning.kind == "value" or (meaning.kind in TERMS and meaning.cost < 1)
            )
        is_value = any(meaning.kind == "value" and not meaning.cost for meaning in meanings)
        if is_value or (edge.period is None and any(meaning.kind == "word" for meaning in meanings)):
            return [Token(span, text, meanings, is_quoted=edge.is_quoted)]
        return [Token(span, text, meanings, edge.period, edge.quantity, edge.is_quoted)]


def _loose_pairs(reading: Reading) -> list[Span]:
    """大件 reads as two small words, and may yet be the start of a stored name."""
    loose = [t for t in reading.all_tokens if len(t.text) == 1 and has_han(t.text) and t.text not in _PARTICLES]
    pairs = [(first.span[0], second.span[1]) for first, second in pairwise(loose) if first.span[1] == second.span[0]]
    return pairs[:_MAX_LOOSE_PAIRS]


def _is_a_noun(edge: _Edge, quantity: Quantity) -> bool:
    if quantity.unit and quantity.unit.dimension == "count":
        return any(meaning.kind == "light" for meaning in edge.meanings)
    if quantity.value == 1 and any(meaning.kind in TERMS for meaning in edge.meanings):
        return True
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
    is_marked = (
        (span[0] > 0 or has_han(question)) and text == meaning.name.strip() and text != text.lower() and text != "I"
    )
    if len(text) == 1 and text.isascii():
        return is_marked
    words = as_written(text)
    is_everyday = all((word,) in _general_words() for word in words) if text.isascii() else words in _general_words()
    is_term = any(m.kind in TERMS and cost <= 0.3 for m, cost in edge.meanings.items())
    is_verb = Meaning("light", "link") in edge.meanings and len(text) > (1 if has_han(text) else 3)
    return is_marked or not ((is_everyday and not is_verb) or (is_term and text.isascii()))


def _with_words_whole(question: str, tokens: list[Token]) -> list[Token]:
    """会员 is not the filler 会 and the 员 of 员工: a word cut into loose characters is unknown."""
    unknown: set[Token] = set()
    for span, tag in _chinese_words(question):
        inside = [token for token in tokens if token.span[0] < span[1] and span[0] < token.span[1]]
        # The cut of a dictionary is no better than ours where it splits a longer name.
        follows_a_name = any(token.kind == "value" and token.span[1] == span[0] for token in tokens)
        if any(t.span[0] < span[0] or t.span[1] > span[1] for t in inside) or (
            follows_a_name and "echo" in inside[0].classes and "link" in inside[-1].classes
        ):
            continue
        loose = [token for token in inside if len(token.text) == 1]
        has_loose_term = any(token.kind in TERMS or token.classes == {"echo"} for token in loose)
        if (
            len(inside) > 1
            and (has_loose_term or (loose == inside and tag[0] in "nvfsabj"))
            and not _is_a_phrase(inside, tag)
        ):
            unknown.update(loose)
    return [Token(token.span, token.text) if token in unknown else token for token in tokens]


def _is_a_phrase(parts: list[Token], tag: str) -> bool:
    """Whether a dictionary's word means no more than its parts: 各店, 动画片, 下单, 花钱."""
    first, last = parts[0], parts[-1]
    if any(part.kind in ("word", "number", "period", "value") or part.classes & _FRAMES for part in parts):
        return True
    is_verb = tag.startswith("v") and ("link" in first.classes or first.kind == "column")
    is_object = (
        last.kind in TERMS
        or bool(last.classes & {"event word", "aside"})
        or ("echo" in last.classes and first.kind == "column")
    )
    is_repeat = any(meaning.kind in TERMS and meaning in last.meanings for meaning in first.meanings)
    return (is_verb and is_object) or is_repeat or "measure word" in first.classes and "event word" in last.classes


def _chinese_words(question: str) -> Iterator[tuple[Span, str]]:
    position = 0
    for word, tag in rjieba.tag(question, hmm=False) if has_han(question) else ():
        if len(word) > 1 and has_han(word):
            yield (position, position + len(word)), tag
        position += len(word)
