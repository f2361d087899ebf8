"""Sums, averages, extremes, and arithmetic on two of them."""

from dataclasses import replace
from itertools import pairwise

from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.counts import read_counts
from qwen_assistant.rules.tables.grammar.filters import is_a_state
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import FUNCTIONS, Placed, amount_of, is_quantity
from qwen_assistant.rules.tables.plan import Aggregate, Formula, Measure, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money

_FUNCTIONS = FUNCTIONS | {"highest": "max", "lowest": "min"}
_ARITHMETIC = ("divided by", "minus", "after deducting")


def read_measures(line: Line, clauses: Clauses) -> list[tuple[Item, Measure]]:
    placed = [*_functions(line), *read_counts(line, clauses)]
    subject = clauses.ranking.subject if clauses.ranking else None
    for noun in line.nouns():
        if noun.is_amount and noun.field != subject and not (line.is_asked_for(noun) and _is_plain(line, noun)):
            _refuse_if_attached(line, noun)
            _refuse_if_a_price(line, noun, clauses)
            _refuse_if_its_worth(line, noun)
            take(noun)
            placed.append((noun, amount_of(line, noun)))
    placed.sort(key=lambda pair: pair[0].place)
    return _with_arithmetic(line, _without_repeats(line, placed))


def read_unit(line: Line, clauses: Clauses) -> None:
    """多少小时, "in tonnes": a unit that an amount of the question can be converted into."""
    stored = [unit_named(line.schema.entry(item.noun).unit) for item in line.items if item.is_amount]
    for before, item in pairwise(item for item in line.items if not item.has("measure word")):
        unit = unit_named(item.token.text)
        is_asked = before.has("how many") or before.token.text.lower() == "in"
        if unit and is_asked and any(own and own.dimension == unit.dimension for own in stored):
            clauses.asked_unit = item.token.text
            take(None if item.is_amount else item)


def _is_plain(line: Line, noun: Item) -> bool:
    return line.schema.entry(noun.noun).measure == "value"


def _refuse_if_attached(line: Line, noun: Item) -> None:
    """In "the largest percentage of people" the people are not asked for."""
    before = line.previous(noun)
    is_attached = before is not None and before.used and before.is_amount and before.field != noun.field
    is_attached = is_attached and not line.is_chinese and line.between(before or noun, noun) <= {"of", "filler"}
    if is_attached or ((noun.is_loosely_named or noun.is_participle) and _is_plain(line, noun)):
        raise Unplannable(f"what {noun.token.text} is for")


def _refuse_if_its_worth(line: Line, noun: Item) -> None:
    """The value of the stock is not the number of its pieces."""
    is_pieces = noun.kind == "column" and has_cue([noun.noun.column], "held")
    is_valued = any(item.token.text.lower() in ("value", "值") for item in line.items)
    if is_pieces and is_valued and not is_money(noun.noun.column, line.schema.entry(noun.noun)):
        raise Unplannable(f"{noun.token.text} is not held in money")


def _refuse_if_a_price(line: Line, noun: Item, clauses: Clauses) -> None:
    """With no verb, period or group, 多少钱 asks what something costs, not what it has brought in."""
    is_alone = noun.token.text == "钱" and sum(item.is_amount for item in line.items) == 1
    is_of_sales = any((clauses.whens, clauses.groups, clauses.per, clauses.time, clauses.ranking))
    is_of_sales |= bool(line.classes & {"link", "total", "follow", "pronoun"})
    is_of_sales |= any(item.kind == "value" and is_a_state(line, item) for item in line.items)
    if is_alone and not is_of_sales and line.schema.entry(noun.noun).measure == "sum":
        is_one_record = any(
            c.field.table == noun.noun.table and line.schema.identifies(c.field) for c in clauses.conditions
        )
        if not is_one_record:
            raise Unplannable("a price, or takings?")


def _functions(line: Line) -> list[Placed]:
    """Each of "the average, minimum and maximum age"."""
    placed: list[Placed] = []
    nouns = []
    for word in line.free(*_FUNCTIONS, "total"):
        following = line.touching(word, 1)
        is_listed = following is not None and (following.has(*CONNECTORS) or following.token.text == ",")
        if word.has("total") and not (is_listed and line.classes & set(_FUNCTIONS)):
            continue
        if noun := _operand(line, word, 1) or _operand(line, word, -1):
            function = next((name for word_class, name in _FUNCTIONS.items() if word.has(word_class)), "sum")
            is_metric = noun.kind == "metric"
            if (
                not word.has(*FUNCTIONS)
                if is_metric
                else word.has(*FUNCTIONS) and not line.schema.is_numeric(noun.noun)
            ):
                raise Unplannable(f"the {function} of {noun.token.text}")
            take(word)
            nouns.append(noun)
            placed.append((word, amount_of(line, noun, function) if is_metric else Aggregate(function, noun.noun)))
    take(*nouns)
    return placed


def _operand(line: Line, word: Item, step: int) -> Item | None:
    def is_operand(item: Item | None) -> bool:
        return is_quantity(line, item) or (
            item is not None and item.is_free_noun and line.schema.entry(item.noun).is_date
        )

    for item in line.items[word.place + 1 :] if step > 0 else reversed(line.items[: word.place]):
        if is_operand(item):
            return item
        # "The maximum capacity and the average" may name a column called Average.
        if step < 0 and not line.is_chinese and item.has(*CONNECTORS):
            return None
        is_owner = item.kind == "table" and is_operand(
            line.next_free(item) if line.is_chinese else line.touching(item, 1)
        )
        is_passed = item.is_light or item.used or is_owner or item.has(*_FUNCTIONS, *CONNECTORS, "how many")
        if not is_passed or (item.has("comma") and (line.is_chinese or item.token.text != ",")):
            return None
    return None


def _without_repeats(line: Line, placed: list[Placed]) -> list[Placed]:
    """卖了多少钱 names one measure twice."""
    kept: list[Placed] = []
    for item, measure in placed:
        twin = next((n for n, (_, other) in enumerate(kept) if other.field == measure.field), None)
        if twin is not None and (not measure.function or measure == kept[twin][1]):
            continue
        if twin is not None and not kept[twin][1].function:
            kept[twin] = (item, measure)
        else:
            kept.append((item, _as_listed_after(line, kept[-1], item, measure) if kept else measure))
    return kept


def _as_listed_after(line: Line, earlier: Placed, item: Item, measure: Aggregate) -> Aggregate:
    """Two measures must be listed, or one of them is a condition. In "average age and weight" both are averages."""
    last, other = earlier
    links = line.between(last, item)
    is_touching = line.is_chinese and item is line.touching(last, 1) and item.is_amount and last.is_amount
    # 计划多少实际多少
    is_touching |= (
        line.is_chinese
        and links == {"how many"}
        and "how many" in line.between(item, line.items[-1]) | line.items[-1].classes
    )
    if not is_touching and not links & {*CONNECTORS, *_ARITHMETIC, "comma", "share", "against"}:
        raise Unplannable(f"how {item.token.text} relates to {last.token.text}")
    if measure.function or other.function not in _FUNCTIONS.values() or links & {*_ARITHMETIC, "pronoun"}:
        return measure
    if line.is_chinese and line.schema.entry(measure.field).measure == "sum":
        raise Unplannable(f"whether {item.token.text} is averaged too")
    return replace(measure, function=other.function)


def _refuse_unlike(line: Line, placed: list[Placed]) -> None:
    """Yuan are not added to rooms, nor to 万元."""
    entries = [(measure.field.column, line.schema.entry(measure.field)) for _, measure in placed]
    units = {entry.unit for _, entry in entries}
    if len(units - {None}) > 1 or (len(units) > 1 and len({is_money(*named) for named in entries}) > 1):
        raise Unplannable("the two amounts are in different units")


def _with_arithmetic(line: Line, placed: list[Placed]) -> list[tuple[Item, Measure]]:
    word = next(line.free(*_ARITHMETIC), None)
    plus = [item for item in line.items if item.token.text.lower() in ("加", "加上", "plus", "+")]
    if word is None and len(placed) == 2 and any(placed[0][0].place < item.place < placed[1][0].place for item in plus):
        _refuse_unlike(line, placed)
        return [(placed[0][0], Formula("sum", placed[0][1], placed[1][1])), *placed]
    for sign in plus:
        # One of the two has gone into a ranking or a threshold by itself.
        if all(side and side.is_amount for side in (line.touching(sign, -1), line.touching(sign, 1))):
            raise Unplannable("a sum of two measures is ranked or compared")
    if word is None:
        return [*placed]
    if len(placed) != 2:
        raise Unplannable("arithmetic needs two measures")
    take(word, *line.free("after"))
    (item, first), (_, second) = placed
    if not word.has("divided by"):
        _refuse_unlike(line, placed)
    if word.has("after deducting") and word.place < item.place:
        first, second = second, first
    return [(item, Formula("ratio" if word.has("divided by") else "difference", first, second))]
