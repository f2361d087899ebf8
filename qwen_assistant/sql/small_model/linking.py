"""Chooses the fewest joined tables that hold what a question names, and keeps each word's meanings in them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from qwen_assistant.language.words import has_han
from qwen_assistant.sql.generation.sources import Place
from qwen_assistant.sql.planner.joins import Step
from qwen_assistant.sql.planner.plan import Field, Unplannable
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.reading import TERMS, Meaning, Reading, Token
from qwen_assistant.sql.vocabulary.spelling import name_words

_MAX_CANDIDATE_TABLES, _MAX_NAMED_TABLES = 8, 4
_TABLE_COST, _NEAR_COST = 0.7, 0.35
_TIME_UNITS = frozenset(["year", "day", "when"])


@dataclass(frozen=True)
class Links:
    # Each term and value has only its likeliest meanings in `tables`.
    reading: Reading
    tables: list[str]
    steps: list[Step]
    schema: Schema

    @cached_property
    def places(self) -> set[Place]:
        """The columns that the question names, or names a value of."""
        return {(m.table, m.column) for token in self.reading.tokens for m in token.meanings if m.column}

    @cached_property
    def named_tables(self) -> list[str]:
        return list(dict.fromkeys(m.table for token in self.reading.of_kind("table") for m in token.meanings))

    @cached_property
    def labels(self) -> list[Place]:
        """The columns that answer "which?" for the named tables."""
        fields = (self.schema.label(table) or next(iter(self.schema.key(table)), None) for table in self.named_tables)
        return [(field.table, field.column) for field in fields if field]

    @cached_property
    def join_keys(self) -> set[Place]:
        return {(end.table, end.column) for step in self.steps for end in (step.source, step.target)}

    def is_amount(self, token: Token) -> bool:
        fields = (Field(meaning.table, meaning.column) for meaning in token.meanings)
        return token.kind == "metric" or (token.kind == "column" and any(self.schema.entry(f).measure for f in fields))


def link(reading: Reading, schema: Schema) -> Links:
    """Raises Unplannable if no tables that join hold it all."""
    tokens = list(reading.all_tokens)
    tokens = [_of_its_owner(token, _owner(tokens, n), schema) for n, token in enumerate(tokens)]
    wanted = [token for token in tokens if token.kind in (*TERMS, "value")]
    tables, steps = _cheapest_tables(wanted, schema)
    narrowed = [_narrowed(token, tables, schema) for token in tokens]
    return Links(Reading(reading.question, narrowed), tables, steps, schema)


def joining_steps(tables: list[str], schema: Schema, via: list[str]) -> list[Step]:
    """The joins that reach each table from the first. Raises Unplannable."""
    reached, steps = tables[:1], []
    while rest := [table for table in tables if table not in reached]:
        pairs = [(distance, a, b) for a in reached for b in rest if (distance := schema.distance(a, b))]
        if not pairs:
            raise Unplannable(f"{rest[0]} joins none of {reached}")
        _, start, end = min(pairs, key=lambda pair: (pair[0], not schema.determines(*pair[1:])))
        for step in schema.path(start, end, via):
            if step.target.table not in reached:
                reached.append(step.target.table)
                steps.append(step)
    return steps


def _owner(tokens: list[Token], position: int) -> Token | None:
    """The table in "the name and age of the X", "X's name" or X的名称和年龄."""
    if tokens[position].kind != "column":
        return None
    before, after = tokens[:position][::-1], tokens[position + 1 :]
    is_chinese = any(has_han(token.text) for token in tokens)
    for side in [before] if is_chinese else [before[:1], after]:
        has_of = side is not after
        for token in side:
            has_of |= "of" in token.classes
            if token.kind == "table" and has_of:
                return token
            is_listed = token.kind == "column" or token.classes & {"and", "of", "a", "all", "list mark", "for each"}
            if not (is_listed or token.text == ","):
                break
    return None


def _of_its_owner(token: Token, owner: Token | None, schema: Schema) -> Token:
    if owner is None:
        return token
    own = tuple(meaning for meaning in token.meanings if meaning.table in owner.names and meaning.column)
    is_a_name = len({m.table for m in token.meanings}) > 1 and "#name" in name_words(token.text)
    if not own and is_a_name and (label := schema.label(owner.names[0])):
        own = (Meaning("column", label.column, label.table, label.column),)
    return replace(token, meanings=own) if own else token


def _cheapest_tables(wanted: list[Token], schema: Schema) -> tuple[list[str], list[Step]]:
    worth: dict[str, float] = defaultdict(float)
    for token in wanted:
        holders = dict.fromkeys(meaning.table for meaning in token.meanings if meaning.table)
        for table in holders:
            worth[table] += 1 / len(holders)
    candidates = sorted(worth, key=worth.__getitem__, reverse=True)[:_MAX_CANDIDATE_TABLES]
    choices = []
    for chosen in (list(c) for size in range(1, _MAX_NAMED_TABLES + 1) for c in combinations(candidates, size)):
        costs = [min((m.cost for m in token.meanings if m.table in chosen), default=None) for token in wanted]
        if None in costs:
            continue
        try:
            steps = joining_steps(chosen, schema, chosen)
        except Unplannable:
            continue
        tables = [chosen[0], *(step.target.table for step in steps)]
        choices.append((sum(filter(None, costs)) + _TABLE_COST * len(tables), tables, steps))
    if not choices:
        raise Unplannable("no tables that join in one way hold all that the question names")
    return min(choices, key=lambda choice: choice[0])[1:]


def _narrowed(token: Token, tables: list[str], schema: Schema) -> Token:
    own = [meaning for meaning in token.meanings if meaning.table in tables]
    if token.kind == "word" and token.classes & _TIME_UNITS:
        fields = (Field(table, column) for table in tables for column in schema.tables[table].columns)
        times = [f for f in fields if (schema.is_year(f) if "year" in token.classes else schema.entry(f).is_date)]
        own = [m for m in own if m.kind == "column"] or [Meaning("column", t.column, t.table, t.column) for t in times]
    elif token.kind not in (*TERMS, "value"):
        return replace(token, meanings=tuple(meaning for meaning in token.meanings if not meaning.table))
    if not own:
        return token
    # A key that refers to the thing says less than the thing's own column.
    own = [m for m in own if m.kind == "value" or not schema.entry(Field(m.table, m.column)).references] or own
    cheapest = min(meaning.cost for meaning in own)
    return replace(token, meanings=tuple(meaning for meaning in own if meaning.cost <= cheapest + _NEAR_COST))
