"""What the names in a query refer to, SELECT by SELECT."""

from dataclasses import dataclass

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column, ColumnRef
from qwen_assistant.sql.database import Database


@dataclass(frozen=True)
class FromClauseSource:
    """A table, a sub-query or a WITH query in a FROM or JOIN."""

    node: exp.Expr
    # The catalog's table, unless it is a sub-query or a WITH query.
    table: str | None
    # By lower-case name. None where they cannot be told.
    columns: dict[str, str] | None
    # What gives its rows: the node, or the WITH query that it names.
    body: exp.Expr
    # The column names that its alias lists.
    renamed: tuple[str, ...] = ()

    @property
    def alias(self) -> str:
        return self.node.alias_or_name


def sources_of(select: exp.Select, database: Database) -> list[FromClauseSource]:
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    nodes = [*(clause.this for clause in clauses if clause), *(select.args.get("laterals") or [])]
    return [_source(node, database) for node in nodes]


def _source(node: exp.Expr, database: Database) -> FromClauseSource:
    inner, alias = node.this, node.args.get("alias")
    if isinstance(node, exp.Table):
        # The guard lets no WITH query be named like a table.
        if table := database.table_named(node.name):
            return FromClauseSource(node, table, database.columns_by_lower_name(table), node)
        if cte := next((cte for cte in node.root().find_all(exp.CTE) if cte.alias.lower() == node.name.lower()), None):
            inner, alias = cte.this, cte.args["alias"]
    renamed = tuple(column.name for column in alias.columns) if alias else ()
    if not isinstance(inner, exp.Query) or inner.is_star or renamed:
        return FromClauseSource(node, None, None, inner if isinstance(inner, exp.Query) else node, renamed)
    return FromClauseSource(node, None, {name.lower(): name for name in inner.named_selects}, inner)


def visible_from(node: exp.Expr, database: Database) -> list[list[FromClauseSource]]:
    """The sources of each SELECT around `node`, innermost first."""
    levels = []
    while isinstance(select := node.find_ancestor(exp.Select, exp.CTE), exp.Select):
        levels.append(sources_of(select, database))
        node = select
    return levels


def source_of(column: exp.Column, database: Database) -> FromClauseSource | None:
    """The one source that surely holds a column."""
    name, alias = column.name.lower(), column.table.lower()
    for sources in visible_from(column, database):
        fitting = [s for s in sources if alias in ("", s.alias.lower()) and (s.columns is None or name in s.columns)]
        # Were the name in two sources, the engine would refuse it as ambiguous.
        known = [source for source in fitting if source.columns]
        if fitting:
            return (known or fitting)[0] if len(known or fitting) == 1 else None
    return None


def place_of(node: exp.Expr | None, database: Database) -> ColumnRef | None:
    """The stored column that `node` is, if it is one."""
    if not isinstance(node, exp.Column):
        return None
    source = source_of(node, database)
    return (source.table, source.columns[node.name.lower()]) if source and source.table and source.columns else None


def entry_of(node: exp.Expr | None, database: Database) -> Column | None:
    place = place_of(node, database)
    return database.catalog.tables[place[0]].columns[place[1]] if place else None


def compared_with(column: exp.Expr) -> list[exp.Expr]:
    """The other sides of the comparison that `column` is a side of."""
    test = column.parent
    if isinstance(test, exp.Between) and test.this is column:
        return [test.args["low"], test.args["high"]]
    if isinstance(test, exp.In) and test.this is column:
        return list(test.expressions)
    if isinstance(test, exp.EQ | exp.NEQ | exp.GT | exp.GTE | exp.LT | exp.LTE):
        return [test.expression if test.this is column else test.this]
    return []


def conjuncts(condition: exp.Expr | None) -> list[exp.Expr]:
    """The tests that AND joins."""
    return [] if condition is None else list(condition.flatten()) if isinstance(condition, exp.And) else [condition]
