"""Copies a DuckDB file's tables and views, from every schema."""

from collections import Counter
from pathlib import Path

import duckdb

from qwen_assistant.errors import one_line
from qwen_assistant.ingest.description import ForeignKey, TableDescription, literal, quoted
from qwen_assistant.ingest.history import HISTORY_SCHEMA
from qwen_assistant.ingest.sources.destination import ImportDatabase

_RESERVED_NAMES = ("memory", "system", "temp", "main", "pg_catalog", "information_schema", "project_being_built", "")
_RELATIONS = """
    SELECT schema_name, table_name, comment, false FROM duckdb_tables() WHERE database_name = $1 AND NOT internal
    UNION ALL
    SELECT schema_name, view_name, comment, true FROM duckdb_views() WHERE database_name = $1 AND NOT internal
    ORDER BY 4, 1, 2"""
_COMMENTS = """
    SELECT schema_name, table_name, column_name, comment FROM duckdb_columns()
    WHERE database_name = $1 AND comment <> ''"""
_KEYS = """
    SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names
    FROM duckdb_constraints() WHERE database_name = $1 AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')"""

CopiedRelations = dict[tuple[str, str], TableDescription]


def copy_duckdb(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    # Its own name, which its views may use.
    alias = path.name.split(".")[0]
    alias = "source" if alias.lower() in _RESERVED_NAMES else alias
    connection = destination.connection
    connection.execute(f"ATTACH {literal(str(path.absolute()))} AS {quoted(alias)} (TYPE duckdb, READ_ONLY)")
    tables = _copy_relations(path, alias, destination)
    for schema, name, column, comment in connection.execute(_COMMENTS, [alias]).fetchall():
        if (schema, name) in tables:
            tables[schema, name].column_comments[column] = comment
    _add_keys(tables, alias, connection)
    connection.execute(f"DETACH {quoted(alias)}")
    return list(tables.values())


def _copy_relations(path: Path, alias: str, destination: ImportDatabase) -> CopiedRelations:
    listed = destination.connection.execute(_RELATIONS, [alias]).fetchall()
    relations = [relation for relation in listed if relation[0] != HISTORY_SCHEMA]
    uses = Counter(name.lower() for _, name, _, _ in relations)
    tables: CopiedRelations = {}

    def copy(schema: str, name: str, comment: str | None) -> None:
        new_name = name if schema == "main" or uses[name.lower()] == 1 else f"{schema}_{name}"
        new_name = destination.claim(new_name, path)
        types = destination.create(new_name, f"FROM {quoted(alias, schema, name)}")
        tables[schema, name] = TableDescription(new_name, types, comment or "")

    # One commit for all tables is much faster. A broken view would abort it, so views come after.
    destination.connection.begin()
    for schema, name, comment, _ in (relation for relation in relations if not relation[3]):
        copy(schema, name, comment)
    destination.connection.commit()
    for schema, name, comment, _ in (relation for relation in relations if relation[3]):
        try:
            copy(schema, name, comment)
        except duckdb.InterruptException:
            raise
        except duckdb.Error as error:
            destination.notes.append(f"Skipped the view {name} of {path.name}: {one_line(error, limit=120)}")
    return tables


def _add_keys(tables: CopiedRelations, alias: str, connection: duckdb.DuckDBPyConnection) -> None:
    new_names = {(schema, name.lower()): table.name for (schema, name), table in tables.items()}
    for schema, name, columns, target, target_columns in connection.execute(_KEYS, [alias]).fetchall():
        table = tables[schema, name]
        if target is None:
            table.primary_key = columns
        else:
            target = new_names.get((schema, target.lower()), target)
            table.foreign_keys.append(ForeignKey(tuple(columns), target, tuple(target_columns)))
