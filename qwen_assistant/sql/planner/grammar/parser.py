"""Runs the passes in order, and refuses a reading that leaves a word over."""

from dataclasses import replace
from itertools import pairwise

from qwen_assistant.sql.planner.grammar.clauses import Clauses
from qwen_assistant.sql.planner.grammar.comparisons import read_comparisons, read_equalities
from qwen_assistant.sql.planner.grammar.filters import read_text_tests, read_values
from qwen_assistant.sql.planner.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.sql.planner.grammar.rankings import claim_count, read_orderings, read_superlatives
from qwen_assistant.sql.planner.grammar.times import read_change, read_periods
from qwen_assistant.sql.planner.grammar.totals import read_groups, read_measures, read_per, read_share
from qwen_assistant.sql.planner.plan import Aggregate, Condition, Field, Related, Unplannable

# Words that no pass needs to take: the assembly reads them from the question as a whole.
_AMBIENT = frozenset(["and", "distinct", "when", "against", "single", "details"])


def parse(line: Line) -> Clauses:
    """Raises Unplannable."""
    clauses = Clauses(words=line.classes, is_chinese=line.is_chinese)
    clauses.named = list(dict.fromkeys(item.amount.field.table for item in line.items if item.kind == "table"))
    _take_qualifiers(line)
    read_text_tests(line, clauses)
    read_values(line, clauses)
    read_comparisons(line, clauses)
    count, is_nth = claim_count(line)
    read_equalities(line, clauses)
    read_periods(line, clauses)
    _read_alternatives(line, clauses)
    _read_having_and_lacking(line, clauses)
    read_change(line, clauses)
    read_per(line, clauses)
    read_orderings(line, clauses)
    _read_described_groups(line, clauses)
    read_superlatives_and_groups(line, clauses, count, is_nth)
    read_share(line, clauses)
    placed = read_measures(line, clauses)
    clauses.measures = [measure for _, measure in placed]
    _read_outputs(line, clauses, [item for item, _ in placed])
    _refuse_leftovers(line, clauses)
    return clauses


def read_superlatives_and_groups(line: Line, clauses: Clauses, count: int | None, is_nth: bool) -> None:
    # "Top 3 by revenue" needs its "by" before the groups take it.
    held = [by for by in line.free("by") if count is not None and not line.is_chinese]
    take(*held)
    read_groups(line, clauses)
    for by in held:
        by.used = False
    read_superlatives(line, clauses, count, is_nth)


def _take_qualifiers(line: Line) -> None:
    """In "stadium name" and "sales records" two nouns name one thing."""
    for first, second in pairwise(line.items):
        if first.kind == "table" and second.has("rows") and not second.token.text.endswith(("数", "量")):
            take(second)
        elif first.kind == "table" and second.kind == "column" and not second.is_amount:
            field = second.amount.field
            is_name = line.schema.identifies(field)
            if field.table == first.amount.field.table and (is_name or not line.is_chinese):
                take(first)
        elif first.kind and first.meaning == second.meaning:
            take(first)
    for rows in line.free("rows"):
        table = line.next(rows)
        if table and table.kind == "table" and not line.is_chinese and rows.token.text.lower() != "times":
            take(rows)


def _read_alternatives(line: Line, clauses: Clauses) -> None:
    """ "Or" between two conditions on different columns."""
    word = next(line.free("or"), None)
    if word and len(clauses.conditions) == 2 and not (clauses.whens or clauses.thresholds or clauses.related):
        take(word)
        first, second = clauses.conditions
        if first.negated or second.negated:
            raise Unplannable("how far the 'not' reaches")
        clauses.conditions = [replace(first, alternatives=(second,))]


def _read_having_and_lacking(line: Line, clauses: Clauses) -> None:
    for word in line.free("not"):
        noun = line.next_free(word)
        if line.is_chinese and not (noun and noun.kind == "table" and "of" not in line.between(word, noun)):
            noun = line.previous_free(word)
            one = line.previous(noun) if noun else None
            take(one if one and one.token.number == 1 else None)
        if noun and noun.kind == "table" and not noun.used:
            take(word, noun)
            clauses.related.append(Related(noun.amount.field.table, negated=True))
    for noun in line.nouns():
        # 有退款的订单
        before, after = line.items[max(0, noun.place - 1)], line.items[noun.place + 1 : noun.place + 2]
        if noun.kind == "column" and noun.is_amount and before.token.text == "有" and any(i.token.text == "的" for i in after):
            take(noun)
            clauses.conditions.append(Condition(noun.amount.field, ">", (0,)))


def _read_described_groups(line: Line, clauses: Clauses) -> None:
    """The number in 两家店分别 or 四个季度 only describes."""
    if line.classes & {"highest", "lowest", "nth", "last few", "latest", "earliest", "commonest"}:
        return
    for number in (item for item in line.items if not item.used and item.token.is_count and item.token.number):
        noun = line.next(number)
        is_known = "apart" in line.classes or "pronoun" in line.classes or clauses.conditions
        if noun and noun.field and not noun.is_amount and is_known and number.token.number:
            take(number)
            if "apart" in line.classes and not noun.used:
                take(noun)
                clauses.groups.append(noun.amount.field)
                clauses.expected_rows = int(number.token.number)


def _read_outputs(line: Line, clauses: Clauses, measures: list[Item]) -> None:
    nouns = line.nouns()
    take(*nouns)
    subject = clauses.ranking.subject if clauses.ranking else None
    columns = [noun for noun in nouns if not noun.amount.field.is_rows]
    tables = [noun for noun in nouns if noun.amount.field.is_rows]
    _refuse_stray_columns(line, clauses, columns, measures)
    asked = [noun for noun in tables if line.is_asked_for(noun) or _is_listed(line, noun, [*columns, *measures])]
    has_figure = bool(measures or clauses.wants_share or clauses.comparison or clauses.orderings)
    is_sorted_list = clauses.orderings or (clauses.comparison and clauses.comparison.direction and "how many" not in line.classes)
    is_apart = "apart" in line.classes and line.is_chinese and not clauses.side_by_side and len(clauses.whens) < 2
    if not asked and not columns and not clauses.groups and (not has_figure or is_sorted_list or is_apart) and subject is None:
        asked = tables[-1:] if line.is_chinese else tables[:1]
    if subject and subject.is_rows and not any(noun.amount.field.table == subject.table for noun in columns):
        asked += [noun for noun in tables if noun.field == subject and not (columns and not line.is_asked_for(noun))]
    clauses.outputs = list(dict.fromkeys(noun.amount.field for noun in nouns if noun in columns or noun in asked))
    clauses.is_choice = any(line.is_asked_for(noun) for noun in columns)
    clauses.loose = [noun.amount.field.table for noun in tables if noun not in asked]


def _is_listed(line: Line, table: Item, others: list[Item]) -> bool:
    """ "All countries and their capitals", "the makers and models"."""
    link = line.next(table)
    following = line.next(link) if link and link.has("and", "list mark") else None
    earlier_link = line.previous(table)
    if earlier_link and earlier_link.has("and", "list mark") and (first := line.previous(earlier_link)) and first.field:
        return first in others or (first.kind == "table" and line.previous(first) is None)
    is_owner = any(other.place < table.place and other.field for other in others)
    return following is not None and not is_owner and (following in others or following.kind == "table")


def _refuse_stray_columns(line: Line, clauses: Clauses, columns: list[Item], measures: list[Item]) -> None:
    """A column that is not asked for is probably a condition that was not understood."""
    tested = {condition.field for condition in clauses.conditions}
    for noun in list(columns):
        is_spoken_for = line.is_asked_for(noun) or (clauses.ranking and clauses.ranking.subject == noun.field)
        is_after_count = any(item.place < noun.place and item.has("how many") for item in measures) and not line.is_chinese
        is_joined = any((other := side(noun)) is not None and other.has(*CONNECTORS) for side in (line.next, line.previous))
        if is_spoken_for or is_joined or noun.field in clauses.groups:
            continue
        if noun.field in tested and (measures or len(columns) > 1 or clauses.named) and noun is not next(n for n in line.items if n.field) or noun.field in tested and measures and noun.field not in clauses.side_by_side:
            columns.remove(noun)
        elif is_after_count and "apart" not in line.classes:
            raise Unplannable(f"what {noun.token.text} is for")
    if line.is_chinese:
        return
    for first, second in pairwise(columns):
        is_apart = line.between(first, second) & {*CONNECTORS, "comma", "apart", "which"}
        is_subject = clauses.ranking is not None and clauses.ranking.subject in (first.field, second.field)
        if not is_apart and not is_subject and first.field != second.field and not line.schema.identifies(second.amount.field):
            raise Unplannable(f"how {second.token.text} relates to {first.token.text}")


def _refuse_leftovers(line: Line, clauses: Clauses) -> None:
    for item in (item for item in line.items if not item.used):
        following = line.items[item.place + 1 : item.place + 3]
        is_done_by_someone = any(other.has("link") or other.is_amount for other in following)
        if item.has("someone") and (not is_done_by_someone or line.lights(item, -1) & {"which"} or (before := line.previous(item)) and before.has("how many", "for each")):
            raise Unplannable(f"the data names no {item.token.text}")
        is_stray_ending = item.classes == {"name ending"}
        is_closing = item.has("left out") and any(c.negated for c in clauses.conditions)
        if is_stray_ending or not (item.is_light or item.classes & _AMBIENT or is_closing):
            raise Unplannable(f"'{item.token.text}' is not accounted for")
    if any(isinstance(m, Aggregate) and m.field == Field() and m.function != "count" for m in clauses.measures):
        raise Unplannable("records of what?")
