"""Keeps identifiers case-insensitive, as in DuckDB, though they reach the server quoted."""

from collections.abc import Iterable

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB

# On an identifier that is spelt as the server stores it.
STORED = "stored"
_KEYWORDS = {*DuckDB.Generator.RESERVED_KEYWORDS, "user"}


def stored_name(name: str) -> exp.Identifier:
    identifier = exp.to_identifier(name, quoted=True)
    identifier.meta[STORED] = True
    return identifier


def spell_alike(query: exp.Query, columns: list[str]) -> None:
    """Gives each name one spelling: that of the result's column, else the stored one, else the first."""
    spellings: dict[str, str] = {}
    for name in (*(result.alias for result in query.selects), *columns):
        spellings.setdefault(name.lower(), name)
    for identifier in query.find_all(exp.Identifier):
        if not identifier.meta.get(STORED):
            identifier.set("this", spellings.setdefault(identifier.name.lower(), identifier.name))


def spell_as_stored(condition: exp.Expr, columns: list[str]) -> None:
    """Spells a filter's columns as stored, since it reads the table itself. Other tables' names stay as written."""
    spellings = {column.lower(): column for column in columns}
    for identifier in condition.find_all(exp.Identifier):
        if isinstance(identifier.parent, exp.Column) and identifier.arg_key == "this" and not identifier.quoted:
            identifier.set("this", spellings.get(identifier.name.lower(), identifier.name))
        identifier.meta[STORED] = True


def quote_where_needed(query: exp.Query, stored: Iterable[str], dialect: str) -> None:
    """Quotes names in the displayed SQL: unquoted, PostgreSQL lower-cases them, and Trino reads only ASCII."""
    special = {name.lower(): name for name in stored if name != name.lower() or name in _KEYWORDS}
    for identifier in query.find_all(exp.Identifier):
        if dialect == "trino" and not identifier.name.isascii():
            identifier.set("quoted", True)
        elif dialect == "postgres" and identifier.name.lower() in special:
            if not isinstance(identifier.parent, exp.Alias):
                identifier.set("this", special[identifier.name.lower()])
            identifier.set("quoted", True)
