"""Approved questions with their SQL. One matches a question that differs from it only in slots and filler."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlglot import exp

from qwen_assistant.errors import ProjectError, QueryRefused
from qwen_assistant.language.words import Language, blank, language_of, units_of
from qwen_assistant.sql.catalog.entries import ApprovedQuery, VerifiedQuery
from qwen_assistant.sql.catalog.period_slots import (
    DAY_SLOTS,
    PERIOD_SLOTS,
    UNITS,
    can_fill,
    fill_labels,
    is_whole,
    slot_values,
)
from qwen_assistant.sql.catalog.vocabulary.mentions import GUESS
from qwen_assistant.sql.catalog.vocabulary.tokenizer import QuestionTokenizer
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS, QuestionToken, TokenizedQuestion
from qwen_assistant.sql.templates import with_parts

log = logging.getLogger(__name__)

SLOT = re.compile(r"\{(\w+)(?::\w+)?\}")
# These mean the same wherever they stand in the question; the order of anything else matters.
_FREE_WORDS = ("how many", "when")
_NEVER_FILLER = ("pronoun", "kinds")
_USUAL_PERIODS: dict[Language, dict[str, str]] = {
    "zh": dict(zip(UNITS, ("昨天", "上周", "上个月", "上个季度", "去年"), strict=True)),
    "en": dict(zip(UNITS, ("yesterday", "last week", "last month", "last quarter", "last year"), strict=True)),
}


class SlotMismatch(ProjectError):
    """A verified question's slots are not those that its SQL takes."""

    def __init__(self, wording: str, needed: list[str]) -> None:
        super().__init__(f"The verified question '{wording}' must have its SQL's slots: {needed}.")
        self.needed = needed


@dataclass(frozen=True)
class _TemplateSlot:
    name: str
    # Of a period that must be one whole day, week, month, quarter or year.
    unit: str = ""


@dataclass(frozen=True)
class VerifiedQueryMatch:
    """A verified query that matches a question, with its slots filled in."""

    entry: VerifiedQuery
    query: exp.Query
    fillings: dict[str, QuestionToken]

    def title(self, language: Language) -> str:
        def filled(slot: re.Match[str]) -> str:
            token = self.fillings.get(slot[1])
            return "1" * (slot[1] == "n") if token is None else str(token.number or (token.names or [token.text])[0])

        return SLOT.sub(filled, self.entry.title.get(language, ""))


@dataclass(frozen=True)
class _QuestionTemplate:
    entry: VerifiedQuery
    text: str
    items: list[QuestionToken | _TemplateSlot]
    # The placeholders that a period fills.
    period_slots: frozenset[str]
    # With no {period}, the one that it names itself, as that is meant today.
    own_period: QuestionToken | None


class VerifiedQueryMatcher:
    """Matches a question to the verified queries, and finds similar ones as examples for a model."""

    def __init__(
        self,
        parse: Callable[[str], exp.Query],
        reader: QuestionTokenizer,
        entries: Sequence[VerifiedQuery],
        today: date,
    ) -> None:
        self._today = today
        self._wordings: list[_QuestionTemplate] = []
        self._entries: list[VerifiedQuery] = []
        # By their SQL, with placeholders for the slots.
        self._queries: dict[str, exp.Query] = {}
        for entry in entries:
            try:
                self._queries[entry.sql] = _parsed(entry, parse)
                self._wordings += [self._wording(entry, text, reader) for text in entry.questions]
                self._entries.append(entry)
            except ProjectError as error:
                # The owner can mend the catalog in place. A query in the store must not stop every question.
                if not isinstance(entry, ApprovedQuery):
                    raise
                log.warning("An approved query is left out. %s", error)

    def _wording(self, entry: VerifiedQuery, text: str, reader: QuestionTokenizer) -> _QuestionTemplate:
        placeholders = {node.name for node in self._queries[entry.sql].find_all(exp.Placeholder)}
        slots = list(SLOT.finditer(text))
        given = [slot[1] for slot in slots]
        period_slots = PERIOD_SLOTS.intersection(placeholders).difference(given)
        tokens = reader.read(blank(text, (slot.span() for slot in slots))).tokens
        named = [token for token in tokens if token.period and period_slots and "period" not in given]
        own_period = max(named, key=lambda token: token.period.start if token.period else date.min, default=None)
        needed = (placeholders - period_slots) | ({"period"} if period_slots and not own_period else set())
        if sorted(given) not in (sorted(needed), sorted(needed - {"n"})):
            raise SlotMismatch(text, sorted(needed))
        # A word such as "daily" is several tokens at one place.
        placed: list[tuple[int, QuestionToken | _TemplateSlot]] = [(token.span[0], token) for token in tokens]
        for slot in slots:
            if (unit := unit_of(slot)) and (slot[1] != "period" or unit not in UNITS):
                raise SlotMismatch(text, sorted(needed))
            placed.append((slot.start(), _TemplateSlot(slot[1], unit)))
        items = _in_standard_order([item for _, item in sorted(placed, key=lambda pair: pair[0])])
        return _QuestionTemplate(entry, text, items, period_slots, own_period)

    def match(self, reading: TokenizedQuestion, language: Language) -> VerifiedQueryMatch | None:
        if not reading.classes.isdisjoint(_NEVER_FILLER):
            return None
        asked = _in_standard_order(list(reading.tokens))
        for wording in self._wordings:
            pairs = list(zip(wording.items, asked, strict=False))
            if len(wording.items) != len(asked) or not all(_fits(expected, token) for expected, token in pairs):
                continue
            fillings = {
                e.name: _as_slot(e, t)
                for e, t in pairs
                if isinstance(e, _TemplateSlot) and isinstance(t, QuestionToken)
            }
            period = fillings["period"].period if "period" in fillings else None
            if period is None or can_fill(wording.period_slots, period, self._today):
                fillings |= {"period": wording.own_period} if wording.own_period else {}
                return VerifiedQueryMatch(wording.entry, self._filled(wording, fillings, language), fillings)
        return None

    def similar(self, reading: TokenizedQuestion, count: int) -> list[tuple[str, str]]:
        """The nearest wordings, with their SQL, as examples for a model."""
        asked = {_key(token) for token in reading.tokens}
        terms = {_key(token) for token in reading.terms}
        best: dict[str, tuple[float, str]] = {}
        for wording in self._wordings:
            entry, text = wording.entry, wording.text
            keys = {_key(item) for item in wording.items if isinstance(item, QuestionToken)}
            if keys & terms and (not isinstance(entry, ApprovedQuery) or entry.may_be_quoted):
                score = len(keys & asked) / len(keys | asked)
                best[entry.sql] = max(best.get(entry.sql, (0, "")), (score, text))
        nearest = sorted(best.items(), key=lambda item: item[1], reverse=True)[:count]
        return [(text, sql.strip()) for sql, (_, text) in nearest]

    def examples(self, language: Language) -> list[str]:
        """A question to try for each query, where one can be written without choosing a stored value."""

        def usual(slot: re.Match[str]) -> str:
            return "3" if slot[1] == "n" else _USUAL_PERIODS[language][unit_of(slot) or "month"]

        found: dict[str, str] = {}
        for wording in self._wordings:
            entry, text = wording.entry, wording.text
            is_fillable = set(SLOT.findall(text)) <= {"period", "n"}
            if language_of(text) == language and is_fillable and not isinstance(entry, ApprovedQuery):
                found.setdefault(entry.sql, SLOT.sub(usual, text))
        return list(found.values())

    def try_all(self, run: Callable[[exp.Query, int], object]) -> None:
        """Run each query with NULL in its slots. Raises ProjectError for one that the database refuses."""
        for entry in self._entries:
            query, own = self._queries[entry.sql], {name for text in entry.questions for name in SLOT.findall(text)}
            # Of a NULL with no type, an engine cannot tell which function or operator is meant.
            days = {name: exp.cast(exp.null(), "DATE") for name in DAY_SLOTS - own}
            try:
                run(with_parts(query, defaultdict(exp.null, days)), 1)
            except QueryRefused as error:
                raise ProjectError(f"The verified query for '{entry.questions[0]}' does not run: {error}") from error

    def _filled(self, wording: _QuestionTemplate, fillings: dict[str, QuestionToken], language: Language) -> exp.Query:
        entry = wording.entry
        values: dict[str, exp.Expr] = {"n": exp.Literal.number(1)}
        for name, token in fillings.items():
            if token.period:
                values |= slot_values(wording.period_slots, token.period)
            elif token.number is not None:
                values[name] = exp.Literal.number(int(token.number))
            else:
                values[name] = exp.Literal.string(_stored_values(token, name)[0])
        query = with_parts(self._queries[entry.sql], values)
        _relabel(query, {name: labels[language] for name, labels in entry.labels.items() if language in labels})
        if "period" in fillings and (period := fillings["period"].period):
            fill_labels(query, period, language)
        return query


def unit_of(slot: re.Match[str]) -> str:
    """The "month" of {period:month}."""
    return slot[0][1:-1].partition(":")[2]


def with_placeholders(query: exp.Query) -> exp.Query:
    """Turns each $name into a placeholder, in place. Only DuckDB's dialect parses it as one."""
    for node in list(query.find_all(exp.Parameter, exp.Column)):
        if isinstance(node, exp.Parameter) or (node.name.startswith("$") and not node.this.quoted):
            node.replace(exp.Placeholder(this=node.name.removeprefix("$")))
    return query


def _parsed(entry: VerifiedQuery, parse: Callable[[str], exp.Query]) -> exp.Query:
    try:
        return with_placeholders(parse(entry.sql))
    except QueryRefused as error:
        raise ProjectError(f"The verified query for '{entry.questions[0]}' is not valid: {error}") from None


def _as_slot(slot: _TemplateSlot, token: QuestionToken) -> QuestionToken:
    """The token with its slot's unit: the last 28 days may be all of February, whose previous month is January."""
    return replace(token, period=replace(token.period, unit=slot.unit)) if slot.unit and token.period else token


def _key(token: QuestionToken) -> tuple[object, ...]:
    if token.period:
        return token.kind, token.period.start, token.period.end
    # A word that was only guessed at may be all that tells two questions apart.
    if token.kind == "unknown" or (token.kind in TERMS and token.meanings[0].cost >= GUESS):
        return token.kind, *(unit for unit, _ in units_of(token.text))
    return token.kind, token.number, token.quantity and not token.is_count and token.quantity.unit, *sorted(token.names)


def _in_standard_order(items: list[QuestionToken | _TemplateSlot]) -> list[QuestionToken | _TemplateSlot]:
    """The items in a canonical order for matching: no repeats, and the period and the free words last."""
    fixed: list[QuestionToken | _TemplateSlot] = []
    free: dict[str, QuestionToken | _TemplateSlot] = {}
    for item in items:
        if item.name == "period" if isinstance(item, _TemplateSlot) else item.period and "period" not in free:
            free["period"] = item
        elif isinstance(item, QuestionToken) and item.kind == "word" and item.names[0] in _FREE_WORDS:
            free[item.names[0]] = item
        elif not (_is_wordlike(item) and fixed and _fits(fixed[-1], item)):
            fixed.append(item)
    return fixed + [free[name] for name in sorted(free)]


def _is_wordlike(item: QuestionToken | _TemplateSlot) -> bool:
    return isinstance(item, QuestionToken) and item.kind in ("word", "metric", "table", "column")


def _stored_values(token: QuestionToken, column: str) -> list[str]:
    names = (m.name for m in token.meanings if m.kind == "value" and m.column == column and m.cost < 1)
    return list(dict.fromkeys(names))


def _fits(expected: QuestionToken | _TemplateSlot, token: QuestionToken | _TemplateSlot) -> bool:
    if not isinstance(token, QuestionToken):
        return False
    if isinstance(expected, QuestionToken):
        return _key(expected) == _key(token)
    if expected.name == "period":
        return token.period is not None and (not expected.unit or is_whole(token.period, expected.unit))
    if expected.name == "n":
        return token.is_count
    return len(_stored_values(token, expected.name)) == 1


def _relabel(query: exp.Query, labels: dict[str, str]) -> None:
    """Rename the result's columns, and the ORDER BY that refers to them."""
    order = query.args.get("order")
    for column in order.find_all(exp.Column) if order else ():
        if not column.table and column.name in labels and not column.find_ancestor(exp.AggFunc):
            column.set("this", exp.to_identifier(labels[column.name]))
    for projection in list(query.selects):
        if projection.alias_or_name in labels:
            projection.replace(exp.alias_(projection.unalias().copy(), labels[projection.alias_or_name]))
