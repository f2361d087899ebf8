"""Holds each condition of a query against the values, numbers and periods of its question."""

import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation

from sqlglot import exp

from qwen_assistant.sql.generation.written_dates import bounds_of
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.reading import Token
from qwen_assistant.sql.small_model.clauses import (
    conditions_of,
    equal_to,
    places_in,
    set_conditions,
)
from qwen_assistant.sql.small_model.demands import Demands, Number, places_of

ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE)
_PATTERNS = {"starts with": "{}%", "ends with": "%{}"}


def mend_conditions(select: exp.Select, demands: Demands) -> Iterator[str]:
    for clause in ("where", "having"):
        kept = []
        for test in conditions_of(select, clause):
            literals = [] if test.find(exp.Select) else list(test.find_all(exp.Literal))
            if literals and not any(_is_in_question(literal, demands) for literal in literals):
                yield f"{test.sql()} dropped: the question does not ask for it"
            else:
                kept.append(test)
        set_conditions(select, kept, clause)
    for test in [test for test in select.find_all(exp.EQ, exp.Like, *ORDERINGS) if test.parent_select is select]:
        if (mended := _as_asked(test, demands)) and mended != test:
            yield f"{test.sql()} read as {mended.sql()}"
            test.replace(mended)


def _as_asked(test: exp.Expr, demands: Demands) -> exp.Expr | None:
    literal, subject = test.expression, test.this.copy()
    if not isinstance(literal, exp.Literal):
        return None
    if pattern := _pattern_of(literal, demands):
        shape = next((shape for word, shape in _PATTERNS.items() if word in demands.words), "%{}%")
        return exp.ILike(this=subject, expression=exp.Literal.string(shape.format(pattern)))
    numbers = _numbers_of(literal, demands)
    if len(numbers) == 1 and "between" not in demands.words:
        return (numbers[0].comparison or exp.EQ)(this=subject, expression=exp.Literal.number(numbers[0].value))
    if (value := _value_of(literal, demands)) and isinstance(test, exp.EQ | exp.Like):
        meanings = [m for m in value.meanings if (m.table, m.column) in places_in(subject)] or list(value.meanings)
        if len(meanings) == 1:
            return equal_to(meanings[0], demands.links)
    return None


def _is_in_question(literal: exp.Literal, demands: Demands) -> bool:
    found = _pattern_of(literal, demands) or _numbers_of(literal, demands) or _value_of(literal, demands)
    is_written = literal.name.strip("%").lower() in re.findall(r"\w+", demands.links.reading.question.lower())
    return bool(found) or is_written or _is_a_bound(literal, demands)


def _is_a_bound(literal: exp.Literal, demands: Demands) -> bool:
    return any(literal.name in bounds_of(period) for period in demands.periods)


def _pattern_of(literal: exp.Literal, demands: Demands) -> str | None:
    return next((text for text in demands.patterns if text.lower() == literal.name.strip("%").lower()), None)


def _numbers_of(literal: exp.Literal, demands: Demands) -> list[Number]:
    try:
        written = Decimal(literal.name)
    except InvalidOperation:
        return []
    return [number for number in demands.numbers if written.is_finite() and number.value == written]


def _value_of(literal: exp.Literal, demands: Demands) -> Token | None:
    written, values = literal.name.strip("% ").lower(), demands.links.reading.of_kind("value")
    return next((t for t in values if written in (name.strip().lower() for name in (t.text, *t.names))), None)


def condition_faults(query: exp.Query, demands: Demands) -> Iterator[str]:
    """The query filters on all that the question gives, and on nothing else."""
    met: list[object] = []
    for literal in query.find_all(exp.Literal):
        holder = literal.find_ancestor(exp.Predicate, exp.Limit, exp.Select)
        if isinstance(holder, exp.Limit):
            met += [number for number in _numbers_of(literal, demands) if not number.comparison][:1]
        elif isinstance(holder, exp.Predicate) and (given := _given_for(holder, literal, demands)):
            met += given
        else:
            yield f"Do not use {literal.sql()} like that."
    for value in demands.links.reading.of_kind("value"):
        if value not in met and value.text not in met:
            yield f"Filter on {value.meanings[0].column} = '{value.names[0]}'."
    yield from (f"Use LIKE for '{text}'." for text in demands.patterns if text not in met)
    yield from (f"Use the number {number.value:f}." for number in demands.numbers if number not in met)


def _given_for(test: exp.Expr, literal: exp.Literal, demands: Demands) -> list[object]:
    """What in the question a condition stands for."""
    places = places_in(test.this)
    if isinstance(test, exp.ILike):
        return [pattern] if (pattern := _pattern_of(literal, demands)) and places <= demands.links.places else []
    if (value := _value_of(literal, demands)) and isinstance(test, exp.EQ | exp.NEQ | exp.In):
        is_stored = any((m.table, m.column) in places and m.name == literal.name for m in value.meanings)
        if is_stored and len({m.name.lower() for m in value.meanings}) == 1:
            return [value]
    if _is_a_bound(literal, demands):
        return [literal] if {column for _, column in places} == {demands.date_column} else []
    return [number for number in _numbers_of(literal, demands) if _is_about(test, number, demands)]


def _is_about(test: exp.Expr, number: Number, demands: Demands) -> bool:
    schema, places = demands.links.schema, places_in(test.this)
    expected = (exp.Between, exp.GTE, exp.LTE) if "between" in demands.words else (exp.EQ, exp.In, exp.NEQ)
    if not isinstance(test, number.comparison or expected):
        return False
    beside = {place for token in number.neighbours for place in places_of(token)}
    figures = {place for place in beside if schema.is_numeric(Field(*place))}
    if test.this.find(exp.Count):
        return not figures and bool(number.neighbours) and (number.is_count or not number.value)
    of_groups = [*demands.totalled, *map(demands.subject_of, demands.said(["average"]))]
    is_on_a_group = any(token is other for token in number.neighbours for other in of_groups)
    if is_on_a_group != bool(test.this.find(exp.Avg, exp.Sum)):
        return False
    if number.is_year:
        years = {(t, c) for t in demands.links.tables for c in schema.tables[t].columns if schema.is_year(Field(t, c))}
        return bool(places & (figures & years or years & demands.links.places)) or places == years
    if figures or places & beside:
        return bool(places & (figures or beside))
    # "Above 40 or below 30": the column is named once.
    is_a_count = any(token.kind == "table" for token in number.neighbours) and len(demands.numbers) == 1
    return bool(places) and places <= demands.links.places and not is_a_count
