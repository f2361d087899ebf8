"""Conditions on stored names and numbers."""

from decimal import Decimal

from qwen_assistant.language.units import COUNTABLE, CURRENCIES, unit_named
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.grammar.token_sequence import NOTHING, TaggedToken, TokenSequence, take
from qwen_assistant.rules.tables.plan import GroupThreshold, PlanField, RowCondition, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_TESTS = {"more than": ">", "less than": "<", "at least": ">=", "at most": "<=", "or more": ">=", "or less": "<="}
BOUND = "more_than|less_than|at_least|at_most"


def read_names(line: TokenSequence, clauses: QuestionClauses) -> None:
    """A stored name or a list of them, with the "not" that reaches along the list."""
    _take_their_columns(line)
    while values := line.all("value"):
        run, links = _list_from(line, values[0])
        sign = next((word for word, value in line.find("not|except value") if value is run[0]), NOTHING)
        after = next((word for value, _, word in line.find("value table? left_out") if value is run[-1]), NOTHING)
        field, is_negated, is_a_list = run[0].noun, bool(sign or after), len({item.meaning for item in run}) > 1
        is_another = any(c.field == field for c in clauses.conditions) or (is_a_list and clauses.side_by_side)
        if is_another or sign.has("lacking"):
            raise Unplannable(f"how {run[0].token.text} relates to the rest")
        if is_a_list and not is_negated and not any(link.has("or", "plus") for link in links):
            clauses.side_by_side = field
        names = tuple(dict.fromkeys(name for item in run for name in _spellings(item)))
        clauses.conditions.append(RowCondition(field, "in", names, is_negated))
        take(sign, *run, after, *(link for link in links if not link.has("than", "against")), as_a="condition")


def _take_their_columns(line: TokenSequence) -> None:
    """ "The city Lyon", 杭州市: the noun beside a name only says what the name is."""
    pairs = [*line.find("column value"), *(pair[::-1] for pair in line.find("value column|name_ending"))]
    for noun, value in pairs:
        is_its_own = noun.noun == value.noun or (noun.has("name ending") and noun is line.beside(value, 1))
        if is_its_own and not line.beside(noun, -1).has("for each", "by", "which", "how many"):
            take(noun)


def _list_from(line: TokenSequence, first: TaggedToken) -> tuple[list[TaggedToken], list[TaggedToken]]:
    """The names of one column that follow each other, and the words that link them."""
    run, links = [first], []
    for value, link, following in line.find("value and|or|plus|list_mark|than|against? value"):
        if value is run[-1] and following.noun == first.noun and link:
            run.append(following)
            links.append(link)
    return run, links


def _spellings(value: TaggedToken) -> list[str]:
    """'Paris' and 'paris ' in one column are one name."""
    chosen = value.meaning.name.strip().lower() if value.meaning else ""
    same = (m for m in value.token.meanings if m.kind == "value" and PlanField(m.table, m.column) == value.noun)
    return [meaning.name for meaning in same if meaning.name.strip().lower() == chosen]


def read_bounds(line: TokenSequence, clauses: QuestionClauses) -> None:
    """Over 20, 100万以上, "more than 500 orders", "above the average", "below the reorder level"."""
    for word, than, _ in line.find("more|less than number|average|measure"):
        word.tags = {"more than" if word.has("more") else "less than"}
        take(than)
    for word, measure, number in line.find(f"{BOUND} measure number"):
        _add(line, clauses, measure, word, number)
    found = [*line.find(f"measure|numeric {BOUND} number")]
    found += [[measure, word, number] for measure, number, word in line.find("measure|numeric number or_more|or_less")]
    for measure, word, number in found:
        # In "the age of shops with over 3 staff" it is not the measure before.
        is_of_the_next = any(line.beside(item, 1).has("noun", "measure") for item in (word, number))
        if not (line.between(measure, word) & {"with", "that", "for"} or is_of_the_next):
            _add(line, clauses, measure, word, number)
    for word, number in line.find(f"{BOUND} number"):
        _add(line, clauses, _measure_after(line, number), word, number)
    for measure, word, each, noun, average in line.find(f"measure {BOUND} for_each? noun? average"):
        _add(line, clauses, measure, word)
        take(each, noun, average)
    for measure, word, limit in line.find(f"amount? {BOUND} amount"):
        clauses.conditions.append(RowCondition(_limited_by(line, limit, measure), _test(word), (limit.noun,)))
        take(measure, word, limit, as_a="condition")


def _measure_after(line: TokenSequence, number: TaggedToken) -> TaggedToken:
    """What the number counts; or the revenue, for 超过100万 and "over £160", which name no measure."""
    noun, unit = line.beside(number, 1), number.token.quantity.unit if number.token.quantity else None
    if noun.has("amount", "table") and number.has("count") and not unit_named(noun.text):
        noun.function = noun.function or "count" * noun.has("table")
        return noun
    is_money = unit.dimension in CURRENCIES if unit else number.text.endswith("万")
    revenue = line.schema.revenue_of(line.schema.logs_below(line.tables)) if is_money else None
    if revenue is None or any(item.noun != revenue for item in line.all("amount")):
        raise Unplannable(f"nothing to compare {number.token.text} with")
    return TaggedToken(number.token, number.place, noun=revenue)


def _limited_by(line: TokenSequence, limit: TaggedToken, measure: TaggedToken) -> PlanField:
    """The amount that is named, or else the table's one count of stock."""
    table, columns = limit.noun.table, line.schema.tables[limit.noun.table].columns
    held = [
        PlanField(table, c) for c in columns if columns[c].measure and has_cue([c], "held") and c != limit.noun.column
    ]
    held = [measure.noun] * (measure.noun.table == table) if measure else held
    is_a_limit = has_cue([limit.noun.column], "limit") and not line.schema.is_log(table)
    if len(held) != 1 or not is_a_limit or limit.function or measure.function:
        raise Unplannable(f"what is compared with {limit.token.text}")
    return held[0]


def read_equalities(line: TokenSequence, clauses: QuestionClauses) -> None:
    """ "Grade 9", "with an id of 3". At the age of 12, though, one can do all that has a lower minimum age."""
    for column, sign, number in line.find("numeric equals? number"):
        entry = line.schema.entry(column.noun)
        is_a_limit = has_cue([column.noun.column, *entry.names], "limit")
        if not (column.function or is_a_limit or entry.measure == "sum" or line.between(column, number) & {"with"}):
            _add(line, clauses, column, sign, number)


def _test(word: TaggedToken) -> str:
    return next((test for name, test in _TESTS.items() if word.has(name)), "in")


def _add(
    line: TokenSequence, clauses: QuestionClauses, measure: TaggedToken, word: TaggedToken, *numbers: TaggedToken
) -> None:
    values = tuple(_in_units_of(line, measure.noun, number) for number in numbers)
    if measure.function or line.schema.entry(measure.noun).measure == "sum":
        clauses.thresholds.append(GroupThreshold(measure.measure, _test(word), values))
    else:
        clauses.conditions.append(RowCondition(measure.noun, _test(word), values))
    take(measure, word, *numbers, as_a="condition")


def _in_units_of(line: TokenSequence, field: PlanField, number: TaggedToken) -> Decimal:
    quantity, stored = number.token.quantity, unit_named(line.schema.entry(field).unit)
    if quantity is None or quantity.or_more:
        raise Unplannable(f"{number.token.text} is not exact")
    given = quantity.unit
    if given and stored and given.dimension == stored.dimension:
        return quantity.value * given.size / stored.size
    if given is None or given.dimension in COUNTABLE:
        return quantity.value
    if not stored and given.dimension in CURRENCIES and line.schema.is_money(field):
        return quantity.value * given.size
    raise Unplannable(f"{field.column} is not known to be in that unit")
