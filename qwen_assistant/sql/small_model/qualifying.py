"""Brings a draft into the one form that mending and vetting know: no aliases, and each column under its table."""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.generation.name_mending import squeezed
from qwen_assistant.sql.generation.sources import conjuncts, sources_of, visible_from
from qwen_assistant.sql.small_model.clauses import (
    column_at,
    conditions_of,
    set_conditions,
)
from qwen_assistant.sql.small_model.linking import Links


def unwrapped(query: exp.Query) -> exp.Query:
    """The query inside `SELECT ... FROM (query)`. Whatever the outer one added, the vetting will miss."""
    source = query.args.get("from_")
    is_wrapper = source and isinstance(source.this, exp.Subquery) and not query.args.get("joins")
    return unwrapped(source.this.unnest().copy()) if source and is_wrapper else query


def qualify(query: exp.Query, links: Links) -> None:
    """Names each table as stored and each column by its table, with no aliases. Raises QueryRefused."""
    database = links.schema.database
    selects = list(query.find_all(exp.Select))
    if query.find(exp.CTE) or any(not isinstance(s.node, exp.Table) for q in selects for s in sources_of(q, database)):
        raise QueryRefused("Select straight from the tables.")
    for select in selects:
        _expand_aliases(select)
        _drop_join_conditions(select)
    columns = [column for column in query.find_all(exp.Column) if not column.is_star]
    for column, meant in [(column, _meant_by(column, links)) for column in columns]:
        column.replace(meant or exp.Placeholder())
    for select in reversed(selects):
        _drop_invented(select)
    for call in list(query.find_all(exp.Lower, exp.Upper, exp.Cast)):
        call.replace(call.this)
    for star in [column for column in query.find_all(exp.Column) if column.is_star]:
        star.replace(exp.Star())
    for table in list(query.find_all(exp.Table)):
        table.replace(exp.table_(next(iter(database.tables_in(table)), table.name)))


def _drop_join_conditions(select: exp.Select) -> None:
    """Those that hold a value are filters, and move to WHERE."""
    for join in select.args.get("joins") or []:
        filters = [test for test in conjuncts(join.args.get("on")) if test.find(exp.Literal)]
        set_conditions(select, [*conditions_of(select), *filters])
        join.set("on", None)
        join.set("using", None)


def _expand_aliases(select: exp.Select) -> None:
    named = {projection.alias.lower(): projection.this for projection in select.selects if projection.alias}
    select.set("expressions", [projection.unalias() for projection in select.selects])
    for clause in filter(None, map(select.args.get, ("group", "having", "order"))):
        for column in list(clause.find_all(exp.Column)):
            if not column.table and column.name.lower() in named and not column.find_ancestor(exp.AggFunc):
                column.replace(named[column.name.lower()].copy())


def _meant_by(column: exp.Column, links: Links) -> exp.Expr | None:
    levels = visible_from(column, links.schema.database)
    aliased = [s.table for level in levels for s in level if s.table and s.alias.lower() == column.table.lower()]
    nearest = [source.table for level in levels[:1] for source in level if source.table]
    written = squeezed(column.name)
    for is_fit in (written.__eq__, lambda name: name.endswith(written) or written.endswith(name)):
        for tables in (aliased[:1], nearest, links.tables):
            fitting = [(t, name) for t in tables for name in links.schema.tables[t].columns if is_fit(squeezed(name))]
            named = [place for place in fitting if place in links.places]
            # A name that the question uses goes before another table's column of the same name.
            elsewhere = [place for place in sorted(links.places) if fitting and place[1] == fitting[0][1]]
            if named or len(fitting) == 1 or len({name for _, name in fitting}) == 1:
                return column_at((named or (fitting if fitting[0] in links.join_keys else elsewhere) or fitting)[0])
    if column.this.args.get("quoted") and isinstance(column.parent, exp.Predicate) and column.arg_key != "this":
        return exp.Literal.string(column.name)
    return exp.Star() if isinstance(column.parent, exp.Count) else None


def _drop_invented(select: exp.Select) -> None:
    """What uses a column that no table has. If the question needs it, the vetting will say so."""
    for clause in ("where", "having"):
        set_conditions(select, [c for c in conditions_of(select, clause) if not c.find(exp.Placeholder)], clause)
    for clause in ("group", "order"):
        if (node := select.args.get(clause)) and node.find(exp.Placeholder):
            select.set(clause, None)
    select.set("expressions", [p for p in select.selects if not p.find(exp.Placeholder)] or select.selects)
