"""Keeps the rows whose label is empty in a total of "all but" some labels."""

from sqlglot import exp

from qwen_assistant.sql.catalog.vocabulary.terms import NO
from qwen_assistant.sql.review.totals.joins import reached_once
from qwen_assistant.sql.review.totals.lineage import ADDING, inner_select, is_grouped
from qwen_assistant.sql.review.totals.scope import SelectUnderReview

# Who leaves these out wants only the rows that have a value.
_NOTHING = ("", "null", "none", "n/a", "na", "unknown", "-", "无", "未知", *NO)


def keep_empty_values(scope: SelectUnderReview) -> None:
    """Adds OR IS NULL to an exclusion: a row with no city is part of "all but York"."""
    for test in scope.tests if is_for_a_total(scope) else ():
        column = excluded_by(test)
        found = next(iter(scope.traced(column)), None) if column else None
        if not (column and found and found.entry) or found.entry.measure or found.entry.is_date:
            continue
        steps = zip(scope.steps_to(found.origin), found.origin.path, strict=True)
        optional = [
            (select, n) for (select, source), n in steps if source.node.parent and source.node.parent.text("side")
        ]
        # In customers LEFT JOIN orders, a null stands for no order at all.
        if any(position not in reached_once(select, 0, scope.database) for select, position in optional):
            continue
        if optional or scope.database.may_have_nulls(str(found.origin.table), found.column):
            test.replace(exp.paren(exp.or_(test.copy(), column.is_(exp.null()))))
            scope.mends.append(f"rows with no {found.column} kept")


def is_for_a_total(scope: SelectUnderReview) -> bool:
    """Whether the SELECT aggregates, shows a sub-query's aggregates, or feeds a query that aggregates."""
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
    is_of_names = all(isinstance(value, exp.Literal) and value.name.strip().lower() not in _NOTHING for value in values)
    is_twice_negated = isinstance(inner, exp.NEQ) and inner is not test
    is_plain = isinstance(inner.this, exp.Column) and not is_twice_negated
    return inner.this if is_plain and (is_of_names or _is_a_list_of_names(inner)) else None


def _is_a_list_of_names(test: exp.Expr) -> bool:
    """Whether it is like store_id NOT IN (SELECT id FROM stores WHERE city = 'York')."""
    query = test.args.get("query")
    return query is not None and query.find(exp.Where) is not None and query.find(exp.Literal) is not None
