"""Finds totals that take one fact many times: an order's total on each line, stock on each day, a rate on each row."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.meanings import Column
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.review.findings import Finding
from qwen_assistant.sql.review.result_columns import unwrapped
from qwen_assistant.sql.review.totals.grain import takes_one_row_each
from qwen_assistant.sql.review.totals.lineage import Origin, Traced, is_grouped, value_columns
from qwen_assistant.sql.review.totals.probe import Build, comes_twice, differs, only_where, stored
from qwen_assistant.sql.review.totals.scope import Scope, Total


def repeat_findings(scope: Scope) -> Iterator[Finding]:
    for total in scope.totals:
        if total.kind == "count":
            yield from _lines_counted(scope, total)
        elif total.kind == "distinct" and not isinstance(total.call, exp.Count):
            yield from _equal_amounts_merged(scope, total)
        elif isinstance(total.call, exp.Avg):
            yield from _quotients_averaged(scope, total)
        measures = scope.measures_in(total.argument) if total.kind in ("sum", "avg") else []
        for found, entry in measures:
            if found.column in scope.database.unchecked[str(found.origin.table)]:
                advice = f"This role cannot see all that a total of {found.column} must be checked by."
                yield from scope.if_shown(lambda: True, "unchecked", False, advice, name=_name(scope, found))
            # Weighted or shared out by another column, it is another figure.
            is_alone = not any(_is_multiplied(step) for step in found.through)
            if entry.once_per and is_alone:
                yield from _repeated_on_lines(scope, total, found, entry)
            elif entry.level and total.kind == "sum":
                yield from _level_summed(scope, total, found, entry)
            elif entry.ratio and is_alone:
                yield from _ratio_averaged(scope, total, found, entry)
            elif total.kind == "avg" and entry.measure == "sum" and not entry.level:
                yield from _lines_averaged(scope, total, found)


def _equal_amounts_merged(scope: Scope, total: Total) -> Iterator[Finding]:
    """sum(DISTINCT total) counts two orders of one amount as one."""
    for found, entry in scope.measures_in(total.argument)[:1]:

        def is_merged(origin: Origin = found.origin, key: str | None = entry.once_per) -> bool:
            probe = scope.probe()
            row = probe.carried(origin, stored(key)) if key else probe.row_id(origin)
            filled = exp.paren(total.argument).neq(0)
            rows, amounts = (
                exp.Count(this=exp.Distinct(expressions=[only_where(filled, own)])) for own in (row, total.argument)
            )
            return probe.finds(rows > amounts, total.keys)

        advice = "DISTINCT on an amount merges different records that have the same one. Take one row for each id."
        yield from scope.if_shown(is_merged, "amounts_merged", entry.measure == "sum", advice, name=_name(scope, found))


def _quotients_averaged(scope: Scope, total: Total) -> Iterator[Finding]:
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
            name = " ÷ ".join(_name(scope, side[0][0]) for side in (top, bottom))
            yield from scope.if_shown(is_shown, "ratio_averaged", True, advice, name=name)


def _is_multiplied(step: exp.Expr) -> bool:
    return any(all(side.find(exp.Column) for side in (n.left, n.right)) for n in step.find_all(exp.Mul, exp.Div))


def _name(scope: Scope, found: Traced) -> str:
    return scope.name_of(found.origin, found.column)


def _comes_twice(scope: Scope, total: Total, origin: Origin, key: Build, keys: list[exp.Expr]) -> bool:
    probe = scope.probe()
    # Some exports leave an order's amounts empty on all its lines but one.
    filled = None if total.kind == "count" else exp.paren(total.argument).is_(exp.null()).not_()
    value = only_where(filled, only_where(total.condition, probe.carried(origin, key)))
    return probe.finds(comes_twice(value), keys)


def _is_merged_below(scope: Scope, origin: Origin) -> bool:
    """Whether a sub-query on the way makes one row of several."""
    inner = [select for select, _ in scope.steps_to(origin)[1:]]
    return any(is_grouped(s) or s.args.get("distinct") or any(r.find(exp.Window) for r in s.selects) for s in inner)


def _repeated_on_lines(scope: Scope, total: Total, found: Traced, entry: Column) -> Iterator[Finding]:
    origin, key, table = found.origin, str(entry.once_per), scope.table(found.origin)
    advice = (
        f"{found.column} is of a whole {key}, and is not to be added or averaged over its lines. Take one row for each "
        f"{key} first, as with SELECT DISTINCT in a sub-query. By product, use the lines' own amounts."
    )
    names = {"name": _name(scope, found), "key": scope.name_of(origin, key)}
    repeats = partial(_comes_twice, scope, total, origin, stored(key), total.keys if total.kind == "avg" else [])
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


def _loses_rows_to_distinct(scope: Scope, origin: Origin, key: str) -> bool:
    with_key = scope.probe()
    with_key.carried(origin, stored(key))
    return with_key.rows([exp.Count(this=exp.Star())]) != scope.probe().rows([exp.Count(this=exp.Star())])


def _level_summed(scope: Scope, total: Total, found: Traced, entry: Column) -> Iterator[Finding]:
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
    repeats = partial(_comes_twice, scope, total, found.origin, thing, total.keys)
    # Costs over the headcounts of their months are costs a head and month.
    is_fault = not entry.unsure and not (
        isinstance(whole, exp.Div) and whole.left.find(exp.Sum) and whole.right.find(exp.Sum)
    )
    yield from scope.if_shown(repeats, "level_summed", is_fault, advice, name=_name(scope, found))


def _ratio_averaged(scope: Scope, total: Total, found: Traced, entry: Column) -> Iterator[Finding]:
    if total.kind == "sum" and total.divisor and total.divisor.find(exp.Count):
        return
    advice = (
        f"{found.column} is a ratio, so that of several rows is {entry.ratio}. "
        f"Only if the plain mean of the rows was asked for, write sum({found.column}) / count({found.column})."
    )
    several = exp.Count(this=only_where(total.condition, total.argument)) > 1
    is_shown = partial(scope.probe().finds, several, total.keys)
    yield from scope.if_shown(is_shown, "ratio_averaged", not entry.unsure, advice, name=_name(scope, found))


def _counts_orders_too(scope: Scope, origin: Origin, key: str) -> bool:
    """Whether the query shows that it knows lines from orders."""
    parts = [*scope.keys, *(total.argument for total in scope.totals if total.kind == "distinct")]
    is_named = any(own.origin == origin and own.column == key for part in parts for own in scope.traced(part))
    return is_named or _is_merged_below(scope, origin)


def _lines_counted(scope: Scope, total: Total) -> Iterator[Finding]:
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
        repeats = partial(_comes_twice, scope, total, origin, stored(key), total.keys)
        yield from scope.if_shown(repeats, "lines_counted", is_fault, advice, key=scope.name_of(origin, key))


def _lines_averaged(scope: Scope, total: Total, found: Traced) -> Iterator[Finding]:
    key = scope.table(found.origin).counted_by
    if key and isinstance(unwrapped(total.argument), exp.Column | exp.Mul):
        if _counts_orders_too(scope, found.origin, key):
            return
        advice = f"This is the mean of a line. That of a {key} is sum({found.column}) / count(DISTINCT {key})."
        repeats = partial(_comes_twice, scope, total, found.origin, stored(key), total.keys)
        yield from scope.if_shown(repeats, "lines_averaged", False, advice, key=scope.name_of(found.origin, key))
