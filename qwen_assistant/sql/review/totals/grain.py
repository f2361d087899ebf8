"""Proves from a query's shape that its grain is one row for each key, which saves a probe."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.review.sources import conjuncts
from qwen_assistant.sql.review.totals.fan_out import may_repeat
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, FromSourcePath, group_keys, is_grouped, traced
from qwen_assistant.sql.review.totals.scope import SelectUnderReview


def takes_one_row_each(scope: SelectUnderReview, found: ColumnLineage, key: list[str]) -> bool:
    """Whether a sub-query on the way to `found` leaves one row for each value of `key`, and no join repeats it."""
    database, table, steps = scope.database, str(found.origin.table), scope.steps_to(found.origin)
    if may_repeat(scope, found.origin):
        return False
    for depth, (inner, _) in enumerate(steps[1:], 1):
        origin = FromSourcePath(found.origin.path[depth:], table)
        for parts in _unique_parts(scope, inner, steps[depth - 1][0]):
            sources = [traced(part, inner, database) if isinstance(part, exp.Column) else [] for part in parts]
            if not all(len(own) == 1 and own[0].origin == origin for own in sources):
                continue
            columns = {own[0].column for own in sources}
            if columns >= set(key) and not any(database.may_differ(table, c, key) for c in columns - set(key)):
                return True
    return False


def _unique_parts(scope: SelectUnderReview, inner: exp.Select, outer: exp.Select) -> Iterator[list[exp.Expr]]:
    """Lists of expressions in which no two of its rows agree."""
    if is_grouped(inner) and (keys := group_keys(inner, scope.database)):
        yield keys
    elif inner.args.get("distinct") and not inner.is_star:
        yield [result.unalias() for result in inner.selects]
    named = {result.alias: result.this for result in inner.selects if result.alias}
    clauses = filter(None, (inner.args.get("qualify"), outer.args.get("where")))
    for test in (test for clause in clauses for test in conjuncts(clause.this)):
        window = named.get(test.this.name, test.this) if isinstance(test, exp.EQ) and test.right.name == "1" else None
        if isinstance(window, exp.Window) and isinstance(window.this, exp.RowNumber):
            yield window.args.get("partition_by") or []
