"""Gives every line of an order the labels that an export writes on its first line alone."""

from sqlglot import exp

from qwen_assistant.sql.review.totals.probe import read_through
from qwen_assistant.sql.review.totals.scope import ADDED, SelectUnderReview, column_of


def fill_order_labels(scope: SelectUnderReview) -> None:
    columns = list(scope.select.root().find_all(exp.Column))
    named = {column.name.lower() for column in columns if not column.meta.get(ADDED)}
    for origin, _, table in list(scope.tables_under()) if scope.totals else ():
        blank = {c: e.once_per for c, e in table.columns.items() if e.once_per and not e.measure and c.lower() in named}
        if not blank:
            continue
        select, source = scope.steps_to(origin)[-1]
        needed = {column.name.lower() for column in columns}
        results = [
            _of_the_order(name, blank[name]) if name in blank else column_of("", name)
            for name in table.columns
            if select.is_star or name.lower() in needed or select.args.get("joins")
        ]
        read_through(source, exp.select(*results), exp.to_identifier(source.alias))
        scope.mends.append(f"{', '.join(blank)} read for every line")


def _of_the_order(column: str, key: str) -> exp.Expr:
    value = exp.Window(this=exp.Max(this=column_of("", column)), partition_by=[column_of("", key)], over="OVER")
    return exp.Alias(
        this=exp.Coalesce(this=column_of("", column), expressions=[value]), alias=exp.to_identifier(column)
    )
