"""Prices each member of a party and adds them up. If any price is in doubt, it gives passages and no total."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from qwen_assistant.answer import Passage, PassageEvidence, PriceLineItem, PriceTotal
from qwen_assistant.knowledge.prices.party import GROWN_UP_MONTHS, HeightOrAge, PartyItem, PartyToPrice
from qwen_assistant.knowledge.prices.price_list import (
    FAMILY,
    ListedPrice,
    PriceEligibilityRule,
    least_for_a_discount,
    prices_in,
    rules_in,
)
from qwen_assistant.language.words import content_words, has_han, lexicon

if TYPE_CHECKING:
    from qwen_assistant.knowledge.search import DocumentLibrary

_PASSAGES_PER_SEARCH = 6


class _PriceInDoubt(Exception):
    pass


def total_for(party: PartyToPrice, library: "DocumentLibrary", is_dated: bool) -> PassageEvidence | None:
    """The party's total with its passages. If the total is in doubt, just the passages with the prices and rules."""
    passages = list(
        dict.fromkeys(hit.passage for q in _queries(party) for hit in library.search(q, _PASSAGES_PER_SEARCH))
    )
    prices = [price for passage in passages for price in prices_in(passage)]
    rules = [rule for passage in passages for rule in rules_in(passage)]
    payers = {item.payer for item in party.items} - {""}
    # What the total takes for granted: that the child is one by the price list's own measure.
    terms = [rule.passage for rule in rules if rule.payer in payers - {"adult"}]
    try:
        counts = Counter(paid for item in party.items for paid in _paid(item, party, prices, rules))
        _require_no_better_offer(counts, prices, passages)
    except _PriceInDoubt:
        own = [price for price in prices if price.payer in payers]
        usual = [price.passage for price in own if len(price.terms) == min(len(other.terms) for other in own)]
        return PassageEvidence(list(dict.fromkeys([*usual, *terms]))) if usual and not party.other_words else None
    paid = [price for price in counts if isinstance(price, ListedPrice)]
    explained = {term for price in paid for term in price.terms}
    if len({price.unit for price in paid}) != 1 or party.other_words - explained:
        return None
    if is_dated and any(_is_for_some_days(price) for price in prices if price.payer in {p.payer for p in paid}):
        return None
    charges = [
        PriceLineItem(each.label, count, each.amount, each.passage, "" if each.terms else each.payer)
        if isinstance(each, ListedPrice)
        else PriceLineItem("", count, Decimal(0), each)
        for each, count in counts.items()
    ]
    cited: list[Passage] = [*(charge.passage for charge in charges), *(terms if not explained else [])]
    return PassageEvidence(list(dict.fromkeys(cited)), PriceTotal(charges, paid[0].unit.spellings[0]))


def _require_no_better_offer(
    counts: Counter[ListedPrice | Passage], prices: list[ListedPrice], passages: list[Passage]
) -> None:
    """A family ticket or a discount for quantity may make the plain sum more than they would pay."""
    payers = {each.payer for each in counts if isinstance(each, ListedPrice)}
    has_family_ticket = payers >= {"adult", "child"} and any(price.payer == FAMILY for price in prices)
    least = min((count for passage in passages for count in least_for_a_discount(passage)), default=None)
    if has_family_ticket or (least is not None and counts.total() >= least):
        raise _PriceInDoubt


def _queries(party: PartyToPrice) -> Iterator[str]:
    """Search queries in both languages, since the price list may be in either."""
    payers, others = {item.payer for item in party.items} - {""}, " ".join(sorted(party.other_words))
    for is_chinese, words in ((True, "票 价格 元"), (False, "ticket price")):
        first = {payer: word for word, payer in reversed(list(lexicon("payer"))) if has_han(word) == is_chinese}
        yield f"{' '.join(first[payer] for payer in sorted(payers))} {others} {words}"


def _paid(
    item: PartyItem, party: PartyToPrice, prices: list[ListedPrice], rules: list[PriceEligibilityRule]
) -> list[ListedPrice | Passage]:
    """For each person or thing of the item, its price, or the passage that says it is free."""
    if not item.payer:
        named = set(content_words(item.words))
        return [_only([p for p in prices if not p.payer and p.terms and p.terms <= named])] * item.count
    if not item.count or (item.traits and len(item.traits) != item.count):
        raise _PriceInDoubt
    found: list[ListedPrice | Passage] = []
    traits: list[HeightOrAge | None] = [*item.traits] or [None] * item.count
    for trait in traits:
        rule = _rule_for(trait, item.payer, rules) if trait else None
        payer = rule.payer if rule else "adult" if trait and _has_grown_up(item.payer, trait) else item.payer
        own = [price for price in prices if price.payer == payer]
        # Where all are prices of one thing, as "adult swim" and "junior swim" are, the question need not name it.
        is_the_only_thing = len({price.terms for price in prices if price.payer not in ("", FAMILY)}) == 1
        fitting = own if is_the_only_thing else [price for price in own if price.terms <= party.other_words]
        found.append(rule.passage if rule and not payer else _only(fitting))
    return found


def _rule_for(trait: HeightOrAge, payer: str, rules: list[PriceEligibilityRule]) -> PriceEligibilityRule | None:
    holding = {rule.payer: rule for rule in rules if rule.holds_for(trait)}
    # A baby is under 16 too, and still free.
    holding = {"": holding[""]} if "" in holding else holding
    fails_its_own = any(rule.payer == payer and rule.dimension == trait.dimension for rule in rules)
    if len(holding) > 1 or (not holding and fails_its_own and not _has_grown_up(payer, trait)):
        raise _PriceInDoubt
    return next(iter(holding.values()), None)


def _has_grown_up(payer: str, trait: HeightOrAge) -> bool:
    return payer == "child" and trait.dimension == "months" and trait.size >= GROWN_UP_MONTHS


def _only(prices: list[ListedPrice]) -> ListedPrice:
    """The price that the question names most fully. Raises _PriceInDoubt unless that leaves one amount."""
    fullest = [price for price in prices if len(price.terms) == max(len(other.terms) for other in prices)]
    if len({(price.amount, price.unit) for price in fullest}) != 1:
        raise _PriceInDoubt
    return fullest[0]


def _is_for_some_days(price: ListedPrice) -> bool:
    return not price.terms.isdisjoint(word for phrase, _ in lexicon("some_days") for word in content_words(phrase))
