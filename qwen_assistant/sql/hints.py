"""What code found in a question. Hints inform the model and the review; they impose nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import Period, find_periods, like_spans
from qwen_assistant.language.words import Span, phrase_book
from qwen_assistant.sql.catalog.day_functions import PUBLIC_HOLIDAY, WORKING_DAY
from qwen_assistant.sql.catalog.vocabulary.tokens import COMPARISON_WORDS, MOVEMENT_WORDS, TokenizedQuestion
from qwen_assistant.sql.database import Database

_MAX_NAMES, _MAX_LOOSE_MEANINGS = 20, 5
# With more dated tables than this, and none named, it is not known whose last day counts.
_MAX_DATED_TABLES = 5
_DATE = ("date", "dates", "日期")
_FUNCTIONS = {"working": WORKING_DAY, "not working": f"NOT {WORKING_DAY}", "holiday": PUBLIC_HOLIDAY}


@dataclass(frozen=True)
class StoredValueHint:
    """A stored value that the question seems to name."""

    # The question's words for it.
    written: str
    table: str
    column: str
    value: str
    # Whether the words are the value, its short form or a name that the catalog lists for it.
    is_sure: bool


@dataclass(frozen=True)
class DayTypeHint:
    """A word of the question for a type of day, such as 工作日 or "weekends"."""

    written: str
    # A class of `kinds_of_day` in the lexicon.
    kind: str
    # If not, it is from the question that this one follows.
    is_in_question: bool

    @property
    def function(self) -> str:
        """The SQL function that tests for such a day. Empty where the day of the week is enough."""
        return _FUNCTIONS.get(self.kind, "")


@dataclass(frozen=True)
class PeriodComparison:
    """The periods that a question compares, and how: the arguments of `like_spans`."""

    periods: tuple[Period, ...]
    how: str

    def spans(self, until: date | None) -> tuple[Days, Days] | None:
        return like_spans(self.periods, self.how, until)

    def is_of_a_holiday(self, spans: Sequence[Days] = ()) -> bool:
        """Whether a holiday is compared with another year's. A festival that is one day must be in `spans`."""
        first = self.periods[0]
        return (
            bool(first.holiday) and self.how != "previous" and (first.is_days_off or (first.start, first.end) in spans)
        )


@dataclass(frozen=True)
class QuestionHints:
    """The periods, stored values, numbers and comparison that code found in a question."""

    periods: tuple[Period, ...] = ()
    names: tuple[StoredValueHint, ...] = ()
    # Those that the user or the owner wrote, which a query or a question back may repeat.
    numbers: frozenset[Decimal] = frozenset()
    day_words: tuple[DayTypeHint, ...] = ()
    # Whether it has a word such as "daily" or 每天.
    asks_by_day: bool = False
    comparison: PeriodComparison | None = None
    # The spans to compare, where the data's end or a holiday makes them other than the periods' own.
    like_spans: tuple[Days, Days] | None = None


def hints_in(reading: TokenizedQuestion, database: Database, other_texts: Sequence[str] = ()) -> QuestionHints:
    """Finds a question's hints. `other_texts` are also the user's own: earlier questions, or notes."""
    names = (
        StoredValueHint(token.text, meaning.table, meaning.column, meaning.name, meaning.cost < 0.5)
        for token in reading.of_kind("value")
        for meaning in token.meanings
        if meaning.kind == "value"
        and not token.is_implied
        # A word that is part of many values names none of them.
        and not (meaning.cost >= 0.5 and len(token.meanings) > _MAX_LOOSE_MEANINGS)
        and not (meaning.cost and database.is_personal(meaning.table, meaning.column))
    )
    texts = (reading.question, *other_texts, *database.catalog.knowledge)
    periods = tuple({(period.text, period.start, period.end): period for period in reading.periods}.values())
    comparison = _comparison(reading, periods, other_texts, database.today)
    return QuestionHints(
        periods,
        tuple(dict.fromkeys(names))[:_MAX_NAMES],
        frozenset(abs(quantity.value) for text in texts for quantity in find_quantities(text)),
        _day_words(reading, other_texts, database.catalog.knowledge),
        any("day" in token.classes and token.text.lower() not in _DATE for token in reading.tokens),
        comparison,
        _spans_to_suggest(comparison, reading, database) if comparison and comparison.periods else None,
    )


def _day_words(
    reading: TokenizedQuestion, other_texts: Sequence[str], knowledge: Sequence[str]
) -> tuple[DayTypeHint, ...]:
    """The question's words for types of day, else an earlier text's. None if the owner defines working days."""

    def words_in(text: str) -> dict[Span, DayTypeHint]:
        found = (piece for piece in phrase_book("kinds_of_day").find(text) if piece.meanings != ("other",))
        return {p.span: DayTypeHint(text[slice(*p.span)], p.meanings[0], text == reading.question) for p in found}

    words = words_in(reading.question)
    if not words:
        words = next(filter(None, map(words_in, reversed(other_texts))), {})
    elif stored := {t.span for t in reading.all_tokens if any(m.column and not m.cost for m in t.meanings)}:
        # A column or a stored value of that name is the data's own word for it.
        words = {span: word for span, word in words.items() if not (word.function and span in stored)}
    for line in knowledge if words else ():
        kinds = {word.kind for word in words_in(line).values()}
        if "working" in kinds and kinds & {"monday to friday", "weekend"}:
            return ()
    return tuple({word.kind: word for word in words.values()}.values())


def _comparison(
    reading: TokenizedQuestion, periods: tuple[Period, ...], other_texts: Sequence[str], today: date
) -> PeriodComparison | None:
    signs = {"than", "against"}
    how = next((how for word, how in COMPARISON_WORDS.items() if word in reading.classes), "")
    if len(periods) == 2 and (how or not reading.classes.isdisjoint([*signs, *MOVEMENT_WORDS])):
        return PeriodComparison(periods, "periods")
    if not how and len(periods) == 1:
        # 比上个月, 和去年比, "against last month"; but not "compare last month's figures by shop".
        tokens = reading.tokens
        place = next(n for n, token in enumerate(tokens) if token.period)
        before, after = (tokens[n].classes if 0 <= n < len(tokens) else frozenset() for n in (place - 1, place + 1))
        is_an_order = place == 1 and tokens[0].text.lower() in ("compare", "对比", "比较") and place + 1 < len(tokens)
        how = "base" if (before & signs and not is_an_order) or ("and" in before and after & signs) else ""
    if not how:
        return None
    # 同比呢 and 和去年比呢 are about the period of the question before.
    is_a_follow_up = other_texts and not reading.terms and (how == "base" or not periods)
    earlier = tuple(find_periods(other_texts[-1], today)) if is_a_follow_up else ()
    if len(earlier) == 1:
        return PeriodComparison((*earlier, *periods), "periods" if periods else how)
    return PeriodComparison(periods, how)


def _spans_to_suggest(
    comparison: PeriodComparison, reading: TokenizedQuestion, database: Database
) -> tuple[Days, Days] | None:
    dated = [name for name, table in database.catalog.tables.items() if table.date_column]
    named = {meaning.table for term in reading.terms for meaning in term.meanings[:1]}.intersection(dated)
    tables = named or (dated if len(dated) <= _MAX_DATED_TABLES else ())
    spans = comparison.spans(max((days[1] for days in map(database.days.covered, tables) if days), default=None))
    return spans if spans != comparison.spans(None) or comparison.is_of_a_holiday() else None
