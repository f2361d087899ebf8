"""Keeps the rows whose key is empty, or matches nothing, in groups, exclusions and a share's total."""

from functools import partial

from sqlglot import exp

from qwen_assistant.language.messages import say
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.review.sources import sources_of
from qwen_assistant.sql.review.totals.empty_values import excluded_by, is_for_a_total
from qwen_assistant.sql.review.totals.joins import (
    JoinEquality,
    conditions_of,
    is_a_key,
    is_a_link,
    links_of,
    reached_once,
)
from qwen_assistant.sql.review.totals.lineage import (
    FromSourcePath,
    aggregates_of,
    is_grouped,
    own_nodes,
    position_of,
)
from qwen_assistant.sql.review.totals.optional_joins import can_be_made_optional, join_optionally
from qwen_assistant.sql.review.totals.scope import SelectUnderReview, column_of


def keep_unmatched_rows(scope: SelectUnderReview) -> None:
    """Makes LEFT joins of the inner ones that only look a label up."""
    select = scope.select
    joins = select.args.get("joins") or []
    is_plain = all(j.side in ("", "LEFT") and j.kind in ("", "INNER", "OUTER", "CROSS") and not j.method for j in joins)
    if not (joins and is_plain and is_for_a_total(scope)) or (root := _root(scope)) is None:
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
        elif used and not _picks_groups(scope, used) and _lists_every_label(scope, root):
            joins[0].set("side", "FULL")
            scope.mends.append("rows that match nothing kept")
        elif used and (_picks_groups(scope, used) or not can_be_made_optional(scope, root, tree)):
            # The unknown is no city, and cannot be the best one.
            if not scope.database.engine.is_live:
                scope.notes.append(say("unmatched_not_included", scope.language, **names))
        elif used:
            optional |= beyond
    if optional:
        join_optionally(scope, root, tree, optional)
        scope.mends.append("rows that match nothing kept")


def _origin(scope: SelectUnderReview, position: int) -> FromSourcePath:
    return FromSourcePath((position,), scope.sources[position].table)


def _root(scope: SelectUnderReview) -> int | None:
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


def _tree(scope: SelectUnderReview, root: int) -> dict[int, JoinEquality]:
    """For each source that a single key looks up, the link that leads to it. Nearer ones come first."""
    links, sources = links_of(scope.select, scope.database), scope.sources
    tree: dict[int, JoinEquality] = {}
    for _ in sources:
        for link in (link for link in links if link.near in (root, *tree) and link.far not in (root, *tree)):
            if is_a_key({link.far_column.lower()}, sources[link.far], scope.database):
                tree[link.far] = link
    return tree


def _way_to(position: int, tree: dict[int, JoinEquality]) -> list[int]:
    return [position, *_way_to(tree[position].near, tree)] if position in tree else []


def _loses_rows(scope: SelectUnderReview, link: JoinEquality, tree: dict[int, JoinEquality]) -> bool:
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


def _is_filtered(scope: SelectUnderReview, positions: set[int]) -> bool:
    """Whether a condition asks for something that an unmatched row cannot have."""
    return any(
        position_of(column, scope.select, scope.database) in positions
        for test in conditions_of(scope.select, scope.database)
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


def _columns_outside_joins(scope: SelectUnderReview) -> list[exp.Column]:
    parts = [
        *scope.select.selects,
        *scope.keys,
        *conditions_of(scope.select, scope.database),
        *filter(None, [scope.select.args.get("having")]),
    ]
    return [node for part in parts for node in own_nodes(part) if isinstance(node, exp.Column)]


def _picks_groups(scope: SelectUnderReview, used: list[exp.Column]) -> bool:
    """Whether the groups that those columns name are ranked, sifted, counted or averaged, and no share is taken."""
    select, root = scope.select, scope.select.root()
    is_a_label = any(not column.find_ancestor(exp.AggFunc, exp.Where, exp.Join) for column in used)
    if not is_a_label or any(isinstance(window.this, exp.Sum) for window in select.find_all(exp.Window)):
        return False
    readers = [s for s in root.find_all(exp.Select) if select in (own.body for own in sources_of(s, scope.database))]
    calls = (call for reader in readers for result in reader.selects for call in aggregates_of(result))
    is_summed_up = is_grouped(select) and any(not isinstance(call, exp.Sum) for call in calls)
    is_cut = any(own.args.get(clause) for own in (select, root, *readers) for clause in ("limit", "having", "qualify"))
    return is_cut or is_summed_up or root.find(exp.Rank, exp.DenseRank, exp.RowNumber) is not None


def _is_lost(scope: SelectUnderReview, link: JoinEquality) -> bool:
    """Whether the join really drops a row. A file has been checked already; a server is probed now."""
    if not scope.database.engine.is_live:
        return True
    sources = scope.sources
    near = scope.traced(column_of(sources[link.near].alias, link.near_column))[0]
    key = exp.column(link.far_column, "theirs", quoted=True).eq(
        exp.column(near.column, str(near.origin.table), quoted=True)
    )
    match = exp.select("1").from_(exp.table_(str(sources[link.far].table), quoted=True, alias="theirs")).where(key)
    return scope.database.has_rows(str(near.origin.table), exp.Exists(this=match).not_())


def _lists_every_label(scope: SelectUnderReview, root: int) -> bool:
    """Whether it is like stores LEFT JOIN sales, on an engine that has FULL JOIN."""
    (join, *others), database = scope.select.args["joins"], scope.database
    is_bare = bool(join.args.get("using")) or is_a_link(join.args.get("on"), scope.select, database)
    is_whole = not database.hides_deleted_rows(scope.sources[0].table or "")
    return root == 1 and join.side == "LEFT" and is_bare and is_whole and not others and database.dialect != "mysql"
