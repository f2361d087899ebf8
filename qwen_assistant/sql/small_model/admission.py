"""Which questions a weak model may be asked: those for which the vetting would notice a wrong query."""

from collections.abc import Iterator
from itertools import pairwise

from qwen_assistant.sql.generation.case import Case
from qwen_assistant.sql.planner.plan import Field, Unplannable
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.small_model.demands import COMPARISONS, HIGH, LOW, NEGATIONS, SORTS, Demands
from qwen_assistant.sql.small_model.linking import link
from qwen_assistant.sql.small_model.unknown_words import PATTERN, PATTERN_WORDS

# Shares, changes and time grains are not among them.
_VETTED_WORDS = frozenset(
    [
        *(*HIGH, *LOW, *NEGATIONS, *SORTS, *COMPARISONS, *PATTERN_WORDS, PATTERN),
        *("how many", "average", "for each", "by", "and", "or", "both", "distinct", "details", "rows"),
    ]
)


def demands_of(case: Case, schema: Schema) -> Demands:
    """Raises Unplannable with the reason to pass the question on."""
    if case.request.knowledge or case.dialect != case.database.dialect:
        raise Unplannable("notes and other dialects need a capable model")
    if unread := [*case.unread_dates, *case.reading.unknown_words]:
        raise Unplannable(f"{unread[0]} could not be read")
    demands = Demands(link(case.reading, schema))
    for doubt in _doubts(demands):
        raise Unplannable(doubt)
    return demands


def _doubts(demands: Demands) -> Iterator[str]:
    links = demands.links
    yield from (f"no check covers {t.text}" for t in links.reading.of_kind("word") if not t.classes & _VETTED_WORDS)
    if len(demands.periods) > (1 if demands.date_column else 0):
        yield "no check covers its periods"
    for table, column in sorted(links.places):
        if (links.schema.entry(Field(table, column)).references or "").partition(".")[0] == table:
            yield f"{column} joins {table} to itself"
    for denied in map(demands.denied_by, demands.said(NEGATIONS)):
        if denied is None or not (denied.kind in ("table", "value") or links.reading.of_kind("value")):
            yield "nothing in the catalog is what it denies"
    for word, noun in pairwise(links.reading.all_tokens):
        if word.text.lower().startswith(("哪", "which")) and links.is_amount(noun):
            yield f"{noun.text} is asked for as a thing, and is only known as an amount"
    for noun in demands.counted:
        if any(links.schema.entry(Field(m.table, m.column)).is_date for m in noun.meanings if m.column):
            yield f"{noun.text} is counted, and is only known as a date"
