"""Converts an expression to another type, as MySQL and Hive do implicitly. What does not convert is NULL."""

import re
from collections.abc import Callable

from sqlglot import exp

from qwen_assistant.sql.dialects.kinds import NUMBERS, TIMES, Kind, kind_of, marked
from qwen_assistant.sql.templates import parsed_template

Conversion = Callable[[exp.Expr], exp.Expr]

_NUMERAL = re.compile(r"-?\d{1,30}(?:\.\d+)?")
_COMPACT_DAY = re.compile(r"(\d{4})(\d\d)(\d\d)")
_TEXT_AS_MOMENT = "COALESCE(TRY_CAST(:x AS TIMESTAMP), TRY_STRPTIME(:x, '%Y%m%d'), TRY_STRPTIME(:x, '%Y%m%d%H%M%S'))"


def filled(template: str, kind: Kind | None, **values: exp.Expr) -> exp.Expr:
    """A template in DuckDB's SQL, with expressions for its `:names`."""
    whole = exp.Paren(this=parsed_template(template).copy())
    for placeholder in list(whole.find_all(exp.Placeholder)):
        placeholder.replace(_enclosed(values[placeholder.name].copy()))
    return marked(_enclosed(whole.this.pop()), kind)


def _enclosed(node: exp.Expr) -> exp.Expr:
    return exp.Paren(this=node) if isinstance(node, exp.Binary | exp.Predicate | exp.Not | exp.Neg) else node


def as_text(node: exp.Expr) -> exp.Expr:
    kind = kind_of(node)
    if kind in ("text", "list") or isinstance(node, exp.Null):
        return node
    return filled("CAST(:x AS TEXT)", "text", x=as_number(node) if kind == "boolean" else node)


def as_number(node: exp.Expr, data_type: str = "DOUBLE") -> exp.Expr:
    if node.is_string and _NUMERAL.fullmatch(node.name.strip()):
        return exp.Literal.number(node.name.strip())
    match kind_of(node):
        case "text":
            return filled(f"TRY_CAST(:x AS {data_type})", "number", x=node)
        case "boolean":
            return filled("CAST(:x AS INTEGER)", "integer", x=node)
        case "date":
            return filled("CAST(STRFTIME(:x, '%Y%m%d') AS BIGINT)", "integer", x=node)
        case "moment":
            return filled("CAST(STRFTIME(:x, '%Y%m%d%H%M%S') AS BIGINT)", "integer", x=node)
    return node


def as_exact_number(node: exp.Expr) -> exp.Expr:
    """Converts to a DECIMAL, since a double would take two 19-digit ids for one."""
    return as_number(node, "DECIMAL(38, 9)")


def as_integer(node: exp.Expr) -> exp.Expr:
    number = as_exact_number(node)
    return number if kind_of(number) == "integer" else filled("TRY_CAST(:x AS BIGINT)", "integer", x=number)


def as_moment(node: exp.Expr) -> exp.Expr:
    kind = kind_of(node)
    if kind in TIMES:
        return node
    if isinstance(node, exp.Literal) and (day := _COMPACT_DAY.fullmatch(node.name)):
        return filled("TRY_CAST(:x AS TIMESTAMP)", "moment", x=exp.Literal.string("-".join(day.groups())))
    return filled(_TEXT_AS_MOMENT, "moment", x=as_text(as_integer(node) if kind in NUMBERS else node))


def as_day(node: exp.Expr) -> exp.Expr:
    return node if kind_of(node) == "date" else filled("CAST(:x AS DATE)", "date", x=as_moment(node))


def as_condition(node: exp.Expr) -> exp.Expr:
    if kind_of(node) in ("boolean", "list", None):
        return node
    return filled(":x <> 0", "boolean", x=as_number(node))
