"""Which function calls the guard lets through."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import sqlglot
from sqlglot import exp

# lpad and rpad could make a large value from a small one, so their width must be written out.
MAX_PADDED_WIDTH = 200

# Syntax that sqlglot files under functions, and nodes that it puts in while reading allowed calls.
_SYNTAX = (
    exp.Connector,
    exp.Case,
    exp.If,
    exp.Cast,
    exp.Exists,
    exp.Extract,
    exp.Collate,
    exp.Columns,
    exp.Array,
    exp.Struct,
    exp.Unnest,
    exp.TimeStrToTime,
    exp.DateStrToDate,
    exp.TsOrDsToDate,
    exp.TsOrDsToTimestamp,
    exp.DateTrunc,
    exp.TimestampTrunc,
)


@cache
def _allowed() -> tuple[frozenset[str], frozenset[type]]:
    """The listed names, and the classes that sqlglot reads them as."""
    lines = Path(__file__).with_name("allowed_functions.txt").read_text(encoding="utf-8").splitlines()
    names = frozenset(name for line in lines if not line.startswith("#") for name in line.split())
    classes: set[type] = set()
    for name in names:
        for arguments in ("", "a", "a, b", "a, b, c"):
            with suppress(sqlglot.errors.SqlglotError, AttributeError, IndexError, ValueError):
                call = sqlglot.parse_one(f"{name}({arguments})", dialect="duckdb")
                classes.update(type(node) for node in call.find_all(exp.Func))
    return names, frozenset(classes - {exp.Anonymous})


def is_allowed(call: exp.Func) -> bool:
    names, classes = _allowed()
    if isinstance(call, exp.Anonymous):
        return call.name.lower() in names
    if isinstance(call, exp.Pad):
        width = call.expression
        return isinstance(width, exp.Literal) and width.is_int and int(width.name) <= MAX_PADDED_WIDTH
    return type(call) in classes or isinstance(call, _SYNTAX)
