"""Finds totals at the wrong grain: an order's amount added for each line, or lines counted or averaged as orders."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.result_columns import unwrapped
from qwen_assistant.sql.review.totals.grain import takes_one_row_each
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, FromSourcePath, is_grouped, value_columns
from qwen_assistant.sql.review.totals.probe import only_where, stored
from qwen_assistant.sql.review.totals.scope import AggregateCall, SelectUnderReview


def order_line_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    for total in scope.totals:
        if total.kind == "count":
            yield from _lines_counted(scope, total)
        elif total.kind == "distinct" and not isinstance(total.call, exp.Count):
            yield from _equal_amounts_merged(scope, total)
        for found, entry in scope.measures_in(total.argument) if total.kind in ("sum", "avg") else ():
            if entry.once_per and not found.is_weighted:
                yield from _repeated_on_lines(scope, total, found, entry)
            elif total.kind == "avg" and entry.measure == "sum" and not (entry.level or entry.ratio):
                yield from _lines_averaged(scope, total, found)


def _repeated_on_lines(
    scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, entry: Column
) -> Iterator[ReviewFinding]:
    origin, key, table = found.origin, str(entry.once_per), scope.table(found.origin)
    advice = (
        f"{found.column} is of a whole {key}, and is not to be added or averaged over its lines. Take one row for each "
        f"{key} first, as with SELECT DISTINCT in a sub-query. By product, use the lines' own amounts."
    )
    names = {"name": scope.label_of(found), "key": scope.name_of(origin, key)}
    repeats = partial(scope.comes_twice, total, origin, stored(key), total.keys if total.kind == "avg" else [])
    is_sound = takes_one_row_each(scope, found, [key])
    findings = [] if is_sound else list(scope.if_shown(repeats, "repeated_on_lines", not entry.unsure, advice, **names))
    yield from findings
    if not (is_sound or findings) and any(select.args.get("distinct") for select, _ in scope.steps_to(origin)[1:]):
        is_merged = partial(_loses_rows_to_distinct, scope, origin, key)
        yield from scope.if_shown(
            is_merged, "amounts_merged", True, f"Select {key} in the DISTINCT too.", name=names["name"]
        )
    tests = [*scope.tests, *filter(None, [total.condition])]
    own_day = [table.date_column] * (key == table.counted_by)
    used = (own.column for part in (*tests, *total.keys) for own in scope.tested(part) if own.origin == origin)
    for column in dict.fromkeys(used) if total.kind == "sum" and not findings else ():
        is_the_orders = column in (key, found.column, *own_day, *table.primary_key) or table.columns[column].left_out
        if not is_the_orders and scope.database.may_differ(str(origin.table), column, [key]):
            yield from scope.if_shown(
                partial(scope.probe().has_several, origin, key, column),
                "credited_whole",
                not entry.unsure,
                f"{advice} {column} is a line's. For whole ones with such a line, filter by {key} IN (SELECT ...).",
                name=names["name"],
                table=names["key"],
            )


def _loses_rows_to_distinct(scope: SelectUnderReview, origin: FromSourcePath, key: str) -> bool:
    with_key = scope.probe()
    with_key.carried(origin, stored(key))
    return with_key.rows([exp.Count(this=exp.Star())]) != scope.probe().rows([exp.Count(this=exp.Star())])


def _equal_amounts_merged(scope: SelectUnderReview, total: AggregateCall) -> Iterator[ReviewFinding]:
    """sum(DISTINCT total) counts two orders of one amount as one."""
    for found, entry in scope.measures_in(total.argument)[:1]:

        def is_merged(origin: FromSourcePath = found.origin, key: str | None = entry.once_per) -> bool:
            probe = scope.probe()
            row = probe.carried(origin, stored(key)) if key else probe.row_id(origin)
            filled = exp.paren(total.argument).neq(0)
            rows, amounts = (
                exp.Count(this=exp.Distinct(expressions=[only_where(filled, own)])) for own in (row, total.argument)
            )
            return probe.finds(rows > amounts, total.keys)

        advice = "DISTINCT on an amount merges different records that have the same one. Take one row for each id."
        yield from scope.if_shown(
            is_merged, "amounts_merged", entry.measure == "sum", advice, name=scope.label_of(found)
        )


def _lines_counted(scope: SelectUnderReview, total: AggregateCall) -> Iterator[ReviewFinding]:
    counted = [] if isinstance(total.call, exp.CountIf) else scope.traced(total.argument)
    if value_columns(total.argument) and not counted and not isinstance(total.call, exp.CountIf):
        return
    for origin, name, table in scope.tables_under():
        key = table.counted_by
        if not key or any((own.origin, own.column) != (origin, key) for own in counted):
            continue
        if _counts_orders_too(scope, origin, key):
            continue
        advice = (
            f"A row of {name} is one line of a {key}. Count DISTINCT {key}; "
            "or, if lines are meant, count a column that each line has of its own."
        )
        alias = total.call.find_ancestor(exp.Alias, exp.Select)
        said = {word for text in (name, *table.names[:1], alias.alias if alias else "") for word in name_words(text)}
        is_fault = bool(counted) or any(word in said for word in name_words(key) if not word.startswith("#"))
        repeats = partial(scope.comes_twice, total, origin, stored(key), total.keys)
        yield from scope.if_shown(repeats, "lines_counted", is_fault, advice, key=scope.name_of(origin, key))


def _lines_averaged(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage) -> Iterator[ReviewFinding]:
    key = scope.table(found.origin).counted_by
    if key and isinstance(unwrapped(total.argument), exp.Column | exp.Mul):
        if _counts_orders_too(scope, found.origin, key):
            return
        advice = f"This is the mean of a line. That of a {key} is sum({found.column}) / count(DISTINCT {key})."
        repeats = partial(scope.comes_twice, total, found.origin, stored(key), total.keys)
        yield from scope.if_shown(repeats, "lines_averaged", False, advice, key=scope.name_of(found.origin, key))


def _counts_orders_too(scope: SelectUnderReview, origin: FromSourcePath, key: str) -> bool:
    """Whether the query shows that it knows lines from orders."""
    parts = [*scope.keys, *(total.argument for total in scope.totals if total.kind == "distinct")]
    is_named = any(own.origin == origin and own.column == key for part in parts for own in scope.traced(part))
    return is_named or _is_merged_below(scope, origin)


def _is_merged_below(scope: SelectUnderReview, origin: FromSourcePath) -> bool:
    """Whether a sub-query on the way makes one row of several."""
    inner = [select for select, _ in scope.steps_to(origin)[1:]]
    return any(is_grouped(s) or s.args.get("distinct") or any(r.find(exp.Window) for r in s.selects) for s in inner)
