"""Which function calls the guard lets through."""

import re
from collections.abc import Iterator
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
def _allowed(dialect: str) -> tuple[frozenset[str], frozenset[type]]:
    """The listed names, and the classes that sqlglot reads them as."""
    text = Path(__file__).with_name("allowed_functions.txt").read_text(encoding="utf-8")
    names: set[str] = set()
    classes: set[type] = set()
    for section in re.sub("#.*", "", text).split("[")[1:]:
        dialects, _, listed = section.partition("]")
        for reader in {"duckdb", dialect}.intersection(dialects.split()):
            names.update(listed.split())
            classes.update(kind for name in listed.split() for kind in _classes_of(name, reader))
    return frozenset(names), frozenset(classes - {exp.Anonymous})


def _classes_of(name: str, dialect: str) -> Iterator[type]:
    for arguments in ("", "a", "a, b", "a, b, c", "a, INTERVAL 1 DAY"):
        with suppress(sqlglot.errors.SqlglotError, AttributeError, IndexError, ValueError):
            yield from map(type, sqlglot.parse_one(f"{name}({arguments})", dialect=dialect).find_all(exp.Func))


def is_allowed(call: exp.Func, dialect: str) -> bool:
    names, classes = _allowed(dialect)
    if isinstance(call, exp.Anonymous):
        return call.name.lower() in names
    if isinstance(call, exp.Pad):
        width = call.expression
        return isinstance(width, exp.Literal) and width.is_int and int(width.name) <= MAX_PADDED_WIDTH
    return type(call) in classes or isinstance(call, _SYNTAX)
