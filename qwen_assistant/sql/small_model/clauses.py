"""Reads and edits the parts of a SELECT whose columns each say their table."""

from sqlglot import exp

from qwen_assistant.sql.generation.sources import Place, conjuncts
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.reading import Meaning
from qwen_assistant.sql.small_model.linking import Links


def column_at(place: Place) -> exp.Column:
    return exp.column(place[1], table=place[0])


def equal_to(value: Meaning, links: Links) -> exp.Expr:
    """The test that a stored value's column holds it."""
    is_text = links.schema.entry(Field(value.table, value.column)).is_text or not value.name.isdecimal()
    return column_at((value.table, value.column)).eq(exp.Literal(this=value.name, is_string=is_text))


def place_in(node: exp.Expr | None) -> Place | None:
    """Once `qualify` has run, a column says its own table."""
    return (node.table, node.name) if isinstance(node, exp.Column) and node.table else None


def places_in(node: exp.Expr) -> set[Place]:
    return set(filter(None, map(place_in, node.find_all(exp.Column))))


def own(select: exp.Select, *kinds: type[exp.Expr]) -> list[exp.Expr]:
    """The nodes of these kinds outside its sub-queries and its joins."""
    nodes = (node for node in select.find_all(*kinds) if node.parent_select is select)
    return [node for node in nodes if not isinstance(node.find_ancestor(exp.Join, exp.Select), exp.Join)]


def tables_of(select: exp.Select) -> list[str]:
    return [table.name for table in select.find_all(exp.Table) if table.parent_select is select]


def conditions_of(select: exp.Select, clause: str = "where") -> list[exp.Expr]:
    holder = select.args.get(clause)
    return conjuncts(holder.this if holder else None)


def set_conditions(select: exp.Select, conditions: list[exp.Expr], clause: str = "where") -> None:
    kind = exp.Where if clause == "where" else exp.Having
    select.set(clause, kind(this=exp.and_(*conditions)) if conditions else None)


def keep_first(select: exp.Select, key: exp.Expr, is_highest: bool) -> None:
    select.set("order", exp.Order(expressions=[exp.Ordered(this=key.copy(), desc=is_highest, nulls_first=False)]))
    select.limit(1, copy=False)
