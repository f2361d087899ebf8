"""Keeps the rows whose key or label is empty, or matches nothing, in groups, exclusions and a share's total."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.language.messages import say
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.review.sources import conjuncts
from qwen_assistant.sql.review.totals.joins import Link, is_a_key, links_of, reached_once
from qwen_assistant.sql.review.totals.lineage import ADDING, Origin, inner_select, is_grouped, own_nodes, position_of
from qwen_assistant.sql.review.totals.scope import Scope, column_of


def keep_unmatched_rows(scope: Scope) -> None:
    """Makes LEFT joins of the inner ones that only look a label up."""
    select = scope.select
    joins = select.args.get("joins") or []
    is_plain = all(j.side in ("", "LEFT") and j.kind in ("", "INNER", "OUTER", "CROSS") and not j.method for j in joins)
    if not (joins and is_plain and _is_for_a_total(scope)) or (root := _root(scope)) is None:
        return
    tree = _tree(scope, root)
    losing = [link for link in tree.values() if _loses_rows(scope, link, tree)]
    optional: set[int] = set()
    for link in losing:
        beyond = {position for position in tree if link.far in _way_to(position, tree)}
        names = {"table": scope.name_of(_origin(scope, root)), "other": scope.name_of(_origin(scope, link.far))}
        used = [c for c in _columns_outside_joins(scope) if position_of(c, select, scope.database) in beyond]
        far = scope.sources[link.far]
        is_a_sum = any(total.kind == "sum" for total in scope.totals)
        if not used and is_a_sum and not scope.database.hides_deleted_rows(far.table or ""):
            advice = (
                f"The join drops the rows that match no row of {far.table}. Use a LEFT JOIN; "
                f"or, if only those that match are meant, add {far.alias}.{link.far_column} IS NOT NULL."
            )
            scope.findings += scope.if_shown(partial(_is_lost, scope, link), "rows_lost", True, advice, **names)
        elif used and not _picks_groups(select, used) and _lists_every_label(scope, root):
            joins[0].set("side", "FULL")
            scope.mends.append("rows that match nothing kept")
        elif used and (_picks_groups(select, used) or not _can_be_reordered(scope, root, tree)):
            # The unknown is no city, and cannot be the best one.
            if not scope.database.engine.is_live:
                scope.notes.append(say("unmatched_not_included", scope.language, **names))
        elif used:
            optional |= beyond
    if optional:
        sources, links = scope.sources, [tree[position] for position in sorted(optional)]
        undeleted = [
            column_of(sources[link.far].alias, link.far_column)
            .is_(exp.null())
            .not_()
            .or_(column_of(sources[link.near].alias, link.near_column).is_(exp.null()))
            for link in links
            if scope.database.hides_deleted_rows(sources[link.far].table or "")
        ]
        _join_optionally(scope, root, tree, optional)
        select.where(*undeleted, copy=False)
        scope.mends.append("rows that match nothing kept")


def keep_empty_values(scope: Scope) -> None:
    """What is not known to be York is part of "all but York"."""
    for test in scope.tests if _is_for_a_total(scope) else ():
        if (column := excluded_by(test)) is None or not (found := scope.traced(column)) or not found[0].entry:
            continue
        own, entry = found[0], found[0].entry
        is_outer = any(
            isinstance(source.node.parent, exp.Join) and source.node.parent.side == "LEFT"
            for _, source in scope.steps_to(own.origin)
        )
        if entry.measure or entry.is_date:
            continue
        if is_outer or scope.database.may_have_nulls(str(own.origin.table), own.column):
            test.replace(exp.paren(exp.or_(test.copy(), column.is_(exp.null()))))
            scope.mends.append(f"rows with no {own.column} kept")


def _is_for_a_total(scope: Scope) -> bool:
    """It adds rows up, shows what a sub-query has added up, or hands its rows to a query that does."""
    select = scope.select
    if any(total.kind in ("sum", "avg", "count", "distinct") for total in scope.totals):
        return True
    is_a_source = isinstance(select.parent, exp.CTE) or (select.parent and isinstance(select.parent.parent, exp.From))
    if is_a_source and not (is_grouped(select) or select.args.get("distinct")):
        return any(call.find_ancestor(exp.Select) is not select for call in select.root().find_all(*ADDING))
    return any((inner := inner_select(source)) and inner.args.get("group") for source in scope.sources)


def excluded_by(test: exp.Expr) -> exp.Column | None:
    """The column of `city <> 'York'`, NOT IN or NOT LIKE."""
    test = test.unnest()
    inner = test.this.unnest() if isinstance(test, exp.Not) else test
    is_negated = isinstance(inner, exp.NEQ) if inner is test and not inner.args.get("negate") else None
    if is_negated is False or not isinstance(inner, exp.NEQ | exp.EQ | exp.In | exp.Like | exp.ILike):
        return None
    values = [side for side in inner.iter_expressions() if side is not inner.this]
    is_of_names = all(
        isinstance(value, exp.Literal) and value.name.strip().lower() not in ("", "null") for value in values
    )
    is_twice_negated = isinstance(inner, exp.NEQ) and inner is not test
    is_plain = isinstance(inner.this, exp.Column) and not is_twice_negated
    return inner.this if is_plain and (is_of_names or _is_a_list_of_names(inner)) else None


def _is_a_list_of_names(test: exp.Expr) -> bool:
    """store_id NOT IN (SELECT id FROM stores WHERE city = 'York')"""
    query = test.args.get("query")
    return query is not None and query.find(exp.Where) is not None and query.find(exp.Literal) is not None


def _origin(scope: Scope, position: int) -> Origin:
    return Origin((position,), scope.sources[position].table)


def _root(scope: Scope) -> int | None:
    """The source whose rows are added up."""
    parts = [total.argument for total in scope.totals] or list(scope.select.selects)
    found = [own for part in parts for own in scope.traced(part, through_sums=False)]
    holders = {own.origin.path[0] for own in found if scope.totals or own.entry is None or own.entry.measure == "sum"}
    for position in sorted(holders) or range(len(scope.sources)):
        if holders <= reached_once(scope.select, position, scope.database) and (
            holders or len(reached_once(scope.select, position, scope.database)) == len(scope.sources)
        ):
            return position
    return None


def _tree(scope: Scope, root: int) -> dict[int, Link]:
    """For each source that a single key looks up, the link that leads to it. Nearer ones come first."""
    links, sources = links_of(scope.select, scope.database), scope.sources
    tree: dict[int, Link] = {}
    for _ in sources:
        for link in (link for link in links if link.near in (root, *tree) and link.far not in (root, *tree)):
            if is_a_key({link.far_column.lower()}, sources[link.far], scope.database):
                tree[link.far] = link
    return tree


def _way_to(position: int, tree: dict[int, Link]) -> list[int]:
    return [position, *_way_to(tree[position].near, tree)] if position in tree else []


def _loses_rows(scope: Scope, link: Link, tree: dict[int, Link]) -> bool:
    database, sources = scope.database, scope.sources
    far, join = sources[link.far], sources[link.far].node.parent
    near = next(iter(scope.traced(column_of(sources[link.near].alias, link.near_column))), None)
    if not (near and near.entry and far.table and far.columns) or (isinstance(join, exp.Join) and join.side):
        return False
    table, key = str(near.origin.table), far.columns.get(link.far_column.lower(), "")
    refers = target_of(near.entry, database.catalog)[0] == far.table
    # A join to a row's manager or to its own refund picks rows, as does one to what is forbidden.
    if not key or table == far.table or database.hides_rows_from_role(far.table):
        return False
    # What belongs to a deleted row goes with it, and cannot be told from what matches none.
    if database.hides_deleted_rows(far.table) and not database.has_nulls(table, near.column):
        return False
    if not refers and (database.engine.is_live or database.is_unique(table, near.column)):
        return False
    beyond = {position for position in tree if link.far in _way_to(position, tree)}
    is_a_step = any(
        own.near in beyond and own.far not in (*beyond, link.near) for own in links_of(scope.select, database)
    )
    return not (is_a_step or _is_filtered(scope, beyond)) and database.may_be_unmatched(
        (table, near.column), (far.table, key)
    )


def _conditions(scope: Scope) -> Iterator[exp.Expr]:
    """Those of WHERE and of the inner joins, less the links."""
    joins = [join for join in scope.select.args["joins"] if not join.side and join.args.get("on")]
    for test in (*scope.tests, *(test for join in joins for test in conjuncts(join.args["on"].unnest()))):
        if not _is_a_link(test):
            yield test


def _is_a_link(test: exp.Expr) -> bool:
    sides = (side.this if isinstance(side, exp.Cast) else side for side in test.iter_expressions())
    return isinstance(test, exp.EQ) and all(isinstance(side, exp.Column) for side in sides)


def _is_filtered(scope: Scope, positions: set[int]) -> bool:
    """Whether a condition asks for something that an unmatched row cannot have."""
    return any(
        position_of(column, scope.select, scope.database) in positions
        for test in _conditions(scope)
        if excluded_by(test) is None and not _allows_null(test)
        for column in test.find_all(exp.Column)
        if column.parent_select is scope.select
    )


def _allows_null(test: exp.Expr) -> bool:
    """As `city <> 'York' OR city IS NULL` and `coalesce(city, '') <> 'York'` do."""
    test = test.unnest()
    if isinstance(test, exp.Or):
        return any(isinstance(part, exp.Is) and not part.args.get("negate") for part in test.flatten())
    return isinstance(test, exp.NullSafeNEQ) or (isinstance(test, exp.NEQ) and isinstance(test.this, exp.Coalesce))


def _columns_outside_joins(scope: Scope) -> list[exp.Column]:
    parts = [*scope.select.selects, *scope.keys, *_conditions(scope), *filter(None, [scope.select.args.get("having")])]
    return [node for part in parts for node in own_nodes(part) if isinstance(node, exp.Column)]


def _picks_groups(select: exp.Select, used: list[exp.Column]) -> bool:
    """Whether it ranks or sifts the groups that those columns name, with no share of their total."""
    is_cut = any(map(select.args.get, ("limit", "having", "qualify")))
    is_a_label = any(not column.find_ancestor(exp.AggFunc, exp.Where, exp.Join) for column in used)
    shares = (window for window in select.find_all(exp.Window) if isinstance(window.this, exp.Sum))
    is_ranked = any(
        isinstance(w.this, exp.Rank | exp.DenseRank | exp.RowNumber) for w in select.root().find_all(exp.Window)
    )
    is_cut |= is_ranked or (select.parent is not None and select.root().args.get("limit") is not None)
    return is_cut and is_a_label and next(shares, None) is None


def _is_lost(scope: Scope, link: Link) -> bool:
    """A server was not asked before."""
    if not scope.database.engine.is_live:
        return True
    sources = scope.sources
    near = scope.traced(column_of(sources[link.near].alias, link.near_column))[0]
    key = exp.column(link.far_column, "theirs", quoted=True).eq(
        exp.column(near.column, str(near.origin.table), quoted=True)
    )
    match = exp.select("1").from_(exp.table_(str(sources[link.far].table), quoted=True, alias="theirs")).where(key)
    return scope.database.has_rows(str(near.origin.table), exp.Exists(this=match).not_())


def _lists_every_label(scope: Scope, root: int) -> bool:
    """As stores LEFT JOIN sales does, on an engine that can keep both sides."""
    (join, *others), database = scope.select.args["joins"], scope.database
    is_bare = bool(join.args.get("using")) or _is_a_link(join.args.get("on") or exp.true())
    is_whole = not database.hides_deleted_rows(scope.sources[0].table or "")
    return root == 1 and join.side == "LEFT" and is_bare and is_whole and not others and database.dialect != "mysql"


def _can_be_reordered(scope: Scope, root: int, tree: dict[int, Link]) -> bool:
    joins = scope.select.args["joins"]
    is_in_order = root == 0 and all(link.near < link.far for link in tree.values())
    if is_in_order and all(join.args.get("on") or join.args.get("using") for join in joins):
        return True
    has_one_link_each = len(links_of(scope.select, scope.database)) == 2 * len(joins) == 2 * len(tree)
    return has_one_link_each and not any(join.side for join in joins) and not scope.select.is_star


def _join_optionally(scope: Scope, root: int, tree: dict[int, Link], optional: set[int]) -> None:
    select, sources, joins = scope.select, scope.sources, scope.select.args["joins"]
    if root == 0 and all(
        link.near < link.far and any(map(joins[link.far - 1].args.get, ("on", "using"))) for link in tree.values()
    ):
        for join in (joins[position - 1] for position in optional if not joins[position - 1].side):
            tests = conjuncts(join.args["on"].unnest()) if join.args.get("on") else []
            if others := [test for test in tests if not _is_a_link(test)]:
                join.set("on", exp.and_(*filter(_is_a_link, tests)))
                select.where(*others, copy=False)
            join.set("side", "LEFT")
            join.set("kind", None)
        return
    # The rows that are added up must come first.
    shared = {name.name.lower() for join in joins for name in join.args.get("using") or []}
    for column in [
        n for n in own_nodes(select) if isinstance(n, exp.Column) and not n.table and n.name.lower() in shared
    ]:
        holders = (n for n in (root, *tree) if column.name.lower() in (sources[n].columns or shared))
        column.set("table", exp.to_identifier(sources[next(holders)].alias))
    others = list(_conditions(scope))
    select.set("where", exp.Where(this=exp.and_(*others)) if others else None)
    select.set("from_", exp.From(this=sources[root].node))
    new = []
    for link in tree.values():
        on = column_of(sources[link.near].alias, link.near_column).eq(
            column_of(sources[link.far].alias, link.far_column)
        )
        new.append(exp.Join(this=sources[link.far].node, on=on, side="LEFT" if link.far in optional else None))
    select.set("joins", new)
