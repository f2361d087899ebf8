"""Which of the nouns that are left are asked for."""

from itertools import pairwise

from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.plan import Aggregate, Unplannable


def read_outputs(line: Line, clauses: Clauses, measures: list[Item]) -> None:
    counted = {m.field for m in clauses.measures if isinstance(m, Aggregate) and m.function == "distinct"}
    nouns = [noun for noun in line.nouns() if noun.field not in counted]
    take(*line.nouns())
    columns = _asked_columns(line, clauses, [noun for noun in nouns if not noun.noun.is_rows], measures)
    tables = [noun for noun in nouns if noun.noun.is_rows]
    asked = _asked_tables(line, clauses, tables, columns, measures)
    clauses.outputs = list(dict.fromkeys(noun.noun for noun in nouns if noun in columns or noun in asked))
    is_described = len(columns) == 1 and not tables and "that" in line.lights(columns[0], 1) and not line.is_chinese
    clauses.is_choice = is_described or any(map(line.is_asked_for, columns))
    clauses.loose = [noun.noun.table for noun in tables if noun not in asked and noun.noun.table]


def _asked_tables(
    line: Line, clauses: Clauses, tables: list[Item], columns: list[Item], measures: list[Item]
) -> list[Item]:
    asked = [noun for noun in tables if line.is_asked_for(noun) or _is_listed(line, noun, [*columns, *measures])]
    if clauses.ranking and clauses.ranking.subject:
        return asked or [noun for noun in tables if noun.field == clauses.ranking.subject and not columns]
    if asked or columns or clauses.groups:
        return asked
    has_figure = measures or clauses.wants_share or clauses.comparison
    is_list = clauses.orderings or (
        clauses.comparison and clauses.comparison.direction and "how many" not in line.classes
    )
    is_apart = line.is_chinese and "apart" in line.classes and not clauses.side_by_side and len(clauses.whens) < 2
    if has_figure:
        tables = [noun for noun in tables if noun.noun.table and not line.schema.is_log(noun.noun.table)]
    if not has_figure or is_list or (is_apart and len(measures) < 2):
        return tables[-1:] if line.is_chinese else tables[:1]
    return []


def _is_listed(line: Line, table: Item, others: list[Item]) -> bool:
    """ "All countries and their capitals", "the makers and models"."""
    link = line.previous(table)
    if link and link.has("and", "list mark") and (first := line.previous(link)) and first.field:
        return first in others or (first.kind == "table" and line.previous(first) is None)
    link = line.next(table)
    following = line.next(link) if link and link.has("and", "list mark") else None
    is_owner = any(other.place < table.place and other.field for other in others)
    return following is not None and not is_owner and (following in others or following.kind == "table")


def _asked_columns(line: Line, clauses: Clauses, columns: list[Item], measures: list[Item]) -> list[Item]:
    """A column that is not asked for is probably a condition that was not understood."""
    tested = {condition.field for condition in clauses.conditions} - set(clauses.side_by_side)
    subject = clauses.ranking.subject if clauses.ranking else None
    # What stands before the first table or condition is asked for.
    first = next((item.place for item in line.items if item.kind in ("table", "value") or item.token.quantity), 0)
    asked = []
    for noun in columns:
        is_joined = any(other and other.has(*CONNECTORS) for other in (line.next(noun), line.previous(noun)))
        if is_joined or line.is_asked_for(noun) or noun.field in (subject, *clauses.groups):
            asked.append(noun)
        elif noun.field in tested and (measures or (noun.place > first and (columns[1:] or clauses.named))):
            continue
        elif _is_stray(line, noun, measures):
            raise Unplannable(f"what {noun.token.text} is for")
        else:
            asked.append(noun)
    for one, other in pairwise(asked if not line.is_chinese else ()):
        is_apart = line.between(one, other) & {*CONNECTORS, "comma", "apart", "which"}
        if (
            not is_apart
            and subject not in (one.field, other.field)
            and one.field != other.field
            and not line.schema.identifies(other.noun)
        ):
            raise Unplannable(f"how {other.token.text} relates to {one.token.text}")
    return asked


def _is_stray(line: Line, noun: Item, measures: list[Item]) -> bool:
    has_figure = measures or line.classes & {"share", "rise", "fall", "change"}
    is_vague = noun.is_loosely_named or bool(noun.noun.grain) or (line.is_chinese and len(noun.token.text) == 1)
    if is_vague and has_figure and "apart" not in line.classes:
        return True
    follows_count = any(item.place < noun.place and item.has("how many") for item in measures)
    return noun.is_only_a_verb or (follows_count and not line.is_chinese and "apart" not in line.classes)
