"""The ways to give each token one meaning, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import product
from math import prod

import rjieba

from qwen_assistant.language.words import has_han
from qwen_assistant.rules.tables.plan import GRAINS, Field
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.vocabulary.aliases import HEADLESS, has_cue, is_verb
from qwen_assistant.sql.catalog.vocabulary.reading import TERMS, Meaning, Token

_JOIN = 0.55
_UNJOINED = 9
_MAX_MEANINGS = 8
_MAX_COMBINATIONS = 2000
_EXACT = 0.45
# Words of grammar that are, as often, just what a table or column is called.
_YIELDING = frozenset(
    [
        *(*GRAINS, "link", "aside", "someone", "rows", "details", "ranked", "plain sort", "share", "name ending"),
        *("spread", "change", "difference", "trend", "kinds", "single", "filler", "all", "measure word", "row word"),
        *("event word", "sell", "what is", "belong", "contains", "echo", "table ending", "past", "through"),
        *("incidence", "last time", "first time", "usually", "earning"),
    ]
)
_IN_A_LIST = frozenset(["and", "comma", "list mark", "of", "for", "a", "all", "for each", "distinct", "pronoun"])
_WHAT_DID = re.compile(r"(?:and |so )?what (?:did|does|do|has|have)\b")
_PARTICIPLE = re.compile("[a-z]{3}(?:ed|ing)$")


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
    nearby = _near_each_other([[m for m in token.meanings if m.table] for token in tokens], schema, anchors)
    options = [_options(tokens, place, meanings, schema) for place, meanings in enumerate(nearby)]
    for place in range(len(tokens)):
        options[place] = _bound_to_neighbours(tokens, options, place, schema, is_chinese)
    while prod(map(len, options)) > _MAX_COMBINATIONS:
        max((own for own in options if own[1:]), key=lambda own: own[-1].cost - own[0].cost + len(own)).pop()
    meanings = {option.meaning for own in options for option in own if option.meaning}
    amounts = {m for m in meanings if m.kind != "column" or schema.entry(_field(m)).measure}
    joins: dict[frozenset[str], float] = {}
    found = []
    for chosen in product(*options):
        # Words that mean the same column support each other: 卖了多少钱.
        costs: dict[object, float] = {}
        for place, option in enumerate(chosen):
            key = option.meaning if option.meaning in amounts else place
            costs[key] = min(option.cost, costs.get(key, option.cost))
        tables = frozenset(option.meaning.table for option in chosen if option.meaning).union(anchors)
        if tables not in joins:
            joins[tables] = _join_cost(tables, schema)
        total = sum(costs.values()) + joins[tables] + 0.1 * sum(option.cost for option in chosen)
        found.append(Choice(tuple(option.meaning for option in chosen), total))
    return sorted(found, key=lambda choice: choice.cost)


def _field(meaning: Meaning) -> Field:
    return Field(meaning.table, meaning.column)


def _options(tokens: Sequence[Token], place: int, meanings: list[Meaning], schema: Schema) -> list[Option]:
    token = tokens[place]
    own = _flag_or_its_column(list(_without_copies(meanings, tokens, schema)), tokens, place)
    if token.period or not own or (token.quantity and own[0].kind != "value"):
        return [Option(None, 0)]
    if token.quantity:
        return [Option(None, 0), *(Option(meaning, meaning.cost) for meaning in own)]
    options = [Option(meaning, meaning.cost + _doubt(meaning, own, tokens, place, schema)) for meaning in own]
    if token.classes and not (token.is_quoted or _is_a_listed_amount(tokens, place, own, schema)):
        if token.classes <= _YIELDING | {"who", "which"}:
            options.append(Option(None, _cost_as_a_word(tokens, place, own, schema)))
        else:
            options = [*(replace(option, cost=option.cost + 0.6) for option in options), Option(None, 0)]
    options.sort(key=lambda option: option.cost)
    return [option for option in options if option.cost <= min(options[0].cost + 2.4, _UNJOINED - 1)] or [
        Option(None, 0)
    ]


def _is_a_listed_amount(tokens: Sequence[Token], place: int, own: list[Meaning], schema: Schema) -> bool:
    """In 利润和数量 the last word is the column of that name, though elsewhere it only asks how many."""
    is_amount = any(not m.cost and m.kind == "column" and schema.entry(_field(m)).measure for m in own)
    is_listed = place > 1 and tokens[place - 1].classes & {"and", "list mark"} and tokens[place - 2].kind in TERMS
    goes_on = any(token.kind in (*TERMS, "value") or "of" in token.classes for token in tokens[place + 1 : place + 2])
    return bool(is_amount and is_listed and "how many" in tokens[place].classes and not goes_on)


def _flag_or_its_column(meanings: list[Meaning], tokens: Sequence[Token], place: int) -> list[Meaning]:
    """ "Active" is the column in "by active", and elsewhere means the rows where it is true."""
    exact = {(m.kind, _field(m)) for m in meanings if not m.cost and m.name.lower() != tokens[place].text.lower()}
    flags = {field for kind, field in exact if kind == "value"}.intersection(
        _field(m) for m in meanings if m.kind == "column" and not m.cost
    )
    unwanted = "value" if place and tokens[place - 1].classes & {"by", "for each", "distinct"} else "column"
    return [m for m in meanings if not (m.kind == unwanted and _field(m) in flags)]


def _cost_as_a_word(tokens: Sequence[Token], place: int, own: list[Meaning], schema: Schema) -> float:
    """多少单 is the column of orders if there is one, and 签 the date of signing, however loosely they are named."""
    token = tokens[place]
    before = tokens[place - 1].classes if place else frozenset()
    if "measure word" in token.classes and tokens[place + 1 : place + 2] and tokens[place + 1].kind == "table":
        # The 个 of 几个客户 is no count of pieces.
        return 0
    if before & {"for each", "which"} and has_han(token.text) and token.classes & {"aside", "someone"}:
        # 各公司 names something, though 公司 alone may be filler.
        return _UNJOINED
    if has_han(token.text) and _says_the_amount(tokens, place, own, schema):
        return own[0].cost + 0.9
    if "earning" in token.classes and _asks_what_was_earned(tokens, place, own, schema):
        return _UNJOINED
    follows_a_name = place > 0 and tokens[place - 1].kind == "value"
    is_sure = any(
        m.cost <= _EXACT or (has_han(token.text) and schema.entry(_field(m)).is_date and schema.is_log(m.table))
        for m in own
    )
    is_counted = token.classes & {"event word", "row word", "rows"} and any(m.cost <= 1.2 for m in own)
    if is_sure or is_counted or (token.classes <= {"echo", "name ending"} and not follows_a_name):
        return min(1.7, own[0].cost + 0.9)
    return 0


def _says_the_amount(tokens: Sequence[Token], place: int, own: list[Meaning], schema: Schema) -> bool:
    """The verb of 收了多少 and of 派多少件 tells which column is meant."""
    rest = [token for token in tokens[place + 1 :] if token.text not in "了过？?。"]
    amounts = {meaning for meaning in own if schema.entry(_field(meaning)).measure == "sum"}
    if not (amounts and rest and "how many" in rest[0].classes and "link" in tokens[place].classes):
        return False
    is_unnamed = not any(token.kind in ("column", "metric") for token in tokens)
    return not amounts.isdisjoint(rest[1].meanings) if rest[1:] else is_unnamed


def _asks_what_was_earned(tokens: Sequence[Token], place: int, own: list[Meaning], schema: Schema) -> bool:
    """The verb of "what did they bring in?" and of "which earns the most?" is all that names the amount."""
    is_money = any(meaning.cost >= 1 and schema.entry(_field(meaning)).measure == "sum" for meaning in own)
    has_amount = any(t.kind == "metric" or (t.kind == "column" and _is_an_amount(t, schema)) for t in tokens)
    later = [token for token in tokens[place + 1 :] if token.kind not in ("light", "period")]
    is_the_object = len(later) == 1 and "most" in later[0].classes
    is_the_object |= _WHAT_DID.match(" ".join(token.text.lower() for token in tokens[:place])) is not None
    return is_money and is_the_object and not has_amount


def _is_an_amount(token: Token, schema: Schema) -> bool:
    return schema.entry(_field(token.meanings[0])).measure is not None


def _is_not_earned(meaning: Meaning, tokens: Sequence[Token], place: int) -> bool:
    """The money that something makes is not its price, nor what it costs."""
    verbs = [t for t in tokens if "earning" in t.classes or t.text in ("赚", "挣")]
    earned = {m for verb in verbs for m in verb.meanings if m.kind == "column" and m.cost >= 1}
    is_loose = meaning.kind == "column" and tokens[place].text.lower() in ("money", "钱") and meaning.cost >= 1
    return is_loose and meaning not in earned and not earned.isdisjoint(tokens[place].meanings)


def _belongs_to_a_namesake(meaning: Meaning, others: list[Meaning], schema: Schema) -> bool:
    """Elm is short for Elm Mall rather than for Elm Bakery, where shops belong to malls."""
    namesakes = (m for m in others if m.kind == "value" and m.name[:2] == meaning.name[:2])
    owners = (m for m in namesakes if m.cost <= meaning.cost and schema.identifies(_field(m)))
    home = (schema.target_of(_field(meaning)) or _field(meaning)).table
    is_short = meaning.cost > 0 and schema.is_entity(home)
    return is_short and any(m.table != home and schema.is_above(home, m.table) for m in owners)


def _without_copies(meanings: list[Meaning], tokens: Sequence[Token], schema: Schema) -> Iterator[Meaning]:
    """A name in a link is the name in the table that it leads to; and 'Paris' is 'paris '."""
    spelt = {(m.kind, m.table, m.column, m.name.strip().lower()): m for m in reversed(meanings)}
    is_negated = any("not" in token.classes for token in tokens)
    for (kind, _, _, name), meaning in reversed(spelt.items()):
        target = schema.target_of(_field(meaning)) if meaning.column else None
        if target is None:
            yield meaning
        elif kind == "value":
            if (kind, target.table, target.column, name) not in spelt or schema.label(target.table) != target:
                yield meaning
        # Ids that a link lacks are found only where they are all kept.
        elif not (is_negated and any(_field(other) == target for other in meanings)):
            yield meaning


def _doubt(meaning: Meaning, others: list[Meaning], tokens: Sequence[Token], place: int, schema: Schema) -> float:
    token = tokens[place]
    if meaning.kind == "value":
        is_label = _field(meaning) == schema.label(meaning.table)
        return 0.3 * (not is_label) + 0.6 * _belongs_to_a_namesake(meaning, others, schema)
    # Days are not a day rate.
    is_only_a_unit = meaning.cost == HEADLESS and not token.classes.isdisjoint(GRAINS) and token.text.isascii()
    if is_only_a_unit or _is_not_earned(meaning, tokens, place):
        return _UNJOINED
    is_staff = (
        token.text == "人"
        and has_cue([meaning.column or meaning.table], "staff")
        and not schema.entry(_field(meaning)).measure
    )
    if is_staff and not any("for each" in t.classes or "which" in t.classes for t in tokens[max(0, place - 2) : place]):
        # 多少人 counts those who are served.
        return _UNJOINED if schema.logs else 0
    if "how many" in token.classes and meaning.cost > _EXACT and token.text.isascii():
        return _UNJOINED
    if "link" in token.classes and meaning.cost >= 1 and any(other.text.lower() == "how long" for other in tokens):
        # What it takes is time.
        return _UNJOINED
    is_counting = "sell" in token.classes and any(other.text.lower() == "how many" for other in tokens)
    if is_counting and meaning.kind == "column" and has_cue([meaning.column], "pieces"):
        # "How many did we sell" asks for the quantity, which "sell" alone seldom means.
        return 1 - meaning.cost
    if meaning.kind != "table":
        is_also_a_table = any(other.kind == "table" and other.cost <= min(_EXACT, meaning.cost) for other in others)
        return 0.7 if is_also_a_table and not schema.entry(_field(meaning)).measure and meaning.kind == "column" else 0
    return _doubt_of_table(meaning, others, tokens, place, schema)


def _doubt_of_table(
    meaning: Meaning, others: list[Meaning], tokens: Sequence[Token], place: int, schema: Schema
) -> float:
    token = tokens[place]
    if meaning.cost > _EXACT and not token.classes.isdisjoint(GRAINS) and schema.is_log(meaning.table):
        # A day is not a row of the daily figures, of which it may have many.
        return _UNJOINED
    if _PARTICIPLE.search(token.text.lower()) and schema.has_twin_links(meaning.table):
        # "Liked" may run either way along the table.
        return _UNJOINED
    amounts = [m for m in others if m.table == meaning.table and schema.entry(_field(m)).measure == "sum"]
    if not amounts or not schema.is_log(meaning.table):
        return 0
    # "Sales" and 消费 are amounts of money, unless they are counted; "orders" and 订单 are things.
    near = frozenset().union(*(other.classes for other in tokens[max(0, place - 2) : place + 3]))
    if has_han(token.text):
        is_amount = rjieba.tag(token.text)[-1][1].startswith("v") or token.text == "流水"
        is_amount |= len(token.text) == 2 and is_verb(token.text)
    else:
        is_amount = token.text.lower().split()[-1] == "sales" and ("how many" not in near or "how much" in near)
    return 1.9 if is_amount and not near & {"row word", "event word", "rows", "not", "details"} else 0


def _bound_to_neighbours(
    tokens: Sequence[Token], options: list[list[Option]], place: int, schema: Schema, is_chinese: bool
) -> list[Option]:
    """In "the name and age of the author" both are the author's, and in "the city Lyon" Lyon is a city."""
    own = options[place]
    best = own[0].meaning
    if best is None or best.kind not in ("column", "value"):
        return own
    if _is_ranked_past_a_name(tokens, place):
        return own
    listing_side = 0 if best.kind == "value" else -1 if is_chinese else 1
    for step in (-1, 1):
        for other in _neighbours(tokens, options, place, step, step == listing_side):
            theirs = [o.meaning for o in options[other] if o.meaning and o.cost <= options[other][0].cost + 0.6]
            near = (option for option in own if option.meaning and option.cost <= own[0].cost + 1.2)
            if fitting := [o for o in near if any(_belongs(o.meaning or best, m, schema) for m in theirs)]:
                return fitting
            if step == listing_side and theirs[0].kind == "table" and not is_chinese:
                return _owned_by(theirs[0].table, own, schema)
    return own


def _is_ranked_past_a_name(tokens: Sequence[Token], place: int) -> bool:
    """In "top 3 retail customers" the customers are ranked, though retail be a customer type."""
    before = [token for token in tokens[:place] if not token.is_count][-2:]
    is_exact = tokens[place].kind == "column" and not tokens[place].meanings[0].cost
    return is_exact and len(before) == 2 and before[1].kind == "value" and bool(before[0].classes & {"top", "best"})


def _neighbours(
    tokens: Sequence[Token], options: list[list[Option]], place: int, step: int, may_list: bool
) -> Iterator[int]:
    """The places of the nearest noun or name on one side; or of each in a list, as far as its owner."""
    passed = _IN_A_LIST if may_list else frozenset(["is", "a", "equals"])
    for other in range(place + step, len(tokens) if step > 0 else -1, step):
        if meaning := options[other][0].meaning:
            yield other
            if not (may_list and meaning.kind == "column"):
                return
        elif not (tokens[other].classes & passed or tokens[other].text == "的"):
            return


def _owned_by(owner: str, own: list[Option], schema: Schema) -> list[Option]:
    """ "The description of templates" is not that of their documents, though their revenue may be."""

    def is_owned(meaning: Meaning | None) -> bool:
        return meaning is None or schema.determines(owner, meaning.table) or bool(schema.entry(_field(meaning)).measure)

    # A word such as "name" fits many tables, and proves nothing about any.
    is_common = len({option.meaning.table for option in own if option.meaning}) > 1
    return [option for option in own if is_owned(option.meaning)] or ([Option(None, 0)] if is_common else own)


def _belongs(meaning: Meaning, neighbour: Meaning, schema: Schema) -> bool:
    if meaning.table != neighbour.table:
        return False
    if neighbour.kind == "table":
        return meaning.kind == "column" or (meaning.kind == "value" and _field(meaning) == schema.label(meaning.table))
    return {meaning.kind, neighbour.kind} == {"column", "value"} and meaning.column == neighbour.column


def _near_each_other(meanings: list[list[Meaning]], schema: Schema, anchors: Sequence[str]) -> list[list[Meaning]]:
    """Of a word such as "name", which hundreds of tables have, the meanings nearest to the question's surest word."""
    if all(len(own) <= _MAX_MEANINGS for own in meanings):
        return meanings
    surest = min(filter(None, meanings), key=lambda own: sum(m.cost <= own[0].cost + _EXACT for m in own))
    centres = {*anchors, *(m.table for m in surest[:_MAX_MEANINGS] if m.cost <= surest[0].cost + _EXACT)}
    near = {table: 1 for centre in centres for table in schema.neighbours(centre)} | dict.fromkeys(centres, 0)

    def nearest(own: list[Meaning]) -> list[Meaning]:
        return nsmallest(_MAX_MEANINGS, own, key=lambda meaning: meaning.cost + _JOIN * near.get(meaning.table, 3))

    return [sorted(nearest(own), key=lambda meaning: meaning.cost) for own in meanings]


def _join_cost(tables: frozenset[str], schema: Schema) -> float:
    ordered = sorted(tables)
    joined, cost = ordered[:1], 0.0
    while rest := [table for table in ordered if table not in joined]:
        steps, table = min((schema.distance(start, end) or _UNJOINED, end) for start in joined for end in rest)
        joined.append(table)
        cost += _JOIN * steps
    return cost
