"""Whether a query uses the tables and columns that the question names, and no others."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.reading import Meaning
from qwen_assistant.sql.references import target_of
from qwen_assistant.sql.small_model.clauses import own, place_in, places_in, tables_of
from qwen_assistant.sql.small_model.joins import are_joinable
from qwen_assistant.sql.small_model.vetting.draft import Draft


def unused(draft: Draft) -> Iterator[str]:
    tables = {table for select in draft.selects for table in tables_of(select)}
    tables |= {target_of(draft.schema.entry(Field(*place)), draft.schema.catalog)[0] for place in draft.used}

    def is_used(meaning: Meaning) -> bool:
        if not meaning.column:
            return meaning.table in tables
        place = (meaning.table, meaning.column)
        return draft.outer.is_star or any(are_joinable(place, used, draft.links) for used in draft.used)

    for token in draft.links.reading.terms:
        is_counted_as_rows = token in draft.demands.counted and token.kind == "column" and draft.outer.args.get("group")
        if token.kind == "metric":
            formula = draft.schema.formula_of(token.names[0]).sql()
            if formula.lower() not in draft.query.sql().replace(f"{token.meanings[0].table}.", "").lower():
                yield f"Use {formula}."
        elif not is_counted_as_rows and not any(map(is_used, token.meanings)):
            yield f"Use {token.names[0]}."


def unasked(draft: Draft) -> Iterator[str]:
    """Keys, and the name of a table that the question names, may be used unasked."""
    links, named = draft.links, draft.demands.named_places
    keys = links.join_keys | {(key.table, key.column) for table in links.tables for key in draft.schema.key(table)}
    listed = {place for p in draft.outer.selects if not isinstance(p, exp.Count) for place in places_in(p)}
    yield from (f"Do not select {column}." for _, column in sorted(listed - named))
    for select in draft.selects:
        for column in own(select, exp.Column):
            test = column.find_ancestor(exp.Predicate, exp.Select)
            is_a_condition = isinstance(test, exp.Predicate) and test.find(exp.Literal) and not test.find(exp.Select)
            if place_in(column) not in named | keys and not is_a_condition:
                yield f"Do not use {column.name}."
        if not set(tables_of(select)) <= set(links.tables):
            yield "Use fewer tables."
    if draft.outer.is_star and ("details" not in draft.words or len(tables_of(draft.outer)) > 1):
        yield "Name the columns."
