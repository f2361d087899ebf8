"""The ways to give each token one meaning, the likeliest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod

import rjieba

from qwen_assistant.language.words import has_han
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.reading import TERMS, Meaning, Token

_JOIN = 0.55
_UNJOINED = 9
_MAX_MEANINGS = 8
_MAX_COMBINATIONS = 3000
# Words of grammar that are, as often, just what a table or column is called.
_YIELDING = frozenset(
    ["link", "aside", "someone", "rows", "details", "day", "week", "month", "quarter", "year", "hour", "weekday"]
    + ["ranked", "share", "name ending", "spread", "change", "difference", "trend", "kinds", "single", "filler", "all"]
)
_LISTING = frozenset(["and", "comma", "list mark", "of", "for", "a", "all", "for each", "distinct", "filler", "aside", "pronoun"])


@dataclass(frozen=True)
class Option:
    # None reads the token as a word of grammar, a number or a period.
    meaning: Meaning | None
    cost: float


@dataclass(frozen=True)
class Choice:
    meanings: tuple[Meaning | None, ...]
    cost: float


def choices_for(tokens: Sequence[Token], schema: Schema, is_chinese: bool, anchors: Sequence[str] = ()) -> list[Choice]:
    """`anchors` are the tables of the question before, where this one follows it."""
    options = [_options(tokens, place, schema) for place in range(len(tokens))]
    for place in range(len(tokens)):
        options[place] = _bound_to_neighbours(tokens, options, place, schema, is_chinese)
    options = _near_each_other(options, schema, anchors)
    while prod(map(len, options)) > _MAX_COMBINATIONS:
        max((found for found in options if len(found) > 1), key=lambda found: found[-1].cost - found[0].cost + len(found)).pop()
    joins: dict[frozenset[str], float] = {}
    found = []
    for chosen in product(*options):
        # Words that mean the same column support each other: 卖了多少钱.
        costs: dict[object, float] = {}
        for place, option in enumerate(chosen):
            key = option.meaning or place
            costs[key] = min(option.cost, costs.get(key, option.cost))
        tables = frozenset(option.meaning.table for option in chosen if option.meaning).union(anchors)
        if tables not in joins:
            joins[tables] = _join_cost(tables, schema)
        total = sum(costs.values()) + joins[tables] + 0.1 * sum(option.cost for option in chosen)
        found.append(Choice(tuple(option.meaning for option in chosen), total))
    return sorted(found, key=lambda choice: choice.cost)


def _options(tokens: Sequence[Token], place: int, schema: Schema) -> list[Option]:
    token = tokens[place]
    own = [m for m in token.meanings if m.kind in (*TERMS, "value")]
    if token.period or token.quantity or not own:
        return [Option(None, 0)]
    options = [Option(meaning, meaning.cost + _doubt(meaning, own, tokens, place, schema)) for meaning in _without_copies(own, schema)]
    if token.classes and not token.is_quoted:
        is_yielding = token.classes <= _YIELDING | {"plain sort", "measure word", "row word", "top", "best"}
        is_exact = any(option.cost <= 0.45 for option in options)
        options = options if is_yielding else [replace(option, cost=option.cost + 0.6) for option in options]
        options.append(Option(None, 0.9 if is_yielding and is_exact else 0))
    options.sort(key=lambda option: option.cost)
    return [option for option in options if option.cost <= options[0].cost + 2]


def _without_copies(meanings: list[Meaning], schema: Schema) -> Iterator[Meaning]:
    """A name in a link is the name in the table that it leads to; and 'Paris' is 'paris '."""
    values = {(m.table, m.column, m.name.strip().lower()): m for m in reversed(meanings) if m.kind == "value"}
    for meaning in meanings:
        if meaning.kind != "value":
            yield meaning
            continue
        name = meaning.name.strip().lower()
        table, _, key = (schema.entry(Field(meaning.table, meaning.column)).references or "").partition(".")
        is_copy = (table, key, name) in values and schema.database.is_unique(table, key) and schema.label(table) == Field(table, key)
        if values[meaning.table, meaning.column, name] is meaning and not is_copy:
            yield meaning


def _doubt(meaning: Meaning, others: list[Meaning], tokens: Sequence[Token], place: int, schema: Schema) -> float:
    if meaning.kind == "value":
        return 0 if Field(meaning.table, meaning.column) == schema.label(meaning.table) else 0.3
    amounts = [m for m in others if m.kind == "column" and m.table == meaning.table and schema.entry(Field(m.table, m.column)).measure == "sum"]
    if meaning.kind != "table" or not amounts or not schema.is_log(meaning.table):
        return 0
    # "Sales" and 消费 are amounts of money, unless they are counted; "orders" and 订单 are things.
    token = tokens[place]
    near = frozenset().union(*(other.classes for other in tokens[max(0, place - 2) : place + 3]))
    is_counted = near & {"row word", "rows", "not", "details"} or (not has_han(token.text) and "how many" in near and "how much" not in near)
    is_activity = rjieba.tag(token.text)[-1][1].startswith("v") if has_han(token.text) else min(m.cost for m in amounts) > 0.75 or token.text.lower() == "sales"
    return 1.9 if is_activity and not is_counted else 0


def _bound_to_neighbours(tokens: Sequence[Token], options: list[list[Option]], place: int, schema: Schema, is_chinese: bool) -> list[Option]:
    """In "the name and age of the singer" both are the singer's, and in "the city Kabul" Kabul is a city."""
    own = options[place]
    best = own[0].meaning
    if best is None or len(own) == 1:
        return own
    sides = [(-1, True), (1, False)] if is_chinese else [(-1, False), (1, True)]
    for step, may_list in sides if best.kind != "value" else [(-1, False), (1, False)]:
        for other in range(place + step, len(tokens) if step > 0 else -1, step):
            token, theirs = tokens[other], [o.meaning for o in options[other] if o.meaning and o.cost <= options[other][0].cost + 0.9]
            kind = options[other][0].meaning.kind if options[other][0].meaning else ""
            fitting = [o for o in own if o.meaning and o.cost <= own[0].cost + 1.2 and any(_belongs(o.meaning, m, schema) for m in theirs)]
            if kind and fitting:
                return fitting
            is_passed = token.classes & (_LISTING if may_list else {"is", "a", "of"}) or (may_list and kind == "column")
            if not is_passed or (kind == "table" and not token.classes) or (not may_list and "of" in token.classes and token.text == "of" and best.kind != "value"):
                break
    return own


def _belongs(meaning: Meaning, neighbour: Meaning, schema: Schema) -> bool:
    if meaning.table != neighbour.table:
        return False
    if neighbour.kind == "table":
        return meaning.kind == "column" or (meaning.kind == "value" and Field(meaning.table, meaning.column) == schema.label(meaning.table))
    return {meaning.kind, neighbour.kind} == {"column", "value"} and meaning.column == neighbour.column


def _near_each_other(options: list[list[Option]], schema: Schema, anchors: Sequence[str]) -> list[list[Option]]:
    """Of a word such as "name", which hundreds of tables have, the meanings nearest to the question's surest word."""
    named = [found for found in options if found[0].meaning]
    if all(len(found) <= _MAX_MEANINGS for found in options):
        return options
    surest = min(named or options, key=len)
    centres = {*anchors, *(option.meaning.table for option in surest[:_MAX_MEANINGS] if option.meaning)}
    near = {table: 1 for centre in centres for table in schema.neighbours(centre)} | dict.fromkeys(centres, 0)

    def remoteness(option: Option) -> float:
        return option.cost + (_JOIN * near.get(option.meaning.table, 3) if option.meaning else 0)

    return [sorted(sorted(found, key=remoteness)[:_MAX_MEANINGS], key=lambda option: option.cost) for found in options]


def _join_cost(tables: frozenset[str], schema: Schema) -> float:
    ordered = sorted(tables)
    joined, cost = ordered[:1], 0.0
    while rest := [table for table in ordered if table not in joined]:
        steps, table = min((schema.distance(start, end) or _UNJOINED, end) for start in joined for end in rest)
        joined.append(table)
        cost += _JOIN * steps
    return cost
