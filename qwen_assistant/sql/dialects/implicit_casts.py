"""Makes explicit the implicit casts of MySQL, Hive and related dialects."""

from sqlglot import exp

from qwen_assistant.sql.dialects.conversions import (
    Conversion,
    as_condition,
    as_day,
    as_exact_number,
    as_integer,
    as_moment,
    as_number,
    as_text,
    filled,
)
from qwen_assistant.sql.dialects.kinds import ARITHMETIC, NUMBERS, TIMES, alternatives, kind_of

_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Nullif)
_BOTH = ("this", "expression")
# Kinds of node, the arguments that they convert, and to what.
_ARGUMENTS: list[tuple[tuple[type[exp.Expr], ...], tuple[str, ...], Conversion]] = [
    ((exp.And, exp.Or, exp.Not, exp.Where, exp.Having), _BOTH, as_condition),
    ((exp.Join,), ("on",), as_condition),
    ((exp.Like, exp.ILike, exp.RegexpLike, exp.StartsWith, exp.EndsWith), _BOTH, as_text),
    (
        (exp.Left, exp.Right, exp.Trim, exp.Upper, exp.Lower, exp.Reverse, exp.Split, exp.RegexpSplit),
        ("this",),
        as_text,
    ),
    ((exp.Length, exp.MD5, exp.Pad, exp.RegexpReplace, exp.Ascii), ("this", "fill_pattern"), as_text),
    ((exp.Replace,), (*_BOTH, "replacement"), as_text),
    ((exp.StrPosition,), ("this", "substr"), as_text),
    ((exp.Concat,), ("expressions",), as_text),
    ((exp.Left, exp.Right), ("expression",), as_integer),
    ((exp.BitwiseAnd, exp.BitwiseOr, exp.BitwiseXor, exp.BitwiseLeftShift, exp.BitwiseRightShift), _BOTH, as_integer),
    ((exp.Sum, exp.Avg, exp.Round, exp.Floor, exp.Ceil, exp.Abs, exp.Neg, exp.Sqrt, exp.Ln), ("this",), as_number),
    ((exp.Pow, exp.Median, exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance), _BOTH, as_number),
    ((exp.Extract,), ("expression",), as_moment),
]


def made_explicit(node: exp.Expr, family: str) -> exp.Expr | None:
    """Converts the node's arguments in place. Returns what should stand for the node, if anything."""
    for classes, keys, conversion in _ARGUMENTS:
        if isinstance(node, classes):
            _convert([argument for argument in node.iter_expressions() if argument.arg_key in keys], conversion)
    _make_comparable(_compared(node))
    if len({kind_of(choice) for choice in alternatives(node)} - {None}) > 1:
        _make_alike(node)
    if isinstance(node, exp.If) and not (node.arg_key == "ifs" and node.parent and node.parent.this):
        _convert([node.this], as_condition)
    if isinstance(node, ARITHMETIC):
        return _arithmetic(node)
    if isinstance(node, exp.Cast):
        return _cast(node, family)
    if isinstance(node, exp.Lag | exp.Lead) and node.args.get("default") and kind_of(node) in NUMBERS:
        _convert([node.args["default"]], as_exact_number)
    if isinstance(node, exp.Group):
        _spell_out_rollup(node)
    if isinstance(node, exp.Select):
        _join_lateral_views(node)
    return None


def whole_division(node: exp.Expr) -> exp.Expr | None:
    """In PostgreSQL, Trino and SQLite, 7 / 2 is 3."""
    if isinstance(node, exp.Div) and kind_of(node) == "integer":
        return filled(":a // :b", "integer", a=node.this, b=node.expression)
    return None


def _convert(nodes: list[exp.Expr], conversion: Conversion) -> None:
    for node in nodes:
        if isinstance(node, exp.Distinct):
            _convert(list(node.expressions), conversion)
        elif (converted := conversion(node)) is not node:
            node.replace(converted)


def _compared(node: exp.Expr) -> list[exp.Expr]:
    if isinstance(node, _COMPARISONS):
        return [] if isinstance(node.expression, exp.Any | exp.All) else [node.this, node.expression]
    if isinstance(node, exp.Between):
        return [node.this, node.args["low"], node.args["high"]]
    if isinstance(node, exp.In):
        rows = node.args["query"].unnest() if node.args.get("query") else None
        selected = rows.selects if isinstance(rows, exp.Select) and len(rows.selects) == 1 else []
        return [node.this, *node.expressions, *(result.unalias() for result in selected)]
    if isinstance(node, exp.Case) and node.this:
        return [node.this, *(branch.this for branch in node.args["ifs"])]
    return []


def _make_comparable(operands: list[exp.Expr]) -> None:
    kinds = {kind_of(operand) for operand in operands}
    known = [operand for operand in operands if kind_of(operand)]
    if kinds.intersection(TIMES):
        _convert(known, as_moment)
    elif kinds.intersection(NUMBERS) or {"text", "boolean"} <= kinds:
        _convert(known, as_exact_number)


def _make_alike(node: exp.Expr) -> None:
    choices = alternatives(node)
    if isinstance(node, exp.Greatest | exp.Least):
        _make_comparable(choices)
    elif (kind := kind_of(node)) is not None:
        _convert(choices, as_text if kind == "text" else as_moment if kind in TIMES else as_number)


def _arithmetic(node: exp.Expr) -> exp.Expr | None:
    operands = [node.this, node.expression]
    if isinstance(node, exp.Add | exp.Sub) and any(isinstance(operand, exp.Interval) for operand in operands):
        _convert([operand for operand in operands if not isinstance(operand, exp.Interval)], as_moment)
        return None
    _convert(operands, as_number)
    if not isinstance(node, exp.IntDiv):
        return None
    is_whole = kind_of(node.this) == kind_of(node.expression) == "integer"
    template = ":a // NULLIF(:b, 0)" if is_whole else "CAST(TRUNC(:a / NULLIF(:b, 0)) AS BIGINT)"
    return filled(template, "integer", a=node.this, b=node.expression)


def _cast(cast: exp.Cast, family: str) -> exp.Expr:
    value, kind = cast.this, kind_of(cast)
    if kind in TIMES:
        return as_day(value) if kind == "date" else filled("CAST(:x AS TIMESTAMP)", kind, x=as_moment(value))
    if kind == "text":
        return as_text(value).copy()
    if kind in NUMBERS and kind_of(value) != "text":
        value = as_number(value)
    if kind == "integer" and kind_of(value) in ("text", "number") and (family != "mysql" or kind_of(value) == "text"):
        # DuckDB rounds, as MySQL does with numbers. The others drop the fraction.
        value = filled("TRUNC(:x)", "number", x=as_exact_number(value))
    return exp.TryCast(this=value.copy(), to=cast.to.copy())


def _spell_out_rollup(group: exp.Group) -> None:
    """GROUP BY a, b WITH ROLLUP is GROUP BY ROLLUP (a, b)."""
    for modifier in (*(group.args.get("rollup") or []), *(group.args.get("cube") or [])):
        if not modifier.expressions:
            modifier.set("expressions", group.expressions)
            group.set("expressions", [])


def _join_lateral_views(select: exp.Select) -> None:
    """LATERAL VIEW explode(list) becomes a join with UNNEST, the one such source that the guard takes."""
    for view in list(select.find_all(exp.Lateral)):
        if view.parent_select is select and type(view.this) is exp.Explode:
            source = exp.Unnest(expressions=[view.this.this], alias=view.args.get("alias"))
            how = {"side": "LEFT", "on": exp.true()} if view.args.get("outer") else {"kind": "CROSS"}
            view.pop()
            select.append("joins", exp.Join(this=source, **how))
