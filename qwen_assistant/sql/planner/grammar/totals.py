"""Counts, sums, averages, extremes, and arithmetic on two of them."""

from dataclasses import replace

from qwen_assistant.sql.planner.grammar.clauses import Clauses
from qwen_assistant.sql.planner.grammar.filters import field_of
from qwen_assistant.sql.planner.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.sql.planner.grammar.measures import FUNCTIONS, amount_of, counted, is_quantity, noun_after
from qwen_assistant.sql.planner.plan import Aggregate, Field, Formula, Measure, Unplannable
from qwen_assistant.sql.vocabulary.aliases import is_money

_FUNCTIONS = FUNCTIONS | {"highest": "max", "lowest": "min"}
_ARITHMETIC = ("divided by", "minus", "after deducting")
_COUNT_ENDINGS = ("数", "量", "数量", "个数", "总数", "总数量", "数目", "count", "counts")

# A measure, and the item at which the question names it.
Placed = tuple[Item, Aggregate]


def read_measures(line: Line, clauses: Clauses) -> list[tuple[Item, Measure]]:
    placed = [*_functions(line), *_counts(line, clauses)]
    subject = clauses.ranking.subject if clauses.ranking else None
    for noun in line.nouns():
        if noun.kind == "table" and noun.token.text in ("人数", "headcount"):
            take(noun)
            placed.append((noun, counted(noun.noun)))
        elif noun.is_amount and noun.field != subject and not (line.is_asked_for(noun) and _is_plain(line, noun)):
            _refuse_if_attached(line, noun)
            _refuse_if_a_price(line, noun, clauses)
            take(noun)
            placed.append((noun, amount_of(line, noun)))
    placed.sort(key=lambda pair: pair[0].place)
    return _with_arithmetic(line, _without_repeats(line, placed))


def _is_plain(line: Line, noun: Item) -> bool:
    return line.schema.entry(noun.noun).measure == "value"


def _refuse_if_attached(line: Line, noun: Item) -> None:
    """In "the largest percentage of people" the people are not asked for."""
    before = line.previous(noun)
    is_attached = before is not None and before.used and before.is_amount and before.field != noun.field
    if (is_attached and not line.is_chinese and line.between(before or noun, noun) <= {"of", "filler"}) or (
        (noun.is_loosely_named or noun.is_participle) and _is_plain(line, noun)
    ):
        raise Unplannable(f"what {noun.token.text} is for")


def _refuse_if_a_price(line: Line, noun: Item, clauses: Clauses) -> None:
    """With no verb, period or group, 多少钱 asks what something costs, not what it has brought in."""
    is_alone = noun.token.text == "钱" and sum(item.is_amount for item in line.items) == 1
    is_of_sales = any((clauses.whens, clauses.groups, clauses.per, clauses.time, clauses.ranking))
    is_of_sales |= bool(line.classes & {"link", "total", "follow", "pronoun"})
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
            if noun.kind == "metric" or (word.has(*FUNCTIONS) and not line.schema.is_numeric(noun.noun)):
                raise Unplannable(f"the {function} of {noun.token.text}")
            take(word)
            nouns.append(noun)
            placed.append((word, Aggregate(function, noun.noun)))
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


def _counts(line: Line, clauses: Clauses) -> list[Placed]:
    placed: list[Placed] = []
    for word in line.free("how many"):
        take(word)
        is_ending = word.token.text.lower() in _COUNT_ENDINGS and (line.is_chinese or "of" not in line.lights(word, 1))
        noun = _noun_before(line, word, is_ending) if is_ending and word.place else None
        noun = noun or _noun_after(line, word) or (_noun_before(line, word, False) if line.is_chinese else None)
        before = line.touching(word, -1)
        is_of_rows = line.counts_rows_after(word) or (is_ending and before is not None and before.is_row_word)
        if noun and not (is_of_rows and not noun.noun.is_rows and _is_elsewhere(line, word, noun)):
            placed += _count_of(line, word, noun, is_of_rows)
        elif is_of_rows or (is_ending and before and before.kind == "value"):
            placed.append((word, Aggregate("count", Field())))
        elif clauses.time and (is_ending or "measure word" in line.lights(word, 1)):
            placed.append((word, Aggregate("count", Field(clauses.time.table))))
        elif field := _counted_value(line, word, clauses):
            placed.append((word, Aggregate("count", field)))
        elif "measure word" in line.lights(word, 1) and (owners := _owners_of_groups(line, clauses)):
            placed.append((word, Aggregate("count", Field(owners[0]))))
        else:
            _refuse_money(line, word, line.nouns())
            is_counting = "measure word" in line.lights(word, 1) or (is_ending and line.is_chinese)
            if is_counting and not any(item.is_amount for item in line.items) and not clauses.ranking:
                raise Unplannable("a count of what?")
    return placed


def _owners_of_groups(line: Line, clauses: Clauses) -> list[str]:
    """每类客户各有多少家"""
    has_amount = any(item.is_amount for item in line.items)
    return [g.table for g in clauses.groups if g.column and line.schema.is_entity(g.table) and not has_amount]


def _is_elsewhere(line: Line, word: Item, noun: Item) -> bool:
    """In 各类多少笔 the noun is not what is counted."""
    return noun.place < word.place and not noun.is_amount


def _count_of(line: Line, word: Item, noun: Item, is_of_rows: bool) -> list[Placed]:
    lights = line.lights(word, 1) | line.between(word, noun)
    if (
        word.token.text == "几"
        and noun is line.touching(word, 1)
        and noun.kind == "column"
        and not noun.is_amount
        and noun.token.text[1:]
    ):
        # 几年级 asks which.
        return []
    if noun.is_loosely_named and line.schema.entry(noun.noun).measure != "sum":
        raise Unplannable(f"a count of {noun.token.text}")
    if "kinds" in lights and noun.noun.is_rows and not (noun.noun.table and line.schema.label(noun.noun.table)):
        raise Unplannable("kinds of what?")
    if noun.is_amount and not lights & {"kinds", "distinct"}:
        if is_of_rows and not any(character in noun.noun.column for character in "次笔条趟单票件场"):
            raise Unplannable("a count of an amount")
        _refuse_money(line, word, [noun])
        return []
    take(noun, *(item for item in line.free("distinct") if item.place < noun.place or line.is_chinese))
    return [(word, counted(noun.noun))]


def _refuse_money(line: Line, word: Item, nouns: list[Item]) -> None:
    """ "How many did we sell" and 卖了多少张 are not answered in money."""
    is_counting = "measure word" in line.lights(word, 1) if line.is_chinese else word.token.text.lower() == "how many"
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
    return noun_after(line, word) if line.is_chinese and noun.kind == "table" else noun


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
    if noun is None or noun.used or (following and following.has("distinct")):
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
    return None if line.schema.identifies(field) or line.schema.is_log(field.table) else Field(field.table)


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
    if not is_touching and not links & {*CONNECTORS, *_ARITHMETIC, "comma", "share"}:
        raise Unplannable(f"how {item.token.text} relates to {last.token.text}")
    if measure.function or other.function not in _FUNCTIONS.values() or links & {*_ARITHMETIC, "pronoun"}:
        return measure
    if line.is_chinese and line.schema.entry(measure.field).measure == "sum":
        raise Unplannable(f"whether {item.token.text} is averaged too")
    return replace(measure, function=other.function)


def _with_arithmetic(line: Line, placed: list[Placed]) -> list[tuple[Item, Measure]]:
    word = next(line.free(*_ARITHMETIC), None)
    plus = [item for item in line.items if item.token.text.lower() in ("加", "加上", "plus", "+")]
    if word is None and len(placed) == 2 and any(placed[0][0].place < item.place < placed[1][0].place for item in plus):
        return [(placed[0][0], Formula("sum", placed[0][1], placed[1][1])), *placed]
    if word is None:
        return [*placed]
    if len(placed) != 2:
        raise Unplannable("arithmetic needs two measures")
    take(word, *line.free("after"))
    (item, first), (_, second) = placed
    if word.has("after deducting") and word.place < item.place:
        first, second = second, first
    return [(item, Formula("ratio" if word.has("divided by") else "difference", first, second))]
