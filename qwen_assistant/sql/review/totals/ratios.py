"""Finds ratios that are averaged or summed over rows, where the ratio of the sums is meant."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.totals.lineage import ColumnLineage
from qwen_assistant.sql.review.totals.probe import differs, only_where
from qwen_assistant.sql.review.totals.scope import AggregateCall, SelectUnderReview


def ratio_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    for total in (total for total in scope.totals if total.kind in ("sum", "avg")):
        if isinstance(total.call, exp.Avg):
            yield from _quotients_averaged(scope, total)
        for found, entry in scope.measures_in(total.argument):
            if entry.ratio and not found.is_weighted:
                yield from _ratio_averaged(scope, total, found, entry)


def _ratio_averaged(
    scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, entry: Column
) -> Iterator[ReviewFinding]:
    if total.kind == "sum" and total.divisor and total.divisor.find(exp.Count):
        return
    advice = (
        f"{found.column} is a ratio, so that of several rows is {entry.ratio}. "
        f"Only if the plain mean of the rows was asked for, write sum({found.column}) / count({found.column})."
    )
    several = exp.Count(this=only_where(total.condition, total.argument)) > 1
    is_shown = partial(scope.probe().finds, several, total.keys)
    yield from scope.if_shown(is_shown, "ratio_averaged", not entry.unsure, advice, name=scope.label_of(found))


def _quotients_averaged(scope: SelectUnderReview, total: AggregateCall) -> Iterator[ReviewFinding]:
    """avg(faults / made), which lets a small batch weigh as much as a large one."""
    for division in list(total.argument.find_all(exp.Div))[:1]:
        top, bottom = (
            [pair for pair in scope.measures_in(side) if len(pair[0].origin.path) == 1]
            for side in (division.left, division.right)
        )
        if top and bottom and all(entry.measure == "sum" and not entry.level for _, entry in (*top, *bottom)):
            advice = (
                "A rate of several rows is the ratio of their sums. "
                "Only if the plain mean of the rows' rates was asked for, write sum(a / b) / count(b)."
            )
            is_shown = partial(scope.probe().finds, differs(only_where(total.condition, division.right)), total.keys)
            name = " ÷ ".join(scope.label_of(side[0][0]) for side in (top, bottom))
            yield from scope.if_shown(is_shown, "ratio_averaged", True, advice, name=name)
