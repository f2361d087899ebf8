"""The ways to refer to a table or a column. Each has a cost: 0 for its own name, more the more is left unsaid."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

import rjieba

from qwen_assistant.language.units import CURRENCIES, unit_named
from qwen_assistant.language.words import fold, has_han, lexicon
from qwen_assistant.sql.catalog.meanings import Column, Table
from qwen_assistant.sql.catalog.vocabulary.spelling import Words, canonical, plain_parts

Alias = tuple[Words, float]

WITHOUT_TABLE = 0.3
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
_WITHOUT_A_WORD = 1.1
# Without the word that says what it holds: "patient" for `patient_age`.
HEADLESS = 1.42
# The 发货 of 发货城市, which only says what a name beside it is.
BESIDE_A_VALUE = 1.91
_ONE_CHARACTER = 1.0
ANY_CHARACTER = 1.35
_MAX_WORDS = 5
_DIMENSIONS = ("weight", "duration", "length", "volume")


def _is_generic(word: str) -> bool:
    return word.startswith("#")


def head_of(words: Words) -> str:
    plain = [word for word in words if not _is_generic(word)]
    return next((word for word in reversed(plain) if word not in _omittable()), (plain or words)[-1])


def table_aliases(words: Words) -> Iterator[Alias]:
    for part, cost in _parts(words, ()):
        if not all(map(_is_generic, part)) and cost != HEADLESS:
            yield part, cost
            yield (*part, "#record"), cost
            yield from _shortened(part, cost)
    head = head_of(words)
    if len(head) == 2 and has_han(head) and not is_verb(head):
        # 线 for 线路
        yield (head[0],), _ONE_CHARACTER + 0.15


def column_aliases(words: Words, table_words: Words, entry: Column) -> Iterator[Alias]:
    for part, cost in _parts(words, table_words):
        if cost == HEADLESS and has_han(part[0]) and entry.is_text and is_verb(part[0]):
            yield part, BESIDE_A_VALUE
            continue
        # Which amount "the amount" is, the hints decide.
        if part == words or part not in (("#record",), ("#money",)):
            yield part, max(cost, 0.8) if part == ("#count",) and part != words else cost
        is_thing = words[-1] in ("#name", "#id", "#code", "#count") or not (entry.measure or _is_generic(words[-1]))
        if is_thing and not entry.is_date and cost != HEADLESS:
            # 次 counts rows, though a column be called 班次.
            yield from (alias for alias in _shortened(part, cost) if entry.measure or "次" not in alias[0])
    if not any(map(_is_generic, words)):
        yield from (((*words, ending), 0.4) for ending in (("#count", "#money") if entry.measure else ("#name",)))
    yield from _spoken_forms(words, entry)


def _spoken_forms(words: Words, entry: Column) -> Iterator[Alias]:
    head = head_of(words)
    if len(words) > 1 and has_cue([words[-1]], "span of time"):
        yield (*words[:-1], "#date"), 0.9
    if entry.measure == "value" and len(words) == 1 and len(head) == 2 and head.endswith("级"):
        # 五星
        yield (head[0],), _ONE_CHARACTER
    if len(words) == 2 and has_cue([words[1]], "received") and not has_cue([fee := f"{words[0][-1]}费"], "not revenue"):
        # 房费 for 客房收入
        yield from [((fee,), ANY_CHARACTER)] * (has_han(words[0]) and entry.measure == "sum")
    if entry.measure == "sum" and len(words) == 2 and words[1] == "#money" and is_verb(words[0]):
        # 充值 for 充值金额, though the table be named so too.
        yield words[:1], 0.9
    is_a_quantity = words[-1].endswith("量") or has_cue([words[-1]], "pieces")
    if entry.measure == "sum" and len(words) > 1 and len(words[-1]) == 2 and is_a_quantity:
        # 交货量 for 交货重量, 销售量 for 销售盒数
        yield (*words[:-1], "#count"), 0.7
    if (entry.measure == "sum" or entry.is_date) and has_han(words[0]) and is_verb(words[0]):
        # 退款额 is what was 退.
        yield (words[0][0],), 1.2
    elif has_han(head) and (words[-1] == "#count"):
        yield (head[0],), ANY_CHARACTER
    elif has_han(head) and entry.is_text and not (entry.measure or entry.references) and words[-1] in (head, "#type"):
        # 各科, 哪种厅
        yield from (
            ((character, *words[words.index(head) + 1 :][:n]), ANY_CHARACTER) for character in head[:2] for n in (0, 1)
        )


def _parts(words: Words, table_words: Words) -> Iterator[Alias]:
    """Some of the words. The one that says what the thing is may go only if its kind is left."""
    yield words, 0
    own = [word for word in words if _is_generic(word) or not _is_among(word, table_words)]
    head = head_of(tuple(own) or words)
    for count in range(1, len(words) if len(words) <= _MAX_WORDS else 0):
        for part in combinations(words, count):
            left_out = [word for word in words if word not in part]
            if head in part or words[-1] in part:
                costs = [_cost_without(word, word in own) for word in left_out]
                yield part, max(costs, default=0) + 0.1 * (len(costs) - 1)
            elif part == words[:count] and any(word in own and not _is_generic(word) for word in part):
                yield part, HEADLESS


def _cost_without(word: str, is_own: bool) -> float:
    return _WITHOUT.get(word, 0.7 if word in _omittable() else _WITHOUT_A_WORD if is_own else WITHOUT_TABLE)


@cache
def _omittable() -> frozenset[str]:
    return frozenset(map(canonical, _cues("omittable")))


def is_verb(word: str) -> bool:
    return (
        len(word) > 1
        and has_han(word)
        and not word.endswith(("单", "票"))
        and any(tag.startswith("v") for _, tag in rjieba.tag(word[:2]) + rjieba.tag(word[0]))
    )


def _is_among(word: str, table_words: Words) -> bool:
    """Also for the `cust` of `cust_name` in `customers`."""
    return any(other == word or (len(word) > 2 and other.startswith(word)) for other in table_words)


def _shortened(words: Words, cost: float) -> Iterator[Alias]:
    """Chinese drops characters as English drops words: 单 for 订单."""
    head = head_of(words)
    if has_han(head) and len(head) > 1 and sum(not _is_generic(word) for word in words) == 1:
        for short in dict.fromkeys([head[-1], *((head[:-1], head[-2:]) if len(head) > 2 else ())]):
            yield tuple(short if word == head else word for word in words), max(cost, 0.2) + _ONE_CHARACTER - 0.2


@cache
def _cues(kind: str) -> tuple[str, ...]:
    return tuple(phrase for phrase, name in lexicon("name_cues") if name == kind)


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


def amount_named_by(name: str, table: Table) -> str | None:
    """The one sum of money in a table called "expenses", which its name means more often than a count of its rows."""
    amounts = [column for column, entry in table.columns.items() if entry.measure == "sum" and is_money(column, entry)]
    return amounts[0] if len(amounts) == 1 and fold(name) in _cues("sums of money") else None


def aside_cost(column: str) -> float:
    """多少件 asks what was made or sold, rather than what was planned or spoilt."""
    return 0.6 * has_cue([column], "aside")


def hints_in(name: str, table: Table) -> Iterator[tuple[str, str, float]]:
    """The vague words, such as "money" or 卖, that may mean each column, with the column and the cost."""
    yield from _money_hints(name, table)
    for column, entry in table.columns.items():
        names = [column, *entry.names]
        if (
            entry.is_text
            and not entry.references
            and column not in (table.name_column, *table.primary_key)
            and has_cue(names[:2], "staff")
        ):
            yield "#staff", column, 1.3
        if not entry.measure or is_money(column, entry):
            continue
        unit = unit_named(entry.unit or next(reversed(plain_parts(column)), ""))
        kinds = [unit.dimension] if unit else [kind for kind in _DIMENSIONS if has_cue(names, kind)]
        yield from ((f"#{kind}", column, 1.0) for kind in kinds if kind in _DIMENSIONS)
        if entry.measure == "sum" and (has_cue(names, "pieces") or entry.unit in ("件", "张", "个")):
            yield "#pieces", column, 1.0 + aside_cost(column)
            yield from [("#sold", column, 2.3 + aside_cost(column))] * (not has_cue([name, column], "bought"))
        if entry.measure == "sum" and (has_cue(names, "people") or entry.unit in ("人", "人次")):
            yield "#people", column, 1.0


def _money_hints(name: str, table: Table) -> Iterator[tuple[str, str, float]]:
    """Of several amounts, "money" and "revenue" mean the first that is named as received, or else the only one."""
    money = {column: entry for column, entry in table.columns.items() if is_money(column, entry)}
    earned = [
        column
        for column, entry in money.items()
        if entry.measure == "sum" and not has_cue([column, *entry.names, name, *table.names[:1]], "not revenue")
    ]
    received = [c for c in earned if has_cue([c, *money[c].names[:1]], "received") and not _is_part(money[c])]
    received = received or _named_after_the_table(earned, name)
    for column, entry in money.items():
        if column in earned:
            doubt = 0 if column in received[:1] else 0.44 if len(earned) == 1 else 0.6
            yield from ((hint, column, 1.0 + doubt) for hint in ("#money", "#revenue", "#sold"))
            yield from [("#spent", column, 1.0 + doubt)] * has_cue([column, name], "spent")
        else:
            yield "#money", column, 2.2 if earned else 1.44 if entry.measure == "sum" else 1.0
            yield from [("#spent", column, 1.3)] * (entry.measure == "sum" and has_cue([column, name], "spent"))


def _named_after_the_table(columns: list[str], table: str) -> list[str]:
    """Of a table of lessons, the lesson fee is the main amount, rather than the travel fee."""
    own = {part.removesuffix("s") for part in plain_parts(table)}
    named = [column for column in columns if any(part.removesuffix("s") in own for part in plain_parts(column)[:1])]
    return named if len(named) == 1 and len(columns) > 1 else []


def _is_part(entry: Column) -> bool:
    """Its owner calls it 微信收入, and never just 收入."""
    plain = {phrase for phrase, name in lexicon("hints") if name == "#revenue"} | set(_cues("received"))
    return len(entry.names) > 2 and plain.isdisjoint(map(fold, entry.names))
