"""Conditions on stored names and text."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.plan import Condition, Field, Related, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES

_PARTS_OF_TEXT = ("word", "letter", "substring", "字", "字样")
_TEXT_TESTS = ("starts with", "ends with", "contains")


def field_of(value: Item) -> Field:
    assert value.meaning is not None
    return Field(value.meaning.table, value.meaning.column)


def is_a_state(line: Line, value: Item) -> bool:
    """Whether it says how a record turned out, as a status or a yes-or-no column does."""
    field = field_of(value)
    is_flag = value.meaning is not None and value.meaning.name.lower() in (*YES, *NO)
    return is_flag or has_cue([field.column, *line.schema.entry(field).names], "state")


def read_text_tests(line: Line, clauses: Clauses) -> None:
    """Names that contain 'Hey'; a name that is given whole is a value instead."""
    for quoted in (item for item in line.items if item.token.is_quoted and not item.field):
        words = sorted(line.free(*_TEXT_TESTS), key=lambda word: word.has("contains"))
        is_partial = any(item.token.text.lower() in _PARTS_OF_TEXT for item in line.items)
        is_partial = is_partial or ("within" in line.lights(quoted, 1) and "with" in line.lights(quoted, -1))
        if (
            quoted.meaning
            and not quoted.meaning.cost
            and not is_partial
            and not any(word.has("starts with", "ends with") for word in words)
        ):
            continue
        columns = [n for n in line.nouns() if n.kind == "column" and line.schema.entry(n.noun).is_text]
        if quoted.meaning and not (words or is_partial):
            continue
        if not (words or is_partial) or not columns:
            raise Unplannable(f"'{quoted.token.text}' is not a stored value")
        column = min(columns, key=lambda noun: (abs(noun.place - quoted.place), noun.place))
        # With one text column named, it is both what is searched and what is asked for.
        take(quoted, *words, column if len(line.nouns()) > 1 else None)
        test = next((test for test in _TEXT_TESTS if words and words[0].has(test)), "contains")
        negation = next(line.free("not"), None)
        take(negation)
        clauses.conditions.append(Condition(column.noun, test, (quoted.token.text,), negation is not None))
    for word in line.free("blank"):
        noun = next(
            (n for n in (line.previous(word), line.next(word)) if n and n.kind == "column" and not n.used), None
        )
        if noun:
            take(word, noun)
            clauses.conditions.append(Condition(noun.noun, "blank"))


def read_values(line: Line, clauses: Clauses) -> None:
    values = [item for item in line.items if item.kind == "value" and not item.used]
    for value in values:
        if "counting in" in line.lights(value, -1) and not line.classes & {"except", "not", "only"}:
            raise Unplannable(f"{value.token.text} is to be counted in, not picked out")
        _take_its_nouns(line, value)
    negated = _negated(line, values)
    runs: dict[tuple[Field, bool], list[Item]] = defaultdict(list)
    for value in values:
        runs[field_of(value), value in negated].append(value)
        take(value)
    for (field, is_negated), run in runs.items():
        names = tuple(dict.fromkeys(name for item in run for name in _spellings(line, item)))
        links = frozenset().union(*(line.between(a, b) for a, b in pairwise(run)))
        if len({item.meaning for item in run}) > 1 and not is_negated:
            both = next(line.free("both"), None)
            if both:
                take(both)
                clauses.related += [
                    Related(field.table, (Condition(field, "in", _spellings(line, item)),)) for item in run
                ]
                continue
            if "or" not in links or (
                line.classes & {"more", "less", "highest", "lowest"} and "than" not in line.classes
            ):
                clauses.side_by_side.append(field)
        take(*(item for item in line.free("or") if run[0].place < item.place < run[-1].place))
        clauses.conditions.append(Condition(field, "in", names, is_negated))


def _spellings(line: Line, value: Item) -> tuple[str, ...]:
    """'Paris' and 'paris ' in one column are one name, and 汽油 is each kind of 汽油."""
    chosen = value.meaning
    assert chosen is not None
    same = [m for m in value.token.meanings if (m.kind, m.table, m.column) == ("value", chosen.table, chosen.column)]
    if (
        chosen.cost
        and not line.schema.identifies(field_of(value))
        and all(m.name.endswith(value.token.text) for m in same)
    ):
        return tuple(m.name for m in same)
    return tuple(m.name for m in same if m.name.strip().lower() == chosen.name.strip().lower())


def _take_its_nouns(line: Line, value: Item) -> None:
    """ "The city Lyon", 微信支付: the noun beside a name only says what the name is."""
    field = field_of(value)
    for step in (-1, 1):
        for item in line.walk(value, step):
            is_spoken_for = line.is_asked_for(item) or line.is_grouped_by(item)
            is_own_table = item.field == Field(field.table) and field == line.schema.label(field.table)
            is_apposition = is_own_table and not (line.between(item, value) - {"is", "a", "filler", "that"})
            if not item.used and not is_spoken_for and (item.field == field or is_apposition or item.has("equals")):
                counter = line.previous(item)
                if not (counter and counter.has("how many")):
                    take(item)
            elif not (step < 0 and item.has("not")):
                break
    following = line.touching(value, 1)
    assert value.meaning is not None
    own = f"{value.meaning.name}{field.column}{field.table}"
    is_echo = following is not None and following.has("echo") and set(following.token.text) <= set(own)
    take(following if following and (following.has("name ending") or is_echo) and not following.has("total") else None)


def _negated(line: Line, values: list[Item]) -> set[Item]:
    """A "not" reaches along a list of names: 除了上海和北京."""
    negated: set[Item] = set()
    for step, classes in ((-1, ("not", "except")), (1, ("left out",))):
        for value in values[::-step]:
            passed: list[Item] = []
            for item in line.walk(value, step):
                if item in negated and (item.place == value.place + step or any(i.has(*CONNECTORS) for i in passed)):
                    if not any(other.token.text.lower() in ("but", "但", "但是") for other in passed):
                        negated.add(value)
                elif item.has(*classes) and not item.used and not any(other.has(*CONNECTORS) for other in passed):
                    take(item)
                    negated.add(value)
                elif (
                    item.has(*CONNECTORS)
                    or (item.used and item.kind != "value")
                    or (step > 0 and item.field == Field(field_of(value).table))
                ):
                    passed.append(item)
                    continue
                break
    return negated


def read_alternatives(line: Line, clauses: Clauses) -> None:
    """ "Or" between two conditions on different columns."""
    word = next(line.free("or"), None)
    if word and len(clauses.conditions) == 2 and not (clauses.whens or clauses.thresholds or clauses.related):
        first, second = clauses.conditions
        if first.negated or second.negated:
            raise Unplannable("how far the 'not' reaches")
        take(word)
        clauses.conditions = [replace(first, alternatives=(second,))]


def read_having_and_lacking(line: Line, clauses: Clauses) -> None:
    for word in line.free("not"):
        noun = next((item for item in line.walk(word, 1) if not item.used and not item.has("by")), None)
        if line.is_chinese and not (noun and noun.kind == "table" and "of" not in line.between(word, noun)):
            noun = line.previous_free(word) if noun is None or noun.kind != "column" else None
        verb = next((item for item in line.items[word.place :] if clauses.time and item.field == clauses.time), None)
        if verb and clauses.time and line.next(word) is verb:
            take(word)
            _read_not_yet(line, clauses, clauses.time)
        elif noun and (noun.kind == "table" or _stands_for_its_log(line, word, noun)) and not noun.used:
            if len(clauses.whens) > 1:
                raise Unplannable("which period the 'not' is of")
            # 一笔都没有, "not one"
            take(
                word,
                noun,
                *(item for item in line.items if item.token.number == 1 and abs(item.place - word.place) <= 4),
            )
            clauses.related.append(Related(noun.noun.table, negated=True))
    for noun in line.nouns():
        # 有退款的订单
        around = [item.token.text for item in (line.touching(noun, -1), line.touching(noun, 1)) if item]
        if noun.kind == "column" and noun.is_amount and around == ["有", "的"]:
            take(noun)
            clauses.conditions.append(Condition(noun.noun, ">", (0,)))


def _stands_for_its_log(line: Line, word: Item, noun: Item) -> bool:
    """A shop with no sales has no rows."""
    table = noun.noun.table
    is_sales = word.has("lacking") and noun.token.text.lower() == "sales" and line.schema.is_log(table)
    return is_sales and any(other.kind == "table" and other.noun.table != table for other in line.nouns())


def _read_not_yet(line: Line, clauses: Clauses, time: Field) -> None:
    """没消费过的会员 have no rows; 没签收的单 are rows with no date."""
    if len(clauses.whens) > 1:
        raise Unplannable("which period the 'not' is of")
    if any(noun.kind == "table" and noun.noun.table != time.table for noun in line.nouns()):
        take(*(item for item in line.items if item.token.number == 1))
        clauses.related.append(Related(time.table, negated=True))
    elif clauses.whens:
        raise Unplannable("which date the period is of")
    else:
        clauses.conditions.append(Condition(time, "blank"))
        clauses.time = None
