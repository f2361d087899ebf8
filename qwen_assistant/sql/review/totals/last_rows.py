"""Doubts a "last value" that is picked by date, where one day has several rows and nothing orders them."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.review.findings import Finding
from qwen_assistant.sql.review.totals.lineage import Origin, own_nodes
from qwen_assistant.sql.review.totals.probe import differs, stored
from qwen_assistant.sql.review.totals.scope import Scope


def last_row_doubts(scope: Scope) -> Iterator[Finding]:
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


def _has_ties(scope: Scope, origin: Origin, level: str, keys: list[str]) -> bool:
    probe = scope.probe()
    return probe.finds(
        differs(probe.carried(origin, stored(level))), [probe.carried(origin, stored(key)) for key in keys]
    )
