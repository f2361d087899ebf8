"""What a question's words of grammar demand of any query for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import dropwhile, takewhile

from sqlglot import exp

from qwen_assistant.language.periods import Period
from qwen_assistant.sql.generation.sources import Place
from qwen_assistant.sql.reading import TERMS, Token
from qwen_assistant.sql.small_model.linking import Links
from qwen_assistant.sql.small_model.unknown_words import PATTERN, PATTERN_WORDS

Comparison = type[exp.Expr]

_BEFORE_A_NUMBER: dict[str, Comparison] = {
    "more than": exp.GT,
    "less than": exp.LT,
    "at least": exp.GTE,
    "at most": exp.LTE,
    "past": exp.GT,
    "equals": exp.EQ,
    "more": exp.GT,
    "less": exp.LT,
    "after": exp.GT,
    "before": exp.LT,
}
_AFTER_A_NUMBER: dict[str, Comparison] = {"or more": exp.GTE, "or less": exp.LTE, "after": exp.GT, "before": exp.LT}
HIGH, LOW = frozenset(["highest", "latest", "commonest"]), frozenset(["lowest", "earliest", "rarest"])
BY_FREQUENCY = frozenset(["commonest", "rarest"])
MORE, LESS = frozenset(["more", "more than", "after"]), frozenset(["less", "less than", "before"])
NEGATIONS = frozenset(["not", "except", "left out"])
SORTS = frozenset(["ranked", "ascending", "descending"])
COMPARISONS = frozenset([*_BEFORE_A_NUMBER, *_AFTER_A_NUMBER, "than", "between"])
_YEARS = range(1900, 2100)
_ASKS_FOR_A_VALUE = ("多少", "几")


@dataclass(frozen=True)
class Number:
    value: Decimal
    # None where no word says how it is compared.
    comparison: Comparison | None
    # The columns and tables that stand next to it.
    neighbours: list[Token]
    is_year: bool
    # A whole number with no unit.
    is_count: bool


def year_of(period: Period | None) -> int | None:
    if period and (period.start, period.end) == (date(period.start.year, 1, 1), date(period.start.year, 12, 31)):
        return period.start.year
    return None


def is_an_article(token: Token) -> bool:
    return token.number == 1 and token.text.startswith("一")


class Demands:
    def __init__(self, links: Links) -> None:
        self.links = links
        self._tokens = links.reading.tokens
        self.words = {name for token in links.reading.of_kind("word") for name in token.classes}

    @cached_property
    def periods(self) -> list[Period]:
        """Those that are days of a date column, rather than a year's number."""
        return [period for period in self.links.reading.periods if self.date_column or not year_of(period)]

    @cached_property
    def date_column(self) -> str | None:
        schema = self.links.schema
        times = filter(None, map(schema.time_of, self.links.tables))
        return next((time.column for time in times if not schema.is_year(time)), None)

    @cached_property
    def numbers(self) -> list[Number]:
        found = []
        for position, token in enumerate(self._tokens):
            year = year_of(token.period) if token.period not in self.periods else None
            if (value := year or token.number) is not None:
                comparison = self._comparison_at(position)
                beside = self._beside(position)
                is_year = bool(token.period) or (value in _YEARS and not any(map(self.links.is_amount, beside)))
                if comparison or not is_an_article(token):
                    found.append(Number(Decimal(value), comparison, beside, is_year, token.is_count and not is_year))
        return found

    def _comparison_at(self, position: int) -> Comparison | None:
        after = [token for token in self._tokens[position + 1 : position + 3] if token.kind not in TERMS]
        or_equal = bool(after) and "or" in after[0].classes
        for token in after[or_equal : or_equal + 1]:
            for name in token.classes & _AFTER_A_NUMBER.keys():
                if name.startswith("or ") or not token.text.isascii():
                    return {"after": exp.GTE, "before": exp.LTE}.get(name) if or_equal else _AFTER_A_NUMBER[name]
        if (
            position
            and self._tokens[position - 1].text == "比"
            and after
            and (names := after[0].classes & {"more", "less"})
        ):
            return _BEFORE_A_NUMBER[min(names)]
        for token in self._tokens[max(0, position - 3) : position][::-1]:
            if names := token.classes & _BEFORE_A_NUMBER.keys():
                return _BEFORE_A_NUMBER[max(sorted(names), key=len)]
            if token.kind not in TERMS and "than" not in token.classes:
                break
        return None

    def _beside(self, position: int) -> list[Token]:
        sides = (self._tokens[:position][::-1], self._tokens[position + 1 :])
        nearest = (next((t for t in side if t.kind != "word" or not t.classes & COMPARISONS), None) for side in sides)
        return [token for token in nearest if token and token.kind in TERMS]

    def _around(self, word: Token) -> tuple[list[Token], list[Token]]:
        """The rest of its clause on each side, nearest first."""
        everything = self.links.reading.all_tokens
        position = next(n for n, other in enumerate(everything) if other is word)
        return _in_clause(everything[:position][::-1]), _in_clause(everything[position + 1 :])

    def counted_by(self, word: Token) -> Token | None:
        """The table or column of a "how many". None where it only asks what a figure is."""
        before, after = self._around(word)
        is_asking = word.text in _ASKS_FOR_A_VALUE
        if is_asking and before and "is" in before[0].classes:
            return None
        for side in (after, before) if is_asking or word.text.isascii() else (before, after):
            terms = list(filter(_is_term, side))
            if terms and is_asking and side is after:
                # In 有多少20岁以上的学生, the noun comes last.
                is_described = sum("of" in other.classes for other in side) == 1 and terms[-1].kind == "table"
                return terms[-1] if is_described else terms[0]
            if terms:
                return terms[0]
        return None

    @cached_property
    def counted(self) -> list[Token]:
        """The things whose number is asked for."""
        return [n for n in map(self.counted_by, self.said(["how many"])) if n and not self.links.is_amount(n)]

    @property
    def asks_how_many(self) -> bool:
        asking = (word for word in self.said(["how many"]) if word.text.lower() in (*_ASKS_FOR_A_VALUE, "how many"))
        return any(self.counted_by(word) in self.counted for word in asking)

    @cached_property
    def totalled(self) -> list[Token]:
        """The amounts that are said to be added up, or counted with no other word for them."""
        said = [token for token in self.links.reading.all_tokens if "total" in token.classes]
        nouns = [self.subject_of(word) for word in said]
        has_own_sense = self.words & {"average", *HIGH, *LOW, *COMPARISONS} or self.links.reading.of_kind("value")
        if not has_own_sense:
            nouns += [self.counted_by(word) for word in self.said(["how many"]) if word.text.lower() != "number of"]
        nouns += [token for token in self.links.reading.terms if re.search(r"总|\btotal\b", token.text)]
        return [noun for noun in nouns if noun and noun.kind == "column" and self.links.is_amount(noun)]

    @cached_property
    def outputs(self) -> list[Token]:
        """The named columns that no number, value or word of grammar lays claim to."""
        claimed = [token for number in self.numbers if number.comparison for token in number.neighbours]
        claimed += filter(None, map(self.subject_of, self.said({"average", "by", *HIGH, *LOW} - BY_FREQUENCY)))
        claimed += [*self.counted, *self.totalled]
        return [t for t in self.links.reading.of_kind("column") if not any(t is other for other in claimed)]

    @cached_property
    def metric_places(self) -> set[Place]:
        metrics = [self.links.schema.catalog.metrics[t.names[0]] for t in self.links.reading.of_kind("metric")]
        return {(metric.table, name) for metric in metrics for name in re.findall(r"\w+", metric.sql)}

    @property
    def named_places(self) -> set[Place]:
        """The columns that the question names: outright, as a table's label, or through a metric."""
        return {*self.links.places, *self.links.labels, *self.metric_places}

    def means_a_count(self, subject: Token) -> bool:
        """Whether to rank or sort by it is to go by a number of rows."""
        return subject.kind == "table" or subject in self.counted

    @property
    def has_alternatives(self) -> bool:
        """ "Or", but not that of "2014 or after"."""
        for word in self.said(["or"]):
            after = self._around(word)[1][:2]
            has_own_bound = any(token.kind in ("number", "period") for token in after)
            if has_own_bound or not (after and after[0].classes & {"after", "before"}):
                return True
        return False

    def subject_of(self, word: Token, of_a_table: bool = False) -> Token | None:
        """What a word such as "highest" or "average" is said of: the term after it, or in 人口最多的, before it."""
        before, after = self._around(word)
        is_postposed = not word.is_implied and not word.text.isascii() and (not after or after[0].text == "的")
        for side in (before, after) if is_postposed else (after, before):
            if run := list(takewhile(_is_term, dropwhile(lambda token: not _is_term(token), side))):
                # In "average item price", the table only says whose.
                return run[0] if of_a_table else next((token for token in run if token.kind != "table"), run[0])
        return None

    def denied_by(self, word: Token) -> Token | None:
        """The table, column or value that a "not" is about."""
        before, after = self._around(word)
        is_postposed = not word.text.isascii() and not any(map(_is_term, takewhile(lambda t: t.text != "的", after)))
        is_postposed &= not any(token.kind == "value" for token in after)
        things = [t for t in (before if is_postposed else after) if t.kind in (*TERMS, "value", "number")]
        # In "not signed by any clerk", the column is only the verb.
        is_verb = [token.kind for token in things[:2]] == ["column", "table"] and word.text not in ("不是", "非")
        return next((token for token in things[is_verb:] if token.kind != "number"), None)

    def said(self, classes: Iterable[str]) -> list[Token]:
        return [token for token in self.links.reading.of_kind("word") if not token.classes.isdisjoint(classes)]

    @cached_property
    def patterns(self) -> list[str]:
        """The texts that a LIKE may look for."""
        tokens = (t for t in self._tokens if t.kind == "value" or PATTERN in t.classes)
        return [token.text for token in tokens] if self.words & PATTERN_WORDS else []


def _is_term(token: Token) -> bool:
    return token.kind in TERMS


def _in_clause(side: list[Token]) -> list[Token]:
    end = next((n for n, token in enumerate(side) if "comma" in token.classes), len(side))
    return side[:end]


def places_of(token: Token | None) -> set[Place]:
    return {(meaning.table, meaning.column) for meaning in token.meanings if meaning.column} if token else set()
