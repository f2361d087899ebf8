"""Reads the `--schema` file into a catalog."""

import re
from pathlib import Path

import sqlglot
from pydantic import BaseModel, Field, ValidationError
from sqlglot import exp

from qwen_assistant.batch.inputs import read_list
from qwen_assistant.errors import UsageError
from qwen_assistant.files import first_problem
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table

MAX_TABLES = 2_000
MAX_COLUMNS = 2_000
_SAYS_YYYYMMDD = re.compile(r"yyyymmdd(?![\s_-]?h)", re.I)


class _SchemaFileColumn(BaseModel):
    col: str = Field(min_length=1, max_length=200)
    type: str | None = Field(None, max_length=1_000)
    description: str | None = None


class _SchemaFileTable(BaseModel):
    table_name: str = Field(min_length=1, max_length=200)
    table_description: str | None = None
    columns: list[_SchemaFileColumn] = Field(min_length=1, max_length=MAX_COLUMNS)


def read_schema(path: Path, dialect: str | None) -> Catalog:
    entries = read_list(path)
    if not 0 < len(entries) <= MAX_TABLES:
        raise UsageError(f"{path} must list from 1 to {MAX_TABLES:,} tables.")
    tables = []
    for position, entry in enumerate(entries, 1):
        try:
            tables.append(_SchemaFileTable.model_validate(entry))
        except ValidationError as error:
            raise UsageError(f"{path}, table {position}: {first_problem(error)}") from None
        _require_distinct([column.col for column in tables[-1].columns], f"{path}, table {position}: the column")
    _require_distinct([table.table_name for table in tables], f"{path}: the table")
    types = {text: _engine_type(text, dialect) for text in {c.type for table in tables for c in table.columns}}
    return Catalog(
        tables={
            table.table_name: Table(
                description=table.table_description or "",
                columns={column.col: _column(column, types[column.type]) for column in table.columns},
            )
            for table in tables
        }
    )


def add_descriptions(catalog: Catalog, schema: Catalog) -> None:
    """Fills in, from a schema file, what a project's own catalog leaves blank."""
    for name, table in catalog.tables.items():
        if described := schema.tables.get(name):
            table.description = table.description or described.description
            for column in table.columns.keys() & described.columns.keys():
                entry = table.columns[column]
                entry.description = entry.description or described.columns[column].description


def _require_distinct(names: list[str], subject: str) -> None:
    seen = set()
    for name in names:
        if name.lower() in seen:
            raise UsageError(f"{subject} {name} is listed twice.")
        seen.add(name.lower())


def _column(column: _SchemaFileColumn, data_type: str) -> Column:
    entry = Column(description=column.description or "", type=data_type)
    if _SAYS_YYYYMMDD.search(f"{column.col} {entry.description}") and (entry.is_text or entry.is_number):
        entry.date_format = "yyyymmdd"
    return entry


def _engine_type(written: str | None, dialect: str | None) -> str:
    """DuckDB's type for a declared one, or VARCHAR if it has no equivalent."""
    for reader in (dialect, "starrocks", "hive"):
        try:
            return _like(exp.DataType.build(written or "text", dialect=reader))
        except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
            continue
    return "VARCHAR"


def _like(data_type: exp.DataType) -> str:
    if data_type.is_type("array") and data_type.expressions:
        return f"{_like(data_type.expressions[0])}[]"
    if data_type.is_type(*exp.DataType.INTEGER_TYPES):
        return "HUGEINT" if data_type.is_type(exp.DType.INT128, exp.DType.UBIGINT) else "BIGINT"
    if data_type.is_type(*exp.DataType.FLOAT_TYPES):
        return "DOUBLE"
    if data_type.is_type(*exp.DataType.REAL_TYPES):
        sizes = [int(size.name) for size in data_type.expressions]
        return f"DECIMAL(38,{min([*sizes, 0][1], 18) if sizes else 9})"
    if data_type.is_type("date", "boolean", "time"):
        return str(data_type.this.value)
    return "TIMESTAMP" if data_type.is_type(*exp.DataType.TEMPORAL_TYPES) else "VARCHAR"
