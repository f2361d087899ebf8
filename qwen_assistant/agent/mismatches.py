"""Finds where a small model's query disagrees with the question's words. A mismatch only holds its figure back."""

from collections.abc import Iterator
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.answer import TableEvidence
from qwen_assistant.language.words import fold, stem
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion
from qwen_assistant.sql.review.periods import date_filters
from qwen_assistant.sql.review.sources import place_of
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.tools.context import QuestionContext

_GROUPS = frozenset(["for each", "apart", "trend"])
_EXTREMES = (
    (exp.Min, exp.Max, {"lowest", "earliest", "first time"}),
    (exp.Max, exp.Min, {"highest", "latest", "last time"}),
)


def mismatches(
    table: TableEvidence, query: exp.Query, tables: DatabaseWithVocabulary, context: QuestionContext, is_a_retry: bool
) -> list[str]:
    reading = tables.read(context.question)
    date_tests = (test for found in date_filters(query, tables.database) for test in found.tests)
    # By identity: the same column or value may also stand elsewhere.
    dated = {id(node) for test in date_tests for node in test.walk()}
    guessed = guessed_words(query, reading)
    # Where the tables lack a thing, its first try mostly makes up a column for it.
    is_suspect = is_a_retry or reading.unread_dates or _is_a_bare_total(query, dated, tables)
    may_guess = len(guessed) == 1 and not is_suspect and _amounts_are_named(query, reading, context)
    found = (
        *_left_out(query, reading, tables, context),
        *(f"unknown {word}" for word in guessed if not may_guess),
        *(f"leaves out {word}" for word in guessed if _is_a_name_left_out(word, query, tables)),
        *_added(query, dated, tables, context),
        *_shape(table, query, reading),
        *_wrong_subject(query, reading, tables, context),
    )
    return list(dict.fromkeys(found))


def _left_out(
    query: exp.Query, reading: TokenizedQuestion, tables: DatabaseWithVocabulary, context: QuestionContext
) -> Iterator[str]:
    literals = {literal.name for literal in query.find_all(exp.Literal)}
    used = {name.written for name in context.hints.names if name.value in literals}
    yield from (
        f"leaves out {name.written}" for name in context.hints.names if name.written not in used and name.is_sure
    )
    columns, read = {column.name for column in query.find_all(exp.Column)}, tables.database.tables_in(query)
    for term in reading.terms:
        near = [m for m in term.meanings if m.table and m.cost < 1]
        if near and not any(m.column in columns if m.column else m.table in read for m in term.meanings):
            yield f"leaves out {term.text}"
    numbers = {Decimal(literal.name) for literal in query.find_all(exp.Literal) if literal.is_number}
    yield from (f"leaves out {t.text}" for t in reading.of_kind("number") if t.number not in {1, *numbers})


def guessed_words(query: exp.Query, reading: TokenizedQuestion) -> list[str]:
    """The question's words that the catalog lacks, and that are no part of a name or a value in the query."""
    used = [fold(node.name) for node in query.find_all(exp.Column, exp.Literal)]
    words = {word: stem(fold(word)) for word in reading.unknown_words}
    return [word for word, own in words.items() if len(own) < 2 or not any(own in name for name in used)]


def _amounts_are_named(query: exp.Query, reading: TokenizedQuestion, context: QuestionContext) -> bool:
    """If not, the unknown word is the amount asked for, and the tables may lack it: wages, answered with fuel costs."""
    named = {meaning.column for term in reading.terms for meaning in term.meanings}
    earlier = _last_sql(context)
    columns = (column for call in query.find_all(exp.Sum, exp.Avg) for column in call.find_all(exp.Column))
    return bool(reading.of_kind("metric")) or all(own.name in named or own.name in earlier for own in columns)


def _last_sql(context: QuestionContext) -> str:
    return " ".join(entry["sql"] for entry in context.last.queries) if context.last else ""


def _is_a_name_left_out(word: str, query: exp.Query, tables: DatabaseWithVocabulary) -> bool:
    near = {hit.value for hit in tables.database.values.near(word)} if len(word) > 1 else set()
    return bool(near) and near.isdisjoint(literal.name for literal in query.find_all(exp.Literal))


def _is_a_bare_total(query: exp.Query, dated: set[int], tables: DatabaseWithVocabulary) -> bool:
    """Whether it is a total filtered only by date: what a small model writes when the tables lack the subject."""
    tested = (column for where in query.find_all(exp.Where) for column in where.find_all(exp.Column))
    is_a_total = query.find(exp.Sum, exp.Count) and not query.find(exp.Group, exp.Distinct)
    return bool(is_a_total) and all(id(column) in dated or _is_standing(column, tables) for column in tested)


def _is_standing(node: exp.Expr | None, tables: DatabaseWithVocabulary) -> bool:
    """A column that its table's standing filter tests, which the guard has written into the query."""
    place = node and place_of(node, tables.database)
    return bool(place and place[1] in tables.database.filtered_columns(place[0]))


def _added(
    query: exp.Query, dated: set[int], tables: DatabaseWithVocabulary, context: QuestionContext
) -> Iterator[str]:
    """A condition's value that comes neither from the question nor from an earlier query."""
    hints = context.hints
    known = [entry["sql"] for turn in context.earlier for entry in turn.queries]
    known += [context.question, *(name.value for name in hints.names)]
    for literal in query.find_all(exp.Literal):
        is_asked = bool(hints.periods) and id(literal) in dated
        is_asked |= literal.is_number and Decimal(literal.name) in hints.numbers
        is_asked |= any(literal.name.strip("%").lower() in text.lower() for text in known)
        is_asked |= _is_standing(literal.parent and literal.parent.this, tables)
        if literal.find_ancestor(exp.Where, exp.Having) and not is_asked:
            yield f"adds {literal.name}"


def _shape(table: TableEvidence, query: exp.Query, reading: TokenizedQuestion) -> Iterator[str]:
    has_a_label = not all(field.is_measure for field in table.fields)
    has_a_figure = any(field.is_measure for field in table.fields)
    is_ranked = bool(reading.words & {"highest", "lowest"})
    is_grouped = reading.classes & _GROUPS and "average" not in reading.words
    wants_a_name = is_grouped or (is_ranked and reading.classes & {"which", "who"})
    if not has_a_label and (wants_a_name or table.total_rows > 1):
        yield "names no row"
    for own, other, words in _EXTREMES:
        if query.find(own) and not query.find(other) and not reading.classes & words:
            yield f"adds {own.key}"
    if "how many" in reading.words and not (has_a_figure and (has_a_label or table.total_rows == 1)):
        yield "gives no one figure"
    if query.args.get("limit") and not (is_ranked or reading.of_kind("number") or "latest" in reading.words):
        yield "cuts the rows"


def _wrong_subject(
    query: exp.Query, reading: TokenizedQuestion, tables: DatabaseWithVocabulary, context: QuestionContext
) -> Iterator[str]:
    # "And a year earlier?" names no subject, so it must keep that of the query before it.
    if context.last and not reading.terms:
        earlier = _last_sql(context)
        figures = (next(call.find_all(exp.Column), None) for call in query.find_all(exp.AggFunc))
        if not earlier or any((own.name if own else "COUNT(") not in earlier for own in figures):
            yield "changes the subject"
    for count in query.find_all(exp.Count):
        place = place_of(count.this, tables.database)
        if place and tables.database.catalog.tables[place[0]].columns[place[1]].measure == "sum":
            yield f"counts {place[1]}, which adds up"
