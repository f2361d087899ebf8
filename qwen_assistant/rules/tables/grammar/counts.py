"""What "how many", 多少 and the 数 of 员工数 count."""

from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.filters import field_of, is_a_state
from qwen_assistant.rules.tables.grammar.line import Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import Placed, counted
from qwen_assistant.rules.tables.plan import Aggregate, Field, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money, is_verb

_COUNT_ENDINGS = ("数", "量", "数量", "个数", "总数", "总数量", "数目", "count", "counts", "numbers")
_COUNTING = ("how many", "number of", "numbers of")


def read_counts(line: Line, clauses: Clauses) -> list[Placed]:
    placed: list[Placed] = []
    for word in line.free("how many"):
        take(word)
        if count := _count_at(line, word, clauses):
            placed.append((word, count))
    for noun in (noun for noun in line.nouns() if noun.says_count):
        take(noun)
        placed.append((noun, counted(noun.noun)))
    return placed


def _count_at(line: Line, word: Item, clauses: Clauses) -> Aggregate | None:
    """None where the word only asks what an amount or a value is."""
    is_ending = word.token.text.lower() in _COUNT_ENDINGS and (line.is_chinese or "of" not in line.lights(word, 1))
    noun = _noun_before(line, word, is_ending) if is_ending and word.place else None
    noun = noun or _noun_after(line, word) or (_noun_before(line, word, False) if line.is_chinese else None)
    if noun and noun.place < word.place and not is_ending and clauses.ranking and noun.field == clauses.ranking.subject:
        # 最低的两家店，各是多少
        noun = noun if noun.is_amount else None
    if noun and noun.noun.grain and clauses.ranking and noun.field == clauses.ranking.subject:
        # 最差的一个月是几月
        return None
    before = line.touching(word, -1) if is_ending else None
    is_of_rows = line.counts_rows_after(word) or (before is not None and before.is_row_word)
    if noun and not (is_of_rows and not noun.noun.is_rows and _is_elsewhere(word, noun)):
        return _count_of(line, word, noun, is_of_rows)
    if is_of_rows or (before and (before.kind == "value" or before.has("link"))):
        return Aggregate("count", Field())
    is_counting = "measure word" in line.lights(word, 1) or (is_ending and line.is_chinese)
    is_bare = word.token.text.lower() == "how many" and not any(item.is_amount for item in line.items)
    if clauses.time and (is_counting or (is_bare and _is_one_a_row(line, clauses.time.table))):
        return Aggregate("count", Field(clauses.time.table))
    owners = _owners_of_groups(line, clauses) if is_counting else []
    if field := _counted_value(line, word, clauses) or (Field(owners[0]) if owners else None):
        return Aggregate("count", field)
    value = line.next(word)
    is_of_things = "measure word" in line.lights(word, 1) if line.is_chinese else not word.has("how much")
    tally = tally_of(line, value) if value and value.kind == "value" and is_of_things else None
    if unnamed := tally or _money_of_value(line, word, clauses):
        return unnamed
    _refuse_money(line, word, [i for i in line.items if i.is_free_noun or (i.meaning and i.meaning.cost >= 1)])
    if is_counting and not any(item.is_amount for item in line.items) and not clauses.ranking:
        raise Unplannable("a count of what?")
    return None


def _is_one_a_row(line: Line, table: str) -> bool:
    return line.schema.is_log(table) and line.schema.tally_of(table) == Aggregate("count", Field(table))


def _owners_of_groups(line: Line, clauses: Clauses) -> list[str]:
    """每类客户各有多少家"""
    has_amount = any(item.is_amount for item in line.items)
    return [g.table for g in clauses.groups if g.column and line.schema.is_entity(g.table) and not has_amount]


def _is_elsewhere(word: Item, noun: Item) -> bool:
    """In 各类多少笔 the noun is not what is counted."""
    return noun.place < word.place and not noun.is_amount


def _count_of(line: Line, word: Item, noun: Item, is_of_rows: bool) -> Aggregate | None:
    lights = line.lights(word, 1) | line.between(word, noun)
    is_bare = word.token.text == "几" and noun is line.touching(word, 1) and len(noun.token.text) > 1
    if is_bare and noun.kind == "column" and not noun.is_amount:
        # 几年级 asks which.
        return None
    is_vague = noun.is_loosely_named or (noun.is_only_a_verb and not noun.is_amount)
    is_vague |= line.is_chinese and noun.noun.grain in ("year", "hour", "weekday")
    # 多少辆车 is not how many kinds of 车.
    is_vague |= (
        len(noun.token.text) == 1 and noun.noun.column.endswith(("类型", "类别", "种类")) and "kinds" not in lights
    )
    if is_vague and line.schema.entry(noun.noun).measure != "sum":
        raise Unplannable(f"a count of {noun.token.text}")
    if word.token.text.endswith("量") and _records_a_bulk(line, noun):
        raise Unplannable(f"how many records of {noun.token.text}, or how much?")
    if "kinds" in lights and noun.noun.is_rows and not (noun.noun.table and line.schema.label(noun.noun.table)):
        raise Unplannable("kinds of what?")
    if noun.is_amount and not lights & {"kinds", "distinct"}:
        if is_of_rows and not any(character in noun.noun.column for character in "次笔条趟单票件场"):
            raise Unplannable("a count of an amount")
        _refuse_money(line, word, [noun])
        return None
    take(noun, *(item for item in line.free("distinct") if item.place < noun.place or line.is_chinese))
    return counted(noun.noun)


def _records_a_bulk(line: Line, noun: Item) -> bool:
    """Where each 出库 has a weight, 出库量 is no count of rows. 订单量 still is."""
    if noun.kind != "table" or not is_verb(noun.token.text):
        return False
    units = (unit_named(entry.unit) for entry in line.schema.tables[noun.noun.table].columns.values())
    return any(unit and unit.dimension in ("weight", "volume") for unit in units)


def _refuse_money(line: Line, word: Item, nouns: list[Item]) -> None:
    """ "How many did we sell" and 卖了多少张 are not answered in money."""
    is_counting = "measure word" in line.lights(word, 1) if line.is_chinese else word.token.text.lower() in _COUNTING
    if is_counting and any(
        noun.is_amount and is_money(noun.noun.column, line.schema.entry(noun.noun)) for noun in nouns
    ):
        raise Unplannable("a count of money")


def _noun_after(line: Line, word: Item) -> Item | None:
    noun = next((item for item in line.walk(word, 1) if not item.used and not item.has("distinct")), None)
    if noun and noun.noun.grain and any(_is_counted_in(line, item, noun) for item in line.items):
        take(noun)
        return None
    if noun is None or not noun.is_free_noun or (word.has("how much") and not noun.is_amount):
        return None
    # 多少商店位置
    column = line.touching(noun, 1) if line.is_chinese and noun.kind == "table" else None
    return (
        column
        if column and column.is_free_noun and column.kind == "column" and column.noun.table == noun.noun.table
        else noun
    )


def _is_counted_in(line: Line, amount: Item, unit: Item) -> bool:
    """账期平均几天"""
    entry = line.schema.entry(amount.noun)
    return amount.is_amount and unit.token.text in (entry.unit or amount.noun.column)


def _noun_before(line: Line, word: Item, is_ending: bool) -> Item | None:
    if is_ending:
        noun = line.touching(word, -1) if not line.is_chinese else line.previous(word)
        return noun if noun and noun.is_free_noun else None
    noun = next((item for item in reversed(line.items[: word.place]) if item.is_free_noun or item.is_amount), None)
    following = line.next(word)
    if noun is None or noun.used or (following and (following.has("distinct") or following.is_amount)):
        return None
    # 电话是多少 asks for a value; 城市有多少个 for a count.
    is_counting = line.lights(word, 1) & {"measure word", "kinds"} or "with" in line.lights(word, -1)
    if noun.noun.is_rows:
        is_other_thing = noun.noun.table and not line.schema.is_log(noun.noun.table) and line.counts_rows_after(word)
        has_amount = any(item.is_amount and not item.used for item in line.items)
        return None if is_other_thing or line.is_asked_for(noun) or (has_amount and not is_counting) else noun
    return noun if noun.is_amount or (is_counting and not line.is_asked_for(noun)) else None


def _counted_value(line: Line, word: Item, clauses: Clauses) -> Field | None:
    """ "How many dogs?" and 杭州有几家 count the rows that hold the name."""
    values = [field_of(item) for item in line.items if item.kind == "value"]
    has_other_measure = any(item.is_amount for item in line.items) or clauses.comparison or "share" in line.classes
    is_counting = "measure word" in line.lights(word, 1) if line.is_chinese else not word.has("how much")
    if not values or has_other_measure or not is_counting or "sell" in line.classes:
        return None
    field = values[-1 if line.is_chinese else 0]
    is_one_row = line.schema.identifies(field) or line.schema.database.is_unique(field.table, field.column)
    return None if is_one_row or line.schema.is_log(field.table) else Field(field.table)


def tally_of(line: Line, value: Item) -> Aggregate | None:
    """ "How many refunds?" and "the most large ones" count what a log holds under that name."""
    if any(item.is_amount for item in line.items) or ((noun := line.next(value)) and noun.kind == "table"):
        return None
    field, schema = field_of(value), line.schema
    logs = schema.logs_below([field_of(item).table for item in line.items if item.kind == "value"])
    tally = schema.tally_of(logs[0]) if len(logs) == 1 else None
    if tally and tally.function == "sum" and schema.holds_events(logs[0]):
        # Of an order with three pieces, one is cancelled and three are sold.
        is_of_goods = has_cue([field.column], "goods") or (schema.identifies(field) and has_cue([field.table], "goods"))
        return tally if is_of_goods else Aggregate("count", Field(logs[0])) if is_a_state(line, value) else None
    # "How many cats do we have?" is not how often they came.
    is_of_now = any(item.token.text in ("do", "are") for item in line.items) and not any(
        i.token.period for i in line.items
    )
    return None if tally and tally.function == "count" and is_of_now and not is_a_state(line, value) else tally


def _money_of_value(line: Line, word: Item, clauses: Clauses) -> Aggregate | None:
    """ "How much is overdue?" """
    states = [item for item in line.items if item.kind == "value" and is_a_state(line, item)]
    if not (word.has("how much") and states) or any(item.is_amount for item in line.items) or clauses.ranking:
        return None
    money = line.schema.revenue_of([field_of(states[0]).table])
    return Aggregate("sum", money) if money else None
