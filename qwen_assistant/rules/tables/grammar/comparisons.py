"""Conditions on numbers: over 20, between 3 and 5, 100万以上, above the average, grade 9 or 10."""

from dataclasses import replace
from decimal import Decimal

from qwen_assistant.language.numbers import Quantity
from qwen_assistant.language.units import COUNTABLE, CURRENCIES, unit_named
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import is_quantity, measure_after, measure_before
from qwen_assistant.rules.tables.grammar.times import period_of
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, Related, Threshold, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words

_TESTS = {"more than": ">", "less than": "<", "at least": ">=", "at most": "<=", "more": ">", "less": "<"}
_POSTFIX_TESTS = {"or more": ">=", "or less": "<="}
_OPPOSITE = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
_FEW_TABLES = 8
_ENDS_A_COUNT = frozenset(["of", "within", "for", "with", "that", "link", "is"])
_AGE_WORDS = frozenset(["age", "年龄", "年纪"])


def _is_number(item: Item | None) -> bool:
    return item is not None and not item.used and item.token.quantity is not None


def read_comparisons(line: Line, clauses: Clauses) -> None:
    for word in line.free("between"):
        _read_range(line, clauses, word)
    for word in (item for item in line.items if item.has("through") or item.token.text.lower() == "to"):
        low, high = line.touching(word, -1), line.touching(word, 1)
        if low and high and _is_number(low) and _is_number(high) and not (period_of(low) and period_of(high)):
            take(low, word, high)
            _add(line, clauses, _measure(line, clauses, low, high, high), "between", [low, high])
    for word in line.free("past"):
        number = line.touching(word, 1)
        if line.is_chinese and _is_number(number) and is_quantity(line, line.touching(word, -1)):
            _read_bound(line, clauses, word, ">")
    for word in line.free(*_TESTS):
        test = next(test for name, test in _TESTS.items() if word.has(name))
        if word.has("more", "less"):
            _read_than(line, clauses, word, test)
        else:
            _read_bound(line, clauses, word, test)
    for word in line.free(*_POSTFIX_TESTS):
        # The 星 of 四星以上 stands between.
        noun = line.previous(word) if line.is_chinese and is_quantity(line, line.previous(word)) else None
        number = line.previous(noun or word)
        if number and _is_number(number) and not number.token.period:
            take(word, number, noun)
            test = ">=" if word.has("or more") else "<="
            _add(line, clauses, noun.amount if noun else _measure(line, clauses, number, word, number), test, [number])


def _read_range(line: Line, clauses: Clauses, word: Item) -> None:
    step = -1 if word.token.text == "之间" else 1
    numbers = sorted([item for item in list(line.walk(word, step))[:3] if _is_number(item)], key=lambda i: i.place)
    if len(numbers) == 2 and not any(item.token.period for item in numbers):
        take(word, *line.items[numbers[0].place : numbers[1].place + 1])
        first, last = (numbers[0], word) if step < 0 else (word, numbers[1])
        _add(line, clauses, _measure(line, clauses, first, last, numbers[1]), "between", numbers)


def _read_than(line: Line, clauses: Clauses, word: Item, test: str) -> None:
    """ "More than 3", "a greater weight than 10", 比3500轻."""
    than = next((item for item in line.walk(word, -1 if line.is_chinese else 1) if item.has("than")), None)
    bound = line.next(than) if than and not than.used else None
    if than is None or bound is None or not (_is_number(bound) or bound.has("average")):
        return
    named = measure_after(line, word, may_count=False) if word.place < than.place - 1 else None
    take(word)
    _read_bound(line, clauses, than, test, named[0] if named else None)


def _read_bound(line: Line, clauses: Clauses, word: Item, test: str, measure: Aggregate | None = None) -> None:
    bound = line.next_free(word)
    if bound and bound.is_free_noun and _is_number(following := line.next(bound)) and is_quantity(line, bound):
        # "Above age 20"
        take(bound)
        measure, bound = bound.amount, following
    if bound and bound.is_free_noun and bound.kind == "column" and _read_two_columns(line, clauses, word, test, bound):
        return
    if not _is_number(bound):
        bound = next((item for item in list(line.walk(word, 1))[:3] if item.has("average") and not item.used), None)
    if bound is None:
        return
    take(word, bound)
    if bound.has("average"):
        repeated = measure_after(line, bound, may_count=False)
        before = line.previous_free(word)
        is_repeat = before is not None and repeated is not None and before.field == repeated[0].field
        own = measure_before(line, word, may_count=False) if measure is None and (is_repeat or not repeated) else None
        # 高于各品类的平均水平, "above the average of all cities"
        take(*(item for item in line.items[word.place : bound.place] if item.field or item.has("for each")))
        measure = measure or (own[0] if own else repeated[0] if repeated else None)
        if measure is None or (repeated and repeated[0].field != measure.field):
            raise Unplannable("the average of what?")
    negation = line.previous(word)
    if negation and negation.has("not") and not negation.used:
        take(negation)
        test = _OPPOSITE[test]
    numbers = [] if bound.has("average") else [bound]
    _add(line, clauses, measure or _measure(line, clauses, word, bound, bound), test, numbers)


def _read_two_columns(line: Line, clauses: Clauses, word: Item, test: str, bound: Item) -> bool:
    """ "Spending over budget"; and "below the minimum level", where that is of the table's one count of stock."""
    table, before = bound.noun.table, line.previous_free(word)
    if not (bound.is_amount and has_cue([bound.noun.column], "limit")) or line.schema.is_log(table):
        return False
    columns = line.schema.tables[table].columns
    held = [Field(table, c) for c in columns if columns[c].measure and has_cue([c], "held") and c != bound.noun.column]
    if before and before.is_amount and before.kind == "column":
        held = [before.noun] * (before.noun.table == table and before.field != bound.field)
        take(before)
    if len(held) != 1 or ((sign := line.previous(word)) and sign.has("not")):
        raise Unplannable(f"what is compared with {bound.token.text}")
    take(word, bound)
    clauses.conditions.append(Condition(held[0], test, (bound.noun,)))
    return True


def _measure(line: Line, clauses: Clauses, first: Item, last: Item, number: Item) -> Aggregate:
    """What is compared: the noun that the number counts, else the measure before it, else what its unit implies."""
    noun = line.next_free(last)
    is_counted = noun is not None and not line.between(last, noun) & _ENDS_A_COUNT
    before = line.previous_free(first)
    unit = number.token.quantity.unit if number.token.quantity else None
    is_described = (
        line.is_chinese and is_quantity(line, before) and (unit or not number.token.is_count or not is_counted)
    )
    if is_counted and not is_described and not unit and (found := measure_after(line, last, may_count=True)):
        return found[0]
    if unit and (implied := _implied_by_unit(line, number)) and not (before and before.field == implied):
        return Aggregate("", implied)
    if found := measure_before(line, first, may_count=line.counts_rows_after(last)):
        if noun and is_counted and noun.field == found[0].field:
            take(noun)
        return found[0]
    return _unnamed_measure(line, clauses, first, last, number)


def _unnamed_measure(line: Line, clauses: Clauses, first: Item, last: Item, number: Item) -> Aggregate:
    before = line.previous_free(first)
    # "Over 20 and under 30"
    earlier = [Aggregate("", c.field) for c in clauses.conditions if c.test in _OPPOSITE]
    earlier += [t.measure for t in clauses.thresholds if isinstance(t.measure, Aggregate)]
    if before and before.has(*CONNECTORS) and len(earlier) == 1:
        return earlier[0]
    if line.counts_rows_after(last) or line.counts_rows_after(number):
        return Aggregate("count", Field())
    if line.is_chinese and (found := measure_after(line, last, may_count=False)):
        return found[0]
    # "Members under 30"
    owner = (
        before.noun.table if before and before.kind == "table" and first.token.text.lower() in ("under", "over") else ""
    )
    if owner and (age := next((c for c in line.schema.tables[owner].columns if name_words(c) == ("age",)), None)):
        return Aggregate("", Field(owner, age))
    # 5万以上的单
    if number.token.text.endswith("万") and (money := line.schema.revenue_of(line.schema.logs[:_FEW_TABLES])):
        take(*(word for word in line.free("more") if word.place > last.place))
        return Aggregate("", money)
    raise Unplannable(f"nothing to compare {number.token.text} with")


def _implied_by_unit(line: Line, number: Item) -> Field | None:
    """20岁 is an age, 30公斤 the one weight, and 500块 what was taken."""
    unit = number.token.quantity.unit if number.token.quantity else None
    tables = dict.fromkeys(
        item.meaning.table for item in sorted(line.items, key=lambda i: abs(i.place - number.place)) if item.meaning
    )
    tables |= dict.fromkeys(line.schema.tables if len(line.schema.tables) <= _FEW_TABLES else ())
    columns = [Field(table, column) for table in tables for column in line.schema.tables[table].columns] if unit else []
    if number.token.text.lower().endswith(("岁", "years", "year")):
        return next((field for field in columns if _AGE_WORDS.intersection(name_words(field.column))), None)
    if (
        unit is None
        or is_quantity(line, line.previous_free(line.previous(number) or number))
        or is_quantity(line, line.previous_free(number))
    ):
        return None
    if unit.dimension in CURRENCIES:
        return line.schema.revenue_of([field.table for field in columns])
    fitting = [f for f in columns if (own := unit_named(line.schema.entry(f).unit)) and own.dimension == unit.dimension]
    return fitting[0] if len(fitting) == 1 else None


def _the_score(line: Line) -> Field | None:
    tables = line.schema.tables if len(line.schema.tables) <= _FEW_TABLES else {}
    scores = [
        Field(t, c) for t in tables for c, entry in tables[t].columns.items() if entry.measure and has_cue([c], "score")
    ]
    return scores[0] if len(scores) == 1 else None


def _values_of(line: Line, measure: Aggregate, numbers: list[Item]) -> tuple[Decimal, ...]:
    values = []
    for number in numbers:
        if quantity := number.token.quantity:
            # The 吨 of 超过一吨 may have been set apart as a noun, and is its unit all the same.
            beside = line.touching(number, 1)
            unit = quantity.unit or (unit_named(beside.token.text) if beside and beside.is_amount else None)
            values.append(_in_units_of(line, measure, replace(quantity, unit=unit)))
    return tuple(values)


def _in_units_of(line: Line, measure: Aggregate, quantity: Quantity) -> Decimal:
    entry, given = line.schema.entry(measure.field), quantity.unit
    is_in_name = given is not None and any(
        name[1:] and name in measure.field.column.lower() for name in given.spellings
    )
    stored = unit_named(entry.unit) or (given if is_in_name else None)
    if given and stored and given.dimension == stored.dimension:
        return quantity.value * given.size / stored.size
    is_plain_money = not stored and is_money(measure.field.column, entry)
    if given is None or given.dimension in COUNTABLE:
        return quantity.value
    words = name_words(measure.field.column)
    if given.dimension == "months" and not {"month", *_AGE_WORDS}.isdisjoint(words):
        return quantity.value * given.size / (1 if "month" in words else 12)
    if is_plain_money and given.dimension in ("yuan", "dollar", "euro", "pound"):
        return quantity.value * given.size
    raise Unplannable(f"{measure.field.column} is not known to be in that unit")


def _add(line: Line, clauses: Clauses, measure: Aggregate, test: str, numbers: list[Item]) -> None:
    values = _values_of(line, measure, numbers)
    if measure.function == "count" and (test, values) in ((">=", (1,)), (">", (0,))) and measure.field.table:
        clauses.related.append(Related(measure.field.table))
    elif (
        numbers
        and not measure.function
        and "total" in line.lights(line.next(numbers[-1]) or numbers[-1], 1)
        and not line.is_chinese
    ):
        # "Over 150 citations in total"
        clauses.thresholds.append(Threshold(Aggregate("sum", measure.field), test, values))
    elif measure.function or line.schema.entry(measure.field).measure == "sum":
        clauses.thresholds.append(Threshold(measure, test, values))
    else:
        clauses.conditions.append(Condition(measure.field, test, values))


def read_equalities(line: Line, clauses: Clauses) -> None:
    """A number beside a numeric column, with no word to compare them."""
    for number in (item for item in line.items if _is_number(item)):
        run = [number]
        while (link := line.next(run[-1])) and link.has(*CONNECTORS) and _is_number(more := line.next(link)) and more:
            run += [link, more]
        sign = line.previous(number)
        sign = sign if sign and not sign.used and sign.has("equals", "not") else None
        before, after = line.previous(sign or number), line.next(run[-1])
        is_touching = after is not None and line.between(run[-1], after) <= {"measure word", "filler"}
        is_stated = before is not None and line.between(before, sign or number) <= {"is", "of", "filler", "a", "aside"}
        nouns = (after if is_touching else None, before if is_stated else None)
        noun = next((n for n in nouns if n and is_quantity(line, n) and n.kind == "column"), None)
        field = noun.noun if noun else _implied_by_unit(line, number)
        if field is None and (mark := line.touching(number, 1)) and mark.token.text in ("分", "星", "star", "stars"):
            field = _the_score(line)
            take(mark if field else None)
        if field is None or (
            period_of(number)
            and (line.schema.is_year(field) or line.schema.time_of(field.table))
            and not (sign or line.schema.identifies(field))
        ):
            continue
        is_one = number.token.number == 1 and "average" in line.classes and line.is_chinese
        if is_one or (line.schema.entry(field).measure == "sum" and line.schema.is_log(field.table) and not sign):
            continue
        take(noun, sign, *run)
        values = _values_of(line, Aggregate("", field), run)
        if len(run) > 1 and not any(item.has("or") for item in run):
            clauses.side_by_side.append(field)
        test = "<=" if not (sign or run[1:]) and _meets_a_minimum(line, field, noun) else "in"
        clauses.conditions.append(Condition(field, test, values, sign is not None and sign.has("not")))


def _meets_a_minimum(line: Line, field: Field, noun: Item | None) -> bool:
    """What one can do at the age of 12 is all whose minimum age is 12 or less."""
    is_named_so = noun is not None and has_cue([noun.token.text], "minimum")
    may = any(item.token.text.lower() in ("能", "可以", "can") for item in line.items)
    return may and not is_named_so and has_cue([field.column, *line.schema.entry(field).names], "minimum")
