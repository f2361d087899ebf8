"""Tells a list of records from groups and rankings, whose figures are there to be compared."""

from sqlglot import exp

from qwen_assistant.answer import ResultColumn


def lists_records(query: exp.Query, fields: list[ResultColumn]) -> bool:
    return not (any(_sums_up(select, query) for select in query.find_all(exp.Select)) or _ranks(query, fields))


def _sums_up(select: exp.Select, query: exp.Query) -> bool:
    """Whether the result shows this SELECT's groups or aggregate. One that only filters rows does not count."""
    if select.find_ancestor(exp.Where, exp.Predicate):
        return False
    aggregates = (found for result in select.selects for found in result.find_all(exp.AggFunc))
    has_aggregate = any(not found.find_ancestor(exp.Window) for found in aggregates)
    is_shown = select is query or isinstance(select.parent, exp.Union)
    return bool(select.args.get("group")) or (has_aggregate and is_shown)


def _ranks(query: exp.Query, fields: list[ResultColumn]) -> bool:
    """Whether it is ordered first by a figure that it shows."""
    if not (order := query.args.get("order")):
        return False
    key = order.expressions[0].this
    names = {field.name.lower() for field in fields if field.is_measure}
    if isinstance(key, exp.Column) and key.name.lower() in names:
        return True
    return any(
        field.is_measure and (key.sql() == str(number) or any(_is_same(key, part) for part in result.walk()))
        for number, (field, result) in enumerate(zip(fields, query.selects, strict=False), 1)
    )


def _is_same(key: exp.Expr, part: exp.Expr) -> bool:
    if isinstance(key, exp.Column) and isinstance(part, exp.Column):
        return key.name.lower() == part.name.lower()
    return not key.is_int and key == part
