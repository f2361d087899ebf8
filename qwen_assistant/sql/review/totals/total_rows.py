"""Keeps a row such as "All stores" apart from the rows that it is the total of."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.messages import quote, say
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.totals.lineage import FromSourcePath
from qwen_assistant.sql.review.totals.probe import RowProbe, differs, only_where, stored
from qwen_assistant.sql.review.totals.scope import (
    ADDED,
    AggregateCall,
    SelectUnderReview,
    column_of,
    is_none_of,
    literal_for,
)

# Parts are rounded.
_TOLERANCE = 0.01


def leave_out_total_rows(scope: SelectUnderReview) -> None:
    """Filters stored total rows out of an aggregate, unless the query names them."""
    for origin, column, entry in _labels(scope) if scope.totals else ():
        if entry.unsure or _is_named(scope, entry) or _takes_only_the_highest(scope, column):
            continue
        names = {"name": scope.name_of(origin, column), "values": quote(entry.total_values or [], scope.language)}
        whole, parts = 1.0, 1.0
        with suppress(QueryRefused):
            if (sums := _sums(scope, origin, column, entry)) is None:
                continue
            whole, parts = sums
        if math.isclose(whole, parts, rel_tol=_TOLERANCE):
            scope.restrict(origin, partial(_is_a_part, column, entry))
            scope.without_total_rows.add(column)
            scope.mends.append(f"the total rows of {column} left out")
            scope.notes.append(say("total_rows_left_out", scope.language, **names))
        else:
            advice = f"{_problem(column, entry)} Those listed do not add up to it, so filter on it, or leave it out."
            scope.findings += scope.if_shown(lambda: True, "total_row_added", True, advice, **names)


def total_row_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    for origin, column, entry in _labels(scope):
        if column in scope.without_total_rows:
            continue
        for total in (total for total in scope.totals if total.kind in ("sum", "avg")):
            yield from scope.if_shown(
                partial(_is_mixed, scope, total, origin, column, entry),
                "total_row_added",
                not entry.unsure,
                f"{_problem(column, entry)} Take either, not both.",
                name=scope.name_of(origin, column),
                values=quote(entry.total_values or [], scope.language),
            )


def _is_a_part(column: str, entry: Column, alias: str) -> exp.Expr:
    return is_none_of(column_of(alias, column), [literal_for(value, entry) for value in entry.total_values or []])


def _problem(column: str, entry: Column) -> str:
    return f"Rows whose {column} is in {entry.total_values} are totals of the others."


def _labels(scope: SelectUnderReview) -> list[tuple[FromSourcePath, str, Column]]:
    return [
        (o, c, entry)
        for o, _, table in scope.tables_under()
        for c, entry in table.columns.items()
        if entry.total_values
    ]


def _is_named(scope: SelectUnderReview, entry: Column) -> bool:
    """Whether a predicate names a stored total row. A label that the query gives its own total does not count."""
    literals = (node for node in scope.select.root().find_all(exp.Literal) if isinstance(node.parent, exp.Predicate))
    return any(
        literal.name.strip("%") in (entry.total_values or []) for literal in literals if not literal.meta.get(ADDED)
    )


def _takes_only_the_highest(scope: SelectUnderReview, column: str) -> bool:
    """Whether the query only takes a MAX, and hides `column`. The total row's figure is then the one meant."""
    results = (result.unalias() for select in scope.select.root().find_all(exp.Select) for result in select.selects)
    is_shown = any(result.is_star or result.name.lower() == column.lower() for result in results)
    plain = [total for total in scope.totals if total.condition is None]
    return not is_shown and bool(plain) and all(isinstance(total.call, exp.Max) for total in plain)


def _is_a_total(probe: RowProbe, origin: FromSourcePath, column: str, entry: Column) -> exp.Expr:
    values = (literal_for(value, entry) for value in entry.total_values or [])
    return exp.case().when(probe.carried(origin, stored(column)).isin(*values), "1").else_("0")


def _sums(scope: SelectUnderReview, origin: FromSourcePath, column: str, entry: Column) -> tuple[float, float] | None:
    """The sums of the total rows and of the others, which should agree. None unless the query reads both kinds."""
    summed = next((total for total in scope.totals if total.kind == "sum" and not total.condition), None)
    is_split = any(own.column == column for part in (*scope.keys, *scope.tests) for own in scope.tested(part))
    is_cut = any(own.entry and own.entry.measure for test in scope.tests for own in scope.tested(test))
    is_whole = summed and len(entry.total_values or []) == 1 and not (is_split or is_cut)
    probe = scope.probe()
    kind = _is_a_total(probe, origin, column, entry)
    rows = probe.rows([exp.Sum(this=summed.argument.copy()) if summed and is_whole else exp.convert(1)], [kind])
    if rows is None:
        return 1, 1
    return (float(rows[0][0] or 0), float(rows[1][0] or 0)) if len(rows) > 1 else None


def _is_mixed(
    scope: SelectUnderReview, total: AggregateCall, origin: FromSourcePath, column: str, entry: Column
) -> bool:
    probe = scope.probe()
    return probe.finds(differs(only_where(total.condition, _is_a_total(probe, origin, column, entry))), total.keys)
