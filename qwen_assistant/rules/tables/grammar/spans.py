"""The days from a record's own date to a later one: 平均几天能交货, "how long does delivery take on average"."""

from dataclasses import replace

from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import Line, take
from qwen_assistant.rules.tables.grammar.measures import FUNCTIONS, Placed, function_of
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Unplannable

_HOW_LONG = ("多久", "多长", "how long")


def read_days_taken(line: Line, clauses: Clauses) -> list[Placed]:
    """`clauses.time` is the later date. A period is then of the earlier one, as it is for any other figure."""
    word, end = next(line.free(*FUNCTIONS), None), clauses.time
    days = [
        n for n in line.nouns() if n.has("day") and n.token.text.lower() in ("天", "days") and not line.is_grouped_by(n)
    ]
    asks = days or any(item.token.text.lower() in _HOW_LONG for item in line.items)
    if not (word and end and asks) or any(item.is_amount for item in line.items):
        return []
    start = line.schema.time_of(end.table)
    if start in (None, end) or start is None or not all(line.schema.entry(date).is_date for date in (start, end)):
        raise Unplannable("days since when?")
    if line.classes & {"not", "highest", "lowest"} or not line.schema.is_never_earlier(end, start):
        raise Unplannable(f"{end.column} does not always follow {start.column}")
    function = function_of(word)
    take(word, *days, *(item for item in line.free("how many") if any(abs(item.place - d.place) == 1 for d in days)))
    clauses.time = None
    if line.schema.database.has_nulls(end.table, end.column):
        clauses.conditions.append(Condition(end, "blank", negated=True))
    return [(word, Aggregate(function, replace(end, since=start.column)))]
