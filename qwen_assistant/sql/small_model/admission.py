"""Which questions a weak model may be asked: those for which the vetting would notice a wrong query."""

from collections.abc import Iterator
from itertools import pairwise

from qwen_assistant.language.words import has_han
from qwen_assistant.sql.generation.case import Case
from qwen_assistant.sql.planner.plan import Field, Unplannable
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.references import target_of
from qwen_assistant.sql.small_model.demands import (
    COMPARISONS,
    HIGH,
    LOW,
    NEGATIONS,
    SORTS,
    Demands,
    is_an_article,
    places_of,
)
from qwen_assistant.sql.small_model.dictionary_links import GUESSED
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
    for doubt in (*_unvetted(demands), *_misread(demands)):
        raise Unplannable(doubt)
    return demands


def _unvetted(demands: Demands) -> Iterator[str]:
    links = demands.links
    yield from (f"no check covers {t.text}" for t in links.reading.of_kind("word") if not t.classes & _VETTED_WORDS)
    if len(demands.periods) > (1 if demands.date_column else 0):
        yield "no check covers its periods"
    for table, column in sorted(links.places):
        if target_of(links.schema.entry(Field(table, column)), links.schema.catalog)[0] == table:
            yield f"{column} joins {table} to itself"
    if "only" in links.reading.classes and any(map(is_an_article, links.reading.tokens)):
        yield "no check covers only one"
    if "distinct" in demands.words and demands.words & (HIGH | LOW):
        yield "an extreme of different things may be one, or one for each"


def _misread(demands: Demands) -> Iterator[str]:
    """Signs that a word was linked to something that it does not mean."""
    links = demands.links
    for denied in map(demands.denied_by, demands.said(NEGATIONS)):
        if denied is None or not (denied.kind == "table" or links.reading.of_kind("value")):
            yield "nothing in the catalog is what it denies"
    for word, noun in pairwise(links.reading.all_tokens):
        if word.text.lower().startswith(("哪", "which")) and links.is_amount(noun):
            yield f"{noun.text} is asked for as a thing, and is only known as an amount"
    for noun in demands.counted:
        if any(links.schema.entry(Field(*place)).is_date for place in places_of(noun)):
            yield f"{noun.text} is counted, and is only known as a date"
    for term in links.reading.terms:
        if len(term.text) == 1 and term.meanings[0].cost >= GUESSED and has_han(term.names[0]):
            yield f"{term.text} is only one character of {term.names[0]}"
