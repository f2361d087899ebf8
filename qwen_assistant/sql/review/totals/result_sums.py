"""Finds which of a result's columns must not be added up, or compared, from row to row."""

from dataclasses import replace

from sqlglot import exp

from qwen_assistant.answer import ResultColumn, Row
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.totals.fan_out import may_repeat
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, aggregates_of, has_subtotals, is_grouped
from qwen_assistant.sql.review.totals.scope import SelectUnderReview


def with_sound_sums(
    query: exp.Query, fields: list[ResultColumn], rows: list[Row], database: Database
) -> list[ResultColumn]:
    """The fields, additive only where their rows may be added, and marked where they are in several units."""
    if len(rows) < 2 or not any(field.is_measure for field in fields):
        return fields
    selects = list(query.find_all(exp.Select))
    entries = [entry for name in database.tables_in(query) for entry in database.catalog.tables[name].columns.values()]
    totals = {value for entry in entries for value in entry.total_values or []}
    has_totals = any(map(has_subtotals, selects)) or any(map(_has_a_total_branch, query.find_all(exp.Union)))
    has_totals |= bool(totals) and any(isinstance(cell, str) and cell in totals for row in rows for cell in row)
    scope = SelectUnderReview(selects[0], database, "en")
    results = list(scope.select.selects)
    if len(results) != len(fields) or scope.select.is_star:
        results = [exp.column(field.name) for field in fields]
    columns = [scope.traced(result) for result in results]
    sound = []
    for position, (field, result) in enumerate(zip(fields, results, strict=True)):
        is_mixed = (
            field.is_measure and not result.find(exp.Count) and _is_in_several_units(scope, columns, position, rows)
        )
        is_additive = field.additive and not (has_totals or is_mixed or _repeats(scope, result, columns))
        sound.append(replace(field, additive=is_additive, in_several_units=is_mixed))
    return sound


def _has_a_total_branch(union: exp.Union) -> bool:
    branches = [side.unnest() for side in (union.left, union.right)]
    return any(isinstance(own, exp.Select) and is_grouped(own) and not own.args.get("group") for own in branches)


def _is_in_several_units(
    scope: SelectUnderReview, columns: list[list[ColumnLineage]], position: int, rows: list[Row]
) -> bool:
    for found in columns[position]:
        for label in set(found.entry.apart_by or [] if found.entry else []) - {found.column}:
            shown = [n for n, own in enumerate(columns) if [t.column for t in own] == [label]]
            if shown and len({row[shown[0]] for row in rows}) > 1:
                return True
            is_listed = not (shown or is_grouped(scope.select))
            if is_listed and not scope.database.has_one_value(str(found.origin.table), label):
                return not any(own.column == label for test in scope.tests for own in scope.tested(test))
    return False


def _repeats(scope: SelectUnderReview, result: exp.Expr, columns: list[list[ColumnLineage]]) -> bool:
    is_listed = not aggregates_of(result)
    for found in [] if result.find(exp.Count) else scope.traced(result):
        entry, table = found.entry, scope.table(found.origin)
        is_over_time = any(t.origin == found.origin and t.column in table.sequence for own in columns for t in own)
        if entry and (entry.ratio or (entry.level and (is_listed or is_over_time)) or (entry.once_per and is_listed)):
            return True
    return is_listed and any(may_repeat(scope, found.origin) for found in scope.traced(result, through_sums=False))
