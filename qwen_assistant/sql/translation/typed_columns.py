"""Adds the casts that DuckDB makes implicitly, and that a server needs for some column types."""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.entries import Catalog, Column
from qwen_assistant.sql.engines.stored_types import SKETCH_READERS

_KEY = "stored"
_TAKES_TEXT = (exp.Lower, exp.Nullif, exp.Like, exp.TryCast)
_COMPARES = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Between)
_NO_CALENDAR = (exp.AggFunc, exp.AtTimeZone, exp.TimeToUnix)
_NOTHING_KNOWN = Column()


def mark_types(query: exp.Query, catalog: Catalog) -> None:
    """Notes each column's type on it, where the tables of the query agree on that."""
    tables = {name.lower(): table for name, table in catalog.tables.items()}
    types: dict[tuple[str, str], set[str]] = {}
    for node in query.find_all(exp.Table):
        for name, entry in tables[node.name.lower()].columns.items() if node.name.lower() in tables else ():
            for owner in ("", node.alias_or_name.lower()):
                types.setdefault((owner, name.lower()), set()).add(entry.type)
    for column in query.find_all(exp.Column):
        found = types.get((column.table.lower(), column.name.lower()), set())
        if len(found) == 1:
            column.meta[_KEY] = next(iter(found))


def entry_of(node: exp.Expr) -> Column:
    return Column(type=node.meta[_KEY]) if _KEY in node.meta else _NOTHING_KNOWN


def adapt(column: exp.Column, dialect: str, time_zone: str) -> None:
    entry, user = entry_of(column), column.parent
    if entry.type in SKETCH_READERS and _misreads_sketch(column):
        reader = SKETCH_READERS[entry.type]
        raise QueryRefused(f"{column.name} is a {entry.type} of ids. Count them with {reader}({column.name}).")
    if entry.type == "ENUM" and isinstance(user, _TAKES_TEXT):
        column.replace(exp.cast(column.copy(), "TEXT"))
    elif entry.type == "FLOAT" and isinstance(user, exp.Sum):
        # PostgreSQL and Trino would keep only seven digits of the total.
        column.replace(exp.cast(column.copy(), "DOUBLE"))
    elif dialect == "trino" and isinstance(user, _COMPARES):
        _type_literals(user, entry)
    elif dialect == "trino" and entry.type.endswith("TIME ZONE") and _reads_calendar(user):
        # Trino cuts each value into days by the zone that it was stored in, usually UTC.
        column.replace(exp.AtTimeZone(this=column.copy(), zone=exp.Literal.string(time_zone)))


def _misreads_sketch(column: exp.Column) -> bool:
    """The server would give a null or the number of rows, and no error."""
    result = column.parent if isinstance(column.parent, exp.Alias) else column
    is_shown = isinstance(result.parent, exp.Select) and not result.parent.find_ancestor(exp.Select)
    return is_shown or isinstance(column.parent, exp.Count)


def _reads_calendar(node: exp.Expr | None) -> bool:
    return isinstance(node, exp.Func) and not isinstance(node, _NO_CALENDAR)


def _type_literals(comparison: exp.Expr, entry: Column) -> None:
    """Trino compares text with nothing but text."""
    if entry.is_number or entry.type.startswith(("DATE", "TIMESTAMP", "BOOLEAN", "UUID")):
        kind = "DOUBLE" if entry.is_number else "TIMESTAMP" if entry.type.startswith("TIMESTAMP") else entry.type
        for literal in [side for side in comparison.iter_expressions() if side.is_string]:
            is_whole = entry.is_number and literal.name.isascii() and literal.name.isdecimal()
            literal.replace(exp.Literal.number(literal.name) if is_whole else exp.cast(literal.copy(), kind))
