"""A question's tokens, each with one meaning chosen, and ways to look along them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qwen_assistant.language.words import Language
from qwen_assistant.rules.tables.plan import GRAINS, Aggregate, Field
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.vocabulary.aliases import BESIDE_A_VALUE, HEADLESS
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning, Token

# These only qualify another class of the same word.
_MARKERS = frozenset(
    ["most", "top", "best", "per", "plain sort", "how much", "rate", "earlier period", "by price", "by length"]
) | {"by crowd", "earning"}
_COUNTS = ("人数", "人次", "车次", "台次", "辆次", "场次", "班次", "headcount")
CONNECTORS = ("and", "or", "list mark")


@dataclass(eq=False)
class Item:
    token: Token
    place: int
    # None for a word of grammar, a number or a period.
    meaning: Meaning | None
    classes: frozenset[str] = frozenset()
    # What it names: a column, a table's rows, rows of whichever table, or a time grain.
    field: Field | None = None
    # A measure or a metric.
    is_amount: bool = False
    # It may be passed over.
    is_light: bool = False
    used: bool = False

    def has(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)

    @property
    def kind(self) -> str:
        return self.meaning.kind if self.meaning else ""

    @property
    def is_free_noun(self) -> bool:
        return self.field is not None and not self.used

    @property
    def noun(self) -> Field:
        return self.field or Field()

    @property
    def amount(self) -> Aggregate:
        return Aggregate("metric" if self.kind == "metric" else "", self.noun)

    @property
    def is_only_a_verb(self) -> bool:
        return self.is_participle or (self.meaning is not None and self.meaning.cost == BESIDE_A_VALUE)

    @property
    def says_count(self) -> bool:
        """人数 and 车次 are counts even with no 多少."""
        return self.field is not None and self.field.is_rows and self.token.text in _COUNTS

    @property
    def is_row_word(self) -> bool:
        """笔, 次, 票"""
        return self.has("row word", "event word")

    @property
    def is_participle(self) -> bool:
        """ "Published" may point to a column, and does not ask for it."""
        return self.token.text.lower().endswith("ed") and self.meaning is not None and self.meaning.cost > 0

    @property
    def is_loosely_named(self) -> bool:
        """By a word that does not say what it holds, as "patient" for `patient_age`."""
        return self.kind == "column" and self.meaning is not None and self.meaning.cost == HEADLESS and self.is_amount


class Line:
    def __init__(
        self, tokens: Sequence[Token], meanings: Sequence[Meaning | None], schema: Schema, language: Language
    ) -> None:
        self.schema = schema
        self.is_chinese = language == "zh"
        self.items = [self._item(token, place, meanings[place]) for place, token in enumerate(tokens)]
        self.classes = frozenset(name for item in self.items for name in item.classes)

    def _item(self, token: Token, place: int, meaning: Meaning | None) -> Item:
        if meaning is None:
            if token.period or token.quantity or (token.is_quoted and token.kind in ("unknown", "light")):
                return Item(token, place, None)
            grain = next((name for name in GRAINS if name in token.classes), "")
            is_light = not grain and any(m.kind == "light" and m.name not in _MARKERS for m in token.meanings)
            field = Field(grain=grain) if grain or "rows" in token.classes else None
            return Item(token, place, None, token.classes, field, is_light=is_light)
        if meaning.kind == "value":
            return Item(replace(token, quantity=None), place, meaning)
        field = Field(meaning.table, meaning.name if meaning.kind == "metric" else meaning.column)
        is_amount = meaning.kind == "metric" or self.schema.entry(field).measure is not None
        return Item(token, place, meaning, field=field, is_amount=is_amount)

    def free(self, *classes: str) -> Iterator[Item]:
        """The words of these classes that no pass has taken, checked as each is reached."""
        return (item for item in self.items if not item.used and item.has(*classes))

    def nouns(self) -> list[Item]:
        return [item for item in self.items if item.is_free_noun]

    def walk(self, item: Item, step: int) -> Iterator[Item]:
        """The weighty items on one side, as far as the clause goes."""
        for other in self.items[item.place + 1 :] if step > 0 else reversed(self.items[: item.place]):
            if other.has("comma"):
                return
            if not other.is_light or other.has(*CONNECTORS):
                yield other

    def touching(self, item: Item, step: int) -> Item | None:
        return self.items[item.place + step] if 0 <= item.place + step < len(self.items) else None

    def counts_rows_after(self, item: Item) -> bool:
        following = self.touching(item, 1)
        if following and following.has("measure word"):
            following = self.touching(following, 1)
        return following is not None and following.is_row_word

    def next(self, item: Item) -> Item | None:
        return next(self.walk(item, 1), None)

    def previous(self, item: Item) -> Item | None:
        return next(self.walk(item, -1), None)

    def next_free(self, item: Item) -> Item | None:
        return next((other for other in self.walk(item, 1) if not other.used), None)

    def previous_free(self, item: Item) -> Item | None:
        return next((other for other in self.walk(item, -1) if not other.used), None)

    def between(self, first: Item, second: Item) -> frozenset[str]:
        low, high = sorted((first.place, second.place))
        return frozenset(name for item in self.items[low + 1 : high] for name in item.classes)

    def lights(self, item: Item, step: int) -> frozenset[str]:
        """The classes of the light words that touch it on one side."""
        classes: set[str] = set()
        for other in self.items[item.place + 1 :] if step > 0 else reversed(self.items[: item.place]):
            if not other.is_light or other.has("comma"):
                break
            classes |= other.classes
        return frozenset(classes)

    def is_asked_for(self, noun: Item) -> bool:
        """ "Which shop", 哪家店; not "what is the shop"."""
        if noun.token.classes & {"who", "which"}:
            return True
        for other in reversed(self.items[: noun.place]):
            if other.has("which"):
                return True
            is_modifier = other.has("measure word", "kinds", "distinct") or other.is_row_word or other.token.is_count
            if not (is_modifier or other.kind == "value" or (other.kind == "table" and other.used)):
                return False
        return False

    def is_grouped_by(self, noun: Item) -> bool:
        before = self.touching(noun, -1)
        before = self.touching(before, -1) if before and before.has("kinds") else before
        return before is not None and before.has("for each", "by")


def take(*items: Item | None) -> None:
    for item in filter(None, items):
        item.used = True
