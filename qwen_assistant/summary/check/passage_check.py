"""Checks a sentence against the passages that it cites."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import permutations, product

import numpy as np

from qwen_assistant.answer import Evidence, EvidenceLocation, Passage, PassageEvidence, ToolOutputEvidence
from qwen_assistant.language.glossary import translations_of
from qwen_assistant.language.periods import Period
from qwen_assistant.language.units import CURRENCIES, Unit, unit_named
from qwen_assistant.language.words import Span, content_words, has_han, language_of, search_terms, split_sentences
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import WrittenAmount
from qwen_assistant.summary.check.attribution import figure_list
from qwen_assistant.summary.check.sentence import ParsedSentence, read_sentence
from qwen_assistant.summary.figures.dates import supported
from qwen_assistant.summary.figures.facts import NumericFact, in_digits
from qwen_assistant.summary.figures.grids import CLOCK

Embed = Callable[[list[str]], np.ndarray]

_BREAKS = [
    re.compile(marks) for marks in (r";", r", (?:and|while|but|or)\b", r",", r"\b(?:and|while|but|or)\b|[、而但或]")
]
# Amounts that a passage gives without a figure.
_UNWRITTEN = {
    re.compile(r"全额|全款|\bin full\b|\bfull refund"): NumericFact(Decimal(100), unit_named("%")),
    re.compile(r"\bone\b|一[个次件张位名]"): NumericFact(Decimal(1), None),
}
# The share of a sentence's words that a passage must hold to count as its source.
_GROUNDED = 0.4
# By how much another amount's words must be nearer in meaning to show that it was the one meant.
_NEARER = 0.15


@dataclass(frozen=True)
class SurroundingWords:
    """The words around an amount or a date, which say what it is the amount or date of."""

    words: str
    # Those of them that come before it.
    lead_in: str
    terms: frozenset[str]


@dataclass(frozen=True)
class PassageAmount:
    passage: int
    fact: NumericFact
    setting: SurroundingWords


class PassageChecker:
    """Checks a draft's amounts, dates and citations against the passages.

    Passages are numbered from 1, as citations are. `embed` lets a sentence be compared with a passage in another
    language.
    """

    def __init__(self, evidence: list[Evidence], today: date, embed: Embed | None) -> None:
        found = [
            (EvidenceLocation(n, passage=k), own)
            for n, item in enumerate(evidence)
            if isinstance(item, PassageEvidence)
            for k, own in enumerate(item.passages)
        ]
        self._citable = len(found)
        # What a tool gave in words is checked as a passage is, though it has no number to be cited by.
        found += [
            (EvidenceLocation(n, field="data"), Passage(item.tool, item.text))
            for n, item in enumerate(evidence)
            if isinstance(item, ToolOutputEvidence)
        ]
        self.cells, self.texts = [cell for cell, _ in found], [passage for _, passage in found]
        self._totals = [
            (n, item.total) for n, item in enumerate(evidence) if isinstance(item, PassageEvidence) and item.total
        ]
        passages, self.count = self.texts, len(found)
        self._embed = embed
        self._dates: list[tuple[Period, SurroundingWords]] = []
        self._dates_by_passage: dict[int, list[Period]] = defaultdict(list)
        self._occurrences: list[PassageAmount] = []
        self._words: dict[int, frozenset[str]] = {}
        self._languages = {number: language_of(passage.text) for number, passage in enumerate(passages, 1)}
        for number, passage in enumerate(passages, 1):
            text = f"{passage.heading}\n{passage.text}"
            self._words[number] = frozenset(content_words(text))
            for piece in split_sentences(text):
                self._add(read_sentence(piece, [], today), number, text)

    def _add(self, sentence: ParsedSentence, number: int, whole_text: str) -> None:
        self._dates += [(period, _setting(period.span, sentence)) for period in sentence.dates]
        self._dates_by_passage[number] += sentence.dates
        for amount in sentence.amounts:
            quantity = amount.quantity
            fact = NumericFact(quantity.value, quantity.unit, hint=f"{whole_text}.", is_off=amount.is_off)
            self._occurrences.append(PassageAmount(number, fact, _setting(quantity.span, sentence)))
        for pattern, fact in _UNWRITTEN.items():
            for match in pattern.finditer(sentence.gaps):
                self._occurrences.append(PassageAmount(number, fact, _setting(match.span(), sentence)))

    @property
    def dates(self) -> list[Period]:
        return [period for period, _ in self._dates]

    def numbers_of(self, cells: list[EvidenceLocation]) -> set[int]:
        return {self.cells.index(cell) + 1 for cell in cells if cell in self.cells}

    def holding(self, value: Decimal) -> list[EvidenceLocation] | None:
        """The first passage that holds this operand of a mark, in which 八折 may be 0.8, and 21:00 may be 21."""
        holders = (own for own in self._occurrences if value in _as_terms(own.fact))
        return next(([self.cells[own.passage - 1]] for own in holders), None)

    def has_the_unit_of(self, amount: WrittenAmount) -> bool:
        """False for an amount of money in a currency that the passages do not use."""
        unit, units = amount.quantity.unit, {own.fact.unit.dimension for own in self._occurrences if own.fact.unit}
        if units.isdisjoint(CURRENCIES) and "zh" in self._languages.values():
            units.add("yuan")
        return not unit or unit.dimension not in CURRENCIES or unit.dimension in units

    def problems(self, sentence: ParsedSentence) -> Iterator[str]:
        if any(not 1 <= number <= self._citable for number in sentence.citations):
            yield "it cites a passage that does not exist."
        elif self._is_miscited(sentence):
            yield "it cites the wrong passage."
        for amount, (_, total) in product(sentence.amounts, self._totals):
            (start, end), unit = amount.span, amount.quantity.unit
            is_a_total = cues.TOTAL.search(sentence.gaps, 0, start) or cues.TOTAL_AFTER.match(sentence.gaps, end)
            if (
                is_a_total
                and unit
                and unit.dimension in CURRENCIES
                and not amount.equals(NumericFact(total.value, unit_named(total.unit)))
            ):
                yield f"the total is {total.value:f}."

    def support(self, amount: WrittenAmount, sentence: ParsedSentence, question: ParsedSentence) -> NumericFact | None:
        """The amount as a passage holds it, or as it follows from amounts that the sentence or the question gives."""
        if numbers := self._holders(amount, sentence):
            return replace(amount.as_fact(), cells=(self.cells[min(numbers) - 1],))
        return next((fact for fact in self._sums(amount, sentence, question) if amount.equals(fact)), None)

    def _sums(self, amount: WrittenAmount, sentence: ParsedSentence, question: ParsedSentence) -> Iterator[NumericFact]:
        for position, total in self._totals:
            unit, cells = unit_named(total.unit), (EvidenceLocation(position, derived=0),)
            yield NumericFact(total.value, unit, cells=cells, expression=total.to_dict()["expression"])
            for charge in total.charges:
                yield NumericFact(Decimal(charge.count), None, "count")
                if charge.count > 1 and not cues.EACH.search(sentence.gaps, *sentence.clause_at(amount.span)):
                    yield NumericFact(charge.amount, unit, cells=cells, expression=f"{charge.count} * {charge.price:f}")
        others = [other.quantity for other in (*sentence.amounts, *question.amounts) if other is not amount]
        for first, second in permutations(others[:8], 2):
            a, b = first.value, second.value
            held = tuple(dict.fromkeys(cell for value in (a, b) for cell in self.holding(value) or ()))
            results = {"+": a + b, "-": a - b} if first.unit == second.unit else {"*": a * b}
            for sign, value in results.items() if first.unit and self.holding(a) and b != 1 else ():
                yield NumericFact(value, first.unit, cells=held, expression=f"{in_digits(a)} {sign} {in_digits(b)}")

    def _holders(self, amount: WrittenAmount, sentence: ParsedSentence) -> set[int]:
        """The passages that hold the amount, for the thing that the sentence gives it for."""
        cited = sentence.citations_for(amount.span) or range(1, self.count + 1)
        written = _setting(amount.span, sentence)
        return {
            own.passage
            for own in self._occurrences
            if own.passage in cited
            and (amount.equals(own.fact) or (amount.hedge == "about" and amount.rounds(own.fact)))
            and not _are_for_other_periods(own.setting, written)
            and not any(
                self._was_meant(rival, own, amount, written, sentence)
                for rival in self._occurrences
                if _are_alike(rival.fact, own.fact) and rival.fact != own.fact and not amount.equals(rival.fact)
            )
        }

    def _was_meant(
        self,
        rival: PassageAmount,
        own: PassageAmount,
        amount: WrittenAmount,
        written: SurroundingWords,
        sentence: ParsedSentence,
    ) -> bool:
        """Whether the sentence gives `own` for what the passage gives `rival` for."""
        span = amount.span
        stated = [other.span for other in sentence.amounts if other.equals(rival.fact)]
        other = min(stated, key=lambda other: abs(other[0] - span[0]), default=None)
        is_listed = other in figure_list(span, sentence) and not _has_own_words(span, sentence)
        if self._languages[own.passage] != language_of(sentence.text):
            theirs, ours, words = (_in_english(setting) for setting in (rival.setting, own.setting, written))
            if not is_listed and words & (ours - theirs):
                return False
            if rival.passage == own.passage and self._embed and not is_listed:
                draft, far, near = self._embed([written.words, rival.setting.words, own.setting.words])
                return float(draft @ far - draft @ near) > _NEARER
            # With no words to compare, two amounts must at least keep the passage's order.
            comes_first = self._occurrences.index(own) < self._occurrences.index(rival)
            # Clock times are told in any order.
            is_ordered = rival.passage == own.passage and own.fact.unit != CLOCK
            return is_ordered and other is not None and (span < other) != comes_first
        if other and is_listed:
            return _named_first(rival.setting, own.setting, sentence) == (span < other)
        if other and cues.RANGE_LINK.fullmatch(sentence.gaps, min(span[1], other[1]), max(span[0], other[0])):
            return (span < other) != (_size(own.fact) < _size(rival.fact))
        # "Opens 3 hours before and closes 45 minutes before": in other units, only the nearest word tells.
        distinct = [word for word in content_words(rival.setting.lead_in) if word not in own.setting.terms]
        if rival.fact.unit != own.fact.unit and written.terms.isdisjoint(distinct[-1:]):
            return False
        return _fits_only(rival.setting, own.setting, written)

    def counts_nothing_stated(self, amount: WrittenAmount, sentence: ParsedSentence) -> bool:
        """Whether a small number only counts what the passages list, as "the two plans" does.

        "Two bags", where they say "one bag", is a figure.
        """
        quantity = amount.quantity
        if not (self.count and quantity.in_words and quantity.value <= 5 and _is_a_count(quantity.unit)):
            return False
        noun = set(content_words(sentence.gaps[quantity.span[1] :])[:2])
        is_comparable = set(self._languages.values()) == {language_of(sentence.text)}
        return is_comparable and not any(_is_a_count(o.fact.unit) and noun & o.setting.terms for o in self._occurrences)

    def is_misplaced(self, written: Period, sentence: ParsedSentence) -> bool:
        """Whether a date from the passages is attached to something for which they give another date."""
        setting = _setting(written.span, sentence)
        own = [known for period, known in self._dates if supported(written, [period])]
        alike = [(period, s) for period, s in self._dates if (period.repeats == "week") == (written.repeats == "week")]
        rivals = [s for period, s in alike if not supported(written, [period])]
        cited = sentence.citations_for(written.span)
        if own and cited and not supported(written, [day for n in cited for day in self._dates_by_passage[n]]):
            return True
        if (
            cues.RESPECTIVELY.search(sentence.gaps)
            or not own
            or language_of(sentence.text) not in self._languages.values()
        ):
            return False
        return all(any(_fits_only(rival, known, setting) for rival in rivals) for known in own)

    def sources(self, sentence: ParsedSentence) -> set[int]:
        """The passages that hold most of the sentence's words."""
        shares = {number: self._share(sentence, number) for number in self._words}
        best = max(shares.values(), default=0)
        return {number for number, share in shares.items() if share == best >= _GROUNDED}

    def _is_miscited(self, sentence: ParsedSentence) -> bool:
        sources = self.sources(sentence)
        if not sentence.citations or not sources or sentence.amounts or sentence.dates:
            return False
        return max(self._share(sentence, n) for n in sentence.citations) < self._share(sentence, min(sources)) / 2

    def _share(self, sentence: ParsedSentence, number: int) -> float:
        words = set(content_words(sentence.gaps))
        return len(words & self._words[number]) / len(words) if words else 0


def _has_own_words(span: Span, sentence: ParsedSentence) -> bool:
    """Whether each figure of a list has its own words: "70 yuan up, 85 yuan down", but not "650元和420元两档"."""
    first, second = figure_list(span, sentence)[:2]
    return bool(content_words(sentence.between(first, second))) and not cues.RESPECTIVELY.search(sentence.gaps)


def _in_english(setting: SurroundingWords) -> set[str]:
    """Its words, and their senses. A compound that the dictionary lacks is read a character at a time."""
    english: set[str] = set()
    for word in content_words(setting.words):
        senses = translations_of(word) if has_han(word) else {word}
        english |= senses or {sense for character in word for sense in translations_of(character)}
    return english


def _as_terms(fact: NumericFact) -> tuple[Decimal, ...]:
    return (fact.value / 60,) if fact.unit == CLOCK else (fact.value, _size(fact), 1 - _size(fact))


def _size(fact: NumericFact) -> Decimal:
    return fact.value * (fact.unit.size if fact.unit else 1)


def _is_a_count(unit: Unit | None) -> bool:
    return unit is None or unit.dimension == "count"


def _are_for_other_periods(first: SurroundingWords, second: SurroundingWords) -> bool:
    """80 a month is not 80 a year."""
    periods = [{name for name, cue in cues.PER_PERIOD.items() if cue.search(s.words)} for s in (first, second)]
    return all(periods) and periods[0].isdisjoint(periods[1])


def _are_alike(first: NumericFact, second: NumericFact) -> bool:
    return (first.unit and first.unit.dimension) == (second.unit and second.unit.dimension)


def _fits_only(rival: SurroundingWords, own: SurroundingWords, written: SurroundingWords) -> bool:
    """Whether the written words hold some that are the rival's alone, and none that are the own setting's alone."""
    return bool(written.terms & (rival.terms - own.terms)) and not written.terms & (own.terms - rival.terms)


def _named_first(first: SurroundingWords, second: SurroundingWords, sentence: ParsedSentence) -> bool | None:
    """Whether the sentence's last mention of `first` comes before that of `second`; None if one is missing."""
    order = {term: position for position, term in enumerate(content_words(sentence.gaps))}
    own_terms = (first.terms - second.terms, second.terms - first.terms)
    places = [min((order[term] for term in terms if term in order), default=None) for terms in own_terms]
    return None if places[0] is None or places[1] is None else places[0] < places[1]


def _share_of(span: Span, others: list[Span], gaps: str) -> Span:
    """The part of a sentence that is about `span`: it ends at the strongest break before each neighbour."""

    def cut(start: int, end: int) -> Span | None:
        for pattern in _BREAKS:
            if match := pattern.search(gaps, start, end):
                return match.span()
        return None

    before = [cut(end, span[0]) for _, end in sorted(others, reverse=True) if end <= span[0]]
    after = [cut(span[1], start) for start, _ in sorted(others) if start >= span[1]]
    return next((found[1] for found in before if found), 0), next((found[0] for found in after if found), len(gaps))


def _setting(span: Span, sentence: ParsedSentence) -> SurroundingWords:
    others = sentence.figures
    if span not in others:
        others += [period.span for period in sentence.dates]
    start, end = _share_of(span, [other for other in others if other != span], sentence.gaps)
    words = re.sub("█+", " ", sentence.gaps[start:end])
    terms = {term for term in search_terms(words) if len(term) > 1 or not has_han(term)}
    terms |= {f"{a.quantity.value:f}" for a in sentence.amounts if start <= a.span[0] < end and a.span != span}
    terms |= {f"{p.start:%m-%d}" for p in sentence.dates if start <= p.span[0] < end and p.span != span}
    return SurroundingWords(words.strip(), sentence.gaps[start : span[0]], frozenset(terms))
