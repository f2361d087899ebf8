"""Extracts prices from passages, and the height and age rules that say who pays which."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.knowledge.prices.party import HeightOrAge, telling_words
from qwen_assistant.language.numbers import Quantity, find_quantities
from qwen_assistant.language.units import COUNTABLE, CURRENCIES, Unit, unit_named
from qwen_assistant.language.words import PhraseMatch, blank, fold, phrase_book, split_sentences

FAMILY = "family"
_BRACKETS = re.compile(r"[(（][^)）]*[)）]")
_CLAUSE = re.compile(r"(?:[^,;。、.\n]|[,.](?=\d))+")
_UNIT_IN_A_HEADER = re.compile(r"^\|.*?\((\w+)\)")
_LINKS = re.compile(
    r"^(?:and|while|for|an?|the)\s+|\s*(?:每[张人位个份节顶副件套杯次]|[为是]|\b(?:is|are|costs?|pays?|each)\b)", re.I
)


@dataclass(frozen=True)
class ListedPrice:
    label: str
    amount: Decimal
    unit: Unit
    passage: Passage
    payer: str
    # The words that set it apart from that payer's usual price: "annual", "weekend".
    terms: frozenset[str]


@dataclass(frozen=True)
class PriceEligibilityRule:
    """A range of heights or ages, and which price a person within it pays."""

    dimension: str
    # The bounds, and those of them that the rule leaves out.
    least: Decimal
    most: Decimal
    excluded: tuple[Decimal, ...]
    # Whose price such a person pays; empty for none.
    payer: str
    passage: Passage

    def holds_for(self, trait: HeightOrAge) -> bool:
        is_inside = self.least <= trait.size <= self.most and trait.size not in self.excluded
        return trait.dimension == self.dimension and is_inside


def prices_in(passage: Passage) -> Iterator[ListedPrice]:
    text = fold(passage.text)
    header = _UNIT_IN_A_HEADER.search(text)
    for clause in _CLAUSE.finditer(text):
        stated = unit_named(header[1]) if header and clause[0].startswith("|") else None
        found = [
            (q, unit) for q in find_quantities(clause[0]) if (unit := q.unit or stated) and unit.dimension in CURRENCIES
        ]
        written, start, label = passage.text[slice(*clause.span())], 0, ""
        for position, (quantity, unit) in enumerate(found):
            before = written[start : quantity.span[0]]
            after = written[quantity.span[1] : found[position + 1][0].span[0] if found[position + 1 :] else None]
            # "20 yuan for adults" has its label behind it, and a table's second price has the row's.
            is_behind = re.match(r"\s*for\b", after) is not None
            label = _tidy(after if is_behind else before) or label
            start = quantity.span[1] + len(after) * is_behind
            if label and not _has("inexact", f"{label} {after[:6] if not is_behind else before}"):
                yield _price(label, quantity.value, unit, passage)


def _tidy(words: str) -> str:
    return _LINKS.sub("", _LINKS.sub("", words.strip(" |*-:：")).removesuffix(" and")).strip(" |*-:：")


def _has(meaning: str, text: str) -> bool:
    return any(meaning in found.meanings for found in phrase_book("order").find(text))


def _payers_in(text: str) -> list[PhraseMatch[str]]:
    return [found for found in phrase_book("payer").find(text) if found.span[1] - found.span[0] > 1]


def _price(label: str, amount: Decimal, unit: Unit, passage: Passage) -> ListedPrice:
    payers = _payers_in(label)
    rest = _BRACKETS.sub(
        lambda m: "" if re.search(r"\d", m[0]) else m[0], blank(label, (found.span for found in payers))
    )
    # "Adult: 1,299" is the price of whatever its heading names.
    if payers and not re.search(r"[^\W\d]", rest):
        rest = passage.heading.rpartition(HEADING_SEPARATOR)[2]
    terms = telling_words(blank(rest, (found.span for found in phrase_book("order").find(rest))))
    is_for_several = _has("family", label) or len({found.meanings[0] for found in payers}) > 1
    payer = FAMILY if is_for_several else payers[0].meanings[0] if payers else ""
    return ListedPrice(label, amount, unit, passage, payer, terms)


def rules_in(passage: Passage) -> Iterator[PriceEligibilityRule]:
    for clause in _CLAUSE.findall(fold(passage.text)):
        payers = _payers_in(clause)
        quantities = find_quantities(clause)
        # "Children under 3" is an age.
        bare = [replace(q, unit=unit_named("years")) for q in quantities if _is_a_bare_age(q, clause) and payers]
        bounds = bare or [q for q in quantities if q.unit and q.unit.dimension in ("length", "months")]
        is_priced = _has("entry", clause) or _has("price", clause) or any(map(_is_money, quantities))
        if bounds and (_has("free", clause) or (payers and is_priced)):
            yield from _rule(clause, bounds, "" if _has("free", clause) else payers[-1].meanings[0], passage)


def _is_a_bare_age(quantity: Quantity, clause: str) -> bool:
    before, after = clause[: quantity.span[0]], clause[quantity.span[1] :]
    return quantity.unit is None and bool(
        re.search(r"(?:under|over|aged?|-|to) ?$", before) or re.match(r" (?:and|or|to) |-|\+", after)
    )


def _is_money(quantity: Quantity) -> bool:
    return quantity.unit is not None and quantity.unit.dimension in CURRENCIES


def least_for_a_discount(passage: Passage) -> Iterator[Decimal]:
    """The smallest quantities that earn a discount: the 10 of "15% off for 10 or more"."""
    for sentence in split_sentences(fold(passage.text)):
        quantities = find_quantities(sentence)
        if any(q.unit and q.unit.dimension in ("ratio", "discount") for q in quantities):
            yield from (q.value for q in quantities if q.value > 1 and (not q.unit or q.unit.dimension in COUNTABLE))


def _rule(clause: str, bounds: list[Quantity], payer: str, passage: Passage) -> Iterator[PriceEligibilityRule]:
    sizes = [bound.value * bound.unit.size for bound in bounds if bound.unit]
    dimensions = {bound.unit.dimension for bound in bounds if bound.unit}
    if len(dimensions) > 1:
        return
    dimension, endless = dimensions.pop(), Decimal("Infinity")
    if len(sizes) == 2:
        yield PriceEligibilityRule(dimension, min(sizes), max(sizes), (), payer, passage)
    elif len(sizes) == 1:
        is_included = _has("at_most", clause) or _has("at_least", clause) or "含" in clause.replace("不含", "")
        excluded = () if is_included else (sizes[0],)
        if _has("below", clause) or _has("at_most", clause):
            yield PriceEligibilityRule(dimension, Decimal(0), sizes[0], excluded, payer, passage)
        elif _has("above", clause) or _has("at_least", clause):
            yield PriceEligibilityRule(dimension, sizes[0], endless, excluded, payer, passage)
