"""Runs the passes in order, and refuses a reading that leaves a word over."""

from itertools import pairwise

from qwen_assistant.rules.tables.grammar import (
    comparisons,
    filters,
    groups,
    hours,
    outputs,
    rankings,
    shares,
    spans,
    times,
    totals,
)
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import Item, Line, take
from qwen_assistant.rules.tables.plan import Unplannable

# Words that no pass needs to take: the assembly reads them from the question as a whole.
_AMBIENT = ("and", "distinct", "when", "against", "single", "details")


def parse(line: Line) -> Clauses:
    """Raises Unplannable."""
    # 哪家 asks which, even where it names the table.
    asking = {"which"} & {name for item in line.items for name in item.token.classes}
    clauses = Clauses(words=line.classes | asking, is_chinese=line.is_chinese)
    clauses.named = list(dict.fromkeys(item.noun.table for item in line.items if item.kind == "table"))
    if any(_is_a_whereabouts(line, item) for item in line.items):
        raise Unplannable("what it is to be out")
    _take_qualifiers(line)
    times.take_lengths(line)
    hours.read_hours(line, clauses)
    totals.read_unit(line, clauses)
    times.read_verbs(line, clauses)
    waits = spans.read_days_taken(line, clauses)
    filters.read_text_tests(line, clauses)
    filters.read_values(line, clauses)
    comparisons.read_comparisons(line, clauses)
    place = rankings.claim_place(line)
    comparisons.read_equalities(line, clauses)
    times.read_periods(line, clauses)
    filters.read_alternatives(line, clauses)
    filters.read_having_and_lacking(line, clauses)
    times.read_change(line, clauses)
    last_time = times.read_last_time(line, clauses)
    groups.read_per(line, clauses)
    rankings.read_orderings(line, clauses)
    groups.read_groups(line, clauses)
    rankings.read_superlatives(line, clauses, place)
    groups.read_described_counts(line, clauses)
    shares.read_share(line, clauses)
    placed = [*last_time, *waits, *totals.read_measures(line, clauses)] or [*shares.unsaid_count(line, clauses)]
    clauses.measures = [measure for _, measure in placed]
    shares.read_count_within_count(line, clauses)
    outputs.read_outputs(line, clauses, [item for item, _ in placed])
    for item in line.items:
        if not (item.used or _may_be_left(line, item, clauses)):
            raise Unplannable(f"'{item.token.text}' is not accounted for")
    return clauses


def _take_qualifiers(line: Line) -> None:
    """In "author name", "book genre" and "sales records" two nouns name one thing."""
    for first, second in pairwise(line.items):
        if first.kind and first.meaning == second.meaning:
            take(first)
        elif first.kind != "table":
            continue
        elif second.has("rows", "table ending") and not second.says_count:
            take(second)
        elif second.kind == "column" and not second.is_amount and second.noun.table == first.noun.table:
            take(first if line.schema.identifies(second.noun) or not line.is_chinese else None)
        elif second.kind == "table" and not line.is_chinese and not first.token.text.endswith("s"):
            take(first)
    for rows in line.free("rows"):
        table = line.next(rows)
        if table and table.kind == "table" and not line.is_chinese and rows.token.text.lower() != "times":
            take(rows)


def _may_be_left(line: Line, item: Item, clauses: Clauses) -> bool:
    if item.has("someone"):
        # 顾客用过的 asks nothing about customers; 多少顾客 does.
        before = line.previous(item)
        is_asked = "which" in line.lights(item, -1) or (before is not None and before.has("how many", "for each"))
        is_doing = any(
            other.has("link", "average") or other.is_amount for other in line.items[item.place + 1 : item.place + 3]
        )
        return is_doing and not is_asked
    if item.classes <= {"echo", "name ending"} and item.classes:
        return item.has("echo") and _is_an_echo(line, item)
    if item.has("by"):
        measure = line.next(item)
        return (
            not line.is_chinese
            or (measure is not None and measure.is_amount)
            or bool(clauses.ranking or clauses.orderings or clauses.time)
        )
    if item.has("still"):
        return (state := line.touching(item, 1)) is not None and state.kind == "value"
    if item.has("ongoing"):
        return bool(clauses.conditions or clauses.related or clauses.thresholds) or any(i.is_amount for i in line.items)
    if item.has("table ending"):
        return False
    if (
        item.has("measure word")
        and (title := line.touching(item, 1))
        and title.token.text[1:]
        and "name ending" in title.token.classes
    ):
        # The 张 of 张师傅 is a surname.
        before = line.touching(item, -1)
        return before is not None and (before.token.is_count or before.has("how many", "which", "for each", "pronoun"))
    if item.has("for each"):
        # 按省分一下, 分到每个人
        return item.is_light or (bool(clauses.groups) and item.token.text[0] in "分拆细具")
    if item.has("left out"):
        return any(condition.negated for condition in clauses.conditions)
    # The 破 of 破损 is no filler just because it can also mean "over".
    is_only_an_echo = {meaning.name for meaning in item.token.meanings if meaning.kind == "light"} == {"echo"}
    return (item.is_light and (not is_only_an_echo or _is_an_echo(line, item))) or item.has(*_AMBIENT)


def _is_a_whereabouts(line: Line, item: Item) -> bool:
    """ "How many are out?" is not how many there are."""
    before, after = line.touching(item, -1), line.touching(item, 1)
    is_last = after is None or after.has("comma") or after.token.period is not None
    is_said_to_be = before is not None and before.has("is", "ongoing")
    return is_last and is_said_to_be and item.token.text.lower() in ("out", "away")


def _is_an_echo(line: Line, item: Item) -> bool:
    """The 油 of 多少升油 and the 课 of 报过课 follow a word that has said it all."""
    before = next((other for other in reversed(line.items[: item.place]) if other.token.text not in "了过的"), None)
    after = line.touching(item, 1)
    if line.is_asked_for(item) or line.is_grouped_by(item):
        return False
    if len(item.token.text) > 1 or (after is not None and after.is_amount):
        return True
    if before is None:
        return False
    is_of_records = before.is_row_word and any(item.token.text in table for table in line.schema.logs)
    is_a_unit = is_of_records or (before.has("measure word") and any(other.is_amount for other in line.items))
    return is_a_unit or before.is_amount or (before.field is not None and line.schema.entry(before.noun).is_date)
