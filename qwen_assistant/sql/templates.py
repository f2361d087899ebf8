"""Pieces of DuckDB's SQL with `:names` to fill in, each parsed once."""

from functools import cache

import sqlglot
from sqlglot import exp


@cache
def parsed_template(template: str) -> exp.Expr:
    """The tree is shared, so change only a copy."""
    return sqlglot.parse_one(template, dialect="duckdb")
