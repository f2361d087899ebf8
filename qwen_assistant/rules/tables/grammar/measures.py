"""Reads a measure on either side of a word: "average age", "number of orders", 员工数量."""

from dataclasses import replace

from qwen_assistant.rules.tables.grammar.line import Item, Line, take
from qwen_assistant.rules.tables.plan import Aggregate, Field, Unplannable

FUNCTIONS = {"average": "avg", "median": "median"}

# A measure, and the item at which the question names it.
Placed = tuple[Item, Aggregate]


def counted(field: Field) -> Aggregate:
    return Aggregate("count" if field.is_rows else "distinct", field)


def function_of(item: Item | None) -> str:
    return next((name for word, name in FUNCTIONS.items() if item and not item.used and item.has(word)), "")


def amount_of(line: Line, item: Item, function: str = "") -> Aggregate:
    """一共 after a score does not add scores up, but 总和 does."""
    if function and item.kind == "metric" and not line.schema.computes(item.noun, function):
        raise Unplannable(f"the {function} of {item.token.text}")
    after = line.touching(item, 1)
    is_total = "total" in line.lights(item, -1) or ("总" in item.token.text and "总" not in item.noun.column)
    if line.is_chinese and after and "total" in line.lights(item, 1):
        is_total |= line.schema.entry(item.noun).measure == "sum" or after.token.text in ("总和", "合计", "总计", "的")
    return item.amount if item.kind == "metric" else replace(item.amount, function=function or "sum" * is_total)


def is_quantity(line: Line, item: Item | None) -> bool:
    """Whether it can be compared with a number, ranked by or averaged."""
    return item is not None and item.is_free_noun and (item.is_amount or line.schema.is_numeric(item.noun))


def noun_after(line: Line, item: Item) -> Item | None:
    """In "average pet age" and 平均订单金额 the table only says whose column it is."""
    noun = line.next_free(item)
    column = line.items[noun.place + 1] if noun and noun.kind == "table" and noun.place + 1 < len(line.items) else None
    if noun and column and column.is_amount and column.is_free_noun and column.noun.table == noun.noun.table:
        return column
    return noun if noun and noun.is_free_noun else None


def measure_after(line: Line, word: Item, may_count: bool) -> tuple[Aggregate, Item] | None:
    """The measure and its last item, all taken. `may_count` lets a bare noun mean how many there are."""
    lead: list[Item] = []
    while (item := line.next_free(lead[-1] if lead else word)) and item.has(*FUNCTIONS, "how many", "distinct"):
        lead.append(item)
    noun = noun_after(line, lead[-1] if lead else word)
    if noun is None:
        return None
    function = next(filter(None, map(function_of, lead)), "")
    trailing = line.next(noun)
    says_count = trailing is not None and trailing.place == noun.place + 1 and trailing.has("how many")
    is_counted = says_count or any(item.has("how many", "distinct") for item in lead)
    if noun.is_amount or (is_quantity(line, noun) and not is_counted and not may_count):
        measure = amount_of(line, noun, function)
    elif (is_counted or may_count or noun.says_count) and not function:
        measure = counted(noun.noun)
    else:
        return None
    take(*lead, noun, trailing if says_count else None)
    return measure, trailing if trailing and says_count else noun


def measure_before(line: Line, word: Item, may_count: bool) -> tuple[Aggregate, Item] | None:
    """The measure and its first item, all taken."""
    tail: list[Item] = []
    while (item := line.previous_free(tail[-1] if tail else word)) and item.has(*FUNCTIONS, "how many"):
        tail.append(item)
    noun = item if item and item.is_free_noun else None
    ending = tail[-1] if tail and tail[-1].has("how many") and line.is_chinese else None
    if ending and (before := line.touching(ending, -1)) and not before.is_free_noun and before.token.text != "的":
        # 笔数, 签收量
        take(*tail)
        return (Aggregate("count", Field()), ending) if before.is_row_word or before.kind else None
    if noun is None:
        return None
    lead = line.previous(noun)
    if lead and lead.kind == "table" and lead is line.touching(noun, -1) and function_of(line.previous(lead)):
        lead = line.previous(lead)
    lead = lead if lead and not lead.used and lead.has(*FUNCTIONS, "how many") else None
    function = next(filter(None, map(function_of, (*tail, lead))), "")
    is_counted = any(item is not None and item.has("how many") for item in (*tail, lead))
    if noun.is_amount or (is_quantity(line, noun) and not is_counted and not may_count):
        measure = amount_of(line, noun, function)
    elif (
        (is_counted or noun.says_count or (may_count and not noun.noun.grain))
        and not function
        and not line.is_asked_for(noun)
        and not noun.is_only_a_verb
    ):
        measure = counted(noun.noun)
    else:
        return None
    take(*tail, noun, lead)
    return measure, lead or noun
