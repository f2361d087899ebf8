"""The ways to refer to a table or a column. Each has a cost: 0 for its own name, more the more is left unsaid."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

import rjieba

from qwen_assistant.language.units import CURRENCIES, unit_named
from qwen_assistant.language.words import fold, has_han
from qwen_assistant.sql.catalog.entries import Column, Table
from qwen_assistant.sql.catalog.vocabulary.spelling import Words, canonical, phrases_by_class, plain_parts

Alias = tuple[Words, float]

_WITHOUT = {
    "#record": 0.2,
    "#name": 0.6,
    "#count": 0.7,
    "#money": 0.7,
    "#type": 1.0,
    "#id": 1.2,
    "#code": 1.0,
    "#date": 1.2,
    # Beside a plan or a target, what happened goes without saying.
    "实际": 0.3,
    "actual": 0.3,
}
_WITHOUT_A_WORD, _WITHOUT_ITS_TABLE = 1.1, 0.3
_ONE_CHARACTER = 1.0
_MAX_WORDS = 5
_DIMENSIONS = ("weight", "duration", "length", "volume")


def _is_generic(word: str) -> bool:
    return word.startswith("#")


def head_of(words: Words) -> str:
    plain = [word for word in words if not _is_generic(word)]
    return next((word for word in reversed(plain) if word not in _omittable()), (plain or words)[-1])


def table_aliases(words: Words) -> Iterator[Alias]:
    for part, cost in _parts(words, ()):
        if not all(map(_is_generic, part)):
            yield part, cost
            yield (*part, "#record"), cost
            yield from _shortened(part, cost)


def column_aliases(words: Words, table_words: Words, entry: Column) -> Iterator[Alias]:
    for part, cost in _parts(words, table_words):
        # Which amount "the amount" is, the hints decide.
        if part == words or part not in (("#record",), ("#money",)):
            yield part, max(cost, 0.8) if part == ("#count",) and part != words else cost
        if words[-1] in ("#name", "#id", "#code") or not (entry.measure or entry.is_date or _is_generic(words[-1])):
            yield from _shortened(part, cost)
    if not any(map(_is_generic, words)):
        yield (*words, "#name" if not entry.measure else "#money" if is_money(words[-1], entry) else "#count"), 0.4


def _parts(words: Words, table_words: Words) -> Iterator[Alias]:
    """A name and its shorter forms, with their costs. A form keeps the name's head word or its last word."""
    yield words, 0
    own = [word for word in words if _is_generic(word) or word not in table_words]
    head = head_of(tuple(own) or words)
    for count in range(1, len(words) if len(words) <= _MAX_WORDS else 0):
        for part in (part for part in combinations(words, count) if head in part or words[-1] in part):
            costs = [_cost_without(word, word in own) for word in words if word not in part]
            yield part, max(costs, default=0) + 0.1 * (len(costs) - 1)


def _cost_without(word: str, is_own: bool) -> float:
    return _WITHOUT.get(word, 0.7 if word in _omittable() else _WITHOUT_A_WORD if is_own else _WITHOUT_ITS_TABLE)


@cache
def _omittable() -> frozenset[str]:
    return frozenset(map(canonical, _cues("omittable")))


def is_verb(word: str) -> bool:
    may_be = len(word) > 1 and has_han(word) and not word.endswith(("单", "票"))
    return may_be and any(tag.startswith("v") for _, tag in rjieba.tag(word[:2]) + rjieba.tag(word[0]))


def _shortened(words: Words, cost: float) -> Iterator[Alias]:
    """Chinese drops characters as English drops words: 单 for 订单."""
    head = head_of(words)
    if has_han(head) and len(head) > 1 and sum(not _is_generic(word) for word in words) == 1:
        for short in {head[-1], head[-2:]} - {head, "次"}:
            yield tuple(short if word == head else word for word in words), max(cost, 0.2) + _ONE_CHARACTER - 0.2


def _cues(kind: str) -> tuple[str, ...]:
    return phrases_by_class("name_cues").get(kind, ())


def has_cue(names: list[str], kind: str) -> bool:
    return any(_name_has_cue(name, kind) for name in names)


@lru_cache(maxsize=65536)
def _name_has_cue(name: str, kind: str) -> bool:
    parts = {part.removesuffix("s") for part in plain_parts(name)}
    return any(cue.removesuffix("s") in parts if cue.isascii() else cue in name for cue in _cues(kind))


def is_money(name: str, entry: Column) -> bool:
    if entry.unit:
        unit = unit_named(entry.unit)
        return unit is not None and unit.dimension in CURRENCIES
    return entry.measure is not None and has_cue([name, *entry.names], "money")


def _sums_of_money(table: Table) -> list[str]:
    return [
        c for c, entry in table.columns.items() if entry.measure == "sum" and not entry.level and is_money(c, entry)
    ]


def amount_named_by(name: str, table: Table) -> str | None:
    """The one sum of money in a table called "expenses", which its name means more often than a count of its rows."""
    amounts = _sums_of_money(table)
    return amounts[0] if len(amounts) == 1 and fold(name) in _cues("sums of money") else None


def hints_in(name: str, table: Table) -> Iterator[tuple[str, str, float]]:
    """The vague words, such as "money" or 件, that may mean each column, with the column and the cost."""
    cost, revenue = revenue_in(name, table)
    # Where pieces are counted too, "sold the most" may mean either.
    has_pieces = any(e.measure == "sum" and has_cue([c, *e.names], "pieces") for c, e in table.columns.items())
    yield from ((hint, revenue, cost) for hint in ("#money", "#revenue", *["#sold"] * (not has_pieces)) if revenue)
    yield from (("#money", column, 1.5) for column in _sums_of_money(table) if not revenue)
    for column, entry in table.columns.items():
        names = [column, *entry.names]
        if not entry.measure or is_money(column, entry) or has_cue(names, "aside") or has_cue(names, "limit"):
            continue
        unit = unit_named(entry.unit or next(reversed(plain_parts(column)), ""))
        kinds = [unit.dimension] if unit else [kind for kind in _DIMENSIONS if has_cue(names, kind)]
        yield from ((f"#{kind}", column, 1.0) for kind in kinds if kind in _DIMENSIONS)
        if entry.measure == "sum" and has_cue(names, "pieces"):
            yield "#pieces", column, 1.0
        if entry.measure == "sum" and (has_cue(names, "people") or entry.unit in ("人", "人次")):
            yield "#people", column, 1.0


def revenue_in(name: str, table: Table) -> tuple[float, str]:
    """The amount that is called revenue; or else the one named as received; or, at a higher cost, the only one."""
    amounts = {column: [column, *table.columns[column].names] for column in _sums_of_money(table)}
    earned = [c for c, names in amounts.items() if not has_cue([*names, name, *table.names[:1]], "not revenue")]
    words = set(phrases_by_class("hints")["#revenue"])
    called = [column for column in earned if not words.isdisjoint(map(fold, amounts[column]))]
    found = called or [column for column in earned if has_cue(amounts[column][:2], "received")]
    return 1.0 if found else 1.5, (found or earned)[0] if len(found or earned) == 1 else ""
