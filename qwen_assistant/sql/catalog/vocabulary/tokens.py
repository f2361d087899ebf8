"""What each word of a question may be: a period, a number, something in the catalog, a word of grammar, or unknown."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from qwen_assistant.language.calendar import MONDAY_TO_FRIDAY, WEEKDAYS
from qwen_assistant.language.numbers import Quantity
from qwen_assistant.language.periods import Period, unread_dates
from qwen_assistant.language.words import Span, blank, has_han, whole_spans

Kind = Literal["period", "number", "value", "metric", "table", "column", "word", "light", "unknown"]
# Between meanings of one cost, the earlier kind is the one that counts.
_PRECEDENCE: tuple[Kind, ...] = ("metric", "table", "column", "word", "value", "light")
TERMS: tuple[Kind, ...] = ("metric", "table", "column")
# In place of days of the week: whichever days the country's calendar has people work.
WORKING_DAYS = (0,)
# Classes of words, and the days of each week that they mean.
WEEKDAY_WORDS: dict[str, tuple[int, ...]] = {"weekends": (6, 7), "weekdays": MONDAY_TO_FRIDAY, "workdays": WORKING_DAYS}
WEEKDAY_WORDS |= {f"{name.lower()}s": (number,) for number, name in enumerate(WEEKDAYS, 1)}
# Classes of words that say what a period is compared with, and those that say that something has moved.
COMPARISON_WORDS = {"year on year": "year", "period on period": "previous", "week earlier": "week"}
MOVEMENT_WORDS = ("rise", "fall", "change", "difference", "more", "less")
_TIME_WORDS = frozenset([*WEEKDAY_WORDS, *COMPARISON_WORDS, "last time", "clock"])


@dataclass(frozen=True)
class TokenMeaning:
    """One thing that a token may refer to: a table, a column, a metric, a stored value or a class of words."""

    kind: Kind
    # A metric's, table's, column's or word class's name, or a stored value.
    name: str = ""
    table: str = ""
    column: str = ""
    # How far the words are from that name: 0 for the name itself, about 1 for a synonym or a part.
    cost: float = field(default=0, compare=False)

    def at(self, cost: float) -> "TokenMeaning":
        return TokenMeaning(self.kind, self.name, self.table, self.column, cost)


@dataclass(frozen=True)
class QuestionToken:
    span: Span
    text: str
    # The cheapest first.
    meanings: tuple[TokenMeaning, ...] = ()
    period: Period | None = None
    quantity: Quantity | None = None
    # One of several that a single word stands for, as "youngest" does for "lowest age".
    is_implied: bool = False

    @cached_property
    def kind(self) -> Kind:
        if self.period or self.quantity:
            return "period" if self.period else "number"
        if not self.meanings:
            return "unknown"
        return min(self.meanings, key=lambda meaning: (meaning.cost, _PRECEDENCE.index(meaning.kind))).kind

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(meaning.name for meaning in self.meanings if meaning.kind in ("word", "light"))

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
        """The names of its likeliest meanings."""
        own = [meaning for meaning in self.meanings if meaning.kind == self.kind]
        return list(dict.fromkeys(meaning.name for meaning in own if meaning.cost <= own[0].cost + 0.05))


@dataclass(frozen=True)
class TokenizedQuestion:
    """A question as tokens, each with its possible meanings."""

    question: str
    all_tokens: list[QuestionToken]

    @cached_property
    def tokens(self) -> list[QuestionToken]:
        """The tokens, without filler words."""
        return [token for token in self.all_tokens if token.kind != "light"]

    def of_kind(self, *kinds: Kind) -> list[QuestionToken]:
        return [token for token in self.tokens if token.kind in kinds]

    @property
    def periods(self) -> list[Period]:
        return [token.period for token in self.tokens if token.period]

    @property
    def terms(self) -> list[QuestionToken]:
        return self.of_kind(*TERMS)

    @property
    def words(self) -> set[str]:
        return {name for token in self.of_kind("word") for name in token.names}

    @cached_property
    def classes(self) -> frozenset[str]:
        """The word classes of all its tokens, filler included."""
        return frozenset(name for token in self.all_tokens for name in token.classes)

    @cached_property
    def unknown_spans(self) -> list[Span]:
        """The spans of unknown words. Adjacent Chinese words, or capitalised ones, make one span."""
        spans: list[Span] = []
        for start, end in whole_spans(self.question, (token.span for token in self.of_kind("unknown"))):
            is_name = spans and self.question[spans[-1][0]].isupper() and self.question[start].isupper()
            if is_name and self.question[spans[-1][1] : start] == " " and not has_han(self.question[start:end]):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    @cached_property
    def unread_dates(self) -> list[str]:
        """Words that look like a date and were not understood."""
        spans = (t.span for t in self.all_tokens if t.kind in ("period", "value", *TERMS) or t.classes & _TIME_WORDS)
        return unread_dates(blank(self.question, spans), [])

    @property
    def unknown_words(self) -> list[str]:
        return list(dict.fromkeys(self.question[start:end] for start, end in self.unknown_spans))
