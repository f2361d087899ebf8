"""Measures: amounts with their functions, counts, divisors, units and shares."""

from itertools import pairwise

from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.grammar.token_sequence import NOTHING, TaggedToken, TokenSequence, take
from qwen_assistant.rules.tables.plan import PlanField, Unplannable

_ROW_WORDS = "row_word|event_word|rows"
_COUNT_ENDINGS = ("数", "量", "数量", "个数", "总数", "总数量", "数目", "count", "counts")
_LINKS = frozenset(["and", "list mark", "comma", "divided by"])
_COUNTING = ("how many", "number of", "numbers of")


def read_per(line: TokenSequence, clauses: QuestionClauses) -> None:
    """平均每天, 平均一单, "revenue per vehicle": a divisor, not a group."""
    units = f"grain|{_ROW_WORDS}|table|amount"
    found = [*line.find(f"average for_each|count {units}")]
    found += [[average, NOTHING, unit] for average, unit in line.find("average grain") if unit.text.startswith("一")]
    found += [[average, word, unit] for word, unit, _, average in line.find("for_each row_word rows|table? average")]
    for word, unit in line.find("for_each amount" if line.is_chinese else f"per {units}"):
        found += [[average, word, unit] for average in line.all("average") or [NOTHING] * unit.has("amount")]
    for average, word, unit in found[:1]:
        entry, asked = line.schema.entry(unit.noun), unit_named(unit.text)
        # 每吨 needs a total that is stored in that very unit.
        is_physical = asked is not None and asked.dimension in ("weight", "length", "volume", "duration")
        is_stored_so = unit_named(entry.unit) == asked if entry.unit else unit.text in unit.noun.column
        is_each_one = word.text in ("", "一") or word.has("per") or word.text.startswith("每")
        if not is_each_one or entry.measure == "value" or (unit.has("amount") and is_physical and not is_stored_so):
            raise Unplannable(f"what is divided by {unit.token.text}")
        clauses.per = unit.noun
        take(average, word, unit)
    if clauses.weekdays and not clauses.per and (words := line.all("usually", "average")) and line.all("how many"):
        # 周六一般多少人 is of one Saturday, not of them all.
        clauses.per = PlanField(grain="day")
        take(*words)


def read_amounts(line: TokenSequence, clauses: QuestionClauses) -> None:
    """Gives each amount its function."""
    found = [(word, amount) for word, _, amount in line.find("average|median table? amount|numeric")]
    found += [(word, amount) for amount, word in line.find("amount average|median") if line.is_chinese]
    for word, amount in {word: (word, amount) for word, amount in reversed(found)}.values():
        function = "avg" if word.has("average") else "median"
        if amount.has("metric") and not (function == "avg" and line.schema.is_an_average(amount.noun)):
            raise Unplannable(f"the {function} of {amount.token.text}")
        amount.measures(amount.function or function)
        take(word)
    for word, amount in line.find("total amount"):
        if amount is line.beside(word, 1):
            amount.function = amount.function or "sum"
            take(word)
    for _, amount in line.find("how_many amount"):
        clauses.asked_unit = amount.token.text if unit_named(amount.text) else clauses.asked_unit


def read_counts(line: TokenSequence, clauses: QuestionClauses) -> None:
    """What "how many", 多少 and the 数 of 员工数 count."""
    counting = [word for word in line.all("how many") if word.text in _COUNTING or _has_a_measure_word(line, word)]
    clauses.words |= {"counts"} if counting else set()
    for noun, word in line.find(f"noun|{_ROW_WORDS} how_many"):
        if word.text in _COUNT_ENDINGS and not (noun.has("summed") and word.text.endswith("量")):
            _count(line, noun, word)
    for word, kinds, distinct, noun in line.find("how_many kinds? distinct? noun"):
        if (word in counting or not noun.has("summed")) and (word.text not in _COUNT_ENDINGS or not line.is_chinese):
            _count(line, noun, word, kinds, distinct)
    for named, word, unit, rows in line.find(f"rows? how_many {_ROW_WORDS} rows|table?"):
        _count(line, rows or named or unit, word, *[unit] * bool(rows or named))
    for noun, word, kinds in line.find("table|label how_many kinds?") if line.is_chinese else ():
        is_said_to_number = word in counting or (line.beside(word, -1).has("with") and not noun.has("summed"))
        is_of_an_amount = any(amount.place > noun.place for amount in line.all("amount"))
        if is_said_to_number and not (noun.has("asked", "grouped") or is_of_an_amount):
            _count(line, noun, word, kinds)


def _has_a_measure_word(line: TokenSequence, word: TaggedToken) -> bool:
    return bool(line.beside(word, 1).token.classes & {"measure word", "kinds", "row word", "event word"})


def _count(line: TokenSequence, noun: TaggedToken, word: TaggedToken, *others: TaggedToken) -> None:
    is_of_kinds = any(item.has("kinds", "distinct") for item in others)
    is_counting = is_of_kinds or word.text in _COUNTING or _has_a_measure_word(line, word)
    # 多少损失 and 员工数 ask for the value of such a column, not for how many values it has.
    is_a_value = noun.has("label") and not (is_counting or line.schema.names_things(noun.noun))
    is_of_records = noun.has("table") and is_of_kinds and not line.schema.is_entity(noun.noun.table)
    if noun.has("date") or word.has("how much") or is_of_records or is_a_value:
        raise Unplannable(f"a count of {noun.token.text}")
    take(word, *others)
    noun.measures("count" if noun.noun.is_rows else "distinct")


def read_share(line: TokenSequence, clauses: QuestionClauses) -> None:
    """现金占多少, "no-show rate": which condition is the part, and which are the whole."""
    states = [condition.field for condition in clauses.conditions if line.schema.is_a_state(condition)]
    # A "cancellation rate" is a share, and a "weekend rate" a price.
    words = line.all("share") + [word for word in line.all("incidence") if line.beside(word, -1).noun in states]
    if not words:
        return
    take(*words)
    before, after = line.items[: words[0].place], line.items[words[0].place :]
    # 华东各店的占比 and 杭州的销售额里 say what the whole is.
    marks = [item.place for item in before if item.token.classes & {"within", "for each"} and item.text != "在"]
    among = before[max(marks, default=0) :] if line.is_chinese else line.items
    parts = {item.noun for item in among if item.meaning and item.meaning.kind == "value"}
    is_unclear = parts and line.all("grouped") and not line.is_chinese
    if len(parts) > 1 or is_unclear or any(condition.test != "in" for condition in clauses.conditions):
        raise Unplannable("which condition is the part")
    clauses.wants_share, clauses.part = True, next(iter(parts), None)
    owner = next((item for item in reversed(before) if item.meaning), NOTHING)
    if owner.has("amount") and not any(item.has("amount", "all") for item in after):
        clauses.words |= {"share of an amount"}
    if clauses.part in states and not line.all("measure", "table"):
        # The share of an outcome is of the records.
        words[0].measures("count", PlanField(states[0].table))


def read_measures(line: TokenSequence, clauses: QuestionClauses) -> None:
    """Reads the measures that no threshold or ranking has taken. Several must be a plain list, or a division."""
    for first, second in pairwise(line.all("measure")):
        links = line.between(first, second)
        if first.noun == second.noun and first.noun.table and not (second.function or links & {"and", "list mark"}):
            # 销售额是多少钱 names one measure twice.
            second.function = first.function
            take(first)
        elif links & {"condition", "dated"} or not (links & _LINKS or clauses.wants_share):
            raise Unplannable(f"how {second.token.text} relates to {first.token.text}")
        elif first.measure == second.measure or (first.function in ("avg", "median") and not second.function):
            raise Unplannable(f"what is asked of {second.token.text}")
    clauses.measures = [item.measure for item in line.all("measure")]
    take(*(sign for _, sign, _ in line.find("measure divided_by measure")))
    # With no verb, period or group, 多少钱 asks what something costs, not what it has brought in.
    is_of_sales = clauses.periods or clauses.groups or clauses.per or line.classes & {"link", "sell", "total", "follow"}
    is_a_price = [item.text for item in line.items if item.noun.column and not item.has("condition")] == ["钱"]
    if is_a_price and not (is_of_sales or any(map(line.schema.is_a_state, clauses.conditions))):
        raise Unplannable("a price, or takings?")
