"""Rewrites lookup joins as LEFT joins."""

from sqlglot import exp

from qwen_assistant.sql.review.sources import FromClauseSource, conjuncts
from qwen_assistant.sql.review.totals.joins import JoinEquality, conditions_of, is_a_link, links_of
from qwen_assistant.sql.review.totals.lineage import own_nodes
from qwen_assistant.sql.review.totals.scope import SelectUnderReview, column_of


def can_be_made_optional(scope: SelectUnderReview, root: int, tree: dict[int, JoinEquality]) -> bool:
    """`tree` has the link that leads from `root` to each other source."""
    joins = scope.select.args["joins"]
    has_one_link_each = len(links_of(scope.select, scope.database)) == 2 * len(joins) == 2 * len(tree)
    can_be_reordered = has_one_link_each and not any(join.side for join in joins) and not scope.select.is_star
    return can_be_reordered or _is_in_order(scope, root, tree)


def join_optionally(scope: SelectUnderReview, root: int, tree: dict[int, JoinEquality], optional: set[int]) -> None:
    select, sources = scope.select, scope.sources
    if not _is_in_order(scope, root, tree):
        _reorder(scope, root, tree)
    for position in sorted(optional):
        link, join = tree[position], sources[position].node.parent
        assert isinstance(join, exp.Join)
        if join.side:
            continue
        tests = conjuncts(join.args["on"].unnest()) if join.args.get("on") else []
        if others := [test for test in tests if not is_a_link(test, select, scope.database)]:
            join.set("on", exp.and_(*(test for test in tests if not any(test is other for other in others))))
            select.where(*others, copy=False)
        join.set("side", "LEFT")
        join.set("kind", None)
        # What belongs to a deleted row stays out.
        if scope.database.hides_deleted_rows(sources[position].table or ""):
            near, far = _columns_of(link, sources)
            select.where(far.is_(exp.null()).not_().or_(near.is_(exp.null())), copy=False)


def _is_in_order(scope: SelectUnderReview, root: int, tree: dict[int, JoinEquality]) -> bool:
    """Whether the rows that are added up come first, and each link stands at the join that it serves."""

    def is_at_its_join(link: JoinEquality) -> bool:
        return link.test is None or link.test.find_ancestor(exp.Join) is scope.select.args["joins"][link.far - 1]

    return root == 0 and all(link.near < link.far and is_at_its_join(link) for link in tree.values())


def _reorder(scope: SelectUnderReview, root: int, tree: dict[int, JoinEquality]) -> None:
    select, sources = scope.select, scope.sources
    shared = {name.name.lower() for join in select.args["joins"] for name in join.args.get("using") or []}
    bare = [node for node in own_nodes(select) if isinstance(node, exp.Column) and not node.table]
    for column in (column for column in bare if column.name.lower() in shared):
        holders = (n for n in (root, *tree) if column.name.lower() in (sources[n].columns or shared))
        column.set("table", exp.to_identifier(sources[next(holders)].alias))
    others = conditions_of(select, scope.database)
    joins = []
    for link in tree.values():
        near, far = _columns_of(link, sources)
        joins.append(exp.Join(this=sources[link.far].node, on=link.test or near.eq(far)))
    select.set("where", exp.Where(this=exp.and_(*others)) if others else None)
    select.set("from_", exp.From(this=sources[root].node))
    select.set("joins", joins)


def _columns_of(link: JoinEquality, sources: list[FromClauseSource]) -> tuple[exp.Column, exp.Column]:
    return column_of(sources[link.near].alias, link.near_column), column_of(sources[link.far].alias, link.far_column)
