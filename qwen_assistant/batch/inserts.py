"""The `--inserts` file. Its statements are never run: their values are read out, and loaded as parameters."""

import logging
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import duckdb
import sqlglot
from sqlglot import exp

from qwen_assistant.answer import to_text
from qwen_assistant.batch.inputs import id_of, read_list
from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.ingest.description import quoted
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import to_engine
from qwen_assistant.sql.guard.passes import UNREADABLE_SQL

log = logging.getLogger(__name__)

MAX_INSERT_CHARACTERS = 1_000_000
# Each takes a query of its own.
_MAX_COMPUTED_VALUES = 1_000
_ONLY_VALUES = "Only INSERT INTO ... VALUES is allowed."


@dataclass(frozen=True)
class _InsertRows:
    table: str
    columns: list[str]
    values: list[list[str | None]]


def read_inserts(path: Path) -> dict[str, list[str]]:
    """Each sql_id's `insert_sql`."""
    scripts = defaultdict(list)
    for position, entry in enumerate(read_list(path), 1):
        if (sql_id := id_of(entry)) is None or not isinstance(entry.get("insert_sql"), str):
            log.warning("%s: entry %d is skipped, since it needs a sql_id and an insert_sql.", path, position)
        else:
            scripts[str(sql_id)].append(entry["insert_sql"])
    return dict(scripts)


def load(script: str, dialect: str | None, empty: Database, connection: duckdb.DuckDBPyConnection) -> None:
    """Inserts all of the script's rows, or none. Raises QueryRefused.

    `empty` has the same tables. It works out values such as `date_add(...)`, behind the guard.
    """
    batches = _read(script, dialect, empty)
    if not batches:
        raise QueryRefused("It is empty.")
    connection.begin()
    try:
        for rows in batches:
            names = ", ".join(map(quoted, rows.columns))
            slots = ", ".join([f"({', '.join('?' * len(rows.columns))})"] * len(rows.values))
            cells = [cell for row in rows.values for cell in row]
            connection.execute(f"INSERT INTO {quoted(rows.table)} ({names}) VALUES {slots}", cells)
    except (duckdb.Error, RuntimeError, TypeError) as error:
        connection.rollback()
        raise QueryRefused(one_line(str(error).partition("\n")[0], limit=200)) from None
    connection.commit()


def _read(script: str, dialect: str | None, empty: Database) -> list[_InsertRows]:
    if len(script) > MAX_INSERT_CHARACTERS:
        raise QueryRefused(f"It is longer than the limit of {MAX_INSERT_CHARACTERS:,} characters.")
    problem = QueryRefused("It is not valid SQL.")
    # Such files are often written for MySQL, with `names` and "text", whatever the queries are written for.
    for reader in (dialect or empty.dialect, "mysql"):
        try:
            statements = filter(None, sqlglot.parse(script, dialect=reader))
            return [_rows(one, reader, empty) for one in statements if not isinstance(one, exp.Semicolon)]
        except QueryRefused as error:
            problem = error
        except UNREADABLE_SQL:
            continue
    raise problem


def _rows(statement: exp.Expr, dialect: str, empty: Database) -> _InsertRows:
    extras = ("with_", "conflict", "returning", "where", "source")
    if not isinstance(statement, exp.Insert) or any(statement.args.get(key) for key in extras):
        raise QueryRefused(_ONLY_VALUES)
    target = statement.this.this if isinstance(statement.this, exp.Schema) else statement.this
    table = _named(target.name if isinstance(target, exp.Table) else "", list(empty.catalog.tables), "table")
    known = empty.catalog.tables[table].columns
    partition = statement.find(exp.Partition)
    fixed = {
        _named(part.this.name, list(known), "column"): part.expression
        for part in (partition.find_all(exp.EQ) if partition else [])
    }
    listed = [_named(column.name, list(known), "column") for column in statement.this.expressions]
    columns = [*(listed or [name for name in known if name not in fixed]), *fixed]
    rows = [[*cells, *fixed.values()] for cells in _cells(statement.expression)]
    if any(len(row) != len(columns) for row in rows):
        raise QueryRefused(f"A row does not have one value for each of {len(columns)} columns.")
    if sum(not _is_constant(cell) for row in rows for cell in row) > _MAX_COMPUTED_VALUES:
        raise QueryRefused(f"More than {_MAX_COMPUTED_VALUES:,} of its values are expressions.")
    values = [
        [_stored(_value(cell, dialect, empty), known[name]) for name, cell in zip(columns, row, strict=True)]
        for row in rows
    ]
    return _InsertRows(table, columns, values)


def _named(name: str, known: list[str], what: str) -> str:
    found = next((other for other in known if other.lower() == name.lower()), None)
    if found is None:
        raise QueryRefused(f"Unknown {what} '{one_line(name, limit=60)}'.")
    return found


def _cells(source: exp.Expr | None) -> list[list[exp.Expr]]:
    """The rows of a VALUES list, or of SELECTs of constants joined by UNION ALL."""
    if isinstance(source, exp.Values):
        return [row.expressions for row in source.expressions]
    if isinstance(source, exp.Union) and not source.args.get("distinct"):
        return _cells(source.this) + _cells(source.expression)
    if isinstance(source, exp.Select) and {key for key, value in source.args.items() if value} == {"expressions"}:
        return [[result.unalias() for result in source.selects]]
    raise QueryRefused(_ONLY_VALUES)


def _is_constant(cell: exp.Expr) -> bool:
    return isinstance(cell, exp.Literal | exp.Null | exp.Boolean) or cell.is_number


def _value(cell: exp.Expr, dialect: str, empty: Database) -> object:
    if _is_constant(cell):
        return cell.to_py()
    if cell.find(exp.Query, exp.Column):
        raise QueryRefused("A value may not come from a query or a column.")
    query = to_engine(f"SELECT {cell.sql(dialect)} AS cell", dialect, empty)
    return empty.first_rows(query, 1).rows[0][0]


def _stored(value: object, column: Column) -> str | None:
    """The value as text, which the engine converts to the column's type."""
    if value is None:
        return None
    text = to_text(int(value) if isinstance(value, bool) else value)
    if not isinstance(value, str):
        text = re.sub(r"^(\d{4}-\d\d-\d\d)T", r"\1 ", text)
    if column.type.startswith(("DATE", "TIMESTAMP")):
        return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    return text
