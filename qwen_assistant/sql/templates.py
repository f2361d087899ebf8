"""Pieces of DuckDB's SQL with `:names` to fill in, each parsed once."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import TypeVar, cast

import sqlglot
from sqlglot import exp

E = TypeVar("E", bound=exp.Expr)

_MAX_NODES_IN_A_REWRITE = 5_000


@cache
def parsed_template(template: str) -> exp.Expr:
    """The template's parsed tree. It is cached and shared, so change only a copy."""
    return sqlglot.parse_one(template, dialect="duckdb")


def with_parts(template: E, parts: Mapping[str, exp.Expr]) -> E:
    """A copy of the template, with each placeholder replaced by a copy of the part of that name."""
    filled = template.transform(lambda node: parts[node.name].copy() if isinstance(node, exp.Placeholder) else node)
    return cast(E, filled)


def has_grown_too_large(rewrite: exp.Expr) -> bool:
    """Some templates repeat an argument, so calls within calls can grow exponentially."""
    return sum(1 for _ in rewrite.walk()) > _MAX_NODES_IN_A_REWRITE


def date_literal(day: date) -> exp.Cast:
    return exp.Cast(this=exp.Literal.string(day.isoformat()), to=exp.DataType(this=exp.DType.DATE))
