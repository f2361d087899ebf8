"""The ways to give each token one meaning, the likeliest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import product
from math import prod

from qwen_assistant.rules.tables.plan import GRAINS, PlanField
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.tokens import QuestionToken, TokenMeaning
from qwen_assistant.sql.catalog.vocabulary.value_finder import COSTS

_JOIN = 0.55
_UNJOINED = 9
_MAX_MEANINGS = 8
_MAX_COMBINATIONS = 2000
_EXACT, _SYNONYM = 0.45, 0.8


@dataclass(frozen=True)
class TokenMeanings:
    """One meaning for each token of a question. The lower the cost, the likelier the combination."""

    # None reads a token as a word of grammar, a number or a period.
    meanings: tuple[TokenMeaning | None, ...]
    cost: float


def choices_for(
    tokens: Sequence[QuestionToken], schema: PlannerSchema, anchors: Sequence[str] = ()
) -> list[TokenMeanings]:
    """`anchors` are the tables of the question before, where this one follows it."""
    nearby = _near_each_other([[m for m in token.meanings if m.table] for token in tokens], schema, anchors)
    options = [_options(tokens, place, meanings, schema) for place, meanings in enumerate(nearby)]
    while prod(map(len, options)) > _MAX_COMBINATIONS:
        max((own for own in options if own[1:]), key=lambda own: own[-1][1] - own[0][1] + len(own)).pop()
    joins: dict[frozenset[str], float] = {}
    found = []
    for chosen in product(*options):
        tables = frozenset(meaning.table for meaning, _ in chosen if meaning).union(anchors)
        if tables not in joins:
            joins[tables] = _join_cost(tables, schema)
        found.append(
            TokenMeanings(tuple(meaning for meaning, _ in chosen), sum(cost for _, cost in chosen) + joins[tables])
        )
    return sorted(found, key=lambda choice: choice.cost)


def _field(meaning: TokenMeaning) -> PlanField:
    return PlanField(meaning.table, meaning.column)


def _options(
    tokens: Sequence[QuestionToken], place: int, meanings: list[TokenMeaning], schema: PlannerSchema
) -> list[tuple[TokenMeaning | None, float]]:
    token = tokens[place]
    own = _flag_or_its_column(list(_without_copies(meanings, schema)), tokens, place)
    # What is only a part of a stored name is a hint for a model, and no more.
    own = [meaning for meaning in own if (meaning.kind, meaning.cost) != ("value", COSTS["part"])]
    if any(meaning.kind != "table" and meaning.cost <= _EXACT for meaning in own):
        # Where a column's own name makes no plan, a synonym would make a wrong one.
        own = [meaning for meaning in own if meaning.cost < _SYNONYM]
    if any(not meaning.cost and meaning.kind == "column" and schema.entry(_field(meaning)).measure for meaning in own):
        own = [meaning for meaning in own if meaning.kind != "value"]
    if token.classes & set(GRAINS):
        # A day is not a row of the daily figures, nor a day rate.
        own = [meaning for meaning in own if meaning.cost <= _EXACT or schema.entry(_field(meaning)).measure]
    if token.period or not own or (token.quantity and own[0].kind != "value"):
        return [(None, 0)]
    options: list[tuple[TokenMeaning | None, float]] = [(m, m.cost + _doubt(m, own, schema)) for m in own]
    if token.quantity or token.classes:
        # A word of grammar is, as often, just what a table or a column is called: "rank", 数量, the 单 of 多少单.
        is_a_name = own[0].cost <= _EXACT or token.classes & {"event word", "row word", "rows", "name ending", "which"}
        options.append((None, own[0].cost + 0.9 if is_a_name and not token.quantity else 0))
    return sorted(options, key=lambda option: option[1])


def _flag_or_its_column(
    meanings: list[TokenMeaning], tokens: Sequence[QuestionToken], place: int
) -> list[TokenMeaning]:
    """ "Active" is the column in "by active", and elsewhere means the rows where it is true."""
    exact = [meaning for meaning in meanings if not meaning.cost]
    states = {_field(m) for m in exact if m.kind == "value" and m.name.lower() != tokens[place].text.lower()}
    flags = states & {_field(meaning) for meaning in exact if meaning.kind == "column"}
    unwanted = "value" if place and tokens[place - 1].classes & {"by", "for each", "distinct"} else "column"
    return [m for m in meanings if not (m.kind == unwanted and _field(m) in flags)]


def _without_copies(meanings: list[TokenMeaning], schema: PlannerSchema) -> Iterator[TokenMeaning]:
    """A name in a link is the name in the table that it leads to; and 'Paris' is 'paris '."""
    spelt = {(m.kind, m.table, m.column, m.name.strip().lower()): m for m in reversed(meanings)}
    for (kind, _, _, name), meaning in reversed(spelt.items()):
        target = schema.target_of(_field(meaning)) if kind == "value" else None
        if target is None or (kind, target.table, target.column, name) not in spelt:
            yield meaning


def _doubt(meaning: TokenMeaning, others: list[TokenMeaning], schema: PlannerSchema) -> float:
    if meaning.kind == "value":
        return 0.3 * (_field(meaning) != schema.label(meaning.table)) + 0.6 * _has_a_namesake(meaning, others, schema)
    is_also_a_table = any(other.kind == "table" and other.cost <= min(_EXACT, meaning.cost) for other in others)
    return 0.7 * (is_also_a_table and meaning.kind == "column" and not schema.entry(_field(meaning)).measure)


def _has_a_namesake(meaning: TokenMeaning, others: list[TokenMeaning], schema: PlannerSchema) -> bool:
    """Elm is short for Elm Mall rather than for Elm Bakery, where shops belong to malls."""
    namesakes = (m for m in others if m.kind == "value" and m.name[:2] == meaning.name[:2])
    owners = (m for m in namesakes if m.cost <= meaning.cost and schema.identifies(_field(m)))
    is_short = meaning.cost > 0 and schema.is_entity(meaning.table)
    return is_short and any(m.table != meaning.table and schema.determines(meaning.table, m.table) for m in owners)


def _near_each_other(
    meanings: list[list[TokenMeaning]], schema: PlannerSchema, anchors: Sequence[str]
) -> list[list[TokenMeaning]]:
    """Of a word such as "name", which hundreds of tables have, the meanings nearest to the question's surest word."""
    if all(len(own) <= _MAX_MEANINGS for own in meanings):
        return meanings
    surest = min(filter(None, meanings), key=lambda own: sum(m.cost <= own[0].cost + _EXACT for m in own))
    centres = {*anchors, *(m.table for m in surest[:_MAX_MEANINGS] if m.cost <= surest[0].cost + _EXACT)}
    near = {table: 1 for centre in centres for table in schema.neighbours(centre)} | dict.fromkeys(centres, 0)

    def nearest(own: list[TokenMeaning]) -> list[TokenMeaning]:
        return nsmallest(_MAX_MEANINGS, own, key=lambda meaning: meaning.cost + _JOIN * near.get(meaning.table, 3))

    return [sorted(nearest(own), key=lambda meaning: meaning.cost) for own in meanings]


def _join_cost(tables: frozenset[str], schema: PlannerSchema) -> float:
    ordered = sorted(tables)
    joined, cost = ordered[:1], 0.0
    while rest := [table for table in ordered if table not in joined]:
        steps, table = min((schema.distance(start, end) or _UNJOINED, end) for start in joined for end in rest)
        joined.append(table)
        cost += _JOIN * steps
    return cost
