"""Rebuilds each FROM of a draft from the catalog's references. A weak model picks columns far better than it joins."""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.generation.name_mending import squeezed
from qwen_assistant.sql.generation.sources import sources_of, visible_from
from qwen_assistant.sql.planner.plan import Unplannable
from qwen_assistant.sql.small_model.linking import Links, Place, joining_steps


def column_at(place: Place) -> exp.Column:
    return exp.column(place[1], table=place[0])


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
    return [] if not holder else list(holder.this.flatten()) if isinstance(holder.this, exp.And) else [holder.this]


def set_conditions(select: exp.Select, conditions: list[exp.Expr], clause: str = "where") -> None:
    kind = exp.Where if clause == "where" else exp.Having
    select.set(clause, kind(this=exp.and_(*conditions)) if conditions else None)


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
        for join in select.args.get("joins") or []:
            on = join.args.get("on")
            tests = [] if on is None else list(on.flatten()) if isinstance(on, exp.And) else [on]
            set_conditions(select, [*conditions_of(select), *(test for test in tests if test.find(exp.Literal))])
            join.set("on", None)
            join.set("using", None)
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
                is_a_key = any(
                    (end.table, end.column) == fitting[0] for s in links.steps for end in (s.source, s.target)
                )
                return column_at((named or (fitting if is_a_key else elsewhere) or fitting)[0])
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
