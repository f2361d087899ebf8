"""Rewrites a query for a server.

Queries that people and models write are in the server's own dialect already, and pass almost untouched. The trees
that code builds mean what they would in DuckDB. sqlglot translates most of their syntax; the rest is done here.
"""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.entries import Catalog
from qwen_assistant.sql.templates import has_grown_too_large
from qwen_assistant.sql.translation import clauses, typed_columns
from qwen_assistant.sql.translation.expressions import rewritten


def translate(query: exp.Query, catalog: Catalog, dialect: str, time_zone: str) -> exp.Query:
    """The query rewritten for `dialect`. It mutates `query`, so pass a copy."""
    if dialect == "duckdb":
        return query
    holder = exp.Paren(this=query)
    typed_columns.mark_types(query, catalog)
    for select in reversed(list(query.find_all(exp.Select))):
        clauses.rewrite(select, catalog, dialect)
    for column in list(holder.find_all(exp.Column)):
        typed_columns.adapt(column, dialect, time_zone)
    for node in reversed(list(holder.dfs())):
        if (replacement := rewritten(node, dialect, time_zone)) is not None:
            if has_grown_too_large(replacement):
                raise QueryRefused("An expression is too deeply nested. Split it over WITH queries.")
            node.replace(replacement)
    translated: exp.Query = holder.this.pop()
    return translated
