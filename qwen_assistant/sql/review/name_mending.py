"""Repairs the names and the dialect of a query that the engine refused, where only one repair is possible."""

import re
from collections.abc import Iterator
from contextlib import suppress

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.entries import CatalogEntry
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.guard.passes import UNREADABLE_SQL, parse
from qwen_assistant.sql.review.sources import FromClauseSource, compared_with, visible_from

_KEYWORD_RUN_ON = re.compile(r"""'[^']*'|"[^"]*"|\b(SELECT|DISTINCT|FROM|JOIN|ON|WHERE|AND|BY|AS)(?=[一-鿿])""")
_TEXT_OR_NAME = re.compile(r"'(?:[^']|'')*'|\"([^\"`]*)\"")


def with_spaces(sql: str) -> str:
    """Puts back the space that a small model drops between a keyword and a Chinese name."""
    return _KEYWORD_RUN_ON.sub(lambda found: f"{found[0]} " if found[1] else found[0], sql)


def in_other_dialects(sql: str, database: Database) -> Iterator[tuple[str, exp.Query]]:
    """The query as it would be if it were meant for another engine."""
    # MySQL reads "x" as text and || as OR, which would change what the rest of the query means.
    with_backticks = _TEXT_OR_NAME.sub(lambda found: found[0] if found[1] is None else f"`{found[1]}`", sql)
    for dialect, text in (("mysql", "" if "||" in sql else with_backticks), ("postgres", sql)):
        with suppress(QueryRefused, *UNREADABLE_SQL):
            query = parse(text, dialect)
            for key in query.find_all(exp.Ordered):
                key.set("nulls_first", False)
            yield dialect, database.parse(database.text(query, unsupported_level=sqlglot.ErrorLevel.RAISE))


def mend_names(query: exp.Query, database: Database) -> list[str]:
    """Mends the query in place, and says what was done."""
    mends = list(_mend_tables(query, database))
    for column in list(query.find_all(exp.Column)):
        levels = visible_from(column, database)
        if levels and isinstance(column.this, exp.Identifier) and not may_resolve(column, levels):
            before = column.sql(database.dialect)
            if mended := _meant_by(column, levels[0], database):
                # The result's column keeps the name that the rest of the query knows it by.
                keeps_name = isinstance(column.parent, exp.Select) and mended.name.lower() != column.name.lower()
                column.replace(exp.alias_(mended, column.this.copy()) if keeps_name else mended)
                mends.append(f"{before} read as {mended.sql(database.dialect)}")
    return list(dict.fromkeys(mends))


def _mend_tables(query: exp.Query, database: Database) -> Iterator[str]:
    local = {cte.alias.lower() for cte in query.find_all(exp.CTE)}
    for table in query.find_all(exp.Table):
        if table.name and table.name.lower() not in local and not database.tables_in(table):
            fitting = [name for name, entry in database.catalog.tables.items() if _is_called(table.name, name, entry)]
            # A table's name is often short of its prefix. A column's is not: `cost` need not be `unit_cost`.
            fitting = fitting or [n for n in database.catalog.tables if n.lower().endswith(f"_{table.name.lower()}")]
            if len(fitting) == 1:
                yield f"{table.name} read as {fitting[0]}"
                table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this.copy()))
                table.set("this", exp.to_identifier(fitting[0]))


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_called(written: str, name: str, entry: CatalogEntry) -> bool:
    return _squeezed(written) in map(_squeezed, (name, *entry.names))


def may_resolve(column: exp.Column, levels: list[list[FromClauseSource]]) -> bool:
    name, alias = column.name.lower(), column.table.lower()
    sources = [source for level in levels for source in level if alias in ("", source.alias.lower())]
    select = column.parent_select
    own = column.find_ancestor(exp.Alias)
    aliases = {p.alias.lower() for p in select.selects if p is not own} if select and not alias else set()
    return name in aliases or any(source.columns is None or name in source.columns for source in sources)


def _meant_by(column: exp.Column, sources: list[FromClauseSource], database: Database) -> exp.Expr | None:
    name = column.name.lower()
    # On the wrong table's alias.
    fitting = [(source, source.columns[name]) for source in sources if source.columns and name in source.columns]
    is_compared = isinstance(column.parent, exp.In | exp.Like | exp.ILike) and column.arg_key != "this"
    is_compared |= column.arg_key == "expression" and any(side.find(exp.Column) for side in compared_with(column))
    if not fitting and column.this.quoted and not column.table and is_compared:
        return exp.Literal.string(column.name)
    own = [source for source in sources if source.alias.lower() == column.table.lower()] or sources
    fitting = fitting or [
        (source, stored)
        for source in own
        if source.table
        for stored, entry in database.catalog.tables[source.table].columns.items()
        if _is_called(column.name, stored, entry) or _is_short_for(name, stored, source.table)
    ]
    if len(fitting) != 1:
        return None
    source, stored = fitting[0]
    # Moved to the other side's table, a join's condition would always hold.
    sides = [side.table.lower() for side in compared_with(column) if isinstance(side, exp.Column)]
    if source.alias.lower() in sides and source.alias.lower() != column.table.lower():
        return None
    return exp.column(stored, table=source.alias or None)


def _is_short_for(written: str, column: str, table: str) -> bool:
    """`name` for `author_name`, in the table `authors`."""
    prefix = _squeezed(column).removesuffix(_squeezed(written))
    return prefix != _squeezed(column) and len(prefix) > 2 and prefix in _squeezed(table)
