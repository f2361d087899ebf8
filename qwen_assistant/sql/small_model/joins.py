"""Rebuilds each FROM of a draft from the catalog's references. A weak model picks columns far better than it joins."""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.generation.sources import Place
from qwen_assistant.sql.planner.plan import Unplannable
from qwen_assistant.sql.small_model.clauses import (
    column_at,
    conditions_of,
    own,
    place_in,
    set_conditions,
    tables_of,
)
from qwen_assistant.sql.small_model.linking import Links, joining_steps


def rejoin(select: exp.Select, links: Links, also: list[str]) -> None:
    """Joins the tables of its columns, those of its own that the question names, and `also`. Raises QueryRefused."""
    written = tables_of(select)
    if len(set(written)) < len(written):
        raise QueryRefused("Use each table once.")
    set_conditions(select, [test for test in conditions_of(select) if not _is_a_join(test)])
    used = [column.text("table") for column in own(select, exp.Column)]
    named = [table for table in written if table in links.named_tables]
    tables = list(dict.fromkeys([*used, *named, *also])) or written[:1]
    if not tables or not set(tables) <= set(links.schema.tables):
        raise QueryRefused("Use only the tables given.")
    try:
        steps = joining_steps(tables, links.schema, links.tables)
    except Unplannable as error:
        raise QueryRefused(f"The tables cannot be joined: {error}.") from None
    select.set("joins", None)
    select.from_(exp.table_(tables[0]), copy=False)
    for step in steps:
        near, far = (column_at((end.table, end.column)) for end in (step.source, step.target))
        select.join(exp.table_(far.table), on=near.eq(far), copy=False)


def _is_a_join(test: exp.Expr) -> bool:
    return isinstance(test, exp.EQ) and bool(place_in(test.this) and place_in(test.expression))


def finest_table(select: exp.Select, links: Links) -> str | None:
    """The table that has one row for each row of the joins."""
    tables = tables_of(select)
    return next((a for a in tables if all(a == b or links.schema.determines(a, b) for b in tables)), None)


def are_joinable(first: Place, second: Place, links: Links) -> bool:
    """Whether both columns hold values of the same key."""
    keys = {links.schema.tables[table].columns[name].references or f"{table}.{name}" for table, name in (first, second)}
    return len(keys) == 1
