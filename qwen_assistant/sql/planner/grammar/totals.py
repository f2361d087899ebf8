"""Groups, counts, averages, extremes, shares and arithmetic."""

from dataclasses import replace

from qwen_assistant.sql.planner.grammar.clauses import Clauses
from qwen_assistant.sql.planner.grammar.filters import field_of
from qwen_assistant.sql.planner.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.sql.planner.grammar.measures import (
    FUNCTIONS,
    amount_of,
    counted,
    is_quantity,
    measure_after,
    measure_before,
    noun_after,
)
from qwen_assistant.sql.planner.plan import Aggregate, Field, Formula, Measure, Unplannable

_FUNCTIONS = FUNCTIONS | {"highest": "max", "lowest": "min"}

# A measure, and the item at which the question names it.
Placed = tuple[Item, Measure]


def read_per(line: Line, clauses: Clauses) -> None:
    """平均每天, "average revenue per shop", "revenue per vehicle": a divisor, not a group."""
    for average in line.free("average"):
        noun = line.next(average)
        if line.is_chinese and noun and noun.is_free_noun and noun.token.text.startswith("一") and noun.amount.field.grain:
            take(average, noun)
            clauses.per = noun.field
    for word in line.free("for each"):
        noun = line.next_free(word)
        is_per = word.has("per") or word.token.text.startswith("每")
        if not is_per or noun is None or (not noun.is_free_noun and "row word" not in line.lights(word, 1)):
            if is_per and "row word" in line.lights(word, 1) and "average" in line.classes:
                take(word)
            continue
        average = next(line.free("average"), None)
        field = noun.field or Field()
        is_own = field.is_rows and any(i.is_amount and field.table in ("", i.amount.field.table) for i in line.items)
        if "row word" in line.lights(word, 1) and (noun.is_amount or not noun.is_free_noun):
            if average:
                take(word)
        elif noun.is_amount and any(other.is_amount and other.field != noun.field for other in line.items):
            take(word, noun, average)
            clauses.per = field
        elif is_own and (average or not line.schema.is_entity(field.table) if field.table else average):
            take(word, noun)
            if not average:
                clauses.per = field
        elif average and _is_divisor(line, word, noun, average):
            take(word, noun, average)
            clauses.per = field


def _is_divisor(line: Line, word: Item, noun: Item, average: Item) -> bool:
    adds_up = any(
        item.has("how many") or item.kind == "metric" or line.schema.entry(item.amount.field).measure == "sum"
        for item in line.items
        if item.field or item.has("how many")
    )
    if not adds_up or any(item.is_amount and line.schema.entry(item.amount.field).measure == "value" for item in line.items):
        return False
    if word.has("per"):
        return word.token.is_implied or noun.kind != "column"
    return line.previous(word) is average or (bool(noun.amount.field.grain) and line.next(noun) is average)


def read_groups(line: Line, clauses: Clauses) -> None:
    for word in line.free("for each", "by", "spread", "trend"):
        if word.has("trend"):
            take(word)
            continue
        noun = line.next_free(word) if not word.has("spread") else line.previous_free(word)
        if word.has("spread") and not (noun and noun.is_free_noun and not noun.is_amount):
            noun = line.next_free(word) if "of" in line.lights(word, 1) else None
            take(word)
        while noun and noun.has("distinct", "how many") and not word.has("by"):
            take(noun if noun.has("distinct") else None)
            noun = line.next_free(noun) if noun.used else None
        if noun and word.has("by") and (noun.is_amount or _is_agent(line, word)):
            take(word)
            continue
        while noun and noun.is_free_noun and (not noun.is_amount or _has_few_values(line, noun, word)):
            take(word, noun)
            clauses.groups.append(noun.amount.field)
            noun = _next_in_list(line, noun)
        if word.has("by") and not line.is_chinese:
            take(word)


def _is_agent(line: Line, by: Item) -> bool:
    """ "Owned by students" groups nothing."""
    before = line.items[by.place - 1] if by.place else None
    return not line.is_chinese and before is not None and before.has("link") and "which" not in line.lights(by, -1) and not before.token.text.lower().startswith(("gen", "br"))


def _has_few_values(line: Line, noun: Item, word: Item) -> bool:
    """ "For each age" groups by a number; 各销售额 does not."""
    return word.has("for each") and line.schema.entry(noun.amount.field).measure == "value" and line.next(word) is noun


def _next_in_list(line: Line, noun: Item) -> Item | None:
    link = line.next(noun)
    following = line.next(link) if link and link.has("and", "list mark") else link if line.is_chinese else None
    if following is None or following.is_amount or not following.is_free_noun or line.is_asked_for(following):
        return None
    is_touching = following.place == noun.place + 1 and following.kind == "column" and noun.kind == "column"
    after = line.next(following)
    is_counted = after is not None and after.has("how many", "highest", "lowest")
    return following if (following is not link or is_touching) and not is_counted else None


def read_measures(line: Line, clauses: Clauses) -> list[Placed]:
    placed = [*_functions(line), *_counts(line, clauses)]
    for noun in (noun for noun in line.nouns() if noun.is_amount):
        take(noun)
        placed.append((noun, amount_of(line, noun)))
    placed.sort(key=lambda pair: pair[0].place)
    return _with_arithmetic(line, _without_repeats(line, placed))


def _functions(line: Line) -> list[Placed]:
    """Each of "the average, minimum and maximum age"."""
    placed: list[Placed] = []
    nouns = []
    for word in line.free(*_FUNCTIONS):
        noun = _operand(line, word)
        if noun is None:
            continue
        function = next(name for word_class, name in _FUNCTIONS.items() if word.has(word_class))
        if noun.kind == "metric" or (function in FUNCTIONS.values() and not line.schema.is_numeric(noun.amount.field)):
            raise Unplannable(f"the {function} of {noun.token.text}")
        take(word)
        nouns.append(noun)
        placed.append((word, Aggregate(function, noun.amount.field)))
    take(*nouns)
    return placed


def _operand(line: Line, word: Item) -> Item | None:
    def is_operand(item: Item | None) -> bool:
        is_date = item is not None and item.kind == "column" and line.schema.entry(item.amount.field).is_date
        return is_quantity(line, item) or is_date

    for step in (1, -1):
        for item in line.items[word.place + 1 :] if step > 0 else reversed(line.items[: word.place]):
            if is_operand(item):
                return item
            is_owner = item.kind == "table" and is_operand(line.next_free(item) if line.is_chinese else noun_after(line, line.items[item.place - 1]))
            is_ended = item.has("comma") and (line.is_chinese or item.token.text not in ",，")
            if is_ended or not (item.is_light or item.used or is_owner or item.has(*_FUNCTIONS, *CONNECTORS, "how many")):
                break
    return None


def _counts(line: Line, clauses: Clauses) -> list[Placed]:
    placed: list[Placed] = []
    for word in line.free("how many"):
        take(word)
        lights = line.lights(word, 1)
        if noun := _counted_noun(line, word):
            field = noun.amount.field
            if noun.is_amount and "row word" in lights and line.is_chinese and not any(c in field.column for c in "次笔条趟"):
                raise Unplannable("a count of an amount")
            if "kinds" in lights and field.is_rows and not (field.table and line.schema.label(field.table)):
                raise Unplannable("kinds of what?")
            is_kinds = noun.is_amount and (lights | line.between(word, noun)) & {"kinds", "distinct"}
            if is_kinds or not noun.is_amount:
                take(noun, *(item for item in line.free("distinct") if item.place < noun.place or line.is_chinese))
                placed.append((word, counted(field)))
        elif "row word" in lights:
            placed.append((word, Aggregate("count", Field())))
        elif field := _counted_value(line, word, clauses):
            placed.append((word, Aggregate("count", field)))
    for rows in line.free("rows"):
        if rows.token.text.endswith(("数", "量")):
            owner = line.previous_free(rows)
            owner = owner if owner and owner.kind == "table" else None
            take(rows, owner)
            placed.append((rows, Aggregate("count", owner.amount.field if owner else Field())))
    return placed


def _counted_noun(line: Line, word: Item) -> Item | None:
    is_suffix = word.token.text in ("数", "量", "数量", "个数", "总数", "总数量", "数目")
    is_suffix = is_suffix or (word.token.text.lower() in ("count", "counts") and "of" not in line.lights(word, 1) and bool(word.place) and line.items[word.place - 1].is_free_noun)
    following = next((item for item in line.walk(word, 1) if not item.used and not item.has("distinct")), None)
    if following and following.is_free_noun and not is_suffix:
        if following.is_amount and "how much" not in word.classes and not line.is_chinese:
            return following
        if word.has("how much") and not following.is_amount:
            return None
        # "How many template types": the last noun of the compound is what is counted.
        column = noun_after(line, word) if following.kind == "table" else None
        return column if column and column.place == following.place + 1 and line.is_chinese else following
    if not line.is_chinese and not is_suffix:
        return None
    before = next((n for n in reversed(line.items[: word.place]) if n.is_free_noun or (n.is_amount and n.used)), None)
    if before is None or before.used:
        return None
    # 电话是多少 asks for a value; 城市有多少个 for a count.
    is_counting = is_suffix or bool(line.lights(word, 1) & {"measure word", "kinds"}) or "with" in line.lights(word, -1)
    if "row word" in line.lights(word, 1) and not before.amount.field.is_rows:
        return before if before.is_amount else None
    return before if before.is_amount or before.amount.field.is_rows or is_counting else None


def _counted_value(line: Line, word: Item, clauses: Clauses) -> Field | None:
    """ "How many dogs?" and 杭州有几家 count the rows that hold the name."""
    values = [field_of(item) for item in line.items if item.kind == "value"]
    has_other_measure = any(item.is_amount for item in line.items) or clauses.comparison or "share" in line.classes
    is_counting = not word.has("how much") and (not line.is_chinese or "measure word" in line.lights(word, 1))
    if not values or has_other_measure or not is_counting:
        return None
    field = values[-1 if line.is_chinese else 0]
    if line.schema.identifies(field) or line.schema.is_log(field.table):
        return None
    return Field(field.table)


def _without_repeats(line: Line, placed: list[Placed]) -> list[Placed]:
    """卖了多少钱 names one measure twice. Two different ones must be listed, or one of them is a condition."""
    kept: list[Placed] = []
    for item, measure in placed:
        assert isinstance(measure, Aggregate)
        twins = [n for n, (_, other) in enumerate(kept) if isinstance(other, Aggregate) and other.field == measure.field]
        first = kept[twins[0]][1] if twins else None
        if isinstance(first, Aggregate) and (not measure.function or measure == first):
            continue
        if isinstance(first, Aggregate) and not first.function:
            kept[twins[0]] = (item, measure)
            continue
        if kept:
            last, earlier = kept[-1]
            links = line.between(last, item)
            is_touching = item.place == last.place + 1 and line.is_chinese and item.is_amount and last.is_amount
            if not is_touching and not links & {*CONNECTORS, "comma", "divided by", "minus", "after deducting", "share", "with"}:
                raise Unplannable(f"how {item.token.text} relates to {last.token.text}")
            # "Average age and weight"
            is_carried = isinstance(earlier, Aggregate) and earlier.function in _FUNCTIONS.values() and not measure.function
            if is_carried and isinstance(earlier, Aggregate) and not links & {"divided by", "minus"}:
                if line.schema.entry(measure.field).measure == "sum" and line.is_chinese:
                    raise Unplannable(f"whether {item.token.text} is averaged too")
                measure = replace(measure, function=earlier.function)
        kept.append((item, measure))
    return kept


def _with_arithmetic(line: Line, placed: list[Placed]) -> list[Placed]:
    word = next(line.free("divided by", "minus", "after deducting"), None)
    if word is None:
        return placed
    if len(placed) != 2:
        raise Unplannable("arithmetic needs two measures")
    take(word, *line.free("after"))
    (item, first), (_, second) = placed
    if word.has("after deducting") and word.place < item.place:
        first, second = second, first
    return [(item, Formula("ratio" if word.has("divided by") else "difference", first, second))]


def read_share(line: Line, clauses: Clauses) -> None:
    words = list(line.free("share"))
    if not words:
        return
    take(*words)
    clauses.wants_share = True
    values = [item for item in line.items if item.kind == "value"]
    groups = [item.place for item in line.items if item.field in clauses.groups]
    # 华东各门店的占比 is of 华东; 各门店微信的占比 is each shop's.
    parts = [v for v in values if not _is_scope(line, v, words[0]) and v.place > max(groups, default=-1) - 99 * (not line.is_chinese)]
    before = [value for value in parts if value.place < words[0].place]
    part = (before or parts)[-1] if parts else None
    if part and not (line.is_chinese and not before and words[0].token.text == "占"):
        clauses.part = next((c for c in clauses.conditions if c.field == field_of(part)), None)
    elif len(numeric := [c for c in clauses.conditions if c.test != "in"]) == 1:
        clauses.part = numeric[0]
    if clauses.part and sum(field_of(value) == clauses.part.field for value in values if value.place > words[0].place) and before:
        raise Unplannable("a share of one name in another")


def _is_scope(line: Line, value: Item, word: Item) -> bool:
    """在西湖店, 西湖店的销售额里, "at Kings Road": the whole that the share is of."""
    if not line.is_chinese:
        return "within" in line.lights(value, -1) and sum(item.kind == "value" for item in line.items) > 1
    marks = [item for item in line.items[value.place + 1 : word.place] if item.has("within") and item.token.text != "在"]
    return bool(marks) or (value.place > 0 and line.items[value.place - 1].token.text == "在")


def counted_before(line: Line, word: Item) -> Aggregate | None:
    found = measure_before(line, word, may_count=True) or measure_after(line, word, may_count=True)
    return found[0] if found else None
