"""Approved questions with their SQL. One matches a question that differs from it only in slots and filler."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlglot import exp

from qwen_assistant.errors import ProjectError, QueryRefused
from qwen_assistant.language.words import Language, blank, language_of, units_of
from qwen_assistant.sql.catalog.meanings import ApprovedQuery, VerifiedQuery
from qwen_assistant.sql.catalog.vocabulary.mentions import GUESS
from qwen_assistant.sql.catalog.vocabulary.reader import Reader
from qwen_assistant.sql.catalog.vocabulary.reading import TERMS, Reading, Token
from qwen_assistant.sql.templates import date_literal, with_parts

log = logging.getLogger(__name__)

SLOT = re.compile(r"\{(\w+)\}")
# These mean the same wherever they stand in the question; the order of anything else matters.
_FREE_WORDS = ("how many", "when")
_NEVER_FILLER = ("pronoun", "kinds")


@dataclass(frozen=True)
class _Slot:
    name: str


@dataclass(frozen=True)
class Match:
    entry: VerifiedQuery
    query: exp.Query
    fillings: dict[str, Token]

    def title(self, language: Language) -> str:
        def filled(slot: re.Match[str]) -> str:
            token = self.fillings.get(slot[1])
            return "1" * (slot[1] == "n") if token is None else str(token.number or (token.names or [token.text])[0])

        return SLOT.sub(filled, self.entry.title.get(language, ""))


class VerifiedQueries:
    def __init__(self, parse: Callable[[str], exp.Query], reader: Reader, entries: Sequence[VerifiedQuery]) -> None:
        self._wordings: list[tuple[VerifiedQuery, str, list[Token | _Slot]]] = []
        self._entries: list[VerifiedQuery] = []
        # By their SQL, with placeholders for the slots.
        self._queries: dict[str, exp.Query] = {}
        for entry in entries:
            try:
                self._queries[entry.sql] = _parsed(entry, parse)
                self._add(entry, reader)
            except ProjectError as error:
                # The owner can mend the catalog in place. A query in the store must not stop every question.
                if not isinstance(entry, ApprovedQuery):
                    raise
                log.warning("An approved query is left out. %s", error)

    def _add(self, entry: VerifiedQuery, reader: Reader) -> None:
        placeholders = {node.name for node in self._queries[entry.sql].find_all(exp.Placeholder)}
        needed = {"period" if name in ("start", "end") else name for name in placeholders}
        for wording in entry.questions:
            slots = list(SLOT.finditer(wording))
            given = [slot[1] for slot in slots]
            if sorted(given) not in (sorted(needed), sorted(needed - {"n"})):
                raise ProjectError(f"The verified question '{wording}' must have its SQL's slots: {sorted(needed)}.")
            tokens = reader.read(blank(wording, (slot.span() for slot in slots))).tokens
            placed: dict[int, Token | _Slot] = {token.span[0]: token for token in tokens}
            placed |= {slot.start(): _Slot(slot[1]) for slot in slots}
            self._wordings.append((entry, wording, _in_standard_order([placed[at] for at in sorted(placed)])))
        self._entries.append(entry)

    def match(self, reading: Reading, language: Language) -> Match | None:
        if not reading.classes.isdisjoint(_NEVER_FILLER):
            return None
        asked = _in_standard_order(list(reading.tokens))
        for entry, _, wording in self._wordings:
            pairs = list(zip(wording, asked, strict=False))
            if len(wording) == len(asked) and all(_fits(expected, token) for expected, token in pairs):
                fillings = {e.name: token for e, token in pairs if isinstance(e, _Slot) and isinstance(token, Token)}
                return Match(entry, self._filled(entry, fillings, language), fillings)
        return None

    def similar(self, reading: Reading, count: int) -> list[tuple[str, str]]:
        """The nearest wordings, with their SQL, as examples for a model."""
        asked = {_key(token) for token in reading.tokens}
        terms = {_key(token) for token in reading.terms}
        best: dict[str, tuple[float, str]] = {}
        for entry, text, wording in self._wordings:
            keys = {_key(item) for item in wording if isinstance(item, Token)}
            if keys & terms and (not isinstance(entry, ApprovedQuery) or entry.may_be_quoted):
                score = len(keys & asked) / len(keys | asked)
                best[entry.sql] = max(best.get(entry.sql, (0, "")), (score, text))
        nearest = sorted(best.items(), key=lambda item: item[1], reverse=True)[:count]
        return [(text, sql.strip()) for sql, (_, text) in nearest]

    def examples(self, language: Language) -> list[str]:
        """A question to try for each query, where one can be written without choosing a stored value."""
        usual = {"period": "上个月" if language == "zh" else "last month", "n": "3"}
        found: dict[str, str] = {}
        for entry, text, _ in self._wordings:
            is_fillable = set(SLOT.findall(text)) <= set(usual)
            if language_of(text) == language and is_fillable and not isinstance(entry, ApprovedQuery):
                found.setdefault(entry.sql, SLOT.sub(lambda slot: usual[slot[1]], text))
        return list(found.values())

    def try_all(self, run: Callable[[exp.Query, int], object]) -> None:
        """Run each query with NULL in its slots. Raises ProjectError for one that the database refuses."""
        for entry in self._entries:
            try:
                run(with_parts(self._queries[entry.sql], defaultdict(exp.null)), 1)
            except QueryRefused as error:
                raise ProjectError(f"The verified query for '{entry.questions[0]}' does not run: {error}") from None

    def _filled(self, entry: VerifiedQuery, fillings: dict[str, Token], language: Language) -> exp.Query:
        values: dict[str, exp.Expr] = {"n": exp.Literal.number(1)}
        for name, token in fillings.items():
            if token.period:
                days = {"start": token.period.start, "end": token.period.end}
                values |= {key: date_literal(day) for key, day in days.items()}
            elif token.number is not None:
                values[name] = exp.Literal.number(int(token.number))
            else:
                values[name] = exp.Literal.string(_stored_values(token, name)[0])
        query = with_parts(self._queries[entry.sql], values)
        _relabel(query, {name: labels[language] for name, labels in entry.labels.items() if language in labels})
        return query


def _parsed(entry: VerifiedQuery, parse: Callable[[str], exp.Query]) -> exp.Query:
    try:
        query = parse(entry.sql)
    except QueryRefused as error:
        raise ProjectError(f"The verified query for '{entry.questions[0]}' is not valid: {error}") from None
    # Only DuckDB's dialect reads $start as a placeholder.
    for node in list(query.find_all(exp.Parameter, exp.Column)):
        if isinstance(node, exp.Parameter) or (node.name.startswith("$") and not node.this.quoted):
            node.replace(exp.Placeholder(this=node.name.removeprefix("$")))
    return query


def _key(token: Token) -> tuple[object, ...]:
    if token.period:
        return token.kind, token.period.start, token.period.end
    # A word that was only guessed at may be all that tells two questions apart.
    if token.kind == "unknown" or (token.kind in TERMS and token.meanings[0].cost >= GUESS):
        return token.kind, *(unit for unit, _ in units_of(token.text))
    return token.kind, token.number, token.quantity and not token.is_count and token.quantity.unit, *sorted(token.names)


def _in_standard_order(items: list[Token | _Slot]) -> list[Token | _Slot]:
    """Without repeats, and with the period and the free words last."""
    fixed: list[Token | _Slot] = []
    free: dict[str, Token | _Slot] = {}
    for item in items:
        if item == _Slot("period") or (isinstance(item, Token) and item.period and "period" not in free):
            free["period"] = item
        elif isinstance(item, Token) and item.kind == "word" and item.names[0] in _FREE_WORDS:
            free[item.names[0]] = item
        elif not (_is_wordlike(item) and fixed and _fits(fixed[-1], item)):
            fixed.append(item)
    return fixed + [free[name] for name in sorted(free)]


def _is_wordlike(item: Token | _Slot) -> bool:
    return isinstance(item, Token) and item.kind in ("word", "metric", "table", "column")


def _stored_values(token: Token, column: str) -> list[str]:
    names = (m.name for m in token.meanings if m.kind == "value" and m.column == column and m.cost < 1)
    return list(dict.fromkeys(names))


def _fits(expected: Token | _Slot, token: Token | _Slot) -> bool:
    if not isinstance(token, Token):
        return False
    if isinstance(expected, Token):
        return _key(expected) == _key(token)
    if expected.name == "period":
        return token.period is not None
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
