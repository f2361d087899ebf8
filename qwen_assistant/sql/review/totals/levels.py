"""Finds stock and balances that are added up over days, or whose last value is picked by chance."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.totals.grain import takes_one_row_each
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, FromSourcePath, own_nodes
from qwen_assistant.sql.review.totals.probe import differs, stored
from qwen_assistant.sql.review.totals.scope import AggregateCall, SelectUnderReview


def level_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    for total in (total for total in scope.totals if total.kind == "sum"):
        for found, entry in scope.measures_in(total.argument):
            if entry.level:
                yield from _level_summed(scope, total, found, entry)
    yield from _last_row_doubts(scope)


def _level_summed(
    scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, entry: Column
) -> Iterator[ReviewFinding]:
    # Over a count of days, or over another level, it is a mean or a ratio. Less another, it is a change.
    whole = total.call.find_ancestor(exp.Div, exp.Select)
    is_a_ratio = isinstance(whole, exp.Div) and all(
        any(own.level for _, own in scope.measures_in(side)) or side.find(exp.Count)
        for side in (whole.left, whole.right)
    )
    is_a_change = any(
        sub.left.find(exp.Column) and sub.right.find(exp.Column)
        for step in found.through
        for sub in step.find_all(exp.Sub)
    )
    levels = [own for own, other in scope.measures_in(total.argument) if other.level]
    if is_a_ratio or (is_a_change and len(levels) > 1):
        return
    table = scope.table(found.origin)
    if takes_one_row_each(scope, found, table.levels_of):
        return

    def thing(alias: str) -> exp.Expr:
        parts = [exp.func("coalesce", exp.cast(stored(c)(alias), "TEXT"), exp.convert("")) for c in table.levels_of]
        anchor = exp.case().when(stored(found.column)(alias).is_(exp.null()).not_(), exp.convert("|"))
        return exp.func("concat_ws", exp.convert("|"), *parts, anchor) if parts else anchor

    things, order = ", ".join(table.levels_of), ", ".join(table.sequence)
    advice = (
        f"{found.column} is a level, and this adds up its values of several days. Take the last row"
        f"{f' of each {things}' * bool(things)} by {order} within the period, and add up those. "
        "For a mean over days, divide by the count of distinct days."
    )
    repeats = partial(scope.comes_twice, total, found.origin, thing, total.keys)
    # Costs over the headcounts of their months are costs a head and month.
    is_fault = not entry.unsure and not (
        isinstance(whole, exp.Div) and whole.left.find(exp.Sum) and whole.right.find(exp.Sum)
    )
    yield from scope.if_shown(repeats, "level_summed", is_fault, advice, name=scope.label_of(found))


def _last_row_doubts(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    picks = [node for node in own_nodes(scope.select) if isinstance(node, exp.ArgMax | exp.RowNumber | exp.Limit)]
    named = {column.name for column in scope.select.root().find_all(exp.Column)}
    for origin, name, table in scope.tables_under() if picks and not scope.select.find(exp.Exists) else ():
        levels = [column for column, entry in table.columns.items() if entry.level and column in named]
        used = [column for column in table.sequence if column in named]
        if levels and used and scope.database.may_differ(name, levels[0], [*used, *table.levels_of]):
            rest = [column for column in table.sequence if column not in used]
            how = f"Order by {rest[0]} too." if rest else "Tell the last row by how the level moves from row to row."
            yield from scope.if_shown(
                partial(_has_ties, scope, origin, levels[0], [*used, *table.levels_of]),
                "last_row_by_chance",
                False,
                f"Some {used[0]} has several rows, so the {levels[0]} that this picks may not be the last. {how}",
                name=scope.name_of(origin, levels[0]),
            )


def _has_ties(scope: SelectUnderReview, origin: FromSourcePath, level: str, keys: list[str]) -> bool:
    probe = scope.probe()
    return probe.finds(
        differs(probe.carried(origin, stored(level))), [probe.carried(origin, stored(key)) for key in keys]
    )
