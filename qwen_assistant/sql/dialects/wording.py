"""Remembers how a translated query was written.

A query may be edited after translation, to rename its columns for one. Translated back, its conversions would be
DuckDB's, which the warehouse neither needs nor knows. So each expression that is still as it was gets its own
words again.
"""

from contextlib import suppress
from dataclasses import dataclass

import sqlglot
from sqlglot import exp

from qwen_assistant.sql.dialects import calls

_KEY = "wording"
_HOLDERS = (exp.Select, exp.Alias, exp.Where, exp.Having, exp.Join, exp.Connector, exp.Group, exp.Ordered)


@dataclass(frozen=True)
class ExpressionPosition:
    """An expression's position in the tree and its original text. It stays valid when the expression is replaced."""

    holder: exp.Expr
    key: str
    index: int | None
    written: str

    @property
    def occupant(self) -> exp.Expr:
        held = self.holder.args[self.key]
        if not held:  # The keys of GROUP BY have moved into its ROLLUP.
            held = next(self.holder.iter_expressions()).expressions
        occupant: exp.Expr = held if self.index is None else held[self.index]
        return occupant


def text_of(node: exp.Expr, dialect: str) -> str:
    return calls.as_written(node.sql(dialect, comments=False, normalize_functions="lower"))


def places_in(query: exp.Query, dialect: str) -> list[ExpressionPosition]:
    return [
        ExpressionPosition(node.parent, node.arg_key, node.index, text_of(node, dialect))
        for node in query.walk()
        if _is_computed(node) and isinstance(node.parent, _HOLDERS) and node.arg_key
    ]


def remember(places: list[ExpressionPosition], dialect: str, translated: exp.Query) -> None:
    wording = {}
    for sql, written in {place.occupant.sql("duckdb", comments=False): place.written for place in places}.items():
        # Read again, as the whole query was.
        with suppress(sqlglot.errors.SqlglotError):
            wording[sqlglot.parse_one(sql, dialect="duckdb").sql("duckdb")] = written
    translated.meta[_KEY] = {dialect: wording}


def restored(query: exp.Query, dialect: str) -> exp.Expr:
    wording = {
        sql: written
        for part in query.find_all(exp.Query)
        for sql, written in part.meta.get(_KEY, {}).get(dialect, {}).items()
    }

    def restore(node: exp.Expr) -> exp.Expr:
        if not wording or not _is_computed(node) or (written := wording.get(node.sql("duckdb"))) is None:
            return node
        is_operand = isinstance(node.parent, exp.Binary | exp.Unary) and not isinstance(node.parent, exp.Connector)
        return exp.Var(this=f"({written})" if is_operand else written)

    return query.transform(restore)


def _is_computed(node: exp.Expr) -> bool:
    is_operation = isinstance(node, exp.Func | exp.Binary | exp.Predicate | exp.Unary | exp.Window | exp.Bracket)
    return is_operation and not isinstance(node, exp.Connector | exp.Unnest)
