"""Shares: which condition is the part, and which are the whole."""

from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.filters import field_of, is_a_state
from qwen_assistant.rules.tables.grammar.line import Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import Placed
from qwen_assistant.rules.tables.plan import Aggregate, Field, Unplannable

_ASKING = ("多少", "几", "how many", "How many")


def read_share(line: Line, clauses: Clauses) -> None:
    words = [*line.free("share"), *(word for word in line.free("incidence") if _follows_a_state(line, word))]
    if not words:
        return
    take(*words)
    clauses.wants_share = True
    word = words[0]
    owner = next((item for item in reversed(line.items[: word.place]) if item.kind), None)
    names_a_whole = any(item.is_amount or item.has("all") for item in line.items[word.place + 1 :])
    clauses.is_share_of_amount = owner is not None and owner.is_amount and not names_a_whole
    # "What proportion is cash?"
    clauses.is_share_of_amount |= owner is None and not line.is_chinese and "is" in line.lights(word, 1)
    values = [item for item in line.items if item.kind == "value"]
    # 华东各店的占比 is of 华东; 各店微信的占比 is each shop's.
    groups = [item.place for item in line.items if item.field in clauses.groups and line.is_chinese]
    parts = [value for value in values if value.place > max(groups, default=-1) and not _is_whole(line, value, word)]
    before = [value for value in parts if value.place < word.place]
    after = [value for value in values if value.place > word.place]
    if before and any(field_of(value) == field_of(before[-1]) for value in after):
        raise Unplannable("a share of one name in another")
    if before or (parts and not line.is_chinese):
        part = field_of((before or parts)[-1])
        clauses.part = next((condition for condition in clauses.conditions if condition.field == part), None)
    elif len(others := [condition for condition in clauses.conditions if condition.test != "in"]) == 1:
        clauses.part = others[0]


def _follows_a_state(line: Line, word: Item) -> bool:
    """A "cancellation rate" is a share, and a "weekend rate" a price."""
    before = line.touching(word, -1)
    return before is not None and before.kind == "value" and is_a_state(line, before)


def unsaid_count(line: Line, clauses: Clauses) -> list[Placed]:
    """The share of an outcome is of the records."""
    part = clauses.part
    states = (item for item in line.items if item.kind == "value" and is_a_state(line, item))
    state = next((item for item in states if part and field_of(item) == part.field), None)
    if state is None or (clauses.ranking and clauses.ranking.key):
        return []
    return [(state, Aggregate("count", Field(field_of(state).table)))]


def read_count_within_count(line: Line, clauses: Clauses) -> None:
    """ "How many shops are there, and how many are closed?" asks for a whole and its part."""
    asking = [item for item in line.items if item.has("how many") and item.token.text in _ASKING]
    if len(asking) != 2 or len(clauses.measures) != 1 or not line.between(*asking) & {"comma", "and", "of them"}:
        return
    seam = max(item.place for item in line.items[: asking[1].place] if item.has("comma", "and", "of them"))
    later = {field_of(item) for item in line.items[seam:] if item.kind == "value"}
    parts = [condition for condition in clauses.conditions if condition.field in later - set(clauses.side_by_side)]
    if len(parts) > 1 or (parts and (clauses.part or clauses.ranking or clauses.comparison)):
        raise Unplannable("which conditions are of the second count")
    if parts:
        clauses.wants_share, clauses.part = True, parts[0]


def _is_whole(line: Line, value: Item, word: Item) -> bool:
    """在杭州, 杭州的销售额里, "at Kings Road": what the share is of."""
    if not line.is_chinese:
        return "within" in line.lights(value, -1) and sum(item.kind == "value" for item in line.items) > 1
    before = line.touching(value, -1)
    marks = [
        item for item in line.items[value.place + 1 : word.place] if item.has("within") and item.token.text != "在"
    ]
    is_within_another = any(item.token.text == "在" for item in line.items[value.place + 1 : word.place])
    return (bool(marks) and not is_within_another) or (before is not None and before.token.text == "在")
