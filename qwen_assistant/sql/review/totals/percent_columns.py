"""Multiplies a fraction by 100 where its column's name says %."""

from sqlglot import exp

from qwen_assistant.sql.catalog.percentages import is_a_fraction, times_100
from qwen_assistant.sql.review.sources import entry_of
from qwen_assistant.sql.review.totals.scope import SelectUnderReview


def mend_percentages(scope: SelectUnderReview) -> None:
    # An outer query, or a HAVING that names the alias, may count on the fraction.
    if scope.select.parent or scope.select.args.get("having"):
        return
    for result in scope.select.selects:
        is_named_so = isinstance(result, exp.Alias) and "%" in result.alias and not result.find(exp.Subquery)
        if is_named_so and is_a_fraction(result.this, lambda column: entry_of(column, scope.database)):
            result.set("this", times_100(result.this))
            scope.mends.append(f"{result.alias} made a percentage")
