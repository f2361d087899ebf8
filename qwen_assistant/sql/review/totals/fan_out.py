"""Finds fan-out: sums, counts and averages whose rows a join repeats. Where keys cannot tell, it probes the rows."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.totals.joins import reached_once
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, FromSourcePath, with_filter
from qwen_assistant.sql.review.totals.probe import comes_twice, differs, only_where
from qwen_assistant.sql.review.totals.scope import AggregateCall, SelectUnderReview

_FIX = "Aggregate each table first and then join, or filter with EXISTS."


def fan_out_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    seen = set()
    for total in scope.totals:
        if total.kind not in ("sum", "avg", "count") or isinstance(with_filter(total.call).parent, exp.Window):
            continue
        found = _subject(scope, total)
        if found and (case := (total.kind, found.origin, total.condition)) not in seen:
            seen.add(case)
            yield from (_of_a_count if total.kind == "count" else _of_an_amount)(scope, total, found)


def may_repeat(scope: SelectUnderReview, origin: FromSourcePath) -> bool:
    steps = zip(scope.steps_to(origin), origin.path, strict=True)
    return any(
        len(reached_once(select, position, scope.database)) <= len(joins)
        for (select, _), position in steps
        if (joins := select.args.get("joins"))
    )


def _subject(scope: SelectUnderReview, total: AggregateCall) -> ColumnLineage | None:
    """The column that the total aggregates, if a join may repeat its rows."""
    columns = [] if isinstance(total.call, exp.CountIf) else scope.traced(total.argument, through_sums=False)
    if total.kind == "count" and not columns:
        return _rows_counted(scope, total)
    # In quantity * price, the price may well repeat.
    if not all(may_repeat(scope, origin) for origin in {found.origin for found in columns}):
        return None
    amounts = [found for found in columns if found.entry is None or found.entry.measure == "sum"]
    return next(iter(amounts if total.kind == "sum" else amounts or columns), None)


def _rows_counted(scope: SelectUnderReview, total: AggregateCall) -> ColumnLineage | None:
    """Whose rows a count(*) means: the table that its alias names, or else the orders that their lines only filter."""
    alias = total.call.find_ancestor(exp.Alias, exp.Select)
    words, tables = _plain_words(alias.alias if alias else ""), list(scope.tables_under())
    meant = [
        origin
        for origin, name, table in tables
        if any(own and own <= words for own in map(_plain_words, (name, *table.names)))
    ]
    if not meant and tables and has_cue([tables[0][1], *tables[0][2].names], "records"):
        first = tables[0][0]
        shown = (found for result in (*scope.select.selects, *scope.keys) for found in scope.tested(result))
        once = reached_once(scope.select, first.path[0], scope.database)
        meant = [first] * (len(first.path) == 1 and all(found.origin.path[0] in once for found in shown))
    return ColumnLineage(meant[0], "", None) if len(meant) == 1 and may_repeat(scope, meant[0]) else None


def _plain_words(name: str) -> set[str]:
    return {word for word in name_words(name) if not word.startswith("#")}


def _of_a_count(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage) -> Iterator[ReviewFinding]:
    if (name := found.origin.table) is None:
        return
    advice = (
        f"The joins repeat rows of {name}, so this counts them many times. "
        "Count DISTINCT ids, or filter with EXISTS. To count another table's rows, count its own key."
    )
    # Things are often counted to mean their sales or visits, and one thing alone always is.
    is_of_things, is_keyed = _holds_things(scope, found.origin), _is_its_key(scope, found)
    yield from scope.if_shown(
        lambda: _repeats(scope, total, found.origin, among_several=is_of_things),
        "fan_out",
        is_keyed or not is_of_things,
        advice,
        table=scope.name_of(found.origin),
    )


def _of_an_amount(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage) -> Iterator[ReviewFinding]:
    origin, shown = found.origin, scope.name_of(found.origin)
    name, is_of_things = origin.table or shown, _holds_things(scope, origin)
    # A doctor's fee may be meant once for each visit, and a customer's age once for each order.
    is_a_price = is_of_things and found.entry is not None and has_cue([found.column, *found.entry.names], "price")
    advice = f"The joins repeat rows of {name}, so its {total.kind} takes them many times. {_FIX}"
    repeats = list(
        scope.if_shown(
            lambda: _repeats(scope, total, origin, among_several=total.kind == "avg"),
            "fan_out",
            not is_a_price,
            advice,
            table=shown,
        )
    )
    yield from repeats
    if not repeats and total.kind == "sum" and origin.table and not is_of_things:
        yield from _credited_whole(scope, total, found)


def _credited_whole(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage) -> Iterator[ReviewFinding]:
    """Finds an order's whole amount credited to one product, though the order holds others too."""
    origin, entry = found.origin, found.entry
    once = reached_once(scope.select, origin.path[0], scope.database)
    advice = (
        f"{origin.table}.{found.column} is of a whole row of {origin.table}, and would be credited in full to each "
        "of its lines. Add up the lines' own amounts. For whole rows that have such a line, filter with EXISTS."
    )
    names = {"name": scope.name_of(origin, found.column), "table": scope.name_of(origin)}
    if total.keys:
        whole = AggregateCall(total.kind, total.call, total.argument, [])
        yield from scope.if_shown(lambda: _repeats(scope, whole, origin), "credited_whole", True, advice, **names)
    tests = [*scope.tests, *filter(None, [total.condition])]
    filtered = {t.origin for test in tests if test.find(exp.Literal) for t in scope.tested(test)}
    is_of_lines = any(other.path[0] not in once for other in filtered)
    if is_of_lines and entry and has_cue([found.column, *entry.names], "received") and is_money(found.column, entry):
        for lines, column in _priced_lines(scope, origin):
            yield from scope.if_shown(
                partial(scope.probe().has_several, lines, column),
                "credited_whole",
                True,
                advice,
                **names,
            )


def _priced_lines(scope: SelectUnderReview, whole: FromSourcePath) -> Iterator[tuple[FromSourcePath, str]]:
    for origin, _, table in scope.tables_under():
        columns = table.columns.items()
        if any(is_money(name, entry) for name, entry in columns):
            yield from ((origin, c) for c, e in columns if target_of(e, scope.database.catalog)[0] == whole.table)


def _repeats(
    scope: SelectUnderReview, total: AggregateCall, origin: FromSourcePath, among_several: bool = False
) -> bool:
    probe = scope.probe()
    row = only_where(total.condition, probe.row_id(origin))
    text = exp.cast(row, "TEXT")
    return probe.finds(comes_twice(row).and_(differs(text)) if among_several else comes_twice(row), total.keys)


def _holds_things(scope: SelectUnderReview, origin: FromSourcePath) -> bool:
    """Whether it is a dimension table, such as customers or products, rather than one of orders or visits."""
    table = scope.table(origin)
    is_a_record = has_cue([origin.table or "", *table.names], "records")
    return origin.table is not None and not is_a_record and bool(table.name_column or not table.date_column)


def _is_its_key(scope: SelectUnderReview, found: ColumnLineage) -> bool:
    table = scope.table(found.origin)
    return found.column in ("", table.name_column, *table.primary_key)
