"""Reads who, or what, a question wants a total price for."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from qwen_assistant.language.numbers import Quantity, find_quantities, to_integer
from qwen_assistant.language.units import COUNTABLE, unit_named
from qwen_assistant.language.words import blank, content_words, fold, phrase_book

# A larger party often has terms of its own.
MAX_PARTY = 12
GROWN_UP_MONTHS = 18 * 12
_FAMILY = re.compile(r"(?:一家|我们家|全家)([三四五345])口人?|family of (three|four|five|[345])\b")
_SPEAKER = re.compile(
    r"(?<![帮给问诉])我(?=[和跟带加与、+,])|(?<=[和跟加、])我(?![们家的老儿女爸妈])|\bmyself\b"
    r"|(?<!tell )(?<!help )(?<!cost )\b(?:me|i)(?=,| and| plus| with| ?\+)|(?:(?<=and )|(?<=, ))(?:me\b|i(?=\W*$))"
)
_MEASURE_WORD = re.compile(r"(?<=█)[节顶副件套杯次场]")
_ARTICLE = re.compile(r"\ban?\b")
_AGED = re.compile(r"\b(?:aged?|ages) (?:\d+(?:, | and ))*$")
_BETWEEN_ITEMS = re.compile(r"[,、+;和跟加]|还有|\b(?:and|plus)\b")


@dataclass(frozen=True)
class HeightOrAge:
    """A height or an age, in its dimension's base unit."""

    dimension: str
    size: Decimal


@dataclass
class PartyItem:
    """A number of like people or things in a party, such as "two children"."""

    # 0 where there is nothing to add up, or no telling how many.
    count: int
    # A class of the lexicon's `payer`; empty for a thing.
    payer: str = ""
    traits: list[HeightOrAge] = field(default_factory=list)
    # The words after its number.
    words: str = ""


@dataclass(frozen=True)
class PartyToPrice:
    """The people or things that a question asks a total price for."""

    items: list[PartyItem]
    # What is still to be accounted for, by the names of the prices.
    other_words: frozenset[str]


def read_party(question: str) -> PartyToPrice | None:
    """The party in a question whose dates are already blanked out. None unless it asks a price for people or things."""
    text = fold(question)
    if not any("price" in found.meanings for found in phrase_book("order").find(text)):
        return None
    family = _FAMILY.search(text)
    text = blank(text, [family.span()] if family else [])
    pieces = phrase_book("payer", "person", "order").find(text)
    rest = blank(text, (piece.span for piece in pieces))
    numbers = [_in_years(quantity, text) for quantity in find_quantities(rest)]
    numbers += [Quantity(m.span(), Decimal(1), Decimal(1), None, True) for m in _ARTICLE.finditer(rest)]
    people = [(piece.span, piece.meanings[0]) for piece in pieces if _is_a_payer(piece.meanings[0])]
    people += [(speaker.span(), "1 adult")] if (speaker := _SPEAKER.search(text)) else []
    items = _items(sorted([*people, *((number.span, number) for number in numbers)], key=lambda x: x[0]), text)
    # "My wife and I, two adults" may be two of them or four.
    if {"1 adult", "adult"} <= {meaning for _, meaning in people}:
        items = None
    if family and items is not None:
        items = _as_a_family(items, to_integer(family[1] or family[2]))
    rest = _MEASURE_WORD.sub("█", blank(rest, (number.span for number in numbers)))
    other_words = telling_words(rest).union(text[slice(*p.span)] for p in pieces if p.meanings[0] == "free")
    size = sum(item.count for item in items or ())
    if items and 2 <= size <= MAX_PARTY:
        return PartyToPrice(items, other_words)
    uncounted = [PartyItem(0, meaning.rpartition(" ")[2]) for _, meaning in people]
    return PartyToPrice(uncounted, other_words) if uncounted and not other_words and size < 2 else None


def _is_a_payer(meaning: str) -> bool:
    return meaning.rpartition(" ")[2] in ("adult", "child", "student", "senior")


def telling_words(text: str) -> frozenset[str]:
    """The content words of a text whose lexicon words are blanked out, less leftovers such as the 车 of 车票."""
    return frozenset(content_words(re.sub("[门车船]█", " ", text)))


def _in_years(quantity: Quantity, text: str) -> Quantity:
    is_an_age = quantity.unit is None and _AGED.search(text[: quantity.span[0]])
    return replace(quantity, unit=unit_named("years")) if is_an_age else quantity


def _items(marks: list[tuple[tuple[int, int], str | Quantity]], text: str) -> list[PartyItem] | None:
    """None where a number or a person cannot be placed."""
    roll = _PartyBuilder()
    for position, (span, mark) in enumerate(marks):
        following = text[span[1] : marks[position + 1][0][0] if position + 1 < len(marks) else len(text)]
        if isinstance(mark, str):
            if not roll.add_person(mark):
                return None
        elif mark.unit and mark.unit.dimension in ("length", "months"):
            is_last_person = not any(isinstance(later, str) for _, later in marks[position:])
            roll.add_trait(HeightOrAge(mark.unit.dimension, mark.value * mark.unit.size), following, is_last_person)
        elif (mark.unit and mark.unit.dimension not in COUNTABLE) or mark.value != int(mark.value) or mark.value < 1:
            return None
        else:
            roll.add_count(int(mark.value), following)
        if _BETWEEN_ITEMS.search(following):
            roll.end_item()
    return roll.finished()


class _PartyBuilder:
    """Builds a party's items from left to right. `following` is the text up to the next number or person."""

    def __init__(self) -> None:
        self._items: list[PartyItem] = []
        # The item whose number has been read, and nothing yet to say who it is.
        self._opened: PartyItem | None = None
        self._current: PartyItem | None = None
        # Traits that came before their person.
        self._waiting: list[HeightOrAge] = []

    def add_count(self, count: int, following: str) -> None:
        self._opened = self._current = PartyItem(count, words=_MEASURE_WORD.sub("", f"█{following}")[1:])
        self._items.append(self._opened)

    def add_person(self, meaning: str) -> bool:
        self._current = person = _person(meaning, self._opened, self._items)
        if person is None:
            return False
        person.traits += self._waiting * (person.count if len(self._waiting) == 1 else 1)
        self._opened, self._waiting = None, []
        return True

    def add_trait(self, trait: HeightOrAge, following: str, is_last_person: bool) -> None:
        is_a_person = following.strip(" -").startswith("old")
        if self._opened and is_last_person and not is_a_person and _lacks_a_trait(self._items[-2:-1]):
            # "Two children, one 0.9 m and one 1.2 m"
            self._items.pop()
            self._opened, self._current = None, self._items[-1]
        if self._opened or self._current is None or is_a_person or following == "的":
            self._waiting.append(trait)
        else:
            self._current.traits.append(trait)

    def end_item(self) -> None:
        if not self._waiting:
            self._opened = None

    def finished(self) -> list[PartyItem] | None:
        opened, waiting = self._opened, self._waiting
        if waiting and opened and waiting[0].dimension == "months" and waiting[0].size < GROWN_UP_MONTHS:
            # "A 5-year-old"
            opened.payer, opened.traits = "child", waiting * opened.count
        elif waiting:
            return None
        return _without_the_headcount(self._items)


def _lacks_a_trait(items: list[PartyItem]) -> bool:
    return any(item.payer != "adult" and item.count > max(1, len(item.traits)) for item in items)


def _person(meaning: str, opened: PartyItem | None, items: list[PartyItem]) -> PartyItem | None:
    count, _, payer = meaning.rpartition(" ")
    if opened:
        opened.payer = payer
        opened.count *= int(count or 1)
        return opened
    if count:
        items.append(PartyItem(int(count), payer))
        return items[-1]
    # With no number of its own, it says more of those who were counted: "..., the child is 1.2 m".
    return next((item for item in reversed(items) if item.payer == payer), None)


def _without_the_headcount(items: list[PartyItem]) -> list[PartyItem]:
    """In "three of us, two adults and a child", the first number only sums the others up."""
    is_a_sum = len(items) > 2 and not items[0].payer and items[0].count == sum(item.count for item in items[1:])
    named = items[1:] if is_a_sum and not content_words(items[0].words) else items
    # The "a" of "a total of", or of "for a family".
    return [
        item
        for item in named
        if item.payer or item.count > 1 or not phrase_book("order", "stop", "filler").covers(item.words)
    ]


def _as_a_family(items: list[PartyItem], size: int) -> list[PartyItem] | None:
    """Counts a family as two adults and their children, unless the question says otherwise.

    The reply shows the count.
    """
    if not items:
        return [PartyItem(2, "adult"), PartyItem(size - 2, "child")]
    return items if sum(item.count for item in items) == size else None
